//! One plain sentence on why a search chose its move.

use super::AgentKind;
use crate::grid::Direction;
use crate::pacman::State;
use crate::search::{Choice, Decision, Game, Outcome, TIE};
use crate::words::{list, number, percent, plural};

type Search = Decision<Direction>;

/// Looks at the state at the end of a line, and leaves `state` as it was.
pub(super) fn at_end_of<T>(
    line: &[Direction],
    state: &mut State,
    look: impl FnOnce(&State) -> T,
) -> T {
    let undos: Vec<_> = line.iter().map(|&action| state.apply(action)).collect();
    let seen = look(state);
    undos.into_iter().rev().for_each(|undo| state.undo(undo));
    seen
}

/// `nearest_food` is given when the evaluation cannot sense food beyond the horizon.
pub(super) fn sentence(
    state: &mut State,
    search: &Search,
    kind: AgentKind,
    nearest_food: Option<u32>,
) -> String {
    let Some(chosen) = search.chosen() else { return "The game is over.".to_owned() };
    let (action, value) = (chosen.action, number(search.value));
    let rounds = search.plies.div_ceil(state.agents());
    let horizon = plural(rounds as usize, "move");
    let ending = at_end_of(&search.line, state, Game::outcome);
    let best: Vec<Direction> = search.best().map(|choice| choice.action).collect();
    let minimises = matches!(kind, AgentKind::Minimax | AgentKind::AlphaBeta);

    if search.choices.len() == 1 && state.actions().len() == 1 {
        return "Pacman is walled in, so Stop is his only move.".to_owned();
    }
    if kind == AgentKind::Mcts {
        return format!(
            "{action} was tried most often, because its random play-outs went best: they average {value}."
        );
    }
    let doomed = |choice: &Choice<Direction>| {
        loss(choice).map_or(minimises && ending == Some(Outcome::Loss), |loss| loss > 1.0 - TIE)
    };
    if search.choices.iter().all(doomed) {
        let premise =
            if minimises { "Against ghosts that play perfectly" } else { "Whatever the ghosts do" };
        let haste = if search.line.len() == 1 {
            ", since dying at once saves the point that each move costs"
        } else {
            ""
        };
        return format!(
            "{premise}, every move loses within {horizon}, and {action} loses the fewest points ({value}){haste}."
        );
    }
    if let Some(risk) = loss(chosen).filter(|&risk| risk > TIE && !minimises) {
        let rival = search.runner_up().map_or(String::new(), |rival| {
            let fate = if doomed(rival) { ", which is certain death" } else { "" };
            format!(", against {} for {}{fate}", number(rival.value), rival.action)
        });
        return format!(
            "{action} is a gamble with a {} chance of dying, but it averages {value}{rival}.",
            percent(risk)
        );
    }
    if let Some(distance) =
        nearest_food.filter(|&distance| distance > rounds && best.len() > 1 && ending.is_none())
    {
        let tied =
            if best.len() == search.choices.len() { "All moves".to_owned() } else { list(&best) };
        return format!(
            "{tied} tie at {value}, because the nearest dot is {distance} steps away, beyond the horizon of {horizon}; \
             the first, {action}, is taken."
        );
    }
    let gain = gains(state, &search.line);
    if best.len() > 1 {
        let waits = action == Direction::Stop && !gain.is_empty();
        let cause =
            if waits { ", because eating now or later scores the same at the horizon" } else { "" };
        return format!("{} tie at {value}{cause}; the first, {action}, is taken.", list(&best));
    }
    let purpose =
        if gain.is_empty() { String::new() } else { format!(" and is expected to {gain}") };
    let deadly: Vec<_> = search
        .choices
        .iter()
        .filter(|choice| loss(choice).is_some_and(|loss| loss > TIE))
        .collect();
    let contrast = match (deadly.is_empty(), search.runner_up()) {
        (false, _) => format!(
            ", while {} can get Pacman caught",
            list(deadly.iter().map(|choice| choice.action))
        ),
        (true, Some(rival)) => {
            format!("; next is {}, at {}", rival.action, rival.bound.show(rival.value))
        }
        (true, None) => String::new(),
    };
    format!("{action} has the best value ({value}){purpose}{contrast}.")
}

fn loss(choice: &Choice<Direction>) -> Option<f64> {
    choice.outlook.as_ref().map(|outlook| outlook.loss)
}

/// What Pacman achieves along a line, such as "eat 2 dots and 1 ghost". Empty if nothing.
fn gains(state: &State, line: &[Direction]) -> String {
    let mut end = state.clone();
    let mut ghosts = 0;
    for &action in line {
        let before = end.score();
        end.apply(action);
        ghosts += (end.score() - before + 1).max(0) / crate::pacman::GHOST_POINTS;
    }
    if end.outcome() == Some(Outcome::Win) {
        return "win the game".to_owned();
    }
    let eaten = [
        (state.food_left() - end.food_left(), "dot"),
        (state.capsules_left() - end.capsules_left(), "capsule"),
        (ghosts as u32, "ghost"),
    ];
    let meal = list(
        eaten
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|&(count, noun)| plural(count as usize, noun)),
    );
    if meal.is_empty() { meal } else { format!("eat {meal}") }
}
