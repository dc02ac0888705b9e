//! The level editor: its sketch, history and saving.

mod brush;
mod panel;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy_egui::egui::{Key, PointerButton};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use brush::{Brush, Stroke};

use super::board::Board;
use super::canvas::Canvas;
use super::desk::{Desk, Opened, Request, Writer};
use super::jobs::{Derived, fresh_version};
use super::view::{Stage, View, around};
use super::{Layer, Phase, Scene, theme, widgets};
use crate::art::figures::{self, GhostLook};
use crate::art::{centre, palette};
use crate::grid::Direction;
use crate::launch::Opening;
use crate::pacman::{Flaws, Level, Sketch, Style, Tile};
use crate::puzzle::Puzzle;
use crate::search::Limits;
use crate::{Document, files};

/// The history holds about this many cells in all, however large the level.
const HISTORY_CELLS: usize = 100_000_000;

pub fn plugin(app: &mut App) {
    let shown = || in_state(Scene::Editor);
    app.init_resource::<Editor>()
        .add_systems(
            Update,
            (open, track_saving, check.run_if(shown())).chain().in_set(Phase::Advance),
        )
        .add_systems(Update, draw.in_set(Phase::Draw).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Scene).run_if(shown()));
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

fn draw(editor: Res<Editor>, mut canvas: Canvas) {
    let sketch = editor.sketch();
    let board = Board::new(editor.view.lens(), sketch.size().0, sketch.size().1);
    board.draw(
        &mut canvas,
        editor.draft.version,
        |cell| sketch.get(cell) == Tile::Wall,
        |cell| sketch.get(cell) == Tile::Food,
    );
    let mut ghosts = 0..;
    for cell in board.cells() {
        match sketch.get(cell) {
            Tile::Capsule => canvas.put(&board.lens, centre(cell), "capsule", figures::capsule),
            Tile::Pacman => canvas
                .put(&board.lens, centre(cell), "start", || figures::pacman(Direction::East, 0.2)),
            Tile::Ghost(_) => {
                let look = GhostLook {
                    colour: palette::ghost(ghosts.next().unwrap_or(0)),
                    heading: Direction::Stop,
                    scared: false,
                };
                canvas.put(&board.lens, centre(cell), look, || figures::ghost(look, 0.0));
            }
            _ => {}
        }
    }
}

fn show(mut contexts: EguiContexts, mut editor: ResMut<Editor>, mut desk: ResMut<Desk>) -> Result {
    let editor = &mut *editor;
    let mut root = desk.root(contexts.ctx_mut()?);
    widgets::side(&mut root, |ui| panel::show(ui, editor, &mut desk));
    let (width, height) = editor.sketch().size();
    widgets::header(
        &mut root,
        &editor.name(),
        &format!("{width} × {height}{}", if desk.unsaved { ", unsaved" } else { "" }),
        |ui| {
            if widgets::button(
                ui,
                "▶ Play",
                "Play this level, or hand it to an agent; the same key comes back",
                Some(Key::E),
            ) {
                editor.try_out(Scene::Pacman, &mut desk);
            }
            if widgets::button(ui, "Find a path", "Search this level in the path scene", None) {
                editor.try_out(Scene::Path, &mut desk);
            }
            if widgets::command_button(ui, "Redo", "Do it again", Key::Y) {
                editor.redo();
            }
            if widgets::command_button(ui, "Undo", "Take the last change back", Key::Z) {
                editor.undo();
            }
        },
    );
    let messages = editor.flaws.latest().map(|flaws| flaws.messages.join(" ")).unwrap_or_default();
    widgets::caption(
        &mut root,
        &if messages.is_empty() {
            "✔ This level can be won. Press E to play it.".to_owned()
        } else {
            format!("⚠ {messages}")
        },
    );
    let stage = editor.view.stage(&mut root, false);
    desk.stage = stage.lens.rect;
    paint(&stage, editor);
    annotate(&stage, editor);
    Ok(())
}

fn paint(stage: &Stage, editor: &mut Editor) {
    let Stage { lens, response, .. } = stage;
    let (is_down, origin) = response.ctx.input(|input| {
        (input.pointer.button_down(PointerButton::Primary), input.pointer.press_origin())
    });
    let is_down = is_down && response.is_pointer_button_down_on();
    let is_active =
        is_down || response.clicked() || response.drag_stopped_by(PointerButton::Primary);
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_active) {
        let stroke = editor.stroke.get_or_insert_with(|| {
            Stroke::new(lens.cell(origin.unwrap_or(pointer)), editor.draft.sketch.clone())
        });
        if let Some(sketch) = stroke.extend(lens.cell(pointer), &editor.brush, &editor.draft.sketch)
        {
            if !std::mem::replace(&mut stroke.has_changed, true) {
                editor.checkpoint();
            }
            editor.show_instead(sketch);
        }
    }
    editor.stroke.take_if(|_| !is_down);
}

fn annotate(stage: &Stage, editor: &Editor) {
    let (Stage { lens, painter, response }, sketch) = (stage, editor.sketch());
    let board = Board::new(*lens, sketch.size().0, sketch.size().1);
    for cell in board.cells().filter(|&cell| sketch.get(cell) == Tile::Floor) {
        painter.rect_stroke(
            lens.square(centre(cell)).shrink(0.06 * lens.scale),
            0.12 * lens.scale,
            (1.0, theme::PANEL),
            bevy_egui::egui::StrokeKind::Inside,
        );
    }
    let stranded = editor
        .flaws
        .latest()
        .into_iter()
        .flat_map(|flaws| &flaws.stranded)
        .map(|&cell| lens.place(centre(cell)));
    for at in stranded.filter(|&at| lens.rect.contains(at)).take(2000) {
        widgets::label(painter, at, "✖", 0.5 * lens.scale, theme::ink(palette::BAD));
    }
    let pointed = response
        .hover_pos()
        .map(|pointer| lens.cell(pointer))
        .filter(|&cell| sketch.is_inside(cell));
    for cell in pointed.into_iter().flat_map(|cell| editor.brush.mirrored(cell, sketch)) {
        painter.rect_stroke(
            lens.square(centre(cell)),
            0.15 * lens.scale,
            (1.5, theme::TEXT),
            bevy_egui::egui::StrokeKind::Inside,
        );
    }
}
