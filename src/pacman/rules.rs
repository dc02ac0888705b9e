//! The course's rules, move for move and point for point.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::actor::{Actor, Spot};
use super::{Layout, agent_name};
use crate::Result;
use crate::grid::{Cell, Direction, Directions, Grid};
use crate::search::{Game, Outcome};
use crate::seed::mix;
use crate::support::error::error;
use crate::support::text;

/// How many of its own moves a capsule scares a ghost for.
pub const SCARED_MOVES: u8 = 40;
pub(crate) const FOOD_POINTS: i32 = 10;
pub(crate) const GHOST_POINTS: i32 = 200;
/// What a win earns and a loss costs.
pub(crate) const END_POINTS: i32 = 500;

/// What it takes to reverse a move.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    mover: Actor,
    score: i32,
    turn: u8,
    ate: bool,
    /// The move changed other ghosts, which are saved on `ghost_undo_stack`.
    saved_ghosts: bool,
}

/// A game in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    layout: Arc<Layout>,
    grid: Arc<Grid>,
    pacman: Actor,
    ghosts: Vec<Actor>,
    /// The food and capsules that are left.
    edible: FixedBitSet,
    eaten_key: u64,
    food_left: u32,
    capsules_left: u32,
    score: i32,
    turn: u8,
    outcome: Option<Outcome>,
    ghost_undo_stack: Vec<Actor>,
}

impl State {
    /// The start of a game with the layout's first `ghosts` ghosts.
    pub fn new(layout: Arc<Layout>, ghosts: usize) -> Self {
        Self {
            grid: layout.grid.clone(),
            pacman: Actor::starting(layout.pacman()),
            ghosts: layout.ghosts().take(ghosts).map(Actor::starting).collect(),
            edible: &layout.food | &layout.capsules,
            eaten_key: 0,
            food_left: layout.food.count_ones(..) as u32,
            capsules_left: layout.capsules.count_ones(..) as u32,
            score: 0,
            turn: 0,
            outcome: None,
            ghost_undo_stack: Vec::new(),
            layout,
        }
    }

    /// The same position with everyone moved, for simulating a hunt.
    pub(super) fn rearranged(&self, pacman: Actor, moved: impl FnMut(Actor) -> Actor) -> Self {
        Self { pacman, ghosts: self.ghosts.iter().copied().map(moved).collect(), ..self.clone() }
    }

