//! The narrow sidebar on the left: the scenes, files, lessons and help.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, FontId, Key, Response, Sense, Ui, vec2, {self},
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::desk::{Desk, Request};
use crate::app::lessons::{
    LESSONS, {self},
};
use crate::app::render::mesh;
use crate::app::ui::{help, theme, widgets};
use crate::app::{Layer, Scene};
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

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (theme::install.run_if(run_once), sidebar).chain().in_set(Layer::Sidebar),
    );
}

fn sidebar(
    mut contexts: EguiContexts,
    mut desk: ResMut<Desk>,
    current: Res<State<Scene>>,
    mut helping: Local<bool>,
) -> Result {
    let context = contexts.ctx_mut()?;
    desk.room = context.viewport_rect();
    let mut root = Ui::new(
        context.clone(),
        "shell".into(),
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(desk.room),
    );
    let frame = egui::Frame::new().fill(theme::SIDEBAR).inner_margin(egui::Margin::symmetric(4, 8));
    egui::Panel::left("sidebar").resizable(false).exact_size(78.0).frame(frame).show(
        &mut root,
        |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (scene, name, purpose, key) in SCENES {
                let button = scene_button(ui, scene, name, scene == *current.get())
                    .on_hover_text(format!("{purpose} ({})", key.name()));
                if button.clicked() || widgets::pressed(context, key) {
                    desk.lesson.take_if(|_| scene != *current.get());
                    desk.requests.push(Request::Go(scene));
                }
            }
            ui.with_layout(
                egui::Layout::bottom_up(egui::Align::Center).with_cross_justify(true),
                |ui| {
                    ui.spacing_mut().button_padding.x = 2.0;
                    *helping ^= widgets::button(ui, "Help", "List the keys", Some(Key::F1));
                    ui.menu_button("Lessons", |ui| lesson_menu(ui, &mut desk))
                        .response
                        .on_hover_text("Set up a classic experiment");
                    ui.menu_button("Open", |ui| files(ui, &mut desk)).response.on_hover_text(
                        "Open any supported file (Ctrl+O), or drop it on the window",
                    );
                },
            );
        },
    );
    desk.lesson.take_if(|lesson| lessons::strip(&mut root, lesson));
    desk.room = root.available_rect_before_wrap();
    if widgets::pressed_with_command(context, Key::O) {
        desk.requests.push(Request::AskForFile);
    }
    if *helping {
        *helping = !help::show(context);
    }
    Ok(())
}

fn files(ui: &mut Ui, desk: &mut Desk) {
    if ui
        .button("Choose a file…")
        .on_hover_text("A layout, replay, tree, graph, maze or weights (Ctrl+O)")
        .clicked()
    {
        desk.requests.push(Request::AskForFile);
    }
    for recent in &desk.settings.recent {
        let path = Path::new(recent);
        if ui
            .button(path.file_name().unwrap_or_default().to_string_lossy())
            .on_hover_text(recent)
            .clicked()
        {
            desk.requests.push(Request::OpenFile(path.to_owned()));
        }
    }
}

fn lesson_menu(ui: &mut Ui, desk: &mut Desk) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for lesson in &LESSONS {
        if ui.button(lesson.title).on_hover_text(lesson.look_for).clicked()
            && let Some(opening) = desk.report((lesson.set_up)())
        {
            desk.banners.clear();
            desk.open(opening);
            desk.lesson = Some(lesson);
        }
    }
}

fn scene_button(ui: &mut Ui, scene: Scene, name: &str, current: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 58.0), Sense::CLICK);
    let painter = ui.painter();
    if current || response.hovered() {
        painter.rect_filled(rect, 8.0, if current { theme::RAISED } else { theme::PANEL });
    }
    let colour = if current { palette::PACMAN } else { theme::MUTED.to_array() };
    mesh::paint(painter, icon(scene, colour), rect.center() - vec2(0.0, 9.0), 24.0);
    let text = if current { theme::TEXT } else { theme::MUTED };
    painter.text(
        rect.center_bottom() - vec2(0.0, 6.0),
        Align2::CENTER_BOTTOM,
        name,
        FontId::proportional(12.0),
        text,
    );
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
