//! The Pacman scene's interface: its panels, and what is drawn over the board.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Context, Key, Ui};

use super::actors::Pacman;
use super::analysis::Analysis;
use super::effects::{GameOver, ScorePopup};
use super::game::Situation;
use super::python::PythonFile;
use super::{
    Action, BoardView, Options, Steered, end_card, input, inspector, menu, overlay, panel,
};
use crate::app::jobs::Printed;
use crate::app::progress::Progress;
use crate::app::ui::explorer::{Detail, ExplorerPanel};
use crate::app::ui::inspector::cost;
use crate::app::ui::panels::{self, Tab};
use crate::app::ui::timeline::{Mark, Series, Timeline};
use crate::app::ui::view::{BoardArea, LeftButton};
use crate::app::ui::{Screen, axis, room, touch, widgets};
use crate::grid::Direction;
use crate::jobs::Explanation;
use crate::pacman::Verdict;
use crate::search::Game;

/// All that the panels read.
#[derive(SystemParam)]
pub struct Shown<'w, 's> {
    situation: Situation<'w>,
    analysis: Res<'w, Analysis>,
    options: Res<'w, Options>,
    printed: Res<'w, Printed>,
    python: Res<'w, PythonFile>,
    progress: Res<'w, Progress>,
    pacman: Query<'w, 's, &'static Transform, With<Pacman>>,
    popups: Query<'w, 's, &'static ScorePopup>,
    game_over: Query<'w, 's, &'static GameOver>,
}

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut explorer: ExplorerPanel,
    mut view: ResMut<BoardView>,
    shown: Shown,
) -> Result {
    let commands = &mut commands;
    let mut root = screen.root()?;
    input::shortcuts(root.ctx(), &shown.situation, commands);
    if shown.options.shows_menu {
        screen.leave_to_board(&root);
        menu::show(&mut root, &shown.progress, commands);
        return Ok(());
    }
    panels::side(&mut root, |ui| shown.side_panel(ui, &explorer, commands));
    shown.header(&mut root, commands);
    screen.leave_to_board(&root);
    if shown.options.shows_tree {
        explorer.show(&mut root, Detail::Everything, commands);
    } else {
        shown.transport(&mut root, commands);
        let caption = shown.caption(root.ctx());
        panels::caption(&mut root, &caption);
        let swipes = shown.situation.game.is_steered() && touch::is_used(root.ctx());
        let area = view.show(&mut root, if swipes { LeftButton::Edits } else { LeftButton::Pans });
        input::steer(&area, &shown.situation.game, commands);
        shown.annotate(&area, commands);
    }
    Ok(())
}

impl Shown<'_, '_> {
    fn verdict(&self) -> Option<&Verdict> {
        self.analysis.verdict(&self.situation)
    }

    fn side_panel(&self, ui: &mut Ui, explorer: &ExplorerPanel, commands: &mut Commands) {
        if let Some(tab) = panels::tabs(ui, self.options.tab) {
            commands.write_message(Action::ShowTab(tab));
        }
        let old = &self.situation.game.setup;
        let mut setup = old.clone();
        if self.options.tab == Tab::Settings {
            panel::show(ui, &mut setup, &self.situation, &self.python, commands);
        } else if self.situation.game.person_is_pacman() && !self.options.hints {
            explorer.describe(ui, commands);
            inspector::offer_hints(ui, commands);
        } else {
            explorer.describe(ui, commands);
            inspector::explain(ui, &self.situation, &self.analysis);
            inspector::weights(ui, &mut setup.pacman, commands);
            inspector::printed(ui, &self.printed.lines());
        }
        let same_players = setup.pacman == old.pacman && setup.ghosts == old.ghosts;
        if !same_players || setup.seed != old.seed || setup.ghost_count != old.ghost_count {
            commands.write_message(Action::Change(Box::new(setup)));
        }
    }

    fn header(&self, root: &mut Ui, commands: &mut Commands) {
        let Situation { game, history, playback, agents } = &self.situation;
        let mut subtitle =
            game.stage().map_or(game.setup.level.name.clone(), |ready| ready.title());
        if let Some(best) = self.progress.best(&game.challenge).filter(|_| game.person_is_pacman())
        {
            subtitle = format!("{subtitle}  ·  best {}", axis::whole(best.score.into()));
        }
        if let Some(Verdict { search: Some(search), seconds, .. }) = self.verdict() {
            subtitle = format!("{subtitle}  ·  {}", cost(search.generated, *seconds));
        }
        panels::header(root, &format!("Score {}", history.position().score()), &subtitle, |ui| {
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
            let tip = "Show what expectimax would do";
            if game.person_is_pacman()
                && widgets::toggle(ui, self.options.hints, "Hint", tip, Some(Key::H))
            {
                commands.write_message(Action::ToggleHints);
            }
            if !history.is_at_end() && !playback.is_playing() && widgets::carry_on_button(ui) {
                commands.write_message(Action::CarryOn);
            }
            if let Some(wait) = agents.noticeable_wait() {
                widgets::cancellable(ui, &format!("Searching for {} s", wait.as_secs()), commands);
            }
        });
    }

    fn transport(&self, root: &mut Ui, commands: &mut Commands) {
        let Situation { history, playback, .. } = &self.situation;
        let score = |number: usize| Some(history.score(number).into());
        let value = |number: usize| {
            let Explanation { verdict, reference } = self.situation.explanation(number)?;
            let verdict = reference.as_ref().map_or(verdict, |reference| &reference.verdict);
            Some(verdict.search.as_ref()?.value)
        };
        let falls_short = |(number, explanation): (usize, &Explanation)| {
            let shortfall = explanation.reference.as_ref()?.shortfall(explanation.verdict.action);
            (number < history.length() && shortfall > 0.0).then_some(Mark::difference(number))
        };
        let timeline = Timeline {
            series: &[
                Series { name: "score", value: &score },
                Series { name: "search value", value: &value },
            ],
            marks: &history.notes().filter_map(falls_short).collect::<Vec<_>>(),
            ..Timeline::of_game(history, playback, 1.0..=500.0)
        };
        if let Some(command) = timeline.show(root) {
            commands.write_message(Action::Transport(command));
        }
    }

    fn caption(&self, context: &Context) -> String {
        let Situation { game, history, playback, agents } = &self.situation;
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
                "Press R to play again, or drag the timeline to see how it went.",
                "Tap ⟲ to play again, or drag the timeline to see how it went.",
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

    fn annotate(&self, area: &BoardArea, commands: &mut Commands) {
        if let Some(verdict) = self.verdict().filter(|_| !self.situation.is_over()) {
            overlay::expected_line(area, self.situation.inspected_state().clone(), verdict);
        }
        for popup in &self.popups {
            overlay::popup(area, popup);
        }
        if let Some((turn, pacman)) = self.waiting_turn().zip(self.pacman.single().ok()) {
            overlay::waiting_turn(area, pacman.translation.truncate().into(), turn);
        }
        for game_over in self.game_over.iter().filter(|_| !self.options.hides_card) {
            end_card::show(area, game_over, &self.situation, commands);
        }
    }

    fn waiting_turn(&self) -> Option<Direction> {
        let Situation { game, history, playback, agents } = &self.situation;
        let is_steering = game.person_is_pacman() && playback.is_playing() && history.is_at_end();
        let taken = [history.position().pacman().heading, Direction::Stop];
        agents.wish(Steered::Pacman).filter(|wish| is_steering && !taken.contains(wish))
    }
}
