//! What the shapes and colours of a diagram mean.

use emath::{Align, Pos2, Rect, Vec2, vec2};

use super::diagram::{Diagram, NO_PEN, Text, pen, text_width};
use super::{Colour, figures, graph, maze, palette, tree};
use crate::grid::Direction;
use crate::puzzle::Status;
use crate::search::Role;

#[derive(Clone, Copy)]
pub enum Swatch {
    Node(Role),
    Scissors,
    State(Status),
    GoalState,
    Cell(Colour),
    FrontierCell,
    ExploredCells,
    Path,
    Start,
    Goal,
}

pub struct Legend(pub Vec<(Swatch, &'static str)>);

impl Swatch {
    /// In heights of the text.
    fn width(self) -> f32 {
        if let Self::ExploredCells = self { 3.6 } else { 1.2 }
    }

    fn draw(self, diagram: &mut Diagram, rect: Rect) {
        let (at, side) = (rect.center(), rect.height());
        match self {
            Self::Node(role) => tree::draw_shape(diagram, role, at, 1.1 * side, tree::Look::Lit),
            Self::Scissors => diagram.scissors(at, side, palette::BAD),
            Self::State(status) => graph::draw_state(diagram, status, at, 0.5 * side),
            Self::GoalState => {
                graph::draw_state(diagram, Status::Unseen, at, 0.3 * side);
                diagram.circle(at, 0.55 * side, palette::CLEAR, pen(1.5, palette::GOOD));
            }
            Self::Cell(colour) => diagram.rectangle(rect, 2.0, colour, NO_PEN),
            Self::FrontierCell => {
                diagram.tile(rect, palette::FRONTIER);
                maze::ring_frontier(diagram, rect);
            }
            Self::ExploredCells => {
                let width = rect.width() / palette::EXPLORED.len() as f32;
                for (place, colour) in palette::EXPLORED.into_iter().enumerate() {
                    let corner = rect.min + vec2(place as f32 * width, 0.0);
                    diagram.tile(Rect::from_min_size(corner, vec2(width, side)), colour);
                }
            }
            Self::Path => {
                diagram.line(
                    [rect.left_center(), rect.right_center()],
                    pen(0.22 * side, palette::PACMAN),
                );
            }
            Self::Start => diagram.shapes(figures::pacman(Direction::East, 0.2), at, side),
            Self::Goal => diagram.shapes(figures::goal(), at, 1.2 * side),
        }
    }
}

impl Legend {
    /// The entries of each row, each with its width.
    fn rows(&self, width: f32, size: f32) -> Vec<Vec<(Swatch, &'static str, f32)>> {
        let mut rows: Vec<Vec<_>> = Vec::new();
        let mut left = 0.0;
        for &(swatch, text) in &self.0 {
            let needed = (swatch.width() + 1.5) * size + text_width(text, size);
            if needed > left {
                rows.push(Vec::new());
                left = width;
            }
            left -= needed;
            rows.last_mut().into_iter().for_each(|row| row.push((swatch, text, needed)));
        }
        rows
    }

    pub fn height(&self, width: f32, size: f32) -> f32 {
        self.rows(width, size).len() as f32 * 1.8 * size
    }

    /// Centres its rows in `rect`, from the top.
    pub fn draw(&self, diagram: &mut Diagram, rect: Rect, size: f32) {
        for (number, row) in self.rows(rect.width(), size).into_iter().enumerate() {
            let width: f32 = row.iter().map(|entry| entry.2).sum();
            let y = rect.top() + (number as f32 + 0.5) * 1.8 * size;
            let mut x = rect.center().x - width / 2.0 + 0.5 * size;
            for (swatch, text, needed) in row {
                let sample = Vec2::new(swatch.width(), 1.2) * size;
                swatch.draw(diagram, Rect::from_min_size(Pos2::new(x, y - sample.y / 2.0), sample));
                let at = Pos2::new(x + sample.x + 0.45 * size, y);
                diagram.write(Text::new(at, text, size, palette::MUTED).aligned(Align::Min));
                x += needed;
            }
        }
    }
}
