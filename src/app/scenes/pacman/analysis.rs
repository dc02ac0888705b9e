//! What is worked out in the background to explain a move.

use std::sync::Arc;

use bevy::prelude::*;

use super::Options;
use super::game::{CurrentGame, Situation};
use crate::app::Scene;
use crate::app::jobs::{Derived, Jobs};
use crate::app::ui::explorer::Explorers;
use crate::app::ui::panels::Tab;
use crate::jobs::{Advise, Compare, Comparison, GameSearch};
use crate::pacman::{AgentKind, AgentSpec, EvalFn, Verdict};
use crate::search::Algorithm;

/// A history's revision, and a move of it.
type Moment = (u64, usize);

#[derive(Resource, Default)]
pub struct Analysis {
    /// Whether the user wants reasons for a move that came without any.
    advises: bool,
    /// Reasons for a person's move, or for one from a replay.
    advice: Derived<Moment, Verdict>,
    comparison: Derived<Moment, Comparison>,
}

fn moment(situation: &Situation) -> Moment {
    (situation.history.revision(), situation.inspected())
}

/// The agent whose view is shown: the one that plays or, for a person, a good one.
fn adviser(game: &CurrentGame) -> AgentSpec {
    let playing = &game.setup.pacman;
    if !game.person_is_pacman() {
        return AgentSpec { program: None, ..playing.clone() };
    }
    AgentSpec {
        evaluation: EvalFn::Better,
        ghost_model: game.setup.ghosts.model(),
        weights: playing.weights,
        depth: Some(4),
        nodes: Some(200_000),
        ..AgentSpec::new(AgentKind::Expectimax)
    }
}

fn own_verdict<'a>(situation: &'a Situation) -> Option<&'a Verdict> {
    let explanation = situation.explanation(situation.inspected());
    explanation.map(|explanation| &explanation.verdict).filter(|verdict| !verdict.reason.is_empty())
}

impl Analysis {
    /// The reasons for the inspected move, if they are known yet.
    pub fn verdict<'a>(&'a self, situation: &'a Situation) -> Option<&'a Verdict> {
        // While the game runs, advice that is a move late is better than advice that flickers.
        let late = self.advice.latest().filter(|_| situation.playback.is_playing());
        let advice = self.advice.get(&moment(situation)).or(late);
        own_verdict(situation).or(advice.filter(|_| self.advises))
    }

    pub fn comparison(&self, situation: &Situation) -> Option<&crate::Result<Comparison>> {
        self.comparison.result(&moment(situation))
    }

    /// The depth of the textbook searches in the tree view and in the comparison.
    pub fn textbook_rounds(&self, situation: &Situation) -> u32 {
        let adviser = adviser(&situation.game);
        let search = self.verdict(situation).and_then(|verdict| verdict.search.as_ref());
        let agents = situation.history.position().agents();
        match adviser.algorithm() {
            Some(_) if adviser.has_budget() => {
                search.map_or(2, |search| search.plies.div_ceil(agents)).min(4)
            }
            Some(_) => adviser.rounds(),
            None => 2,
        }
    }
}

fn textbook(situation: &Situation, rounds: u32) -> GameSearch {
    let agent = adviser(&situation.game);
    GameSearch::Pacman {
        state: Arc::new(situation.inspected_state().clone()),
        algorithm: agent.algorithm().unwrap_or(Algorithm::Expectimax),
        agent: Arc::new(agent),
        rounds,
    }
}

pub(super) fn refresh(
    mut analysis: ResMut<Analysis>,
    mut explorers: ResMut<Explorers>,
    mut jobs: ResMut<Jobs>,
    situation: Situation,
    options: Res<Options>,
) {
    let now = moment(&situation);
    let is_decided = situation.played(now.1).is_some() || situation.explanation(now.1).is_some();
    analysis.advises = options.hints || !situation.game.person_is_pacman();
    if analysis.advises && is_decided && own_verdict(&situation).is_none() {
        analysis.advice.want(&mut jobs, now, || Advise {
            agent: adviser(&situation.game),
            ghosts: situation.game.setup.ghosts.clone(),
            state: situation.inspected_state().clone(),
        });
    } else {
        analysis.advice.suspend();
    }

    let is_idle = !situation.playback.is_playing() && !situation.agents.is_thinking();
    if options.tab == Tab::Inspector && is_idle && analysis.verdict(&situation).is_some() {
        let rounds = analysis.textbook_rounds(&situation);
        analysis.comparison.want(&mut jobs, now, || Compare(textbook(&situation, rounds)));
    } else {
        analysis.comparison.suspend();
    }

    if options.shows_tree {
        let rounds = analysis.textbook_rounds(&situation);
        explorers.want(Scene::Pacman, (now, rounds), 0, || textbook(&situation, rounds));
    } else {
        explorers.close(Scene::Pacman);
    }
}

/// Stops all of it while another scene is shown.
pub fn close(mut analysis: ResMut<Analysis>, mut explorers: ResMut<Explorers>) {
    *analysis = default();
    explorers.close(Scene::Pacman);
}
