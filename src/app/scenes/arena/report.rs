//! An arena's results: for each level a table and a chart, and then every game.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Ui};

use super::{Action, charts, games, table};
use crate::app::ui::{names, widgets};
use crate::arena::{Estimate, Plan, Results, Row};
use crate::pacman::{AgentSpec, Setup};
use crate::support::text::plural;

pub struct Report {
    pub results: Results,
    /// Per row. They are worked out once, since a row may hold very many games.
    summaries: Vec<Summary>,
    agents: usize,
    ghosts: usize,
    comparisons: Vec<String>,
    correction: Option<String>,
    scores: (f32, f32),
}

pub struct Summary {
    pub agent: String,
    pub ghosts: String,
    pub cells: [String; 8],
    pub score: Estimate,
    /// For a search of fixed depth: its name without the depth, and the depth.
    pub family: Option<(String, u32)>,
}

impl Summary {
    fn of(row: &Row) -> Self {
        let Setup { pacman: agent, ghosts, .. } = &row.setup;
        let has_depth =
            agent.algorithm().is_some() && !agent.has_budget() && agent.program.is_none();
        let family = || names::agent(&AgentSpec { depth: None, ..agent.clone() });
        Self {
            agent: names::agent(agent),
            ghosts: names::ghosts(ghosts),
            cells: row.cells(),
            score: row.score(),
            family: has_depth.then(|| (family(), agent.rounds())),
        }
    }
}

impl Report {
    pub fn new(results: Results, plan: &Plan) -> Self {
        let scores = || results.rows.iter().flat_map(|row| &row.games).map(|game| game.score);
        let scores =
            (scores().min().unwrap_or(0) as f32 - 1.0, scores().max().unwrap_or(0) as f32 + 1.0);
        let comparisons = results.comparisons();
        Self {
            summaries: results.rows.iter().map(Summary::of).collect(),
            agents: plan.agents.len(),
            ghosts: plan.ghosts.len(),
            correction: results.correction(&comparisons),
            comparisons,
            scores,
            results,
        }
    }

    pub fn show(&self, ui: &mut Ui, shows_sentences: bool, commands: &mut Commands) {
        let room = ui.available_height();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let per_level = self.agents * self.ghosts;
            let levels = self.summaries.chunks(per_level).zip(self.results.rows.chunks(per_level));
            for (summaries, rows) in levels {
                let games = plural(rows[0].games.len(), "game");
                widgets::section(
                    ui,
                    &format!("{}: mean score of {games}", rows[0].setup.level.name),
                );
                table::show(ui, summaries, self.agents);
                charts::show(ui, summaries, room);
            }
            self.sentences(ui, shows_sentences, commands);
            widgets::section(ui, "Every game");
            widgets::note(ui, games::LEGEND);
            for (row, summary) in self.results.rows.iter().zip(&self.summaries) {
                games::show(ui, row, summary, self.scores, commands);
            }
        });
    }

    fn sentences(&self, ui: &mut Ui, are_shown: bool, commands: &mut Commands) {
        if self.comparisons.is_empty() {
            return;
        }
        let tip = "Say in words which leads are more than noise";
        if widgets::toggle(ui, are_shown, "Is the lead real?", tip, Some(egui::Key::W)) {
            commands.write_message(Action::ToggleSentences);
        }
        if are_shown {
            self.comparisons.iter().for_each(|sentence| _ = ui.label(sentence));
            self.correction.iter().for_each(|correction| widgets::note(ui, correction));
        }
    }
}
