//! The degrees scene: two names, and the chain of people and films between them.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::desk::{Desk, Opened, Request};
use super::jobs::{Counter, Derived, Job, finished};
use super::view::{Stage, View};
use super::{Layer, Phase, Scene, inspector, theme, widgets};
use crate::art::palette;
use crate::degrees::{Cast, Chain, Lookup, Person};
use crate::launch::Opening;
use crate::search::Limits;
use crate::words::{count, duration, plural};
use crate::{Document, files};

const SUGGESTIONS: usize = 5;
/// People per row of the chain.
const ROW: usize = 3;
const SAMPLE_NAMES: [&str; 2] = ["Wren Thistle", "Moth Lantern"];

pub fn plugin(app: &mut App) {
    let shown = || in_state(Scene::Degrees);
    app.init_resource::<Degrees>()
        .add_systems(Update, (open, advance.run_if(shown())).chain().in_set(Phase::Advance))
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Scene).run_if(shown()));
}

/// One end of the chain.
#[derive(Default)]
struct End {
    typed: String,
    /// Picked from the list, which settles a shared name.
    picked: Option<Person>,
    /// Who has the typed name, and else who it might become.
    found: Derived<String, (Option<Lookup>, Vec<Person>)>,
}

impl End {
    fn person(&self) -> Option<Person> {
        self.picked.or(if let Some((Some(Lookup::One(person)), _)) = self.found.get(&self.typed) {
            Some(*person)
        } else {
            None
        })
    }
}

#[derive(Resource)]
struct Degrees {
    name: String,
    cast: Arc<Cast>,
    loading: Option<Job<(String, Vec<String>, Cast)>>,
    progress: Counter,
    ends: [End; 2],
    from_both_ends: bool,
    /// By plain BFS, and from both ends.
    chains: Derived<(Person, Person), [Chain; 2]>,
    view: View,
}

impl Default for Degrees {
    fn default() -> Self {
        Self::new("sample".to_owned(), &SAMPLE_NAMES.map(String::from), Cast::sample())
    }
}

impl Degrees {
    fn new(name: String, names: &[String], cast: Cast) -> Self {
        let ends = [0, 1]
            .map(|end| End { typed: names.get(end).cloned().unwrap_or_default(), ..default() });
        Self {
            name,
            cast: Arc::new(cast),
            loading: None,
            progress: default(),
            ends,
            from_both_ends: true,
            chains: default(),
            view: View::at_most(80.0),
        }
    }

    fn load(&mut self, folder: Option<PathBuf>, names: Vec<String>) {
        self.progress = Counter::default();
        let progress = self.progress.clone();
        self.loading = Some(Job::spawn(move |_| match folder {
            Some(folder) => {
                Ok((files::stem(&folder), names, Cast::read(&folder, || progress.tick())?))
            }
            None => Ok((
                "sample".to_owned(),
                if names.is_empty() { SAMPLE_NAMES.map(String::from).to_vec() } else { names },
                Cast::sample(),
            )),
        }));
    }

    fn people(&self) -> Option<(Person, Person)> {
        self.ends[0].person().zip(self.ends[1].person())
    }

    fn chain(&self) -> Option<&Chain> {
        Some(&self.chains.get(&self.people()?)?[usize::from(self.from_both_ends)])
    }
}

fn open(mut scene: ResMut<Degrees>, mut opened: MessageReader<Opened>) {
    for opened in opened.read() {
        match opened.opening.clone() {
            Opening::Degrees(folder, names) => scene.load(folder, names),
            Opening::Document(Document::Degrees(folder), _) => scene.load(Some(folder), Vec::new()),
            _ => {}
        }
    }
}

