//! The Pacman scene.

mod analysis;
mod browser;
mod draw;
mod effects;
mod overlay;
mod panel;
mod session;
mod ui;

use std::io::Write;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use session::{Move, Session};

use crate::Document;
use crate::app::desk::{Desk, Opened, Request, Tone};
use crate::app::ui::view::View;
use crate::app::{Layer, Phase, Scene};
use crate::launch::{Opening, Run};
use crate::pacman::{AgentKind, AgentSpec, CutShort, Ending, EvalFn, Level, Played, Setup};

/// How long the end of one game of a run is shown before the next begins.
const BETWEEN_GAMES: f32 = 1.5;

pub fn plugin(app: &mut App) {
    let shown = || in_state(Scene::Pacman);
    app.init_resource::<Pacman>()
        .add_message::<Move>()
        .add_systems(
            Update,
            (open, (collect, apply, conclude, analysis::refresh).chain().run_if(shown()))
                .chain()
                .in_set(Phase::Advance),
        )
        .add_systems(Update, draw::draw.in_set(Phase::Draw).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()))
        .add_systems(OnExit(Scene::Pacman), |mut scene: ResMut<Pacman>| {
            scene.session.suspend();
            scene.analysis = default();
        });
}

#[derive(Resource)]
struct Pacman {
    session: Session,
    view: View,
    analysis: analysis::Analysis,
    browser: Option<browser::Browser>,
    /// The side panel shows the inspector, and not the settings.
    inspecting: bool,
    /// The area shows the search tree, and not the board.
    shows_tree: bool,
    /// Rounds per second, when the command line has set that.
    forced_speed: Option<f32>,
    /// The games that the command line asked for, and the results so far.
    run: Option<(Run, Vec<Played>)>,
    /// Whether the current game of the run has been reported.
    concluded: bool,
}

impl FromWorld for Pacman {
    fn from_world(world: &mut World) -> Self {
        let usual = Setup::new(Level::default(), AgentSpec::new(AgentKind::Keyboard));
        let session = Session::new(world.resource::<Desk>().settings.setup().unwrap_or(usual), 0);
        let (view, analysis) = default();
        Self {
            session,
            view,
            analysis,
            browser: None,
            inspecting: false,
            shows_tree: false,
            forced_speed: None,
            run: None,
            concluded: false,
        }
    }
}

impl Pacman {
    fn start(&mut self, session: Session) {
        (self.session, self.run, self.concluded) = (session, None, false);
        self.view.fit();
    }
}

fn open(mut scene: ResMut<Pacman>, mut desk: ResMut<Desk>, mut opened: MessageReader<Opened>) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Pacman) {
        let mut setup = scene.session.setup.clone();
        match opened.opening.clone() {
            Opening::Pacman(run) => {
                scene.start(Session::new(run.setup.clone(), run.games.start));
                scene.inspecting = run.setup.pacman.kind != AgentKind::Keyboard;
                scene.shows_tree = false;
                scene.forced_speed = run
                    .frame_time
                    .filter(|&time| time >= 0.0)
                    .map(|time| (1.0 / time).min(10_000.0) as f32);
                scene.session.playing = run.unattended
                    && !scene.session.is_steered()
                    && run.frame_time.is_none_or(|time| time >= 0.0);
                scene.run = run.unattended.then(|| (*run, Vec::new()));
            }
            Opening::Document(Document::Level(level), _) => {
                scene.start(Session::new(Setup { level, ..setup }, 0));
                desk.settings.remember(&scene.session.setup);
            }
            Opening::Document(Document::Replay(replay), _) => {
                scene.start(Session::replaying(&replay));
                scene.inspecting = true;
            }
            Opening::Document(Document::Weights(weights), _) => {
                (setup.pacman.weights, setup.pacman.evaluation) = (weights, EvalFn::Better);
                scene.session.change(setup);
                desk.announce(Tone::Success, "The weights are loaded");
                continue;
            }
            Opening::Python(file) => {
                let class = if setup.pacman.algorithm().is_some() {
                    setup.pacman.kind
                } else {
                    AgentKind::Reflex
                };
                setup.pacman =
                    AgentSpec::for_program(file.with_class(crate::Named::name(class), ""));
                scene.session.change(setup);
                continue;
            }
            _ => {}
        }
        let level = &scene.session.setup.level;
        if !level.layout.notes().is_empty() {
            desk.warn(format!("{}: {}", level.name, level.layout.notes().join("; ")));
        }
    }
}

/// Starts the next round's job if there is none, and turns a finished one into a message.
fn collect(mut scene: ResMut<Pacman>, mut moves: MessageWriter<Move>) {
    moves.write_batch(scene.session.poll());
}

/// The one place where moves reach the board, from the keyboard and the agents alike.
fn apply(
    mut scene: ResMut<Pacman>,
    mut desk: ResMut<Desk>,
    time: Res<Time>,
    mut moves: ResMut<Messages<Move>>,
) {
    let speed = scene.forced_speed.unwrap_or(desk.settings.speed);
    let session = &mut scene.session;
    for message in moves.drain() {
        desk.report(session.receive(message));
    }
    desk.animating |= session.advance(time.delta_secs().min(0.1), speed);
    session.think();
    let (state, setup) = (&session.state, &session.setup);
    let ending = match Ending::of(state) {
        Ending::Win => ", won",
        Ending::Loss => ", lost",
        Ending::Unfinished => "",
    };
    desk.title = format!(
        "Pacman: {}, move {}, score {}{ending}",
        setup.level.name,
        session.cursor,
        state.score()
    );
}

/// Reports each game of a run from the command line, and goes on to the next.
fn conclude(mut scene: ResMut<Pacman>, mut desk: ResMut<Desk>) {
    let scene = &mut *scene;
    let (session, Some((run, results))) = (&scene.session, &mut scene.run) else { return };
    if !session.is_over() {
        return;
    }
    let is_last = session.game + 1 >= run.games.end;
    if !std::mem::replace(&mut scene.concluded, true) {
        results.push(Played {
            ending: Ending::of(&session.state),
            score: session.state.score(),
            cut_short: session.is_hopeless().then_some(CutShort::CannotBeWon),
            ..default()
        });
        let mut lines: Vec<String> =
            session.announcements().chain(results.last().map(Played::announcement)).collect();
        lines.extend(is_last.then(|| Played::summary(results)));
        // Nobody may be reading, and the window goes on regardless.
        let _ = writeln!(std::io::stdout(), "{}", lines.join("\n"));
        if !run.outputs.is_empty() {
            desk.requests.push(Request::SaveGame(run.outputs.clone(), session.replay()));
        }
    }
    if !is_last && session.effects.since_end > BETWEEN_GAMES {
        scene.session = Session::new(session.setup.clone(), session.game + 1);
        (scene.session.playing, scene.concluded) = (!scene.session.is_steered(), false);
    }
}
