//! The probabilities of a chance node's moves.

use super::Branch;
use crate::Result;
use crate::support::error::{error, excerpt};

/// How far from 1 a node's probabilities may add up to.
const TOLERANCE: f64 = 1e-6;

/// Reads `0.9`, `1/3` or `90%`.
pub(crate) fn probability(word: &str) -> Result<f64> {
    let percentage = word.strip_suffix('%').map(|share| (share, "100"));
    let (above, below) = percentage.or(word.split_once('/')).unwrap_or((word, "1"));
    let parts = above.trim().parse::<f64>().ok().zip(below.trim().parse::<f64>().ok());
    let share = parts.map(|(above, below)| above / below);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| error!("\"{}\" is not a probability such as 0.7, 1/3 or 25%", excerpt(word)))
}

/// Whether the moves of the node `name` have probabilities. It refuses those that cannot be.
pub(super) fn are_given(name: &str, moves: &[Branch]) -> Result<bool> {
    let given = || moves.iter().filter_map(|branch| branch.probability);
    let total: f64 = given().sum();
    if given().next().is_none() {
        Ok(false)
    } else if given().count() < moves.len() {
        Err(error!("only some moves of {name} have a probability; give one to all, or to none"))
    } else if (total - 1.0).abs() > TOLERANCE {
        let advice =
            if (total - 1.0).abs() < 0.05 { "; a fraction such as 1/3 is exact" } else { "" };
        Err(error!("the probabilities of {name}'s moves add up to {}, not 1{advice}", tidy(total)))
    } else {
        Ok(true)
    }
}

/// Gives one move a probability. The later moves make up the difference, so that the earlier ones
/// can be typed first. If they cannot, all the others do.
pub(super) fn set(moves: &mut [Branch], index: usize, probability: f64) {
    let equal = 1.0 / moves.len() as f64;
    let share = |branch: &Branch| branch.probability.unwrap_or(equal);
    let earlier: f64 = moves[..index].iter().map(share).sum();
    if index + 1 < moves.len() && earlier + probability <= 1.0 {
        scale(&mut moves[..index], equal, earlier);
        scale(&mut moves[index + 1..], equal, 1.0 - earlier - probability);
    } else {
        moves[index..].rotate_left(1);
        let others = moves.len() - 1;
        scale(&mut moves[..others], equal, 1.0 - probability);
        moves[index..].rotate_right(1);
    }
    moves[index].probability = Some(if moves.len() == 1 { 1.0 } else { probability });
}

/// Makes the probabilities add up to `total`, in the same proportions. A missing one counts as `usual`.
pub(super) fn scale(moves: &mut [Branch], usual: f64, total: f64) {
    let before: f64 = moves.iter().map(|branch| branch.probability.unwrap_or(usual)).sum();
    let count = moves.len() as f64;
    for branch in moves {
        let share = branch.probability.unwrap_or(usual);
        let part = if before > 0.0 { share / before } else { 1.0 / count };
        branch.probability = Some(tidy(part * total).clamp(0.0, 1.0));
    }
}

/// So that 1 - 0.7 is written as 0.3.
fn tidy(number: f64) -> f64 {
    (number * 1e12).round() / 1e12 + 0.0
}
