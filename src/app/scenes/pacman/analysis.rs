//! The inspector for Pacman: what it works out in the background, and how it shows it.

use bevy::prelude::*;
use bevy_egui::egui::{
    Ui, {self},
};

use super::Pacman;
use super::session::Session;
use crate::app::desk::{Desk, Request};
use crate::app::jobs::Derived;
use crate::app::ui::explorer::Explorer;
use crate::app::ui::inspector::{
    Comparison, {self},
};
use crate::app::ui::widgets;
use crate::grid::Direction;
use crate::pacman::{
    AgentKind, AgentSpec, EvalFn, FEATURES, Feature, State, TACTICS, Turn, Verdict,
};
use crate::search::{Algorithm, Textbook};

/// A history's version, and a round of it.
type Moment = (u64, usize);

#[derive(Default)]
pub struct Analysis {
    /// Whether a person at the keyboard has asked for advice.
    pub hinting: bool,
    /// Reasons for a round that came without any: a person's move, or one from a replay.
    advice: Derived<Moment, Verdict>,
    comparison: Derived<Moment, Comparison<Direction>>,
    pub explorer: Option<(Moment, Explorer<State>)>,
}

fn moment(session: &Session) -> Moment {
    (session.version, session.inspected())
}

/// The agent whose view is shown: the one that plays or, for a person, a good one.
fn adviser(session: &Session) -> AgentSpec {
    let playing = &session.setup.pacman;
    if playing.kind != AgentKind::Keyboard {
        return AgentSpec { program: None, ..playing.clone() };
    }
    let (evaluation, ghost_model) = (EvalFn::Better, session.setup.ghosts.model());
    AgentSpec {
        evaluation,
        ghost_model,
        weights: playing.weights,
        depth: Some(4),
        nodes: Some(200_000),
        ..AgentSpec::new(AgentKind::Expectimax)
    }
}

/// The textbook search that stands for the adviser in the tree view and in the comparison.
fn textbook(
    session: &Session,
    verdict: Option<&Verdict>,
) -> Textbook<crate::pacman::Evaluator, crate::pacman::GhostModel> {
    let adviser = adviser(session);
    let searched = verdict
        .and_then(|verdict| verdict.search.as_ref())
        .map_or(2, |search| search.plies.div_ceil(session.state.agents()));
    let rounds = match adviser.algorithm() {
        Some(_) if adviser.has_budget() => searched.min(4),
        Some(_) => adviser.rounds(),
        None => 2,
    };
    adviser.textbook(adviser.algorithm().unwrap_or(Algorithm::Expectimax), rounds, &session.state)
}

impl Analysis {
    /// The reasons for the inspected round, if they are known yet.
    pub fn verdict<'a>(&'a self, session: &'a Session) -> Option<&'a Verdict> {
        let own = session.entries.get(session.inspected()).map(|entry| &entry.round.verdict);
        let advice = || {
            self.advice.get(&moment(session)).or(self.advice.latest().filter(|_| session.playing))
        };
        own.filter(|verdict| !verdict.reason.is_empty()).or_else(|| {
            advice().filter(|_| self.hinting || session.setup.pacman.kind != AgentKind::Keyboard)
        })
    }
}

pub fn refresh(mut scene: ResMut<Pacman>, mut desk: ResMut<Desk>, time: Res<Time>) {
    let Pacman { session, analysis, inspecting, shows_tree, .. } = &mut *scene;
    let now = moment(session);
    let unexplained =
        session.entries.get(now.1).is_some_and(|entry| entry.round.verdict.reason.is_empty());
    if unexplained && (analysis.hinting || session.setup.pacman.kind != AgentKind::Keyboard) {
        analysis.advice.want(now, || {
            let (mut agent, mut state) =
                (adviser(session).build(&session.setup.ghosts), session.inspected_state());
            move |limits: &_| agent.decide_timed(&mut state, &mut Turn::explained(0, limits))
        });
    } else {
        analysis.advice.suspend();
    }
    if *inspecting
        && !session.playing
        && !session.is_thinking()
        && analysis.verdict(session).is_some()
    {
        let search = textbook(session, analysis.verdict(session));
        analysis.comparison.want(now, || {
            let mut state = session.inspected_state();
            move |limits: &_| Comparison::run(search, &mut state, limits)
        });
    } else {
        analysis.comparison.suspend();
    }
    analysis.explorer.take_if(|(shown, _)| !*shows_tree || *shown != now);
    if *shows_tree {
        let search = textbook(session, analysis.verdict(session));
        let new = || {
            (
                now,
                Explorer::new(session.inspected_state(), search, false, |action: Direction| {
                    action.to_string()
                }),
            )
        };
        desk.animating |= analysis.explorer.get_or_insert_with(new).1.advance(time.delta_secs());
    }
}

