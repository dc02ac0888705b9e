//! The chain of people and films, as a picture.

use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2, vec2};

use super::{Action, Degrees, Form, panel, spread};
use crate::app::ui::timeline::Timeline;
use crate::app::ui::view::{BoardArea, LeftButton};
use crate::app::ui::{Screen, labels, panels, theme};
use crate::drawing::{Point, palette};
use crate::jobs::NamedLink;

/// People per row of the chain.
const ROW: usize = 3;

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut form: ResMut<Form>,
    degrees: Res<Degrees>,
) -> Result {
    let mut root = screen.root()?;
    panels::side(&mut root, |ui| panel::show(ui, &degrees, &mut form.names, &mut commands));
    panels::title_only(&mut root, &degrees.headline(), &degrees.name());
    let step = degrees.stepper.position();
    if let Some(chain) = degrees.chain() {
        if let Some(command) = Timeline::of_steps(&degrees.stepper).show(&mut root) {
            commands.write_message(Action::Transport(command));
        }
        panels::caption(&mut root, &spread::sentence(chain, step));
    }
    screen.leave_to_board(&root);
    if let Some(chain) = degrees.chain().filter(|chain| step < spread::steps(chain)) {
        spread::show(&mut root, &mut form.view, chain, step);
        return Ok(());
    }

    let links = degrees.chain().and_then(|chain| chain.links.as_deref()).unwrap_or_default();
    let points: Vec<Pos2> = (0..=links.len()).map(|place| point_of(place).into()).collect();
    form.view.bounds = egui::Rect::from_points(&points).expand2(vec2(1.3, 1.4));
    let area = form.view.show(&mut root, LeftButton::Pans);
    let Some((first, _)) = degrees.ends[0].person().zip(degrees.ends[1].person()) else {
        let advice = "Type two names in the panel,\nto see the films that link them.";
        labels::label(&area.painter, area.viewport.rect.center(), advice, 16.0, theme::MUTED);
        return Ok(());
    };
    for (place, link) in links.iter().enumerate() {
        paint_film(&area, place, link);
    }
    let names = std::iter::once(&first.name).chain(links.iter().map(|link| &link.person));
    for (place, name) in names.enumerate() {
        paint_person(&area, place, name);
    }
    Ok(())
}

/// The chain winds down the board, left to right and back.
fn point_of(place: usize) -> Point {
    let (row, along) = (place / ROW, place % ROW);
    [3.8 * if row % 2 == 0 { along } else { ROW - 1 - along } as f32, -3.1 * row as f32]
}

fn text_size(area: &BoardArea) -> f32 {
    (0.22 * area.viewport.scale).clamp(11.0, 24.0)
}

/// The line from one person to the next.
fn paint_film(area: &BoardArea, place: usize, link: &NamedLink) {
    let BoardArea { viewport, painter, .. } = area;
    let ends = [place, place + 1].map(|place| viewport.place(point_of(place)));
    painter.line_segment(ends, (2.5, theme::colour(palette::WALL_EDGE)));

    let colour = theme::colour(palette::FOOD);
    let font = egui::FontId::proportional((text_size(area) - 2.0).round());
    let text = format!("{}\n{}", link.title, link.year);
    let mut job = egui::text::LayoutJob::simple(text, font, colour, 2.1 * viewport.scale);
    job.halign = egui::Align::Center;
    let galley = painter.layout_job(job);
    // On the way down, it keeps clear of the name above it.
    let middle = ends[0].lerp(ends[1], if ends[0].x == ends[1].x { 0.58 } else { 0.5 });
    let top = middle - vec2(0.0, galley.size().y / 2.0);
    painter.rect_filled(galley.rect.translate(top.to_vec2()).expand(5.0), 6.0, theme::RAISED);
    painter.galley(top, galley, colour);
}

fn paint_person(area: &BoardArea, place: usize, name: &str) {
    let BoardArea { viewport, painter, .. } = area;
    let at = viewport.place(point_of(place));
    painter.circle(
        at,
        0.48 * viewport.scale,
        theme::PANEL,
        (3.0, theme::colour(palette::ghost(place + 1))),
    );
    let initials: String =
        name.split_whitespace().filter_map(|word| word.chars().next()).take(2).collect();
    labels::label(painter, at, initials, 0.34 * viewport.scale, theme::TEXT);
    labels::tag(painter, at + vec2(0.0, 0.76 * viewport.scale), name, text_size(area), theme::TEXT);
}
