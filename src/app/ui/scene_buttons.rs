//! The buttons that change scene, and their icons.

use bevy::prelude::Commands;
use bevy_egui::egui::{Align2, FontId, Key, Response, Sense, Ui, Vec2, vec2};

use super::{drawer, keys, theme};
use crate::app::Scene;
use crate::app::messages::GoTo;
use crate::app::render::mesh;
use crate::drawing::{Colour, Paint, Shape, figures, palette};
use crate::grid::Direction;

const SCENES: [(Scene, &str, &str, Key); 7] = [
    (Scene::Pacman, "Pacman", "Play Pacman, or watch an agent", Key::Num1),
    (Scene::TicTacToe, "Tic-tac-toe", "Play tic-tac-toe", Key::Num2),
    (Scene::Trees, "Trees", "Step through a game tree", Key::Num3),
    (Scene::Paths, "Paths", "Watch DFS, BFS and A*", Key::Num4),
    (Scene::Degrees, "Degrees", "Degrees of separation", Key::Num5),
    (Scene::Editor, "Editor", "Draw a level", Key::Num6),
    (Scene::Arena, "Arena", "Compare agents", Key::Num7),
];

pub const COUNT: usize = SCENES.len();

/// A button that is lower than this has an icon, and no name.
const NAMED_FROM: f32 = 50.0;

/// Each button has this `size`.
pub fn show(ui: &mut Ui, size: Vec2, shown: Scene, commands: &mut Commands) {
    for (scene, name, purpose, key) in SCENES {
        let button = button(ui, size, scene, name, shown)
            .on_hover_text(format!("{purpose} ({})", key.name()));
        if button.clicked() || keys::pressed(ui.ctx(), key) {
            drawer::set_open(ui.ctx(), false);
            commands.write_message(GoTo(scene));
        }
    }
}

fn button(ui: &mut Ui, size: Vec2, scene: Scene, name: &str, shown: Scene) -> Response {
    let is_current = scene == shown;
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let painter = ui.painter();
    if is_current || response.hovered() {
        painter.rect_filled(rect, 8.0, if is_current { theme::RAISED } else { theme::PANEL });
    }
    let colour = if is_current { palette::PACMAN } else { theme::MUTED.to_array() };
    let is_named = size.y >= NAMED_FROM;
    let lift = if is_named { 9.0 } else { 0.0 };
    mesh::paint(painter, icon(scene, colour), rect.center() - vec2(0.0, lift), 24.0);
    if is_named {
        let foot = rect.center_bottom() - vec2(0.0, 6.0);
        let font = FontId::proportional((size.x / 5.2).min(12.0).floor());
        let colour = if is_current { theme::TEXT } else { theme::MUTED };
        painter.text(foot, Align2::CENTER_BOTTOM, name, font, colour);
    }
    response
}

fn icon(scene: Scene, colour: Colour) -> Vec<Shape> {
    let line = |points: &[[f32; 2]]| Shape::new(Paint::Line(0.08), colour, points.iter().copied());
    let dots = |points: &[[f32; 2]]| {
        points.iter().map(|&at| Shape::disc(at, 0.14, colour)).chain([line(points)]).collect()
    };
    match scene {
        Scene::Pacman => figures::pacman(Direction::East, 0.2)
            .into_iter()
            .filter(|shape| shape.colour[3] == 255)
            .map(|shape| Shape { colour, ..shape })
            .collect(),
        Scene::TicTacToe => [-0.17, 0.17]
            .into_iter()
            .flat_map(|at| [line(&[[at, -0.5], [at, 0.5]]), line(&[[-0.5, at], [0.5, at]])])
            .collect(),
        Scene::Trees => dots(&[[-0.38, -0.35], [0.0, 0.35], [0.38, -0.35]]),
        Scene::Paths => vec![
            line(&[[-0.5, -0.4], [-0.15, -0.4], [-0.15, 0.05], [0.35, 0.05], [0.35, 0.3]]),
            Shape::disc([0.35, 0.35], 0.15, colour),
        ],
        Scene::Degrees => dots(&[[-0.45, -0.3], [-0.17, 0.3], [0.17, -0.3], [0.45, 0.3]]),
        Scene::Editor => vec![Shape::new(
            Paint::Loop(0.08),
            colour,
            [[-0.42, -0.42], [-0.34, -0.1], [0.22, 0.46], [0.46, 0.22], [-0.1, -0.34]],
        )],
        Scene::Arena => [(-0.33, -0.05), (0.0, 0.38), (0.33, 0.15)]
            .map(|(x, top)| figures::bar([x, -0.38], [x, top], 0.2, colour))
            .to_vec(),
    }
}
