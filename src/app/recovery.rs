//! Keeping each editor's unsaved work on disk, and bringing it back at the next start.

use std::marker::PhantomData;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;

use super::Scene;
use super::jobs::{Job, Jobs};
use super::messages::{Notify, Tone};
use super::ui::Pointer;
use super::undo::{Editable, UndoStack};
use crate::jobs::{Export, Save, SaveOutcome};
use crate::platform::recovery::Slot;
use crate::platform::{IN_BROWSER, saving, wake};
use crate::support::error::error;
use crate::unsaved::Unsaved;

/// Work is written once it has not changed for this long.
const QUIET_TIME: Duration = Duration::from_millis(500);

#[derive(Resource)]
pub struct RecoveryOptions {
    pub folder: Option<PathBuf>,
    /// The scene in which the command line opens something. Its work waits for another start.
    pub opened_scene: Option<Scene>,
}

pub fn plugin<T: Editable>(app: &mut App) {
    let folder = app.world().resource::<RecoveryOptions>().folder.clone();
    let backup = Backup::<T> {
        folder,
        slot: None,
        version: None,
        waiting: None,
        job: None,
        needs_announcing: false,
        editor: PhantomData,
    };
    app.insert_resource(backup)
        .add_systems(Startup, recover::<T>)
        .add_systems(OnEnter(T::SCENE), announce::<T>)
        .add_systems(Last, keep::<T>);
}

/// The copy on disk of one editor's work.
#[derive(Resource)]
struct Backup<T: Editable> {
    folder: Option<PathBuf>,
    slot: Option<Slot>,
    /// The unsaved version that the editor holds, if it holds one.
    version: Option<u64>,
    /// That version and when it came, until its writing starts.
    waiting: Option<(Unsaved, Duration)>,
    job: Option<Job<SaveOutcome>>,
    /// Work was recovered, and its scene has not been shown since.
    needs_announcing: bool,
    editor: PhantomData<T>,
}

impl<T: Editable> Backup<T> {
    /// The work that is waiting, and where it goes.
    fn take_waiting(&mut self) -> crate::Result<Option<(Unsaved, PathBuf)>> {
        let (Some((work, _)), Some(folder)) = (self.waiting.take(), &self.folder) else {
            return Ok(None);
        };
        let slot = self.slot.take().map_or_else(|| Slot::create(folder, T::KIND), Ok)?;
        Ok(Some((work, self.slot.insert(slot).path().to_owned())))
    }

    fn write_now(&mut self) -> crate::Result<()> {
        self.take_waiting()?.map_or(Ok(()), |(work, path)| saving::save(&path, &work.to_json()?))
    }

    fn write_in_background(&mut self, jobs: &Jobs) -> crate::Result<()> {
        let save = |(work, path)| Save { path, export: Export::Unsaved(work), replaces: None };
        self.job = self.take_waiting()?.map(|waiting| jobs.start(save(waiting)));
        Ok(())
    }

    fn discard_if_saved(&mut self) {
        if let Some(slot) = self.slot.take_if(|_| self.version.is_none()) {
            slot.discard();
        }
    }
}

/// Bevy drops its resources on every way out, also on those that give no last frame, such as Cmd+Q.
#[cfg(not(target_family = "wasm"))]
impl<T: Editable> Drop for Backup<T> {
    fn drop(&mut self) {
        if let Some(job) = self.job.take() {
            job.wait();
        }
        self.discard_if_saved();
        // There is no window left to report a failure in.
        let _ = self.write_now();
    }
}

fn recover<T: Editable>(
    mut commands: Commands,
    options: Res<RecoveryOptions>,
    mut stack: ResMut<UndoStack<T>>,
    mut backup: ResMut<Backup<T>>,
) {
    let folder = options.folder.as_ref().filter(|_| options.opened_scene != Some(T::SCENE));
    for slot in folder.into_iter().flat_map(|folder| Slot::abandoned(folder, T::KIND)) {
        let read = slot.read().and_then(|bytes| Unsaved::from_json(&bytes)).and_then(|work| {
            let content = T::from_content(work.content);
            Ok((work.name, content.ok_or_else(|| error!("it holds no {}", T::KIND))?))
        });
        match read {
            Ok((name, content)) => {
                let (noun, scene) = (content.noun(), T::SCENE);
                commands.announce(
                    Tone::Success,
                    format!("Your unsaved {noun} is back, under {scene:?}."),
                );
                stack.recover(&name, content);
                backup.slot = Some(slot);
                backup.version = Some(stack.version());
                backup.needs_announcing = true;
                return;
            }
            Err(damage) => commands.warn(format!(
                "Unsaved work could not be read, and was set aside as {}.\n{damage}",
                slot.set_aside().display()
            )),
        }
    }
}

fn announce<T: Editable>(
    mut commands: Commands,
    mut stack: ResMut<UndoStack<T>>,
    mut backup: ResMut<Backup<T>>,
) {
    if std::mem::take(&mut backup.needs_announcing) && stack.is_unsaved() {
        let noun = stack.content().noun();
        stack.remind(
            format!("This is your unsaved {noun} from last time. Undo discards it."),
            &mut commands,
        );
    }
}

fn keep<T: Editable>(
    mut commands: Commands,
    stack: Res<UndoStack<T>>,
    mut backup: ResMut<Backup<T>>,
    mut jobs: ResMut<Jobs>,
    time: Res<Time<Real>>,
    pointer: Pointer,
) {
    let draft = stack.unsaved_work();
    let version = draft.map(|draft| draft.version);
    if backup.version != version {
        let work = draft.map(|draft| Unsaved {
            name: draft.origin.name.clone(),
            content: draft.content.to_content(),
        });
        backup.version = version;
        backup.waiting = work.map(|work| (work, time.elapsed()));
    }
    if let Some(result) = jobs.poll_uncancellable(&mut backup.job) {
        commands.report(result);
    }
    if backup.job.is_some() {
        return;
    }
    backup.discard_if_saved();
    let Some((_, since)) = backup.waiting else { return };
    if IN_BROWSER {
        // A tab closes without a last frame, and its workers cannot reach the storage.
        if !pointer.is_down() {
            commands.report(backup.write_now());
        }
    } else if time.elapsed() - since < QUIET_TIME {
        wake::soon();
    } else {
        commands.report(backup.write_in_background(&jobs));
    }
}
