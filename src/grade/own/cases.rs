//! Project 2's questions: our own, or those of a `test_cases` folder as we read them.

use std::path::Path;
use std::sync::Arc;

use super::SEARCHES;
use crate::lecture::{Answer, Fields, Tree, UnnamedTree};
use crate::pacman::{AgentKind, AgentSpec, GhostKind, GhostSpec, Layout, Level, Setup};
use crate::platform::files;
use crate::search::{Algorithm, Limits};
use crate::support::error::error;
use crate::{Named, Result, seed};

/// A whole-game test stops here: a search on the score alone may never finish.
const MAX_CHECKED_MOVES: u32 = 300;
const MAX_GAMES: u64 = 10_000;

/// One question of the assignment.
#[derive(Clone, Debug)]
pub struct Question {
    pub name: String,
    pub max_points: u32,
    pub cases: Vec<Case>,
}

/// One test of a question.
#[derive(Clone, Debug)]
pub struct Case {
    pub(super) name: String,
    pub(super) test: Test,
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Tree(Arc<Tree>, Answer),
    Game(Box<Setup>),
    Match(Box<Match>),
}

/// Games whose results earn a point for each threshold that they reach.
#[derive(Clone, Debug)]
pub(super) struct Match {
    pub setup: Setup,
    pub arguments: String,
    pub games: u64,
    /// For the average score, the games finished in time, and the wins.
    pub criteria: [Criterion; 3],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Criterion {
    pub minimum: Option<f64>,
    pub thresholds: Vec<f64>,
}

impl Question {
    /// The search that its trees are for.
    pub(super) fn algorithm(&self) -> Option<Algorithm> {
        self.cases.iter().find_map(|case| {
            if let Test::Tree(tree, _) = &case.test { Some(tree.algorithm) } else { None }
        })
    }

    /// The question without the cases that need the course's engine, unless those are all that it has.
    pub fn without_games(mut self) -> Option<Self> {
        self.cases.retain(|case| matches!(case.test, Test::Tree(..)));
        (!self.cases.is_empty()).then_some(self)
    }

    /// The names of the questions in a `test_cases` folder, in order.
    pub fn names_in(folder: &Path) -> Result<Vec<String>> {
        Ok(Fields::read(&folder.join("CONFIG"))?.words("order").map(str::to_owned).collect())
    }

    /// Reads one question of a `test_cases` folder.
    pub fn read(folder: &Path, name: &str) -> Result<Self> {
        let config = folder.join(name).join("CONFIG");
        let max_points = Fields::read(&config)?
            .number("max_points")
            .map_err(|error| error.in_file(&config))?
            .unwrap_or(0);
        let paths = files::list(&folder.join(name))
            .into_iter()
            .filter(|path| path.extension().is_some_and(|ending| ending == "test"));
        let case = |path: std::path::PathBuf| {
            let test = read_test(&path, folder).map_err(|error| error.in_file(&path))?;
            Ok(Case { name: format!("{name}/{}", files::stem(&path)), test })
        };
        let cases: Vec<Case> = paths.map(case).collect::<Result<_>>()?;
        if cases.is_empty() {
            return Err(error!("holds no .test file").in_file(folder.join(name)));
        }
        Ok(Self { name: name.to_owned(), max_points, cases })
    }

