//! Messages that float above a scene.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{Areas, theme, widgets};
use crate::app::messages::{Notice, Tone};
use crate::app::saving::Saves;
use crate::app::{Layer, Phase};
use crate::drawing::palette;
use crate::platform::wake;

const MOST_BANNERS: usize = 3;
/// How long good news stays up.
const BRIEFLY: Duration = Duration::from_secs(4);

pub fn plugin(app: &mut App) {
    app.init_resource::<Banners>()
        .add_systems(Update, take_notices.in_set(Phase::Render))
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Overlay));
}

#[derive(Resource, Default, Deref, DerefMut)]
struct Banners(Vec<Banner>);

struct Banner {
    tone: Tone,
    text: String,
    since: Duration,
}

fn take_notices(
    mut banners: ResMut<Banners>,
    mut notices: ResMut<Messages<Notice>>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed();
    for notice in notices.drain() {
        match notice {
            Notice::Show(tone, text) => {
                banners.retain(|banner| banner.text != text);
                banners.push(Banner { tone, text, since: now });
            }
            Notice::Dismiss(text) => banners.retain(|banner| banner.text != text),
            Notice::ClearAll => banners.clear(),
        }
    }
    let surplus = banners.len().saturating_sub(MOST_BANNERS);
    banners.drain(..surplus);
    banners.retain(|banner| banner.tone != Tone::Success || now - banner.since < BRIEFLY);
    if banners.iter().any(|banner| banner.tone == Tone::Success) {
        wake::soon();
    }
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    areas: Res<Areas>,
    banners: Res<Banners>,
    saves: Res<Saves>,
) -> Result {
    if banners.is_empty() && saves.under_way().next().is_none() {
        return Ok(());
    }
    let area = egui::Area::new("banners".into())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(areas.board.center_top() + egui::vec2(0.0, 6.0));
    let context = contexts.ctx_mut()?;
    // They must not go under the drawer.
    context.move_to_top(area.layer());
    area.show(context, |ui| {
        ui.set_width((areas.board.width() - 48.0).clamp(200.0, 760.0));
        for banner in banners.iter() {
            banner.show(ui, &mut commands);
        }
        for name in saves.under_way() {
            theme::card().show(ui, |ui| widgets::busy(ui, &format!("Saving {name}")));
        }
    });
    Ok(())
}

impl Banner {
    fn show(&self, ui: &mut Ui, commands: &mut Commands) {
        let (word, colour) = match self.tone {
            Tone::Success => ("Done", palette::GOOD),
            Tone::Warning => ("Note", palette::ORANGE),
            Tone::Error => ("Error", palette::BAD),
        };
        theme::card().stroke((1.0, theme::colour(colour))).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(word).color(theme::colour(colour)));
                let close = widgets::at_right(ui, |ui| ui.small_button("✖"));
                if close.on_hover_text("Dismiss (Esc)").clicked() {
                    commands.write_message(Notice::Dismiss(self.text.clone()));
                }
            });
            let (first, rest) = self.text.split_once('\n').unwrap_or((&self.text, ""));
            ui.label(first);
            if !rest.is_empty() {
                let scroll = egui::ScrollArea::vertical().id_salt(&self.text).max_height(180.0);
                // A traceback ends with what went wrong.
                scroll
                    .stick_to_bottom(rest.starts_with("Traceback"))
                    .show(ui, |ui| ui.monospace(rest));
            }
        });
    }
}
