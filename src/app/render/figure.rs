//! What an entity on a board looks like. Equal figures share a mesh.

use bevy::asset::uuid_handle;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::board::Pattern;
use crate::drawing::figures::{self, GhostLook};
use crate::drawing::{Point, Shape, centre, palette, tictactoe};
use crate::grid::Direction;
use crate::tictactoe::Mark;

/// Meshes carry their own colours, so all have one material.
pub(super) const MATERIAL: Handle<ColorMaterial> =
    uuid_handle!("6f1c2b0e-54a7-4c59-9d3e-0b7a8e21c4d5");

/// A share from 0 to 1, in so few steps that each picture of an animation is built only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose<const STEPS: u8>(u8);

impl<const STEPS: u8> From<f32> for Pose<STEPS> {
    fn from(share: f32) -> Self {
        Self((share.clamp(0.0, 1.0) * f32::from(STEPS)).round() as u8)
    }
}

impl<const STEPS: u8> Pose<STEPS> {
    pub fn share(self) -> f32 {
        f32::from(self.0) / f32::from(STEPS)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(Mesh2d, MeshMaterial2d<ColorMaterial> = MeshMaterial2d(MATERIAL), Visibility, NoFrustumCulling)]
pub enum Figure {
    Walls(Pattern),
    Dots(Pattern),
    Dot,
    Capsule,
    Goal,
    /// Pacman at rest, where a game or a path starts.
    Start,
    Pacman {
        heading: Direction,
        gape: Pose<48>,
    },
    Ghost {
        look: GhostLook,
        ripple: Pose<12>,
    },
    /// In the colour of the ghost with this index.
    Spark(usize),
    /// Of so many columns and rows.
    TicTacToeGrid((usize, usize)),
    Mark {
        mark: Mark,
        drawn: Pose<12>,
    },
    /// Where a person is about to put a mark.
    FaintMark(Mark),
    /// To the square that lies `reach` squares across and up.
    WinningLine {
        reach: [i8; 2],
        drawn: Pose<12>,
    },
}

impl Figure {
    pub fn shapes(self) -> Vec<Shape> {
        match self {
            Self::Walls(pattern) => pattern.walls(),
            Self::Dots(pattern) => pattern.cells().map(|cell| figures::dot(centre(cell))).collect(),
            Self::Dot => vec![figures::dot([0.0, 0.0])],
            Self::Capsule => figures::capsule(),
            Self::Goal => figures::goal(),
            Self::Start => figures::pacman(Direction::East, 0.2),
            Self::Pacman { heading, gape } => figures::pacman(heading, gape.share()),
            Self::Ghost { look, ripple } => figures::ghost(look, ripple.share()),
            Self::Spark(colour) => vec![Shape::disc([0.0, 0.0], 0.22, palette::ghost(colour))],
            Self::TicTacToeGrid(size) => tictactoe::grid(size),
            Self::Mark { mark, drawn } => tictactoe::mark(mark, drawn.share(), 1.0),
            Self::FaintMark(mark) => tictactoe::mark(mark, 1.0, 0.08),
            Self::WinningLine { drawn, .. } if drawn.share() == 0.0 => Vec::new(),
            Self::WinningLine { reach, drawn } => {
                tictactoe::winning_line(reach.map(|squares| f32::from(squares) * drawn.share()))
            }
        }
    }

    /// Higher layers lie on top. Layer 0 is for the colours of the ground.
    fn layer(self) -> f32 {
        match self {
            Self::Walls(_) | Self::TicTacToeGrid(_) => 1.0,
            Self::Dots(_) | Self::Dot => 2.0,
            Self::Capsule | Self::Goal | Self::Mark { .. } | Self::FaintMark(_) => 3.0,
            Self::Ghost { .. } => 4.0,
            Self::Pacman { .. } | Self::Start => 5.0,
            Self::Spark(_) | Self::WinningLine { .. } => 6.0,
        }
    }

    /// The transform that puts it at a point of the board.
    pub fn transform(self, [x, y]: Point, size: f32) -> Transform {
        Transform::from_xyz(x, y, self.layer()).with_scale(Vec3::new(size, size, 1.0))
    }

    pub fn at(self, point: Point) -> (Self, Transform) {
        (self, self.transform(point, 1.0))
    }
}
