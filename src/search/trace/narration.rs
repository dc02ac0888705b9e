//! A recorded search as steps, each with a sentence and a line of pseudocode.

use serde::{Deserialize, Serialize};

use crate::search::{Algorithm, NodeId, Recording, Role, Window};
use crate::support::text::{apart, count, odds, precise};

/// What happens in one step of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Event {
    /// The search arrives at the node.
    Enter,
    /// The node updates its value with this child's.
    Update(NodeId),
    /// The node skips its remaining children.
    Cut,
    /// The node returns its value.
    Return,
}

/// One step, with the node's variables as they stand after it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    /// The node that acts.
    pub node: NodeId,
    /// What it does.
    pub event: Event,
    /// Its value so far.
    pub value: f64,
    /// Its alpha and beta.
    pub window: Window,
}

impl<A: Copy> Recording<A> {
    /// Every recorded step, in the order the search ran.
    pub(crate) fn steps(&self) -> Vec<Step> {
        let mut steps = vec![self.first_step(0)];
        let mut stack = vec![(steps[0], self.nodes[0].children.iter())];
        while let Some((step, children)) = stack.last_mut() {
            match children.next() {
                Some(&child) if self.nodes[child].value.is_some() => {
                    steps.push(self.first_step(child));
                    stack.push((self.first_step(child), self.nodes[child].children.iter()));
                }
                next => {
                    let node = step.node;
                    let event = if next.is_some() { Event::Cut } else { Event::Return };
                    step.value = self.nodes[node].value.unwrap_or(step.value);
                    if self.nodes[node].arrival.role != Role::Leaf {
                        steps.push(Step { event, ..*step });
                    }
                    stack.pop();
                    if let Some((parent, _)) = stack.last_mut() {
                        self.update(parent, node);
                        steps.push(*parent);
                    }
                }
            }
        }
        steps
    }

    fn first_step(&self, id: NodeId) -> Step {
        let node = &self.nodes[id];
        let value = match node.arrival.role {
            Role::Max => f64::NEG_INFINITY,
            Role::Min => f64::INFINITY,
            Role::Chance => 0.0,
            Role::Leaf => node.value.unwrap_or_default(),
        };
        Step { node: id, event: Event::Enter, value, window: node.arrival.window }
    }

    fn update(&self, step: &mut Step, child: NodeId) {
        let returned = self.nodes[child].value.unwrap_or_default();
        let Window { alpha, beta } = step.window;
        step.event = Event::Update(child);
        match self.nodes[step.node].arrival.role {
            Role::Max => {
                step.value = step.value.max(returned);
                if !self.algorithm.cuts(step.value, beta) {
                    step.window.alpha = alpha.max(step.value);
                }
            }
            Role::Min => {
                step.value = step.value.min(returned);
                if !self.algorithm.cuts(alpha, step.value) {
                    step.window.beta = beta.min(step.value);
                }
            }
            Role::Chance | Role::Leaf => {
                step.value += self.nodes[child].arrival.probability * returned
            }
        }
    }

    /// The comparison that made a node skip its remaining children, such as `2 < α = 3`.
    pub(crate) fn cut_test(&self, id: NodeId) -> String {
        let node = &self.nodes[id];
        let Window { alpha, beta } = node.arrival.window;
        let (above, below) = comparisons(self.algorithm);
        let value = node.value.unwrap_or_default();
        let (sign, name, bound) =
            if node.arrival.role == Role::Max { (above, "β", beta) } else { (below, "α", alpha) };
        let show = apart(&[value, bound]);
        format!("{} {sign} {name} = {}", show(value), show(bound))
    }

    /// What happens in a step, in one sentence.
    pub(crate) fn sentence(&self, step: &Step, name: impl Fn(A) -> String) -> String {
        let node = &self.nodes[step.node];
        let label = |id: NodeId| self.nodes[id].arrival.action.map_or("The root".to_owned(), &name);
        let role = node.arrival.role;
        let value = precise(step.value);
        let window = match self.algorithm.prunes() && role != Role::Chance {
            true => format!(
                ", with α = {} and β = {}",
                precise(step.window.alpha),
                precise(step.window.beta)
            ),
            false => String::new(),
        };
        let (kind, keeps, rival) = match role {
            Role::Max => ("max", "largest", "minimiser"),
            Role::Min => ("min", "smallest", "maximiser"),
            Role::Chance | Role::Leaf => ("chance", "average", ""),
        };
        match step.event {
            Event::Enter if role == Role::Leaf => {
                format!(
                    "{} ends the look-ahead, and the evaluation gives {value}.",
                    label(step.node)
                )
            }
            Event::Enter => format!(
                "{} opens a {kind} node, which wants the {keeps} value{window}.",
                label(step.node)
            ),
            Event::Update(child) => {
                let returned = precise(self.nodes[child].value.unwrap_or_default());
                let via = label(child);
                let chance = odds(self.nodes[child].arrival.probability);
                match role {
                    Role::Chance => format!(
                        "{via} gives {returned} with probability {chance}: the sum is now {value}."
                    ),
                    _ => format!("{via} gives {returned}: the {keeps} so far is {value}{window}."),
                }
            }
            Event::Cut => format!(
                "{}: the {rival} already has as good a move elsewhere and never comes here, so the rest is cut.",
                self.cut_test(step.node)
            ),
            Event::Return if node.is_folded() => {
                format!(
                    "After {} nodes that are folded away, the {kind} node returns {value}.",
                    count(node.below)
                )
            }
            Event::Return => format!("No move is left, and the {kind} node returns {value}."),
        }
    }

    /// The pseudocode of the function that runs in a step, and the index of its current line.
    pub(crate) fn pseudocode(&self, step: &Step) -> (Vec<String>, usize) {
        let role = self.nodes[step.node].arrival.role;
        let prunes = self.algorithm.prunes() && role != Role::Chance;
        let window = if prunes { ", α, β" } else { "" };
        if role == Role::Leaf {
            let code = format!(
                "def value(state{window}):\n  if game over or depth is 0:\n    return evaluate(state)\n  \
                 search by whose turn it is"
            );
            return (code.lines().map(str::to_owned).collect(), 2);
        }
        let (above, below) = comparisons(self.algorithm);
        let (name, start, test, tighten) = match role {
            Role::Max => ("max", "-∞", format!("{above} β"), "α = max(α, v)"),
            Role::Min => ("min", "+∞", format!("{below} α"), "β = min(β, v)"),
            _ => ("expected", "0", String::new(), ""),
        };
        let mut code = vec![
            format!("def {name}_value(state{window}):"),
            format!("  v = {start}"),
            "  for each successor s:".to_owned(),
            match role {
                Role::Chance => "    v += probability(s) * value(s)".to_owned(),
                _ => format!("    v = {name}(v, value(s{window}))"),
            },
        ];
        if prunes {
            code.extend([format!("    if v {test}: return v"), format!("    {tighten}")]);
        }
        code.push("  return v".to_owned());
        let line = match step.event {
            Event::Enter => 1,
            Event::Update(_) => 3,
            Event::Cut => 4,
            Event::Return => code.len() - 1,
        };
        (code, line)
    }
}

fn comparisons(algorithm: Algorithm) -> (&'static str, &'static str) {
    if algorithm == Algorithm::AlphaBetaPruningTies { ("≥", "≤") } else { (">", "<") }
}
