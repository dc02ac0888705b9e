//! The path scene: up to four searches of one maze or graph, replayed side by side.

mod drag;
mod edit;
mod graph;
mod grid;
mod lanes;
mod panel;
mod student;
mod ui;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use edit::{Edit, Exercise};

use crate::Document;
use crate::app::jobs::{Derived, Jobs, fresh_id};
use crate::app::messages::{Animating, Notify, Opened, Transport};
use crate::app::playback::frame_seconds;
use crate::app::stepper::Stepper;
use crate::app::ui::Title;
use crate::app::ui::dialogs::dialog_is_open;
use crate::app::ui::panels::Tab;
use crate::app::undo::{self, Gesture, Origin, UndoStack};
use crate::app::{Layer, Phase, Scene, links};
use crate::jobs::{CheckHeuristic, CheckedHeuristic, Race, RunRace, StudentResult};
use crate::launch::Opening;
use crate::link::{Link, LinkedRace, MOST_LANES, Subject};
use crate::maze::Task;
use crate::pacman::Level;
use crate::platform::files;
use crate::platform::programs::Program;
use crate::puzzle::{Located, Puzzle, Query};
use crate::search::{Strategy, Violation};
use crate::student::PathFile;

pub fn plugin(app: &mut App) {
    let level = Level::find("labyrinth").unwrap_or_default();
    let puzzle = Puzzle::Maze(level.layout.to_maze());
    let query = puzzle.usual_query();
    undo::add_editor(app, &level.name, Exercise::new(puzzle, query));
    links::add_source(app, Scene::Paths, link);

    let shown = || in_state(Scene::Paths);
    let act = (open, follow_undo, obey, pause.run_if(dialog_is_open));
    let react = (search, lanes::aim_view, grid::draw);
    let searches = Searches::new(app.world().resource());
    app.insert_resource(searches)
        .init_resource::<lanes::BoardView>()
        .add_message::<Action>()
        .add_systems(Update, act.chain().in_set(Phase::Act))
        .add_systems(Update, react.chain().in_set(Phase::React).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()))
        .add_systems(OnExit(Scene::Paths), |mut searches: ResMut<Searches>| searches.suspend());
}

#[derive(Message)]
enum Action {
    Edit(Edit, Gesture),
    SetQuery(Query),
    /// Add a search to the race, or take it out.
    ToggleStrategy(Strategy),
    ToggleCheck,
    /// Run the student's file again, as it now is.
    RunFileAgain,
    RemoveFile,
    Transport(Transport),
    ShowTab(Tab),
}

/// What is searched for in the puzzle that is open, and what was found.
#[derive(Resource)]
struct Searches {
    /// The id of that puzzle's [`Origin`].
    origin: u64,
    query: Query,
    /// One algorithm per lane.
    strategies: Vec<Strategy>,
    /// A student's file that races the reference, with an id that changes each time it is to be run.
    file: Option<(u64, Program)>,
    race: Derived<(Inputs, Vec<Strategy>), Race>,
    /// Tells the pictures of this race from all others'.
    race_id: u64,
    /// The next result plays from its start, and is not shown finished.
    autoplays: bool,
    /// Or it stands at this step, as a link may ask.
    first_step: Option<usize>,
    stepper: Stepper,
    checks_heuristic: bool,
    report: Derived<Inputs, CheckedHeuristic>,
    tab: Tab,
}

/// The puzzle's id, the query, and the id of the student's file.
type Inputs = (u64, Query, Option<u64>);

impl Searches {
    fn new(stack: &UndoStack<Exercise>) -> Self {
        let query = stack.content().first_query;
        Self {
            origin: stack.origin().id,
            query,
            strategies: vec![query.options.strategy],
            file: None,
            race: default(),
            race_id: fresh_id(),
            autoplays: true,
            first_step: None,
            stepper: Stepper::new(0),
            checks_heuristic: false,
            report: default(),
            tab: Tab::Settings,
        }
    }

    fn suspend(&mut self) {
        self.race.suspend();
        self.report.suspend();
    }

    fn inputs(&self, exercise: &Exercise) -> Inputs {
        (exercise.puzzle_id, self.query, self.file.as_ref().map(|(id, _)| *id))
    }

