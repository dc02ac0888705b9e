//! Counting a search's nodes, and looking at its limits only now and then.

use std::time::{Duration, Instant};

use super::{Limits, Stopped};

/// The most nodes between two looks.
const LONGEST_INTERVAL: u64 = 512;
/// Where nodes may be slow, the interval shrinks until looks are no further apart than this.
const LONGEST_GAP: Duration = Duration::from_micros(500);

pub(super) struct Meter<'a> {
    limits: &'a Limits,
    pub nodes: u64,
    pub stopped: Option<Stopped>,
    next_look: u64,
    interval: u64,
    /// The time of the last look, if the interval follows the clock.
    last_look: Option<Instant>,
    /// How many of the nodes the monitor has been told of.
    reported: u64,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        if limits.is_timed() {
            Self::adaptive(limits)
        } else {
            Self::every(LONGEST_INTERVAL, limits)
        }
    }

    /// A meter that looks as often as slow nodes need.
    pub fn adaptive(limits: &'a Limits) -> Self {
        let mut meter = Self::every(4, limits);
        meter.last_look = Some(Instant::now());
        meter
    }

    fn every(interval: u64, limits: &'a Limits) -> Self {
        let next_look = interval.min(limits.nodes);
        Self { limits, nodes: 0, stopped: None, next_look, interval, last_look: None, reported: 0 }
    }

    #[inline]
    pub fn must_stop(&mut self) -> bool {
        self.is_due() && self.look().is_err()
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.nodes >= self.next_look
    }

    #[cold]
    pub fn look(&mut self) -> Result<(), Stopped> {
        self.stopped = self.stopped.or_else(|| self.limits.check(self.nodes).err());
        if let Some(stopped) = self.stopped {
            return Err(stopped);
        }
        self.report();
        if let Some(last_look) = &mut self.last_look {
            let now = Instant::now();
            let is_slow = now - std::mem::replace(last_look, now) > LONGEST_GAP;
            let interval = if is_slow { self.interval / 2 } else { self.interval * 2 };
            self.interval = interval.clamp(1, LONGEST_INTERVAL);
        }
        self.next_look = (self.nodes + self.interval).min(self.limits.nodes);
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
