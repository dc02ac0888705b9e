//! The path scene: up to four searches of one maze or graph side by side, building one, and practice.

mod build;
mod drag;
pub mod edit;
mod grid;
mod lanes;
mod panel;
mod practice;
mod searches;
mod student;
mod ui;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use edit::{Edit, Exercise};
use searches::{Mode, Searches};

use crate::Document;
use crate::app::jobs::{Jobs, fresh_id};
use crate::app::messages::{Animating, EndLesson, Notify, Opened, Transport};
use crate::app::playback::frame_seconds;
use crate::app::stepper::Stepper;
use crate::app::ui::Title;
use crate::app::ui::dialogs::dialog_is_open;
use crate::app::ui::panels::Tab;
use crate::app::undo::{self, Editable, Gesture, Origin, UndoStack};
use crate::app::{Layer, Phase, Scene, links};
use crate::jobs::{CheckHeuristic, CheckedHeuristic, Race, RunRace, StudentResult};
use crate::launch::Opening;
use crate::lecture::Graph;
use crate::link::{Link, LinkedRace, Subject};
use crate::pacman::Level;
use crate::platform::files;
use crate::puzzle::{Located, Puzzle, Query};
use crate::search::{Strategy, Violation};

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
    /// Enters a mode, or leaves it.
    Toggle(Mode),
    Build(build::Change),
    /// In practice: this place is expanded next or, with `None`, show which is.
    Guess(Option<u32>),
    MakeBlank(Puzzle),
    /// A graph to practise on, from its seed.
    MakeExercise(u64),
    /// Run the student's file again, as it now is.
    RunFileAgain,
    RemoveFile,
    Transport(Transport),
    ShowTab(Tab),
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

    /// A maze keeps the last race until the next is ready. A graph may have lost some of its states.
    fn race(&self) -> Option<&Race> {
        let is_current = self.searches.raced_puzzle == self.exercise().puzzle_id;
        self.searches
            .race
            .latest()
            .filter(|_| is_current || matches!(self.puzzle(), Puzzle::Maze(_)))
    }

    /// Whether only the puzzle is shown, with no search on it.
    fn builds_graph(&self) -> bool {
        self.searches.mode == Mode::Build && matches!(self.puzzle(), Puzzle::Graph(_))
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
        self.race()?.student.as_ref()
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
            *searches = Searches::racing(race.strategies.clone(), &stack);
            searches.first_step = *step;
            if race.practice {
                searches.set_mode(Mode::Practice);
            }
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
            _ => continue,
        };
        let Some((puzzle, query)) = document.clone().into_puzzle() else { continue };
        let origin = Origin::named(if name.is_empty() { "sample" } else { &name });
        let origin = Origin { watched: opened.file.clone(), ..origin };
        stack.open(origin, Exercise::new(puzzle, query), &mut commands);

        let earlier = std::mem::replace(&mut *searches, Searches::new(&stack));
        if let Opening::StudentSearch(search) = &opened.opening {
            searches.set_file(Some(search.file.clone()));
            searches.checks_heuristic = search.checks_heuristic;
            // The board is clear at the first step, so the marks of the check stand out.
            searches.first_step = search.checks_heuristic.then_some(0);
        } else if opened.reloaded {
            searches.query = earlier.query;
            searches.strategies = earlier.strategies;
            searches.picks_strategy = earlier.picks_strategy;
            searches.file = earlier.file;
            searches.set_mode(earlier.mode);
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
        practice: situation.searches.mode == Mode::Practice,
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
                    searches.builder.follow(edit, &changed.puzzle);
                    stack.edit(changed, gesture);
                }
            }
            Action::Toggle(mode) => {
                let mode = if searches.mode == mode { Mode::Watch } else { mode };
                searches.set_mode(mode);
            }
            Action::Build(change) => searches.builder.change(change),
            Action::Guess(place) => practice::guess(&mut searches, stack.content(), place),
            Action::MakeBlank(ref puzzle) => {
                let exercise = Exercise::new(puzzle.clone(), puzzle.usual_query());
                stack.open(Origin::named(exercise.noun()), exercise, &mut commands);
                *searches = Searches::new(&stack);
                searches.set_mode(Mode::Build);
                commands.write_message(EndLesson);
            }
            Action::MakeExercise(seed) => {
                let puzzle = Puzzle::Graph(Graph::exercise(seed));
                let query = puzzle.usual_query();
                stack.open(
                    Origin::named(&format!("exercise-{seed}")),
                    Exercise::new(puzzle, query),
                    &mut commands,
                );
                *searches = Searches::racing(searches.strategies.clone(), &stack);
                searches.set_query(query, &stack.content().puzzle);
                searches.set_mode(Mode::Practice);
                commands.write_message(EndLesson);
            }
            Action::SetQuery(query) => searches.set_query(query, &stack.content().puzzle),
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
            Action::Transport(_) if searches.mode == Mode::Practice => {
                searches.set_mode(Mode::Practice)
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
    let strategies = searches.wanted_strategies();
    let key = (inputs, strategies.clone());
    let is_open_choice = strategies.is_empty();
    let request = || RunRace { puzzle: puzzle.clone(), query, strategies, file: file() };
    if searches.race.want(&mut jobs, key, request) {
        if let Some(race) = searches.race.latest().filter(|_| is_open_choice) {
            searches.strategies = race.lanes.iter().map(|lane| lane.options.strategy).collect();
        }
        searches.race_id = fresh_id();
        searches.stepper = Stepper::new(searches.race.latest().map_or(0, Race::steps));
        searches.raced_puzzle = stack.content().puzzle_id;
        searches.practice = default();
        let autoplays = std::mem::take(&mut searches.autoplays);
        match searches.mode {
            Mode::Watch if autoplays => searches.stepper.replay(),
            Mode::Practice => searches.stepper.seek(0),
            _ => {}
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
