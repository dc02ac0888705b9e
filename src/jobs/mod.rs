//! All the window's background work, as data: a request goes in, and a reply comes out.
//!
//! A request holds everything that its reply depends on. The [`Worker`] keeps a few things between
//! requests to save time, and builds them again when they are gone, so dropping a job harms nothing.
//! Only a user's program that is stopped in mid-move loses what it remembered, and hints may go on
//! by another route.

mod arena;
mod degrees;
mod export;
mod files;
mod game_tree;
mod pacman;
mod paths;
mod review;
mod tictactoe;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use arena::{ExplainedGame, PlayGame, RunArena};
pub use degrees::{
    ChainOfNames, Chains, Connect, DataSet, DataSetSummary, FindPerson, Found, LoadDataSet,
    NamedLink, Profile,
};
pub use export::Export;
pub use files::{LevelCard, ListLevels, OpenFile, OpenedFile, Save, SaveGame, SaveOutcome};
pub use game_tree::{Compare, Comparison, ExpandNode, Finding, RecordTree, SearchTree};
pub use pacman::{Advise, DecidedRound, Explanation, ListContents, PlayRounds, Takeover};
pub use paths::{CheckHeuristic, CheckedHeuristic, Race, RunRace, StudentResult};
pub use review::{AskHint, ReviewPart, ReviewRecord, ReviewReplay};
use serde::{Deserialize, Serialize};
pub use tictactoe::{AskFile, Solve};

use crate::Result;
use crate::pacman::{Flaws, Sketch};
use crate::platform::jobs::{Context, Data, Service};
use crate::platform::programs::Output;

/// One kind of request.
pub trait Work: Data {
    type Output: Data + Sync;
    /// The name of the [`Worker`]'s cache that it uses.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "threads share the caches"))]
    const CACHE: Option<&str> = None;

    fn run(self, worker: &Worker, context: &Context) -> Result<Self::Output>;
}

/// Serves requests, and holds what is slow to build again.
#[derive(Default)]
pub struct Worker {
    /// Where the programs that play Pacman or a ghost print.
    output: Output,
    game: Cache<pacman::LiveGame>,
    adviser: Cache<review::Adviser>,
    tictactoe_file: Cache<tictactoe::RunningFile>,
    data_set: Cache<degrees::LoadedDataSet>,
}

impl Worker {
    pub fn new(output: Output) -> Self {
        Self { output, ..Self::default() }
    }
}

/// A job takes the value out and puts it back when it is sound, so a panic leaves nothing half changed.
struct Cache<T>(Mutex<Option<T>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> Cache<T> {
    fn lock(&self) -> MutexGuard<'_, Option<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Work that is one of the variants of [`Request`].
pub trait JobKind: Work {
    fn into_request(self) -> Request;

    fn output_of(reply: Reply) -> Option<Self::Output>;
}

macro_rules! list_work {
    ($($work:ident),* $(,)?) => {
        #[derive(Serialize, Deserialize)]
        pub enum Request {
            $($work(Box<$work>)),*
        }

        #[derive(Serialize, Deserialize)]
        pub enum Reply {
            $($work(Box<<$work as Work>::Output>)),*
        }

        impl Service for Worker {
            type Request = Request;
            type Reply = Reply;

            fn serve(&self, request: Request, context: &Context) -> Result<Reply> {
                Ok(match request {
                    $(Request::$work(work) => Reply::$work(Box::new(work.run(self, context)?))),*
                })
            }

            #[cfg(target_family = "wasm")]
            fn cache_of(request: &Request) -> Option<&'static str> {
                match request {
                    $(Request::$work(_) => $work::CACHE),*
                }
            }
        }

        $(impl JobKind for $work {
            fn into_request(self) -> Request {
                Request::$work(Box::new(self))
            }

            fn output_of(reply: Reply) -> Option<Self::Output> {
                if let Reply::$work(output) = reply { Some(*output) } else { None }
            }
        })*
    };
}

list_work![
    PlayRounds,
    Advise,
    AskHint,
    ReviewReplay,
    ReviewRecord,
    ListContents,
    Solve,
    AskFile,
    Compare,
    RecordTree,
    ExpandNode,
    SearchTree,
    RunRace,
    CheckHeuristic,
    LoadDataSet,
    FindPerson,
    Connect,
    FindFlaws,
    RunArena,
    PlayGame,
    ListLevels,
    OpenFile,
    Save,
    SaveGame,
];

/// Checks a level that is being drawn.
#[derive(Serialize, Deserialize)]
pub struct FindFlaws(pub std::sync::Arc<Sketch>);

impl Work for FindFlaws {
    type Output = Flaws;

    fn run(self, _: &Worker, _: &Context) -> Result<Flaws> {
        Ok(self.0.flaws())
    }
}
