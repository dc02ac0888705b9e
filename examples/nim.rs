//! A game of your own: take one to three sticks, and whoever takes the last one wins.

use plyground::search::{Algorithm, Game, Limits, Outcome, Textbook};

struct Nim {
    sticks: u32,
    turn: usize,
}

impl Game for Nim {
    type Action = u32;
    type Actions = std::ops::Range<u32>;
    type Undo = u32;

    fn turn(&self) -> usize {
        self.turn
    }

    fn actions(&self) -> Self::Actions {
        1..self.sticks.min(3) + 1
    }

    fn apply(&mut self, taken: u32) -> u32 {
        (self.sticks, self.turn) = (self.sticks - taken, 1 - self.turn);
        taken
    }

    fn undo(&mut self, taken: u32) {
        (self.sticks, self.turn) = (self.sticks + taken, 1 - self.turn);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.sticks == 0).then_some(if self.turn == 1 { Outcome::Win } else { Outcome::Loss })
    }
}

fn main() -> plyground::Result<()> {
    let utility = |game: &Nim| if game.outcome() == Some(Outcome::Win) { 1.0 } else { -1.0 };
    let decision = Textbook::new(Algorithm::AlphaBeta, 14, utility)
        .explain(&mut Nim { sticks: 14, turn: 0 }, &Limits::default())?;
    println!("Value {}, with the line {:?}", decision.value, decision.line);
    Ok(())
}
