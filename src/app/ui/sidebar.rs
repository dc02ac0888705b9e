//! The narrow sidebar on the left, the strip of a lesson, and the keys that work in every scene.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Context, FontId, Key, Response, Sense, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{Areas, background, keys, theme, widgets};
use crate::app::lessons::{CurrentLesson, LESSONS, Lesson};
use crate::app::messages::{
    CancelJobs, CopyLink, EndLesson, GoTo, Notice, Notify, Open, OpenLink, OpenPath, Quit,
    ShowDialog,
};
use crate::app::render::mesh;
use crate::app::settings::Settings;
use crate::app::{Layer, Scene};
use crate::drawing::{Colour, Paint, Shape, figures, palette};
use crate::grid::Direction;
use crate::link::Link;
use crate::platform::IN_BROWSER;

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
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut areas: ResMut<Areas>,
    current: Res<State<Scene>>,
    lesson: Res<CurrentLesson>,
    settings: Res<Settings>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut root = background(context, "window", context.viewport_rect());
    let frame = egui::Frame::new().fill(theme::SIDEBAR).inner_margin(egui::Margin::symmetric(4, 8));
    let panel = egui::Panel::left("sidebar").resizable(false).exact_size(78.0).frame(frame);
    panel.show(&mut root, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (scene, name, purpose, key) in SCENES {
            let button = scene_button(ui, scene, name, *current.get())
                .on_hover_text(format!("{purpose} ({})", key.name()));
            if button.clicked() || keys::pressed(context, key) {
                commands.write_message(GoTo(scene));
            }
        }
        let upwards = egui::Layout::bottom_up(egui::Align::Center).with_cross_justify(true);
        ui.with_layout(upwards, |ui| menus(ui, &settings, &mut commands));
    });
    if let Some(lesson) = lesson.0 {
        lesson_strip(&mut root, lesson, &mut commands);
    }
    areas.scene = root.available_rect_before_wrap();
    shared_keys(context, &mut commands);
    Ok(())
}

fn shared_keys(context: &Context, commands: &mut Commands) {
    if keys::pressed_with_command(context, Key::O) {
        commands.write_message(ShowDialog::OpenFile);
    }
    if !IN_BROWSER && keys::pressed_with_command(context, Key::Q) {
        commands.write_message(Quit::Ask);
    }
    if let Some(text) = keys::pasted(context).filter(|text| Link::is_meant(text)) {
        commands.write_message(OpenLink(text));
    }
    if keys::pressed(context, Key::Escape) {
        commands.write_message(Notice::ClearAll);
        commands.write_message(CancelJobs);
    }
}

fn menus(ui: &mut Ui, settings: &Settings, commands: &mut Commands) {
    ui.spacing_mut().button_padding.x = 2.0;
    if widgets::button(ui, "Help", "List the keys", Some(Key::F1)) {
        commands.write_message(ShowDialog::Help);
    }
    if widgets::command_button(ui, "Copy link", "Copy a link to what is on the screen", Key::K) {
        commands.write_message(CopyLink);
    }
    let lessons = ui.menu_button("Lessons", |ui| lesson_menu(ui, commands));
    lessons.response.on_hover_text("Set up a classic experiment");
    let files = ui.menu_button("Open", |ui| file_menu(ui, settings, commands));
    files.response.on_hover_text("Open any supported file (Ctrl+O), or drop it on the window");
}

fn file_menu(ui: &mut Ui, settings: &Settings, commands: &mut Commands) {
    let tip = "A layout, replay, tree, graph, maze or weights (Ctrl+O)";
    if ui.button("Choose a file…").on_hover_text(tip).clicked() {
        commands.write_message(ShowDialog::OpenFile);
    }
    if ui.button("Paste a link…").on_hover_text("Open a link that someone sent you").clicked() {
        commands.write_message(ShowDialog::PasteLink);
    }
    for recent in &settings.recent {
        let path = Path::new(recent);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(recent).clicked() {
            commands.write_message(OpenPath(path.to_owned()));
        }
    }
}

fn lesson_menu(ui: &mut Ui, commands: &mut Commands) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for lesson in &LESSONS {
        if ui.button(lesson.title).on_hover_text(lesson.look_for).clicked()
            && let Some(opening) = commands.report((lesson.set_up)())
        {
            commands.write_message(Notice::ClearAll);
            commands.write_message(Open { lesson: Some(lesson), ..Open::new(opening) });
        }
    }
}

fn lesson_strip(root: &mut Ui, lesson: &Lesson, commands: &mut Commands) {
    let frame = theme::panel().fill(theme::RAISED).inner_margin(egui::Margin::symmetric(14, 6));
    let strip = egui::Panel::top("lesson").resizable(false).exact_size(52.0).frame(frame);
    let contents = |ui: &mut Ui| {
        if widgets::button(ui, "✖", "End the lesson", None) {
            commands.write_message(EndLesson);
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.colored_label(theme::colour(palette::CYAN), "Lesson");
            ui.add(egui::Label::new(lesson.look_for).wrap());
        });
    };
    strip.show(root, |ui| widgets::at_right(ui, contents));
}

fn scene_button(ui: &mut Ui, scene: Scene, name: &str, shown: Scene) -> Response {
    let current = scene == shown;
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
