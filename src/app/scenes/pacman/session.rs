//! One game in the window: its rounds so far, the place on its timeline, and the job for the next round.
//!
//! The next round is always worked out ahead. That keeps the motion smooth, and lets the inspector
//! explain a move before it is made.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bevy::prelude::Message;

use super::effects::Effects;
use crate::Result;
use crate::app::jobs::{Job, finished, fresh_version};
use crate::grid::Direction;
use crate::pacman::{Actor, AgentKind, Players, Reference, Replay, Round, Setup, State, Undo};
use crate::platform::programs::Output;
use crate::search::Game;

const PRINTED_LINES: usize = 200;
/// At a high speed one job plays several rounds, for about this long at most.
const BATCH_TIME: Duration = Duration::from_millis(12);

/// A round that has been decided.
pub struct Entry {
    pub round: Round,
    /// The score after it.
    pub score: i32,
    /// What the reference search made of it, if a user's program played.
    pub reference: Option<Reference>,
}

/// Decided rounds, on their way to the board.
#[derive(Message)]
pub struct Move {
    /// The history that they continue. If that has changed since, they are stale.
    version: u64,
    entries: Result<Vec<Entry>>,
}

pub struct Session {
    pub setup: Setup,
    pub game: u64,
    /// The position at the cursor.
    pub state: State,
    pub entries: Vec<Entry>,
    /// How many rounds lead to `state`, and the most that were ever shown.
    pub cursor: usize,
    pub reached: usize,
    undos: Vec<Vec<Undo>>,
    /// Changes whenever the history or the players do.
    pub version: u64,
    players: Arc<Mutex<Players>>,
    move_limit: usize,
    job: Option<Job<Vec<Entry>>>,
    pub thinking_since: Instant,
    /// No round is asked for until the user says so, after a cancel or a failure.
    pub halted: bool,
    pub playing: bool,
    /// One round is to be shown, though the game is paused.
    stepping: bool,
    wishes: [Option<Direction>; 2],
    batch: usize,
    /// Where everyone was before the last round, and how far they have glided since: 0 to 1.
    pub before: Vec<Actor>,
    pub phase: f32,
    pub effects: Effects,
    /// The last lines that a user's program printed.
    pub printed: Arc<Mutex<VecDeque<String>>>,
}

impl Session {
    pub fn new(setup: Setup, game: u64) -> Self {
        let (state, printed) = (setup.start(), Arc::default());
        Self {
            players: players(&setup, game, &printed),
            move_limit: setup.move_limit() as usize,
            before: state.actors().collect(),
            setup,
            game,
            state,
            entries: Vec::new(),
            cursor: 0,
            reached: 0,
            undos: Vec::new(),
            version: fresh_version(),
            job: None,
            thinking_since: Instant::now(),
            halted: false,
            playing: false,
            stepping: false,
            wishes: [None; 2],
            batch: 1,
            phase: 1.0,
            effects: Effects::default(),
            printed,
        }
    }

    /// A recorded game, at its start.
    pub fn replaying(replay: &Replay) -> Self {
        let mut session = Self::new(replay.setup.clone(), replay.game);
        let mut state = session.state.clone();
        // A last round that was cut short cannot be carried on from.
        for moves in replay.rounds() {
            if state.play_all(moves.iter().copied()).is_ok()
                && (state.turn() == 0 || state.outcome().is_some())
            {
                let round = Round {
                    moves: moves.to_vec(),
                    verdict: crate::pacman::Verdict { action: moves[0], ..Default::default() },
                };
                session.entries.push(Entry { round, score: state.score(), reference: None });
            }
        }
        session.reached = session.entries.len();
        session
    }

    /// The game as far as it has been shown.
    pub fn replay(&self) -> Replay {
        let moves =
            self.entries[..self.reached].iter().flat_map(|entry| entry.round.moves.iter().copied());
        Replay { setup: self.setup.clone(), game: self.game, moves: moves.collect() }
    }

