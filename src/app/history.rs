//! The moves of a game, and the place on its timeline. Both games use it.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::jobs::{Job, Jobs, fresh_id};
use crate::review::{Review, Reviewable};
use crate::search::Game;

/// A position is kept after about this many actions, and any other is reached by playing on from
/// there. So a long replay takes a few bytes a move, and a seek takes milliseconds.
const CHECKPOINT_ACTIONS: usize = 1 << 20;

/// A game that the window can play.
pub trait Playable: Game<Action: Send + Sync> + Clone + Send + Sync + 'static {
    /// Something that happens in a move.
    type Event: Send + Sync;
    /// What a search made of a position.
    type Note: Clone + Send + Sync;
    /// A whole game, as a review takes it.
    type Record: Reviewable<Action = Self::Action> + Send;

    /// How many actions make one move on the timeline. The last move of a game may have fewer.
    fn actions_per_move(&self) -> usize;

    fn apply_with_events(&mut self, action: Self::Action, events: &mut Vec<Self::Event>);

    fn score(&self) -> i32;

    fn review_part(jobs: &Jobs, game: Arc<Self::Record>, part: usize) -> Job<Review<Self::Action>>;
}

/// Positions are numbered by how many moves lead to them, and move `n` is made in position `n`.
#[derive(Resource, Clone)]
pub struct History<G: Playable> {
    /// The first is the start.
    checkpoints: Vec<G>,
    actions: Vec<G::Action>,
    /// Per position.
    scores: Vec<i32>,
    notes: BTreeMap<usize, G::Note>,
    cursor: usize,
    position: G,
    /// The position before the cursor's, or the start.
    previous: G,
    revision: u64,
}

impl<G: Playable> History<G> {
    pub fn new(start: G) -> Self {
        Self {
            checkpoints: vec![start.clone()],
            actions: Vec::new(),
            scores: vec![start.score()],
            notes: BTreeMap::new(),
            cursor: 0,
            position: start.clone(),
            previous: start,
            revision: fresh_id(),
        }
    }

    /// A recorded game, at its start. The actions must be legal.
    pub fn recorded(start: G, actions: &[G::Action]) -> Self {
        let mut history = Self::new(start);
        for actions in actions.chunks(history.stride()) {
            apply_all(&mut history.position, actions);
            // A last move that was cut short cannot be carried on from.
            if actions.len() == history.stride() || history.position.outcome().is_some() {
                history.record(actions);
            }
        }
        history.seek(0);
        history
    }

    /// The position at the cursor.
    pub fn position(&self) -> &G {
        &self.position
    }

    pub fn previous(&self) -> &G {
        &self.previous
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// How many moves it holds.
    pub fn length(&self) -> usize {
        self.scores.len() - 1
    }

    pub fn is_at_end(&self) -> bool {
        self.cursor == self.length()
    }

    /// Changes when the game branches, and differs from that of every other game.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn score(&self, number: usize) -> i32 {
        self.scores[number]
    }

    /// The actions of a range of moves.
    pub fn actions(&self, moves: std::ops::Range<usize>) -> &[G::Action] {
        let index = |number: usize| (number * self.stride()).min(self.actions.len());
        &self.actions[index(moves.start)..index(moves.end)]
    }

    pub fn position_at(&self, number: usize) -> G {
        let checkpoint = number / self.checkpoint_moves();
        let mut position = self.checkpoints[checkpoint].clone();
        apply_all(&mut position, self.actions(checkpoint * self.checkpoint_moves()..number));
        position
    }

    pub fn note(&self, number: usize) -> Option<&G::Note> {
        self.notes.get(&number)
    }

    pub fn notes(&self) -> impl Iterator<Item = (usize, &G::Note)> {
        self.notes.iter().map(|(&number, note)| (number, note))
    }

    pub fn annotate(&mut self, number: usize, note: G::Note) {
        self.notes.insert(number, note);
    }

    pub(super) fn seek(&mut self, number: usize) {
        self.cursor = number.min(self.length());
        let before = self.cursor.saturating_sub(1);
        self.previous = self.position_at(before);
        let mut position = self.previous.clone();
        apply_all(&mut position, self.actions(before..self.cursor));
        self.position = position;
    }

    /// Forgets the moves past the cursor, so that the game carries on from here. Any move that has
    /// been chosen and not yet played becomes stale.
    pub fn branch(&mut self) {
        self.actions.truncate(self.cursor * self.stride());
        self.scores.truncate(self.cursor + 1);
        self.checkpoints.truncate(self.cursor / self.checkpoint_moves() + 1);
        self.notes.split_off(&(self.cursor + 1));
        self.revision = fresh_id();
    }

    /// Makes a move at the cursor, and returns what happened. Short of the end, it must be the
    /// recorded one.
    pub(super) fn play(&mut self, actions: &[G::Action]) -> Vec<G::Event> {
        if let Some(last) = self.cursor.checked_sub(1) {
            let stride = self.stride();
            apply_all(&mut self.previous, &self.actions[last * stride..self.cursor * stride]);
        }
        let mut events = Vec::new();
        for &action in actions {
            debug_assert!(self.position.actions().any(|legal| legal == action), "a stale move");
            self.position.apply_with_events(action, &mut events);
        }
        if self.is_at_end() {
            self.record(actions);
        }
        self.cursor += 1;
        events
    }

    /// Adds the move that has just led to `self.position`.
    fn record(&mut self, actions: &[G::Action]) {
        self.actions.extend_from_slice(actions);
        self.scores.push(self.position.score());
        if self.length().is_multiple_of(self.checkpoint_moves()) {
            self.checkpoints.push(self.position.clone());
        }
    }

    fn stride(&self) -> usize {
        self.position.actions_per_move()
    }

    fn checkpoint_moves(&self) -> usize {
        CHECKPOINT_ACTIONS / self.stride()
    }
}

fn apply_all<G: Game>(game: &mut G, actions: &[G::Action]) {
    for &action in actions {
        game.apply(action);
    }
}
