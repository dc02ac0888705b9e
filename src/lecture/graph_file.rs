//! Reading and writing a `GraphSearchTest`, and catching the typos that would change its answer.

use super::fields::{Names, block_field, finite, values_by_state};
use super::naming::quoted;
use super::{Edge, Fields, Graph};
use crate::drawing::Point;
use crate::search::Strategy;
use crate::support::error::error;
use crate::support::names;
use crate::support::text::short_list;
use crate::{Named, Result};

/// How many suspect names are compared with all the others.
const MAX_SPELLING_CHECKS: usize = 20;

/// Where the file mentions a state.
#[derive(Clone, Copy, Default)]
struct Mentions {
    is_goal: bool,
    has_edge_in: bool,
    has_edge_out: bool,
    /// It has a position, so its name is meant even if no edge has it.
    is_placed: bool,
}

/// The `graph` field, as typed.
#[derive(Default)]
struct Rows<'a> {
    names: Names<'a>,
    /// The rows of the `positions` field.
    placed: Vec<(&'a str, Point)>,
    goals: Vec<u32>,
    edges: Vec<Edge>,
    /// Whether an edge has three words, of which the last is a number.
    may_lack_action: bool,
}

impl Graph {
    /// Reads the `graph` and `heuristic` fields, and adds what is doubtful in them to `notes`.
    pub(super) fn read(fields: &Fields, notes: &mut Vec<String>) -> Result<Self> {
        fields.require("graph")?;
        let mut rows = Rows { placed: read_positions(fields)?, ..Rows::default() };
        fields.each_row("graph", |words| rows.add(words))?;
        if rows.names.list.is_empty() || (rows.goals.is_empty() && rows.placed.is_empty()) {
            return Err(
                fields.locate("graph", error!("the graph has no goal; add `goal_states: NAME`"))
            );
        }
        let mentions = rows.mentions();
        rows.check_actions(fields, &mentions)?;
        rows.check_ends(fields, &mentions)?;
        rows.check_other_names(fields, &mentions, notes)?;

        let positions = rows.positions(notes);
        let Rows { names, mut edges, .. } = rows;
        let state = |name: &str| match names.known(name) {
            None => Err(names::unknown("state", name, names.list.iter().copied())),
            state => Ok(state),
        };
        let estimates = values_by_state(fields, "heuristic", names.list.len(), state)?;
        let lacks_estimate =
            |&state: &usize| estimates[state].is_none() && !mentions[state].is_goal;
        let lacking: Vec<&str> =
            (0..estimates.len()).filter(lacks_estimate).map(|state| names.list[state]).collect();
        if fields.words("heuristic").next().is_some() && !lacking.is_empty() {
            notes.push(format!(
                "the heuristic leaves out {}, so it is 0 there",
                short_list(&lacking)
            ));
        }
        edges.sort_by_key(|edge| edge.from);
        Ok(Self {
            names: names.list.into_iter().map(str::to_owned).collect(),
            goals: mentions.iter().map(|state| state.is_goal).collect(),
            estimates: estimates.into_iter().map(Option::unwrap_or_default).collect(),
            edges,
            positions,
        })
    }

    /// The text of a graph file that asks for `strategy`. The course's autograder can read it too,
    /// unless a name has spaces.
    pub fn to_text(&self, strategy: Strategy) -> String {
        let name = |state: usize| quoted(&self.names[state]);
        let states = || 0..self.names.len();
        let goals: Vec<_> = states().filter(|&state| self.goals[state]).map(name).collect();
        let ends =
            [format!("start_state: {}", name(0)), format!("goal_states: {}", goals.join(" "))];
        let edge = |Edge { from, to, action, cost }: &Edge| {
            format!("{} {} {} {cost}", name(*from as usize), quoted(action), name(*to as usize))
        };
        let algorithm = Strategy::ALIASES.iter().find(|(_, known)| *known == strategy);
        let algorithm = algorithm.map_or(strategy.name(), |(name, _)| name);
        let mut text =
            format!("class: \"GraphSearchTest\"\nalgorithm: \"{algorithm}\"\ndiagram: \"\"\n");
        text += &block_field("graph", ends.into_iter().chain(self.edges.iter().map(edge)));
        if strategy.is_informed() || self.estimates.iter().any(|&estimate| estimate != 0.0) {
            let estimate = |state| format!("{} {}", name(state), self.estimates[state]);
            text += &block_field("heuristic", states().map(estimate));
        }
        if !self.positions.is_empty() {
            let position = |(state, [x, y]): (usize, &Point)| format!("{} {x} {y}", name(state));
            text += &block_field("positions", self.positions.iter().enumerate().map(position));
        }
        text
    }
}

fn read_positions(fields: &Fields) -> Result<Vec<(&str, Point)>> {
    let mut placed = Vec::new();
    fields.each_row("positions", |words| {
        let [name, x, y] = *words else { return Err(error!("a row of positions is `state x y`")) };
        placed.push((name, Graph::checked_position([finite(x)? as f32, finite(y)? as f32])?));
        Ok(())
    })?;
    Ok(placed)
}

