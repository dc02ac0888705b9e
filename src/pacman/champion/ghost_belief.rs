//! A belief state: a probability distribution over one ghost's position and heading.

use rustc_hash::FxHashMap;

use crate::grid::Grid;
use crate::pacman::{Actor, GhostModel, Spot};

/// States less likely than this are dropped.
const NEGLIGIBLE: f32 = 0.002;
/// For this few states, as in a corridor, a linear scan is faster than a hash table.
const FEW: usize = 12;

/// The possible states of a ghost that is not scared, each with its probability.
#[derive(Clone, Default)]
pub(super) struct GhostBelief(pub Vec<(Actor, f32)>);

impl GhostBelief {
    pub fn of(ghost: Actor) -> Self {
        Self(vec![(ghost, 1.0)])
    }

    /// The belief one move later.
    pub fn moved(&self, grid: &Grid, model: GhostModel, pacman: Spot) -> Self {
        let mut next: Vec<(Actor, f32)> = Vec::with_capacity(self.0.len() + 2);
        let mut slots = FxHashMap::default();
        slots.reserve(if self.0.len() > FEW { 2 * self.0.len() } else { 0 });
        for &(ghost, chance) in self.0.iter().filter(|(_, chance)| *chance >= NEGLIGIBLE) {
            let moves = ghost.ghost_actions(grid);
            for heading in moves {
                let moved = ghost.after(heading);
                let chance = chance * model.odds(ghost, moves, pacman, heading) as f32;
                let slot = match self.0.len() {
                    ..=FEW => {
                        next.iter().position(|(other, _)| *other == moved).unwrap_or(next.len())
                    }
                    _ => *slots.entry(moved.bits()).or_insert(next.len()),
                };
                match next.get_mut(slot) {
                    Some((_, total)) => *total += chance,
                    None => next.push((moved, chance)),
                }
            }
        }
        Self(next)
    }

    /// Removes the states on a spot, and returns their total probability.
    pub fn take(&mut self, spot: Spot) -> f32 {
        self.0.extract_if(.., |(ghost, _)| ghost.at == spot).map(|(_, chance)| chance).sum()
    }
}
