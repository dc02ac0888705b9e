//! A player that is a user's program, spoken to through the agent protocol.

use serde_json::{Value, json};

use super::{Agent, Turn, Verdict};
use crate::grid::{Cell, Direction};
use crate::pacman::State;
use crate::platform::programs::{Connection, Program};
use crate::search::Game;
use crate::support::error::{error, excerpt};
use crate::{Named, Result};

pub(super) struct ProgramAgent {
    program: Program,
    /// Opened at the first move, so that it happens off the window's thread.
    connection: Option<Connection>,
}

impl ProgramAgent {
    pub fn new(program: Program) -> Self {
        Self { program, connection: None }
    }
}

fn places(cells: impl Iterator<Item = Cell>) -> Value {
    cells.map(|cell| json!([cell.x, cell.y])).collect()
}

fn board(state: &State) -> Value {
    let walls = state.grid().to_text(|cell| if state.grid().is_open(cell) { ' ' } else { '%' });
    let layout = state.layout();
    json!({
        "game": "pacman",
        "agent": state.turn(),
        "walls": walls.lines().collect::<Vec<_>>(),
        "starts": places([layout.pacman()].into_iter().chain(layout.ghosts().take(state.ghosts().len()))),
    })
}

fn question(state: &State) -> Value {
    let mut described = state.to_json();
    described["headings"] = json!(state.actors().map(|actor| actor.heading).collect::<Vec<_>>());
    described["food_at"] = places(state.food());
    described["capsules_at"] = places(state.capsules());
    json!({"type": "move", "state": described})
}

impl Agent for ProgramAgent {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => {
                let mut board = board(state);
                board["seed"] = rand::RngExt::random::<u32>(&mut turn.rng).into();
                self.program.start(board, &turn.limits.cancel)?
            }
        };
        // After a failure the connection is not put back, and dropping it ends the program.
        let reply = connection.ask(&question(state), &turn.limits.cancel)?;
        self.connection = Some(connection);
        let action = reply["action"].as_str().and_then(|name| Direction::from_name(name).ok());
        let action = action.ok_or_else(|| {
            error!(
                "the agent answered {}, which is not a move",
                excerpt(&reply["action"].to_string())
            )
        })?;
        Ok(Verdict::plain(
            action,
            reply["reason"].as_str().unwrap_or("Your agent chose this move."),
            turn,
        ))
    }
}
