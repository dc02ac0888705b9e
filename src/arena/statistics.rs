//! Estimates with 95% intervals.

/// The normal distribution's 97.5% point.
const Z: f64 = 1.959_964;

/// A measured value and the interval that holds the true one 19 times in 20.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which stays sound near 0 and 1.
    pub fn proportion(hits: usize, trials: usize) -> Self {
        let (value, trials) = (hits as f64 / trials as f64, trials as f64);
        let pull = Z * Z / trials;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let margin =
            Z * (value * (1.0 - value) / trials + pull / (4.0 * trials)).sqrt() / (1.0 + pull);
        Self { value, low: (centre - margin).max(0.0), high: (centre + margin).min(1.0) }
    }

    /// Student's interval. A single sample says nothing, so its interval is endless.
    pub fn mean(samples: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let (count, freedom) = (samples.len() as f64, samples.len().saturating_sub(1));
        let value = samples.clone().sum::<f64>() / count;
        let variance = samples.map(|sample| (sample - value).powi(2)).sum::<f64>() / freedom as f64;
        let margin =
            if freedom == 0 { f64::INFINITY } else { student(freedom) * (variance / count).sqrt() };
        Self { value, low: value - margin, high: value + margin }
    }

    /// Half the interval's width.
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// The 97.5% point of Student's t: a table where few degrees of freedom need one, then its series.
fn student(freedom: usize) -> f64 {
    let inverse = 1.0 / freedom as f64;
    let series = Z + inverse * (2.3723 + inverse * (2.8225 + inverse * 2.5558));
    [12.706, 4.303, 3.182, 2.776, 2.571].get(freedom - 1).copied().unwrap_or(series)
}
