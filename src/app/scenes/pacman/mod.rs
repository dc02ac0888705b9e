//! The Pacman scene.

pub mod actors;
mod advice;
mod agents;
mod analysis;
mod campaign;
mod caption;
mod control;
pub mod effects;
mod end_card;
mod game;
mod header;
mod input;
mod inspector;
pub mod maze;
mod menu;
mod overlay;
mod panel;
mod python;
mod run;
mod steering;
mod ui;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use game::{CurrentGame, Situation};

use crate::app::messages::{Notify, Transport};
use crate::app::playback::{self, Clock};
use crate::app::settings::Settings;
use crate::app::ui::Title;
use crate::app::ui::dialogs::dialog_is_open;
use crate::app::ui::explorer::Explorers;
use crate::app::ui::panels::Tab;
use crate::app::ui::view::View;
use crate::app::{Layer, Phase, Scene, links, review};
use crate::grid::Direction;
use crate::link::{Link, PacmanGame, Subject};
use crate::pacman::{AgentKind, AgentSpec, Ending, Level, Setup};

pub fn plugin(app: &mut App) {
    let settings = app.world().resource::<Settings>();
    let usual = || Setup::new(Level::default(), AgentSpec::new(AgentKind::Keyboard));
    let setup = settings.setup().unwrap_or_else(|_| usual());
    playback::add_game(app, Scene::Pacman, setup.start(), settings.speed);
    links::add_source(app, Scene::Pacman, link);

    let act =
        (control::open, python::read_file, control::obey, control::pause.run_if(dialog_is_open));
    let choose = (agents::collect_rounds, agents::choose_rounds).after(Clock);
    let entities = (
        (effects::clear, effects::mark_game_over, effects::advance_time, effects::move_sparks)
            .chain(),
        (effects::spawn_popups, effects::fade_popups, effects::show_eaten_dot).chain(),
        (actors::spawn, actors::hold_for_turn, actors::follow_moves).chain(),
        (actors::aim_view, actors::animate).chain(),
        (maze::spawn_in_view, maze::remove_eaten, maze::pulse_capsules, maze::draw_from_afar)
            .chain(),
    );
    let react = (
        (control::stop_at_end, agents::ask_for_rounds, analysis::refresh).chain(),
        entities.chain(),
        (run::report_game, campaign::record_result, end_card::reset, set_title),
    );
    let shown = || in_state(Scene::Pacman);
    app.insert_resource(CurrentGame::new(setup, 0))
        .init_resource::<agents::Agents>()
        .init_resource::<analysis::Analysis>()
        .init_resource::<effects::AnimationTime>()
        .init_resource::<run::CommandLineRun>()
        .init_resource::<python::PlayingFile>()
        .init_resource::<Options>()
        .init_resource::<BoardView>()
        .add_message::<Action>()
        .add_message::<steering::Turned>()
        .add_systems(Update, act.chain().in_set(Phase::Act))
        .add_systems(Update, choose.chain().in_set(Phase::Choose).run_if(shown()))
        .add_systems(Update, react.chain().in_set(Phase::React).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()))
        .add_systems(OnExit(Scene::Pacman), (control::pause, agents::suspend, analysis::close));
}

#[derive(Message)]
enum Action {
    Steer(Steered, Direction),
    Transport(Transport),
    /// Forget the later moves, and play on from here.
    CarryOn,
    /// Other players take over. Another seed or number of ghosts starts another game.
    Change(Box<Setup>),
    /// Start the next game of the command line's run.
    NextGame,
    /// By its place in the campaign.
    PlayStage(usize),
    WatchChampion,
    /// The level and the players that the settings remember.
    FreePlay,
    Again,
    ToggleMenu,
    HideCard,
    Review(review::Command),
    ShowTab(Tab),
    ToggleTree,
    ToggleHints,
}

/// Whom a person steers.
#[derive(Clone, Copy)]
enum Steered {
    Pacman,
    FirstGhost,
}

/// What the scene shows besides the game.
#[derive(Resource, Default)]
struct Options {
    tab: Tab,
    /// The search tree takes the place of the board.
    shows_tree: bool,
    /// A person at the keyboard has asked for advice.
    hints: bool,
    /// The menu takes the place of everything else.
    shows_menu: bool,
    /// The card at this game's end has been closed.
    hides_card: bool,
    /// The menu chose the players, so free play does not remember them.
    is_preset: bool,
}

impl Options {
    fn shows_board(&self) -> bool {
        !self.shows_tree && !self.shows_menu
    }
}

#[derive(Resource, Default, Deref, DerefMut)]
struct BoardView(View);

fn link(
    mut commands: Commands,
    situation: Situation,
    options: Res<Options>,
    explorers: Res<Explorers>,
) -> crate::Result<Link> {
    if situation.game.setup.has_program() {
        commands.warn("A link never names a program, so it holds only the moves that yours made.");
    }
    let game = PacmanGame {
        replay: situation.replay(),
        at: situation.history.cursor(),
        shows_tree: options.shows_tree,
        hints: options.hints,
    };
    Ok(Link { step: explorers.step(Scene::Pacman), ..Link::new(Subject::Pacman(game.into())) })
}

fn set_title(situation: Situation, options: Res<Options>, mut title: ResMut<Title>) {
    if options.shows_menu {
        return "Pacman: menu".clone_into(&mut title.0);
    }
    let state = situation.history.position();
    let ending = match Ending::of(state) {
        Ending::Win => ", won",
        Ending::Loss => ", lost",
        Ending::Unfinished => "",
    };
    let (level, number) = (&situation.game.setup.level.name, situation.history.cursor());
    title.0 = format!("Pacman: {level}, move {number}, score {}{ending}", state.score());
}
