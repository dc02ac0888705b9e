//! An agent of your own: alpha-beta over an evaluation that you write.

use plyground::Result;
use plyground::pacman::{Agent, AgentKind, AgentSpec, Level, Setup, State, Turn, Verdict};
use plyground::search::{Algorithm, Limits, Textbook};

struct Glutton;

impl Agent for Glutton {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let appetite = |state: &State| {
            let grid = state.grid();
            let distances = grid.distances_from([grid.index(state.pacman().at.cell())]);
            f64::from(state.score())
                - 0.1
                    * f64::from(
                        state.food().map(|dot| distances[grid.index(dot)]).min().unwrap_or(0),
                    )
        };
        let decision = Textbook::new(Algorithm::AlphaBeta, 2 * state.agents(), appetite)
            .decide(state, turn.limits)?;
        Ok(Verdict::plain(decision.action.unwrap_or_default(), "It leads to food.", turn))
    }
}

fn main() -> Result<()> {
    let setup = Setup::new(Level::find("pocket")?, AgentSpec::new(AgentKind::Keyboard));
    let played =
        setup.play(setup.players_with(Box::new(Glutton), 0), &Limits::default(), |_, _| {})?;
    println!("{}", played.announcement());
    Ok(())
}
