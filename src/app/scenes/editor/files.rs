//! Opening a level in the editor, saving it, and linking to it.

use std::path::Path;

use bevy::prelude::*;

use super::{Action, BoardView, Sketches, UNTITLED};
use crate::Document;
use crate::app::Scene;
use crate::app::messages::{Notify, Opened, ShowDialog, StartSave};
use crate::app::saving::Saves;
use crate::app::undo::Origin;
use crate::jobs::{Export, Save};
use crate::launch::Opening;
use crate::link::{Link, Subject};
use crate::maze::Format;
use crate::pacman::Sketch;
use crate::platform::files;
use crate::platform::files::Stamp;
use crate::puzzle::Puzzle;

pub(super) fn open(
    mut commands: Commands,
    mut sketches: ResMut<Sketches>,
    mut view: ResMut<BoardView>,
    mut opened: MessageReader<Opened>,
) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Editor) {
        if let Opening::Link(Link { subject: Subject::Level { name, sketch }, .. }) =
            &opened.opening
        {
            sketches.open(Origin::named(name), sketch.clone(), &mut commands);
            view.fit();
        }
        let Opening::Document(document, path) = &opened.opening else { continue };
        let sketch = match document {
            Document::Level(level) => Sketch::from_layout(&level.layout),
            Document::Puzzle(Puzzle::Maze(maze), _) => Sketch::from_maze(maze),
            _ => continue,
        };
        let Some(sketch) = commands.report(sketch) else { continue };
        let origin = if saving_keeps_all(document, path) {
            Origin {
                file: Some((path.clone(), Stamp::of(path))),
                ..Origin::named(&files::stem(path))
            }
        } else if sketch == **sketches.content() {
            // It has only come back from being played.
            continue;
        } else {
            Origin::named(UNTITLED)
        };
        sketches.open(origin, sketch.into(), &mut commands);
        view.fit();
    }
}

/// A file is written back unasked only if that keeps all that it holds.
fn saving_keeps_all(document: &Document, path: &Path) -> bool {
    match (document, path.extension().and_then(|ending| ending.to_str())) {
        (Document::Level(level), Some("lay")) => level.layout.notes().is_empty(),
        (Document::Puzzle(Puzzle::Maze(maze), _), Some("txt")) => maze.format == Format::Text,
        _ => false,
    }
}

pub(super) fn save(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    sketches: Res<Sketches>,
    saves: Res<Saves>,
    mut pending: Local<Option<Action>>,
) {
    let asked = actions.read().filter(|action| matches!(action, Action::Save | Action::SaveAs));
    *pending = asked.last().copied().or(*pending);
    let Origin { name, file, .. } = sketches.origin();
    // Our own earlier save would pass for someone else's change.
    let is_busy = file.as_ref().is_some_and(|(path, _)| saves.is_writing(path));
    let Some(action) = pending.take_if(|_| !is_busy) else { return };

    let export = Export::Level(sketches.content().clone());
    let version = Some(sketches.version());
    if let (Action::Save, Some((path, stamp))) = (action, file) {
        let save = Save { path: path.clone(), export, replaces: *stamp };
        commands.write_message(StartSave::File { save, version });
    } else {
        commands.write_message(ShowDialog::SaveAs { name: format!("{name}.lay"), export, version });
    }
}

pub(super) fn link(sketches: Res<Sketches>) -> crate::Result<Link> {
    let (name, sketch) = (sketches.origin().name.clone(), sketches.content().clone());
    Ok(Link::new(Subject::Level { name, sketch }))
}
