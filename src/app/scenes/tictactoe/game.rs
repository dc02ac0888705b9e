//! Who plays, and what may be asked about the game.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Options;
use crate::app::history::{History, Playable};
use crate::app::jobs::{Job, Jobs};
use crate::app::playback::Playback;
use crate::app::review::Reviewer;
use crate::jobs::ReviewPart;
use crate::platform::programs::Program;
use crate::review::Review;
use crate::tictactoe::{Board, Event, Mark, Record, Solved, Solver, Square};

impl Playable for Board {
    type Event = Event;
    type Note = Solved;
    type Record = Record;

    fn actions_per_move(&self) -> usize {
        1
    }

    fn apply_with_events(&mut self, square: Square, events: &mut Vec<Event>) {
        Self::apply_with_events(self, square, events);
    }

    fn score(&self) -> i32 {
        self.utility()
    }

    fn review_part(jobs: &Jobs, game: Arc<Record>, part: usize) -> Job<Review<Square>> {
        jobs.start(ReviewPart { game, part })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Player {
    Person,
    Ai,
    File,
}

#[derive(Resource)]
pub struct Players {
    /// For X and for O.
    pub sides: [Player; 2],
    /// Those of a reviewed game, while a person tries it another way.
    pub before_retry: Option<[Player; 2]>,
    pub solver: Solver,
    /// A student's file, and the id of its choosing.
    pub file: Option<(u64, Program)>,
}

impl Default for Players {
    fn default() -> Self {
        Self {
            sides: [Player::Person, Player::Ai],
            before_retry: None,
            solver: Solver::playing(),
            file: None,
        }
    }
}

impl Players {
    pub fn end_retry(&mut self) {
        self.sides = self.before_retry.take().unwrap_or(self.sides);
    }

    pub fn set_sides(&mut self, sides: [Player; 2]) {
        self.before_retry = None;
        self.sides = sides;
    }

    pub fn to_move(&self, board: &Board) -> Player {
        self.sides[board.player() as usize]
    }

    /// Whether a person has lost to a search or a file, if this mark wins.
    pub fn beats_person(&self, winner: Mark) -> bool {
        let is_person = |mark: Mark| self.sides[mark as usize] == Player::Person;
        !is_person(winner) && is_person(winner.other())
    }

    /// A CS50 file knows only the usual board.
    pub fn file_can_play(&self, board: &Board) -> bool {
        self.file.is_some() && board.size() == (3, 3) && board.in_a_row() == 3
    }
}

/// The game, for systems that only read it.
#[derive(SystemParam)]
pub struct Situation<'w> {
    pub history: Res<'w, History<Board>>,
    pub playback: Res<'w, Playback<Board>>,
    pub players: Res<'w, Players>,
    pub reviewer: Res<'w, Reviewer<Board>>,
    pub(super) options: Res<'w, Options>,
}

impl Situation<'_> {
    pub fn board(&self) -> &Board {
        self.history.position()
    }

    /// The move that led to this position.
    pub fn last_move(&self) -> Option<Square> {
        let number = self.history.cursor().checked_sub(1)?;
        self.history.actions(number..number + 1).first().copied()
    }

    pub fn is_persons_turn(&self) -> bool {
        self.players.to_move(self.board()) == Player::Person && !self.board().terminal()
    }

    pub fn person_may_mark(&self, square: Square) -> bool {
        self.is_persons_turn() && self.board().actions().contains(square)
    }

    /// Whether the inspector speaks of this position, and not of the one before. It does not give a
    /// person's move away unasked.
    pub fn inspects_current(&self) -> bool {
        let is_live = self.history.is_at_end() && self.playback.is_playing();
        let is_asked =
            self.is_persons_turn() && (self.options.shows_hint || self.options.shows_values);
        !self.board().terminal() && (is_asked || !is_live)
    }

    /// The search of the inspected position.
    pub fn solved(&self) -> Option<&Solved> {
        self.history.note(self.history.cursor().checked_sub(usize::from(!self.inspects_current()))?)
    }
}
