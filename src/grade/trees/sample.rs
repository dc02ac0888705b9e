//! The trees that a game search is tried on.

use rand::RngExt;

use crate::lecture::{Tree, UnnamedTree};
use crate::search::{Algorithm, Outcome};
use crate::seed::{self, Rng};

const TREES: u64 = 260;
/// Where the values of a tree lie. Real scores do go this far, so a starting value must lie beyond.
const OFFSETS: [f64; 10] = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -5.0, -10.0, -FARTHEST, FARTHEST];
pub const FARTHEST: f64 = 2500.0;
pub const STOP: &str = "Stop";

/// A tree, and how it is put to the agent.
#[derive(Clone, Debug)]
pub struct Case {
    pub shape: UnnamedTree,
    pub agents: u32,
    pub depth: u32,
    /// Whether the last of several moves of Pacman's is called Stop.
    pub has_stop: bool,
    /// If given, the same agent first searches this tree with so much added to each value.
    pub earlier_bonus: Option<f64>,
}

pub fn leaf(value: f64) -> UnnamedTree {
    UnnamedTree { value, children: Vec::new() }
}

impl Case {
    pub fn new(children: Vec<UnnamedTree>, agents: u32, depth: u32) -> Self {
        let shape = UnnamedTree { value: 0.0, children };
        Self { shape, agents, depth, has_stop: false, earlier_bonus: None }
    }

    /// Seeded trees, the smallest first. Values are often equal, and games end at any level.
    pub fn sample() -> Vec<Self> {
        let case = |number: u64| {
            let rng = &mut seed::rng(&[number]);
            let (agents, depth) =
                [(2, 1), (3, 1), (2, 2), (2, 2), (3, 2), (4, 1), (2, 3)][number as usize % 7];
            let offset = OFFSETS[rng.random_range(0..OFFSETS.len())];
            let widest = if agents * depth > 4 { 2 } else { 3 };
            let mut child = || random(agents * depth - 1, widest, offset, rng);
            let children = (0..widest).map(|_| child()).collect();
            Self { has_stop: number % 3 == 2, ..Self::new(children, agents, depth) }
        };
        let mut cases: Vec<Self> = (0..TREES).map(case).collect();
        cases.sort_by_key(|case| case.shape.size());
        cases
    }

    /// A tree whose only choice is at the root, and which goes on well past the depth.
    pub fn line(agents: u32, depth: u32) -> Self {
        let below = |child, _| UnnamedTree { value: 0.0, children: vec![child] };
        Self::new(vec![leaf(0.0), (0..agents * (depth + 3)).fold(leaf(0.0), below)], agents, depth)
    }

    pub fn to_tree(&self, algorithm: Algorithm) -> Tree {
        let mut tree = self.shape.to_tree(algorithm, self.agents, self.depth);
        let levels = levels(&tree);
        for (node, level) in tree.nodes.iter_mut().zip(levels) {
            // The outcome goes with the value, so that it survives when other branches are dropped.
            if node.outcome.is_some() && node.value.is_some_and(|value| value % 2.0 == 0.0) {
                node.outcome = Some(Outcome::Loss);
            }
            if self.has_stop && level % self.agents == 0 && node.branches.len() > 1 {
                STOP.clone_into(&mut tree.branches[node.branches.end as usize - 1].action);
            }
        }
        tree
    }

    pub fn shifted(&self, amount: f64) -> Self {
        fn shift(shape: &UnnamedTree, amount: f64) -> UnnamedTree {
            let children = shape.children.iter().map(|child| shift(child, amount)).collect();
            UnnamedTree { value: shape.value + amount, children }
        }
        Self { shape: shift(&self.shape, amount), ..self.clone() }
    }

    /// The cases that are one step simpler.
    pub fn simpler(&self) -> Vec<Self> {
        let mut cases = Vec::new();
        cases.extend(self.has_stop.then(|| Self { has_stop: false, ..self.clone() }));
        cases.extend((self.depth > 1).then(|| Self { depth: self.depth - 1, ..self.clone() }));
        cases.extend((self.agents > 2).then(|| Self { agents: self.agents - 1, ..self.clone() }));
        let shapes = pruned(&self.shape).into_iter().filter(|shape| !shape.children.is_empty());
        cases.extend(shapes.map(|shape| Self { shape, ..self.clone() }));
        cases
    }
}

/// Per node, how many moves lead to it. A parent comes before its children.
pub fn levels(tree: &Tree) -> Vec<u32> {
    let mut levels = vec![0; tree.nodes.len()];
    for node in 0..tree.nodes.len() {
        for branch in tree.branches_of(node) {
            levels[branch.to as usize] = levels[node] + 1;
        }
    }
    levels
}

fn random(plies_left: u32, widest: u32, offset: f64, rng: &mut Rng) -> UnnamedTree {
    let value = offset + f64::from(rng.random_range(0..=9));
    let children = match plies_left {
        // At the depth limit, half of the games go on.
        0 if rng.random_bool(0.5) => vec![leaf(offset + f64::from(rng.random_range(0..=9)))],
        0 => Vec::new(),
        _ if rng.random_bool(0.12) => Vec::new(),
        _ => {
            let count = rng.random_range(1..=widest + 1).min(widest);
            (0..count).map(|_| random(plies_left - 1, widest, offset, rng)).collect()
        }
    };
    UnnamedTree { value, children }
}

/// Every tree with one branch dropped, or one node made a leaf with the value of a leaf below it.
fn pruned(shape: &UnnamedTree) -> Vec<UnnamedTree> {
    let mut simpler = Vec::new();
    for (place, child) in shape.children.iter().enumerate() {
        let mut without = shape.clone();
        without.children.remove(place);
        simpler.push(without);
        let leaves = child.children.iter().map(|grandchild| leaf(grandchild.value));
        for replacement in leaves.chain(pruned(child)) {
            let mut changed = shape.clone();
            changed.children[place] = replacement;
            simpler.push(changed);
        }
    }
    simpler
}
