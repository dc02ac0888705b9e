//! The overlay that lists the keys, or the gestures.

use bevy_egui::egui::{self, Context, Ui};

use super::dialogs::{self, DialogStatus};
use super::{keys, room, theme, touch};
use crate::drawing::palette;
use crate::platform::IN_BROWSER;

const KEYS: &[(&str, &str)] = &[
    ("1 to 7", "Change scene"),
    ("Space", "Play or pause"),
    (", and .", "Step back and forward"),
    ("Page Down, Page Up", "A clicker's keys: step, and go through the lessons"),
    ("[ and ], U", "The lesson before and the next; its answer"),
    ("Home, End", "Go to the start or the end"),
    ("R, N", "Restart; take a new seed, board or tree, or run your search again"),
    ("D, S", "Go to where two searches or games first differ; the arena's side by side"),
    ("C", "Carry on differently from an earlier move"),
    ("Arrows or WASD", "Steer (Q stops Pacman); with two players, WASD is the ghost"),
    ("Arrows, Enter", "Pick and mark a square in tic-tac-toe"),
    ("H, V, P", "Hint; tic-tac-toe's values; practise a search (C checks, S shows the answer)"),
    ("I", "Switch between the settings and the inspector"),
    ("T", "Switch between the board and the search tree"),
    ("Y", "Review the game; J is the next mistake, X the fatal move, C a retry, B back"),
    ("G, L", "Pacman's menu, with the campaign; browse levels"),
    ("E", "Build a tree, a graph or terrain; go from the editor to the game, and back"),
    ("Wheel, + and -", "Zoom; drag to pan, F to fit. With Ctrl, + and - size the text"),
    ("Ctrl+O, Ctrl+S, Ctrl+E", "Open; save; save a picture"),
    ("Ctrl+K, Ctrl+V", "Copy a link to what is on the screen; open a copied link"),
    ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
    ("Esc", "Cancel what you are waiting for, and dismiss banners"),
    ("M, F2, F4, F11", "Mute; the light theme; larger text; full screen"),
    ("F3", "Show the frame rate in the title"),
    if IN_BROWSER { ("F1", "This help") } else { ("F1, Ctrl+Q", "This help; quit") },
];

const GESTURES: &[(&str, &str)] = &[
    ("Swipe", "Steer Pacman. You can turn again without lifting your finger"),
    ("Tap", "Mark a square, open a node of a tree, or pick a leaf to change"),
    ("Drag", "Move along the timeline, draw walls or edges, or move a start or a goal"),
    ("Pinch", "Zoom in and out. Two fingers also move the board"),
    ("Press and hold", "See what a button does"),
];

pub fn show(context: &Context) -> DialogStatus {
    let (title, rows) =
        if touch::is_used(context) { ("Gestures", GESTURES) } else { ("Keys", KEYS) };
    dialogs::modal(context, "help", 560.0, |ui| {
        ui.heading(title);
        let height = context.viewport_rect().height() - 130.0;
        let scroll = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        scroll.show(ui, |ui| table(ui, rows));
        ui.button("Close").on_hover_text("Close (Esc)").clicked()
    })
}

fn table(ui: &mut Ui, rows: &[(&str, &str)]) {
    let command = keys::command_name(ui.ctx());
    let gaps = if room::is_narrow(ui.ctx()) { [10.0, 10.0] } else { [24.0, 3.0] };
    egui::Grid::new("keys").num_columns(2).min_row_height(22.0).spacing(gaps).show(ui, |ui| {
        for (input, effect) in rows {
            ui.colored_label(theme::colour(palette::PACMAN), input.replace("Ctrl", command));
            ui.add(egui::Label::new(effect.replace("Ctrl", command)).wrap());
            ui.end_row();
        }
    });
}
