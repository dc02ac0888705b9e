//! Reading and writing a game tree as a `GraphGameTreeTest`.

use super::fields::{Names, block_field, list_field, values_by_state};
use super::naming::quoted;
use super::{Answer, Branch, Fields, MAX_LEVELS, Tree, TreeNode, odds, tree_check};
use crate::search::{Algorithm, Outcome, Role};
use crate::support::error::error;
use crate::support::names;
use crate::{Named, Result};

/// The course has used both names.
pub(super) const MOVES_KEYS: [&str; 2] = ["successors", "children"];
/// Its trees use the first, and its path problems the second.
pub(super) const ALGORITHM_KEYS: [&str; 2] = ["alg", "algorithm"];

/// The fields that list the nodes of each kind.
const ROLE_KEYS: [(&str, Role); 3] =
    [("max_nodes", Role::Max), ("min_nodes", Role::Min), ("chance_nodes", Role::Chance)];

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
            let (&[from, action, to], probability) = match words.split_first_chunk() {
                Some((first, [])) => (first, None),
                Some((first, [odds])) => (first, Some(odds::probability(odds)?)),
                _ => {
                    return Err(error!(
                        "a move is `state action next-state`, and perhaps a probability"
                    ));
                }
            };
            let from = names.number(from);
            moves.push((
                from,
                Branch { action: action.to_owned(), to: names.number(to), probability },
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
                role: None,
                branches,
            }
        };
        let mut nodes: Vec<TreeNode> = (0..).zip(&names.list).map(node).collect();
        for (key, outcome) in [("win_states", Outcome::Win), ("lose_states", Outcome::Loss)] {
            fields
                .names(key)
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
        let mut tree = Self {
            nodes,
            branches,
            agents: count("num_agents", 2)?,
            depth: count("depth", MAX_LEVELS)?,
            algorithm,
            submitted,
        };
        tree.levels()?;
        tree.read_roles(fields, &names)?;
        notes.extend(tree_check::check_odds(&tree, fields)?);
        tree_check::check_names(&tree, &names, undefined, fields, notes)?;
        Ok(tree)
    }

    /// A node has the kind that a field gives it. One whose moves have probabilities is a chance node.
    fn read_roles(&mut self, fields: &Fields, names: &Names) -> Result<()> {
        for (key, role) in ROLE_KEYS {
            for name in fields.names(key) {
                let unknown = || names::unknown("node", name, names.list.iter().copied());
                let node = names.known(name).ok_or_else(|| fields.locate(key, unknown()))?;
                if self.nodes[node].branches.is_empty() {
                    return Err(fields.locate(key, error!("{name} is a leaf, and so has no kind")));
                } else if self.nodes[node].role.replace(role).is_some_and(|other| other != role) {
                    return Err(fields.locate(key, error!("{name} is given two kinds; keep one")));
                }
            }
        }
        for (node, &name) in names.list.iter().enumerate() {
            let locate = |problem| {
                fields.locate_row(fields.key_in_use(MOVES_KEYS), |words| words[0] == name, problem)
            };
            if odds::are_given(name, self.branches_of(node)).map_err(locate)?
                && *self.nodes[node].role.get_or_insert(Role::Chance) != Role::Chance
            {
                return Err(locate(error!(
                    "{name} has probabilities, so it must be a chance node"
                )));
            }
        }
        Ok(())
    }

    /// The text of a tree file. The course's autograder can read it too, unless the tree has
    /// probabilities, nodes that were given a kind, or names with spaces.
    pub fn to_text(&self) -> String {
        let listed = |key: &str, test: &dyn Fn(&TreeNode) -> bool| {
            let nodes = self.nodes.iter().filter(|node| test(node));
            list_field(key, nodes.map(|node| node.name.as_str()))
        };
        let algorithm = if self.algorithm.prunes() { Algorithm::AlphaBeta } else { self.algorithm };
        let mut text = format!(
            "class: \"GraphGameTreeTest\"\nalg: \"{}\"\ndepth: \"{}\"\nnum_agents: \"{}\"\n\
             diagram: \"\"\n\nstart_state: \"{}\"\n",
            algorithm.name(),
            self.depth,
            self.agents,
            self.nodes[0].name,
        );
        text += &listed("win_states", &|node| node.outcome.is_some_and(|end| end != Outcome::Loss));
        text += &listed("lose_states", &|node| node.outcome == Some(Outcome::Loss));
        for (key, role) in ROLE_KEYS {
            if self.nodes.iter().any(|node| node.role == Some(role)) {
                text += &listed(key, &|node| node.role == Some(role));
            }
        }
        let moves = (0..self.nodes.len()).flat_map(|from| {
            self.branches_of(from).iter().map(move |branch| {
                let to = &self.nodes[branch.to as usize];
                let words = [&self.nodes[from].name, &branch.action, &to.name];
                let odds = branch.probability.map(|odds| format!(" {odds}")).unwrap_or_default();
                words.map(|word| quoted(word)).join(" ") + &odds
            })
        });
        text += &block_field("successors", moves);
        let value = |node: &TreeNode| Some(format!("{} {}", quoted(&node.name), node.value?));
        text += &block_field("evaluation", self.nodes.iter().filter_map(value));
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
