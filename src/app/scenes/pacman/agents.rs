//! Asking the agents for their moves in the background, and sending those on when they are due.
//!
//! The next round is always decided ahead. That keeps the motion smooth, and lets the inspector
//! explain a move before it is made.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;

use super::Steered;
use super::game::CurrentGame;
use crate::app::history::History;
use crate::app::jobs::{Job, Jobs, fresh_id};
use crate::app::messages::{MoveChosen, Notify, Source};
use crate::app::playback::{Playback, frame_seconds};
use crate::grid::Direction;
use crate::jobs::{DecidedRound, Explanation, PlayRounds, Takeover};
use crate::pacman::State;

/// The default is fresh agents, who take over at the end of the history.
#[derive(Resource, Default)]
pub struct Agents {
    takeover: Option<Takeover>,
    /// Where the people steering Pacman and the first ghost want to go.
    wishes: [Option<Direction>; 2],
    job: Option<Job<Vec<DecidedRound>>>,
    /// The rounds that follow the history.
    decided: VecDeque<DecidedRound>,
    /// After a cancel or a failure, nothing is asked until the user says so.
    pub is_halted: bool,
}

impl Agents {
    pub fn next_explanation(&self) -> Option<&Explanation> {
        self.decided.front().map(|round| &round.explanation)
    }

    pub fn is_thinking(&self) -> bool {
        self.job.is_some()
    }

    pub fn noticeable_wait(&self) -> Option<Duration> {
        self.job.as_ref()?.noticeable_wait()
    }

    pub(super) fn wish(&self, steered: Steered) -> Option<Direction> {
        self.wishes[steered as usize]
    }

    /// What was decided under the old wish no longer holds.
    pub(super) fn set_wish(&mut self, steered: Steered, direction: Direction) {
        self.wishes[steered as usize] = Some(direction);
        *self = Self { takeover: self.takeover.take(), wishes: self.wishes, ..default() };
    }

    /// New agents take over, who remember nothing.
    pub fn replace(&mut self) {
        *self = Self { wishes: self.wishes, ..default() };
    }
}

pub fn ask_for_rounds(
    mut agents: ResMut<Agents>,
    game: Res<CurrentGame>,
    history: Res<History<State>>,
    playback: Res<Playback<State>>,
    jobs: Res<Jobs>,
    time: Res<Time>,
) {
    let has_next = !history.is_at_end() || !agents.decided.is_empty();
    if has_next || agents.is_thinking() || agents.is_halted || game.is_over(&history) {
        return;
    }
    let round = history.cursor();
    let takeover = agents.takeover.get_or_insert_with(|| Takeover {
        id: fresh_id(),
        round,
        state: history.position().clone().into(),
    });
    // At a high speed, a frame takes several rounds.
    let per_frame = (frame_seconds(&time) * playback.speed).ceil() as usize;
    let runs_by_itself = playback.is_playing() && !game.is_steered();
    let request = PlayRounds {
        setup: game.setup.clone(),
        game: game.number,
        moves: history.actions(takeover.round..round).to_vec(),
        takeover: takeover.clone(),
        wishes: agents.wishes,
        most_rounds: if runs_by_itself { per_frame.min(game.move_limit - round) } else { 1 },
    };
    agents.job = Some(jobs.start(request));
}

pub fn collect_rounds(
    mut commands: Commands,
    mut agents: ResMut<Agents>,
    mut playback: ResMut<Playback<State>>,
    mut jobs: ResMut<Jobs>,
) {
    match jobs.poll(&mut agents.job) {
        Some(Ok(rounds)) => agents.decided.extend(rounds),
        Some(Err(error)) => {
            agents.is_halted = true;
            playback.set_playing(false);
            commands.report_unless_cancelled(&error);
        }
        None => {}
    }
}

pub fn choose_rounds(
    mut agents: ResMut<Agents>,
    history: Res<History<State>>,
    playback: Res<Playback<State>>,
    mut chosen: MessageWriter<MoveChosen<State>>,
) {
    if !history.is_at_end() {
        return;
    }
    let due = playback.moves_due().min(agents.decided.len());
    for (number, round) in (history.cursor()..).zip(agents.decided.drain(..due)) {
        chosen.write(MoveChosen {
            revision: history.revision(),
            number,
            actions: round.moves,
            source: Source::Job,
            note: Some(round.explanation),
        });
    }
}

/// Stops any search while another scene is shown. A program finishes its move, since stopping it would end it.
pub fn suspend(mut agents: ResMut<Agents>, game: Res<CurrentGame>) {
    agents.job.take_if(|_| !game.setup.has_program());
}
