//! A frontier that follows a student's expansions, and says which ones its rules allow.

use crate::lecture::Graph;
use crate::search::Strategy;

/// What a search takes off its frontier first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Priority {
    Deepest,
    Shallowest,
    Cost,
    CostAndEstimate,
    Estimate,
    LastStep,
    LastStepAndEstimate,
    DepthAndEstimate,
    ParentsCost,
    ParentsCostAndEstimate,
    CostAndAllEstimates,
    CostAndParentsEstimate,
    Dearest,
}

/// When a search stops taking further paths to a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Closing {
    WhenExpanded,
    WhenPushed,
    /// When it is expanded, until a cheaper path turns up.
    Reopening,
}

/// Which of several nodes with the best priority may leave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TieRule {
    Any,
    /// As a stack or a queue has it, if successors are pushed in their order.
    InOrder,
    /// The same, if they are pushed in reverse. The course accepts both.
    Reversed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub priority: Priority,
    pub closing: Closing,
    pub ties: TieRule,
}

impl Rules {
    pub fn of(strategy: Strategy, ties: TieRule) -> Self {
        let priority = match strategy {
            Strategy::DepthFirst | Strategy::IterativeDeepening => Priority::Deepest,
            Strategy::BreadthFirst | Strategy::Bidirectional | Strategy::DynamicProgramming => {
                Priority::Shallowest
            }
            Strategy::UniformCost => Priority::Cost,
            Strategy::Greedy => Priority::Estimate,
            Strategy::AStar => Priority::CostAndEstimate,
        };
        Self { priority, closing: Closing::WhenExpanded, ties }
    }
}

/// A path from the start.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub state: u32,
    pub actions: Vec<String>,
    pub cost: f64,
    pub estimate: f64,
    last_step: f64,
    parents_estimate: f64,
    /// The sum of the estimates along the path, without the start's.
    all_estimates: f64,
}

impl Priority {
    /// The lowest leaves first.
    pub fn of(self, node: &Node) -> f64 {
        let depth = node.actions.len() as f64;
        match self {
            Self::Deepest => -depth,
            Self::Shallowest => depth,
            Self::Cost => node.cost,
            Self::CostAndEstimate => node.cost + node.estimate,
            Self::Estimate => node.estimate,
            Self::LastStep => node.last_step,
            Self::LastStepAndEstimate => node.last_step + node.estimate,
            Self::DepthAndEstimate => depth + node.estimate,
            Self::ParentsCost => node.cost - node.last_step,
            Self::ParentsCostAndEstimate => node.cost - node.last_step + node.estimate,
            Self::CostAndAllEstimates => node.cost + node.all_estimates,
            Self::CostAndParentsEstimate => node.cost + node.parents_estimate,
            Self::Dearest => -node.cost,
        }
    }
}

pub struct Frontier<'a> {
    graph: &'a Graph,
    rules: Rules,
    /// Every node that was pushed, in that order.
    pushed: Vec<Node>,
    /// Per state, the cost at which it was expanded.
    expanded: Vec<Option<f64>>,
}

impl<'a> Frontier<'a> {
    pub fn new(graph: &'a Graph, rules: Rules) -> Self {
        let start = Node { estimate: graph.estimates[0], ..Node::default() };
        Self { graph, rules, pushed: vec![start], expanded: vec![None; graph.names.len()] }
    }

    pub fn has_expanded(&self, state: u32) -> bool {
        self.expanded[state as usize].is_some()
    }

    /// The nodes that wait, the best first.
    pub fn waiting(&self) -> Vec<&Node> {
        let is_open = |node: &&Node| {
            let is_cheaper = |cost| self.rules.closing == Closing::Reopening && node.cost < cost;
            self.expanded[node.state as usize].is_none_or(is_cheaper)
        };
        let mut waiting: Vec<&Node> = self.pushed.iter().filter(is_open).collect();
        if self.rules.priority == Priority::Deepest {
            waiting.reverse();
        }
        waiting.sort_by(|one, other| {
            self.rules.priority.of(one).total_cmp(&self.rules.priority.of(other))
        });
        waiting
    }

    /// The nodes that may leave next.
    pub fn next(&self) -> Vec<&Node> {
        let mut best = self.waiting();
        let lowest = best.first().map(|node| self.rules.priority.of(node));
        best.retain(|node| Some(self.rules.priority.of(node)) == lowest);
        if self.rules.ties != TieRule::Any {
            best.truncate(1);
        }
        best
    }

    /// Expands a state, if it may leave next.
    pub fn expand(&mut self, state: u32) -> bool {
        let Some(parent) = self.next().into_iter().find(|node| node.state == state).cloned() else {
            return false;
        };
        self.expanded[state as usize] = Some(parent.cost);
        let mut edges: Vec<_> = self.graph.edges_from(state).iter().collect();
        if self.rules.ties == TieRule::Reversed {
            edges.reverse();
        }
        for edge in edges {
            let is_known = self.pushed.iter().any(|node| node.state == edge.to);
            if is_known && self.rules.closing == Closing::WhenPushed {
                continue;
            }
            let estimate = self.graph.estimates[edge.to as usize];
            self.pushed.push(Node {
                state: edge.to,
                actions: [parent.actions.as_slice(), std::slice::from_ref(&edge.action)].concat(),
                cost: parent.cost + edge.cost,
                estimate,
                last_step: edge.cost,
                parents_estimate: parent.estimate,
                all_estimates: parent.all_estimates + estimate,
            });
        }
        true
    }
}