impl<'a> Rows<'a> {
    fn add(&mut self, words: &[&'a str]) -> Result<()> {
        let names = &mut self.names;
        match *words {
            ["start_state:", start] if names.list.is_empty() => {
                names.number(start);
                self.placed.iter().for_each(|&(name, _)| _ = names.number(name));
            }
            _ if names.list.is_empty() => {
                return Err(error!("a graph begins with `start_state: NAME`"));
            }
            ["goal_states:", ..] => self
                .goals
                .extend(words[1..].iter().map(|goal| names.number(goal.trim_end_matches(',')))),
            [from, action, to] | [from, action, to, _] => {
                let cost = words.get(3).map_or(Ok(1.0), |cost| finite(cost))?;
                if cost < 0.0 {
                    return Err(error!(
                        "a negative edge cost; these searches need costs of 0 or more"
                    ));
                }
                self.may_lack_action |= words.len() == 3 && finite(to).is_ok();
                let from = names.number(from);
                let to = names.number(to);
                self.edges.push(Edge { from, to, action: action.to_owned(), cost });
            }
            _ => {
                return Err(error!(
                    "an edge is `from action to cost`, where the cost may be left out"
                ));
            }
        }
        Ok(())
    }

    /// Each state's position, or none at all if one is missing.
    fn positions(&self, notes: &mut Vec<String>) -> Vec<Point> {
        let mut positions = vec![None; self.names.list.len()];
        for (state, at) in self.placed_states() {
            positions[state] = Some(at);
        }
        if let Some(state) = positions.iter().position(Option::is_none)
            && !self.placed.is_empty()
        {
            let name = self.names.list[state];
            notes.push(format!("{name} has no position, so all states are arranged afresh"));
        }
        positions.into_iter().collect::<Option<_>>().unwrap_or_default()
    }

    fn placed_states(&self) -> impl Iterator<Item = (usize, Point)> {
        self.placed.iter().filter_map(|&(name, at)| Some((self.names.known(name)?, at)))
    }

    fn mentions(&self) -> Vec<Mentions> {
        let mut mentions = vec![Mentions::default(); self.names.list.len()];
        for &goal in &self.goals {
            mentions[goal as usize].is_goal = true;
        }
        for (state, _) in self.placed_states() {
            mentions[state].is_placed = true;
        }
        for edge in &self.edges {
            mentions[edge.from as usize].has_edge_out = true;
            mentions[edge.to as usize].has_edge_in = true;
        }
        mentions
    }

    /// Refuses `from to cost`, which would read as an edge to a state that is named after the cost.
    fn check_actions(&self, fields: &Fields, mentions: &[Mentions]) -> Result<()> {
        if !self.may_lack_action {
            return Ok(());
        }
        let is_state = |name: &str| {
            self.names.known(name).is_some_and(|state| {
                state == 0 || mentions[state].is_goal || mentions[state].has_edge_out
            })
        };
        let has_numbered_states =
            self.names.list.iter().any(|name| finite(name).is_ok() && is_state(name));
        let mut is_all_numbers = true;
        fields.each_row("graph", |words| {
            is_all_numbers &= words[0].ends_with(':')
                || matches!(*words, [_, to, cost] if is_state(to) && finite(cost).is_ok());
            match *words {
                [from, to, cost]
                    if finite(cost).is_ok() && !is_state(cost) && (is_state(to) || !has_numbered_states) =>
                {
                    Err(error!(
                        "this edge's action is missing: an edge is `from action to cost`, as in `{from} to{to} {to} {cost}`"
                    ))
                }
                _ => Ok(()),
            }
        })?;
        if is_all_numbers {
            let problem = error!(
                "these edges could be `from to cost` or `from action to`; write all four of `from action to cost`"
            );
            return Err(fields.locate_row("graph", |words| !words[0].ends_with(':'), problem));
        }
        Ok(())
    }

    /// Refuses a start or a goal that no edge names, unless it is both.
    fn check_ends(&self, fields: &Fields, mentions: &[Mentions]) -> Result<()> {
        let is_linked = |state: usize| mentions[state].has_edge_in || mentions[state].has_edge_out;
        let needs_edge = |state: usize| state > 0 || !mentions[0].is_goal;
        let lacks_edge =
            |&state: &usize| needs_edge(state) && !is_linked(state) && !mentions[state].is_placed;
        let Some(state) = (0..mentions.len()).find(lacks_edge) else { return Ok(()) };
        let (role, key) =
            if state == 0 { ("start", "start_state:") } else { ("goal", "goal_states:") };
        let name = self.names.list[state];
        let linked = (0..mentions.len()).filter(|&other| is_linked(other));
        let hint = self.names.hint(name, linked);
        let problem = error!("no edge names the {role} {name}{hint}");
        Err(fields.locate_row("graph", |words| words[0] == key, problem))
    }

    /// A state that nothing leads to, or a dead end, may be another state misspelt.
    fn check_other_names(
        &self,
        fields: &Fields,
        mentions: &[Mentions],
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let list = &self.names.list;
        let others = |state: usize| (0..list.len()).filter(move |&other| other != state);
        let unreached: Vec<usize> = (1..list.len())
            .filter(|&state| !mentions[state].has_edge_in && !mentions[state].is_placed)
            .collect();
        for &state in unreached.iter().take(MAX_SPELLING_CHECKS) {
            let name = list[state];
            if let Some(same_but_for_case) =
                others(state).find(|&other| list[other].eq_ignore_ascii_case(name))
            {
                let problem =
                    error!("no edge leads to {name}; did you mean {}?", list[same_but_for_case]);
                return Err(fields.locate_row("graph", |words| words[0] == name, problem));
            }
        }
        if let Some(&first) = unreached.first() {
            let names: Vec<&str> = unreached.iter().map(|&state| list[state]).collect();
            let hint = self.names.hint(list[first], others(first));
            notes.push(format!("no edge leads to {}{hint}", short_list(&names)));
        }
        let is_dead_end = |&state: &usize| {
            !mentions[state].has_edge_out && !mentions[state].is_goal && !mentions[state].is_placed
        };
        for state in (0..list.len()).filter(is_dead_end).take(MAX_SPELLING_CHECKS) {
            let name = list[state];
            if let Some(like) =
                others(state).find(|&other| names::is_misspelling(name, list[other]))
            {
                notes.push(format!("{name} is a dead end; did you mean {}?", list[like]));
            }
        }
        Ok(())
    }
}
