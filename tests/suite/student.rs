//! A student's three searches, which share no code with the library's, and the bugs they may have.

use std::cell::RefCell;

use plyground::Named;
use plyground::grid::Direction;
use plyground::pacman::{Layout, State};
use plyground::search::Game;
use serde_json::{Value, json};

use crate::relay::Answers;
use crate::support::number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    DepthPerAgent,
    FirstGhostOnly,
    PrunesOnEquality,
    BoundsNotPassed,
    MinForAverage,
    ReturnInLoop,
    PacmanMinimises,
}

/// The agent of this class, for the trees or the game that `start` announces.
pub fn agent(class: &str, start: &Value, bug: Option<Bug>) -> Answers {
    let (class, start) = (class.to_owned(), start.clone());
    let mut last: Option<State> = None;
    Box::new(move |question| {
        if question["type"] == "tree" {
            let (agents, depth) = (number(&question["agents"]), number(&question["depth"]));
            let search = Search { class: &class, agents: agents as usize, bug };
            let events = RefCell::default();
            let root = TreeNode { nodes: &question["nodes"], number: 0, events: &events };
            let action = search.choose(&root, depth as u32);
            return json!({"result": {"returned": {"type": "str", "text": action}, "events": events}});
        } else if question["type"] != "move" {
            return json!({"result": {}});
        }
        let seen = &question["state"];
        let state = match last.take() {
            Some(state) => after_ghosts(state, seen).expect("some legal moves lead there"),
            None => first_state(&start, seen),
        };
        let depth = start["args"]["depth"].as_str().map_or(2, |depth| depth.parse().unwrap());
        let search = Search { class: &class, agents: state.ghosts().len() + 1, bug };
        let action = search.choose(&state, depth);
        last = Some(state.after(&action));
        json!({"action": action})
    })
}

fn first_state(start: &Value, seen: &Value) -> State {
    let walls = start["walls"].as_array().unwrap().iter().rev();
    let mut rows: Vec<Vec<char>> =
        walls.map(|row| row.as_str().unwrap().chars().collect()).collect();
    let (pacman, ghosts) = start["starts"].as_array().unwrap().split_at(1);
    let list = |field: &str| seen[field].as_array().unwrap().as_slice();
    for (places, symbol) in
        [(pacman, 'P'), (ghosts, 'G'), (list("food_at"), '.'), (list("capsules_at"), 'o')]
    {
        for place in places {
            rows[number(&place[1]) as usize][number(&place[0]) as usize] = symbol;
        }
    }
    let rows: Vec<String> = rows.iter().rev().map(String::from_iter).collect();
    State::new(Layout::parse(&rows.join("\n")).unwrap().into(), ghosts.len())
}

/// Finds the ghosts' moves that lead to the state that was seen.
fn after_ghosts(state: State, seen: &Value) -> Option<State> {
    if state.turn() != 0 {
        return state.moves().iter().find_map(|action| after_ghosts(state.after(action), seen));
    }
    let described = state.to_json();
    let agrees = described.as_object().unwrap().iter().all(|(field, value)| seen[field] == *value);
    agrees.then_some(state)
}

trait Position {
    fn moves(&self) -> Vec<String>;
    fn after(&self, action: &str) -> Self;
    fn value(&self) -> f64;
}

impl Position for State {
    fn moves(&self) -> Vec<String> {
        self.actions().map(|action| action.to_string()).collect()
    }

    fn after(&self, action: &str) -> Self {
        let mut next = self.clone();
        next.play(Direction::from_name(action).unwrap()).unwrap();
        next
    }

    fn value(&self) -> f64 {
        self.score().into()
    }
}

struct TreeNode<'a> {
    nodes: &'a Value,
    number: usize,
    events: &'a RefCell<Vec<Value>>,
}

impl TreeNode<'_> {
    fn note(&self, kind: &str, node: usize) -> &Value {
        let own = &self.nodes[self.number];
        self.events
            .borrow_mut()
            .push(json!({"kind": kind, "node": node, "agent": own["agent"], "line": 1}));
        own
    }
}

impl Position for TreeNode<'_> {
    fn moves(&self) -> Vec<String> {
        self.note("moves", self.number)["moves"].as_object().unwrap().keys().cloned().collect()
    }

    fn after(&self, action: &str) -> Self {
        let child = number(&self.nodes[self.number]["moves"][action]) as usize;
        self.note("generate", child);
        Self { number: child, ..*self }
    }

    fn value(&self) -> f64 {
        number(&self.note("score", self.number)["value"])
    }
}

struct Search<'a> {
    class: &'a str,
    agents: usize,
    bug: Option<Bug>,
}

impl Search<'_> {
    const NO_BOUNDS: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);

    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    fn choose(&self, root: &impl Position, depth: u32) -> String {
        self.search(root, 0, depth, Self::NO_BOUNDS).1
    }

    fn search(
        &self,
        position: &impl Position,
        agent: usize,
        depth: u32,
        (mut alpha, mut beta): (f64, f64),
    ) -> (f64, String) {
        let moves = position.moves();
        if depth == 0 || moves.is_empty() {
            return (position.value(), String::new());
        }
        let next = (agent + 1) % if self.has(Bug::FirstGhostOnly) { 2 } else { self.agents };
        let left = depth - u32::from(next == 0 || self.has(Bug::DepthPerAgent));
        let mut found = Vec::new();
        for action in moves {
            let bounds =
                if self.has(Bug::BoundsNotPassed) { Self::NO_BOUNDS } else { (alpha, beta) };
            let value = self.search(&position.after(&action), next, left, bounds).0;
            found.push((value, action));
            let lead = if agent == 0 { value - beta } else { alpha - value };
            let cuts = lead > 0.0 || (lead == 0.0 && self.has(Bug::PrunesOnEquality));
            if (cuts && self.class == "AlphaBetaAgent")
                || (agent > 0 && self.has(Bug::ReturnInLoop))
            {
                break;
            }
            if agent == 0 { alpha = alpha.max(value) } else { beta = beta.min(value) }
        }
        if agent > 0 && self.class == "ExpectimaxAgent" && !self.has(Bug::MinForAverage) {
            let total: f64 = found.iter().map(|(value, _)| value).sum();
            return (total / found.len() as f64, String::new());
        }
        let sign = if agent == 0 && !self.has(Bug::PacmanMinimises) { 1.0 } else { -1.0 };
        let better = |best: (f64, String), other: (f64, String)| {
            if sign * (other.0 - best.0) > 1e-9 { other } else { best }
        };
        found.into_iter().reduce(better).unwrap()
    }
}
