//! Choosing a level by its picture.

use std::path::Path;

use bevy_egui::egui::{
    Align2, Context, FontId, Sense, vec2, {self},
};

use crate::app::desk::Desk;
use crate::app::jobs::Derived;
use crate::app::render::board;
use crate::app::ui::{labels, theme, widgets};
use crate::launch::Opening;
use crate::pacman::{BUILT_IN, Level, State, layouts_in};
use crate::platform::files;
use crate::{Document, Result};

const CARD: egui::Vec2 = vec2(204.0, 158.0);
const COLUMNS: usize = 4;

struct Card {
    name: String,
    about: String,
    level: Result<(Level, State)>,
}

#[derive(Default)]
pub struct Browser(Derived<(), Vec<Card>>);

fn card(name: String, about: String, level: Result<Level>) -> Card {
    Card {
        name,
        about,
        level: level.map(|level| (level.clone(), State::new(level.layout, usize::MAX))),
    }
}

impl Browser {
    /// Returns whether it stays open.
    pub fn show(&mut self, context: &Context, desk: &mut Desk) -> bool {
        self.0.want((), || {
            |limits: &crate::search::Limits| {
                let mut cards: Vec<Card> = BUILT_IN
                    .iter()
                    .map(|level| {
                        card(level.name.to_owned(), level.purpose.to_owned(), Ok(level.level()))
                    })
                    .collect();
                for path in ["layouts", "levels"]
                    .into_iter()
                    .flat_map(|folder| layouts_in(Path::new(folder)))
                {
                    limits.check(0)?;
                    cards.push(card(
                        files::stem(&path),
                        path.display().to_string(),
                        Level::read(&path),
                    ));
                }
                Ok(cards)
            }
        });
        let mut picked = false;
        let modal = egui::Modal::new("levels".into()).show(context, |ui| {
            ui.set_width(COLUMNS as f32 * (CARD.x + 8.0));
            ui.heading("Levels");
            widgets::note(ui, "The built-in levels, then those in layouts/ and levels/ of the current folder. Esc closes.");
            let Some(cards) = self.0.latest() else { return widgets::busy(ui, "Reading") };
            let height = context.viewport_rect().height() - 140.0;
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(500.0)).show_rows(ui, CARD.y, cards.len().div_ceil(COLUMNS), |ui, rows| {
                for row in cards.chunks(COLUMNS).skip(rows.start).take(rows.len()) {
                    ui.horizontal(|ui| row.iter().for_each(|card| picked |= card.show(ui, desk)));
                }
            });
        });
        !picked && !modal.should_close()
    }
}

impl Card {
    /// Returns whether it was picked.
    fn show(&self, ui: &mut egui::Ui, desk: &mut Desk) -> bool {
        let (rect, response) = ui.allocate_exact_size(CARD, Sense::CLICK);
        let painter = ui.painter_at(rect);
        painter.rect_filled(
            rect,
            8.0,
            if response.hovered() { theme::SELECTED } else { theme::RAISED },
        );
        painter.text(
            rect.center_bottom() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            &self.name,
            FontId::proportional(14.0),
            theme::TEXT,
        );
        let picture = rect.shrink(6.0).with_max_y(rect.bottom() - 28.0);
        match &self.level {
            Ok((_, state)) => board::thumbnail(&painter, picture, state),
            Err(_) => {
                labels::label(&painter, picture.center(), "⚠ does not load", 14.0, theme::MUTED)
            }
        }
        let clicked = response.on_hover_text(&self.about).clicked();
        if let Some((level, _)) = clicked.then(|| desk.report(self.level.clone())).flatten() {
            desk.banners.clear();
            desk.open(Opening::Document(
                Document::Level(level.clone()),
                level.path.unwrap_or_default(),
            ));
        }
        clicked
    }
}
