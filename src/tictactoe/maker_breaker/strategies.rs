//! Breaker's strategies that need no search. Each gives the squares that it uses.

use super::lines::{
    Bits, FULL, Lines, companions, potential, squares_of, union, urgencies, urgency,
};

/// Above this potential a pairing is too rare to look for.
const MOST_PAIRABLE: u32 = FULL * 3 / 2;
/// How much stopping a line counts against weakening another.
const WEIGHT_OF_STOPPING: i64 = 6;

/// Pairs any two squares that lie on just the same lines, which costs Breaker nothing: whichever
/// Maker takes, Breaker takes the other. Returns the lines that are left, and the pairs.
pub fn pair_twins(lines: &[Bits]) -> (Lines, Bits) {
    let mut lines: Lines = lines.iter().copied().collect();
    let mut paired = 0;
    loop {
        let companions = companions(&lines);
        let mut stopped = 0;
        for square in squares_of(union(&lines)) {
            let mut others = squares_of(companions[square] & !(1 << square));
            if stopped & companions[square] == 0
                && let Some(twin) = others.find(|&other| companions[other] >> square & 1 == 1)
            {
                stopped |= 1 << square;
                paired |= 1 << square | 1 << twin;
            }
        }
        if stopped == 0 {
            return (lines, paired);
        }
        lines.retain(|line| *line & stopped == 0);
    }
}

pub fn without_search(lines: &[Bits]) -> Option<Bits> {
    let potential = potential(lines);
    // Erdős and Selfridge: below half a full line's potential, Breaker stops them all.
    let by_potential = || (potential < FULL / 2).then(|| union(lines));
    (potential <= MOST_PAIRABLE).then(|| pairing(lines)).flatten().or_else(by_potential)
}

/// Looks greedily for a pair of squares in every line, with no square in two pairs.
fn pairing(lines: &[Bits]) -> Option<Bits> {
    let mut lines: Lines = lines.iter().copied().collect();
    let mut paired = 0;
    while let Some(&shortest) = lines.iter().min_by_key(|line| line.count_ones()) {
        // A pair stops the lines that hold both its squares, and gives Maker the others that hold one.
        let urgencies = urgencies(&lines);
        let sharing: Lines =
            lines.iter().copied().filter(|line| (line & shortest).count_ones() >= 2).collect();
        let harm = |&[first, second]: &[usize; 2]| {
            let pair: Bits = 1 << first | 1 << second;
            let stopped = sharing.iter().filter(|&line| line & pair == pair);
            let gain: u32 = stopped.copied().map(urgency).sum();
            i64::from(urgencies[first] + urgencies[second]) - WEIGHT_OF_STOPPING * i64::from(gain)
        };
        let pairs = squares_of(shortest).flat_map(|first| {
            squares_of(shortest)
                .take_while(move |&second| second < first)
                .map(move |second| [first, second])
        });
        let [first, second] = pairs.min_by_key(harm)?;
        let pair: Bits = 1 << first | 1 << second;
        paired |= pair;
        lines.retain(|line| *line & pair != pair);
        lines.iter_mut().for_each(|line| *line &= !pair);
    }
    Some(paired)
}
