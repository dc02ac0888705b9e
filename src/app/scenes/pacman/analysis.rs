//! What is worked out in the background to explain a move.

use std::sync::Arc;

use bevy::prelude::*;

use super::Options;
use super::game::{CurrentGame, Situation};
use crate::app::Scene;
use crate::app::jobs::{Derived, Jobs};
use crate::app::ui::explorer::Explorers;
use crate::app::ui::panels::Tab;
use crate::game_search::GameSearch;
use crate::jobs::{Advise, AskHint, Compare, Comparison};
use crate::pacman::{AgentKind, AgentSpec, EvalFn, Hint, Verdict};
use crate::search::Algorithm;

/// A history's revision, and a move of it.
type Moment = (u64, usize);

#[derive(Resource, Default)]
pub struct Analysis {
    /// For a person who has asked.
    hint: Derived<Moment, Hint>,
    /// Reasons for an agent's move from a replay.
    advice: Derived<Moment, Verdict>,
    comparison: Derived<Moment, Comparison>,
}

fn moment(situation: &Situation) -> Moment {
    (situation.history.revision(), situation.inspected())
}

/// The agent whose textbook search is shown: the one that plays or, for a person, a good one.
fn adviser(game: &CurrentGame) -> AgentSpec {
    let playing = &game.setup.pacman;
    if !game.person_is_pacman() {
        return AgentSpec { program: None, ..playing.clone() };
    }
    AgentSpec {
        evaluation: EvalFn::Better,
        ghost_model: game.setup.ghosts.model(),
        weights: playing.weights,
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
        // While the game runs, a reason that is a move late is better than one that flickers.
        let (now, is_playing) = (moment(situation), situation.playback.is_playing());
        if situation.game.person_is_pacman() {
            return self.steady_hint(situation).map(|hint| &hint.verdict);
        }
        let late = self.advice.latest().filter(|_| is_playing);
        own_verdict(situation).or(self.advice.get(&now)).or(late)
    }

    /// The same for a hint.
    pub fn steady_hint(&self, situation: &Situation) -> Option<&Hint> {
        self.hint(situation).or(self.hint.latest().filter(|_| situation.playback.is_playing()))
    }

    /// The hint for the inspected move, and never one for another.
    pub fn hint(&self, situation: &Situation) -> Option<&Hint> {
        self.hint.get(&moment(situation))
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
    let (game, is_reviewing) = (&situation.game, situation.review().is_some());
    if options.hints && game.person_is_pacman() && !is_reviewing {
        analysis.hint.want(&mut jobs, now, || AskHint {
            game: game.id,
            ghosts: game.setup.ghosts.clone(),
            number: now.1,
            state: situation.inspected_state().clone(),
        });
    } else {
        analysis.hint = default();
    }
    let is_explained = game.person_is_pacman() || is_reviewing || own_verdict(&situation).is_some();
    if is_decided && !is_explained {
        analysis.advice.want(&mut jobs, now, || Advise {
            agent: adviser(&situation.game),
            ghosts: situation.game.setup.ghosts.clone(),
            state: situation.inspected_state().clone(),
        });
    } else {
        analysis.advice.suspend();
    }

    let is_idle = !situation.playback.is_playing() && !situation.agents.is_thinking();
    if options.tab == Tab::Inspector
        && is_idle
        && !is_reviewing
        && analysis.verdict(&situation).is_some()
    {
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
