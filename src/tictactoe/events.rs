//! What a move brings about.

use super::{Board, Mark, Square};
use crate::search::Game;

/// Something that happens in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Marked(Square, Mark),
    Won(Mark),
    Drawn,
}

impl Board {
    /// Makes a legal move, and adds what it brings about to `events`.
    pub(crate) fn apply_with_events(&mut self, square: Square, events: &mut Vec<Event>) {
        events.push(Event::Marked(square, self.player()));
        self.apply(square);
        if self.terminal() {
            events.push(self.winner().map_or(Event::Drawn, Event::Won));
        }
    }
}
