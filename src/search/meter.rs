//! Counting a search's nodes, and checking its limits only at intervals.

use std::time::Duration;

use web_time::Instant;

use super::{Limits, Stopped};

/// The most nodes between two checks.
const MAX_INTERVAL: u64 = 512;
/// Where nodes may be slow, the interval shrinks until checks are no further apart than this.
const MAX_GAP: Duration = Duration::from_micros(500);

pub(crate) struct Meter<'a> {
    limits: &'a Limits,
    pub nodes: u64,
    pub stopped: Option<Stopped>,
    next_check: u64,
    interval: u64,
    /// The time of the last check, if the interval follows the clock.
    last_check: Option<Instant>,
    /// How many of the nodes the monitor has been told of.
    reported: u64,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        if limits.is_timed() { Self::adaptive(limits) } else { Self::every(MAX_INTERVAL, limits) }
    }

    /// A meter that checks more often when nodes are slow.
    pub fn adaptive(limits: &'a Limits) -> Self {
        let mut meter = Self::every(4, limits);
        meter.last_check = Some(Instant::now());
        meter
    }

    fn every(interval: u64, limits: &'a Limits) -> Self {
        let next_check = interval.min(limits.nodes);
        Self {
            limits,
            nodes: 0,
            stopped: None,
            next_check,
            interval,
            last_check: None,
            reported: 0,
        }
    }

    #[inline]
    pub fn must_stop(&mut self) -> bool {
        self.is_due() && self.check().is_err()
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.nodes >= self.next_check
    }

    #[cold]
    pub fn check(&mut self) -> Result<(), Stopped> {
        self.stopped = self.stopped.or_else(|| self.limits.check(self.nodes).err());
        if let Some(stopped) = self.stopped {
            return Err(stopped);
        }
        self.report();
        if let Some(last_check) = &mut self.last_check {
            let now = Instant::now();
            let is_slow = now - std::mem::replace(last_check, now) > MAX_GAP;
            let interval = if is_slow { self.interval / 2 } else { self.interval * 2 };
            self.interval = interval.clamp(1, MAX_INTERVAL);
        }
        self.next_check = (self.nodes + self.interval).min(self.limits.nodes);
        Ok(())
    }

    fn report(&mut self) {
        self.limits.monitor.add_nodes(self.nodes - self.reported);
        self.reported = self.nodes;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
