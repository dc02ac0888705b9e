//! Picking a file in a browser: its own picker opens one, and a download needs only a name.

use std::path::PathBuf;

use bevy_egui::egui::{self, Context, Key};

use crate::app::ui::dialogs::{self, DialogStatus, Pick};
use crate::app::ui::widgets;
use crate::platform::browser::page;

pub struct FileDialog {
    /// The name of the download, if this is a save.
    name: Option<String>,
}

impl FileDialog {
    pub fn new(pick: Pick, _folder: Option<PathBuf>) -> Self {
        match pick {
            Pick::File | Pick::Python => page::pick_files(),
            Pick::Folder => page::pick_folder(),
            Pick::Name(name) => return Self { name: Some(name) },
        }
        Self { name: None }
    }

    /// With the download's name, in the frame in which it is given.
    pub fn show(&mut self, context: &Context) -> (DialogStatus, Option<PathBuf>) {
        let Some(name) = &mut self.name else { return (DialogStatus::Closed, None) };
        let mut picked = None;
        let status = dialogs::modal(context, "download", 380.0, |ui| {
            ui.heading("Save as a download");
            let field = egui::TextEdit::singleline(name).desired_width(f32::INFINITY).margin(4.0);
            widgets::row(ui, "File name", |ui| ui.add(field).request_focus());
            let buttons = ui.horizontal(|ui| {
                let save = ui.button("Save").on_hover_text("Download it (Enter)");
                let is_asked = save.clicked() || ui.input(|input| input.key_pressed(Key::Enter));
                if is_asked && !name.trim().is_empty() {
                    picked = Some(name.trim().replace(['/', '\\'], "-").into());
                }
                ui.button("Cancel").on_hover_text("Do not save (Esc)").clicked()
            });
            buttons.inner || picked.is_some()
        });
        (status, picked)
    }
}
