//! What every scene shares: the room it is given, banners, and requests to open or save a file.

use std::path::{Path, PathBuf};
use std::time::Instant;

use bevy::prelude::{Message, Resource};
use bevy_egui::egui::{Context, LayerId, Rect, Ui, UiBuilder};

use crate::Result;
use crate::app::Scene;
use crate::app::lessons::Lesson;
use crate::app::settings::Settings;
use crate::launch::Opening;
use crate::output::Outputs;
use crate::pacman::Replay;
use crate::platform::programs::Runner;
use crate::search::Limits;

const MOST_BANNERS: usize = 3;

/// Tells a scene to show something.
#[derive(Message)]
pub struct Opened {
    pub scene: Scene,
    pub opening: Opening,
    /// The file changed on disk, so the user's settings for it should stand.
    pub reloaded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Success,
    Warning,
    Error,
}

pub struct Banner {
    pub tone: Tone,
    pub text: String,
    pub since: Instant,
}

pub type Writer = Box<dyn FnOnce(&Path, &Limits) -> Result<()> + Send + Sync>;

#[allow(clippy::large_enum_variant, reason = "there is one per click")]
pub enum Request {
    /// Show this, in the given scene or else in the one that suits it.
    Show(Opening, Option<Scene>),
    Go(Scene),
    OpenFile(PathBuf),
    AskForFile,
    AskForFolder,
    /// Choosing a file here is what lets its code run.
    AskForPython,
    /// A suggested name, and what to do with the name that the user settles on.
    AskWhereToSave(String, Writer),
    Save(PathBuf, Writer),
    /// A game of a run from the command line, to the files that were named there.
    SaveGame(Outputs, Replay),
}

#[derive(Resource)]
pub struct Desk {
    /// The part of the window that the sidebar leaves to the scene.
    pub room: Rect,
    /// The part that the scene's panels leave to its board.
    pub area: Rect,
    pub banners: Vec<Banner>,
    /// It stays up until something else is opened, or the scene changes.
    pub lesson: Option<&'static Lesson>,
    pub requests: Vec<Request>,
    /// What follows "Plyground" in the window's title.
    pub title: String,
    /// Whether something is moving, so that the window must not sleep. It is cleared every frame.
    pub animating: bool,
    /// Whether the editor holds work that quitting would lose.
    pub unsaved: bool,
    pub settings: Settings,
    /// What `-z` multiplied the remembered size by.
    pub zoom: f32,
    pub runner: Runner,
}

impl Desk {
    pub fn new(runner: Runner, zoom: f32) -> Self {
        let (settings, trouble) = Settings::load();
        let (banners, requests, title) = Default::default();
        let mut desk = Self {
            room: Rect::ZERO,
            area: Rect::ZERO,
            banners,
            requests,
            title,
            lesson: None,
            animating: true,
            unsaved: false,
            settings,
            zoom,
            runner,
        };
        trouble.into_iter().for_each(|trouble| desk.warn(trouble));
        desk
    }

    pub fn announce(&mut self, tone: Tone, text: impl ToString) {
        let text = text.to_string();
        self.banners.retain(|banner| banner.text != text);
        self.banners.push(Banner { tone, text, since: Instant::now() });
        self.banners.drain(..self.banners.len().saturating_sub(MOST_BANNERS));
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.announce(Tone::Warning, text);
    }

    /// The value, or else a banner with the error.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.announce(Tone::Error, error)).ok()
    }

    pub fn open(&mut self, opening: Opening) {
        self.lesson = None;
        self.requests.push(Request::Show(opening, None));
    }

    pub fn open_in(&mut self, scene: Scene, document: crate::Document) {
        self.lesson = None;
        self.requests.push(Request::Show(Opening::Document(document, PathBuf::new()), Some(scene)));
    }

    pub fn save_as(
        &mut self,
        name: String,
        write: impl FnOnce(&Path, &Limits) -> Result<()> + Send + Sync + 'static,
    ) {
        self.requests.push(Request::AskWhereToSave(name, Box::new(write)));
    }

    /// A root for a scene's panels.
    pub fn root(&self, context: &Context) -> Ui {
        Ui::new(
            context.clone(),
            "scene".into(),
            UiBuilder::new().layer_id(LayerId::background()).max_rect(self.room),
        )
    }
}
