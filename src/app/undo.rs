//! The undo stack that every editor uses. It also knows whether the work is saved.

use std::collections::VecDeque;
use std::path::PathBuf;

use bevy::prelude::*;

use super::jobs::fresh_id;
use super::messages::{Notice, Notify, Saved, UndoCommand, WatchFile};
use super::{Phase, Scene, recovery};
use crate::platform::files;
use crate::platform::files::Stamp;
use crate::unsaved::Content;

const MOST_STEPS: usize = 1000;
/// Older steps are forgotten beyond this, though never the latest.
const MOST_BYTES: usize = 200 << 20;

/// What an editor edits. A clone must be cheap.
pub trait Editable: Clone + Send + Sync + 'static {
    const SCENE: Scene;
    /// What it is called in a file's name.
    const KIND: &'static str;

    /// What it is called in a sentence.
    fn noun(&self) -> &'static str {
        Self::KIND
    }

    /// Roughly how much memory it holds.
    fn bytes(&self) -> usize;

    fn to_content(&self) -> Content;

    fn from_content(content: Content) -> Option<Self>;
}

pub fn add_editor<T: Editable>(app: &mut App, name: &str, content: T) {
    app.insert_resource(UndoStack::new(name, content))
        .add_systems(Update, follow_messages::<T>.in_set(Phase::Route))
        .add_systems(Update, (watch_origin::<T>, end_stale_reminder::<T>).in_set(Phase::React))
        .add_systems(OnExit(T::SCENE), |mut commands: Commands, mut stack: ResMut<UndoStack<T>>| {
            stack.end_reminder(&mut commands)
        })
        .add_plugins(recovery::plugin::<T>);
}

/// What all the versions of one opened thing share.
#[derive(Clone)]
pub struct Origin {
    pub id: u64,
    pub name: String,
    /// The file that Save may write without asking, as it was when last read or written.
    pub file: Option<(PathBuf, Option<Stamp>)>,
    /// The file to read again when it changes.
    pub watched: Option<PathBuf>,
}

impl Origin {
    pub fn named(name: &str) -> Self {
        Self { id: fresh_id(), name: name.to_owned(), file: None, watched: None }
    }
}

/// Tells one drag of the pointer from the next. The changes of one drag are undone together.
pub type Gesture = Option<u64>;

#[derive(Clone)]
pub struct Draft<T> {
    pub content: T,
    /// Equal versions have equal content.
    pub version: u64,
    pub origin: Origin,
    is_unsaved: bool,
}

#[derive(Resource)]
pub struct UndoStack<T: Editable> {
    current: Draft<T>,
    past: VecDeque<Draft<T>>,
    future: Vec<Draft<T>>,
    /// The drag that made the current version.
    gesture: Gesture,
    /// A banner that says what Undo does, and the version that it is true of.
    reminder: Option<(String, u64)>,
}

impl<T: Editable> UndoStack<T> {
    fn new(name: &str, content: T) -> Self {
        let current =
            Draft { content, version: fresh_id(), origin: Origin::named(name), is_unsaved: false };
        Self { current, past: VecDeque::new(), future: Vec::new(), gesture: None, reminder: None }
    }

    pub fn content(&self) -> &T {
        &self.current.content
    }

    pub fn version(&self) -> u64 {
        self.current.version
    }

    pub fn origin(&self) -> &Origin {
        &self.current.origin
    }

