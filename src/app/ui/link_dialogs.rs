//! The dialogs that hand a link over, and take one in.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Context, Key};

use super::dialogs::{self, DialogStatus};
use super::{theme, widgets};
use crate::app::messages::OpenLink;
use crate::app::settings::Settings;
use crate::link;
use crate::support::text::count;

const WIDTH: f32 = 520.0;

pub struct CopyDialog {
    fragment: String,
    /// What was last copied.
    address: String,
}

impl CopyDialog {
    pub fn new(fragment: String) -> Self {
        Self { fragment, address: String::new() }
    }

    pub fn show(&mut self, context: &Context, settings: &mut Settings) -> DialogStatus {
        let mut site = settings.site();
        let address = link::address(&site, &self.fragment);
        if self.address != address {
            context.copy_text(address.clone());
            self.address = address;
        }
        dialogs::modal(context, "link", WIDTH, |ui| {
            ui.heading("The link is copied");
            theme::card().show(ui, |ui| {
                ui.add(egui::Label::new(egui::RichText::new(&self.address).monospace()).truncate());
            });
            let length = count(self.address.len() as u64);
            widgets::note(ui, format!("It has {length} characters."));
            let field = egui::TextEdit::singleline(&mut site).hint_text("https://").margin(4.0);
            let tip = "The address at which Plyground's web site is hosted";
            let field = widgets::row(ui, "Site", |ui| ui.add(field.desired_width(f32::INFINITY)));
            if field.on_hover_text(tip).changed() {
                settings.site = Some(site.trim().to_owned());
            }
            widgets::note(
                ui,
                if site.trim().is_empty() {
                    "Name a site, and the link opens there in a browser. Without one, it opens from the Open menu."
                } else {
                    "The link opens that site in a browser. It also opens from the Open menu."
                },
            );
            ui.button("Close").on_hover_text("Close (Esc)").clicked()
        })
    }
}

pub fn paste(context: &Context, typed: &mut String, commands: &mut Commands) -> DialogStatus {
    dialogs::modal(context, "paste", WIDTH, |ui| {
        ui.heading("Open a link");
        let field = egui::TextEdit::singleline(typed).hint_text("Paste it here").margin(6.0);
        ui.add(field.desired_width(f32::INFINITY)).request_focus();
        let buttons = ui.horizontal(|ui| {
            let open = ui.button("Open").on_hover_text("Show what the link holds (Enter)");
            let is_asked = open.clicked() || ui.input(|input| input.key_pressed(Key::Enter));
            let opens = is_asked && !typed.trim().is_empty();
            if opens {
                commands.write_message(OpenLink(typed.clone()));
            }
            ui.button("Cancel").on_hover_text("Close (Esc)").clicked() || opens
        });
        buttons.inner
    })
}
