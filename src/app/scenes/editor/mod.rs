//! The level editor.

mod board;
mod brush;
mod files;
mod panel;
mod ui;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use brush::{Brush, Stroke};

use crate::Document;
use crate::app::jobs::{Derived, Jobs};
use crate::app::messages::{Notify, Open};
use crate::app::ui::Title;
use crate::app::ui::view::View;
use crate::app::undo::{self, Editable, UndoStack};
use crate::app::{Layer, Phase, Scene, links};
use crate::grid::Cell;
use crate::jobs::FindFlaws;
use crate::pacman::{Flaws, Level, Sketch, Style, Tile, generate};
use crate::unsaved::Content;

/// The name of a level that has no file.
const UNTITLED: &str = "untitled";

pub fn plugin(app: &mut App) {
    let tools =
        Tools { brush: default(), size: (19, 11), style: Style::Arcade, ghosts: 2, seed: 1 };
    undo::add_editor(app, UNTITLED, Arc::new(tools.blank().expect("the size is valid")));
    links::add_source(app, Scene::Editor, files::link);
    let shown = || in_state(Scene::Editor);
    app.insert_resource(tools)
        .init_resource::<LevelFlaws>()
        .init_resource::<BoardView>()
        .add_message::<Action>()
        .add_systems(
            Update,
            (files::open, obey, paint, files::save, follow_size).chain().in_set(Phase::Act),
        )
        .add_systems(Update, (check, board::draw).in_set(Phase::React).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()));
}

type Sketches = UndoStack<Arc<Sketch>>;

impl Editable for Arc<Sketch> {
    const SCENE: Scene = Scene::Editor;
    const KIND: &'static str = "level";

    fn bytes(&self) -> usize {
        (self.size().0 * self.size().1) as usize * size_of::<Tile>()
    }

    fn to_content(&self) -> Content {
        Content::Level(self.clone())
    }

    fn from_content(content: Content) -> Option<Self> {
        if let Content::Level(sketch) = content { Some(sketch) } else { None }
    }
}

#[derive(Message, Clone, Copy, PartialEq)]
enum Action {
    SetTools(Tools),
    /// A drag that began at `first` has come to `cell`.
    Paint {
        first: Cell,
        cell: Cell,
    },
    EndStroke,
    Resize,
    FillWithFood,
    Clear,
    Generate,
    Save,
    SaveAs,
    /// Open the level in another scene.
    TryOut(Scene),
}

#[derive(Resource, Clone, Copy, PartialEq)]
struct Tools {
    brush: Brush,
    /// For resizing, clearing and generating.
    size: (usize, usize),
    style: Style,
    ghosts: usize,
    seed: u64,
}

impl Tools {
    fn blank(&self) -> crate::Result<Sketch> {
        Sketch::new(self.size.0, self.size.1, |_| Tile::Floor)
    }
}

#[derive(Resource, Default, Deref, DerefMut)]
struct LevelFlaws(Derived<u64, Flaws>);

#[derive(Resource, Default, Deref, DerefMut)]
struct BoardView(View);

fn obey(
    mut commands: Commands,
    mut sketches: ResMut<Sketches>,
    mut tools: ResMut<Tools>,
    mut actions: MessageReader<Action>,
) {
    for &action in actions.read() {
        let sketch = sketches.content();
        let (width, height) = tools.size;
        let made = match action {
            Action::Resize => sketch.resized(width, height),
            Action::Clear => tools.blank(),
            Action::FillWithFood => {
                let mut filled = Sketch::clone(sketch);
                sketch.bare_floor().into_iter().for_each(|cell| filled.set(cell, Tile::Food));
                Ok(filled)
            }
            Action::Generate => {
                let seed = tools.seed;
                tools.seed += 1;
                generate(tools.style, width, height, tools.ghosts, seed)
            }
            Action::SetTools(new) => {
                *tools = new;
                continue;
            }
            Action::TryOut(scene) => {
                if let Some(layout) = commands.report(sketch.to_layout()) {
                    let level = Level::new(&sketches.origin().name, layout);
                    commands.write_message(Open::document(Document::Level(level), "", scene));
                }
                continue;
            }
            Action::Paint { .. } | Action::EndStroke | Action::Save | Action::SaveAs => continue,
        };
        if let Some(made) = commands.report(made).filter(|made| made != &**sketch) {
            sketches.edit(made.into(), None);
        }
    }
}

fn paint(
    mut sketches: ResMut<Sketches>,
    tools: Res<Tools>,
    mut actions: MessageReader<Action>,
    mut stroke: Local<Option<Stroke>>,
) {
    // Undo, or anything else that changes the sketch, ends a stroke.
    stroke.take_if(|_| sketches.is_changed());
    for &action in actions.read() {
        match action {
            Action::Paint { first, cell } => {
                let stroke =
                    stroke.get_or_insert_with(|| Stroke::new(first, sketches.content().clone()));
                if let Some(sketch) = stroke.extend(cell, &tools.brush, sketches.content()) {
                    sketches.edit(sketch.into(), Some(stroke.id));
                }
            }
            Action::EndStroke => *stroke = None,
            _ => {}
        }
    }
}

/// The size fields start from the level's own size.
fn follow_size(sketches: Res<Sketches>, mut tools: ResMut<Tools>, mut known: Local<(i32, i32)>) {
    let (width, height) = sketches.content().size();
    if std::mem::replace(&mut *known, (width, height)) != (width, height) {
        tools.size = (width as usize, height as usize);
    }
}

fn check(
    sketches: Res<Sketches>,
    mut flaws: ResMut<LevelFlaws>,
    mut jobs: ResMut<Jobs>,
    mut title: ResMut<Title>,
) {
    flaws.want_in_turn(&mut jobs, sketches.version(), || FindFlaws(sketches.content().clone()));
    let unsaved = if sketches.is_unsaved() { " (unsaved)" } else { "" };
    title.0 = format!("Editor: {}{unsaved}", sketches.origin().name);
}
