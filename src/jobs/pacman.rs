//! Deciding the next rounds of a game of Pacman, and advising on a position.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::grid::Direction;
use crate::pacman::{
    AgentKind, AgentSpec, GhostSpec, Players, Reference, Setup, State, Turn, Undo, Verdict,
};
use crate::platform::clock;
use crate::platform::jobs::Context;
use crate::platform::programs::{Output, Program};
use crate::search::{Game, Limits};
use crate::student::Contents;

/// One job plays several rounds only for about this long, so that the window gets them in time.
const BATCH_TIME: Duration = Duration::from_millis(12);

/// The moment at which the current players took over a game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Takeover {
    /// Tells these players from all others.
    pub id: u64,
    pub round: usize,
    pub state: Arc<State>,
}

/// Asks for the rounds that follow `moves`.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlayRounds {
    pub setup: Setup,
    /// Which game of the seed's run it is.
    pub game: u64,
    pub takeover: Takeover,
    /// Every move since the takeover.
    pub moves: Vec<Direction>,
    /// Where the people steering Pacman and the first ghost want to go.
    pub wishes: [Option<Direction>; 2],
    pub most_rounds: usize,
}

/// Why Pacman made a move.
#[derive(Clone, Serialize, Deserialize)]
pub struct Explanation {
    pub verdict: Verdict,
    /// What the reference search made of the position, if a user's program played.
    pub reference: Option<Reference>,
}

#[derive(Serialize, Deserialize)]
pub struct DecidedRound {
    pub moves: Vec<Direction>,
    pub explanation: Explanation,
}

impl Work for PlayRounds {
    type Output = Vec<DecidedRound>;
    const CACHE: Option<&str> = Some("game");

    fn run(self, worker: &Worker, context: &Context) -> Result<Vec<DecidedRound>> {
        let limits = &context.limits;
        let mut cache = worker.game.lock();
        // It may have been dropped while it waited for an earlier job.
        limits.check(0)?;
        let mut game = match cache.take().and_then(|game| game.rewound_to(&self)) {
            Some(game) => game,
            None => LiveGame::resume(&self, &worker.output, limits)?,
        };
        game.players.wishes = self.wishes;

        let rounds = game.play_rounds(&self, limits);
        // A built-in agent that was interrupted is built again. A program could not catch up, so it stays.
        if rounds.is_ok() || self.setup.has_program() {
            *cache = Some(game);
        }
        rounds
    }
}

/// A game whose agents are kept between requests, with their plans and their processes.
pub(super) struct LiveGame {
    takeover: u64,
    players: Players,
    state: State,
    round: usize,
    /// Every move since the takeover.
    moves: Vec<Direction>,
    /// What takes the latest round back.
    undos: Vec<Undo>,
    /// Pacman's latest decision, with its round.
    decided: Option<(usize, Explanation)>,
}

impl LiveGame {
    /// Builds the players afresh, and takes them through the moves so far.
    fn resume(request: &PlayRounds, output: &Output, limits: &Limits) -> Result<Self> {
        let mut setup = request.setup.clone();
        for program in [&mut setup.pacman.program, &mut setup.ghosts.program].into_iter().flatten()
        {
            program.output = output.clone();
        }
        let mut players = setup.players(request.game);
        players.threads = crate::cores();
        players.explain = true;

        let mut state = State::clone(&request.takeover.state);
        let mut round = request.takeover.round;
        for moves in request.moves.chunks(state.agents() as usize) {
            limits.check(0)?;
            players.recall(&mut state, round as u32, limits)?;
            state.play_all(moves.iter().copied())?;
            round += 1;
        }
        Ok(Self {
            takeover: request.takeover.id,
            players,
            state,
            round,
            moves: request.moves.clone(),
            undos: Vec::new(),
            decided: None,
        })
    }

    /// This game at the request's position, if it is there or one round past it. A person's key
    /// changes the round that was worked out ahead, and that should restart nobody.
    fn rewound_to(mut self, request: &PlayRounds) -> Option<Self> {
        if self.takeover != request.takeover.id || !self.moves.starts_with(&request.moves) {
            return None;
        }
        let moves_ahead = self.moves.len() - request.moves.len();
        if moves_ahead > 0 && moves_ahead == self.undos.len() {
            self.take_back();
            self.moves.truncate(request.moves.len());
            self.round -= 1;
        }
        (self.moves.len() == request.moves.len()).then_some(self)
    }

    fn play_rounds(&mut self, request: &PlayRounds, limits: &Limits) -> Result<Vec<DecidedRound>> {
        let setup = &request.setup;
        let started = clock::now();
        let mut rounds = vec![self.play_round(setup, limits)?];
        while rounds.len() < request.most_rounds
            && clock::since(started) < BATCH_TIME
            && !setup.has_program()
            && self.state.outcome().is_none()
            && !setup.is_hopeless(&self.state, self.round as u32)
        {
            rounds.push(self.play_round(setup, limits)?);
        }
        Ok(rounds)
    }

