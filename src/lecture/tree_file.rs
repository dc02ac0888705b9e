//! Reading and writing a game tree as a `GraphGameTreeTest`.

use super::fields::{Names, values_by_state};
use super::{Answer, Branch, Fields, MAX_LEVELS, Tree, TreeNode, tree_check};
use crate::search::{Algorithm, Outcome};
use crate::support::error::error;
use crate::{Named, Result};

/// The course has used both names.
pub(super) const MOVES_KEYS: [&str; 2] = ["successors", "children"];
/// Its trees use the first, and its path problems the second.
pub(super) const ALGORITHM_KEYS: [&str; 2] = ["alg", "algorithm"];

impl Tree {
    /// Reads the text of a tree file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_fields(&Fields::parse(text)?)
    }

    /// Reads a tree from its file's fields.
    pub fn from_fields(fields: &Fields) -> Result<Self> {
        Self::read(fields, &mut Vec::new())
    }

    /// The same, which adds what is doubtful in the file to `notes`.
    pub(super) fn read(fields: &Fields, notes: &mut Vec<String>) -> Result<Self> {
        let mut names = Names::default();
        names.number(fields.require("start_state")?.trim());
        let moves_key = fields.key_in_use(MOVES_KEYS);
        fields.require(moves_key)?;
        let mut moves = Vec::new();
        fields.each_row(moves_key, |words| {
            let [from, action, to] = tree_check::move_in(words)?;
            moves.push((
                names.number(from),
                Branch { action: action.to_owned(), to: names.number(to) },
            ));
            Ok(())
        })?;
        moves.sort_by_key(|(from, _)| *from);
        let mut undefined = Vec::new();
        let values = values_by_state(fields, "evaluation", names.list.len(), |name| {
            let state = names.known(name);
            undefined.extend(state.is_none().then_some(name));
            Ok(state)
        })?;
        let first_of = |node: u32| moves.partition_point(|(from, _)| *from < node) as u32;
        let node = |(number, name): (u32, &&str)| {
            let branches = first_of(number)..first_of(number + 1);
            TreeNode {
                name: (*name).to_owned(),
                value: values[number as usize],
                outcome: branches.is_empty().then_some(Outcome::Draw),
                branches,
            }
        };
        let mut nodes: Vec<TreeNode> = (0..).zip(&names.list).map(node).collect();
        for (key, outcome) in [("win_states", Outcome::Win), ("lose_states", Outcome::Loss)] {
            fields
                .words(key)
                .filter_map(|name| names.known(name))
                .for_each(|node| nodes[node].outcome = Some(outcome));
        }

        let count = |key: &str, usual: u32| match fields.number(key)?.unwrap_or(usual) {
            count @ 1..=MAX_LEVELS => Ok(count),
            _ => Err(fields.locate(key, error!("{key} must be from 1 to {MAX_LEVELS}"))),
        };
        let algorithm =
            fields.named(fields.key_in_use(ALGORITHM_KEYS))?.unwrap_or(Algorithm::Minimax);
        let submitted = fields.get("submitted_generated").map(|_| Answer {
            action: fields.words("submitted_action").next().map(str::to_owned),
            generated: fields.words("submitted_generated").map(str::to_owned).collect(),
        });
        let branches = moves.into_iter().map(|(_, branch)| branch).collect();
        let tree = Self {
            nodes,
            branches,
            agents: count("num_agents", 2)?,
            depth: count("depth", MAX_LEVELS)?,
            algorithm,
            submitted,
        };
        tree.levels()?;
        notes.extend(tree_check::check_odds(&tree, fields)?);
        tree_check::check_names(&tree, &names, undefined, fields, notes)?;
        Ok(tree)
    }

    /// The text of a tree file that the course's autograder can read too.
    pub fn to_text(&self) -> String {
        let ending = |wins: bool| {
            let ends = self.nodes.iter().filter(|node| {
                node.outcome.is_some_and(|outcome| (outcome != Outcome::Loss) == wins)
            });
            ends.map(|node| node.name.as_str()).collect::<Vec<_>>().join(" ")
        };
        let moves = |(from, node): (usize, &TreeNode)| -> String {
            self.branches_of(from)
                .iter()
                .map(|branch| {
                    format!(
                        "{} {} {}\n",
                        node.name, branch.action, self.nodes[branch.to as usize].name
                    )
                })
                .collect()
        };
        let successors: String = self.nodes.iter().enumerate().map(moves).collect();
        let values: String = self
            .nodes
            .iter()
            .filter_map(|node| Some(format!("{} {}\n", node.name, node.value?)))
            .collect();
        let algorithm = if self.algorithm.prunes() { Algorithm::AlphaBeta } else { self.algorithm };
        let mut text = format!(
            "class: \"GraphGameTreeTest\"\nalg: \"{}\"\ndepth: \"{}\"\nnum_agents: \"{}\"\ndiagram: \"\"\n\nstart_state: \"{}\"\n\
             win_states: \"{}\"\nlose_states: \"{}\"\n\nsuccessors: \"\"\"\n{successors}\"\"\"\n\nevaluation: \"\"\"\n{values}\"\"\"\n",
            algorithm.name(),
            self.depth,
            self.agents,
            self.nodes[0].name,
            ending(true),
            ending(false),
        );
        if let Some(Answer { action, generated }) = &self.submitted {
            let action: String = action
                .iter()
                .flat_map(|action| action.chars())
                .filter(|symbol| symbol.is_alphanumeric())
                .collect();
            let generated = generated.iter().cloned().collect::<Vec<_>>().join(" ");
            text += &format!(
                "\nsubmitted_action: \"{action}\"\nsubmitted_generated: \"{generated}\"\n"
            );
        }
        text
    }
}