    pub fn announcements(&self) -> impl Iterator<Item = String> {
        self.entries.iter().filter_map(|entry| entry.round.verdict.announcement.clone())
    }

    pub fn is_steered(&self) -> bool {
        self.setup.pacman.kind == AgentKind::Keyboard || self.setup.ghosts.first_is_steered
    }

    pub fn is_over(&self) -> bool {
        let is_stopped = self.cursor >= self.move_limit || self.is_hopeless();
        self.state.outcome().is_some()
            || (is_stopped && self.setup.pacman.kind != AgentKind::Keyboard)
    }

    /// Whether the game cannot be won, and has nothing more to show. A recording plays to its end.
    pub fn is_hopeless(&self) -> bool {
        self.cursor >= self.reached && self.setup.is_hopeless(&self.state, self.cursor as u32)
    }

    pub fn is_thinking(&self) -> bool {
        self.job.is_some()
    }

    /// The round that the inspector speaks of: the one being shown, or else the next.
    pub fn inspected(&self) -> usize {
        let looks_back = self.playing || self.phase < 1.0 || self.is_over();
        self.cursor - usize::from(looks_back && self.cursor > 0)
    }

    /// The position in which that round was decided.
    pub fn inspected_state(&self) -> State {
        let mut state = self.state.clone();
        self.undos[self.inspected()..].iter().flatten().rev().for_each(|&undo| state.undo(undo));
        state
    }

    /// Forgets all rounds past the cursor, so that the game carries on from here.
    pub fn branch(&mut self, fresh_players: bool) {
        // Players that have seen the forgotten rounds may remember them.
        if fresh_players || self.entries.len() > self.cursor + 1 || self.setup.pacman.kind.plans() {
            self.players = players(&self.setup, self.game, &self.printed);
        }
        self.entries.truncate(self.cursor);
        (self.reached, self.version, self.job, self.halted) =
            (self.cursor, fresh_version(), None, false);
    }

    /// Other players or settings, from the next move on.
    pub fn change(&mut self, setup: Setup) {
        self.setup = setup;
        self.branch(true);
    }

    /// A person's key: 0 steers Pacman, and 1 the first ghost.
    pub fn steer(&mut self, player: usize, direction: Direction) {
        if !self.is_over()
            && (self.wishes[player] != Some(direction)
                || !self.playing
                || self.cursor < self.reached)
        {
            self.wishes[player] = Some(direction);
            self.branch(false);
            self.playing = true;
        }
    }

    pub fn play_or_pause(&mut self) {
        (self.playing, self.halted) = (!self.playing, false);
        if self.is_over() && self.playing {
            self.seek(0);
            self.playing = true;
        }
    }

    pub fn step(&mut self) {
        (self.playing, self.stepping, self.halted, self.phase) =
            (false, !self.is_over(), false, 1.0);
        self.effects.in_step = false;
    }

    pub fn seek(&mut self, round: usize) {
        while self.cursor > round {
            self.undos.pop().into_iter().flatten().rev().for_each(|undo| self.state.undo(undo));
            self.cursor -= 1;
        }
        while self.cursor < round.min(self.reached) {
            self.apply_next();
        }
        (self.playing, self.stepping, self.phase) = (false, false, 1.0);
        (self.before, self.effects) = (self.state.actors().collect(), Effects::default());
    }

    pub fn cancel(&mut self) {
        (self.job, self.halted, self.playing, self.stepping) = (None, true, false, false);
    }

    /// Pauses, and stops any search, while another scene is shown.
    pub fn suspend(&mut self) {
        (self.job, self.playing, self.stepping) = (None, false, false);
    }

