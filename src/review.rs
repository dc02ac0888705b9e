//! Reviewing a game: how good each move was, and which one lost it.
//!
//! ```
//! use plyground::review::{Reviewable, Severity};
//! use plyground::search::Limits;
//! use plyground::tictactoe::{Board, Record, Square};
//!
//! // After a corner, only the centre keeps the draw.
//! let moves = vec![Square::new(0, 0), Square::new(0, 1)];
//! let review = Record { start: Board::default(), moves }.review(&Limits::default(), || {})?;
//! assert_eq!(review.moves[1].severity, Some(Severity::Blunder));
//! assert_eq!(review.moves[1].best, Square::new(1, 1));
//! # Ok::<(), plyground::Error>(())
//! ```

use std::fmt;
use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::search::Limits;
use crate::support::text::plural;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    /// From the mildest.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// "1 blunder", "2 inaccuracies".
    pub(crate) fn count(self, amount: usize) -> String {
        plural(amount, &self.to_string().to_lowercase()).replace("cys", "cies")
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
        })
    }
}

/// What a review makes of one move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement<A> {
    /// How many moves came before it.
    pub number: usize,
    /// Who made it: 0 for Pacman or X, and 1 for O.
    pub player: usize,
    /// The move.
    pub played: A,
    /// The best move, which is the one played if none is better.
    pub best: A,
    /// The points that each move is expected to lose against the best. In tic-tac-toe a win is 1
    /// and a draw ½, and only the move played is listed.
    pub losses: Vec<(A, f64)>,
    /// `None` for a move that is good enough.
    pub severity: Option<Severity>,
    /// The points that the opponents' random reply cost beyond the expected, if they are many.
    pub bad_luck: Option<f64>,
    /// 1 for the best move, and nearer to 0 the worse it is.
    pub accuracy: f64,
    /// All of this in plain words.
    pub comment: String,
}

impl<A: PartialEq> Judgement<A> {
    /// The points that the move played is expected to lose.
    pub fn loss(&self) -> f64 {
        self.losses.iter().find(|(action, _)| *action == self.played).map_or(0.0, |found| found.1)
    }
}

/// The last move at which the loser could still have escaped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FatalMove<A> {
    /// How many moves came before it.
    pub number: usize,
    /// The move.
    pub played: A,
    /// The way out.
    pub escape: A,
    /// Why, in plain words.
    pub comment: String,
}

/// The review of a game, or of a part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review<A> {
    /// In the order of play.
    pub moves: Vec<Judgement<A>>,
    /// `None` unless the game was lost, and another move would have given a better chance.
    pub fatal_move: Option<FatalMove<A>>,
    /// What limits this review.
    pub caveats: Vec<String>,
}

impl<A> Default for Review<A> {
    fn default() -> Self {
        Self { moves: Vec::new(), fatal_move: None, caveats: Vec::new() }
    }
}

impl<A> Review<A> {
    /// The judgement of the move that is made after `number` others.
    pub fn of_move(&self, number: usize) -> Option<&Judgement<A>> {
        let place = self.moves.binary_search_by_key(&number, |judged| judged.number);
        place.ok().map(|place| &self.moves[place])
    }

    /// The inaccuracies, mistakes and blunders.
    pub fn mistakes(&self) -> impl Iterator<Item = &Judgement<A>> {
        self.moves.iter().filter(|judged| judged.severity.is_some())
    }

    /// How many moves of a player's are this bad.
    pub fn count(&self, player: usize, severity: Severity) -> usize {
        let kind = (player, Some(severity));
        self.moves.iter().filter(|judged| (judged.player, judged.severity) == kind).count()
    }

    /// What the moves that are too good to mark lose together, if that is enough to mention.
    pub(crate) fn slips(&self) -> Option<String>
    where
        A: PartialEq,
    {
        let unmarked =
            self.moves.iter().filter(|judged| judged.severity.is_none() && judged.accuracy < 1.0);
        let points = unmarked.map(Judgement::loss).sum::<f64>().round() as usize;
        (points >= 30)
            .then(|| format!("Smaller slips lose about {} in all.", plural(points, "point")))
    }

    /// From 0 to 100, or `None` if the player made no move. It averages the arithmetic and the
    /// harmonic mean of the moves' accuracies, so both many slips and one blunder count.
    pub fn accuracy(&self, player: usize) -> Option<f64> {
        let own = || self.moves.iter().filter(|judged| judged.player == player);
        let count = Some(own().count()).filter(|&count| count > 0)? as f64;
        let arithmetic = own().map(|judged| judged.accuracy).sum::<f64>() / count;
        let harmonic = count / own().map(|judged| judged.accuracy.recip()).sum::<f64>();
        Some(100.0 * (arithmetic + harmonic) / 2.0)
    }

    /// Adds another part. Parts may come in any order.
    pub(crate) fn add(&mut self, part: Self) {
        let first = part.moves.first().map_or(0, |judged| judged.number);
        let place = self.moves.partition_point(|judged| judged.number < first);
        self.moves.splice(place..place, part.moves);
        self.fatal_move = self.fatal_move.take().or(part.fatal_move);
        part.caveats.into_iter().for_each(|caveat| self.note(caveat));
    }

    /// Adds a caveat, once.
    pub(crate) fn note(&mut self, caveat: String) {
        if let Err(place) = self.caveats.binary_search(&caveat) {
            self.caveats.insert(place, caveat);
        }
    }
}

/// A recorded game that can be reviewed.
///
/// The work comes in parts that know nothing of each other and are limited by nodes, so a review is
/// the same on any number of threads.
pub trait Reviewable: Sync {
    /// A move.
    type Action: Send;
    /// How many moves one part judges.
    const MOVES_PER_PART: usize;

    /// How many moves there are to judge.
    fn length(&self) -> usize;

    /// Judges some of the moves.
    fn judge(&self, moves: Range<usize>, limits: &Limits) -> Result<Review<Self::Action>>;

    /// Searches back from the end of a lost game for its fatal move, and judges no other.
    fn judge_ending(&self, limits: &Limits) -> Result<Review<Self::Action>>;

    /// How many parts the review has.
    fn parts(&self) -> usize {
        1 + self.length().div_ceil(Self::MOVES_PER_PART)
    }

    /// The first part finds the fatal move, and the others judge the moves in order.
    fn review_part(&self, part: usize, limits: &Limits) -> Result<Review<Self::Action>> {
        let Some(first) = part.checked_sub(1).map(|part| part * Self::MOVES_PER_PART) else {
            return self.judge_ending(limits);
        };
        self.judge(first..(first + Self::MOVES_PER_PART).min(self.length()), limits)
    }

    /// Reviews the game on the current thread pool, and calls `done` after each part. An
    /// [interruption](crate::search::Cancel::interrupt) leaves the parts that are finished.
    fn review(&self, limits: &Limits, done: impl Fn() + Sync) -> Result<Review<Self::Action>> {
        let is_interrupted = || limits.cancel.is_interrupted();
        let mut parts: Vec<(usize, Review<Self::Action>)> = (0..self.parts())
            .take_while(|_| !is_interrupted())
            .par_bridge()
            .map(|part| self.review_part(part, limits).map(|review| (part, review)))
            .filter(|result| result.is_ok() || !is_interrupted())
            .inspect(|_| done())
            .collect::<Result<_>>()?;
        parts.sort_unstable_by_key(|part| part.0);
        let mut review = Review::default();
        parts.into_iter().for_each(|(_, part)| review.add(part));
        Ok(review)
    }
}
