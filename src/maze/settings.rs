//! What can be asked of a maze.

use serde::{Deserialize, Serialize};

use super::walk::DIAGONAL;
use crate::Named;
use crate::grid::Cell;

/// What a path must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Reach the goal.
    Position,
    /// Visit the four inner corners.
    Corners,
    /// Visit every dot.
    Food,
    /// Reach any one dot.
    ClosestDot,
}

impl Task {
    /// Whether it visits all of several cells.
    pub(crate) fn is_tour(self) -> bool {
        matches!(self, Self::Corners | Self::Food)
    }
}

impl Named for Task {
    const KIND: &'static str = "problem";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("position", Self::Position),
        ("corners", Self::Corners),
        ("food", Self::Food),
        ("closest", Self::ClosestDot),
    ];
    const ALIASES: &'static [(&'static str, Self)] = &[
        ("PositionSearchProblem", Self::Position),
        ("CornersProblem", Self::Corners),
        ("FoodSearchProblem", Self::Food),
        ("AnyFoodSearchProblem", Self::ClosestDot),
    ];
}

/// What a step costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StepCost {
    /// 1, or the square root of 2 for a diagonal.
    Unit,
    /// Times 0.5^x for entering column x, which keeps a path to the east.
    East,
    /// Times 2^x, which keeps it to the west.
    West,
}

impl Named for StepCost {
    const KIND: &'static str = "cost function";
    const NAMES: &'static [(&'static str, Self)] =
        &[("unit", Self::Unit), ("east", Self::East), ("west", Self::West)];
}

/// An estimate of the cost to the goal. With several targets to visit, a straight-line one takes the
/// farthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heuristic {
    /// Always 0.
    Null,
    /// The columns plus the rows.
    Manhattan,
    /// The straight line.
    Euclidean,
    /// The shortest way with diagonal steps.
    Octile,
    /// By maze distance: the shortest tour of up to 16 targets, else the nearest plus a spanning tree.
    Tour,
    /// A graph file's own values.
    Table,
}

impl Named for Heuristic {
    const KIND: &'static str = "heuristic";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("null", Self::Null),
        ("manhattan", Self::Manhattan),
        ("euclidean", Self::Euclidean),
        ("octile", Self::Octile),
        ("tour", Self::Tour),
        ("table", Self::Table),
    ];
    const ALIASES: &'static [(&'static str, Self)] = &[
        ("nullHeuristic", Self::Null),
        ("manhattanHeuristic", Self::Manhattan),
        ("euclideanHeuristic", Self::Euclidean),
        ("cornersHeuristic", Self::Tour),
        ("foodHeuristic", Self::Tour),
        ("corners", Self::Tour),
        ("food", Self::Tour),
    ];
}

impl Heuristic {
    /// The estimate between two cells, for the heuristics that ignore walls. The others give 0.
    #[inline]
    pub fn between(self, from: Cell, to: Cell) -> f64 {
        let across = (from.x - to.x).abs();
        let up = (from.y - to.y).abs();
        match self {
            Self::Manhattan => f64::from(across + up),
            Self::Euclidean => f64::from(across * across + up * up).sqrt(),
            Self::Octile => {
                f64::from(across.max(up)) + (DIAGONAL - 1.0) * f64::from(across.min(up))
            }
            Self::Null | Self::Tour | Self::Table => 0.0,
        }
    }
}
