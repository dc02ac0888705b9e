//! The path scene: up to four searches of one maze or graph, replayed side by side.

mod drag;
mod edit;
mod graph;
mod grid;
mod lanes;
mod narration;
mod panel;
mod ui;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use edit::{Edit, Exercise};

use crate::Document;
use crate::app::jobs::{Derived, Jobs, fresh_id};
use crate::app::messages::{Animating, Opened, Transport};
use crate::app::playback::frame_seconds;
use crate::app::stepper::Stepper;
use crate::app::ui::Title;
use crate::app::ui::dialogs::dialog_is_open;
use crate::app::ui::panels::Tab;
use crate::app::undo::{self, Gesture, Origin, UndoStack};
use crate::app::{Layer, Phase, Scene, links};
use crate::jobs::{CheckHeuristic, Race, RunRace};
use crate::launch::Opening;
use crate::link::{Link, LinkedRace, MOST_LANES, Subject};
use crate::pacman::Level;
use crate::platform::files;
use crate::puzzle::{Located, Puzzle, Query};
use crate::search::{HeuristicReport, Strategy, Violation};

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
    race: Derived<(u64, Query, Vec<Strategy>), Race>,
    /// Tells the pictures of this race from all others'.
    race_id: u64,
    /// The next result plays from its start, and is not shown finished.
    autoplays: bool,
    /// Or it stands at the step that a link asks for.
    linked_step: Option<usize>,
    stepper: Stepper,
    checks_heuristic: bool,
    report: Derived<(u64, Query), HeuristicReport<Located>>,
    tab: Tab,
}

impl Searches {
    fn new(stack: &UndoStack<Exercise>) -> Self {
        let query = stack.content().first_query;
        Self {
            origin: stack.origin().id,
            query,
            strategies: vec![query.options.strategy],
            race: default(),
            race_id: fresh_id(),
            autoplays: true,
            linked_step: None,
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

    fn toggle_strategy(&mut self, strategy: Strategy) {
        if !self.strategies.contains(&strategy) {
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
    fn report(&self) -> Option<&crate::Result<HeuristicReport<Located>>> {
        let Searches { report, query, checks_heuristic, .. } = &*self.searches;
        report.result(&(self.exercise().puzzle_id, *query)).filter(|_| *checks_heuristic)
    }

    fn violations(&self) -> &[Violation<Located>] {
        self.report()
            .and_then(|report| report.as_ref().ok())
            .map_or(&[], |report| &report.violations)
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
            let exercise =
                Exercise::placed(race.puzzle.clone(), race.positions.clone(), race.query);
            stack.open(Origin::named(&race.name), exercise, &mut commands);
            let strategies = race.strategies.clone();
            *searches = Searches { strategies, linked_step: *step, ..Searches::new(&stack) };
        }
        let (document, name) = match &opened.opening {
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
        } else if opened.reloaded {
            searches.query = earlier.query;
            searches.strategies = earlier.strategies;
            searches.autoplays = false;
        }
    }
}

fn link(situation: Situation) -> crate::Result<Link> {
    let race = LinkedRace {
        name: situation.stack.origin().name.clone(),
        puzzle: situation.exercise().puzzle.clone(),
        positions: situation.exercise().positions.clone(),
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
    mut stack: ResMut<UndoStack<Exercise>>,
    mut searches: ResMut<Searches>,
    mut actions: MessageReader<Action>,
) {
    for action in actions.read() {
        match *action {
            Action::Edit(edit, gesture) => match (stack.content().after(edit), edit) {
                (Some(changed), Edit::MoveState(..)) => stack.adjust(changed, gesture),
                (Some(changed), _) => stack.edit(changed, gesture),
                (None, _) => {}
            },
            Action::SetQuery(query) => searches.query = query,
            Action::ToggleStrategy(strategy) => searches.toggle_strategy(strategy),
            Action::ToggleCheck => searches.checks_heuristic = !searches.checks_heuristic,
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
    let Exercise { puzzle, puzzle_id, .. } = stack.content();
    let query = searches.query;
    let key = (*puzzle_id, query, searches.strategies.clone());
    let request =
        || RunRace { puzzle: puzzle.clone(), query, strategies: searches.strategies.clone() };
    if searches.race.want(&mut jobs, key, request) {
        searches.race_id = fresh_id();
        searches.stepper = Stepper::new(searches.race.latest().map_or(0, Race::steps));
        if std::mem::take(&mut searches.autoplays) {
            searches.stepper.replay();
        }
        if let Some(step) = searches.linked_step.take() {
            searches.stepper.seek(step);
        }
    }
    if searches.checks_heuristic {
        searches.report.want(&mut jobs, (*puzzle_id, query), || CheckHeuristic {
            puzzle: puzzle.clone(),
            query,
        });
    } else {
        searches.report.suspend();
    }
    if searches.stepper.advance(frame_seconds(&time)) {
        animating.write(Animating);
    }
    title.0 = format!("Paths: {}", stack.origin().name);
}
