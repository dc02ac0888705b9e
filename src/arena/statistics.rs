//! Estimates with 95% intervals.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// How often an interval may miss the true value.
pub(super) const ERROR_RATE: f64 = 0.05;
/// Beyond this, Student's t is the normal distribution to three digits, and its inverse loses precision.
const MAX_DEGREES_OF_FREEDOM: usize = 10_000;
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
    /// Wilson's score interval, which stays accurate near 0 and 1.
    pub fn proportion(hits: usize, trials: usize) -> Self {
        if trials == 0 {
            return Self { value: f64::NAN, low: 0.0, high: 1.0 };
        }
        let value = hits as f64 / trials as f64;
        let trials = trials as f64;
        let z_squared_over_n = Z * Z / trials;
        let centre = (value + z_squared_over_n / 2.0) / (1.0 + z_squared_over_n);
        let margin = Z
            * (value * (1.0 - value) / trials + z_squared_over_n / (4.0 * trials)).sqrt()
            / (1.0 + z_squared_over_n);
        Self { value, low: (centre - margin).max(0.0), high: (centre + margin).min(1.0) }
    }

    /// Student's t interval. For a single sample it is infinite.
    pub fn mean(samples: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        Self::mean_at(ERROR_RATE, samples)
    }

    /// The same, for an interval that misses with probability `error_rate`.
    pub(super) fn mean_at(
        error_rate: f64,
        samples: impl ExactSizeIterator<Item = f64> + Clone,
    ) -> Self {
        let count = samples.len() as f64;
        let degrees_of_freedom = samples.len().saturating_sub(1);
        let value = samples.clone().sum::<f64>() / count;
        let variance =
            samples.map(|sample| (sample - value).powi(2)).sum::<f64>() / degrees_of_freedom as f64;
        let margin =
            match StudentsT::new(0.0, 1.0, degrees_of_freedom.min(MAX_DEGREES_OF_FREEDOM) as f64) {
                Ok(student) => {
                    student.inverse_cdf(1.0 - error_rate / 2.0) * (variance / count).sqrt()
                }
                Err(_) => f64::INFINITY,
            };
        Self { value, low: value - margin, high: value + margin }
    }

    /// Half the interval's width.
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}
