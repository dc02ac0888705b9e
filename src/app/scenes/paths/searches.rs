//! The settings of the path scene's searches, and their results.

use bevy::prelude::{Resource, default};

use super::build::Builder;
use super::edit::Exercise;
use super::practice::Practice;
use crate::app::jobs::{Derived, fresh_id};
use crate::app::stepper::Stepper;
use crate::app::ui::panels::Tab;
use crate::app::undo::UndoStack;
use crate::jobs::{CheckedHeuristic, Race};
use crate::link::MOST_LANES;
use crate::platform::programs::Program;
use crate::puzzle::{Puzzle, Query};
use crate::search::Strategy;
use crate::student::PathFile;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Watch,
    Build,
    Practice,
}

/// What is searched for in the puzzle that is open, and what was found.
#[derive(Resource)]
pub struct Searches {
    /// The id of that puzzle's [`Origin`].
    pub origin: u64,
    pub query: Query,
    /// One algorithm per lane.
    pub strategies: Vec<Strategy>,
    /// Nobody has picked an algorithm, so the one lane has whichever suits the problem.
    pub picks_strategy: bool,
    /// A student's file that races the reference, with an id that changes each time it is to be run.
    pub file: Option<(u64, Program)>,
    pub race: Derived<(Inputs, Vec<Strategy>), Race>,
    /// Tells the pictures of this race from all others'.
    pub race_id: u64,
    /// The next result plays from its start, and is not shown finished.
    pub autoplays: bool,
    /// Or it stands at this step, as a link may ask.
    pub first_step: Option<usize>,
    pub stepper: Stepper,
    pub checks_heuristic: bool,
    pub report: Derived<Inputs, CheckedHeuristic>,
    pub tab: Tab,
    /// The id of the puzzle that the latest race was run on.
    pub raced_puzzle: u64,
    pub mode: Mode,
    pub builder: Builder,
    pub practice: Practice,
}

/// The puzzle's id, the query, and the id of the student's file.
pub type Inputs = (u64, Query, Option<u64>);

impl Searches {
    pub fn new(stack: &UndoStack<Exercise>) -> Self {
        let query = stack.content().first_query;
        Self {
            origin: stack.origin().id,
            query,
            strategies: vec![query.options.strategy],
            // A tour that is opened as one has been given its algorithm.
            picks_strategy: query.options.strategy == Strategy::AStar && !query.task.is_tour(),
            file: None,
            race: default(),
            race_id: fresh_id(),
            autoplays: true,
            first_step: None,
            stepper: Stepper::new(0),
            checks_heuristic: false,
            report: default(),
            tab: Tab::Settings,
            raced_puzzle: 0,
            mode: Mode::Watch,
            builder: default(),
            practice: default(),
        }
    }

    /// With the algorithms that the user picked.
    pub fn racing(strategies: Vec<Strategy>, stack: &UndoStack<Exercise>) -> Self {
        Self { strategies, picks_strategy: false, ..Self::new(stack) }
    }

    /// The algorithms to ask for. None leaves the choice to the search.
    pub fn wanted_strategies(&self) -> Vec<Strategy> {
        let is_open_choice = self.picks_strategy && self.file.is_none();
        if is_open_choice { Vec::new() } else { self.strategies.clone() }
    }

    /// Takes out of the race the algorithms that do not suit the new problem.
    pub fn set_query(&mut self, query: Query, puzzle: &Puzzle) {
        self.query = query;
        self.strategies.retain(|&strategy| puzzle.strategies(&query).any(|fit| fit == strategy));
        if self.strategies.is_empty() {
            self.strategies.push(Strategy::AStar);
            self.picks_strategy = true;
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.practice = default();
        self.autoplays = false;
        match mode {
            Mode::Watch => {}
            Mode::Build => self.stepper.seek(self.stepper.length()),
            Mode::Practice => {
                if self.file.is_some() {
                    self.set_file(None);
                }
                self.strategies.truncate(1);
                // With the early test, the search would end on a state that it never chose.
                self.query.options.early_goal = false;
                self.stepper.seek(0);
            }
        }
    }

    pub fn suspend(&mut self) {
        self.race.suspend();
        self.report.suspend();
    }

    pub fn inputs(&self, exercise: &Exercise) -> Inputs {
        (exercise.puzzle_id, self.query, self.file.as_ref().map(|(id, _)| *id))
    }

    /// Whether the student's files have a heuristic for the problem.
    pub fn has_own_heuristic(&self) -> bool {
        self.file.is_some() && self.query.task.is_tour()
    }

    pub fn lane_count(&self) -> usize {
        if self.file.is_some() { 2 } else { self.strategies.len() }
    }

    /// Races a student's file against the reference, with the first algorithm that the file has.
    pub fn set_file(&mut self, file: Option<Program>) {
        if file.is_some() {
            self.mode = Mode::Watch;
            let known = self
                .strategies
                .iter()
                .copied()
                .find(|&strategy| PathFile::function(strategy).is_ok());
            self.strategies = vec![known.unwrap_or(Strategy::AStar)];
        }
        self.file = file.map(|file| (fresh_id(), file));
        self.race = default();
        self.autoplays = true;
    }

    pub fn toggle_strategy(&mut self, strategy: Strategy) {
        self.picks_strategy = false;
        if self.file.is_some() || self.mode == Mode::Practice {
            self.strategies = vec![strategy];
        } else if !self.strategies.contains(&strategy) {
            self.strategies.push(strategy);
            self.strategies.drain(..self.strategies.len().saturating_sub(MOST_LANES));
        } else if self.strategies.len() > 1 {
            self.strategies.retain(|&other| other != strategy);
        }
        self.autoplays = true;
    }
}
