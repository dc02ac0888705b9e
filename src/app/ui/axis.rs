//! The scale of a chart.

use crate::support::text::count;

/// The values that a chart spans along one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
}

impl Axis {
    /// It spans the finite values, and is never a single point.
    pub fn over(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let spans =
            values.into_iter().filter(|value| value.is_finite()).map(|value| (value, value));
        let (low, high) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let margin = f64::from(low == high);
        Some(Self { low: low - margin, high: high + margin })
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    /// With a little room at both ends.
    pub fn padded(self) -> Self {
        let margin = 0.06 * self.length();
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// 0 at the low end and 1 at the high one.
    pub fn share(self, value: f64) -> f32 {
        ((value - self.low) / self.length()).clamp(0.0, 1.0) as f32
    }

    /// At most about `most` round whole numbers within it.
    pub fn ticks(self, most: usize) -> impl Iterator<Item = f64> {
        let least_step = (self.length() / most.max(1) as f64).max(1.0);
        let power = 10.0_f64.powf(least_step.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
        let step = steps.into_iter().find(|&step| step >= least_step).unwrap_or(10.0 * power);
        let (first, last) = ((self.low / step).ceil() as i64, (self.high / step).floor() as i64);
        (first..=last).map(move |multiple| multiple as f64 * step)
    }
}

/// The nearest whole number, with its thousands separated.
pub fn whole(value: f64) -> String {
    let sign = if value <= -0.5 { "-" } else { "" };
    format!("{sign}{}", count(value.abs().round() as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_whole_and_few() {
        let ticks = |low, high, most| Axis { low, high }.ticks(most).map(whole).collect::<Vec<_>>();
        assert_eq!(ticks(-520.0, 1130.0, 5), ["-500", "0", "500", "1,000"]);
        assert_eq!(ticks(0.0, 2.0, 10), ["0", "1", "2"]);
        assert_eq!(Axis::over([3.0, f64::INFINITY]), Some(Axis { low: 2.0, high: 4.0 }));
    }
}
