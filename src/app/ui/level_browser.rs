//! Choosing a level by its picture.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align2, Context, FontId, Sense, Ui, vec2};

use super::dialogs::{self, DialogStatus};
use super::{labels, theme, thumbnail, widgets};
use crate::Document;
use crate::app::jobs::{Derived, Jobs};
use crate::app::messages::{Notice, Notify, Open};
use crate::jobs::{LevelCard, ListLevels};
use crate::launch::Opening;
use crate::platform::IN_BROWSER;

const CARD: egui::Vec2 = vec2(204.0, 158.0);
const MOST_COLUMNS: usize = 4;

#[derive(Default)]
pub struct LevelBrowser(Derived<(), Vec<LevelCard>>);

impl LevelBrowser {
    pub fn read_levels(&mut self, jobs: &mut Jobs) {
        self.0.want(jobs, (), || ListLevels);
    }

    pub fn show(&self, context: &Context, commands: &mut Commands) -> DialogStatus {
        dialogs::modal(context, "levels", MOST_COLUMNS as f32 * (CARD.x + 8.0), |ui| {
            ui.heading("Levels");
            let about = if IN_BROWSER {
                "The built-in levels. Open one of your own from the Open menu."
            } else {
                "The built-in levels, then those in layouts/ and levels/ of the current folder. Esc closes."
            };
            widgets::note(ui, about);
            let cards = widgets::awaited(ui, "Reading", self.0.latest_result());
            let Some(picked) = cards.and_then(|cards| pick(ui, cards)) else { return false };
            if let Some((level, _)) = commands.report(picked.level.clone()) {
                let path = level.path.clone().unwrap_or_default();
                commands.write_message(Notice::ClearAll);
                commands.write_message(Open::new(Opening::Document(Document::Level(level), path)));
            }
            true
        })
    }
}

fn pick<'a>(ui: &mut Ui, cards: &'a [LevelCard]) -> Option<&'a LevelCard> {
    let height = ui.ctx().viewport_rect().height() - 140.0;
    let scroll =
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(500.0));
    let columns = ((ui.available_width() / CARD.x).round() as usize).clamp(2, MOST_COLUMNS);
    let size = CARD * (ui.available_width() / columns as f32 - 8.0).min(CARD.x) / CARD.x;
    let mut picked = None;
    scroll.show_rows(ui, size.y, cards.len().div_ceil(columns), |ui, rows| {
        for row in cards.chunks(columns).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| {
                for card in row {
                    if card_button(ui, card, size).clicked() {
                        picked = Some(card);
                    }
                }
            });
        }
    });
    picked
}

fn card_button(ui: &mut Ui, card: &LevelCard, size: egui::Vec2) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let painter = ui.painter_at(rect);
    painter.rect_filled(
        rect,
        8.0,
        if response.hovered() { theme::SELECTED } else { theme::RAISED },
    );
    let foot = rect.center_bottom() - vec2(0.0, 6.0);
    painter.text(foot, Align2::CENTER_BOTTOM, &card.name, FontId::proportional(14.0), theme::TEXT);
    let picture = rect.shrink(6.0).with_max_y(rect.bottom() - 28.0);
    match &card.level {
        Ok((_, state)) => thumbnail::pacman(&painter, picture, state),
        Err(_) => labels::label(&painter, picture.center(), "⚠ does not load", 14.0, theme::MUTED),
    }
    response.on_hover_text(&card.about)
}
