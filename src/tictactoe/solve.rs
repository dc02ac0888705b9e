//! Choosing a move, and saying what it is worth and why.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::large_board;
use super::{Board, ByThreats, Mark, Square};
use crate::platform::clock;
use crate::search::{Algorithm, Bound, Choice, Decision, Limits, Stopped, Textbook, Tuned};
use crate::support::text::number;
use crate::{Named, Result};

/// With more empty squares than this, the textbook searches are shown to a limited depth.
const TEXTBOOK_SQUARES: usize = 10;

/// Which search to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Method {
    Minimax,
    AlphaBeta,
    Tuned,
}

impl Named for Method {
    const KIND: &'static str = "algorithm";
    const NAMES: &'static [(&'static str, Self)] =
        &[("minimax", Self::Minimax), ("alphabeta", Self::AlphaBeta), ("tuned", Self::Tuned)];
    const ALIASES: &'static [(&'static str, Self)] = &[
        ("alpha-beta", Self::AlphaBeta),
        ("MinimaxAgent", Self::Minimax),
        ("AlphaBetaAgent", Self::AlphaBeta),
    ];
}

/// What a position or a move is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// This player wins with that many more moves of their own, against any defence.
    Win(Mark, usize),
    /// This player wins against any defence. The books' values do not say how soon.
    EventualWin(Mark),
    /// Best play draws.
    Draw,
    /// The search did not reach the end. Between -1 and 1, for X.
    Estimate(f64),
}

impl fmt::Display for Worth {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(mark, 0) => write!(out, "{mark} has won"),
            Self::Win(mark, moves) => write!(out, "{mark} wins in {moves}"),
            Self::EventualWin(mark) => write!(out, "{mark} wins"),
            Self::Draw => write!(out, "draw"),
            Self::Estimate(value) => write!(out, "about {}", number(*value)),
        }
    }
}

/// A search and its settings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solver {
    /// The algorithm.
    pub method: Method,
    /// How many single moves to look ahead, or `None` for as far as time allows.
    pub depth: Option<u32>,
    /// The time after which the best finished search is the answer.
    pub time: Duration,
    /// How many threads the tuned search may use.
    pub threads: usize,
    /// Makes the tuned search value every legal move, and not only find the best.
    pub every_choice: bool,
    /// Searches as the textbooks do: a game is worth 1, 0 or -1, and alpha-beta cuts on equal
    /// values. Alpha-beta then takes the place of the tuned search.
    pub textbook: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            method: Method::Tuned,
            depth: None,
            time: Duration::from_secs(30),
            threads: 1,
            every_choice: false,
            textbook: false,
        }
    }
}

/// A searched position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solved {
    /// The position.
    pub board: Board,
    /// The search's answer, in the values of [`Board::evaluate`] unless it is `textbook`.
    pub decision: Decision<Square>,
    /// Whether every win is worth the same, as [`Solver::textbook`] asks.
    pub textbook: bool,
    /// Whether threat search chose the move, and why.
    pub by_threats: Option<ByThreats>,
    /// How long that search took.
    pub seconds: f64,
}

impl Solver {
    /// The usual settings when a person is waiting for the move: one second, on all cores.
    pub fn playing() -> Self {
        Self { time: Duration::from_secs(1), threads: crate::cores(), ..Self::default() }
    }

    /// Searches a position. It fails only when cancelled.
    pub fn solve(&self, board: &Board, limits: &Limits) -> Result<Solved> {
        let limits = limits.with_time(self.time);
        let plies = self.depth.unwrap_or(u32::MAX).min(board.empty_squares() as u32);
        let ((decision, by_threats), seconds) = match self.method {
            Method::Tuned if !self.textbook => {
                let search = Tuned {
                    threads: self.threads,
                    every_choice: self.every_choice,
                    explain: true,
                    ..Tuned::new(plies)
                };
                timed(|| large_board::decide(self, search, board, &limits))
            }
            _ => self
                .search_plainly(board, plies, &limits)
                .map(|(decision, seconds)| ((decision, None), seconds)),
        }?;
        Ok(Solved { board: board.clone(), decision, textbook: self.textbook, by_threats, seconds })
    }

    /// How deep the plain search can go in a second or two.
    pub(crate) fn plain_depth(&self, board: &Board) -> u32 {
        let affordable = match board.empty_squares() {
            empty @ ..=TEXTBOOK_SQUARES => empty as u32,
            empty => (7.0 / (empty as f32).log10()) as u32,
        };
        self.depth.unwrap_or(u32::MAX).min(affordable)
    }

    /// The plain search that it runs, or that stands in for the tuned one where a tree is drawn.
    pub(crate) fn plain_search(&self, plies: u32) -> Textbook<impl Fn(&Board) -> f64 + use<>> {
        let algorithm = match (self.method, self.textbook) {
            (Method::Minimax, _) => Algorithm::Minimax,
            (_, true) => Algorithm::AlphaBetaPruningTies,
            (_, false) => Algorithm::AlphaBeta,
        };
        let most = if self.textbook { 1.0 } else { f64::INFINITY };
        Textbook::new(algorithm, plies, move |board: &Board| board.evaluate().clamp(-most, most))
    }

