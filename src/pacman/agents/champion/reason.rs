//! What only the champion can claim: what his network expects of a hunt.

use super::appraiser::Appraiser;
use crate::grid::Direction;
use crate::pacman::State;
use crate::pacman::agents::reason::{Claim, at_end_of};
use crate::search::Game;

/// The hunt that `action` is part of, or else the one that it puts off.
pub(super) fn hunt(
    appraiser: &mut Appraiser,
    state: &mut State,
    action: Direction,
) -> Option<Claim> {
    let (capsules, actions) = (state.capsules_left(), state.actions());
    let mut after = |step: Direction| {
        at_end_of(&[step], state, |next| {
            let appraisal = appraiser.appraise(next);
            let catches =
                (appraisal.prey - appraisal.shortfall.missed_catches).clamp(0.0, appraisal.prey);
            let scared = if next.outcome().is_none() { appraisal.prey as u32 } else { 0 };
            (scared, catches, next.capsules_left() < capsules)
        })
    };
    match after(action) {
        (scared @ 1.., catches, _) => Some(Claim::Hunt { catches, scared }),
        (_, _, true) => None,
        _ => actions
            .map(after)
            .find(|&(scared, _, eats_capsule)| eats_capsule && scared > 0)
            .map(|(scared, catches, _)| Claim::SavesCapsule { catches, scared }),
    }
}
