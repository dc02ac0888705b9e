//! The data set, the two names and the searches.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, RichText, Ui};

use super::{Action, Degrees, End, Search};
use crate::app::messages::{Open, ShowDialog};
use crate::app::ui::{inspector, widgets};
use crate::degrees::Cast;
use crate::jobs::{ChainOfNames, Found, Profile};
use crate::launch::Opening;
use crate::support::text::{count, duration};

pub(super) fn show(
    ui: &mut Ui,
    degrees: &Degrees,
    names: &mut [String; 2],
    commands: &mut Commands,
) {
    data(ui, degrees, commands);
    for (index, title) in ["From", "To"].into_iter().enumerate() {
        if let Some(profile) = name_field(ui, title, &mut names[index], &degrees.ends[index]) {
            commands.write_message(Action::Pick(index, profile.clone()));
        }
    }
    searches(ui, degrees, commands);
    people(ui, degrees, commands);
}

fn people(ui: &mut Ui, degrees: &Degrees, commands: &mut Commands) {
    let Some((_, summary)) =
        degrees.loaded.as_ref().filter(|(_, summary)| !summary.people.is_empty())
    else {
        return;
    };
    widgets::section(ui, "People");
    ui.spacing_mut().item_spacing.y = 2.0;
    for profile in &summary.people {
        ui.horizontal(|ui| {
            for (end, (text, tip)) in
                [("from", "Start the chain here"), ("to", "End the chain here")]
                    .into_iter()
                    .enumerate()
            {
                let is_chosen = degrees.ends[end]
                    .person()
                    .is_some_and(|chosen| chosen.person == profile.person);
                if widgets::toggle(ui, is_chosen, text, tip, None) {
                    commands.write_message(Action::Pick(end, profile.clone()));
                }
            }
            ui.add(egui::Label::new(&profile.name).truncate());
            widgets::note(ui, &profile.birth);
        });
    }
}

fn data(ui: &mut Ui, degrees: &Degrees, commands: &mut Commands) {
    widgets::section(ui, "Data");
    if let Some((_, summary)) = &degrees.loaded {
        let [people, movies, credits] = summary.counts.map(|total| count(total as u64));
        widgets::note(ui, format!("{people} people, {movies} movies and {credits} credits"));
        summary.notes.iter().for_each(|note| widgets::note(ui, format!("Note: {note}")));
    }
    if let Some(job) = degrees.loading.as_ref().and_then(|loading| loading.job.as_ref()) {
        ui.add(egui::ProgressBar::new(job.steps_done() as f32 / Cast::STAGES as f32));
        ui.horizontal(|ui| widgets::cancellable(ui, "Loading", commands));
    }
    ui.horizontal(|ui| {
        if widgets::button(
            ui,
            "Open a folder…",
            "One with people.csv, movies.csv and stars.csv",
            None,
        ) {
            commands.write_message(ShowDialog::OpenFolder);
        }
        if widgets::button(ui, "Sample", "The made-up animals that come with Plyground", None) {
            commands.write_message(Open::new(Opening::Degrees(None, Vec::new())));
        }
    });
}

/// Returns the person who was picked from the list below the field.
fn name_field<'a>(
    ui: &mut Ui,
    title: &'static str,
    typed: &mut String,
    end: &'a End,
) -> Option<&'a Profile> {
    widgets::section(ui, title);
    let field = egui::TextEdit::singleline(typed)
        .id(title.into())
        .hint_text("A name or an id")
        .desired_width(f32::INFINITY)
        .margin(6.0);
    ui.add(field).on_hover_text("Type a name, and pick from the list");
    let options = match end.found.latest()? {
        Found::One(_) => return None,
        Found::Namesakes(namesakes) => {
            widgets::note(ui, "Several people have this name. Which one?");
            namesakes
        }
        Found::Suggestions(suggestions) => {
            if suggestions.is_empty() && !typed.is_empty() && !end.found.is_busy() {
                widgets::note(ui, "Nobody has this name.");
            }
            suggestions
        }
    };
    let mut picked = None;
    for profile in options {
        let Profile { person, id, name, birth, film } = profile;
        let born = if birth.is_empty() { String::new() } else { format!(", {birth}") };
        let text = format!("{name}{born}: {}", film.as_deref().unwrap_or("no films"));
        let is_picked = end.picked.as_ref().is_some_and(|picked| picked.person == *person);
        let button = egui::Button::selectable(is_picked, text).truncate();
        if ui.add(button).on_hover_text(format!("id {id}")).clicked() {
            picked = Some(profile);
        }
    }
    picked
}

fn searches(ui: &mut Ui, degrees: &Degrees, commands: &mut Commands) {
    widgets::section(ui, "Search");
    let choices = [
        (Search::Bidirectional, "From both ends", "Two searches that meet in the middle"),
        (Search::Plain, "Plain BFS", "One search from the first person"),
    ];
    let mut search = degrees.search;
    ui.horizontal(|ui| widgets::segments(ui, &mut search, &choices));
    if search != degrees.search {
        commands.write_message(Action::Show(search));
    }
    let Some(question) = degrees.question() else { return };
    let Some(chains) = widgets::awaited(ui, "Searching", degrees.chains.result(&question)) else {
        return;
    };
    let row = |(chain, name): (&ChainOfNames, &str)| {
        let degrees =
            chain.links.as_ref().map_or("none".to_owned(), |links| links.len().to_string());
        [name.to_owned(), degrees, count(chain.expanded), duration(chain.seconds)]
            .map(RichText::new)
    };
    let rows =
        [(&chains.plain, "Plain BFS"), (&chains.bidirectional, "Both ends")].into_iter().map(row);
    inspector::table(ui, ["search", "degrees", "expanded", "time"], rows);
}
