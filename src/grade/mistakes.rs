//! The usual ways to get a game search wrong, each as a search that can be run and compared.

use std::collections::BTreeSet;

use crate::lecture::{Answer, Tree};
use crate::search::{Algorithm, Role, TIE, Window};

/// A known bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    DepthPerAgent,
    FirstGhostOnly,
    PrunesOnEquality,
    BoundsNotPassed,
    MinForAverage,
    ReturnInLoop,
}

impl Mistake {
    /// What the mistake is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::DepthPerAgent => "depth counted per agent instead of per round",
            Self::FirstGhostOnly => "only the first ghost searched",
            Self::PrunesOnEquality => "pruning on equality",
            Self::BoundsNotPassed => "bounds not passed on",
            Self::MinForAverage => "a min where the average belongs",
            Self::ReturnInLoop => "a return inside the loop over a ghost's actions",
        }
    }

    /// How to fix it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::DepthPerAgent => {
                "One unit of depth is a move by Pacman and by every ghost: count it only after the last ghost."
            }
            Self::FirstGhostOnly => {
                "After ghost i comes ghost i + 1; it is Pacman's turn only after agent getNumAgents() - 1."
            }
            Self::PrunesOnEquality => {
                "The assignment prunes on v > beta and v < alpha, not on >= and <=."
            }
            Self::BoundsNotPassed => {
                "Update alpha and beta after each child, at the root too, and hand both to the next call."
            }
            Self::MinForAverage => {
                "A ghost's node is worth the average of its children, not the least of them."
            }
            Self::ReturnInLoop => {
                "Look at the indentation: return after the loop has seen every action."
            }
        }
    }
}

/// A mistake, and which of the two common ways to write it.
#[derive(Clone, Copy)]
pub(super) struct Bug(pub Mistake, bool);

impl Bug {
    /// Every bug that an implementation of `algorithm` can have.
    pub fn all(algorithm: Algorithm) -> impl Iterator<Item = Self> {
        use Mistake::{
            BoundsNotPassed, DepthPerAgent, FirstGhostOnly, MinForAverage, PrunesOnEquality,
            ReturnInLoop,
        };
        let own: &[Mistake] = match algorithm {
            Algorithm::Minimax => &[],
            Algorithm::Expectimax => &[MinForAverage],
            _ => &[PrunesOnEquality, BoundsNotPassed],
        };
        [DepthPerAgent, FirstGhostOnly, ReturnInLoop]
            .iter()
            .chain(own)
            .flat_map(|&mistake| [Self(mistake, false), Self(mistake, true)])
    }

    /// Whether a search with this bug could have given `answer`, whichever way it breaks ties.
    pub fn explains(self, tree: &Tree, answer: &Answer) -> bool {
        let Self(mistake, variant) = self;
        let agents = if mistake == Mistake::FirstGhostOnly { 2 } else { tree.agents };
        let plies = if mistake == Mistake::DepthPerAgent {
            tree.depth + u32::from(variant)
        } else {
            tree.depth * agents
        };
        let mut search = FaultySearch {
            tree,
            bug: self,
            agents,
            plies,
            generated: BTreeSet::new(),
            root_values: Vec::new(),
        };
        let best = search.value(0, 0, Window::FULL);
        let chosen = tree
            .branches_of(0)
            .iter()
            .zip(search.root_values)
            .find(|(branch, _)| Some(&branch.action) == answer.action.as_ref());
        search.generated == answer.generated && chosen.is_some_and(|(_, value)| value >= best - TIE)
    }
}

/// A search with a bug in it. It is separate so that the real search needs no switches for them.
struct FaultySearch<'a> {
    tree: &'a Tree,
    bug: Bug,
    agents: u32,
    plies: u32,
    generated: BTreeSet<String>,
    root_values: Vec<f64>,
}

impl FaultySearch<'_> {
    fn value(&mut self, node: usize, level: u32, mut window: Window) -> f64 {
        let tree = self.tree;
        let Bug(mistake, variant) = self.bug;
        self.generated.insert(tree.nodes[node].name.clone());
        if level == self.plies || tree.nodes[node].outcome.is_some() {
            return tree.nodes[node].value.unwrap_or_default();
        }
        let algorithm = match mistake {
            Mistake::PrunesOnEquality => Algorithm::AlphaBetaPruningTies,
            Mistake::MinForAverage => Algorithm::Minimax,
            _ => tree.algorithm,
        };
        let role = algorithm.role((level % self.agents) as usize);
        let branches = tree.branches_of(node);
        let mut values = Vec::new();
        for branch in branches {
            let forgets = mistake == Mistake::BoundsNotPassed && (variant || level == 0);
            let value = self.value(
                branch.to as usize,
                level + 1,
                if forgets { Window::FULL } else { window },
            );
            values.push(value);
            if level == 0 {
                self.root_values.push(value);
            }
            let cut = if role == Role::Max {
                algorithm.cuts(value, window.beta)
            } else {
                algorithm.cuts(window.alpha, value)
            };
            if cut || (mistake == Mistake::ReturnInLoop && role != Role::Max) {
                break;
            }
            if role == Role::Max {
                window.alpha = window.alpha.max(value)
            } else {
                window.beta = window.beta.min(value)
            }
        }
        match role {
            Role::Max => values.into_iter().fold(f64::NEG_INFINITY, f64::max),
            Role::Min => values.into_iter().fold(f64::INFINITY, f64::min),
            _ => {
                values.iter().sum::<f64>()
                    / if variant { values.len() } else { branches.len() } as f64
            }
        }
    }
}
