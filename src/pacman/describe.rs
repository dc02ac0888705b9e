//! A state as JSON and as text.

use serde_json::{Value, json};

use super::State;
use crate::grid::{Cell, Direction};
use crate::search::{Game, Outcome};

/// What an agent is called in a sentence.
pub(crate) fn agent_name(agent: usize) -> String {
    if agent == 0 { "Pacman".to_owned() } else { format!("ghost {agent}") }
}

impl State {
    /// The `state` object of `analyze --json` and of the agent protocol.
    pub fn to_json(&self) -> Value {
        let pacman = self.pacman().at.cell();
        let ghosts =
            self.ghosts().iter().map(|ghost| json!({"at": ghost.at.xy(), "scared": ghost.scared}));
        json!({
            "score": self.score(),
            "outcome": self.outcome().map(|outcome| if outcome == Outcome::Win { "win" } else { "loss" }),
            "pacman": [pacman.x, pacman.y],
            "ghosts": ghosts.collect::<Value>(),
            "food": self.food_left(),
            "capsules": self.capsules_left(),
            "legal": self.actions().collect::<Vec<_>>(),
        })
    }

    /// The board and score as the course's text display draws them.
    pub fn to_text(&self) -> String {
        let symbol = |cell: Cell| {
            let index = self.grid().index(cell);
            if self.ghosts().iter().any(|ghost| ghost.at.rounded().cell() == cell) {
                'G'
            } else if self.pacman().at.cell() == cell {
                // The mouth opens the way he is heading.
                match self.pacman().heading {
                    Direction::West => '>',
                    Direction::North => 'v',
                    Direction::South => '^',
                    Direction::East | Direction::Stop => '<',
                }
            } else if self.has_food(index) {
                '.'
            } else if self.has_capsule(index) {
                'o'
            } else if self.grid().is_open(cell) {
                ' '
            } else {
                '%'
            }
        };
        format!("{}Score: {}\n", self.grid().to_text(symbol), self.score())
    }
}
