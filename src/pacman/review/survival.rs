//! Exact searches for survival alone, against the ghosts of one game.

use crate::grid::Direction;
use crate::pacman::outcomes::{Aim, chances};
use crate::pacman::{GhostKind, GhostModel, GhostSpec, State};
use crate::search::{Choice, Game, Limits, TIE};

/// For each of the quick searches here.
const NODES: u64 = 1 << 17;
/// How far ahead a certain death is looked for, for as long as that is quick.
const HORIZONS: [u32; 4] = [6, 12, 24, 48];

/// For each move, Pacman's best chance to survive.
pub(super) type Chances = Vec<Choice<Direction>>;

pub(super) fn chance_of(chances: &Chances, action: Direction) -> Option<f64> {
    chances.iter().find(|choice| choice.action == action).map(|choice| choice.value)
}

/// Whether they search, and so leave nothing to chance that they can see.
pub(super) fn are_searching(ghosts: &GhostSpec) -> bool {
    ghosts.kind == GhostKind::Minimax && ghosts.are_built_in()
}

/// How they are feared to move. `None` is perfectly.
pub(super) fn feared_model(ghosts: &GhostSpec) -> Option<GhostModel> {
    (!are_searching(ghosts)).then(|| ghosts.model())
}

/// `None` if the search is too large to be quick.
pub(super) fn within(
    state: &State,
    model: Option<GhostModel>,
    rounds: u32,
    limits: &Limits,
) -> Option<Chances> {
    chances(state, Aim::Survive, model, rounds, &limits.with_nodes(NODES))
}

/// The moves after which minimax ghosts see a forced catch, which they are sure to take.
pub(super) fn seen_to_lose(state: &State, ghosts: &GhostSpec, limits: &Limits) -> Vec<Direction> {
    let has_depth = are_searching(ghosts) && ghosts.time.is_none();
    let chances = has_depth.then(|| within(state, None, ghosts.depth, limits)).flatten();
    let lost = chances.into_iter().flatten().filter(|choice| choice.value <= TIE);
    lost.map(|choice| choice.action).collect()
}

/// Within how many moves these ghosts are certain to catch Pacman, whatever he does.
pub(super) fn doomed_within(state: &State, ghosts: &GhostSpec, limits: &Limits) -> Option<u32> {
    if seen_to_lose(state, ghosts, limits).len() == state.actions().len() {
        return Some(ghosts.depth);
    }
    // A model gives every legal move some chance, so it tells what is certain against any ghosts.
    for rounds in HORIZONS {
        let chances = within(state, Some(ghosts.model()), rounds, limits)?;
        if chances.iter().all(|choice| choice.value <= TIE) {
            return Some(rounds);
        }
    }
    None
}
