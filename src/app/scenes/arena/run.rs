//! A plan that is being played, in as many jobs as it takes to use every core.

use std::time::Duration;

use crate::Result;
use crate::app::jobs::{Job, Jobs};
use crate::arena::{GamesByRow, Plan, Results, Share};
use crate::jobs::RunArena;
use crate::platform::jobs::parallel_jobs;

pub struct Run {
    pub plan: Plan,
    move_time: Option<Duration>,
    jobs: Vec<Option<Job<GamesByRow>>>,
    finished: Vec<GamesByRow>,
}

impl Run {
    pub fn start(plan: Plan, move_time: Option<Duration>, jobs: &Jobs) -> Self {
        let of = parallel_jobs();
        let request =
            |number| RunArena { plan: plan.clone(), share: Share { number, of }, move_time };
        let jobs = (0..of).map(|number| Some(jobs.start(request(number)))).collect();
        Self { plan, move_time, jobs, finished: Vec::new() }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let under_way: u64 = self.jobs.iter().flatten().map(Job::steps_done).sum();
        let finished: usize = self.finished.iter().flatten().map(Vec::len).sum();
        (under_way + finished as u64) as f32 / self.plan.total_games().max(1) as f32
    }

    /// The results, once every job has ended or one has failed.
    pub fn poll(&mut self, jobs: &mut Jobs) -> Option<Result<Results>> {
        for result in self.jobs.iter_mut().filter_map(|job| jobs.poll(job)) {
            match result {
                Ok(games) => self.finished.push(games),
                Err(error) => return Some(Err(error)),
            }
        }
        let has_ended = self.finished.len() == self.jobs.len();
        has_ended.then(|| Ok(self.plan.results(self.move_time, std::mem::take(&mut self.finished))))
    }
}
