//! The data set, the two names and the searches.

use bevy::prelude::*;
use bevy_egui::egui::{
    RichText, Ui, {self},
};

use super::{Degrees, End};
use crate::app::desk::{Desk, Request};
use crate::app::ui::{inspector, widgets};
use crate::degrees::{Cast, Chain, Lookup};
use crate::support::text::{count, duration};

pub fn show(ui: &mut Ui, scene: &mut Degrees, desk: &mut Desk) {
    widgets::section(ui, "Data");
    let [people, movies, credits] = scene.cast.counts().map(|total| count(total as u64));
    widgets::note(ui, format!("{people} people, {movies} movies and {credits} credits"));
    scene.cast.notes().into_iter().for_each(|note| widgets::note(ui, format!("Note: {note}")));
    if scene.loading.is_some() {
        ui.add(egui::ProgressBar::new(scene.progress.share_of(Cast::STAGES as u64)));
        widgets::busy(ui, "Loading");
    }
    ui.horizontal(|ui| {
        if widgets::button(
            ui,
            "Open a folder…",
            "One with people.csv, movies.csv and stars.csv",
            None,
        ) {
            desk.requests.push(Request::AskForFolder);
        }
        if widgets::button(ui, "Sample", "The made-up animals that come with Plyground", None) {
            scene.load(None, Vec::new());
        }
    });
    for (end, title) in scene.ends.iter_mut().zip(["From", "To"]) {
        widgets::section(ui, title);
        name_field(ui, end, &scene.cast);
    }
    widgets::section(ui, "Search");
    let searches = [
        (true, "From both ends", "Two searches that meet in the middle"),
        (false, "Plain BFS", "One search from the first person"),
    ];
    ui.horizontal(|ui| widgets::segments(ui, &mut scene.from_both_ends, &searches));
    if let Some(chains) = scene.people().and_then(|people| scene.chains.get(&people)) {
        let row = |(chain, name): (&Chain, &str)| {
            [
                name.to_owned(),
                chain.links.as_ref().map_or("none".to_owned(), |links| links.len().to_string()),
                count(chain.expanded),
                duration(chain.seconds),
            ]
            .map(RichText::new)
        };
        inspector::table(
            ui,
            ["search", "degrees", "expanded", "time"],
            chains.iter().zip(["Plain BFS", "Both ends"]).map(row),
        );
    }
}

fn name_field(ui: &mut Ui, end: &mut End, cast: &Cast) {
    let field = egui::TextEdit::singleline(&mut end.typed)
        .hint_text("A name or an id")
        .desired_width(f32::INFINITY)
        .margin(6.0);
    if ui.add(field).on_hover_text("Type a name, and pick from the list").changed() {
        end.picked = None;
    }
    let options = match end.found.latest() {
        Some((Some(Lookup::Several(namesakes)), _)) => {
            widgets::note(ui, "Several people have this name. Which one?");
            namesakes.as_slice()
        }
        Some((None, suggestions)) if suggestions.is_empty() && !end.typed.is_empty() => {
            return widgets::note(ui, "Nobody has this name.");
        }
        Some((None, suggestions)) => suggestions.as_slice(),
        _ => &[],
    };
    for &person in options.iter().take(30) {
        let ([id, name, birth], film) = (
            cast.person(person),
            cast.movies_of(person).next().map_or("no films", |movie| cast.movie(movie)[1]),
        );
        let born = if birth.is_empty() { String::new() } else { format!(", {birth}") };
        if ui
            .add(
                egui::Button::selectable(
                    end.picked == Some(person),
                    format!("{name}{born}: {film}"),
                )
                .truncate(),
            )
            .on_hover_text(format!("id {id}"))
            .clicked()
        {
            (end.typed, end.picked) = (name.to_owned(), Some(person));
        }
    }
}
