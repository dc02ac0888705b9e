//! What a player can see around Pacman: dead ends, and how far off things are.

use std::ops::ControlFlow;

use crate::grid::Direction;
use crate::grid::flood::Flood;
use crate::pacman::State;

/// A ghost further off than this is not named as a danger.
const NEAR: u32 = 10;
/// A blind alley with more cells than this does not look like a dead end.
const LARGEST_DEAD_END: usize = 40;

/// A ghost, and its maze distance from Pacman.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sighting {
    /// Its place in the order of play, unless there are too many ghosts to tell by colour.
    pub ghost: Option<usize>,
    pub steps: u32,
}

/// What makes a move dangerous.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Threat {
    DeadEnd { behind: Sighting },
    Ahead { ahead: Sighting, behind: Option<Sighting> },
    Near(Sighting),
}

/// The maze distance from a cell to the nearest that `is_goal`, if it is at most `most`.
fn steps(state: &State, from: usize, most: u32, is_goal: impl Fn(usize) -> bool) -> Option<u32> {
    Flood::default().search(state.grid(), [from], |reached| {
        if reached.distance > most {
            ControlFlow::Break(None)
        } else if is_goal(reached.cell as usize) {
            ControlFlow::Break(Some(reached.distance))
        } else {
            ControlFlow::Continue(())
        }
    })?
}

/// The distance to the nearest goal, if `action` is a step towards one that near.
pub(super) fn approach(
    state: &State,
    action: Direction,
    most: u32,
    is_goal: impl Fn(usize) -> bool,
) -> Option<u32> {
    let here = state.pacman_index();
    let distance = steps(state, here, most, &is_goal)?;
    steps(state, state.grid().neighbour(here, action), distance.checked_sub(1)?, &is_goal)?;
    Some(distance)
}

/// The cell of each ghost that is scared, or of each that is not, with the ghost's index.
pub(super) fn ghost_cells(state: &State, scared: bool) -> impl Iterator<Item = (usize, usize)> {
    let ghosts = state.ghosts().iter().enumerate();
    ghosts
        .filter(move |(_, ghost)| (ghost.scared > 0) == scared)
        .map(|(index, ghost)| (index, state.grid().index(ghost.at.cell())))
}

/// Whether the only way out of where `action` leads is back, with no loop to turn round in.
fn is_dead_end(state: &State, action: Direction) -> bool {
    let (grid, here) = (state.grid(), state.pacman_index());
    let (mut cells, mut exits) = (0, 0);
    let too_large = Flood::avoiding(here).search(grid, [grid.neighbour(here, action)], |reached| {
        cells += 1;
        exits += grid.neighbours(reached.cell as usize).count();
        if cells > LARGEST_DEAD_END { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    // A tree's edges count from both ends, and the way in from one.
    too_large.is_none() && exits == 2 * (cells - 1) + 1
}

/// The ghosts that bear on a move, if any is near.
pub(super) fn threat(state: &State, action: Direction) -> Option<Threat> {
    let has_own_colour = state.ghosts().len() <= super::wording::COLOURS.len();
    let (mut ahead, mut behind) = (Vec::new(), Vec::new());
    for (index, cell) in ghost_cells(state, false) {
        let is_there = |other| other == cell;
        let Some(steps) = steps(state, state.pacman_index(), NEAR, is_there) else { continue };
        let side = if approach(state, action, NEAR, is_there).is_some() {
            &mut ahead
        } else {
            &mut behind
        };
        side.push(Sighting { ghost: has_own_colour.then_some(index), steps });
    }
    let [ahead, behind] =
        [ahead, behind].map(|side| side.into_iter().min_by_key(|sighting| sighting.steps));
    match (ahead, behind) {
        (Some(ahead), behind) => Some(Threat::Ahead { ahead, behind }),
        (None, Some(behind)) if action != Direction::Stop && is_dead_end(state, action) => {
            Some(Threat::DeadEnd { behind })
        }
        (None, behind) => behind.map(Threat::Near),
    }
}