    /// Starts the job for the next round, if that is what is missing.
    pub fn think(&mut self) {
        if self.job.is_some() || self.halted || self.cursor < self.entries.len() || self.is_over() {
            return;
        }
        let (players, mut state, wishes, agent) =
            (self.players.clone(), self.state.clone(), self.wishes, self.setup.pacman.clone());
        let rounds = if self.playing && !self.is_steered() {
            self.batch.min(self.move_limit - self.cursor)
        } else {
            1
        };
        let numbers = self.cursor..self.cursor + rounds;
        self.thinking_since = Instant::now();
        self.job = Some(Job::spawn(move |limits| {
            let mut players = players.lock().unwrap_or_else(PoisonError::into_inner);
            players.wishes = wishes;
            let (started, mut entries) = (Instant::now(), Vec::new());
            for number in numbers {
                let reference = agent
                    .program
                    .as_ref()
                    .map(|_| Reference::of(&agent, &mut state, limits))
                    .transpose()?;
                let round = players.round(&mut state, number as u32, limits)?;
                entries.push(Entry { round, score: state.score(), reference });
                if state.outcome().is_some()
                    || started.elapsed() > BATCH_TIME
                    || agent.program.is_some()
                {
                    break;
                }
            }
            Ok(entries)
        }));
    }

    pub fn poll(&mut self) -> Option<Move> {
        finished(&mut self.job).map(|entries| Move { version: self.version, entries })
    }

    pub fn receive(&mut self, message: Move) -> Result<()> {
        if message.version == self.version {
            let entries = message.entries.inspect_err(|_| self.cancel())?;
            self.entries.extend(entries);
        }
        Ok(())
    }

    /// Moves the clock on, and takes the next round when the last has been shown. Returns whether anything moves.
    pub fn advance(&mut self, seconds: f32, speed: f32) -> bool {
        let celebrating =
            self.is_over() && self.phase >= 1.0 && self.effects.since_end < Effects::FINALE;
        if !(self.playing || self.stepping || self.effects.in_step || celebrating) {
            return false;
        }
        self.effects.advance(seconds, self.is_over() && self.phase >= 1.0);
        self.batch = (seconds * speed).ceil().max(1.0) as usize;
        let was_waiting = self.phase >= 1.0;
        self.phase += seconds * speed;
        while self.phase >= 1.0
            && self.cursor < self.entries.len()
            && (self.playing || self.stepping)
            && !self.is_over()
        {
            self.phase -= 1.0;
            self.effects.in_step = std::mem::take(&mut self.stepping);
            let (score, food) = (self.state.score(), self.state.food_left());
            self.apply_next();
            self.effects.note_round(&self.state, score, food);
        }
        if self.phase >= 1.0 {
            self.phase = 1.0;
            if self.effects.in_step && !self.is_over() {
                self.effects = Effects::default();
            }
            self.effects.in_step = false;
            self.playing &= !self.is_over();
            // While a long search runs nothing moves, and the cores are better spent on it.
            return !(was_waiting && self.job.is_some());
        }
        true
    }

    fn apply_next(&mut self) {
        self.before = self.state.actors().collect();
        let Entry { round, score, .. } = &self.entries[self.cursor];
        let apply = |&action: &Direction| {
            debug_assert!(self.state.actions().contains(action), "a stale move was let through");
            self.state.apply(action)
        };
        self.undos.push(round.moves.iter().map(apply).collect());
        debug_assert_eq!(self.state.score(), *score, "a stale move was let through");
        self.cursor += 1;
        self.reached = self.reached.max(self.cursor);
    }
}

fn players(
    setup: &Setup,
    game: u64,
    printed: &Arc<Mutex<VecDeque<String>>>,
) -> Arc<Mutex<Players>> {
    let mut setup = setup.clone();
    for program in [&mut setup.pacman.program, &mut setup.ghosts.program].into_iter().flatten() {
        let (printed, terminal) = (printed.clone(), program.output.clone());
        program.output = Output(Arc::new(move |line| {
            terminal.0(line);
            let mut printed = printed.lock().unwrap_or_else(PoisonError::into_inner);
            printed.push_back(crate::support::error::excerpt(line));
            if printed.len() > PRINTED_LINES {
                printed.pop_front();
            }
        }));
    }
    let mut players = setup.players(game);
    (players.threads, players.explain) = (crate::cores(), true);
    Arc::new(Mutex::new(players))
}
