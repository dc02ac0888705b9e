//! The degrees scene: two names, and the chain of people and films between them.

mod panel;
mod ui;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::Document;
use crate::app::desk::{Desk, Opened};
use crate::app::jobs::{Counter, Derived, Job, finished};
use crate::app::ui::view::View;
use crate::app::{Layer, Phase, Scene};
use crate::degrees::{Cast, Chain, Lookup, Person};
use crate::launch::Opening;
use crate::platform::files;
use crate::search::Limits;
use crate::support::text::plural;

const SUGGESTIONS: usize = 5;
const SAMPLE_NAMES: [&str; 2] = ["Wren Thistle", "Moth Lantern"];

pub fn plugin(app: &mut App) {
    let shown = || in_state(Scene::Degrees);
    app.init_resource::<Degrees>()
        .add_systems(Update, (open, advance.run_if(shown())).chain().in_set(Phase::Advance))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()));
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
