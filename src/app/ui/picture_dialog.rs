//! Choosing what a picture shows, before it is saved.

use bevy::prelude::Commands;
use bevy_egui::egui::{Context, Key, Ui};

use super::dialogs::{self, DialogStatus};
use super::widgets;
use crate::app::messages::{Notify, ShowDialog};
use crate::drawing::palette::Theme;
use crate::drawing::picture::{Fonts, Picture, Stage};
use crate::jobs::Export;
use crate::output::Kind;

pub fn button(ui: &mut Ui, commands: &mut Commands, picture: impl FnOnce() -> Picture) {
    if widgets::command_button(ui, "Picture…", "Save this as SVG or PNG", Key::E) {
        commands.write_message(ShowDialog::Picture(picture().into()));
    }
}

pub struct PictureDialog {
    picture: Picture,
    /// The step that is on the screen, unless that is the last.
    step: Option<usize>,
}

impl PictureDialog {
    pub fn new(picture: Picture, theme: Theme) -> Self {
        let step = if let Stage::Step(step) = picture.stage { Some(step) } else { None };
        let step = step.filter(|&step| Some(step) < picture.subject.steps());
        let stage = match picture.stage {
            Stage::Worksheet if picture.subject.can_be_worksheet() => Stage::Worksheet,
            _ => step.map_or(Stage::Key, Stage::Step),
        };
        Self { picture: Picture { stage, theme, ..picture }, step }
    }

    pub fn show(&mut self, context: &Context, commands: &mut Commands) -> DialogStatus {
        dialogs::modal(context, "picture", 380.0, |ui| {
            ui.heading("Save a picture");
            self.stages(ui);
            widgets::section(ui, "Theme");
            let themes = [
                (Theme::Dark, "Dark", "For a dark slide"),
                (Theme::Light, "Light", "For print, or a light slide"),
            ];
            ui.horizontal(|ui| widgets::segments(ui, &mut self.picture.theme, &themes));
            ui.add_space(10.0);
            ui.horizontal(|ui| self.buttons(ui, commands)).inner
        })
    }

    fn stages(&mut self, ui: &mut Ui) {
        if self.picture.subject.steps().is_none() {
            return;
        }
        let now = self
            .step
            .map(|step| (Stage::Step(step), "This step", "The search as it stands on the screen"));
        let blank = self.picture.subject.can_be_worksheet().then_some((
            Stage::Worksheet,
            "Worksheet",
            "The blank exercise",
        ));
        let key = (Stage::Key, "Answer key", "The finished search");
        let stages: Vec<_> = now.into_iter().chain(blank).chain([key]).collect();
        widgets::section(ui, "Show");
        ui.horizontal(|ui| widgets::segments(ui, &mut self.picture.stage, &stages));
    }

    /// Returns whether the dialog is done.
    fn buttons(&self, ui: &mut Ui, commands: &mut Commands) -> bool {
        let part = match self.picture.stage {
            Stage::Worksheet => "-worksheet".to_owned(),
            Stage::Step(step) => format!("-step-{step}"),
            Stage::Key if self.picture.subject.steps().is_some() => "-key".to_owned(),
            Stage::Key => String::new(),
        };
        let kinds = [
            (Kind::Svg, "svg", "Save SVG…", "Sharp at any size, with text that you can edit"),
            (Kind::Png, "png", "Save PNG…", "Any program can show it"),
        ];
        let mut is_done = false;
        for (kind, ending, text, tip) in kinds {
            if widgets::button(ui, text, tip, None) {
                let name =
                    format!("{}{part}.{ending}", self.picture.name.replace(['/', '\\'], "-"));
                commands.save_as(
                    name,
                    Export::Picture(self.picture.clone().into(), kind, Fonts::built_in()),
                );
                is_done = true;
            }
        }
        widgets::button(ui, "Cancel", "Do not save (Esc)", None) || is_done
    }
}
