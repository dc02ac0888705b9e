//! The tic-tac-toe scene: its game, and the jobs that play and explain it.

mod draw;
mod panel;
mod ui;

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::desk::{Desk, Opened};
use crate::app::jobs::Derived;
use crate::app::ui::explorer::Explorer;
use crate::app::ui::inspector::Comparison;
use crate::app::ui::view::View;
use crate::app::{Layer, Phase, Scene};
use crate::grade::TicTacToeFile;
use crate::launch::Opening;
use crate::platform::programs::Program;
use crate::search::{Algorithm, Limits, Textbook};
use crate::tictactoe::{Board, Mark, Solved, Solver, Square};

/// With this many empty squares or fewer, valuing every move is as good as instant.
const SMALL_BOARD: usize = 16;
/// With more empty squares than this, the textbook searches are shown to a limited depth.
const TEXTBOOK_SQUARES: usize = 10;
/// Seconds that a mark takes to draw.
const STROKE_TIME: f32 = 0.22;

pub fn plugin(app: &mut App) {
    let shown = || in_state(Scene::TicTacToe);
    app.init_resource::<TicTacToe>()
        .add_systems(
            Update,
            (open, (play, explain).chain().run_if(shown())).chain().in_set(Phase::Advance),
        )
        .add_systems(Update, draw::draw.in_set(Phase::Draw).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()))
        .add_systems(OnExit(Scene::TicTacToe), |mut scene: ResMut<TicTacToe>| {
            (scene.analysis, scene.file_move, scene.comparison, scene.explorer) = default();
        });
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Player {
    Person,
    Ai,
    File,
}

/// A position of the game, and the search that was run on it.
struct Moment {
    board: Board,
    solved: Option<Solved>,
}

#[derive(Resource)]
struct TicTacToe {
    /// Every position so far. Each after the first comes with the move that led to it.
    moments: Vec<Moment>,
    moves: Vec<Square>,
    cursor: usize,
    players: [Player; 2],
    solver: Solver,
    file: Option<Arc<Mutex<TicTacToeFile>>>,
    playing: bool,
    /// One move is to be made, though the game is paused.
    stepping: bool,
    /// A person's move, waiting to be applied like any other.
    clicked: Option<Square>,
    speed: f32,
    since_move: f32,
    pointed: Option<Square>,
    shows_worth: bool,
    hinting: bool,
    inspecting: bool,
    shows_tree: bool,
    analysis: Derived<(Board, Solver), Solved>,
    file_move: Derived<Board, Square>,
    comparison: Derived<(Board, u32), Comparison<Square>>,
    explorer: Option<((Board, Algorithm, u32), Explorer<Board>)>,
    view: View,
}

impl Default for TicTacToe {
    fn default() -> Self {
        Self {
            moments: vec![Moment { board: Board::default(), solved: None }],
            moves: Vec::new(),
            cursor: 0,
            players: [Player::Person, Player::Ai],
            solver: Solver::playing(),
            file: None,
            playing: true,
            stepping: false,
            clicked: None,
            speed: 2.0,
            since_move: f32::MAX,
            pointed: None,
            shows_worth: false,
            hinting: false,
            inspecting: false,
            shows_tree: false,
            analysis: default(),
            file_move: default(),
            comparison: default(),
            explorer: None,
            view: View::at_most(200.0),
        }
    }
}

impl TicTacToe {
    fn board(&self) -> &Board {
        &self.moments[self.cursor].board
    }

    fn player(&self) -> Player {
        self.players[self.board().player() as usize]
    }

    fn start(&mut self, board: Board) {
        (self.moments, self.moves, self.cursor) =
            (vec![Moment { board, solved: None }], Vec::new(), 0);
        (self.playing, self.since_move, self.pointed, self.file_move) =
            (true, f32::MAX, None, default());
    }

    fn seek(&mut self, cursor: usize) {
        (self.cursor, self.playing, self.stepping, self.since_move) =
            (cursor.min(self.moves.len()), false, false, f32::MAX);
    }

    /// Forgets the moves past the cursor, and plays on from there.
    fn branch(&mut self) {
        self.moments.truncate(self.cursor + 1);
        self.moves.truncate(self.cursor);
        self.playing = true;
    }

    /// Takes back moves until it is a person's turn again.
    fn undo(&mut self) {
        let is_persons =
            |moment: &Moment| self.players[moment.board.player() as usize] == Player::Person;
        let earlier = self.moments[..self.cursor].iter().rposition(is_persons);
        self.seek(earlier.unwrap_or(self.cursor.saturating_sub(1)));
        self.branch();
        self.playing = earlier.is_some();
    }

    fn take_file(&mut self, program: Program) {
        self.file = Some(Arc::new(Mutex::new(TicTacToeFile::new(program))));
        self.players = [Player::Person, Player::File];
    }

    /// The position that the inspector speaks of. It does not give a person's move away unasked.
    fn inspected(&self) -> Option<usize> {
        let is_live = self.cursor == self.moves.len() && self.playing;
        let spoils =
            is_live && self.player() == Player::Person && !self.hinting && !self.shows_worth;
        if spoils || self.board().terminal() || (is_live && self.player() != Player::Person) {
            self.cursor.checked_sub(1)
        } else {
            Some(self.cursor)
        }
    }

