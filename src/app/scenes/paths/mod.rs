//! The path scene: up to four searches of one maze or graph, replayed side by side.

mod graph;
mod grid;
mod lane;
mod panel;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{
    Pos2, {self},
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use lane::Race;

use crate::Document;
use crate::app::desk::{Desk, Opened};
use crate::app::jobs::Derived;
use crate::app::ui::timeline::Stepper;
use crate::app::ui::view::{View, Viewport, around};
use crate::app::ui::{labels, theme, widgets};
use crate::app::{Layer, Phase, Scene};
use crate::drawing::{Point, palette};
use crate::launch::Opening;
use crate::platform::files;
use crate::puzzle::{Located, Puzzle, Query};
use crate::search::{HeuristicReport, Limits, Strategy};

pub fn plugin(app: &mut App) {
    let shown = || in_state(Scene::Paths);
    app.init_resource::<Paths>()
        .add_systems(Update, (open, advance.run_if(shown())).chain().in_set(Phase::Advance))
        .add_systems(Update, grid::draw.in_set(Phase::Draw).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Scene).run_if(shown()))
        .add_systems(OnExit(Scene::Paths), |mut scene: ResMut<Paths>| {
            scene.race.suspend();
            scene.report.suspend();
        });
}

#[derive(Resource)]
struct Paths {
    name: String,
    puzzle: Arc<Puzzle>,
    /// Counts the changes to `puzzle`.
    revision: u64,
    query: Query,
    /// One algorithm per lane.
    strategies: Vec<Strategy>,
    race: Derived<(u64, Query, Vec<Strategy>), Race>,
    /// The next result plays from its start, and is not shown finished.
    replays: bool,
    stepper: Stepper,
    checking: bool,
    report: Derived<(u64, Query), HeuristicReport<Located>>,
    inspecting: bool,
    /// Where a graph's states are drawn.
    positions: Vec<Point>,
    drag: Option<grid::Drag>,
    view: View,
}

impl Default for Paths {
    fn default() -> Self {
        let level = crate::pacman::Level::find("labyrinth").unwrap_or_default();
        let puzzle = Puzzle::Maze(level.layout.to_maze());
        Self::new(level.name, puzzle.usual_query(), puzzle, 0)
    }
}

impl Paths {
    fn new(name: String, query: Query, puzzle: Puzzle, revision: u64) -> Self {
        Self {
            name,
            positions: if let Puzzle::Graph(graph) = &puzzle {
                graph::arrange(graph)
            } else {
                Vec::new()
            },
            puzzle: Arc::new(puzzle),
            revision,
            query,
            strategies: vec![query.options.strategy],
            race: default(),
            replays: true,
            stepper: Stepper::new(0),
            checking: false,
            report: default(),
            inspecting: false,
            drag: None,
            view: View::at_most(90.0),
        }
    }

    fn edit(&mut self) -> &mut Puzzle {
        self.revision += 1;
        Arc::make_mut(&mut self.puzzle)
    }

    /// The room that one lane takes, with a line above it for its result.
    fn lane_bounds(&self) -> egui::Rect {
        let mut bounds = match &*self.puzzle {
            Puzzle::Maze(maze) => around(maze.grid.width(), maze.grid.height()),
            Puzzle::Graph(_) => egui::Rect::from_points(
                &self.positions.iter().map(|&at| Pos2::from(at)).collect::<Vec<_>>(),
            )
            .expand(1.1),
        };
        bounds.max.y += 0.05 * bounds.size().max_elem();
        bounds
    }

    /// Where each lane lies, in whichever number of columns shows them largest.
    fn offsets(&self) -> Vec<Point> {
        let (size, room, lanes) =
            (self.lane_bounds().size(), self.view.viewport().rect.size(), self.strategies.len());
        let scale = |&columns: &usize| {
            (room.x / (size.x * columns as f32))
                .min(room.y / (size.y * lanes.div_ceil(columns) as f32))
        };
        let columns = (1..=lanes).max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
        (0..lanes)
            .map(|lane| [(lane % columns) as f32 * size.x, -((lane / columns) as f32) * size.y])
            .collect()
    }

    /// Each lane's view, and its search once that is there.
    fn lanes(&self, viewport: Viewport) -> impl Iterator<Item = (Viewport, Option<&lane::Lane>)> {
        let searched = self.race.latest().map_or(&[][..], |race| &race.lanes);
        self.offsets()
            .into_iter()
            .enumerate()
            .map(move |(lane, offset)| (viewport.shifted(offset), searched.get(lane)))
    }
}

