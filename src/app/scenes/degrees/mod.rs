//! The degrees scene: two names, and the chain of people and films between them.

mod panel;
mod spread;
mod ui;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::Document;
use crate::app::jobs::{Derived, Job, Jobs, fresh_id};
use crate::app::messages::{Animating, Notify, Opened, Transport};
use crate::app::playback::frame_seconds;
use crate::app::stepper::Stepper;
use crate::app::ui::Title;
use crate::app::ui::view::View;
use crate::app::{Layer, Phase, Scene, links};
use crate::jobs::{
    ChainOfNames, Chains, Connect, DataSet, DataSetSummary, FindPerson, Found, LoadDataSet, Profile,
};
use crate::launch::Opening;
use crate::link::{Link, Subject};
use crate::platform::files;
use crate::support::error::error;
use crate::support::text::plural;

const SAMPLE_NAMES: [&str; 2] = ["Wren Thistle", "Moth Lantern"];

pub fn plugin(app: &mut App) {
    links::add_source(app, Scene::Degrees, link);
    let shown = || in_state(Scene::Degrees);
    app.init_resource::<Degrees>()
        .insert_resource(Form { names: default(), view: View::at_most(110.0) })
        .add_message::<Action>()
        .add_systems(Update, (open, obey).chain().in_set(Phase::Act))
        .add_systems(Update, (finish_loading, search).chain().in_set(Phase::React).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()))
        .add_systems(OnExit(Scene::Degrees), |mut degrees: ResMut<Degrees>| {
            degrees.chains.suspend()
        });
}

#[derive(Message)]
enum Action {
    /// A person from the list below one of the two fields.
    Pick(usize, Profile),
    Show(Search),
    Transport(Transport),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Search {
    Plain,
    #[default]
    Bidirectional,
}

/// What the user has typed, and where they are looking.
#[derive(Resource)]
struct Form {
    names: [String; 2],
    view: View,
}

#[derive(Resource, Default)]
struct Degrees {
    loaded: Option<(DataSet, DataSetSummary)>,
    loading: Option<Loading>,
    ends: [End; 2],
    search: Search,
    chains: Derived<Connect, Chains>,
    /// A step adds a layer of the search, and the last one shows the chain.
    stepper: Stepper,
}

/// The set that is shown stays until this one has been read.
struct Loading {
    data_set: DataSet,
    names: Vec<String>,
    job: Option<Job<DataSetSummary>>,
}

/// One end of the chain.
#[derive(Default)]
struct End {
    /// Picked from the list, which settles a shared name.
    picked: Option<Profile>,
    found: Derived<FindPerson, Found>,
}

impl End {
    fn person(&self) -> Option<&Profile> {
        match self.found.latest().filter(|_| !self.found.is_busy()) {
            _ if self.picked.is_some() => self.picked.as_ref(),
            Some(Found::One(profile)) => Some(profile),
            _ => None,
        }
    }
}

impl Degrees {
    fn load(&mut self, folder: Option<PathBuf>, names: &[String], jobs: &Jobs) {
        let is_bare_sample = folder.is_none() && names.is_empty();
        let names =
            if is_bare_sample { SAMPLE_NAMES.map(String::from).to_vec() } else { names.to_vec() };
        let data_set = DataSet { id: fresh_id(), folder };
        let job = Some(jobs.start(LoadDataSet(data_set.clone())));
        self.loading = Some(Loading { data_set, names, job });
    }

    fn name(&self) -> String {
        let folder = self.loaded.as_ref().and_then(|(data_set, _)| data_set.folder.as_deref());
        folder.map_or("sample".to_owned(), files::stem)
    }

    fn question(&self) -> Option<Connect> {
        let [from, to] =
            [self.ends[0].person()?, self.ends[1].person()?].map(|profile| profile.person);
        Some(Connect { data_set: self.loaded.as_ref()?.0.clone(), from, to })
    }

    fn chain(&self) -> Option<&ChainOfNames> {
        let chains = self.chains.get(&self.question()?)?;
        Some(if self.search == Search::Plain { &chains.plain } else { &chains.bidirectional })
    }

