//! The champion's move, in words.

use super::appraiser::Appraiser;
use crate::grid::Direction;
use crate::pacman::State;
use crate::pacman::agents::{AgentKind, why};
use crate::search::Decision;
use crate::words::{number, plural};

pub(super) fn sentence(
    appraiser: &mut Appraiser,
    state: &mut State,
    search: &Decision<Direction>,
) -> String {
    let Some(action) = search.action else {
        return why::sentence(state, search, AgentKind::Champion, None);
    };
    let choice = if search.best().count() > 1 {
        format!(
            "{action} ties for the best value ({}), and keeps closest to his route.",
            number(search.value)
        )
    } else {
        why::sentence(state, search, AgentKind::Champion, None)
    };
    let capsules = state.capsules_left();
    let mut after = |step: Direction| {
        why::at_end_of(&[step], state, |next| {
            let appraisal = appraiser.appraise(next);
            let catches = (appraisal.prey - appraisal.shortfall.missed_catches).max(0.0);
            (appraisal.prey as usize, catches, next.capsules_left() < capsules)
        })
    };
    let (prey, catches, _) = after(action);
    if prey > 0 {
        return format!(
            "{choice} He expects to catch {catches:.1} of {}.",
            plural(prey, "scared ghost")
        );
    }
    let mut outcomes = search.choices.iter().map(|choice| after(choice.action));
    match outcomes.find(|&(prey, _, eats)| eats && prey > 0) {
        Some((prey, catches, _)) => {
            format!(
                "{choice} He saves the capsule, which would now catch {catches:.1} of {}.",
                plural(prey, "ghost")
            )
        }
        None => choice,
    }
}
