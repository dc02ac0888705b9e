//! How far searches and games have come, for another thread to show.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

/// Threads count in different cache lines, so that they do not slow each other down.
const SHARDS: usize = 32;

/// Counts the work that is done under some [`Limits`](super::Limits). Clones share the counts.
/// The default counts nothing, and costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Option<Arc<Counts>>);

#[derive(Debug, Default)]
struct Counts {
    plies: AtomicU32,
    shards: [Shard; SHARDS],
}

#[derive(Debug, Default)]
#[repr(align(64))]
struct Shard {
    nodes: AtomicU64,
    moves: AtomicU64,
}

impl Monitor {
    /// A monitor that counts.
    pub fn counting() -> Self {
        Self(Some(Arc::default()))
    }

    /// How many nodes have been generated.
    pub fn nodes(&self) -> u64 {
        self.shards().map(|shard| shard.nodes.load(Relaxed)).sum()
    }

    /// How many moves Pacman has made.
    pub fn moves(&self) -> u64 {
        self.shards().map(|shard| shard.moves.load(Relaxed)).sum()
    }

    /// How many single moves ahead the latest game search looks.
    pub fn plies(&self) -> u32 {
        self.0.as_ref().map_or(0, |counts| counts.plies.load(Relaxed))
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        if let Some(shard) = self.own_shard() {
            shard.nodes.fetch_add(nodes, Relaxed);
        }
    }

    pub(crate) fn add_move(&self) {
        if let Some(shard) = self.own_shard() {
            shard.moves.fetch_add(1, Relaxed);
        }
    }

    pub(super) fn set_plies(&self, plies: u32) {
        if let Some(counts) = self.0.as_ref().filter(|_| self.plies() != plies) {
            counts.plies.store(plies, Relaxed);
        }
    }

    fn shards(&self) -> impl Iterator<Item = &Shard> {
        self.0.iter().flat_map(|counts| &counts.shards)
    }

    fn own_shard(&self) -> Option<&Shard> {
        Some(&self.0.as_ref()?.shards[rayon::current_thread_index().unwrap_or(0) % SHARDS])
    }
}
