//! The sentence below the board.

use bevy_egui::egui::Context;

use super::game::Situation;
use super::ui::Shown;
use crate::app::ui::{panels, review, touch};
use crate::search::Game;

impl Shown<'_, '_> {
    pub(super) fn caption(&self, context: &Context) -> String {
        let Situation { game, history, playback, agents, reviewer } = &self.situation;
        if let Some(session) = reviewer.open() {
            return review::caption(context, session, history.cursor());
        }
        let is_over = self.situation.is_over();
        let is_paused = !playback.is_playing();
        let played = self.situation.played(self.situation.inspected());
        let text = match (self.verdict(), played) {
            _ if agents.is_halted => panels::stopped(context),
            _ if is_over && history.position().outcome().is_none() && game.is_hopeless(history) => {
                "This game cannot be won, so it stops here."
            }
            (Some(verdict), Some(played)) if is_paused && played != verdict.action => {
                return format!("The move played was {played}. {}", verdict.reason);
            }
            (Some(verdict), _) => &verdict.reason,
            _ if is_over => touch::wording(
                context,
                "Press N to play again, or Y for a review of the game.",
                "Tap ⟲ to play again, or Review to see how it went.",
            ),
            _ if is_paused && reviewer.is_retrying() => touch::wording(
                context,
                "Your turn: steer to try it another way. B goes back to the review.",
                "Your turn: swipe to try it another way.",
            ),
            _ if let Some(ready) = game.stage().filter(|_| history.length() == 0) => {
                let start = touch::wording(context, "Press an arrow", "Swipe");
                return format!("{}. {start} to start.", ready.stage.purpose);
            }
            _ if is_paused && game.person_is_pacman() && touch::is_used(context) => {
                "Swipe on the board to steer."
            }
            _ if is_paused && game.person_is_pacman() && game.setup.ghosts.first_is_steered => {
                "The arrows steer Pacman, and WASD the red ghost. Space pauses."
            }
            _ if is_paused && game.person_is_pacman() => {
                "Steer with the arrows or WASD. Space pauses, and H gives a hint."
            }
            _ => "",
        };
        text.to_owned()
    }
}
