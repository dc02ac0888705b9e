//! The menu for sound and for presenting, and their keys.

use bevy::prelude::Commands;
use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{self, Context, Key, PopupCloseBehavior, Ui};

use super::{appearance, keys, room, widgets};
use crate::app::Scene;
use crate::app::messages::{Notice, Notify, ShowDialog, ToggleFullScreen, Tone};
use crate::app::settings::Settings;
use crate::drawing::palette::Theme;
use crate::sound::Sound;

const SOUND_NOTICES: [&str; 2] = ["The sound is on.", "The sound is off."];

pub fn keys(context: &Context, scene: Scene, settings: &mut Settings, commands: &mut Commands) {
    // The editor is silent, and has a use of its own for M.
    if scene != Scene::Editor && keys::pressed(context, Key::M) {
        commands.write_message(Notice::Dismiss(SOUND_NOTICES[usize::from(settings.muted)].into()));
        settings.muted = !settings.muted;
        commands.announce(Tone::Success, SOUND_NOTICES[usize::from(settings.muted)]);
    }
    if keys::pressed(context, Key::F2) {
        settings.theme = if settings.theme == Theme::Dark { Theme::Light } else { Theme::Dark };
    }
    settings.large_text ^= keys::pressed(context, Key::F4);
    if keys::pressed(context, Key::F11) {
        commands.write_message(ToggleFullScreen);
    }
}

pub fn menu(ui: &mut Ui, settings: &mut Settings, commands: &mut Commands) {
    let title = if room::is_compact(ui.ctx()) { "⚙" } else { "Options" };
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) =
        MenuButton::new(title).config(stays_open).ui(ui, |ui| entries(ui, settings, commands));
    button.on_hover_text("Sound, the theme, larger text and full screen");
}

fn entries(ui: &mut Ui, settings: &mut Settings, commands: &mut Commands) {
    ui.set_width(230.0);
    let slider = egui::Slider::new(&mut settings.volume, 0..=100).show_value(false);
    let volume = widgets::row(ui, "Volume", |ui| ui.add(slider).on_hover_text("How loud it is"));
    if volume.drag_stopped() {
        settings.muted = false;
        settings.at_volume(Sound::Catch).map(|sample| commands.write_message(sample));
    }
    widgets::check(ui, &mut settings.muted, "Mute", "Turn the sound off (M)");
    let themes = [
        (Theme::Dark, "Dark", "The usual look (F2)"),
        (Theme::Light, "Light", "For a bright room (F2)"),
    ];
    widgets::row(ui, "Theme", |ui| widgets::segments(ui, &mut settings.theme, &themes));
    if appearance::has_room_for_larger_text(ui.ctx()) {
        widgets::check(ui, &mut settings.large_text, "Larger text", "For a projector (F4)");
    }
    if widgets::button(ui, "Full screen", "Fill the screen, or go back (F11)", None) {
        commands.write_message(ToggleFullScreen);
        ui.close();
    }
    // A phone's bar has no room for it.
    if room::is_narrow(ui.ctx()) && widgets::button(ui, "Help", "List the gestures", None) {
        commands.write_message(ShowDialog::Help);
        ui.close();
    }
}
