//! The first point at which a student's path search leaves the rules of its algorithm.

use super::frontier::{Frontier, Node, Priority, Rules, TieRule};
use crate::grade::finding::describe_failure;
use crate::lecture::Graph;
use crate::student::PathRun;
use crate::support::text::{list, number, plural};

#[derive(Clone, Debug)]
pub enum Act {
    /// It raised, or never returned.
    Failed,
    ExpandedAgain(u32),
    ExpandedGoal(u32),
    /// It expanded another state than `expected`. Its best path there was `taken`.
    OutOfOrder {
        state: u32,
        taken: Option<Node>,
    },
    /// It returned while `expected` was still to be expanded.
    EndedEarly,
    /// What it returned is not the path to `expected`, nor one as good.
    Returned,
}

#[derive(Clone, Debug)]
pub struct Departure {
    pub act: Act,
    /// How many expansions came before it.
    pub step: usize,
    /// The node that the reference takes off its frontier there.
    pub expected: Node,
    pub line: Option<u32>,
}

pub fn find(graph: &Graph, run: &PathRun, rules: Rules) -> Option<Departure> {
    let mut frontier = Frontier::new(graph, rules);
    let is_goal = |node: &Node| graph.goals[node.state as usize];
    let expected =
        |frontier: &Frontier| frontier.next().first().copied().cloned().unwrap_or_default();
    for (step, expansion) in run.expansions.iter().enumerate() {
        let state = expansion.state;
        let act = if graph.goals[state as usize] {
            Act::ExpandedGoal(state)
        } else if frontier.expand(state) {
            continue;
        } else if frontier.has_expanded(state) {
            Act::ExpandedAgain(state)
        } else {
            let taken = frontier.waiting().into_iter().find(|node| node.state == state).cloned();
            Act::OutOfOrder { state, taken }
        };
        return Some(Departure { act, step, expected: expected(&frontier), line: expansion.line });
    }
    let step = run.expansions.len();
    if let Some(failure) = &run.failure {
        return Some(Departure {
            act: Act::Failed,
            step,
            expected: expected(&frontier),
            line: failure.line,
        });
    }
    let goals: Vec<&Node> = frontier.next().into_iter().filter(|node| is_goal(node)).collect();
    let Some(&goal) = goals.first() else {
        return Some(Departure {
            act: Act::EndedEarly,
            step,
            expected: expected(&frontier),
            line: run.last_line,
        });
    };
    let is_as_good = |actions: &Vec<String>| match (graph.cost_of(actions), rules.priority) {
        _ if goals.iter().any(|goal| goal.actions == *actions) => true,
        _ if rules.ties != TieRule::Any => false,
        (None, _) => false,
        (Some(cost), Priority::Cost | Priority::CostAndEstimate) => cost == goal.cost,
        (Some(_), _) => actions.len() == goal.actions.len(),
    };
    let departure =
        Departure { act: Act::Returned, step, expected: goal.clone(), line: run.last_line };
    (!run.actions.as_ref().is_some_and(is_as_good)).then_some(departure)
}

impl Departure {
    pub fn sentence(&self, graph: &Graph, run: &PathRun, priority: Priority) -> String {
        let name = |state: u32| &graph.names[state as usize];
        let with_rank = |node: &Node| {
            let rank = match priority {
                Priority::Cost => format!("g = {}", number(node.cost)),
                Priority::CostAndEstimate => {
                    format!("g + h = {} + {}", number(node.cost), number(node.estimate))
                }
                _ => format!("{} deep", plural(node.actions.len(), "move")),
            };
            format!("{} ({rank})", name(node.state))
        };
        let before = run.expansions[..self.step].iter().map(|expansion| name(expansion.state));
        let when = if self.step == 0 {
            "At the start".to_owned()
        } else {
            format!("After expanding {}", list(before))
        };
        let verb = if graph.goals[self.expected.state as usize] { "ends at" } else { "expands" };
        let reference = format!("the reference {verb} {}", with_rank(&self.expected));
        match &self.act {
            Act::Failed => format!(
                "{when}, your search {}",
                run.failure.as_ref().map(describe_failure).unwrap_or_default()
            ),
            Act::ExpandedAgain(state) => {
                format!("{when}, your search expands {} again, and {reference}.", name(*state))
            }
            Act::ExpandedGoal(state) => {
                format!("{when}, your search expands the goal {}, and {reference}.", name(*state))
            }
            Act::OutOfOrder { state, taken } => {
                let state = taken.as_ref().map_or(name(*state).clone(), with_rank);
                format!("{when}, your search expands {state}, and {reference}.")
            }
            Act::EndedEarly => {
                format!("{when}, your search returns {}, and {reference}.", run.returned)
            }
            Act::Returned => {
                let quoted: Vec<String> =
                    self.expected.actions.iter().map(|action| format!("'{action}'")).collect();
                format!(
                    "{when}, your search returns {}, and the reference returns [{}].",
                    run.returned,
                    quoted.join(", ")
                )
            }
        }
    }
}
