//! The level editor: its sketch, history and saving.

mod brush;
mod panel;
mod ui;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use brush::{Brush, Stroke};

use crate::Document;
use crate::app::desk::{Desk, Opened, Request, Writer};
use crate::app::jobs::{Derived, fresh_version};
use crate::app::ui::view::{View, around};
use crate::app::{Layer, Phase, Scene};
use crate::launch::Opening;
use crate::pacman::{Flaws, Level, Sketch, Style, Tile};
use crate::platform::files;
use crate::puzzle::Puzzle;
use crate::search::Limits;

/// The history holds about this many cells in all, however large the level.
const HISTORY_CELLS: usize = 100_000_000;

pub fn plugin(app: &mut App) {
    let shown = || in_state(Scene::Editor);
    app.init_resource::<Editor>()
        .add_systems(
            Update,
            (open, track_saving, check.run_if(shown())).chain().in_set(Phase::Advance),
        )
        .add_systems(Update, ui::draw.in_set(Phase::Draw).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()));
}

/// The sketch at one moment. Equal versions are equal sketches.
#[derive(Clone)]
struct Draft {
    sketch: Arc<Sketch>,
    version: u64,
    /// The file that it came from or was saved to, which Save writes without asking.
    file: Option<PathBuf>,
}

#[derive(Resource)]
struct Editor {
    draft: Draft,
    past: VecDeque<Draft>,
    future: Vec<Draft>,
    /// The version that is safe on disk, or that holds no work yet.
    saved: u64,
    /// Where a finished save leaves its version and file.
    receipt: Arc<Mutex<Option<(u64, PathBuf)>>>,
    flaws: Derived<u64, Flaws>,
    brush: Brush,
    stroke: Option<Stroke>,
    /// The size for resizing and generating, and the generator's other settings.
    size: (usize, usize),
    style: Style,
    ghosts: usize,
    seed: u64,
    view: View,
}

impl Default for Editor {
    fn default() -> Self {
        let sketch = Sketch::new(19, 11, |_| Tile::Floor).expect("the size is valid");
        let draft = Draft { sketch: Arc::new(sketch), version: fresh_version(), file: None };
        let (past, future, receipt, flaws, brush, view) = default();
        Self {
            saved: draft.version,
            draft,
            past,
            future,
            receipt,
            flaws,
            brush,
            stroke: None,
            size: (19, 11),
            style: Style::Arcade,
            ghosts: 2,
            seed: 1,
            view,
        }
    }
}

impl Editor {
    fn sketch(&self) -> &Sketch {
        &self.draft.sketch
    }

    /// Makes `sketch` current, as one step that can be undone.
    fn commit(&mut self, sketch: Sketch) {
        self.checkpoint();
        self.show_instead(sketch);
    }

    fn checkpoint(&mut self) {
        self.past.push_back(self.draft.clone());
        self.future.clear();
        let (width, height) = self.sketch().size();
        self.past.drain(
            ..self.past.len().saturating_sub((HISTORY_CELLS / (width * height) as usize).min(1000)),
        );
    }

    fn show_instead(&mut self, sketch: Sketch) {
        (self.draft.sketch, self.draft.version) = (Arc::new(sketch), fresh_version());
    }

    fn undo(&mut self) {
        self.future.extend(
            self.past.pop_back().map(|earlier| std::mem::replace(&mut self.draft, earlier)),
        );
    }

    fn redo(&mut self) {
        self.past.extend(self.future.pop().map(|later| std::mem::replace(&mut self.draft, later)));
    }

    fn name(&self) -> String {
        self.draft.file.as_deref().map_or("untitled".to_owned(), files::stem)
    }

    fn writer(&self) -> Writer {
        let (draft, receipt) = (self.draft.clone(), self.receipt.clone());
        Box::new(move |path: &Path, _: &Limits| {
            draft.sketch.save(path)?;
            receipt
                .lock()
                .map(|mut receipt| *receipt = Some((draft.version, path.to_owned())))
                .ok();
            Ok(())
        })
    }

    fn save(&self, desk: &mut Desk, asks: bool) {
        desk.requests.push(match self.draft.file.clone().filter(|_| !asks) {
            Some(path) => Request::Save(path, self.writer()),
            None => Request::AskWhereToSave(format!("{}.lay", self.name()), self.writer()),
        });
    }

    fn try_out(&self, scene: Scene, desk: &mut Desk) {
        if let Some(layout) = desk.report(self.sketch().to_layout()) {
            desk.open_in(scene, Document::Level(Level::new(&self.name(), layout)));
        }
    }
}

fn open(mut editor: ResMut<Editor>, mut desk: ResMut<Desk>, mut opened: MessageReader<Opened>) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Editor) {
        let Opening::Document(document, path) = &opened.opening else { continue };
        // A file is written back unasked only if saving keeps all that it holds.
        let (sketch, keeps_all) = match document {
            Document::Level(level) => (
                Sketch::from_layout(&level.layout),
                level.layout.notes().is_empty()
                    && path.extension().is_some_and(|ending| ending == "lay"),
            ),
            Document::Puzzle(Puzzle::Maze(maze), _) => (
                Sketch::from_maze(maze),
                maze.format == crate::maze::Format::Text
                    && path.extension().is_some_and(|ending| ending == "txt"),
            ),
            _ => continue,
        };
        let Some(sketch) = desk.report(sketch).filter(|sketch| sketch != editor.sketch()) else {
            continue;
        };
        let had_work = desk.unsaved;
        editor.commit(sketch);
        editor.draft.file = keeps_all.then(|| path.clone());
        if had_work {
            desk.warn("The level that you were drawing was not saved. Undo brings it back.");
        } else {
            editor.saved = editor.draft.version;
        }
        editor.view.fit();
    }
}

fn track_saving(mut editor: ResMut<Editor>, mut desk: ResMut<Desk>) {
    if let Some((version, path)) =
        editor.receipt.clone().lock().ok().and_then(|mut receipt| receipt.take())
    {
        desk.settings.note_recent(&path);
        (editor.saved, editor.draft.file) = (version, Some(path));
    }
    desk.unsaved = editor.saved != editor.draft.version;
}

fn check(mut editor: ResMut<Editor>, mut desk: ResMut<Desk>, mut last_size: Local<(i32, i32)>) {
    let (Draft { sketch, version, .. }, size) = (editor.draft.clone(), editor.sketch().size());
    editor.flaws.want(version, || move |_: &Limits| Ok(sketch.flaws()));
    editor.view.bounds = around(size.0, size.1);
    if std::mem::replace(&mut *last_size, size) != size {
        editor.size = (size.0 as usize, size.1 as usize);
    }
    desk.title =
        format!("Editor: {}{}", editor.name(), if desk.unsaved { " (unsaved)" } else { "" });
}
