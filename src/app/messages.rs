//! The messages that scenes and the shared parts of the window send each other. Each scene has an
//! `Action` message of its own besides.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Scene;
use super::history::{History, Playable};
use super::jobs::is_cancellation;
use super::lessons::Bookmark;
use crate::Document;
use crate::drawing::picture::Picture;
use crate::jobs::{Export, Save, SaveGame};
use crate::launch::Opening;
use crate::platform::files::Stamp;
use crate::sound::Sound;

pub fn plugin(app: &mut App) {
    app.add_message::<Open>()
        .add_message::<OpenPath>()
        .add_message::<OpenLink>()
        .add_message::<CopyLink>()
        .add_message::<Opened>()
        .add_message::<WatchFile>()
        .add_message::<GoTo>()
        .add_message::<EndLesson>()
        .add_message::<ShowDialog>()
        .add_message::<StartSave>()
        .add_message::<Saved>()
        .add_message::<Notice>()
        .add_message::<UndoCommand>()
        .add_message::<CancelJobs>()
        .add_message::<PlaySound>()
        .add_message::<ToggleFullScreen>()
        .add_message::<Quit>()
        .add_message::<Animating>();
}

/// Someone wants to make a move. In Pacman a move is a round: one action by each agent.
#[derive(Message)]
pub struct MoveChosen<G: Playable> {
    /// The history's revision and the move's number. If either no longer holds, the move is stale.
    pub revision: u64,
    pub number: usize,
    pub actions: Vec<G::Action>,
    pub source: Source,
    /// Why it was chosen.
    pub note: Option<G::Note>,
}

impl<G: Playable> MoveChosen<G> {
    /// A move of one action, at the history's cursor.
    pub fn next(history: &History<G>, action: G::Action, source: Source) -> Self {
        let (revision, number) = (history.revision(), history.cursor());
        Self { revision, number, actions: vec![action], source, note: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A click or a key. The move is made at once.
    Person,
    Job,
    /// The history, while it plays again what it holds.
    Recording,
}

/// A move has been made.
#[derive(Message)]
pub struct MovePlayed<G: Playable> {
    pub events: Vec<G::Event>,
}

/// The position has changed without a move: a game has started, or the timeline was dragged.
#[derive(Message)]
pub struct PositionSet<G: Playable>(std::marker::PhantomData<G>);

impl<G: Playable> Default for PositionSet<G> {
    fn default() -> Self {
        Self(default())
    }
}

/// What the buttons below a timeline ask for.
#[derive(Clone, Copy, PartialEq)]
pub enum Transport {
    PlayOrPause,
    Forward,
    Seek(usize),
    Restart,
    /// In positions per second.
    SetSpeed(f32),
}

/// Asks to show something.
#[derive(Message)]
pub struct Open {
    pub opening: Opening,
    /// `None` takes the scene that suits it.
    pub scene: Option<Scene>,
    pub lesson: Option<Bookmark>,
}

impl Open {
    pub fn new(opening: Opening) -> Self {
        Self { opening, scene: None, lesson: None }
    }

    /// A document that has no file, in a given scene.
    pub fn document(document: Document, name: &str, scene: Scene) -> Self {
        Self { scene: Some(scene), ..Self::new(Opening::Document(document, name.into())) }
    }
}

/// Asks to read a file and show it.
#[derive(Message)]
pub struct OpenPath(pub PathBuf);

/// Asks to show what the link with this address holds.
#[derive(Message)]
pub struct OpenLink(pub String);

/// Asks for a link to what is on the screen.
#[derive(Message)]
pub struct CopyLink;

/// Tells a scene to show something.
#[derive(Message)]
pub struct Opened {
    pub scene: Scene,
    pub opening: Opening,
    /// The file that it came from.
    pub file: Option<PathBuf>,
    /// That file changed on disk, so the user's settings for it should stand.
    pub reloaded: bool,
}

/// Says which file a scene shows, so that it is opened again when it changes.
#[derive(Message)]
pub struct WatchFile {
    pub scene: Scene,
    pub path: Option<PathBuf>,
}

#[derive(Message)]
pub struct GoTo(pub Scene);

#[derive(Message)]
pub struct EndLesson;

#[derive(Message)]
pub enum ShowDialog {
    OpenFile,
    OpenFolder,
    /// Choosing a file here is what lets its code run.
    RunPython,
    /// With a suggested name, and the version if an editor's work is saved.
    SaveAs {
        name: String,
        export: Export,
        version: Option<u64>,
    },
    /// A save has found its file changed by someone else.
    ChangedOnDisk {
        save: Save,
        version: Option<u64>,
    },
    /// Copies the link that has this fragment, and shows it.
    Link(String),
    PasteLink,
    Levels,
    Picture(Box<Picture>),
    Lessons,
    Help,
    QuitUnsaved,
}

#[derive(Message, Clone)]
pub enum StartSave {
    /// With the version, if an editor's work is saved.
    File {
        save: Save,
        version: Option<u64>,
    },
    Game(Box<SaveGame>),
}

/// A version of an editor's work is now on disk.
#[derive(Message)]
pub struct Saved {
    pub version: u64,
    pub path: PathBuf,
    pub stamp: Option<Stamp>,
}

#[derive(Message)]
pub enum Notice {
    Show(Tone, String),
    Dismiss(String),
    ClearAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Success,
    Warning,
    Error,
}

#[derive(Message, Clone, Copy)]
pub enum UndoCommand {
    Undo(Scene),
    Redo(Scene),
}

/// Stops every job that the user is waiting for.
#[derive(Message)]
pub struct CancelJobs;

#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub enum Quit {
    /// Asks first if a level is not saved.
    Ask,
    DiscardingLevel,
    /// For a signal, when nobody may be there to ask.
    KeepingWork,
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct PlaySound {
    pub sound: Sound,
    /// Above 0, and at most 1.
    pub volume: f32,
}

#[derive(Message)]
pub struct ToggleFullScreen;

/// Something moves, so the window must not sleep.
#[derive(Message)]
pub struct Animating;

/// Short ways to write the commonest messages.
pub trait Notify {
    fn announce(&mut self, tone: Tone, text: impl ToString);

    fn warn(&mut self, text: impl ToString) {
        self.announce(Tone::Warning, text);
    }

    /// The value, or else a banner with the error.
    fn report<T>(&mut self, result: crate::Result<T>) -> Option<T> {
        result.map_err(|error| self.announce(Tone::Error, error)).ok()
    }

    /// A banner with a job's error. Someone who cancelled the job needs none.
    fn report_unless_cancelled(&mut self, error: &crate::Error) {
        if !is_cancellation(error) {
            self.announce(Tone::Error, error);
        }
    }

    fn save_as(&mut self, name: String, export: Export);
}

impl Notify for Commands<'_, '_> {
    fn announce(&mut self, tone: Tone, text: impl ToString) {
        self.write_message(Notice::Show(tone, text.to_string()));
    }

    fn save_as(&mut self, name: String, export: Export) {
        self.write_message(ShowDialog::SaveAs { name, export, version: None });
    }
}
