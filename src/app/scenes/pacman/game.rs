//! The game that is being played, and what may be asked about it.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Res, Resource};

use super::agents::Agents;
use super::campaign::{ReadyStage, STAGES, Standing};
use crate::app::history::{History, Playable};
use crate::app::jobs::{Job, Jobs, fresh_id};
use crate::app::playback::{Mode, Playback};
use crate::app::progress::Challenge;
use crate::app::review::{Reviewer, Session};
use crate::grid::Direction;
use crate::jobs::{Explanation, ReviewPart};
use crate::pacman::{AgentKind, Event, Replay, Setup, State};
use crate::review::Review;
use crate::search::Game;

impl Playable for State {
    type Event = Event;
    type Note = Explanation;
    type Record = Replay;

    fn actions_per_move(&self) -> usize {
        self.agents() as usize
    }

    fn apply_with_events(&mut self, action: Direction, events: &mut Vec<Event>) {
        Self::apply_with_events(self, action, events);
    }

    fn score(&self) -> i32 {
        Self::score(self)
    }

    fn review_part(jobs: &Jobs, game: Arc<Replay>, part: usize) -> Job<Review<Direction>> {
        jobs.start(ReviewPart { game, part })
    }
}

#[derive(Resource)]
pub struct CurrentGame {
    pub id: u64,
    pub setup: Setup,
    /// Which game of the seed's run it is.
    pub number: u64,
    pub move_limit: usize,
    pub challenge: Challenge,
    pub standing: Standing,
    /// That of the game which was last reviewed.
    pub reviewed_standing: Standing,
}

impl CurrentGame {
    pub fn new(setup: Setup, number: u64) -> Self {
        Self {
            id: fresh_id(),
            move_limit: setup.move_limit() as usize,
            challenge: Challenge::of(&setup),
            standing: first_standing(&setup),
            reviewed_standing: Standing::Watched,
            setup,
            number,
        }
    }

    pub fn set_players(&mut self, setup: Setup) {
        self.challenge = Challenge::of(&setup);
        self.setup = setup;
    }

    /// Notes that play goes on anew after so many moves.
    pub fn take_up_at(&mut self, moves: usize) {
        self.standing = match first_standing(&self.setup) {
            Standing::Counts if moves > 0 => Standing::Practice,
            standing => standing,
        };
    }

    /// The stage of the campaign that has this board and these ghosts.
    pub fn stage(&self) -> Option<&'static ReadyStage> {
        STAGES.iter().find(|ready| ready.challenge == self.challenge)
    }

    pub fn replay(&self, history: &History<State>) -> Replay {
        let moves = history.actions(0..history.length()).to_vec();
        Replay { setup: self.setup.clone(), game: self.number, moves }
    }

    pub fn person_is_pacman(&self) -> bool {
        self.setup.pacman.kind == AgentKind::Keyboard
    }

    pub fn is_steered(&self) -> bool {
        self.person_is_pacman() || self.setup.ghosts.first_is_steered
    }

    /// Agents are stopped in a game that would never end. A person is not, and nor is a recording.
    pub fn is_over(&self, history: &History<State>) -> bool {
        let is_stopped = history.is_at_end()
            && !self.person_is_pacman()
            && (history.cursor() >= self.move_limit || self.is_hopeless(history));
        history.position().outcome().is_some() || is_stopped
    }

    pub fn is_hopeless(&self, history: &History<State>) -> bool {
        self.setup.is_hopeless(history.position(), history.cursor() as u32)
    }
}

fn first_standing(setup: &Setup) -> Standing {
    let plays_alone = setup.pacman.kind == AgentKind::Keyboard && setup.ghosts.are_built_in();
    if plays_alone { Standing::Counts } else { Standing::Watched }
}

/// The game, for systems that only read it.
#[derive(SystemParam)]
pub struct Situation<'w> {
    pub game: Res<'w, CurrentGame>,
    pub history: Res<'w, History<State>>,
    pub playback: Res<'w, Playback<State>>,
    pub agents: Res<'w, Agents>,
    pub reviewer: Res<'w, Reviewer<State>>,
}

impl Situation<'_> {
    pub fn is_over(&self) -> bool {
        self.game.is_over(&self.history)
    }

    /// The move that the sentence, the arrows, the inspector and the tree all speak of: the one
    /// that is being played or, in a pause, the next. A person at the keys needs the next too.
    pub fn inspected(&self) -> usize {
        let is_moving = matches!(self.playback.mode, Mode::Playing | Mode::Stepping)
            && !(self.game.person_is_pacman() && self.history.is_at_end());
        self.history.cursor().saturating_sub(usize::from(is_moving || self.is_over()))
    }

    /// The position in which that move is made.
    pub fn inspected_state(&self) -> &State {
        let is_next = self.inspected() == self.history.cursor();
        if is_next { self.history.position() } else { self.history.previous() }
    }

    /// What Pacman's agent said about a move, be it played or only decided.
    pub fn explanation(&self, number: usize) -> Option<&Explanation> {
        if number < self.history.length() {
            self.history.note(number)
        } else {
            self.agents.next_explanation()
        }
    }

    /// Pacman's action in a move that the history holds.
    pub fn played(&self, number: usize) -> Option<Direction> {
        self.history.actions(number..number + 1).first().copied()
    }

    /// The game as far as it has been played.
    pub fn replay(&self) -> Replay {
        self.game.replay(&self.history)
    }

    /// The review, while it is on the screen.
    pub fn review(&self) -> Option<&Session<State>> {
        self.reviewer.open()
    }
}
