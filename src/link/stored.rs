//! The JSON inside a link. Its types stand apart from the program's own, which are free to change.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Link, LinkedRace, MOST_LANES, PacmanGame, Subject, TicTacToeGame};
use crate::arena::Plan;
use crate::pacman::{AgentKind, Layout, Level, Replay, StoredPlayer, StoredReplay};
use crate::puzzle::Query;
use crate::search::{MAX_DEPTH, PathOptions, Strategy};
use crate::support::error::{error, excerpt};
use crate::tictactoe::{Board, Solver, Square};
use crate::unsaved::{Content, StoredContent};
use crate::{Named, Result};

/// The most rows of results that a link's arena may have.
const MOST_ARENA_ROWS: usize = 10_000;

#[derive(Serialize, Deserialize)]
pub struct StoredLink {
    show: StoredSubject,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lesson: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredSubject {
    Pacman(StoredPacman),
    TicTacToe(StoredTicTacToe),
    Trees { name: String, work: StoredContent, practice: bool },
    Paths(StoredRace),
    Degrees([String; 2]),
    Editor { name: String, work: StoredContent },
    Arena(StoredPlan),
}

impl StoredLink {
    pub fn of(link: &Link) -> Result<Self> {
        let show = match &link.subject {
            Subject::Pacman(game) => StoredSubject::Pacman(StoredPacman::of(game)?),
            Subject::TicTacToe(game) => StoredSubject::TicTacToe(StoredTicTacToe::of(game)),
            Subject::Tree { name, tree, practice } => StoredSubject::Trees {
                name: name.clone(),
                work: StoredContent::of(&Content::Tree(tree.clone())),
                practice: *practice,
            },
            Subject::Paths(race) => StoredSubject::Paths(StoredRace::of(race)),
            Subject::Degrees(names) => StoredSubject::Degrees(names.clone()),
            Subject::Level { name, sketch } => StoredSubject::Editor {
                name: name.clone(),
                work: StoredContent::of(&Content::Level(sketch.clone())),
            },
            Subject::Arena(plan) => StoredSubject::Arena(StoredPlan::of(plan)?),
        };
        Ok(Self { show, step: link.step, lesson: link.lesson.clone() })
    }

    pub fn read(self) -> Result<Link> {
        let subject = match self.show {
            StoredSubject::Pacman(game) => Subject::Pacman(game.read()?.into()),
            StoredSubject::TicTacToe(game) => Subject::TicTacToe(game.read()?.into()),
            StoredSubject::Trees { name, work, practice } => {
                let Content::Tree(tree) = work.read()? else {
                    return Err(error!("it holds no tree"));
                };
                Subject::Tree { name: plain_name(&name), tree, practice }
            }
            StoredSubject::Paths(race) => Subject::Paths(race.read()?),
            StoredSubject::Degrees(names) => Subject::Degrees(names.map(|name| excerpt(&name))),
            StoredSubject::Editor { name, work } => {
                let Content::Level(sketch) = work.read()? else {
                    return Err(error!("it holds no level"));
                };
                Subject::Level { name: plain_name(&name), sketch }
            }
            StoredSubject::Arena(plan) => Subject::Arena(plan.read()?),
        };
        Ok(Link { subject, step: self.step, lesson: self.lesson })
    }
}

/// Save dialogs suggest a name, so it must not lead to another folder.
fn plain_name(name: &str) -> String {
    excerpt(name).replace(|symbol: char| symbol.is_control() || "/\\:".contains(symbol), "-")
}

#[derive(Serialize, Deserialize)]
struct StoredPacman {
    replay: StoredReplay,
    at: usize,
    max_moves: Option<u32>,
    ghost_is_steered: bool,
    tree: bool,
    hints: bool,
}

impl StoredPacman {
    fn of(game: &PacmanGame) -> Result<Self> {
        Ok(Self {
            replay: game.replay.to_stored()?,
            at: game.at,
            max_moves: game.replay.setup.max_moves,
            ghost_is_steered: game.replay.setup.ghosts.first_is_steered,
            tree: game.shows_tree,
            hints: game.hints,
        })
    }

