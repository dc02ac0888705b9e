//! Changing a tree. Every change leaves one that can be searched and saved.

use super::fields::finite;
use super::{Branch, Tree, TreeNode, naming, odds};
use crate::Result;
use crate::search::{Outcome, Role};
use crate::support::error::error;

/// A change to one node.
#[derive(Clone, Debug, PartialEq)]
pub enum TreeEdit {
    /// Adds a leaf after its other children.
    AddChild,
    /// Takes it away, with all that lies only below it.
    Remove,
    /// Gives it another name.
    Rename(String),
    /// Gives the move that leads to it another name.
    RenameMove(String),
    /// Makes it a max, a min or a chance node.
    SetRole(Role),
    /// Sets its evaluation.
    SetValue(f64),
    /// Sets the chance of the move that leads to it. Its siblings make up the difference.
    SetProbability(f64),
}

/// A tree whose nodes each hold their own moves, which is easier to reshape.
pub(super) struct Outline {
    pub nodes: Vec<TreeNode>,
    pub moves: Vec<Vec<Branch>>,
}

impl Tree {
    /// The tree after a change to a node. Nodes may get other numbers, and keep their names.
    pub fn edited(&self, node: usize, edit: TreeEdit) -> Result<Self> {
        let mut outline = Outline {
            nodes: self.nodes.clone(),
            moves: (0..self.nodes.len()).map(|node| self.branches_of(node).to_vec()).collect(),
        };
        let is_renaming = matches!(edit, TreeEdit::Rename(_) | TreeEdit::RenameMove(_));
        match edit {
            TreeEdit::AddChild => outline.add_child(node, self.agents),
            TreeEdit::Remove => outline.remove(node)?,
            TreeEdit::Rename(name) => outline.rename(node, &name)?,
            TreeEdit::RenameMove(name) => outline.rename_move(node, &name)?,
            TreeEdit::SetRole(role) => outline.set_role(node, role)?,
            TreeEdit::SetValue(value) => {
                outline.nodes[node].value = Some(finite(&value.to_string())?)
            }
            TreeEdit::SetProbability(share) => outline.set_probability(node, share)?,
        }
        let (nodes, branches) = outline.flatten();
        // A student's answer was for the tree as it stood.
        let mut tree = Self { nodes, branches, submitted: None, ..*self };
        let rounds = tree.levels()?.div_ceil(self.agents);
        if self.depth * self.agents >= self.levels()? {
            tree.depth = self.depth.max(rounds);
        }
        // The reader refuses a few names, such as moves that look like probabilities.
        if is_renaming {
            Self::parse(&tree.to_text())?;
        }
        Ok(tree)
    }
}

impl Outline {
    pub fn leaf(name: String, value: f64) -> TreeNode {
        TreeNode {
            name,
            value: Some(value),
            outcome: Some(Outcome::Win),
            role: None,
            branches: 0..0,
        }
    }

    /// The first move that leads to a node: its parent, and its place among that one's moves.
    fn way_to(&self, node: usize) -> Option<(usize, usize)> {
        self.moves.iter().enumerate().find_map(|(parent, moves)| {
            Some((parent, moves.iter().position(|branch| branch.to as usize == node)?))
        })
    }

    /// Players alternate. So below a node that was given the other player's kind, a new one needs a kind too.
    pub fn role_below(parent: Option<Role>, parent_level: u32) -> Option<Role> {
        match (parent?, parent_level % 2) {
            (Role::Min, 0) => Some(Role::Max),
            (Role::Max, 1) => Some(Role::Min),
            _ => None,
        }
    }

