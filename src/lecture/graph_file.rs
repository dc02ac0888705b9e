//! Reading a `GraphSearchTest`, and catching the typos that would change its answer.

use super::fields::{Names, finite, values_by_state};
use super::{Edge, Fields, Graph};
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
}

/// The `graph` field, as typed.
#[derive(Default)]
struct Rows<'a> {
    names: Names<'a>,
    goals: Vec<u32>,
    edges: Vec<Edge>,
    /// Whether an edge has three words, of which the last is a number.
    may_lack_action: bool,
}

impl Graph {
    /// Reads the `graph` and `heuristic` fields, and adds what is doubtful in them to `notes`.
    pub(super) fn read(fields: &Fields, notes: &mut Vec<String>) -> Result<Self> {
        fields.require("graph")?;
        let mut rows = Rows::default();
        fields.each_row("graph", |words| rows.add(words))?;
        if rows.goals.is_empty() {
            return Err(
                fields.locate("graph", error!("the graph has no goal; add `goal_states: NAME`"))
            );
        }
        let mentions = rows.mentions();
        rows.check_actions(fields, &mentions)?;
        rows.check_ends(fields, &mentions)?;
        rows.check_other_names(fields, &mentions, notes)?;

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
        })
    }

    /// The graph as a `GraphSearchTest` that asks for `strategy`.
    pub(crate) fn to_text(&self, strategy: Strategy) -> String {
        let name = |state: u32| &self.names[state as usize];
        let states = || 0..self.names.len() as u32;
        let goals: Vec<&str> = states()
            .filter(|&state| self.goals[state as usize])
            .map(|goal| name(goal).as_str())
            .collect();
        let edge = |edge: &Edge| {
            format!("{} {} {} {}\n", name(edge.from), edge.action, name(edge.to), edge.cost)
        };
        let algorithm = Strategy::ALIASES.iter().find(|(_, known)| *known == strategy);
        let mut text = format!(
            "class: \"GraphSearchTest\"\nalgorithm: \"{}\"\ndiagram: \"\"\n\n\
             graph: \"\"\"\nstart_state: {}\ngoal_states: {}\n{}\"\"\"\n",
            algorithm.map_or(strategy.name(), |(name, _)| name),
            name(0),
            goals.join(" "),
            self.edges.iter().map(edge).collect::<String>(),
        );
        if strategy.is_informed() {
            let estimate = |state| format!("{} {}\n", name(state), self.estimates[state as usize]);
            text += &format!(
                "\nheuristic: \"\"\"\n{}\"\"\"\n",
                states().map(estimate).collect::<String>()
            );
        }
        text
    }
}

impl<'a> Rows<'a> {
    fn add(&mut self, words: &[&'a str]) -> Result<()> {
        let names = &mut self.names;
        match *words {
            ["start_state:", start] if names.list.is_empty() => drop(names.number(start)),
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

    fn mentions(&self) -> Vec<Mentions> {
        let mut mentions = vec![Mentions::default(); self.names.list.len()];
        for &goal in &self.goals {
            mentions[goal as usize].is_goal = true;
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
        let lacks_edge = |&state: &usize| needs_edge(state) && !is_linked(state);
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
        let unreached: Vec<usize> =
            (1..list.len()).filter(|&state| !mentions[state].has_edge_in).collect();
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
        let is_dead_end =
            |&state: &usize| !mentions[state].has_edge_out && !mentions[state].is_goal;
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
