//! Why a move was chosen: first as a claim, and only then in words.

use super::{ByThreats, Solved, Square, Worth};
use crate::support::text::plural;

/// What is known of the chosen move. A number of moves counts one player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Claim {
    /// There is no move to make.
    GameOver,
    /// It forces a win in so many `moves`, this one included, and no move does so in fewer.
    Wins { moves: usize },
    /// It forces a win by threats in at most so many `moves`, this one included.
    WinsByThreats { moves: usize },
    /// It has the best estimate in a search of so many `plies` over only the most promising moves.
    Selected { plies: u32 },
    /// After the `refuted` move, which has the best estimate, the opponent wins by threats in at most so
    /// many `moves`. No such win was found after this one.
    AvoidsThreats { refuted: Square, moves: usize },
    /// The opponent wins by threats after every move that was checked. After this one that took the
    /// most nodes to find.
    ResistsThreats,
    /// Best play beats every move. After this one the opponent needs so many `moves`, and after no other more.
    Loses { moves: usize },
    /// By the books' values, which do not say how soon: it `wins` by force, or else every move loses.
    Decided { wins: bool },
    /// Best play draws, after this move too. It `blocks` if the opponent would else win there at once.
    Draws { blocks: bool },
    /// The mover cannot force a win in `own` moves, nor the opponent in `opposing` moves after this one.
    /// No move has a better estimate.
    Undecided { own: usize, opposing: usize, blocks: bool },
}

impl Solved {
    /// What the search has shown about its move.
    pub fn claim(&self) -> Claim {
        if self.decision.action.is_none() {
            return Claim::GameOver;
        }
        let mover = self.board.player();
        let blocks = self.blocks();
        let plies = self.decision.plies as usize;
        match self.by_threats {
            Some(ByThreats::Avoids { square: refuted, moves }) => {
                return Claim::AvoidsThreats { refuted, moves };
            }
            Some(ByThreats::Selects { plies }) => return Claim::Selected { plies },
            Some(ByThreats::Resists) => return Claim::ResistsThreats,
            Some(ByThreats::Wins) | None => {}
        }
        match self.worth() {
            Worth::Win(_, moves) if self.by_threats.is_some() => Claim::WinsByThreats { moves },
            Worth::Win(winner, moves) if winner == mover => Claim::Wins { moves },
            Worth::Win(_, moves) => Claim::Loses { moves },
            Worth::EventualWin(winner) => Claim::Decided { wins: winner == mover },
            Worth::Draw => Claim::Draws { blocks },
            Worth::Estimate(_) => {
                Claim::Undecided { own: plies.div_ceil(2), opposing: plies / 2, blocks }
            }
        }
    }

    /// Whether the opponent would win at once on the chosen square.
    fn blocks(&self) -> bool {
        self.board.winning_square(self.board.player().other()) == self.decision.action
    }

    /// The claim in words.
    pub fn reason(&self) -> String {
        let (mover, rival) = (self.board.player(), self.board.player().other());
        let square = self.decision.action.map_or(String::new(), |square| square.to_string());
        let block = format!("{square} blocks a line that {rival} would complete next");
        match self.claim() {
            Claim::GameOver => "The game is over.".to_owned(),
            Claim::Wins { moves: 1 } => format!("{square} completes a line and wins at once."),
            Claim::Wins { moves } => format!(
                "{square} forces a win in {moves} moves whatever {rival} does, and no move wins sooner."
            ),
            Claim::WinsByThreats { moves } => format!(
                "{square} forces a win in at most {}, by a chain of threats that {rival} must answer.",
                plural(moves, "move")
            ),
            Claim::Selected { .. } if self.blocks() => format!("{block}."),
            Claim::Selected { plies } => format!(
                "{square} has the best estimate, looking {plies} marks ahead along only the most promising moves."
            ),
            Claim::AvoidsThreats { refuted, moves } => format!(
                "{refuted} looks best, but then {rival} wins by a chain of threats, in at most {}. No such chain was found after {square}.",
                plural(moves, "move")
            ),
            Claim::ResistsThreats => format!(
                "{rival} can win by a chain of threats after every move that was checked. {square} makes that chain the hardest to find."
            ),
            Claim::Loses { moves } => format!(
                "Every move loses to best play, and none holds out longer than {square}: {rival} needs {}.",
                plural(moves, "move")
            ),
            Claim::Decided { wins: true } => format!(
                "{square} is the first move that forces a win. By the books' values, a faster win is no better."
            ),
            Claim::Decided { wins: false } => format!(
                "Every move loses to best play. By the books' values they are all alike, so {mover} takes the first, {square}."
            ),
            Claim::Draws { blocks: true } => format!("{block}, and keeps the draw."),
            Claim::Draws { blocks: false } => {
                format!("No move can force a win, and {square} keeps the draw against any reply.")
            }
            Claim::Undecided { own, opposing, blocks } => {
                let choice = if blocks {
                    block
                } else {
                    format!("No move has a better estimate than {square}")
                };
                let after = match opposing {
                    0 => String::new(),
                    moves => format!(", nor {rival} in {moves} after this move"),
                };
                format!("{choice}. {mover} cannot force a win in {}{after}.", plural(own, "move"))
            }
        }
    }
}
