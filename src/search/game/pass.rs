//! One pass of the tuned search, to a fixed depth.

mod star1;

use super::table::{Entry, Table};
use crate::search::meter::Meter;
use crate::search::{
    Bound, Candidate, Choice, Decision, Game, Guide, Limits, Role, Stopped, TIE, Window,
};

/// An aspiration window around a draw. Most solved games are draws, and a narrow window prunes
/// most.
const DRAW_WINDOW: Window = Window { alpha: -TIE, beta: TIE };

/// Which moves at the root need an exact value. The others may get only a bound.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ExactValues {
    BestMove,
    EveryMove,
}

pub(super) struct Pass<'a, G: Game, K> {
    game: &'a mut G,
    guide: &'a mut K,
    table: &'a Table,
    meter: Meter<'a>,
    /// The candidates of every node on the current path, in one stack.
    moves: Vec<Candidate<G::Action>>,
    /// The same for Star1, with each move's upper bound.
    bounded_moves: Vec<star1::BoundedMove<G::Action>>,
    /// 0 on the main thread.
    helper: usize,
}

impl<'a, G: Game, K: Guide<G>> Pass<'a, G, K> {
    pub fn new(game: &'a mut G, guide: &'a mut K, table: &'a Table, limits: &'a Limits) -> Self {
        let meter = Meter::new(limits);
        Self { game, guide, table, meter, moves: Vec::new(), bounded_moves: Vec::new(), helper: 0 }
    }

    pub fn for_helper(self, helper: usize) -> Self {
        Self { helper, ..self }
    }

    pub fn generated(&self) -> u64 {
        self.meter.nodes
    }

    #[inline]
    fn role(&self) -> Role {
        match self.game.turn() {
            0 => Role::Max,
            _ if self.guide.opponents_are_random() => Role::Chance,
            _ => Role::Min,
        }
    }

    /// Searches `previous_best` first, yet picks the first of the guide's candidates with the best value.
    pub fn root(
        &mut self,
        plies: u32,
        previous_best: Option<G::Action>,
        exact: ExactValues,
    ) -> Result<Decision<G::Action>, Stopped> {
        let role = self.role();
        if plies == 0 || self.game.outcome().is_some() {
            let value = self.guide.evaluate(self.game);
            return Ok(Decision { value, ..Decision::among(role, Vec::new(), 0, plies) });
        }
        let mut moves = Vec::new();
        self.guide.candidates(self.game, plies, &mut moves);
        if exact == ExactValues::EveryMove {
            let listed = moves.clone();
            let others =
                self.game.actions().filter(|&action| listed.iter().all(|known| known.0 != action));
            moves.extend(others.map(|action| (action, 0.0)));
        }
        let mut order: Vec<usize> = (0..moves.len()).collect();
        order.sort_by_key(|&place| Some(moves[place].0) != previous_best);
        order.rotate_left(self.helper % moves.len());

        let mut choices: Vec<_> =
            moves.iter().map(|&(action, _)| Choice::exact(action, 0.0)).collect();
        let mut best: Option<usize> = None;
        for place in order {
            let mut window = Window::FULL;
            if let Some(best) = best
                .filter(|_| exact == ExactValues::BestMove && !self.guide.opponents_are_random())
            {
                // An earlier candidate wins a tie, so its window must let a tie through.
                let slack = if place < best { 2.0 * TIE } else { 0.0 };
                match role {
                    Role::Min => window.beta = choices[best].value + slack,
                    _ => window.alpha = choices[best].value - slack,
                }
            }
            let value = self.root_move(moves[place].0, plies, window);
            if let Some(stopped) = self.meter.stopped {
                return Err(stopped);
            }
            choices[place].value = value;
            choices[place].bound = Bound::of(value, window);
            let beats = |best: usize| match place < best {
                true => !role.prefers(choices[best].value, value),
                false => role.prefers(value, choices[best].value),
            };
            if best.is_none_or(beats) {
                best = Some(place);
            }
        }
        let best = best.unwrap_or(0);
        let mut value = choices[best].value;
        let mut action = choices[best].action;
        if role == Role::Chance {
            value = moves
                .iter()
                .zip(&choices)
                .map(|(candidate, choice)| candidate.1 * choice.value)
                .sum();
            action = moves
                .iter()
                .fold(moves[best], |most, &next| if next.1 > most.1 + TIE { next } else { most })
                .0;
        }
        Ok(Decision {
            action: Some(action),
            value,
            choices,
            line: Vec::new(),
            generated: self.meter.nodes,
            plies,
        })
    }

