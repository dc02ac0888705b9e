//! A position of Maker and Breaker, and what can be read from it at once.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

/// A set of squares, with a bit for each.
pub type Bits = u64;
pub const MOST_SQUARES: usize = Bits::BITS as usize;
pub const MOST_LINES: usize = 96;
pub type Lines = ArrayVec<Bits, MOST_LINES>;

/// The potential of a full line. Each empty square halves it.
pub const FULL: u32 = 1 << 16;

pub fn potential(lines: &[Bits]) -> u32 {
    lines.iter().map(|line| FULL >> line.count_ones()).sum()
}

/// How urgent a line is, by its empty squares. Each divides it by 1.4, which ranks moves far better
/// than the potential's 2.
pub fn urgency(line: Bits) -> u32 {
    const URGENCIES: [u32; 8] = [2108, 1506, 1076, 768, 549, 392, 280, 200];
    URGENCIES[(line.count_ones() as usize).min(URGENCIES.len() - 1)]
}

/// Per square, the urgency of the lines through it.
pub fn urgencies(lines: &[Bits]) -> [u32; MOST_SQUARES] {
    let mut urgencies = [0; MOST_SQUARES];
    for &line in lines {
        let urgency = urgency(line);
        squares_of(line).for_each(|square| urgencies[square] += urgency);
    }
    urgencies
}

pub fn squares_of(mut set: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

pub fn union(lines: &[Bits]) -> Bits {
    lines.iter().fold(0, |all, line| all | line)
}

/// Per square, the squares that lie on every line through it.
pub fn companions(lines: &[Bits]) -> [Bits; MOST_SQUARES] {
    let mut companions = [Bits::MAX; MOST_SQUARES];
    for &line in lines {
        squares_of(line).for_each(|square| companions[square] &= line);
    }
    companions
}

/// Whether Maker can fill a line now, or can threaten to fill two.
pub fn has_quick_win(lines: &[Bits]) -> bool {
    let short: Lines = lines.iter().copied().filter(|line| line.count_ones() <= 2).collect();
    let crosses = |&line: &Bits| short.iter().any(|&other| other != line && other & line != 0);
    short.iter().any(|line| line.count_ones() <= 1 || crosses(line))
}

/// A line that holds another whole is no use to Maker, so it is dropped.
pub fn after_maker(lines: &[Bits], square: Bits) -> Lines {
    let shortened: Lines =
        lines.iter().filter(|&line| line & square != 0).map(|line| line & !square).collect();
    let others = lines
        .iter()
        .copied()
        .filter(|&line| line & square == 0 && shortened.iter().all(|shorter| shorter & !line != 0));
    others.chain(shortened.iter().copied()).collect()
}

/// Removes and returns the first line, and all that a chain of shared squares joins to it.
pub fn take_component(lines: &mut Lines) -> Lines {
    let mut squares = lines[0];
    loop {
        let touching = lines.iter().filter(|&line| line & squares != 0);
        let grown = touching.fold(squares, |all, line| all | line);
        if std::mem::replace(&mut squares, grown) == grown {
            break;
        }
    }
    let (component, rest) = lines.iter().copied().partition(|line| line & squares != 0);
    *lines = rest;
    component
}

/// For either player, a square is no better than one that lies on all of its lines. Of squares on just
/// the same lines, the first stays.
pub fn undominated(lines: &[Bits], companions: &[Bits; MOST_SQUARES]) -> Bits {
    let is_dominated = |square: usize| {
        squares_of(companions[square] & !(1 << square))
            .any(|other| other < square || companions[other] >> square & 1 == 0)
    };
    squares_of(union(lines)).filter(|&square| !is_dominated(square)).map(|square| 1 << square).sum()
}

/// Each of some squares as a set of its own, the most urgent first.
pub fn by_urgency(lines: &[Bits], mut squares: Bits) -> impl Iterator<Item = Bits> + use<> {
    let urgencies = urgencies(lines);
    std::iter::from_fn(move || {
        let next = 1 << squares_of(squares).min_by_key(|&square| Reverse(urgencies[square]))?;
        squares &= !next;
        Some(next)
    })
}