    /// Whether the student's files have a heuristic for the problem.
    fn has_own_heuristic(&self) -> bool {
        self.file.is_some() && matches!(self.query.task, Task::Corners | Task::Food)
    }

    fn lane_count(&self) -> usize {
        if self.file.is_some() { 2 } else { self.strategies.len() }
    }

    /// Races a student's file against the reference, with the first algorithm that the file has.
    fn set_file(&mut self, file: Option<Program>) {
        if file.is_some() {
            let known = self
                .strategies
                .iter()
                .copied()
                .find(|&strategy| PathFile::function(strategy).is_ok());
            self.strategies = vec![known.unwrap_or(Strategy::AStar)];
        }
        self.file = file.map(|file| (fresh_id(), file));
        self.race = default();
        self.autoplays = true;
    }

    fn toggle_strategy(&mut self, strategy: Strategy) {
        if self.file.is_some() {
            self.strategies = vec![strategy];
        } else if !self.strategies.contains(&strategy) {
            self.strategies.push(strategy);
            self.strategies.drain(..self.strategies.len().saturating_sub(MOST_LANES));
        } else if self.strategies.len() > 1 {
            self.strategies.retain(|&other| other != strategy);
        }
        self.autoplays = true;
    }
}

/// The scene, for systems that only read it.
#[derive(SystemParam)]
struct Situation<'w> {
    stack: Res<'w, UndoStack<Exercise>>,
    searches: Res<'w, Searches>,
}

impl Situation<'_> {
    fn exercise(&self) -> &Exercise {
        self.stack.content()
    }

    fn puzzle(&self) -> &Puzzle {
        &self.exercise().puzzle
    }

    fn step(&self) -> usize {
        self.searches.stepper.position()
    }

    /// What the checker found, while it is switched on.
    fn report(&self) -> Option<&crate::Result<CheckedHeuristic>> {
        let searches = &self.searches;
        searches
            .report
            .result(&searches.inputs(self.exercise()))
            .filter(|_| searches.checks_heuristic)
    }

    fn violations(&self) -> &[Violation<Located>] {
        let checked = self.report().and_then(|checked| checked.as_ref().ok());
        checked.map_or(&[], |checked| &checked.report.violations)
    }

    /// How a student's search did, once it has run.
    fn student(&self) -> Option<&StudentResult> {
        self.searches.race.latest()?.student.as_ref()
    }
}

fn open(
    mut commands: Commands,
    mut stack: ResMut<UndoStack<Exercise>>,
    mut searches: ResMut<Searches>,
    mut opened: MessageReader<Opened>,
) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Paths) {
        if let Opening::Link(Link { subject: Subject::Paths(race), step, .. }) = &opened.opening {
            let exercise = Exercise::new(race.puzzle.clone(), race.query);
            stack.open(Origin::named(&race.name), exercise, &mut commands);
            let strategies = race.strategies.clone();
            *searches = Searches { strategies, first_step: *step, ..Searches::new(&stack) };
        }
        let posed;
        let (document, name) = match &opened.opening {
            Opening::Python(file) => {
                searches.set_file(Some(file.clone()));
                continue;
            }
            Opening::StudentSearch(search) => {
                posed = Document::Puzzle(search.puzzle.clone(), search.query);
                (&posed, files::stem(&search.path))
            }
            Opening::Document(document @ Document::Level(level), _) => {
                (document, level.name.clone())
            }
            Opening::Document(document, path) => (document, files::stem(path)),
            Opening::Race(document, name, _) => (document, name.clone()),
            _ => continue,
        };
        let Some((puzzle, query)) = document.clone().into_puzzle() else { continue };
        let origin = Origin::named(if name.is_empty() { "sample" } else { &name });
        let origin = Origin { watched: opened.file.clone(), ..origin };
        stack.open(origin, Exercise::new(puzzle, query), &mut commands);

        let earlier = std::mem::replace(&mut *searches, Searches::new(&stack));
        if let Opening::Race(.., strategies) = &opened.opening {
            searches.strategies.clone_from(strategies);
        } else if let Opening::StudentSearch(search) = &opened.opening {
            searches.set_file(Some(search.file.clone()));
            searches.checks_heuristic = search.checks_heuristic;
            // The board is clear at the first step, so the marks of the check stand out.
            searches.first_step = search.checks_heuristic.then_some(0);
        } else if opened.reloaded {
            searches.query = earlier.query;
            searches.strategies = earlier.strategies;
            searches.file = earlier.file;
            searches.autoplays = false;
        } else {
            searches.set_file(earlier.file.map(|(_, file)| file));
        }
    }
}