    fn add_child(&mut self, node: usize, agents: u32) {
        let name = naming::unused(self.nodes.iter().map(|node| node.name.as_str()));
        let mut value = 0.0;
        if self.moves[node].is_empty() {
            value = self.nodes[node].value.take().unwrap_or_default();
            let parent_of = |&node: &usize| self.way_to(node).map(|(parent, _)| parent);
            let above: Vec<usize> = std::iter::successors(parent_of(&node), parent_of).collect();
            self.nodes[node].role = above.first().filter(|_| agents == 2).and_then(|&parent| {
                Self::role_below(self.nodes[parent].role, above.len() as u32 - 1)
            });
        }
        self.nodes[node].outcome = None;
        let moves = &mut self.moves[node];
        let has_odds = moves.iter().any(|branch| branch.probability.is_some());
        let action = naming::checked(&name, moves.iter().map(|branch| branch.action.as_str()))
            .unwrap_or_else(|_| naming::unused(moves.iter().map(|branch| branch.action.as_str())));
        moves.push(Branch { action, to: self.nodes.len() as u32, probability: None });
        if has_odds {
            let siblings = moves.len() - 1;
            odds::scale(moves, 1.0 / siblings as f64, 1.0);
        }
        self.nodes.push(Self::leaf(name, value));
        self.moves.push(Vec::new());
    }

    fn remove(&mut self, node: usize) -> Result<()> {
        if node == 0 {
            return Err(error!("the root cannot be removed"));
        }
        let value = self.nodes[node].value.unwrap_or_default();
        while let Some((parent, index)) = self.way_to(node) {
            if self.moves[parent].remove(index).probability.is_some() {
                odds::scale(&mut self.moves[parent], 0.0, 1.0);
            }
            if self.moves[parent].is_empty() {
                let TreeNode { name, value: own, .. } = &self.nodes[parent];
                self.nodes[parent] = Self::leaf(name.clone(), own.unwrap_or(value));
            }
        }
        Ok(())
    }

    /// A move that is named after the node follows it.
    fn rename(&mut self, node: usize, typed: &str) -> Result<()> {
        let others = self.nodes.iter().enumerate().filter(|&(other, _)| other != node);
        let name = naming::checked(typed, others.map(|(_, other)| other.name.as_str()))?;
        let old = std::mem::replace(&mut self.nodes[node].name, name.clone());
        for moves in &mut self.moves {
            let is_free = moves.iter().all(|branch| branch.action != name);
            let follows = |branch: &&mut Branch| branch.to as usize == node && branch.action == old;
            if let Some(branch) = moves.iter_mut().find(follows).filter(|_| is_free) {
                branch.action.clone_from(&name);
            }
        }
        Ok(())
    }

    fn rename_move(&mut self, node: usize, typed: &str) -> Result<()> {
        let (parent, index) =
            self.way_to(node).ok_or_else(|| error!("no move leads to the root"))?;
        let others = self.moves[parent].iter().enumerate().filter(|&(other, _)| other != index);
        self.moves[parent][index].action =
            naming::checked(typed, others.map(|(_, other)| other.action.as_str()))?;
        Ok(())
    }

    fn set_role(&mut self, node: usize, role: Role) -> Result<()> {
        if self.moves[node].is_empty() || role == Role::Leaf {
            return Err(error!("a node is max, min or chance if it has children, and else a leaf"));
        }
        self.nodes[node].role = Some(role);
        if role != Role::Chance {
            self.moves[node].iter_mut().for_each(|branch| branch.probability = None);
        }
        Ok(())
    }

    fn set_probability(&mut self, node: usize, share: f64) -> Result<()> {
        let (parent, index) =
            self.way_to(node).ok_or_else(|| error!("no move leads to the root"))?;
        odds::set(&mut self.moves[parent], index, odds::probability(&share.to_string())?);
        self.nodes[parent].role = Some(Role::Chance);
        Ok(())
    }

    /// The nodes that the root reaches, level by level, and their moves.
    pub fn flatten(self) -> (Vec<TreeNode>, Vec<Branch>) {
        let mut order = vec![0];
        let mut numbers = vec![None; self.nodes.len()];
        let (mut nodes, mut branches) = (Vec::new(), Vec::new());
        while let Some(&old) = order.get(nodes.len()) {
            let first = branches.len() as u32;
            for branch in &self.moves[old] {
                let to = *numbers[branch.to as usize].get_or_insert_with(|| {
                    order.push(branch.to as usize);
                    order.len() as u32 - 1
                });
                branches.push(Branch { to, ..branch.clone() });
            }
            nodes.push(TreeNode {
                branches: first..branches.len() as u32,
                ..self.nodes[old].clone()
            });
        }
        (nodes, branches)
    }
}
