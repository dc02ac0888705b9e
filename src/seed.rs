//! Randomness that repeats on every platform.

use rand::SeedableRng;

/// The random number generator used throughout.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// A generator that depends on nothing but `parts`, such as a seed, a game and a move number.
pub fn rng(parts: &[u64]) -> Rng {
    Rng::seed_from_u64(parts.iter().fold(0, |hash, &part| mix(hash ^ part)))
}

/// A short seed from the system, easy to note down and type again.
pub(crate) fn fresh() -> u64 {
    rand::TryRng::try_next_u32(&mut rand::rngs::SysRng)
        .map_or(0, |bits| u64::from(bits % 1_000_000))
}

/// SplitMix64's step: scatters a number's bits, for seeds and position keys.
#[inline]
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