fn link(situation: Situation) -> crate::Result<Link> {
    let race = LinkedRace {
        name: situation.stack.origin().name.clone(),
        puzzle: situation.exercise().puzzle.clone(),
        query: situation.searches.query,
        strategies: situation.searches.strategies.clone(),
    };
    let step = situation.searches.race.latest().map(|_| situation.step());
    Ok(Link { step, ..Link::new(Subject::Paths(race)) })
}

/// Undo and recovery can bring another puzzle too.
fn follow_undo(stack: Res<UndoStack<Exercise>>, mut searches: ResMut<Searches>) {
    if searches.origin != stack.origin().id {
        *searches = Searches::new(&stack);
    }
}

fn obey(
    mut commands: Commands,
    mut stack: ResMut<UndoStack<Exercise>>,
    mut searches: ResMut<Searches>,
    mut actions: MessageReader<Action>,
) {
    for action in actions.read() {
        match *action {
            Action::Edit(ref edit, gesture) => {
                if let Some(changed) =
                    commands.report(stack.content().after(edit.clone())).flatten()
                {
                    stack.edit(changed, gesture);
                }
            }
            Action::SetQuery(query) => searches.query = query,
            Action::ToggleStrategy(strategy) => searches.toggle_strategy(strategy),
            Action::ToggleCheck => searches.checks_heuristic = !searches.checks_heuristic,
            Action::RunFileAgain => {
                let file = searches.file.take().map(|(_, file)| file);
                searches.set_file(file);
            }
            Action::RemoveFile => searches.set_file(None),
            Action::Transport(Transport::PlayOrPause) if searches.race.error().is_some() => {
                searches.race.suspend();
                searches.autoplays = true;
            }
            Action::Transport(command) => searches.stepper.obey(command),
            Action::ShowTab(tab) => searches.tab = tab,
        }
    }
}

fn pause(mut searches: ResMut<Searches>) {
    searches.stepper.playing = false;
}

fn search(
    stack: Res<UndoStack<Exercise>>,
    mut searches: ResMut<Searches>,
    mut jobs: ResMut<Jobs>,
    mut title: ResMut<Title>,
    mut animating: MessageWriter<Animating>,
    time: Res<Time>,
) {
    let searches = &mut *searches;
    let puzzle = &stack.content().puzzle;
    let (query, inputs) = (searches.query, searches.inputs(stack.content()));
    let file = || searches.file.as_ref().map(|(_, file)| file.clone());
    let key = (inputs, searches.strategies.clone());
    let request = || RunRace {
        puzzle: puzzle.clone(),
        query,
        strategies: searches.strategies.clone(),
        file: file(),
    };
    if searches.race.want(&mut jobs, key, request) {
        searches.race_id = fresh_id();
        searches.stepper = Stepper::new(searches.race.latest().map_or(0, Race::steps));
        if std::mem::take(&mut searches.autoplays) {
            searches.stepper.replay();
        }
        if let Some(step) = searches.first_step.take() {
            searches.stepper.seek(step);
        }
    }
    if searches.checks_heuristic {
        searches.report.want(&mut jobs, inputs, || CheckHeuristic {
            puzzle: puzzle.clone(),
            query,
            file: file(),
        });
    } else {
        searches.report.suspend();
    }
    let before = searches.stepper.position();
    if searches.stepper.advance(frame_seconds(&time)) {
        animating.write(Animating);
    }
    // Playing pauses at the first difference from the reference, which would otherwise flash by.
    let difference =
        searches.race.latest().and_then(|race| race.student.as_ref()?.difference.as_ref());
    if let Some(step) = difference.map(|difference| difference.step)
        && (before + 1..=searches.stepper.position()).contains(&step)
    {
        searches.stepper.seek(step);
    }
    title.0 = format!("Paths: {}", stack.origin().name);
}
