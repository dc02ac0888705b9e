//! Two agents that play the same seed, side by side on one timeline.

mod boards;
pub mod ui;

use std::time::Duration;

use bevy::prelude::*;
pub(super) use boards::{PairView, draw};

use super::Arena;
use crate::app::history::History;
use crate::app::jobs::{Job, Jobs, fresh_id};
use crate::app::messages::{Animating, Notify};
use crate::app::playback::frame_seconds;
use crate::app::stepper::Stepper;
use crate::app::ui::names;
use crate::arena::Plan;
use crate::grid::Direction;
use crate::jobs::{ExplainedGame, PlayGame};
use crate::pacman::State;

/// Moves per second.
const SPEED: f32 = 6.0;

/// Places in the plan's lists, and a game of its seed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pick {
    agents: [usize; 2],
    ghosts: usize,
    level: usize,
    game: u64,
}

impl Pick {
    pub const FIRST: Self = Self { agents: [0, 1], ghosts: 0, level: 0, game: 0 };
}

pub struct Pair {
    id: u64,
    pick: Pick,
    sides: [Side; 2],
    /// How many moves come before the first that differs.
    parting: Option<usize>,
    pub stepper: Stepper,
}

struct Side {
    name: String,
    /// Its cursor is one move ahead of the timeline, where there is such a move.
    history: History<State>,
    job: Option<Job<ExplainedGame>>,
    game: Option<ExplainedGame>,
}

impl Side {
    /// Pacman's move after `number` others.
    fn played(&self, number: usize) -> Option<Direction> {
        self.history.actions(number..number + 1).first().copied()
    }

    /// The position after `number` moves, and the one that follows. A game that is over stands still.
    fn positions(&self, number: usize) -> [&State; 2] {
        let next = self.history.position();
        [if number < self.history.length() { self.history.previous() } else { next }, next]
    }
}

impl Pair {
    /// `None` if the plan no longer has what was picked.
    pub fn start(
        pick: Pick,
        plan: &Plan,
        move_time: Option<Duration>,
        jobs: &Jobs,
    ) -> Option<Self> {
        let (level, ghosts) = (plan.levels.get(pick.level)?, plan.ghosts.get(pick.ghosts)?);
        let agents = [plan.agents.get(pick.agents[0])?, plan.agents.get(pick.agents[1])?];
        let side = |agent| {
            let setup = plan.setup(level, ghosts, agent, move_time);
            Side {
                name: names::agent(agent),
                history: History::new(setup.start()),
                job: Some(jobs.start(PlayGame { setup, game: pick.game })),
                game: None,
            }
        };
        Some(Self {
            id: fresh_id(),
            pick,
            sides: agents.map(side),
            parting: None,
            stepper: Stepper::new(0),
        })
    }

    fn is_ready(&self) -> bool {
        self.sides.iter().all(|side| side.job.is_none())
    }

    /// Once both games are there, it stands where they part.
    fn collect(&mut self, jobs: &mut Jobs) -> crate::Result<()> {
        for side in &mut self.sides {
            if let Some(game) = jobs.poll(&mut side.job).transpose()? {
                side.history = History::recorded(side.history.position_at(0), &game.moves);
                side.game = Some(game);
            }
        }
        if self.is_ready() {
            let [left, right] = &self.sides;
            let length = left.history.length().max(right.history.length());
            self.parting = (0..length).find(|&number| left.played(number) != right.played(number));
            self.stepper = Stepper::new(length);
            self.stepper.speed = SPEED;
            self.stepper.seek(self.parting.unwrap_or(0));
        }
        Ok(())
    }
}

pub(super) fn play(
    mut commands: Commands,
    mut arena: ResMut<Arena>,
    mut jobs: ResMut<Jobs>,
    time: Res<Time>,
) {
    let Some(pair) = &mut arena.pair else { return };
    if !pair.is_ready()
        && let Err(error) = pair.collect(&mut jobs)
    {
        commands.report_unless_cancelled(&error);
        arena.pair = None;
        return;
    }
    if pair.stepper.advance(frame_seconds(&time)) {
        commands.write_message(Animating);
    }
    for side in &mut pair.sides {
        let cursor = (pair.stepper.position() + 1).min(side.history.length());
        if cursor != side.history.cursor() {
            side.history.seek(cursor);
        }
    }
}
