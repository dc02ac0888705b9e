//! The dialogs that hand a link over, and take one in.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Context, Key};

use super::dialogs::{self, DialogStatus};
use super::{theme, widgets};
use crate::app::messages::OpenLink;
use crate::app::settings::Settings;
use crate::link::{Link, NO_SITE};
use crate::support::text::count;

const WIDTH: f32 = 520.0;

pub struct CopyDialog {
    link: Link,
    /// The site that the link was last copied for.
    site: Option<String>,
    address: String,
}

impl CopyDialog {
    /// Fails if what is on the screen does not fit in a link.
    pub fn new(link: Link) -> crate::Result<Self> {
        Ok(Self { address: link.to_address(NO_SITE)?, link, site: None })
    }

    pub fn show(&mut self, context: &Context, settings: &mut Settings) -> DialogStatus {
        let mut site = settings.site();
        if self.site.as_ref() != Some(&site) {
            self.address = self.link.to_address(&site).unwrap_or_default();
            self.site = Some(site.clone());
            context.copy_text(self.address.clone());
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