    /// Lends `work` this position with Pacman alone and to move. It must undo its moves.
    pub(super) fn without_ghosts<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let ghosts = std::mem::take(&mut self.ghosts);
        let turn = std::mem::take(&mut self.turn);
        let result = work(self);
        self.ghosts = ghosts;
        self.turn = turn;
        result
    }

    /// The board as it was at the start.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// The walls and floor.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Pacman.
    #[inline]
    pub fn pacman(&self) -> Actor {
        self.pacman
    }

    /// The ghosts. Ghost `i` is agent `i + 1`.
    #[inline]
    pub fn ghosts(&self) -> &[Actor] {
        &self.ghosts
    }

    /// Pacman, then the ghosts.
    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        std::iter::once(self.pacman).chain(self.ghosts.iter().copied())
    }

    /// The one whose turn it is.
    #[inline]
    pub fn mover(&self) -> Actor {
        self.turn().checked_sub(1).map_or(self.pacman, |ghost| self.ghosts[ghost])
    }

    /// How many moves make a round.
    #[inline]
    pub fn agents(&self) -> u32 {
        self.ghosts.len() as u32 + 1
    }

    /// The points so far.
    #[inline]
    pub fn score(&self) -> i32 {
        self.score
    }

    /// How many dots are left.
    #[inline]
    pub fn food_left(&self) -> u32 {
        self.food_left
    }

    /// How many capsules are left.
    #[inline]
    pub fn capsules_left(&self) -> u32 {
        self.capsules_left
    }

    /// Whether the cell with this index has a dot.
    #[inline]
    pub fn has_food(&self, index: usize) -> bool {
        self.edible.contains(index) && !self.layout.capsules.contains(index)
    }

    /// Whether the cell with this index has a capsule.
    #[inline]
    pub fn has_capsule(&self, index: usize) -> bool {
        self.edible.contains(index) && self.layout.capsules.contains(index)
    }

    /// The dots that are left.
    pub fn food(&self) -> impl Iterator<Item = Cell> {
        self.edible.ones().filter(|&index| self.has_food(index)).map(|index| self.grid.cell(index))
    }

    /// The capsules that are left.
    pub fn capsules(&self) -> impl Iterator<Item = Cell> {
        self.layout.capsules().filter(|&cell| self.edible.contains(self.grid.index(cell)))
    }

    pub(crate) fn edible(&self) -> &FixedBitSet {
        &self.edible
    }

    /// A hash of the set of dots and capsules eaten so far.
    #[inline]
    pub(crate) fn eaten_key(&self) -> u64 {
        self.eaten_key
    }

    #[inline]
    pub(super) fn pacman_index(&self) -> usize {
        self.grid.index(self.pacman.at.cell())
    }

    /// Makes a move for the agent whose turn it is, or says why it is illegal.
    pub fn play(&mut self, action: Direction) -> Result<Undo> {
        if self.outcome.is_some() {
            return Err(error!("{action} is illegal: the game is already over"));
        }
        if !self.actions().contains(action) {
            let who = agent_name(self.turn());
            let cell = self.mover().at.cell();
            let legal = text::list(self.actions());
            return Err(error!("{action} is illegal for {who} at {cell}; legal there: {legal}"));
        }
        Ok(self.apply(action))
    }

    #[inline]
    fn move_pacman(&mut self, action: Direction) -> Undo {
        let mut undo = Undo {
            mover: self.pacman,
            score: self.score,
            turn: 0,
            ate: false,
            saved_ghosts: false,
        };
        self.pacman.at = self.pacman.at.moved(action, 2);
        if action != Direction::Stop {
            self.pacman.heading = action;
        }
        self.score -= 1;
        let index = self.pacman_index();
        let mut scares = false;
        if self.edible.contains(index) {
            undo.ate = true;
            scares = self.eat(index);
        }
        if scares || self.ghosts.iter().any(|ghost| self.touches(ghost.at)) {
            undo.saved_ghosts = true;
            self.affect_ghosts(scares);
        }
        undo
    }

    /// Returns whether it was a capsule.
    #[inline]
    fn eat(&mut self, index: usize) -> bool {
        self.toggle_edible(index);
        if self.layout.capsules.contains(index) {
            self.capsules_left -= 1;
            return true;
        }
        self.food_left -= 1;
        self.score += FOOD_POINTS;
        if self.food_left == 0 {
            self.score += END_POINTS;
            self.outcome = Some(Outcome::Win);
        }
        false
    }

    #[inline]
    fn toggle_edible(&mut self, index: usize) {
        self.edible.toggle(index);
        self.eaten_key ^= mix(index as u64);
    }

    #[cold]
    fn affect_ghosts(&mut self, scares: bool) {
        self.ghost_undo_stack.extend_from_slice(&self.ghosts);
        for ghost in 0..self.ghosts.len() {
            if scares {
                self.ghosts[ghost].scared = SCARED_MOVES;
            }
            if self.touches(self.ghosts[ghost].at) {
                self.collide(ghost);
            }
        }
    }

    #[inline]
    fn move_ghost(&mut self, index: usize, action: Direction) -> Undo {
        let mover = self.ghosts[index];
        let undo =
            Undo { mover, score: self.score, turn: self.turn, ate: false, saved_ghosts: false };
        self.ghosts[index] = mover.after(action);
        if self.touches(self.ghosts[index].at) {
            self.collide(index);
        }
        undo
    }

    #[inline]
    fn touches(&self, ghost: Spot) -> bool {
        ghost.touches(self.pacman.at)
    }

    #[cold]
    fn collide(&mut self, ghost: usize) {
        if self.ghosts[ghost].scared > 0 {
            self.score += GHOST_POINTS;
            self.ghosts[ghost] = Actor::starting(self.layout.marked_ghosts()[ghost].1);
        } else if self.outcome != Some(Outcome::Win) {
            self.score -= END_POINTS;
            self.outcome = Some(Outcome::Loss);
        }
    }
}

impl Game for State {
    type Action = Direction;
    type Actions = Directions;
    type Undo = Undo;

    #[inline]
    fn turn(&self) -> usize {
        usize::from(self.turn)
    }

    #[inline]
    fn actions(&self) -> Directions {
        if self.outcome.is_some() {
            return Directions::default();
        }
        match self.turn().checked_sub(1) {
            None => self.grid.moves(self.pacman_index()),
            Some(ghost) => self.ghosts[ghost].ghost_actions(&self.grid),
        }
    }

    #[inline(always)]
    fn apply(&mut self, action: Direction) -> Undo {
        let undo = match self.turn().checked_sub(1) {
            None => self.move_pacman(action),
            Some(ghost) => self.move_ghost(ghost, action),
        };
        self.turn = if self.turn() == self.ghosts.len() { 0 } else { self.turn + 1 };
        undo
    }

    #[inline(always)]
    fn undo(&mut self, undo: Undo) {
        self.turn = undo.turn;
        self.score = undo.score;
        self.outcome = None;
        if let Some(ghost) = self.turn().checked_sub(1) {
            self.ghosts[ghost] = undo.mover;
            return;
        }
        if undo.ate {
            let index = self.pacman_index();
            self.toggle_edible(index);
            *if self.layout.capsules.contains(index) {
                &mut self.capsules_left
            } else {
                &mut self.food_left
            } += 1;
        }
        if undo.saved_ghosts {
            let first = self.ghost_undo_stack.len() - self.ghosts.len();
            self.ghosts.copy_from_slice(&self.ghost_undo_stack[first..]);
            self.ghost_undo_stack.truncate(first);
        }
        self.pacman = undo.mover;
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