fn advance(mut scene: ResMut<Degrees>, mut desk: ResMut<Desk>) {
    let scene = &mut *scene;
    if let Some((name, names, cast)) =
        finished(&mut scene.loading).and_then(|loaded| desk.report(loaded))
    {
        *scene = Degrees::new(name, &names, cast);
    }
    for end in &mut scene.ends {
        let (cast, typed) = (scene.cast.clone(), end.typed.clone());
        end.found.want(typed.clone(), || {
            move |_: &Limits| {
                let found = cast.look_up(&typed);
                let suggestions = if found.is_none() && !typed.is_empty() {
                    cast.complete(&typed, SUGGESTIONS)
                } else {
                    Vec::new()
                };
                Ok((found, suggestions))
            }
        });
    }
    if let Some((from, to)) = scene.people() {
        let cast = scene.cast.clone();
        scene.chains.want((from, to), || {
            move |limits: &Limits| {
                Ok([cast.connect(from, to, false, limits)?, cast.connect(from, to, true, limits)?])
            }
        });
    }
    desk.title = format!("Degrees: {}", headline(scene));
}

fn headline(scene: &Degrees) -> String {
    match scene.chain().map(|chain| &chain.links) {
        Some(Some(links)) => format!("{} of separation", plural(links.len(), "degree")),
        Some(None) => "Not connected".to_owned(),
        None => "Name two people".to_owned(),
    }
}

fn show(mut contexts: EguiContexts, mut scene: ResMut<Degrees>, mut desk: ResMut<Desk>) -> Result {
    let scene = &mut *scene;
    let mut root = desk.root(contexts.ctx_mut()?);
    widgets::side(&mut root, |ui| panel(ui, scene, &mut desk));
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
    let Stage { lens, painter, .. } = scene.view.stage(&mut root, true);
    desk.stage = lens.rect;
    let size = (0.22 * lens.scale).clamp(11.0, 18.0);
    let write = |at: Pos2, text: String, size: f32, colour| {
        let mut job = egui::text::LayoutJob::simple(
            text,
            egui::FontId::proportional(size.round()),
            colour,
            2.1 * lens.scale,
        );
        job.halign = egui::Align::Center;
        let galley = painter.layout_job(job);
        let top = at - vec2(0.0, galley.size().y / 2.0);
        painter.rect_filled(galley.rect.translate(top.to_vec2()).expand(5.0), 6.0, theme::RAISED);
        painter.galley(top, galley, colour);
    };
    for (place, &(movie, _)) in links.iter().enumerate() {
        let (ends, [_, title, year]) =
            ([place, place + 1].map(|place| lens.place(spot(place))), scene.cast.movie(movie));
        painter.line_segment(ends, (2.5, theme::ink(palette::WALL_EDGE)));
        write(
            ends[0].lerp(ends[1], if ends[0].x == ends[1].x { 0.58 } else { 0.5 }),
            format!("{title}\n{year}"),
            size - 2.0,
            theme::ink(palette::FOOD),
        );
    }
    for (place, &person) in people.iter().enumerate() {
        let (at, name) = (lens.place(spot(place)), scene.cast.person(person)[1]);
        painter.circle(
            at,
            0.48 * lens.scale,
            theme::PANEL,
            (3.0, theme::ink(palette::ghost(place + 1))),
        );
        widgets::label(
            &painter,
            at,
            name.split_whitespace()
                .filter_map(|word| word.chars().next())
                .take(2)
                .collect::<String>(),
            0.34 * lens.scale,
            theme::TEXT,
        );
        widgets::tag(&painter, at + vec2(0.0, 0.76 * lens.scale), name, size, theme::TEXT);
    }
    Ok(())
}

/// The chain winds down the board, left to right and back.
fn spot(place: usize) -> [f32; 2] {
    let (row, along) = (place / ROW, place % ROW);
    [3.8 * if row % 2 == 0 { along } else { ROW - 1 - along } as f32, -3.1 * row as f32]
}

fn panel(ui: &mut Ui, scene: &mut Degrees, desk: &mut Desk) {
    widgets::section(ui, "Data");
    let [people, movies, credits] = scene.cast.counts().map(|total| count(total as u64));
    widgets::note(
        ui,
        format!(
            "{people} people, {movies} movies and {credits} credits ({} skipped)",
            scene.cast.skipped_credits()
        ),
    );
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
