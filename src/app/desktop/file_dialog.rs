//! Picking a file on a desktop.

use std::path::PathBuf;

use bevy_egui::egui::{Align2, Context};
use egui_file_dialog::DialogState;

use crate::app::ui::dialogs::{DialogStatus, Pick};

pub struct FileDialog(egui_file_dialog::FileDialog);

impl FileDialog {
    /// It starts in `folder`, or else in the current one.
    pub fn new(pick: Pick, folder: Option<PathBuf>) -> Self {
        let folder = folder.or_else(|| std::env::current_dir().ok());
        let (title, name) = match &pick {
            Pick::File => ("Open", ""),
            Pick::Folder => ("Open a folder", ""),
            Pick::Python => ("Run a Python file", ""),
            Pick::Name(name) => ("Save", name.as_str()),
        };
        let mut dialog = egui_file_dialog::FileDialog::new()
            .title(title)
            .initial_directory(folder.unwrap_or_default())
            .default_file_name(name)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([720.0, 440.0]);
        match pick {
            Pick::File | Pick::Python => dialog.pick_file(),
            Pick::Folder => dialog.pick_directory(),
            Pick::Name(_) => dialog.save_file(),
        }
        Self(dialog)
    }

    /// With the path, in the frame in which one is picked.
    pub fn show(&mut self, context: &Context) -> (DialogStatus, Option<PathBuf>) {
        self.0.update(context);
        let picked = self.0.take_picked();
        let is_open = *self.0.state() == DialogState::Open;
        (if is_open { DialogStatus::Open } else { DialogStatus::Closed }, picked)
    }
}
