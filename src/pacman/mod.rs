//! Pacman by the rules of UC Berkeley's CS188.
//!
//! ```
//! use plyground::pacman::{AgentSpec, Ending, Level, Setup};
//! use plyground::search::Limits;
//!
//! let setup = Setup::new(Level::find("pincer")?, AgentSpec::parse("AlphaBeta", "depth=3")?);
//! let played = setup.play(setup.players(0), &Limits::default(), |_round, _state| {})?;
//! assert_eq!((played.ending, played.score), (Ending::Loss, -501));
//! # Ok::<(), plyground::Error>(())
//! ```

mod actor;
mod agents;
mod bounds;
mod champion;
mod describe;
mod distances;
mod evaluation;
mod events;
mod ghost_model;
mod guide;
mod levels;
mod nearest;
mod outcomes;
mod play;
mod played;
mod players;
mod reference;
mod replay;
mod review;
mod rules;
mod summary;
mod weights;

pub use actor::{Actor, Spot};
#[cfg(any(feature = "gui", target_family = "wasm"))]
pub(crate) use agents::Argument;
pub use agents::{
    Agent, AgentKind, AgentSpec, Claim, EvalFn, GhostKind, GhostSpec, Ghosts, TieBreak, Turn,
    Verdict,
};
pub use champion::{ChampionTrainer, TACTICS, Tactics};
pub(crate) use describe::agent_name;
pub use evaluation::Evaluator;
#[cfg(any(feature = "gui", target_family = "wasm"))]
pub(crate) use events::Event;
pub use ghost_model::GhostModel;
use guide::ExactGuide;
pub use levels::Level;
pub use levels::built_in::{BUILT_IN, BuiltIn};
pub use levels::campaign::{CAMPAIGN, Stage};
pub use levels::generate::{Style, generate};
pub use levels::layout::{Layout, MAX_GHOSTS};
#[cfg(any(feature = "gui", target_family = "wasm"))]
pub(crate) use levels::layouts_in;
pub use levels::sketch::{Flaws, Sketch, Tile};
pub use play::Setup;
pub use played::{CutShort, Ending, Played};
pub use players::{Players, Round};
pub(crate) use reference::Reference;
pub use replay::Replay;
pub(crate) use replay::{StoredPlayer, StoredReplay};
#[cfg(any(feature = "gui", target_family = "wasm"))]
pub(crate) use review::{Hint, Judge};
pub(crate) use rules::{END_POINTS, FOOD_POINTS, GHOST_POINTS};
pub use rules::{SCARED_MOVES, State, Undo};
pub use weights::{FEATURES, Feature, Weights};

pub use crate::platform::programs::Program;