    /// Questions q1 to q5 on seeded trees and built-in levels, for use without the course's folder.
    pub fn built_in() -> Result<Vec<Self>> {
        let criterion =
            |minimum, thresholds: &[f64]| Criterion { minimum, thresholds: thresholds.to_vec() };
        let match_question =
            |name: &str, level, kind, arguments: &str, criteria: [Criterion; 3]| -> Result<Self> {
                let max_points =
                    criteria.iter().map(|criterion| criterion.thresholds.len() as u32).sum();
                let setup = Setup {
                    ghost_count: 1,
                    ..Setup::new(Level::find(level)?, AgentSpec::new(kind))
                };
                let test = Test::Match(Box::new(Match {
                    setup,
                    arguments: arguments.to_owned(),
                    games: 10,
                    criteria,
                }));
                Ok(Self {
                    name: name.to_owned(),
                    max_points,
                    cases: vec![Case { name: format!("{name}/{level}"), test }],
                })
            };
        let scores = criterion(None, &[400.0, 800.0]);
        let mut questions = vec![match_question(
            "q1",
            "meadow",
            AgentKind::Reflex,
            "",
            [scores.clone(), criterion(Some(10.0), &[]), criterion(Some(1.0), &[5.0, 10.0])],
        )?];
        for (name, algorithm) in SEARCHES {
            let mut cases = Vec::new();
            for (number, tree) in (1..).zip(random_trees(algorithm, 60)) {
                let (decision, expected) = tree.search(&Limits::default())?;
                // The assignment leaves ties at the root open.
                if decision.best().count() == 1 {
                    cases.push(Case {
                        name: format!("{name}/tree-{number}"),
                        test: Test::Tree(tree, expected),
                    });
                }
            }
            let game = whole_game(
                Level::find("pocket")?,
                AgentSpec::parse(algorithm.name(), "depth=2")?,
                0,
            );
            cases.push(Case { name: format!("{name}/whole-game"), test: game });
            questions.push(Self { name: name.to_owned(), max_points: 5, cases });
        }
        let wins = criterion(Some(1.0), &[1.0, 5.0, 10.0]);
        questions.push(match_question(
            "q5",
            "pocket",
            AgentKind::Expectimax,
            "evalFn=better",
            [scores, criterion(None, &[10.0]), wins],
        )?);
        Ok(questions)
    }
}

/// Seeded trees with two or three agents, some deeper than the search, and with equal values to prune on.
fn random_trees(algorithm: Algorithm, count: u64) -> impl Iterator<Item = Arc<Tree>> {
    (0..count).map(move |number| {
        let agents = 2 + number as u32 % 2;
        let depth = 1 + number as u32 / 2 % 2;
        let extra = number as u32 / 4 % 2;
        let widest = if agents * depth > 4 { 2 } else { 3 };
        let rng = &mut seed::rng(&[number]);
        let shape = UnnamedTree::random(agents * depth + extra, &(1..=widest), 9, rng);
        Arc::new(shape.to_tree(algorithm, agents, depth))
    })
}

fn whole_game(level: Level, agent: AgentSpec, seed: u64) -> Test {
    let ghosts = GhostSpec::new(GhostKind::Directional);
    Test::Game(Box::new(Setup {
        ghosts,
        ghost_count: 2,
        seed,
        max_moves: Some(MAX_CHECKED_MOVES),
        ..Setup::new(level, agent)
    }))
}

fn read_test(path: &Path, folder: &Path) -> Result<Test> {
    let fields = Fields::read(path)?;
    match fields.require("class")? {
        "GraphGameTreeTest" => {
            let solution = Fields::read(&path.with_extension("solution"))?;
            let action = solution.words("action").next().map(str::to_owned);
            let expected = Answer {
                action,
                generated: solution.words("generated").map(str::to_owned).collect(),
            };
            Ok(Test::Tree(Arc::new(Tree::from_fields(&fields)?), expected))
        }
        "PacmanGameTreeTest" => {
            let level = Level::new(
                fields.get("layoutName").unwrap_or("layout"),
                Layout::parse(fields.require("layout")?)?,
            );
            let agent = AgentSpec::from_stored(
                fields.require("alg")?,
                &format!("depth={}", fields.require("depth")?),
            )?;
            Ok(whole_game(level, agent, fields.number("seed")?.unwrap_or(0)))
        }
        "EvalAgentTest" => read_match(&fields, folder).map(|rules| Test::Match(Box::new(rules))),
        other => Err(fields
            .locate("class", error!("only the course's autograder can grade a {other}; `plyground path FILE` runs our search on one of Project 1's tests"))),
    }
}

fn read_match(fields: &Fields, folder: &Path) -> Result<Match> {
    let name = fields.require("layoutName")?;
    let beside = folder.join("../layouts").join(name).with_extension("lay");
    let level = if beside.is_file() { Level::read(&beside) } else { Level::find(name) }?;
    let agent = fields.require("agentName")?;
    let kind =
        if agent == "ContestAgent" { AgentKind::Champion } else { AgentKind::from_name(agent)? };
    let arguments = fields.get("agentArgs").unwrap_or_default().to_owned();

    // The field is a Python list such as [RandomGhost(1), RandomGhost(2)], matched and never evaluated.
    let calls = fields
        .require("ghosts")?
        .trim_matches(['[', ']', ' '])
        .split(',')
        .filter(|call| !call.trim().is_empty());
    let ghosts: Vec<GhostKind> = calls
        .map(|call| GhostKind::from_name(call.split('(').next().unwrap_or_default()))
        .collect::<Result<_>>()?;
    if ghosts.windows(2).any(|pair| pair[0] != pair[1]) {
        return Err(
            fields.locate("ghosts", error!("all the ghosts of a match must be of one kind"))
        );
    }
    let setup = Setup {
        ghosts: GhostSpec::new(ghosts.first().copied().unwrap_or(GhostKind::Random)),
        ghost_count: ghosts.len(),
        seed: fields.number("randomSeed")?.unwrap_or(0),
        ..Setup::new(level, AgentSpec::new(kind))
    };
    let criterion = |measure: &str| -> Result<Criterion> {
        let key = format!("{measure}Thresholds");
        let thresholds = fields.words(&key).map(|word| {
            word.parse().map_err(|_| fields.locate(&key, error!("{key} must be numbers")))
        });
        Ok(Criterion {
            thresholds: thresholds.collect::<Result<_>>()?,
            minimum: fields.number(&format!("{measure}Minimum"))?,
        })
    };
    let games = fields.number("numGames")?.filter(|games| (1..=MAX_GAMES).contains(games));
    let games = games.ok_or_else(|| error!("numGames must be from 1 to {MAX_GAMES}"))?;
    Ok(Match {
        setup,
        arguments,
        games,
        criteria: [criterion("score")?, criterion("nonTimeout")?, criterion("wins")?],
    })
}
