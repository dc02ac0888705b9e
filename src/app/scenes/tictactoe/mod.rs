//! The tic-tac-toe scene.

mod control;
mod game;
pub mod marks;
mod overlay;
mod panel;
mod search;
mod ui;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use game::Players;
use game::{Player, Situation};

use crate::app::history::History;
use crate::app::messages::Transport;
use crate::app::playback::{self, Clock, Playback};
use crate::app::ui::Title;
use crate::app::ui::dialogs::dialog_is_open;
use crate::app::ui::explorer::Explorers;
use crate::app::ui::panels::Tab;
use crate::app::ui::view::View;
use crate::app::{Layer, Phase, Scene, links, review};
use crate::link::{Link, Subject, TicTacToeGame};
use crate::tictactoe::{Board, Solver, Square};

pub fn plugin(app: &mut App) {
    playback::add_game(app, Scene::TicTacToe, Board::default(), 2.0);
    app.world_mut().resource_mut::<Playback<Board>>().set_playing(true);
    links::add_source(app, Scene::TicTacToe, link);

    let shown = || in_state(Scene::TicTacToe);
    let act = (control::open, control::obey, control::pause.run_if(dialog_is_open).run_if(shown()));
    let choose =
        (search::solve_position, search::choose_for_ai, search::choose_for_file).after(Clock);
    let entities = (marks::spawn_position, marks::spawn_moves, marks::animate, marks::show_board);
    let react = (entities.chain(), control::end_hint, search::explain, set_title);
    app.init_resource::<Players>()
        .init_resource::<Options>()
        .init_resource::<search::Searches>()
        .insert_resource(Pointing { view: View::at_most(200.0), square: None })
        .add_message::<Action>()
        .add_systems(Update, act.chain().in_set(Phase::Act))
        .add_systems(Update, choose.chain().in_set(Phase::Choose).run_if(shown()))
        .add_systems(Update, react.chain().in_set(Phase::React).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()))
        .add_systems(OnExit(Scene::TicTacToe), search::close);
}

/// What the panels ask for. A click on a square is sent as `MoveChosen` instead.
#[derive(Message)]
enum Action {
    Transport(Transport),
    /// Forget the later moves, and play on from here.
    CarryOn,
    TakeBack,
    /// An empty board of so many columns, rows and marks in a row.
    NewGame((usize, usize), usize),
    SetPlayers([Player; 2]),
    SetSolver(Solver),
    ShowTab(Tab),
    ToggleTree,
    ToggleValues,
    ToggleHint,
    Review(review::Command),
}

/// What the scene shows besides the game.
#[derive(Resource, Default)]
struct Options {
    tab: Tab,
    shows_tree: bool,
    shows_values: bool,
    shows_hint: bool,
}

/// Where the user is looking, and the square that the pointer or the arrow keys are on.
#[derive(Resource)]
struct Pointing {
    view: View,
    square: Option<Square>,
}

fn status(board: &Board) -> String {
    match board.winner() {
        Some(winner) => format!("{winner} wins"),
        None if board.terminal() => "Draw".to_owned(),
        None => format!("{} to move", board.player()),
    }
}

fn link(situation: Situation, explorers: Res<Explorers>) -> crate::Result<Link> {
    let Situation { history, players, options, .. } = &situation;
    let game = TicTacToeGame {
        start: history.position_at(0),
        moves: history.actions(0..history.length()).to_vec(),
        at: history.cursor(),
        // A link names no file, so a person takes its side.
        is_person: players.sides.map(|side| side != Player::Ai),
        solver: players.solver,
        shows_tree: options.shows_tree,
        shows_values: options.shows_values,
    };
    Ok(Link {
        step: explorers.step(Scene::TicTacToe),
        ..Link::new(Subject::TicTacToe(game.into()))
    })
}

fn set_title(history: Res<History<Board>>, mut title: ResMut<Title>) {
    title.0 = format!("Tic-tac-toe: {}, move {}", status(history.position()), history.cursor());
}
