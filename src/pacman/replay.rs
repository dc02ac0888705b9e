//! A recorded game: versioned JSON that holds the layout, the settings and every move.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{AgentKind, AgentSpec, GhostSpec, Layout, Level, Setup, State};
use crate::grid::Direction;
use crate::platform::{files, saving};
use crate::support::error::error;
use crate::{Error, Named, Result};

const FORMAT: &str = "plyground-replay";
const FORMAT_VERSION: u32 = 1;

/// A game that can be played again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    /// The board and the players. It never names a program, so opening a replay runs no code.
    pub setup: Setup,
    /// Which game of the seed's run it was.
    pub game: u64,
    /// Every agent's moves in turn order.
    pub moves: Vec<Direction>,
}

/// A replay as a file or a link holds it.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredReplay {
    format: String,
    version: u32,
    level: String,
    layout: Vec<String>,
    pacman: StoredPlayer,
    ghosts: StoredPlayer,
    ghost_count: usize,
    seed: u64,
    game: u64,
    /// One letter per move, and a space between rounds.
    moves: String,
    score: i32,
}

/// A built-in agent or ghost, as `-p` and `-a` give it.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPlayer {
    name: String,
    args: String,
}

impl StoredPlayer {
    /// A user's program is stored like a person at the keyboard: by its moves alone.
    pub fn of_agent(agent: &AgentSpec) -> Self {
        let agent =
            if agent.program.is_some() { &AgentSpec::new(AgentKind::Keyboard) } else { agent };
        Self { name: agent.kind.name().to_owned(), args: agent.arguments() }
    }

    pub fn of_ghosts(ghosts: &GhostSpec) -> Self {
        Self { name: ghosts.kind.name().to_owned(), args: ghosts.arguments() }
    }

    pub fn agent(&self) -> Result<AgentSpec> {
        AgentSpec::from_stored(&self.name, &self.args)
    }

    pub fn ghosts(&self) -> Result<GhostSpec> {
        GhostSpec::parse(&self.name, &self.args)
    }
}

const LETTERS: [(char, Direction); 5] = [
    ('W', Direction::West),
    ('-', Direction::Stop),
    ('E', Direction::East),
    ('N', Direction::North),
    ('S', Direction::South),
];

impl Replay {
    /// Reads a replay file, and checks it move by move.
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_bytes(&files::read_bytes(path)?).map_err(|error| error.in_file(path))
    }

    /// Whether these are the bytes of a Python pickle, which is how the course records games.
    pub(crate) fn is_pickle(bytes: &[u8]) -> bool {
        matches!(bytes, [0x80, 2..=5, ..] | [b'(', b'd', b'p', ..])
    }

    /// Whether these bytes say that they are a replay.
    pub(crate) fn is_replay(bytes: &[u8]) -> bool {
        serde_json::from_slice::<files::Header>(bytes).is_ok_and(|header| header.format == FORMAT)
    }

    /// Reads a replay, and checks it move by move.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if Self::is_pickle(bytes) {
            return Err(error!(
                "this is a Python pickle, as the course's -r writes; opening one can run any code, so it is refused. \
                 Record the game with `plyground pacman --record FILE` instead"
            ));
        }
        Self::from_stored(files::parse_json(bytes, FORMAT, FORMAT_VERSION, "a Plyground replay")?)
    }

    pub(crate) fn from_stored(stored: StoredReplay) -> Result<Self> {
        let layout = Layout::parse(&stored.layout.join("\n"))
            .map_err(|cause| error!("its layout is bad: {cause}"))?;
        let pacman = stored.pacman.agent()?;
        let setup = Setup {
            ghosts: stored.ghosts.ghosts()?,
            ghost_count: stored.ghost_count,
            seed: stored.seed,
            ..Setup::new(Level::new(&stored.level, layout), pacman)
        };
        let direction = |letter: char| {
            let known = LETTERS.iter().find(|known| known.0 == letter);
            known.map(|known| known.1).ok_or_else(|| {
                error!("{letter:?} is not a move; they are W, E, N, S and - for Stop")
            })
        };
        let moves = stored
            .moves
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .map(direction)
            .collect::<Result<_>>()?;
        let replay = Self { setup, game: stored.game, moves };
        let score = replay.end()?.score();
        if score != stored.score {
            return Err(error!(
                "the moves give a score of {score}, and the file says {}; it was changed",
                stored.score
            ));
        }
        Ok(replay)
    }

    /// The state after the last move.
    pub fn end(&self) -> Result<State> {
        let mut state = self.setup.start();
        state.play_all(self.moves.iter().copied())?;
        Ok(state)
    }

    /// The moves, one round at a time.
    pub fn rounds(&self) -> impl ExactSizeIterator<Item = &[Direction]> {
        self.moves.chunks(self.setup.ghosts_in_play() + 1)
    }

    /// The text of a replay file.
    pub fn to_json(&self) -> Result<String> {
        let text = serde_json::to_string_pretty(&self.to_stored()?);
        Ok(text.map_err(|cause| Error::new(cause.to_string()))? + "\n")
    }

    pub(crate) fn to_stored(&self) -> Result<StoredReplay> {
        let Setup { level, pacman, ghosts, ghost_count, seed, .. } = &self.setup;
        let letters = |round: &[Direction]| {
            round.iter().map(|&action| LETTERS[action as usize].0).collect::<String>()
        };
        Ok(StoredReplay {
            format: FORMAT.to_owned(),
            version: FORMAT_VERSION,
            level: level.name.clone(),
            layout: level.layout.text().lines().map(str::to_owned).collect(),
            pacman: StoredPlayer::of_agent(pacman),
            ghosts: StoredPlayer::of_ghosts(ghosts),
            ghost_count: *ghost_count,
            seed: *seed,
            game: self.game,
            moves: self.rounds().map(letters).collect::<Vec<_>>().join(" "),
            score: self.end()?.score(),
        })
    }

    /// The bytes of a replay file, unless it would be too large to open again.
    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>> {
        let text = self.to_json()?;
        files::check_size(text.len()).map(|()| text.into_bytes())
    }

    /// Writes a replay file, all or nothing.
    pub fn save(&self, path: &Path) -> Result<()> {
        saving::save(path, &self.to_bytes().map_err(|error| error.in_file(path))?)
    }
}

impl State {
    /// Makes moves for all agents in turn. An illegal one is reported by its number.
    pub fn play_all(&mut self, moves: impl IntoIterator<Item = Direction>) -> Result<()> {
        for (number, action) in (1..).zip(moves) {
            self.play(action).map_err(|cause| error!("move {number}: {cause}"))?;
        }
        Ok(())
    }
}
