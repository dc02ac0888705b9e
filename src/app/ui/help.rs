//! The overlay that lists the keys.

use bevy_egui::egui;

use super::dialogs::{self, DialogStatus};
use super::theme;
use crate::drawing::palette;

const KEYS: [(&str, &str); 20] = [
    ("1 to 7", "Change scene"),
    ("Space", "Play or pause"),
    (", and .", "Step back and forward"),
    ("Home, End", "Go to the start or the end"),
    ("R, N", "Restart; take a new seed, an empty board or a random tree"),
    ("C", "Carry on differently from an earlier move"),
    ("Arrows or WASD", "Steer (Q stops Pacman); with two players, WASD is the ghost"),
    ("Arrows, Enter", "Pick and mark a square in tic-tac-toe"),
    ("H, V, P", "Hint; tic-tac-toe's values; practice on a tree"),
    ("I", "Switch between the settings and the inspector"),
    ("T", "Switch between the board and the search tree"),
    ("L", "Browse levels"),
    ("E", "Go from the editor to the game, and back"),
    ("Wheel, + and -", "Zoom; drag to pan, F to fit. With Ctrl, + and - size the text"),
    ("Ctrl+O, Ctrl+S", "Open and save"),
    ("Ctrl+K, Ctrl+V", "Copy a link to what is on the screen; open a copied link"),
    ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
    ("Esc", "Cancel what you are waiting for, and dismiss banners"),
    ("F3", "Show the frame rate in the title bar"),
    ("F1, Ctrl+Q", "This help; quit"),
];

pub fn show(context: &egui::Context) -> DialogStatus {
    dialogs::modal(context, "help", 560.0, |ui| {
        ui.heading("Keys");
        egui::Grid::new("keys").spacing([24.0, 3.0]).show(ui, |ui| {
            for (keys, effect) in KEYS {
                ui.colored_label(theme::colour(palette::PACMAN), keys);
                ui.label(effect);
                ui.end_row();
            }
        });
        ui.button("Close").on_hover_text("Close (Esc)").clicked()
    })
}