    fn rewind(&mut self) {
        self.stepper = Stepper::new(self.chain().map_or(0, spread::steps));
        self.stepper.speed = (self.stepper.length() as f32 / 8.0).max(0.8);
    }

    fn headline(&self) -> String {
        match self.chain().map(|chain| &chain.links) {
            Some(Some(links)) => format!("{} of separation", plural(links.len(), "degree")),
            Some(None) => "Not connected".to_owned(),
            None => "Name two people".to_owned(),
        }
    }
}

fn open(mut degrees: ResMut<Degrees>, mut opened: MessageReader<Opened>, jobs: Res<Jobs>) {
    for opened in opened.read() {
        match &opened.opening {
            Opening::Degrees(folder, names) => degrees.load(folder.clone(), names, &jobs),
            Opening::Document(Document::Degrees(folder), _) => {
                degrees.load(Some(folder.clone()), &[], &jobs)
            }
            Opening::Link(Link { subject: Subject::Degrees(names), .. }) => {
                degrees.load(None, names, &jobs)
            }
            _ => {}
        }
    }
}

fn link(degrees: Res<Degrees>, form: Res<Form>) -> crate::Result<Link> {
    if degrees.loaded.as_ref().is_some_and(|(data_set, _)| data_set.folder.is_some()) {
        return Err(error!("a link cannot hold your data set; it works only with the sample"));
    }
    // An id tells namesakes apart.
    let name = |end: usize| match (&degrees.ends[end].picked, degrees.ends[end].found.latest()) {
        (Some(picked), Some(Found::Namesakes(_))) => picked.id.clone(),
        _ => form.names[end].clone(),
    };
    Ok(Link::new(Subject::Degrees([0, 1].map(name))))
}

fn obey(
    mut degrees: ResMut<Degrees>,
    mut form: ResMut<Form>,
    mut actions: ResMut<Messages<Action>>,
) {
    for action in actions.drain() {
        match action {
            Action::Pick(end, profile) => {
                form.names[end].clone_from(&profile.name);
                degrees.ends[end].picked = Some(profile);
            }
            Action::Show(search) => {
                degrees.search = search;
                degrees.rewind();
            }
            Action::Transport(command) => degrees.stepper.obey(command),
        }
    }
}

/// Until a folder has been read, the scene falls back on the sample.
fn finish_loading(
    mut commands: Commands,
    mut degrees: ResMut<Degrees>,
    mut form: ResMut<Form>,
    mut jobs: ResMut<Jobs>,
) {
    if degrees.loaded.is_none() && degrees.loading.is_none() {
        degrees.load(None, &[], &jobs);
    }
    let Some(result) = degrees.loading.as_mut().and_then(|loading| jobs.poll(&mut loading.job))
    else {
        return;
    };
    match (result, degrees.loading.take()) {
        (Ok(summary), Some(Loading { data_set, names, .. })) => {
            *degrees = Degrees { loaded: Some((data_set, summary)), ..default() };
            form.names = [0, 1].map(|end| names.get(end).cloned().unwrap_or_default());
            form.view.fit();
        }
        (Ok(_), None) => {}
        (Err(error), _) => commands.report_unless_cancelled(&error),
    }
}

fn search(
    mut degrees: ResMut<Degrees>,
    form: Res<Form>,
    mut jobs: ResMut<Jobs>,
    mut title: ResMut<Title>,
    mut animating: MessageWriter<Animating>,
    time: Res<Time>,
) {
    let degrees = &mut *degrees;
    if let Some((data_set, _)) = &degrees.loaded {
        for (end, typed) in degrees.ends.iter_mut().zip(&form.names) {
            end.picked.take_if(|picked| picked.name != *typed);
            let request = FindPerson { data_set: data_set.clone(), typed: typed.clone() };
            end.found.want(&mut jobs, request.clone(), || request);
        }
    }
    if let Some(question) = degrees.question()
        && degrees.chains.want(&mut jobs, question.clone(), || question)
    {
        degrees.rewind();
    }
    if degrees.stepper.advance(frame_seconds(&time)) {
        animating.write(Animating);
    }
    title.0 = format!("Degrees: {}", degrees.headline());
}
