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
mod built_in;
mod describe;
mod distances;
mod evaluation;
mod generate;
mod ghost_model;
mod guide;
mod layout;
mod layout_rows;
mod levels;
mod nearest;
mod play;
mod played;
mod players;
mod replay;
mod rules;
mod shadow;
mod sketch;
mod summary;
mod weights;

pub use actor::{Actor, Spot};
pub use agents::{
    Agent, AgentKind, AgentSpec, ChampionTrainer, Claim, EvalFn, GhostKind, GhostSpec, Ghosts,
    TACTICS, Tactics, TieBreak, Turn, Verdict,
};
pub use built_in::{BUILT_IN, BuiltIn};
pub(crate) use describe::agent_name;
pub use evaluation::Evaluator;
pub use generate::{Style, generate};
pub use ghost_model::GhostModel;
#[doc(hidden)]
pub use guide::ExactGuide;
pub use layout::{Layout, MAX_GHOSTS};
pub use levels::Level;
#[cfg(feature = "gui")]
pub(crate) use levels::layouts_in;
pub use play::Setup;
pub use played::{CutShort, Ending, Played};
pub use players::{Players, Round};
pub use replay::Replay;
pub(crate) use rules::{END_POINTS, FOOD_POINTS, GHOST_POINTS};
pub use rules::{SCARED_MOVES, State, Undo};
#[doc(hidden)]
pub use shadow::Shadow;
pub use sketch::{Flaws, Sketch, Tile};
pub use weights::{FEATURES, Feature, Weights};
