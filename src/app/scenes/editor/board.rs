//! Drawing the level that is being edited.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::StrokeKind;

use super::brush::Brush;
use super::{BoardView, Sketches};
use crate::app::render::board::VisibleGrid;
use crate::app::render::{Canvas, Figure, ShownBoard};
use crate::app::ui::view::{BoardArea, around};
use crate::app::ui::{labels, theme};
use crate::drawing::figures::GhostLook;
use crate::drawing::{centre, palette};
use crate::grid::{Cell, Direction};
use crate::pacman::{Sketch, Tile};

const MOST_CROSSES: usize = 2000;

pub(super) fn draw(
    mut canvas: Canvas,
    mut shown: ResMut<ShownBoard>,
    mut view: ResMut<BoardView>,
    sketches: Res<Sketches>,
) {
    let sketch = sketches.content();
    let (width, height) = sketch.size();
    view.bounds = around(width, height);
    shown.set(view.viewport());
    let visible = VisibleGrid::new(view.viewport(), width, height);
    let holds = |tile| move |cell| sketch.get(cell) == tile;
    visible.draw(&mut canvas, sketches.version(), holds(Tile::Wall), holds(Tile::Food));
    let mut ghosts = 0;
    for cell in visible.cells() {
        let figure = match sketch.get(cell) {
            Tile::Capsule => Figure::Capsule,
            Tile::Pacman => Figure::Start,
            Tile::Ghost(_) => {
                let look = GhostLook {
                    colour: palette::ghost(ghosts),
                    heading: Direction::Stop,
                    scared: false,
                };
                ghosts += 1;
                Figure::Ghost { look, ripple: 0.0.into() }
            }
            _ => continue,
        };
        canvas.put(figure, centre(cell), 1.0);
    }
}

/// Outlines the empty cells and those under the brush, and crosses out the `stranded` ones.
pub fn annotate(area: &BoardArea, sketch: &Sketch, brush: &Brush, stranded: &[Cell]) {
    let BoardArea { viewport, painter, response } = area;
    let scale = viewport.scale;
    let visible = VisibleGrid::new(*viewport, sketch.size().0, sketch.size().1);
    for cell in visible.cells().filter(|&cell| sketch.get(cell) == Tile::Floor) {
        let square = viewport.square(centre(cell)).shrink(0.06 * scale);
        painter.rect_stroke(square, 0.12 * scale, (1.0, theme::PANEL), StrokeKind::Inside);
    }
    let crosses = stranded.iter().map(|&cell| viewport.place(centre(cell)));
    for at in crosses.filter(|&at| viewport.rect.contains(at)).take(MOST_CROSSES) {
        labels::label(painter, at, "✖", 0.5 * scale, theme::colour(palette::BAD));
    }
    let pointed = response.hover_pos().map(|pointer| viewport.cell(pointer));
    for cell in pointed
        .filter(|&cell| sketch.is_inside(cell))
        .into_iter()
        .flat_map(|cell| brush.mirrored(cell, sketch))
    {
        let square = viewport.square(centre(cell));
        painter.rect_stroke(square, 0.15 * scale, (1.5, theme::TEXT), StrokeKind::Inside);
    }
}