    /// A textbook search has no answer until it ends. So if it overruns most of the time, the rest
    /// goes to the deepest shallower one that fits.
    fn search_plainly(
        &self,
        board: &Board,
        plies: u32,
        limits: &Limits,
    ) -> Result<(Decision<Square>, f64), Stopped> {
        let search = |plies, limits: &Limits| {
            timed(|| self.plain_search(plies).explain(&mut board.clone(), limits))
        };
        match search(plies, &limits.with_time(self.time.mul_f64(0.8))) {
            Err(Stopped::OutOfTime | Stopped::OutOfNodes) => {
                let last_moment = Limits::last_moment();
                let limits = if limits.cancel.is_interrupted() { &last_moment } else { limits };
                let deepest = (2..plies).map_while(|plies| search(plies, limits).ok()).last();
                deepest.map_or_else(|| search(1, &Limits::default()), Ok)
            }
            finished => finished,
        }
    }
}

/// A search's answer, with the seconds that it took.
fn timed<T>(search: impl FnOnce() -> Result<T, Stopped>) -> Result<(T, f64), Stopped> {
    let started = clock::now();
    search().map(|answer| (answer, clock::since(started).as_secs_f64()))
}

impl Board {
    /// The best move: the fastest win, else a draw, else the slowest loss. `None` once the game is
    /// over. On a board too large to solve in 30 seconds, it is the best move found.
    pub fn minimax(&self) -> Option<Square> {
        Solver::default().solve(self, &Limits::default()).ok()?.decision.action
    }
}

impl Solved {
    /// What one of the search's values means.
    pub fn worth_of(&self, value: f64) -> Worth {
        let winner = if value > 0.0 { Mark::X } else { Mark::O };
        if value.abs() >= 1.0 && self.textbook && !self.board.terminal() {
            Worth::EventualWin(winner)
        } else if value.abs() >= 1.0 && self.board.terminal() {
            Worth::Win(winner, 0)
        } else if value.abs() >= 1.0 {
            let plies = (self.board.empty_squares() + 1).saturating_sub(value.abs() as usize);
            Worth::Win(winner, plies.div_ceil(2))
        } else if self.decision.plies as usize >= self.board.empty_squares() {
            Worth::Draw
        } else {
            Worth::Estimate(value)
        }
    }

    /// What the position is worth.
    pub fn worth(&self) -> Worth {
        self.worth_of(self.decision.value)
    }

    /// The value for X: 1, 0 or -1, or an estimate between them.
    pub fn value(&self) -> f64 {
        self.decision.value.clamp(-1.0, 1.0) + 0.0
    }

    /// A move's worth in words, for the player who makes it.
    pub fn describe(&self, choice: &Choice<Square>) -> String {
        let mover = self.board.player();
        let worth = match self.worth_of(choice.value) {
            Worth::Win(winner, moves) => {
                format!("{} in {moves}", if winner == mover { "win" } else { "loss" })
            }
            Worth::EventualWin(winner) => if winner == mover { "win" } else { "loss" }.to_owned(),
            Worth::Draw => "draw".to_owned(),
            Worth::Estimate(value) => {
                format!("≈ {}", number(if mover == Mark::X { value } else { -value }))
            }
        };
        if choice.bound == Bound::Exact { worth } else { format!("≤ {worth}") }
    }

    /// Takes over a forced win that `earlier` proved, for this position or on the way to it, if this
    /// search ran out of time before it found that.
    pub(crate) fn keep_proof(&mut self, earlier: &Self) {
        let (Worth::Estimate(_), Worth::Win(winner, _)) = (self.worth(), earlier.worth()) else {
            return;
        };
        // A win by threats does not say how long the other moves hold out.
        if earlier.by_threats.is_some() {
            return;
        }
        let mut line = earlier.decision.line.as_slice();
        if earlier.board != self.board {
            let leads_here =
                |&square: &Square| earlier.board.result(square).as_ref() == Ok(&self.board);
            if !line.first().is_some_and(leads_here) {
                return;
            }
            line = &line[1..];
        }
        let Some(&best) = line.first() else { return };
        let Decision { action, value, choices, .. } = &mut self.decision;
        // A win's value counts the squares left at its end, so it is the same all along the line.
        *value = earlier.decision.value;
        *action = Some(best);
        choices.retain(|choice| choice.action != best);
        if winner != self.board.player() {
            for choice in choices.iter_mut().filter(|choice| choice.value.abs() < 1.0) {
                choice.value = *value;
                choice.bound = if winner == Mark::O { Bound::AtMost } else { Bound::AtLeast };
            }
        }
        choices.insert(0, Choice::exact(best, *value));
        self.decision.line = line.to_vec();
        self.by_threats = None;
    }

    /// How many nodes the search visited. As in the course, the root is one.
    pub fn nodes(&self) -> u64 {
        self.decision.generated + 1
    }
}