    fn solved(&self) -> Option<&Solved> {
        self.moments[self.inspected()?].solved.as_ref()
    }

    /// The search for the tree view and the node counts.
    fn textbook(&self, board: &Board) -> Textbook<fn(&Board) -> f64> {
        let algorithm = if self.solver.method == crate::tictactoe::Method::Minimax {
            Algorithm::Minimax
        } else {
            Algorithm::AlphaBeta
        };
        let affordable = match board.empty_squares() {
            empty @ ..=TEXTBOOK_SQUARES => empty as u32,
            empty => (7.0 / (empty as f32).log10()) as u32,
        };
        Textbook::new(
            algorithm,
            self.solver.depth.unwrap_or(u32::MAX).min(affordable),
            Board::evaluate,
        )
    }
}

fn open(mut scene: ResMut<TicTacToe>, mut opened: MessageReader<Opened>) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::TicTacToe) {
        match opened.opening.clone() {
            Opening::TicTacToe(board, solver, file) => {
                scene.players = if board.player() == Mark::X {
                    [Player::Person, Player::Ai]
                } else {
                    [Player::Ai, Player::Person]
                };
                (scene.solver, scene.shows_tree) = (solver, false);
                scene.start(board);
                file.into_iter().for_each(|file| scene.take_file(file));
            }
            Opening::Python(file) => {
                scene.start(Board::default());
                scene.take_file(file);
            }
            _ => {}
        }
    }
}

/// Searches the current position in the background, and applies moves from people and programs alike.
fn play(mut scene: ResMut<TicTacToe>, mut desk: ResMut<Desk>, time: Res<Time>) {
    let scene = &mut *scene;
    let (board, player) = (scene.board().clone(), scene.player());
    let is_small = board.empty_squares() <= SMALL_BOARD;
    let key = (
        board.clone(),
        Solver {
            every_choice: is_small || (scene.shows_worth && player == Player::Person),
            ..scene.solver
        },
    );
    if !board.terminal()
        && (is_small
            || player != Player::Person
            || scene.hinting
            || scene.shows_worth
            || !scene.playing)
    {
        let (position, solver) = key.clone();
        scene.analysis.want(key.clone(), || move |limits: &Limits| solver.solve(&position, limits));
        if let Some(solved) = scene.analysis.get(&key) {
            scene.moments[scene.cursor].solved = Some(solved.clone());
        }
    } else {
        scene.analysis.suspend();
    }

    scene.since_move += time.delta_secs().min(0.1);
    let is_due = scene.stepping || (scene.playing && scene.since_move * scene.speed >= 1.0);
    let chosen = match (scene.clicked.take(), player, scene.file.clone()) {
        (Some(square), ..) => Some(square),
        _ if !is_due || board.terminal() => None,
        _ if scene.cursor < scene.moves.len() => Some(scene.moves[scene.cursor]),
        (_, Player::Ai, _) => scene.analysis.get(&key).and_then(|solved| solved.decision.action),
        (_, Player::File, Some(file)) => {
            let position = board.clone();
            let ask = move |limits: &Limits| {
                file.lock().unwrap_or_else(PoisonError::into_inner).choose(&position, limits)
            };
            if scene.file_move.want(board.clone(), || ask)
                && let Some(failure) = scene.file_move.error().cloned()
            {
                desk.report::<()>(Err(failure));
                (scene.playing, scene.stepping, scene.file_move) = (false, false, default());
            }
            scene.file_move.get(&board).copied()
        }
        _ => None,
    };
    if let Some((square, next)) =
        chosen.and_then(|square| Some((square, board.result(square).ok()?)))
    {
        if scene.cursor == scene.moves.len() {
            scene.moves.push(square);
            scene.moments.push(Moment { board: next, solved: None });
        }
        (scene.cursor, scene.since_move, scene.stepping, scene.hinting) =
            (scene.cursor + 1, 0.0, false, false);
    }
    desk.animating |= scene.since_move < (1.0 / scene.speed).max(3.0 * STROKE_TIME) + 0.1;
    desk.title = format!("Tic-tac-toe: {}, move {}", ui::status(scene.board()), scene.cursor);
}

fn explain(mut scene: ResMut<TicTacToe>, mut desk: ResMut<Desk>, time: Res<Time>) {
    let board = scene.board().clone();
    let search = scene.textbook(&board);
    if scene.analysis.is_busy() {
        scene.comparison.suspend();
    } else {
        let (search, mut position) = (search.clone(), board.clone());
        scene.comparison.want((board.clone(), search.plies), || {
            move |limits: &Limits| Comparison::run(search, &mut position, limits)
        });
    }
    let (key, shows_tree) = ((board.clone(), search.algorithm, search.plies), scene.shows_tree);
    scene.explorer.take_if(|(shown, _)| !shows_tree || *shown != key);
    if shows_tree {
        let new = || {
            (
                key,
                Explorer::new(board, search, false, |square: Square| {
                    format!("{},{}", square.row(), square.column())
                })
                .counting_root(),
            )
        };
        desk.animating |= scene.explorer.get_or_insert_with(new).1.advance(time.delta_secs());
    }
}