    /// After a failure, the game stands at the start of the round.
    fn play_round(&mut self, setup: &Setup, limits: &Limits) -> Result<DecidedRound> {
        self.undos.clear();
        let explanation = self.ask_pacman(setup, limits)?;
        let moves = self
            .play_moves(explanation.verdict.action, limits)
            .inspect_err(|_| self.take_back())?;
        if self.state.outcome().is_some() {
            self.players.finish(&self.state, limits).inspect_err(|_| self.take_back())?;
        }
        self.moves.extend(&moves);
        self.round += 1;
        Ok(DecidedRound { moves, explanation })
    }

    /// An agent that follows a plan must not be asked twice about one position.
    fn ask_pacman(&mut self, setup: &Setup, limits: &Limits) -> Result<Explanation> {
        if let Some((round, explanation)) = &self.decided
            && *round == self.round
            && setup.pacman.kind != AgentKind::Keyboard
        {
            return Ok(explanation.clone());
        }
        let program = setup.pacman.program.as_ref();
        let reference =
            program.map(|_| Reference::of(&setup.pacman, &mut self.state, limits)).transpose()?;
        let verdict = self.players.decide(&mut self.state, self.round as u32, limits)?;
        let explanation = Explanation { verdict, reference };
        self.decided = Some((self.round, explanation.clone()));
        Ok(explanation)
    }

    /// Makes Pacman's move, and then the ghosts'.
    fn play_moves(&mut self, mut action: Direction, limits: &Limits) -> Result<Vec<Direction>> {
        let mut moves = Vec::new();
        loop {
            // An illegal move is not kept, so that the agent is asked again.
            self.undos.push(self.state.play(action).inspect_err(|_| self.decided = None)?);
            moves.push(action);
            if self.state.turn() == 0 || self.state.outcome().is_some() {
                return Ok(moves);
            }
            action = self.players.decide(&mut self.state, self.round as u32, limits)?.action;
        }
    }

    fn take_back(&mut self) {
        self.undos.drain(..).rev().for_each(|undo| self.state.undo(undo));
    }
}

/// Asks what an agent would do in a position, and why.
#[derive(Serialize, Deserialize)]
pub struct Advise {
    pub agent: AgentSpec,
    pub ghosts: GhostSpec,
    pub state: State,
}

impl Work for Advise {
    type Output = Verdict;

    fn run(mut self, _: &Worker, context: &Context) -> Result<Verdict> {
        let mut turn = Turn::explained(0, &context.limits);
        self.agent.build(&self.ghosts).decide_timed(&mut self.state, &mut turn)
    }
}

/// Asks which agents and evaluation functions a Python file has.
#[derive(Serialize, Deserialize)]
pub struct ListContents(pub Program);

impl Work for ListContents {
    type Output = Contents;

    fn run(self, _: &Worker, context: &Context) -> Result<Contents> {
        Contents::of(&self.0, &context.limits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pacman::Level;

    const ROUNDS: usize = 40;

    fn request(level: &str, agent: &str, arguments: &str) -> PlayRounds {
        let agent = AgentSpec::parse(agent, arguments).unwrap();
        let setup = Setup { seed: 7, ..Setup::new(Level::find(level).unwrap(), agent) };
        let takeover = Takeover { id: 1, round: 0, state: setup.start().into() };
        PlayRounds {
            setup,
            game: 0,
            takeover,
            moves: Vec::new(),
            wishes: [None; 2],
            most_rounds: 1,
        }
    }

    #[test]
    fn a_game_is_the_same_whichever_jobs_are_dropped() {
        for (level, agent, arguments) in [
            ("labyrinth", "Search", ""),
            ("compass", "AStarCorners", ""),
            ("crumbs", "ClosestDotSearch", ""),
            ("pocket", "Champion", "nodes=500"),
            ("pocket", "Expectimax", "evalFn=better"),
            ("pocket", "Mcts", "nodes=200"),
            ("pocket", "Random", ""),
        ] {
            let mut request = request(level, agent, arguments);
            let setup = Setup { max_moves: Some(ROUNDS as u32), ..request.setup.clone() };
            let mut expected = Vec::new();
            let watch = |round: &crate::pacman::Round, _: &State| expected.extend(&round.moves);
            setup.play(setup.players(0), &Limits::default(), watch).unwrap();

            let mut worker = Worker::default();
            for round in 0..expected.len().div_ceil(setup.start().agents() as usize) {
                let dropped = |most_rounds| PlayRounds { most_rounds, ..request.clone() };
                match round % 7 {
                    1 => drop(dropped(1).run(&worker, &Context::default())),
                    3 => drop(dropped(3).run(&worker, &Context::default())),
                    5 => worker = Worker::default(),
                    _ => {}
                }
                let decided = request.clone().run(&worker, &Context::default()).unwrap();
                request.moves.extend(&decided[0].moves);
            }
            assert_eq!(request.moves, expected, "{agent}");
        }
    }
}
