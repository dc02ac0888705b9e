//! Why one move is better than another, as a fact that a player can see.

use super::surroundings::{self, Threat};
use super::survival::{Chances, chance_of};
use crate::grid::Direction;
use crate::pacman::agents::reason::{at_end_of, eaten_along};
use crate::pacman::{Claim, END_POINTS, SCARED_MOVES, State};
use crate::search::{Game, Outcome, Term};

/// A smaller difference in the chance of being caught is not the reason for anything.
const LEAST_RISK: f64 = 0.02;
/// A smaller difference in points is put down to the route.
const LEAST_GAP: f64 = 15.0;
const FARTHEST_DOT: u32 = 500;

/// Each speaks of a better move and another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    /// Pacman is caught `within` so many moves, whatever he does.
    NoEscape { within: u32 },
    /// The other is more dangerous, with these ghosts near.
    Threat(Threat),
    /// After the other, even the best play is caught with this `chance`.
    Risk { chance: f64, within: u32 },
    /// The better one eats the last dot.
    Wins,
    /// The other eats the last dot, while there are points left in ghosts.
    EndsEarly,
    /// The other eats a capsule, and the better one does not.
    SavesCapsule,
    /// The better one is a step towards the nearest scared ghost.
    Chases { steps: u32 },
    /// The better one is a step towards the nearest capsule, which its line eats.
    Capsule { steps: u32 },
    /// By the search's estimate, the better one is safer.
    LooksSafer,
    /// By that estimate, it catches more ghosts.
    BetterHunt,
    /// By that estimate, it takes fewer moves to finish.
    ShorterRoute,
    /// The better one is a step towards the nearest dot.
    Dot { steps: u32 },
    /// Nothing but its value speaks for it.
    Value,
}

/// What the search expects after one move.
pub(super) struct Prospect {
    pub value: f64,
    /// The chance of dying before the game ends.
    pub risk: f64,
    /// The likeliest moves of all agents, this one first.
    pub line: Vec<Direction>,
    /// The estimate at the end of the line.
    pub terms: Vec<Term>,
}

impl Prospect {
    fn route(&self) -> Option<f64> {
        self.terms.iter().find(|term| term.name == "moves_to_finish").map(|term| term.amount)
    }
}

pub(super) struct Comparison<'a> {
    pub state: &'a mut State,
    pub better: Prospect,
    pub other: Prospect,
    /// Each move's chance to survive for `within` moves, if that is known.
    pub survival: Chances,
    pub within: u32,
    pub doomed_within: Option<u32>,
}

impl Comparison<'_> {
    pub fn cause(&mut self) -> Cause {
        self.doomed_within
            .map(|within| Cause::NoEscape { within })
            .or_else(|| self.ending())
            .or_else(|| self.danger())
            .or_else(|| self.distant_danger())
            .or_else(|| self.hunt())
            .or_else(|| self.route())
            .unwrap_or(Cause::Value)
    }

    fn moves(&self) -> [Direction; 2] {
        [self.better.line[0], self.other.line[0]]
    }

    fn gap(&self) -> f64 {
        self.better.value - self.other.value
    }

    /// Something of the position just after each move.
    fn after<T>(&mut self, look: impl Fn(&State) -> T) -> [T; 2] {
        self.moves().map(|action| at_end_of(&[action], self.state, &look))
    }

    /// Whether there are points to be had from ghosts, now or later.
    fn has_prey(&self) -> bool {
        let has_capsule = self.state.capsules_left() > 0;
        self.state.ghosts().iter().any(|ghost| has_capsule || ghost.scared > 0)
    }

    fn ending(&mut self) -> Option<Cause> {
        match self.after(|next| next.outcome() == Some(Outcome::Win)) {
            [true, _] => Some(Cause::Wins),
            [false, true] if self.has_prey() => Some(Cause::EndsEarly),
            _ => None,
        }
    }

    fn threat_or(&self, cause: Cause) -> Cause {
        surroundings::threat(self.state, self.moves()[1]).map_or(cause, Cause::Threat)
    }

    fn danger(&self) -> Option<Cause> {
        let within = self.within;
        let [better, other] = self.moves().map(|action| chance_of(&self.survival, action));
        let (better, other) = (better?, other?);
        (better - other >= LEAST_RISK)
            .then(|| self.threat_or(Cause::Risk { chance: 1.0 - other, within }))
    }

    /// A risk beyond the exact search, if it accounts for most of the gap. While all ghosts are
    /// scared, the hunt says more.
    fn distant_danger(&self) -> Option<Cause> {
        self.state.ghosts().iter().find(|ghost| ghost.scared == 0)?;
        // What surviving is worth above dying. The value has that times the chance to survive.
        let above_death = self.better.value - f64::from(self.state.score() - END_POINTS);
        let at_stake = above_death / (1.0 - self.better.risk).max(LEAST_RISK);
        let cost = (self.other.risk - self.better.risk) * at_stake;
        (cost >= LEAST_GAP.max(self.gap() / 2.0)).then(|| self.threat_or(Cause::LooksSafer))
    }

    fn hunt(&mut self) -> Option<Cause> {
        if !self.has_prey() {
            return None;
        }
        let [better, other] = self.after(State::capsules_left);
        if other < better && self.gap() >= LEAST_GAP {
            return Some(Cause::SavesCapsule);
        }
        let capsules =
            [&self.better.line, &self.other.line].map(|line| match eaten_along(line, self.state) {
                Some(Claim::Eats { capsules, .. }) => capsules,
                _ => 0,
            });
        let (state, [better, other]) = (&*self.state, self.moves());
        // It is a reason only if the other move does not do the same.
        let only_better_nears = |is_goal: &dyn Fn(usize) -> bool| {
            let nears =
                |action| surroundings::approach(state, action, SCARED_MOVES.into(), is_goal);
            nears(better).filter(|_| nears(other).is_none())
        };
        let is_prey = |cell| surroundings::ghost_cells(state, true).any(|ghost| ghost.1 == cell);
        let capsule = only_better_nears(&|cell| state.has_capsule(cell));
        only_better_nears(&is_prey)
            .map(|steps| Cause::Chases { steps })
            .or(capsule.filter(|_| capsules[0] > capsules[1]).map(|steps| Cause::Capsule { steps }))
            .or((self.gap() >= LEAST_GAP && self.better.route().is_some())
                .then_some(Cause::BetterHunt))
    }

    fn route(&self) -> Option<Cause> {
        let [better, other] = self.moves();
        let is_dot = |cell| self.state.has_food(cell);
        let nears = |action| surroundings::approach(self.state, action, FARTHEST_DOT, is_dot);
        let dot = nears(better).map(|steps| Cause::Dot { steps });
        let is_shorter = self.better.route() < self.other.route();
        let shorter = is_shorter.then_some(Cause::ShorterRoute);
        if nears(other).is_none() { dot.or(shorter) } else { shorter.or(dot) }
    }
}