    fn root_move(&mut self, action: G::Action, plies: u32, window: Window) -> f64 {
        let narrow = Window {
            alpha: window.alpha.max(DRAW_WINDOW.alpha),
            beta: window.beta.min(DRAW_WINDOW.beta),
        };
        if self.guide.plies_to_end(self.game).is_some_and(|end| plies >= end)
            && narrow.alpha < narrow.beta
        {
            let value = self.successor(action, plies, narrow);
            if Bound::of(value, narrow) == Bound::of(value, window) {
                return value;
            }
        }
        self.successor(action, plies, window)
    }

    /// Plays `first` and then the expected replies, as far as the limits allow.
    pub fn play_line(&mut self, first: G::Action, plies: u32) -> Vec<G::Action> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(action) = next {
            line.push(action);
            self.game.apply(action);
            next = self
                .root(plies - line.len() as u32, None, ExactValues::BestMove)
                .ok()
                .and_then(|reply| reply.action);
        }
        line
    }

    #[inline(always)]
    fn successor(&mut self, action: G::Action, plies: u32, window: Window) -> f64 {
        self.meter.nodes += 1;
        let undo = self.game.apply(action);
        let is_leaf = plies == 1 || self.game.outcome().is_some();
        let value =
            if is_leaf { self.guide.evaluate(self.game) } else { self.value(plies - 1, window) };
        self.game.undo(undo);
        value
    }

    /// Fail-soft: a value on or outside the window is a bound.
    fn value(&mut self, plies: u32, mut window: Window) -> f64 {
        if self.meter.must_stop() {
            return 0.0;
        }
        let range = self.guide.range(self.game, plies);
        if range.beta <= window.alpha || range.alpha == range.beta {
            return range.beta;
        } else if range.alpha >= window.beta {
            return range.alpha;
        }
        window = Window { alpha: window.alpha.max(range.alpha), beta: window.beta.min(range.beta) };

        let key = self.guide.key(self.game, plies);
        let known = key.and_then(|key| self.table.get(key));
        if let Some(known) = known.filter(|known| known.plies == plies)
            && (known.bound == Bound::Exact || known.bound == Bound::of(known.value, window))
        {
            return known.value;
        }

        let first = self.moves.len();
        self.guide.candidates(self.game, plies, &mut self.moves);
        let (value, best) = match self.role() {
            role if self.guide.has_upper_bounds() => {
                (self.star1(first, role, plies, window.alpha), 0)
            }
            Role::Chance => (self.average(first, plies), 0),
            role => self.best_of(
                first,
                known.map_or(0, |known| usize::from(known.best)),
                role,
                plies,
                window,
            ),
        };
        self.moves.truncate(first);
        if let Some(key) = key.filter(|_| self.meter.stopped.is_none()) {
            self.table.put(
                key,
                Entry { value, bound: Bound::of(value, window), plies, best: best as u8 },
            );
        }
        value
    }

    #[inline]
    fn average(&mut self, first: usize, plies: u32) -> f64 {
        let mut value = 0.0;
        for place in first..self.moves.len() {
            let (action, probability) = self.moves[place];
            value += probability * self.successor(action, plies, Window::FULL);
        }
        value
    }

    /// The best value among the candidates from `first` on, and the place of the move that has it.
    #[inline]
    fn best_of(
        &mut self,
        first: usize,
        hint: usize,
        role: Role,
        plies: u32,
        mut window: Window,
    ) -> (f64, usize) {
        let count = self.moves.len() - first;
        let prunes = !self.guide.opponents_are_random();
        // Without pruning any order is as good, so each helper starts with a move that the main
        // thread does not.
        let lead = if !prunes && self.helper > 0 {
            (self.helper + plies as usize) % count
        } else {
            hint.min(count - 1)
        };
        let mut best = (if role == Role::Max { f64::NEG_INFINITY } else { f64::INFINITY }, lead);
        for place in std::iter::once(lead).chain((0..count).filter(|&place| place != lead)) {
            let value = self.successor(self.moves[first + place].0, plies, window);
            if role == Role::Max && value > best.0 {
                best = (value, place);
                window.alpha = if prunes { window.alpha.max(value) } else { window.alpha };
            } else if role == Role::Min && value < best.0 {
                best = (value, place);
                window.beta = window.beta.min(value);
            }
            // Without pruning, beta is the most that the guide says the position can be worth.
            if window.alpha >= window.beta || (!prunes && best.0 >= window.beta - TIE) {
                break;
            }
        }
        best
    }
}
