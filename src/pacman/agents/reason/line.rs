//! What happens along an expected line.

use super::Claim;
use crate::grid::Direction;
use crate::pacman::{Actor, State};
use crate::search::Game;

/// Looks at the state at the end of a line, and leaves `state` as it was.
pub fn at_end_of<T>(line: &[Direction], state: &mut State, look: impl FnOnce(&State) -> T) -> T {
    let undos: Vec<_> = line.iter().map(|&action| state.apply(action)).collect();
    let seen = look(state);
    undos.into_iter().rev().for_each(|undo| state.undo(undo));
    seen
}

/// What Pacman eats along a line, if anything.
pub fn eaten_along(line: &[Direction], state: &mut State) -> Option<Claim> {
    let food = state.food_left();
    let capsules_left = state.capsules_left();
    let mut undos = Vec::new();
    let mut ghosts = 0;
    for &action in line {
        let before = state.ghosts().to_vec();
        let is_pacman = state.turn() == 0;
        undos.push(state.apply(action));
        // A ghost that is walled in stands at its start without being caught.
        if is_pacman || action != Direction::Stop {
            ghosts += sent_home(&before, state);
        }
    }
    let dots = food - state.food_left();
    let capsules = capsules_left - state.capsules_left();
    undos.into_iter().rev().for_each(|undo| state.undo(undo));
    (dots + capsules + ghosts > 0).then_some(Claim::Eats { dots, capsules, ghosts })
}

/// How many ghosts a move has put back at their starts.
fn sent_home(before: &[Actor], state: &State) -> u32 {
    let ghosts = before.iter().zip(state.ghosts()).zip(state.layout().ghosts());
    ghosts
        .filter(|&((before, after), home)| before != after && *after == Actor::starting(home))
        .count() as u32
}
