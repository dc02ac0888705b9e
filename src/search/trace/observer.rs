//! Watching a game search without changing it.

use serde::{Deserialize, Serialize};

use crate::search::{Game, Role, Window};

/// What is known of a node as the search arrives at it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Arrival<A> {
    /// The move that led here, or `None` at the root.
    pub action: Option<A>,
    /// That move's probability below a chance node, else 1.
    pub probability: f64,
    /// What the node will do.
    pub role: Role,
    /// The alpha and beta it was handed.
    pub window: Window,
}

/// Is told of every node, in the order the search visits them. `()` ignores all and costs nothing.
#[allow(unused_variables)]
pub trait Observer<G: Game> {
    /// The search has arrived at `game`.
    #[inline]
    fn enter(&mut self, game: &G, arrival: Arrival<G::Action>) {}

    /// The current node stops early and never generates `skipped`.
    #[inline]
    fn cut(&mut self, skipped: G::Actions) {}

    /// The current node returns `value`.
    #[inline]
    fn leave(&mut self, value: f64) {}
}

impl<G: Game> Observer<G> for () {}
