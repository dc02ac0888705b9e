//! The chain of people and films, as a picture.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{
    Pos2, vec2, {self},
};

use super::{Degrees, headline, panel};
use crate::app::desk::Desk;
use crate::app::ui::view::BoardArea;
use crate::app::ui::{labels, theme, widgets};
use crate::degrees::Person;
use crate::drawing::palette;

/// People per row of the chain.
const ROW: usize = 3;

pub fn show(
    mut contexts: EguiContexts,
    mut scene: ResMut<Degrees>,
    mut desk: ResMut<Desk>,
) -> Result {
    let scene = &mut *scene;
    let mut root = desk.root(contexts.ctx_mut()?);
    widgets::side(&mut root, |ui| panel::show(ui, scene, &mut desk));
    widgets::header(&mut root, &headline(scene), &scene.name, |_| {});
    let links = scene.chain().and_then(|chain| chain.links.clone()).unwrap_or_default();
    let people: Vec<Person> = scene
        .people()
        .map(|(from, _)| from)
        .into_iter()
        .chain(links.iter().map(|link| link.1))
        .collect();
    let points: Vec<Pos2> = (0..people.len().max(1)).map(|place| spot(place).into()).collect();
    scene.view.bounds = egui::Rect::from_points(&points).expand2(vec2(1.3, 1.4));
    let BoardArea { viewport, painter, .. } = scene.view.show(&mut root, true);
    desk.area = viewport.rect;
    if people.is_empty() {
        let advice = "Type two names on the right, to see the films that link them.";
        labels::label(&painter, viewport.rect.center(), advice, 16.0, theme::MUTED);
    }
    let size = (0.22 * viewport.scale).clamp(11.0, 18.0);
    let write = |at: Pos2, text: String, size: f32, colour| {
        let mut job = egui::text::LayoutJob::simple(
            text,
            egui::FontId::proportional(size.round()),
            colour,
            2.1 * viewport.scale,
        );
        job.halign = egui::Align::Center;
        let galley = painter.layout_job(job);
        let top = at - vec2(0.0, galley.size().y / 2.0);
        painter.rect_filled(galley.rect.translate(top.to_vec2()).expand(5.0), 6.0, theme::RAISED);
        painter.galley(top, galley, colour);
    };
    for (place, &(movie, _)) in links.iter().enumerate() {
        let (ends, [_, title, year]) =
            ([place, place + 1].map(|place| viewport.place(spot(place))), scene.cast.movie(movie));
        painter.line_segment(ends, (2.5, theme::colour(palette::WALL_EDGE)));
        write(
            ends[0].lerp(ends[1], if ends[0].x == ends[1].x { 0.58 } else { 0.5 }),
            format!("{title}\n{year}"),
            size - 2.0,
            theme::colour(palette::FOOD),
        );
    }
    for (place, &person) in people.iter().enumerate() {
        let (at, name) = (viewport.place(spot(place)), scene.cast.person(person)[1]);
        painter.circle(
            at,
            0.48 * viewport.scale,
            theme::PANEL,
            (3.0, theme::colour(palette::ghost(place + 1))),
        );
        labels::label(
            &painter,
            at,
            name.split_whitespace()
                .filter_map(|word| word.chars().next())
                .take(2)
                .collect::<String>(),
            0.34 * viewport.scale,
            theme::TEXT,
        );
        labels::tag(&painter, at + vec2(0.0, 0.76 * viewport.scale), name, size, theme::TEXT);
    }
    Ok(())
}

/// The chain winds down the board, left to right and back.
fn spot(place: usize) -> [f32; 2] {
    let (row, along) = (place / ROW, place % ROW);
    [3.8 * if row % 2 == 0 { along } else { ROW - 1 - along } as f32, -3.1 * row as f32]
}