    fn read(self) -> Result<PacmanGame> {
        let mut replay = Replay::from_stored(self.replay)?;
        replay.setup.level.name = plain_name(&replay.setup.level.name);
        replay.setup.max_moves = self.max_moves;
        replay.setup.ghosts.first_is_steered = self.ghost_is_steered;
        Ok(PacmanGame { replay, at: self.at, shows_tree: self.tree, hints: self.hints })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredTicTacToe {
    board: String,
    size: (usize, usize),
    in_a_row: usize,
    /// Row and column.
    moves: Vec<(usize, usize)>,
    at: usize,
    people: [bool; 2],
    algorithm: String,
    depth: Option<u32>,
    milliseconds: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    textbook: bool,
    tree: bool,
    values: bool,
}

impl StoredTicTacToe {
    fn of(game: &TicTacToeGame) -> Self {
        Self {
            board: game.start.to_string(),
            size: game.start.size(),
            in_a_row: game.start.in_a_row(),
            moves: game.moves.iter().map(|square| (square.row(), square.column())).collect(),
            at: game.at,
            people: game.is_person,
            algorithm: game.solver.method.name().to_owned(),
            depth: game.solver.depth,
            milliseconds: game.solver.time.as_millis().try_into().unwrap_or(u32::MAX),
            textbook: game.solver.textbook,
            tree: game.shows_tree,
            values: game.shows_values,
        }
    }

    fn read(self) -> Result<TicTacToeGame> {
        let (columns, rows) = self.size;
        let size = Board::new(columns, rows, self.in_a_row)?.size();
        let start = Board::parse_sized(&self.board, self.in_a_row, Some(size))?;
        let moves: Vec<_> =
            self.moves.iter().map(|&(row, column)| Square::new(row, column)).collect();
        moves.iter().try_fold(start.clone(), |board, &square| board.result(square))?;
        if self.depth.is_some_and(|depth| !(1..=MAX_DEPTH).contains(&depth)) {
            return Err(error!("its depth is not from 1 to the limit of {MAX_DEPTH}"));
        }
        let solver = Solver {
            method: Named::from_name(&self.algorithm)?,
            depth: self.depth,
            time: Duration::from_millis(self.milliseconds.into()),
            textbook: self.textbook,
            ..Solver::playing()
        };
        Ok(TicTacToeGame {
            start,
            moves,
            at: self.at,
            is_person: self.people,
            solver,
            shows_tree: self.tree,
            shows_values: self.values,
        })
    }
}

/// The settings have the names and values of the flags of `plyground path`.
#[derive(Serialize, Deserialize)]
struct StoredRace {
    name: String,
    work: StoredContent,
    algorithms: Vec<String>,
    problem: String,
    cost: String,
    heuristic: Option<String>,
    weight: f64,
    convention: String,
    ties: String,
    early_goal: bool,
    reopen: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    practice: bool,
}

impl StoredRace {
    fn of(race: &LinkedRace) -> Self {
        let Query { options, task, heuristic, step_cost, weight } = race.query;
        Self {
            name: race.name.clone(),
            work: StoredContent::of(&Content::Puzzle(race.puzzle.clone())),
            algorithms: race.strategies.iter().map(|strategy| strategy.name().to_owned()).collect(),
            problem: task.name().to_owned(),
            cost: step_cost.name().to_owned(),
            heuristic: heuristic.map(|heuristic| heuristic.name().to_owned()),
            weight,
            convention: options.convention.name().to_owned(),
            ties: options.ties.name().to_owned(),
            early_goal: options.early_goal,
            reopen: options.reopen,
            practice: race.practice,
        }
    }

    fn read(self) -> Result<LinkedRace> {
        let Content::Puzzle(puzzle) = self.work.read()? else {
            return Err(error!("it holds no maze or graph"));
        };
        let strategies: Vec<Strategy> =
            self.algorithms.iter().map(|name| Named::from_name(name)).collect::<Result<_>>()?;
        if !(1..=MOST_LANES).contains(&strategies.len()) {
            return Err(error!("a race has from 1 to {MOST_LANES} algorithms"));
        }
        let query = Query {
            options: PathOptions {
                strategy: strategies[0],
                convention: Named::from_name(&self.convention)?,
                ties: Named::from_name(&self.ties)?,
                early_goal: self.early_goal,
                reopen: self.reopen,
            },
            task: Named::from_name(&self.problem)?,
            heuristic: self.heuristic.as_deref().map(Named::from_name).transpose()?,
            step_cost: Named::from_name(&self.cost)?,
            weight: self.weight,
        };
        Ok(LinkedRace {
            name: plain_name(&self.name),
            puzzle,
            query,
            strategies,
            practice: self.practice,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPlan {
    agents: Vec<StoredPlayer>,
    ghosts: Vec<StoredPlayer>,
    /// Name and layout.
    levels: Vec<(String, String)>,
    ghost_count: usize,
    games: u64,
    seed: u64,
    max_moves: Option<u32>,
}

impl StoredPlan {
    fn of(plan: &Plan) -> Result<Self> {
        let agents = plan.agents.iter().map(|agent| &agent.program);
        let ghosts = plan.ghosts.iter().map(|ghosts| &ghosts.program);
        if let Some(program) = agents.chain(ghosts).flatten().next() {
            return Err(error!("a link never names a program; take {program} out of the arena"));
        }
        let level = |level: &Level| (level.name.clone(), level.layout.text().to_owned());
        Ok(Self {
            agents: plan.agents.iter().map(StoredPlayer::of_agent).collect(),
            ghosts: plan.ghosts.iter().map(StoredPlayer::of_ghosts).collect(),
            levels: plan.levels.iter().map(level).collect(),
            ghost_count: plan.ghost_count,
            games: plan.games,
            seed: plan.seed,
            max_moves: plan.max_moves,
        })
    }

    fn read(self) -> Result<Plan> {
        let sizes = [self.agents.len(), self.ghosts.len(), self.levels.len()];
        if sizes.into_iter().fold(1, usize::saturating_mul) > MOST_ARENA_ROWS {
            return Err(error!("its arena has more than the limit of {MOST_ARENA_ROWS} rows"));
        }
        let level = |(name, text): &(String, String)| {
            Ok(Level::new(&plain_name(name), Layout::parse(text)?))
        };
        let plan = Plan {
            agents: self.agents.iter().map(StoredPlayer::agent).collect::<Result<_>>()?,
            ghosts: self.ghosts.iter().map(StoredPlayer::ghosts).collect::<Result<_>>()?,
            levels: self.levels.iter().map(level).collect::<Result<_>>()?,
            ghost_count: self.ghost_count,
            games: self.games,
            seed: self.seed,
            max_moves: self.max_moves,
        };
        if plan.agents.iter().any(|agent| agent.kind == AgentKind::Keyboard) {
            return Err(error!("KeyboardAgent cannot enter the arena"));
        }
        Ok(plan)
    }
}
