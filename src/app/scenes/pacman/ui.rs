//! The Pacman scene's interface: its panels and its keys.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Context, Key, Ui};

use super::analysis::Analysis;
use super::effects::{GameOver, ScorePopup};
use super::game::Situation;
use super::python::PythonFile;
use super::{Action, BoardView, Options, Steered, inspector, overlay, panel};
use crate::app::Scene;
use crate::app::jobs::Printed;
use crate::app::messages::{GoTo, ShowDialog};
use crate::app::ui::explorer::{Detail, ExplorerPanel};
use crate::app::ui::inspector::cost;
use crate::app::ui::panels::{self, Tab};
use crate::app::ui::timeline::{Mark, Series, Timeline};
use crate::app::ui::view::{BoardArea, LeftButton};
use crate::app::ui::{Screen, keys, touch, widgets};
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
    shown.keys(root.ctx(), commands);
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
        shown.steering_swipes(&area, commands);
        shown.annotate(&area);
    }
    Ok(())
}

impl Shown<'_, '_> {
    fn verdict(&self) -> Option<&Verdict> {
        self.analysis.verdict(&self.situation)
    }

    fn keys(&self, context: &Context, commands: &mut Commands) {
        if !self.options.shows_tree {
            self.steering_keys(context, commands);
        }
        if keys::pressed(context, Key::L) {
            commands.write_message(ShowDialog::Levels);
        }
        if keys::pressed(context, Key::E) {
            commands.write_message(GoTo(Scene::Editor));
        }
        if keys::pressed_with_command(context, Key::S) {
            panel::save_replay(&self.situation, commands);
        }
    }

    /// One person may use the arrows or the letters. Of two, Pacman has the arrows.
    fn steering_keys(&self, context: &Context, commands: &mut Commands) {
        let game = &self.situation.game;
        let pacman = game.person_is_pacman().then_some(Steered::Pacman);
        let ghost = game.setup.ghosts.first_is_steered.then_some(Steered::FirstGhost);
        let mut bind = |key, steered: Option<Steered>, direction| {
            if let Some(steered) = steered.filter(|_| keys::pressed(context, key)) {
                commands.write_message(Action::Steer(steered, direction));
            }
        };
        for (arrow, letter, direction) in [
            (Key::ArrowLeft, Key::A, Direction::West),
            (Key::ArrowRight, Key::D, Direction::East),
            (Key::ArrowUp, Key::W, Direction::North),
            (Key::ArrowDown, Key::S, Direction::South),
        ] {
            bind(arrow, pacman.or(ghost), direction);
            bind(letter, ghost.or(pacman), direction);
        }
        bind(Key::Q, pacman, Direction::Stop);
    }

    fn steering_swipes(&self, area: &BoardArea, commands: &mut Commands) {
        let game = &self.situation.game;
        let steered = if game.person_is_pacman() { Steered::Pacman } else { Steered::FirstGhost };
        let swipe = touch::swipe(&area.response.ctx, area.response.rect);
        if let Some(direction) = swipe.filter(|_| game.is_steered()) {
            commands.write_message(Action::Steer(steered, direction));
        }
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
        let mut subtitle = game.setup.level.name.clone();
        if let Some(Verdict { search: Some(search), seconds, .. }) = self.verdict() {
            subtitle = format!("{subtitle}  ·  {}", cost(search.generated, *seconds));
        }
        panels::header(root, &format!("Score {}", history.position().score()), &subtitle, |ui| {
            let tip = "Browse the search behind this move";
            if widgets::toggle(ui, self.options.shows_tree, "Search tree", tip, Some(Key::T)) {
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

    fn annotate(&self, area: &BoardArea) {
        if let Some(verdict) = self.verdict().filter(|_| !self.situation.is_over()) {
            overlay::expected_line(area, self.situation.inspected_state().clone(), verdict);
        }
        for popup in &self.popups {
            overlay::popup(area, popup);
        }
        for game_over in &self.game_over {
            overlay::result(area, game_over, &self.situation);
        }
    }
}
