//! A tree in one line, such as `[[3,12,8],chance[0.7:2,0.3:14]]`.

use super::fields::finite;
use super::naming::letters;
use super::tree_edit::Outline;
use super::{Branch, Tree, TreeNode, odds};
use crate::search::{Algorithm, Role};
use crate::support::error::{error, excerpt};
use crate::{Error, Result};

/// The parser is recursive, and a browser's stack is small.
const MOST_LEVELS: u32 = 100;
const KINDS: [(&str, Role); 3] = [("max", Role::Max), ("min", Role::Min), ("chance", Role::Chance)];

impl Tree {
    /// Whether a text is meant as a tree in one line.
    pub(crate) fn is_notation(text: &str) -> bool {
        text.split_once('[').is_some_and(|(before, _)| {
            before.trim().is_empty() || kind_named(before.trim()).is_some()
        })
    }

    /// Reads a tree in one line. A number is a leaf, and a list in brackets is a node. The root
    /// maximises and the levels alternate, unless `max`, `min` or `chance` stands before a list.
    /// A child may have a probability before it. Nodes are named A, B, C and so on, level by level.
    ///
    /// ```
    /// use plyground::lecture::Tree;
    /// use plyground::search::Algorithm;
    ///
    /// let tree = Tree::from_notation("[[3, 12], chance[0.75: 2, 0.25: 14]]", Algorithm::AlphaBeta)?;
    /// let (decision, _) = std::sync::Arc::new(tree).search(&Default::default())?;
    /// assert_eq!(decision.value, 5.0);
    /// # Ok::<(), plyground::Error>(())
    /// ```
    pub fn from_notation(text: &str, algorithm: Algorithm) -> Result<Self> {
        // Slides and PDFs write a minus sign, and not a hyphen.
        let text = text.replace(['−', '–'], "-");
        let outline = Outline { nodes: Vec::new(), moves: Vec::new() };
        let mut parser = Parser { text: &text, rest: &text, outline };
        parser.node(0, None)?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.problem("the tree has ended, and more follows"));
        }
        let (mut nodes, mut branches) = parser.outline.flatten();
        (0..).zip(&mut nodes).for_each(|(number, node)| node.name = letters(number));
        branches.iter_mut().for_each(|branch| branch.action = letters(branch.to));
        let tree = Self { nodes, branches, agents: 2, depth: 1, algorithm, submitted: None };
        Ok(Self { depth: tree.levels()?.div_ceil(2).max(1), ..tree })
    }
}

fn kind_named(word: &str) -> Option<Role> {
    KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, role)| role)
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    outline: Outline,
}

impl<'a> Parser<'a> {
    fn problem(&self, cause: impl std::fmt::Display) -> Error {
        let place = self.text[..self.text.len() - self.rest.len()].chars().count();
        error!("at character {} of the tree: {cause}", place.max(1))
    }

    /// Whether `symbol` comes next. If so, it is passed.
    fn takes(&mut self, symbol: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(symbol);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let ends_word = |symbol: char| symbol.is_whitespace() || "[],:".contains(symbol);
        let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        self.rest = rest;
        word
    }

    /// Reads a leaf or a list, and returns its number.
    fn node(&mut self, level: u32, usual_role: Option<Role>) -> Result<u32> {
        let number = self.outline.nodes.len();
        let word = self.word();
        let stated_role = kind_named(word);
        let is_list = (word.is_empty() || stated_role.is_some()) && self.takes('[');
        let value = match word {
            _ if is_list => 0.0,
            "" => return Err(self.problem("expected a number or a [")),
            _ if word.starts_with(char::is_alphabetic) => {
                let choices = "a number, or max, min or chance before a [";
                return Err(self.problem(format!("\"{}\" is not {choices}", excerpt(word))));
            }
            _ => finite(word).map_err(|cause| self.problem(cause))?,
        };
        self.outline.nodes.push(Outline::leaf(String::new(), value));
        self.outline.moves.push(Vec::new());
        if is_list {
            let mut role = stated_role.or(usual_role);
            let moves = self.children(level, role)?;
            if odds::are_given("this node", &moves).map_err(|cause| self.problem(cause))? {
                if stated_role.is_some_and(|role| role != Role::Chance) {
                    return Err(self.problem("only a chance node has probabilities"));
                }
                role = Some(Role::Chance);
            }
            self.outline.moves[number] = moves;
            self.outline.nodes[number] =
                TreeNode { name: String::new(), value: None, outcome: None, role, branches: 0..0 };
        }
        Ok(number as u32)
    }

    /// Reads the rest of a list, up to its closing bracket.
    fn children(&mut self, level: u32, role: Option<Role>) -> Result<Vec<Branch>> {
        if level == MOST_LEVELS {
            return Err(self.problem(format!("a typed tree has at most {MOST_LEVELS} levels")));
        }
        let mut moves = Vec::new();
        loop {
            let probability = self.probability()?;
            let to = self.node(level + 1, Outline::role_below(role, level))?;
            moves.push(Branch { action: String::new(), to, probability });
            self.takes(',');
            if self.takes(']') {
                return Ok(moves);
            } else if self.rest.trim().is_empty() {
                return Err(self.problem("a ] is missing"));
            }
        }
    }

    fn probability(&mut self) -> Result<Option<f64>> {
        let before = self.rest;
        let word = self.word();
        if !self.takes(':') {
            self.rest = before;
            return Ok(None);
        }
        odds::probability(word).map(Some).map_err(|cause| self.problem(cause))
    }
}
