//! The Pacman scene's interface: its panels, and what is drawn over the board.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::actors::Pacman;
use super::advice::Advice;
use super::analysis::Analysis;
use super::effects::{GameOver, ScorePopup};
use super::game::Situation;
use super::python::PlayingFile;
use super::{
    Action, BoardView, Options, Steered, end_card, input, inspector, menu, overlay, panel,
};
use crate::app::jobs::Printed;
use crate::app::progress::Progress;
use crate::app::review::Session;
use crate::app::ui::explorer::ExplorerPanel;
use crate::app::ui::panels::{self, Tab};
use crate::app::ui::timeline::{Mark, Series, Timeline};
use crate::app::ui::view::{BoardArea, LeftButton};
use crate::app::ui::{Screen, axis, review, touch};
use crate::drawing::tree::Detail;
use crate::grid::Direction;
use crate::jobs::Explanation;
use crate::pacman::Verdict;
use crate::review::Judgement;

/// All that the panels read.
#[derive(SystemParam)]
pub struct Shown<'w, 's> {
    pub(super) situation: Situation<'w>,
    analysis: Res<'w, Analysis>,
    pub(super) options: Res<'w, Options>,
    printed: Res<'w, Printed>,
    python: Res<'w, PlayingFile>,
    pub(super) progress: Res<'w, Progress>,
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
        explorer.show(&mut root, Detail::Steps, commands);
    } else {
        shown.transport(&mut root, commands);
        let caption = shown.caption(root.ctx());
        panels::caption(&mut root, &caption);
        shown.advice().iter().for_each(|advice| advice.values(&mut root));
        let swipes = shown.situation.game.is_steered() && touch::is_used(root.ctx());
        let area = view.show(&mut root, if swipes { LeftButton::Edits } else { LeftButton::Pans });
        input::steer(&area, &shown.situation.game, commands);
        shown.annotate(&area, commands);
    }
    Ok(())
}

impl Shown<'_, '_> {
    pub(super) fn verdict(&self) -> Option<&Verdict> {
        self.analysis.verdict(&self.situation)
    }

    fn side_panel(&self, ui: &mut Ui, explorer: &ExplorerPanel, commands: &mut Commands) {
        if let Some(session) = self.situation.review() {
            let cursor = self.situation.history.cursor();
            let loss = |judged: &Judgement<_>| format!("{} points", axis::whole(-judged.loss()));
            let asked = review::panel(ui, session, &[""], cursor, loss);
            asked.map(|command| commands.write_message(Action::Review(command)));
            return;
        }
        if let Some(tab) = panels::tabs(ui, self.options.tab) {
            commands.write_message(Action::ShowTab(tab));
        }
        let old = &self.situation.game.setup;
        let mut setup = old.clone();
        if self.options.tab == Tab::Settings {
            panel::show(ui, &mut setup, &self.situation, &self.python, commands);
        } else if self.situation.game.person_is_pacman() && !self.options.hints {
            explorer.describe_with_exports(ui, &old.level.name, commands);
            inspector::offer_hints(ui, commands);
        } else {
            explorer.describe_with_exports(ui, &old.level.name, commands);
            inspector::explain(ui, &self.situation, &self.analysis);
            inspector::weights(ui, &mut setup.pacman, commands);
            inspector::printed(ui, &self.printed.lines());
        }
        let same_players = setup.pacman == old.pacman && setup.ghosts == old.ghosts;
        if !same_players || setup.seed != old.seed || setup.ghost_count != old.ghost_count {
            commands.write_message(Action::Change(Box::new(setup)));
        }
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
        let marks = match self.situation.review() {
            Some(session) => review::marks(&session.review),
            None => history.notes().filter_map(falls_short).collect(),
        };
        let timeline = Timeline {
            series: &[
                Series { name: "score", value: &score },
                Series { name: "search value", value: &value },
            ],
            marks: &marks,
            ..Timeline::of_game(history, playback, 1.0..=500.0)
        };
        if let Some(command) = timeline.show(root) {
            commands.write_message(Action::Transport(command));
        }
    }

    fn annotate(&self, area: &BoardArea, commands: &mut Commands) {
        if !self.situation.is_over() {
            self.advise(area);
        }
        for popup in &self.popups {
            overlay::popup(area, popup);
        }
        if let Some((turn, pacman)) = self.waiting_turn().zip(self.pacman.single().ok()) {
            overlay::waiting_turn(area, pacman.translation.truncate().into(), turn);
        }
        let shows_card = !self.options.hides_card && self.situation.review().is_none();
        for game_over in self.game_over.iter().filter(|_| shows_card) {
            end_card::show(area, game_over, &self.situation, commands);
        }
    }

    /// What the review or the hint has to say, while either is on.
    fn advice(&self) -> Option<Advice<'_>> {
        let number = self.situation.history.cursor();
        if let Some(Session { review, .. }) = self.situation.review() {
            return Some(Advice {
                better: review::better_move(review, number),
                played: self.situation.played(number),
                losses: review.of_move(number).map_or(&[], |judged| &judged.losses),
            });
        }
        let hint = self.analysis.steady_hint(&self.situation).filter(|_| !self.situation.is_over());
        let better = hint.map(|hint| (hint.verdict.action, "best"));
        let losses = hint.map_or(&[][..], |hint| &hint.losses);
        let is_asked = self.options.hints && self.situation.game.person_is_pacman();
        is_asked.then_some(Advice { better, played: None, losses })
    }

    /// Draws what the review, the hint or the agent has to say of the inspected move.
    fn advise(&self, area: &BoardArea) {
        let Situation { game, history, playback, .. } = &self.situation;
        let is_reviewing = self.situation.review().is_some();
        let shows_line = !game.person_is_pacman() || self.options.tab == Tab::Inspector;
        if let Some(verdict) = self.verdict().filter(|_| shows_line && !is_reviewing) {
            overlay::expected_line(area, self.situation.inspected_state().clone(), verdict);
        }
        let is_current = match is_reviewing {
            true => !playback.is_playing(),
            false => self.analysis.hint(&self.situation).is_some(),
        };
        if let Some(advice) = self.advice().filter(|_| is_current) {
            advice.arrows(area, history.position().pacman().at.xy());
        }
    }

    fn waiting_turn(&self) -> Option<Direction> {
        let Situation { game, history, playback, agents, .. } = &self.situation;
        let is_steering = game.person_is_pacman() && playback.is_playing() && history.is_at_end();
        let taken = [history.position().pacman().heading, Direction::Stop];
        agents.wish(Steered::Pacman).filter(|wish| is_steering && !taken.contains(wish))
    }
}
