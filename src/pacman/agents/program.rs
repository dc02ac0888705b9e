//! A player that is a user's program, spoken to through the agent protocol.

use serde_json::{Value, json};

use super::{Agent, Turn, Verdict};
use crate::grid::{Cell, Direction};
use crate::pacman::{Actor, State};
use crate::platform::programs::{Connection, Program, Purpose};
use crate::search::{Cancel, Game, Limits};
use crate::support::error::{error, excerpt};
use crate::{Named, Result};

pub(super) struct ProgramAgent {
    program: Program,
    /// Opened at the first move, so that it happens off the window's thread.
    connection: Option<Connection>,
    /// The position that the course's engine is in, for a Python class.
    last_sent: Option<State>,
}

impl ProgramAgent {
    pub fn new(program: Program) -> Self {
        Self { program, connection: None, last_sent: None }
    }

    fn start(&mut self, state: &State, turn: &mut Turn) -> Result<Connection> {
        let mut board = board(state);
        board["seed"] = rand::RngExt::random::<u32>(&mut turn.rng).into();
        if self.program.file().is_some() {
            let shared = self.program.shared_process.as_ref();
            board["training_games"] = shared.map_or(0, |shared| shared.training_games).into();
            board["layout"] = state.layout().course_rows().into();
            self.last_sent = Some(State::new(state.layout().clone(), state.ghosts().len()));
        }
        self.program.start(Purpose::PlayPacman, board, &turn.limits.cancel)
    }

    /// After a failure the connection is not put back, and dropping it ends the program.
    fn ask(
        &mut self,
        mut connection: Connection,
        kind: &str,
        state: &State,
        cancel: &Cancel,
    ) -> Result<Value> {
        let mut question = json!({"type": kind, "state": describe(state)});
        if let Some(last) = &mut self.last_sent {
            question["moves"] = json!(moves_between(last, state, state.agents()));
            last.clone_from(state);
        }
        let reply = connection.ask(&question, cancel)?;
        if let Some(difference) = reply["result"]["disagreement"].as_str() {
            return Err(error!(
                "the pacman.py beside your file disagrees with Plyground: {difference}. Plyground has \
                 only the course's usual rules, so play changed ones with `python pacman.py`"
            )
            .fatal());
        }
        self.connection = Some(connection);
        Ok(reply)
    }
}

impl Drop for ProgramAgent {
    fn drop(&mut self) {
        if let (Some(shared), Some(_)) = (&self.program.shared_process, &self.connection) {
            shared.exchange(self.connection.take());
        }
    }
}

/// At most `most` moves that lead from one position to the other. An agent is shown positions and
/// not moves, but whoever has moved faces the way that it went, unless it was then eaten.
fn moves_between(from: &mut State, to: &State, most: u32) -> Option<Vec<Direction>> {
    let summary = |state: &State| (state.turn(), state.score(), state.food_left(), state.outcome());
    if summary(from) == summary(to) && from.actors().eq(to.actors()) {
        return Some(Vec::new());
    }
    let Actor { heading, .. } = to.actors().nth(from.turn()).filter(|_| most > 0)?;
    // Pacman keeps his heading when he stops.
    let may_be_played = |&action: &Direction| {
        let may_be_eaten = heading == Direction::Stop && from.mover().scared > 0;
        action == heading || action == Direction::Stop || may_be_eaten
    };
    let actions: Vec<Direction> = from.actions().filter(may_be_played).collect();
    actions.into_iter().find_map(|action| {
        let undo = from.apply(action);
        let rest = moves_between(from, to, most - 1);
        from.undo(undo);
        rest.map(|rest| [vec![action], rest].concat())
    })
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

fn describe(state: &State) -> Value {
    let mut described = state.to_json();
    described["headings"] = json!(state.actors().map(|actor| actor.heading).collect::<Vec<_>>());
    described["food_at"] = places(state.food());
    described["capsules_at"] = places(state.capsules());
    described
}

impl Agent for ProgramAgent {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let connection = self.connection.take().map_or_else(|| self.start(state, turn), Ok)?;
        let reply = self.ask(connection, "move", state, &turn.limits.cancel)?;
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

    /// The protocol has no message for this, so only a Python class is told.
    fn finish(&mut self, state: &State, limits: &Limits) -> Result<()> {
        match self.connection.take_if(|_| self.last_sent.is_some()) {
            Some(connection) => self.ask(connection, "end", state, &limits.cancel).map(drop),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pacman::Level;
    use crate::search::{Uniform, sample};

    #[test]
    fn the_moves_of_any_round_are_found_again() {
        let mut ghosts_eaten = 0;
        for seed in 0..300 {
            let mut state = State::new(Level::find("pharmacy").unwrap().layout, 4);
            let mut rng = crate::seed::rng(&[seed]);
            while state.outcome().is_none() {
                let mut before = state.clone();
                for _ in 0..1 + seed as u32 % state.agents() {
                    sample(&state, &Uniform, &mut rng).map(|action| state.apply(action));
                }
                ghosts_eaten += u32::from(state.score() - before.score() > 100);
                let moves = moves_between(&mut before, &state, state.agents()).unwrap();
                before.play_all(moves).unwrap();
                assert_eq!(describe(&before), describe(&state));
            }
        }
        assert!(ghosts_eaten > 10, "{ghosts_eaten}");
    }
}
