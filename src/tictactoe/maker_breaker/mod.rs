//! Proving that a player cannot win, in the simpler game of Maker and Breaker.
//!
//! Maker tries to fill a line, and Breaker only blocks. If Breaker can stop every line, so can a player
//! of the real game. A position is just its open lines, each as the set of its empty squares.
//!
//! Each proof comes with a relevance zone: it holds even if Maker is given every other square. So a
//! reply that stops one of Maker's moves also stops all those outside its zone.

mod lines;
mod strategies;

pub(super) use lines::{Bits, FULL, MOST_LINES, MOST_SQUARES, potential};
use lines::{Lines, after_maker, companions, squares_of, take_component, union};
use rustc_hash::FxHashMap;

use crate::search::meter::Meter;
use crate::search::{Limits, Stopped};
use crate::seed::mix;

/// Only Breaker's most promising replies are tried. That may miss a proof, and never gives a false one.
const REPLIES: usize = 6;
/// The table starts afresh at this size, which is some 50 MB.
const MOST_REMEMBERED: usize = 1_800_000;

/// The zone of a proof, or `None` if none was found.
type Proof = Option<Bits>;

pub(super) struct Prover<'a> {
    known: FxHashMap<u64, Proof>,
    meter: Meter<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { known: FxHashMap::default(), meter: Meter::new(limits) }
    }

    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    /// Whether Breaker is shown to stop all these lines, if Maker now takes one of `first_moves`.
    pub fn stops(&mut self, lines: &[Bits], first_moves: Bits) -> Result<bool, Stopped> {
        Ok(self.answer_all(lines, first_moves & union(lines))?.is_some())
    }

    /// With Maker to move.
    fn prove(&mut self, lines: &[Bits]) -> Result<Proof, Stopped> {
        self.meter.nodes += 1;
        if self.meter.is_due() {
            self.meter.check()?;
        }
        if lines::has_quick_win(lines) {
            return Ok(None);
        }
        // Breaker can answer each move within its own component.
        let (mut rest, mut zone) = strategies::pair_twins(lines);
        while !rest.is_empty() {
            let Some(part) = self.prove_component(&take_component(&mut rest))? else {
                return Ok(None);
            };
            zone |= part;
        }
        Ok(Some(zone))
    }

    fn prove_component(&mut self, lines: &[Bits]) -> Result<Proof, Stopped> {
        let key = lines.iter().fold(0, |key: u64, &line| key.wrapping_add(mix(line)));
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let proof = match strategies::without_search(lines) {
            None => self.answer_undominated(lines)?,
            proof => proof,
        };
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(key, proof);
        Ok(proof)
    }

    fn answer_undominated(&mut self, lines: &[Bits]) -> Result<Proof, Stopped> {
        let companions = companions(lines);
        let moves = lines::undominated(lines, &companions);
        // A square counts as answered only while one that dominates it is in the zone too.
        let with_dominators = |zone: Bits| {
            let dominators = squares_of(zone & !moves).map(|square| companions[square] & moves);
            dominators.fold(zone, |zone, others| match others & zone {
                0 => zone | others.isolate_lowest_one(),
                _ => zone,
            })
        };
        Ok(self.answer_all(lines, moves)?.map(with_dominators))
    }

    fn answer_all(&mut self, lines: &[Bits], moves: Bits) -> Result<Proof, Stopped> {
        let mut unanswered = moves;
        let mut zone = 0;
        for square in lines::by_urgency(lines, moves) {
            if unanswered & square != 0 {
                let Some(answer) = self.answer(&after_maker(lines, square))? else {
                    return Ok(None);
                };
                unanswered &= answer;
                zone |= answer;
            }
        }
        Ok(Some(zone))
    }

    /// With Breaker to move. The zone includes the reply.
    fn answer(&mut self, lines: &[Bits]) -> Result<Proof, Stopped> {
        let replies = match lines.iter().min_by_key(|line| line.count_ones()) {
            None => return Ok(Some(0)),
            Some(&forced) if forced.count_ones() <= 1 => forced,
            Some(_) => lines::undominated(lines, &companions(lines)),
        };
        for square in lines::by_urgency(lines, replies).take(REPLIES) {
            let open: Lines = lines.iter().copied().filter(|line| line & square == 0).collect();
            if let Some(zone) = self.prove(&open)? {
                return Ok(Some(zone | square));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// Plain minimax, with Maker to move.
    fn maker_wins(lines: &[Bits]) -> bool {
        squares_of(union(lines)).any(|taken| {
            let lines: Vec<Bits> = lines.iter().map(|line| line & !(1 << taken)).collect();
            let beats = |reply: usize| {
                let open = lines.iter().copied().filter(|line| line >> reply & 1 == 0);
                maker_wins(&open.collect::<Vec<_>>())
            };
            lines.contains(&0) || squares_of(union(&lines)).all(beats)
        })
    }

    #[test]
    fn it_proves_only_what_minimax_finds_and_nearly_all_of_that() {
        let limits = Limits::default();
        let mut rng = crate::seed::rng(&[1]);
        let (mut stoppable, mut proven) = (0, 0);
        for _ in 0..1500 {
            let count = rng.random_range(2..10);
            let mut line = || (0..4).fold(0, |line, _| line | 1 << rng.random_range(0..9));
            let lines: Vec<Bits> = (0..count).map(|_| line()).collect();
            let is_proven = Prover::new(&limits).stops(&lines, Bits::MAX).unwrap();
            let is_stoppable = !maker_wins(&lines);
            assert!(is_stoppable || !is_proven, "{lines:?}");
            let is_hard = potential(&lines) >= FULL / 2;
            stoppable += u32::from(is_stoppable && is_hard);
            proven += u32::from(is_proven && is_hard);
        }
        assert!(stoppable > 300 && proven * 100 >= stoppable * 98, "{proven} of {stoppable}");
    }
}