    pub fn is_unsaved(&self) -> bool {
        self.current.is_unsaved
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The newest work that is not saved: what is shown, or what it took the place of.
    pub fn unsaved_work(&self) -> Option<&Draft<T>> {
        let mut later_origin = None;
        self.past.iter().chain([&self.current]).rev().find(|draft| {
            let is_last_version = later_origin.replace(draft.origin.id) != Some(draft.origin.id);
            is_last_version && draft.is_unsaved
        })
    }

    /// Puts something else in the editor, as one step, and says so if that hides unsaved work.
    pub fn open(&mut self, origin: Origin, content: T, commands: &mut Commands) {
        let hidden = self.is_unsaved().then(|| self.content().noun());
        self.push(Draft { content, version: fresh_id(), origin, is_unsaved: false }, None);
        if let Some(noun) = hidden {
            self.remind(
                format!("The {noun} that you changed was not saved. Undo brings it back."),
                commands,
            );
        }
    }

    /// The same for something that exists nowhere else.
    pub fn create(&mut self, name: &str, content: T, commands: &mut Commands) {
        self.open(Origin::named(name), content, commands);
        self.current.is_unsaved = true;
    }

    /// Shows a banner until the next change, or until the scene is left.
    pub fn remind(&mut self, text: String, commands: &mut Commands) {
        self.end_reminder(commands);
        commands.warn(&text);
        self.reminder = Some((text, self.version()));
    }

    fn end_reminder(&mut self, commands: &mut Commands) {
        if let Some((text, _)) = self.reminder.take() {
            commands.write_message(Notice::Dismiss(text));
        }
    }

    /// Puts back the work of an earlier run.
    pub fn recover(&mut self, name: &str, content: T) {
        let origin = Origin::named(name);
        self.push(Draft { content, version: fresh_id(), origin, is_unsaved: true }, None);
    }

    pub fn edit(&mut self, content: T, gesture: Gesture) {
        self.adjust(content, gesture);
        self.current.is_unsaved = true;
    }

    /// A change of settings, which can be undone but is not work to keep.
    pub fn adjust(&mut self, content: T, gesture: Gesture) {
        self.push(Draft { content, version: fresh_id(), ..self.current.clone() }, gesture);
    }

    /// The user has chosen to lose the changes.
    pub fn give_up_work(&mut self) {
        self.drafts().for_each(|draft| draft.is_unsaved = false);
    }

    fn push(&mut self, draft: Draft<T>, gesture: Gesture) {
        let earlier = std::mem::replace(&mut self.current, draft);
        if gesture.is_none() || gesture != self.gesture {
            self.past.push_back(earlier);
        }
        self.gesture = gesture;
        self.future.clear();
        let mut bytes: usize = self.past.iter().map(|draft| draft.content.bytes()).sum();
        while self.past.len() > MOST_STEPS || (bytes > MOST_BYTES && self.past.len() > 1) {
            bytes -= self.past.pop_front().map_or(0, |draft| draft.content.bytes());
        }
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.current, earlier));
            self.gesture = None;
        }
    }

    fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.current, later));
        }
    }

    fn drafts(&mut self) -> impl Iterator<Item = &mut Draft<T>> {
        self.past.iter_mut().chain([&mut self.current]).chain(&mut self.future)
    }

    /// From now on, every other version of what was saved differs from its file.
    fn mark_saved(&mut self, saved: &Saved) {
        let found = self.drafts().find(|draft| draft.version == saved.version);
        let Some(id) = found.map(|draft| draft.origin.id) else { return };
        for draft in self.drafts().filter(|draft| draft.origin.id == id) {
            draft.origin.name = files::stem(&saved.path);
            draft.origin.file = Some((saved.path.clone(), saved.stamp));
            draft.is_unsaved = draft.version != saved.version;
        }
    }
}

fn follow_messages<T: Editable>(
    mut stack: ResMut<UndoStack<T>>,
    mut commands: MessageReader<UndoCommand>,
    mut saves: MessageReader<Saved>,
) {
    for &command in commands.read() {
        match command {
            UndoCommand::Undo(scene) if scene == T::SCENE => stack.undo(),
            UndoCommand::Redo(scene) if scene == T::SCENE => stack.redo(),
            _ => {}
        }
    }
    for saved in saves.read() {
        stack.mark_saved(saved);
    }
}

fn watch_origin<T: Editable>(
    stack: Res<UndoStack<T>>,
    mut watch: MessageWriter<WatchFile>,
    mut known: Local<Option<PathBuf>>,
) {
    if *known != stack.origin().watched {
        known.clone_from(&stack.origin().watched);
        watch.write(WatchFile { scene: T::SCENE, path: known.clone() });
    }
}

fn end_stale_reminder<T: Editable>(mut commands: Commands, mut stack: ResMut<UndoStack<T>>) {
    if stack.reminder.as_ref().is_some_and(|(_, version)| *version != stack.version()) {
        stack.end_reminder(&mut commands);
    }
}
