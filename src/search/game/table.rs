//! A transposition table that threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::search::Bound;

/// What an earlier search of a position found.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub value: f64,
    pub bound: Bound,
    pub plies: u32,
    /// The best move's place among the position's candidates.
    pub best: u8,
}

/// The low bits of a key pick the bucket, so a slot reuses them for the entry's small fields.
const FIELD_BITS: u32 = 24;
const PLIES_SHIFT: u32 = 10;
const PLIES_MASK: u64 = (1 << (FIELD_BITS - PLIES_SHIFT)) - 1;

/// Lockless hashing: the tag is stored XORed with the value, so a slot with a torn write matches no
/// key.
#[derive(Default)]
struct Slot {
    tag: AtomicU64,
    value: AtomicU64,
}

impl Slot {
    #[inline]
    fn read(&self) -> (u64, u64) {
        let value = self.value.load(Relaxed);
        (self.tag.load(Relaxed) ^ value, value)
    }
}

/// Each bucket is two slots.
pub(super) struct Table {
    slots: Vec<Slot>,
    /// The first slot that is used, so that no bucket straddles a cache line. Asking the allocator for
    /// that alignment makes glibc's heap grow by a table with every search.
    first: usize,
    buckets: usize,
}

impl Table {
    /// A table for a search of about `nodes` nodes: 64 MiB at most.
    pub fn for_nodes(nodes: u64) -> Self {
        let buckets = Self::buckets_for(nodes);
        let slots: Vec<Slot> =
            std::iter::repeat_with(Slot::default).take(2 * buckets + 1).collect();
        let first = slots.as_ptr().align_offset(2 * size_of::<Slot>()).min(1);
        Self { slots, first, buckets }
    }

    fn buckets_for(nodes: u64) -> usize {
        (nodes / 8).clamp(1 << 8, 1 << 21).next_power_of_two() as usize
    }

    /// Starts afresh with more room if a search of `nodes` nodes wants it.
    pub fn make_room(&mut self, nodes: u64) {
        if Self::buckets_for(nodes) > self.buckets {
            *self = Self::for_nodes(nodes);
        }
    }

    #[inline]
    fn bucket(&self, key: u64) -> [&Slot; 2] {
        let start = self.first + 2 * (key as usize & (self.buckets - 1));
        [&self.slots[start], &self.slots[start + 1]]
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let (tag, value) = self
            .bucket(key)
            .into_iter()
            .map(Slot::read)
            .find(|(tag, _)| (tag ^ key) >> FIELD_BITS == 0)?;
        let bound =
            [Bound::Exact, Bound::AtMost, Bound::AtLeast, Bound::Exact][(tag >> 8) as usize & 3];
        let plies = ((tag >> PLIES_SHIFT) & PLIES_MASK) as u32;
        Some(Entry { value: f64::from_bits(value), bound, plies, best: tag as u8 })
    }

    /// The first slot keeps the deeper search, and the second the newer.
    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let plies = u64::from(entry.plies);
        if plies > PLIES_MASK {
            return;
        }
        let [deep, recent] = self.bucket(key);
        let held = deep.read().0;
        let displaces =
            (held ^ key) >> FIELD_BITS == 0 || plies >= (held >> PLIES_SHIFT) & PLIES_MASK;
        let slot = if displaces { deep } else { recent };
        let fields = plies << PLIES_SHIFT | (entry.bound as u64) << 8 | u64::from(entry.best);
        let value = entry.value.to_bits();
        slot.tag.store((key >> FIELD_BITS << FIELD_BITS | fields) ^ value, Relaxed);
        slot.value.store(value, Relaxed);
    }
}
