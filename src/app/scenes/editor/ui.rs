//! The editor's interface.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};

use super::{Action, BoardView, LevelFlaws, Sketches, Tools, board, panel};
use crate::app::Scene;
use crate::app::ui::view::LeftButton;
use crate::app::ui::{Screen, panels, touch, widgets};

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut view: ResMut<BoardView>,
    sketches: Res<Sketches>,
    tools: Res<Tools>,
    flaws: Res<LevelFlaws>,
    mut was_painting: Local<bool>,
) -> Result {
    let commands = &mut commands;
    let mut root = screen.root()?;
    panels::side(&mut root, |ui| panel::show(ui, *tools, commands));
    header(&mut root, &sketches, commands);
    let caption = match flaws.latest() {
        Some(flaws) if flaws.messages.is_empty() => {
            let how = touch::wording(root.ctx(), "Press E to play it", "Tap Play to try it");
            format!("✔ This level can be won. {how}.")
        }
        Some(flaws) => format!("⚠ {}", flaws.messages.join(" ")),
        None => String::new(),
    };
    panels::caption(&mut root, &caption);
    screen.leave_to_board(&root);

    let area = view.show(&mut root, LeftButton::Edits);
    let drag = area.left_drag();
    if let Some(drag) = &drag {
        let (first, cell) = (area.viewport.cell(drag.from), area.viewport.cell(drag.to));
        commands.write_message(Action::Paint { first, cell });
        *was_painting = true;
    }
    if drag.is_none_or(|drag| !drag.goes_on) && std::mem::take(&mut *was_painting) {
        commands.write_message(Action::EndStroke);
    }
    let stranded = flaws.latest().map_or(&[][..], |flaws| &flaws.stranded);
    board::annotate(&area, sketches.content(), &tools.brush, stranded);
    Ok(())
}

fn header(root: &mut Ui, sketches: &Sketches, commands: &mut Commands) {
    let (width, height) = sketches.content().size();
    let subtitle =
        format!("{width} × {height}{}", if sketches.is_unsaved() { ", unsaved" } else { "" });
    panels::header(root, &sketches.origin().name, &subtitle, |ui| {
        let tip = "Play this level, or hand it to an agent; the same key comes back";
        if widgets::button(ui, "▶ Play", tip, Some(Key::E)) {
            commands.write_message(Action::TryOut(Scene::Pacman));
        }
        if widgets::button(ui, "Find a path", "Search this level in the path scene", None) {
            commands.write_message(Action::TryOut(Scene::Paths));
        }
        widgets::undo_buttons(ui, sketches, commands);
    });
}
