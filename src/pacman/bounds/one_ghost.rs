//! The most that Pacman can expect from one ghost, if he cares for nothing else and cannot die.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{MOST_REMEMBERED, moves_of};
use crate::grid::Grid;
use crate::pacman::rules::GHOST_POINTS;
use crate::pacman::{Actor, Evaluator, GhostModel, SCARED_MOVES, Spot, State};
use crate::search::Game;
use crate::seed::mix;

/// A level with more capsules than this gets no bounds.
const MOST_CAPSULES: usize = u32::BITS as usize;

/// A game of Pacman, one ghost and the capsules.
#[derive(Clone, Copy)]
struct Position {
    pacman: Spot,
    ghost: Actor,
    /// Where the ghost goes when it is caught.
    home: Spot,
    /// One bit for each capsule that is left.
    capsules: u32,
    /// How many moves are to come. The two take turns.
    moves: u32,
    is_ghosts_turn: bool,
}

impl Position {
    #[inline]
    fn key(&self) -> u64 {
        let spots = u64::from(self.pacman.bits()) << 32 | u64::from(self.home.bits());
        let moves = 2 * self.moves + u32::from(self.is_ghosts_turn);
        mix(mix(mix(spots) ^ self.ghost.bits())
            ^ (u64::from(self.capsules) << 32 | u64::from(moves)))
    }
}

#[derive(Clone, Copy)]
struct Prospect {
    value: f64,
    /// In some line of play the ghost touches Pacman, or counts in the evaluation.
    matters: bool,
}

#[derive(Clone)]
pub(super) struct OneGhost {
    grid: Arc<Grid>,
    model: GhostModel,
    /// The cells of the capsules that were left at the root.
    capsules: Vec<usize>,
    catch_value: f64,
    in_reach_weight: f64,
    prospects: FxHashMap<u64, Prospect>,
}

impl OneGhost {
    pub fn new(root: &State, model: GhostModel, evaluator: &Evaluator) -> Option<Self> {
        let grid = root.layout().grid().clone();
        let [score_weight, _, in_reach_weight] = evaluator.score_and_ghost_weights();
        (root.capsules_left() as usize <= MOST_CAPSULES).then(|| Self {
            capsules: root.capsules().map(|cell| grid.index(cell)).collect(),
            grid,
            model,
            catch_value: score_weight * f64::from(GHOST_POINTS),
            in_reach_weight,
            prospects: FxHashMap::default(),
        })
    }

    #[inline]
    fn position(&self, state: &State, ghost: usize, plies: u32) -> Position {
        let is_left = self.capsules.iter().rev().map(|&cell| state.edible().contains(cell));
        Position {
            pacman: state.pacman().at,
            ghost: state.ghosts()[ghost],
            home: Spot::of(state.layout().marked_ghosts()[ghost].1),
            capsules: is_left.fold(0, |bits, is_left| bits << 1 | u32::from(is_left)),
            moves: moves_of(0, state, plies) + moves_of(ghost + 1, state, plies),
            is_ghosts_turn: (1..=ghost + 1).contains(&state.turn()),
        }
    }

    /// Whether an earlier bound has shown that the ghost changes no value within `plies`.
    #[inline]
    pub fn never_matters(&self, state: &State, ghost: usize, plies: u32) -> bool {
        let known = self.prospects.get(&self.position(state, ghost, plies).key());
        known.is_some_and(|prospect| !prospect.matters)
    }

    /// The most that the ghost can add to the value. `None` if the allowance runs out.
    #[inline]
    pub fn best(
        &mut self,
        state: &State,
        ghost: usize,
        plies: u32,
        evaluator: &mut Evaluator,
        allowance: &mut u32,
    ) -> Option<f64> {
        Some(self.prospect(self.position(state, ghost, plies), evaluator, allowance)?.value)
    }

    #[inline]
    fn prospect(
        &mut self,
        position: Position,
        evaluator: &mut Evaluator,
        allowance: &mut u32,
    ) -> Option<Prospect> {
        let key = position.key();
        if let Some(&known) = self.prospects.get(&key) {
            return Some(known);
        }
        *allowance = allowance.checked_sub(1)?;
        let prospect = self.search(position, evaluator, allowance)?;
        if self.prospects.len() >= MOST_REMEMBERED {
            self.prospects.clear();
        }
        self.prospects.insert(key, prospect);
        Some(prospect)
    }

    fn search(
        &mut self,
        position: Position,
        evaluator: &mut Evaluator,
        allowance: &mut u32,
    ) -> Option<Prospect> {
        let Position { pacman, ghost, is_ghosts_turn, .. } = position;
        let [danger, in_reach] = if evaluator.is_score() {
            [0.0; 2]
        } else {
            evaluator.measure_ghost(&self.grid, pacman, ghost, is_ghosts_turn)
        };
        // Another ghost may end the game at any move, and then this one counts where it stands.
        let mut matters = danger > 0.0 || in_reach > 0.0;
        if position.moves == 0 {
            return Some(Prospect { value: self.in_reach_weight * in_reach, matters });
        }
        let actions = match is_ghosts_turn {
            true => ghost.ghost_actions(&self.grid),
            false => self.grid.moves(self.grid.index(pacman.cell())),
        };
        let mut value = 0.0;
        for action in actions {
            let mut next =
                Position { moves: position.moves - 1, is_ghosts_turn: !is_ghosts_turn, ..position };
            if is_ghosts_turn {
                next.ghost = ghost.after(action);
            } else {
                next.pacman = pacman.moved(action, 2);
                self.eat_capsule(&mut next);
            }
            let touches = next.ghost.at.touches(next.pacman);
            let is_caught = touches && next.ghost.scared > 0;
            if is_caught {
                next.ghost = Actor::starting(next.home.cell());
            }
            let later = self.prospect(next, evaluator, allowance)?;
            matters |= touches || later.matters;
            let outcome = later.value + if is_caught { self.catch_value } else { 0.0 };
            if is_ghosts_turn {
                value += self.model.odds(ghost, actions, pacman, action) * outcome;
            } else {
                value = outcome.max(value);
            }
        }
        Some(Prospect { value, matters })
    }

    fn eat_capsule(&self, position: &mut Position) {
        let here = self.grid.index(position.pacman.cell());
        if let Some(capsule) = self.capsules.iter().position(|&cell| cell == here)
            && position.capsules >> capsule & 1 == 1
        {
            position.capsules &= !(1 << capsule);
            position.ghost.scared = SCARED_MOVES;
        }
    }
}