/// Shows the inspector. `agent` is a copy of the player, whose weights the sliders change.
pub fn show(
    ui: &mut Ui,
    session: &Session,
    analysis: &mut Analysis,
    agent: &mut AgentSpec,
    desk: &mut Desk,
) {
    if let Some((_, explorer)) = &analysis.explorer {
        explorer.describe(ui, desk);
    }
    if agent.kind == AgentKind::Keyboard && !analysis.hinting {
        widgets::note(
            ui,
            "You are steering. Ask for a hint to see what expectimax would do, or pick an agent under Settings.",
        );
        analysis.hinting |=
            widgets::button(ui, "Show hints", "Show what expectimax would do (H)", None);
        return;
    }
    let entry = session.entries.get(session.inspected());
    let reference =
        entry.and_then(|entry| Some((entry.reference.as_ref()?, entry.round.verdict.action)));
    if let Some((reference, action)) = reference {
        widgets::section(ui, "Your agent and the reference");
        ui.label(format!("Your agent plays {action}. {}", reference.sentence(action)));
        reference.caveat.iter().for_each(|caveat| widgets::note(ui, caveat));
    }
    let verdict = reference.map(|(reference, _)| &reference.verdict).or(analysis.verdict(session));
    if let Some((verdict, search)) =
        verdict.and_then(|verdict| Some((verdict, verdict.search.as_ref()?)))
    {
        inspector::choices(
            ui,
            search,
            1.0,
            |action| action.to_string(),
            |choice| choice.bound.show(choice.value),
        );
        widgets::note(
            ui,
            format!(
                "Depth {}: {}",
                search.plies.div_ceil(session.state.agents()),
                inspector::cost(search.generated, verdict.seconds)
            ),
        );
    }
    if verdict.is_some() && !session.playing {
        let title = format!(
            "Each search here, at depth {}",
            textbook(session, analysis.verdict(session)).plies / session.state.agents()
        );
        Comparison::show(analysis.comparison.get(&moment(session)), ui, &title, 0, |action| {
            action.to_string()
        });
    }
    if let Some(verdict) = verdict.filter(|verdict| !verdict.terms.is_empty()) {
        inspector::terms(ui, "Evaluation at the line's end", &verdict.terms);
    }
    weights(ui, agent, desk);
    printing(ui, session);
}

fn weights(ui: &mut Ui, agent: &mut AgentSpec, desk: &mut Desk) {
    if agent.kind == AgentKind::Champion {
        widgets::section(ui, "Tactics");
        sliders(ui, &TACTICS, &mut agent.tactics.0, 0.0);
    } else if agent.evaluation == EvalFn::Better
        && agent.kind.arguments().contains(&"weights")
        && agent.program.is_none()
    {
        widgets::section(ui, "Weights");
        sliders(ui, &FEATURES, &mut agent.weights.0, -3.0);
        ui.horizontal(|ui| {
            if widgets::button(ui, "Save…", "Save the weights as TOML", None) {
                let weights = agent.weights;
                desk.save_as("weights.toml".to_owned(), move |path, _| weights.save(path));
            }
            if widgets::button(ui, "Load…", "Open a weights file (Ctrl+O)", None) {
                desk.requests.push(Request::AskForFile);
            }
            if widgets::button(ui, "Reset", "Go back to the default weights", None) {
                agent.weights = default();
            }
        });
    }
}

/// Each slider runs from `lowest` to three times its default's size.
fn sliders(ui: &mut Ui, features: &[Feature], weights: &mut [f64], lowest: f64) {
    for (feature, weight) in features.iter().zip(weights) {
        let size = feature.default.abs();
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 96.0;
            let slider = egui::Slider::new(weight, lowest * size..=3.0 * size)
                .clamping(egui::SliderClamping::Edits)
                .text(feature.name.replace('_', " "));
            ui.add(slider).on_hover_text(feature.meaning);
        });
    }
}

fn printing(ui: &mut Ui, session: &Session) {
    let Some(printed) = session.printed.lock().ok().filter(|printed| !printed.is_empty()) else {
        return;
    };
    widgets::section(ui, "Printed by your agent");
    egui::ScrollArea::vertical().id_salt("printed").max_height(140.0).stick_to_bottom(true).show(
        ui,
        |ui| {
            printed.iter().for_each(|line| drop(ui.monospace(line)));
        },
    );
}