fn open(mut scene: ResMut<Paths>, mut opened: MessageReader<Opened>) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Paths) {
        let (document, name, strategies) = match opened.opening.clone() {
            Opening::Document(Document::Level(level), _) => {
                (Document::Level(level.clone()), level.name, None)
            }
            Opening::Document(document, path) => (document, files::stem(&path), None),
            Opening::Race(document, name, strategies) => (document, name, Some(strategies)),
            _ => continue,
        };
        let Some((puzzle, query)) = document.into_puzzle() else { continue };
        let name = if name.is_empty() { "sample".to_owned() } else { name };
        let earlier = std::mem::replace(&mut *scene, Paths::new(name, query, puzzle, 0));
        scene.revision = earlier.revision + 1;
        if opened.reloaded {
            (scene.query, scene.strategies, scene.replays) =
                (earlier.query, earlier.strategies, false);
        }
        scene.strategies = strategies.unwrap_or(scene.strategies.clone());
    }
}

fn advance(mut scene: ResMut<Paths>, mut desk: ResMut<Desk>, time: Res<Time>) {
    let scene = &mut *scene;
    let (puzzle, query, strategies) = (scene.puzzle.clone(), scene.query, scene.strategies.clone());
    let key = (scene.revision, query, strategies.clone());
    if scene
        .race
        .want(key, || move |limits: &Limits| Race::run(&puzzle, &query, &strategies, limits))
    {
        scene.stepper = Stepper::new(scene.race.latest().map_or(0, Race::steps));
        if std::mem::take(&mut scene.replays) {
            scene.stepper.replay();
        }
    }
    if scene.checking {
        let puzzle = scene.puzzle.clone();
        scene
            .report
            .want((scene.revision, query), || move |limits: &Limits| puzzle.check(&query, limits));
    } else {
        scene.report.suspend();
    }
    if scene.drag.is_none() {
        let lane = scene.lane_bounds();
        scene.view.bounds = scene
            .offsets()
            .into_iter()
            .fold(lane, |bounds, offset| bounds.union(lane.translate(offset.into())));
    }
    desk.animating |= scene.stepper.advance(time.delta_secs());
    desk.title = format!("Paths: {}", scene.name);
}

fn show(mut contexts: EguiContexts, mut scene: ResMut<Paths>, mut desk: ResMut<Desk>) -> Result {
    let scene = &mut *scene;
    let mut root = desk.root(contexts.ctx_mut()?);
    widgets::side(&mut root, |ui| panel::show(ui, scene, &mut desk));
    let is_maze = matches!(*scene.puzzle, Puzzle::Maze(_));
    let advice =
        if is_maze { "Drag the start or the goal, or draw walls" } else { "Drag the states about" };
    widgets::header(&mut root, &scene.name.clone(), advice, |ui| {
        if scene.race.is_busy() && scene.drag.is_none() && widgets::cancellable(ui, "Searching") {
            scene.race.cancel();
        }
    });
    scene.stepper.show(&mut root);
    let step = scene.stepper.position();
    let told = scene
        .race
        .latest()
        .and_then(|race| race.lanes.first())
        .map(|lane| lane.sentence(step, &scene.puzzle));
    widgets::caption(
        &mut root,
        &scene.race.error().map(ToString::to_string).or(told).unwrap_or_default(),
    );

    let area = scene.view.show(&mut root, false);
    desk.area = area.viewport.rect;
    let top = scene.lane_bounds();
    for (viewport, lane) in scene.lanes(area.viewport) {
        if is_maze {
            grid::annotate(&area.painter, viewport, scene, lane)
        } else {
            graph::paint(&area.painter, viewport, scene, lane)
        }
        let Some((lane, race)) = lane.zip(scene.race.latest()) else { continue };
        let at = viewport.place([top.center().x, top.max.y - 0.03 * top.size().max_elem()]);
        let (text, is_poor) = lane.result(step, race.best_cost);
        let size = (viewport.scale * top.width() / 30.0).clamp(10.0, 15.0);
        labels::tag(
            &area.painter,
            egui::pos2(at.x, at.y.max(area.viewport.rect.top() + 12.0)),
            text,
            size,
            if is_poor { theme::colour(palette::ORANGE) } else { theme::TEXT },
        );
    }
    grid::drag(&area, scene);
    Ok(())
}
