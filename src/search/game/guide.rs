//! What a game can tell the tuned search, beyond its rules.

use crate::search::{Game, Window};

/// A move worth searching, with its probability if chance makes it.
pub type Candidate<A> = (A, f64);

/// Knowledge about a game that lets [`Tuned`](crate::search::Tuned) skip work.
///
/// If every method meets its contract, the tuned search finds the textbook value.
#[allow(unused_variables)]
pub trait Guide<G: Game> {
    /// Values a leaf for agent 0.
    fn evaluate(&mut self, game: &G) -> f64;

    /// Whether opponents move by chance, as in expectimax, rather than minimise.
    fn opponents_are_random(&self) -> bool {
        false
    }

    /// A uniform hash that is equal only for positions of equal value with `plies` to go. `None`
    /// keeps the position out of the table.
    fn key(&self, game: &G, plies: u32) -> Option<u64>;

    /// Appends the moves that decide the position's value, the most promising first.
    fn candidates(&mut self, game: &G, plies: u32, moves: &mut Vec<Candidate<G::Action>>);

    /// The least and the most that the position can be worth with `plies` to go.
    fn range(&self, game: &G, plies: u32) -> Window {
        Window::FULL
    }

    /// Whether [`upper_bound`](Guide::upper_bound) is worth asking. Only expectimax does.
    fn has_upper_bounds(&self) -> bool {
        false
    }

    /// The most that an unfinished position can be worth with `plies` to go, where that takes a search
    /// of its own. It adds that search's nodes to `nodes`, and leaves the game as it found it.
    fn upper_bound(&mut self, game: &mut G, plies: u32, nodes: &mut u64) -> f64 {
        f64::INFINITY
    }

    /// How many more moves the game can last, if that is known.
    fn plies_to_end(&self, game: &G) -> Option<u32> {
        None
    }

    /// Whether a value is a forced result that no deeper search can change.
    fn is_decisive(&self, value: f64) -> bool {
        false
    }
}
