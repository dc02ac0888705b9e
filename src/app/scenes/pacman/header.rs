//! The strip above the board: the score, and the buttons for what else can be shown.

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, Ui};

use super::Action;
use super::game::Situation;
use super::ui::Shown;
use crate::app::ui::inspector::cost;
use crate::app::ui::{axis, panels, review, room, widgets};
use crate::pacman::Verdict;

impl Shown<'_, '_> {
    pub(super) fn header(&self, root: &mut Ui, commands: &mut Commands) {
        let Situation { game, history, playback, agents, reviewer } = &self.situation;
        if let Some(session) = reviewer.open() {
            let asked = review::header(root, session, &[""]);
            asked.map(|command| commands.write_message(Action::Review(command)));
            return;
        }
        let mut subtitle =
            game.stage().map_or(game.setup.level.name.clone(), |ready| ready.title());
        if let Some(best) = self.progress.best(&game.challenge).filter(|_| game.person_is_pacman())
        {
            subtitle = format!("{subtitle}  ·  best {}", axis::whole(best.score.into()));
        }
        if let Some(Verdict { search: Some(search), seconds, .. }) = self.verdict()
            && !game.person_is_pacman()
        {
            subtitle = format!("{subtitle}  ·  {}", cost(search.generated, *seconds));
        }
        panels::header(
            root,
            &format!("Score {}", axis::whole(history.position().score().into())),
            &subtitle,
            |ui| {
                if widgets::button(ui, "Menu", "The campaign, and what else to do (G)", None) {
                    commands.write_message(Action::ToggleMenu);
                }
                let tip = "Browse the search behind this move";
                if widgets::toggle(
                    ui,
                    self.options.shows_tree,
                    room::wording(ui.ctx(), "Search tree", "Tree"),
                    tip,
                    Some(Key::T),
                ) {
                    commands.write_message(Action::ToggleTree);
                }
                let tip = "Show the best move, and why";
                if game.person_is_pacman()
                    && widgets::toggle(ui, self.options.hints, "Hint", tip, Some(Key::H))
                {
                    commands.write_message(Action::ToggleHints);
                }
                if let Some(command) = review::opening_buttons(ui, reviewer, history) {
                    commands.write_message(Action::Review(command));
                }
                if !history.is_at_end() && !playback.is_playing() && widgets::carry_on_button(ui) {
                    commands.write_message(Action::CarryOn);
                }
                if let Some(wait) = agents.noticeable_wait() {
                    widgets::cancellable(
                        ui,
                        &format!("Searching for {} s", wait.as_secs()),
                        commands,
                    );
                }
            },
        );
    }
}
