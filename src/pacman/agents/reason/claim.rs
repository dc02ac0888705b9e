//! What can be said about a move, as facts that a test can check.

use serde::{Deserialize, Serialize};

use crate::grid::Direction;
use crate::search::Bound;

/// One fact about a move. A reason is a few of these, put into words.
///
/// A number of moves counts Pacman's own, this one included, each with the ghosts' replies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Claim {
    /// Pacman has no other legal move.
    OnlyMove,
    /// The move is worth `value`, and every other is worth less.
    Best { value: f64 },
    /// Exactly these moves have the best value.
    Tie { moves: Vec<Direction>, value: f64, broken_by: TieBreak },
    /// No move is worth more than `value`. There was no time to find out whether one is worth as much.
    Unbeaten { value: f64 },
    /// Exactly these moves have the next best value. If `is_worst`, no move has a lower one.
    RunnerUp { moves: Vec<Direction>, value: f64, is_worst: bool },
    /// The best moves score nothing within the `horizon`, and the nearest dot is further than that.
    DotBeyondHorizon { distance: u32, horizon: u32 },
    /// Stop ties with a move that eats at once, since he eats within the horizon either way.
    EatingCanWait,
    /// The move dies in this round. Another dies later and is worth less, only since each move costs a point.
    DyingSoonerIsCheaper,
    /// Whatever Pacman does, he is caught `within` so many moves.
    EveryMoveLoses { against: Ghosts, within: u32 },
    /// After exactly `moves` he is caught `within` so many moves, whatever he does. After `others` he need not be.
    SomeMovesLose { moves: Vec<Direction>, others: Vec<Direction>, against: Ghosts, within: u32 },
    /// The chance of being caught `within` so many moves, if the ghosts move as the agent believes. It is
    /// exact if he goes on as the search plans, or else the least that any play leaves.
    ChanceOfDying { probability: f64, bound: Bound, within: u32 },
    /// After this move he can win `within` so many moves, whatever the ghosts do.
    ForcedWin { within: u32 },
    /// The expected line ends in a win.
    WinsOnLine,
    /// What he eats along the expected line.
    Eats { dots: u32, capsules: u32, ghosts: u32 },
    /// No move was tried more often. `higher` is the move with the best average, if that is another.
    MostTried { average: f64, higher: Option<(Direction, f64)> },
    /// No step raises the score more. Stop is not a step.
    BestStep,
    /// This move eats no capsule, while that one would.
    SavesCapsule { eaten_by: Direction },
}

/// Which of the tied moves is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TieBreak {
    /// The first in the course's order.
    First,
    /// One that leaves the shortest route over the dots.
    ShortestRoute,
}

/// The ghosts that a claim holds against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ghosts {
    /// Those that do their best to catch Pacman.
    Perfect,
    /// All, however they move.
    Any,
}
