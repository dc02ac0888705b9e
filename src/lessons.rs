//! A course: lessons in order, each with a question, its answer, and what to show.
//!
//! A file of lessons may come from anyone. Like a link, it has no way to name a file or a program.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use crate::arena::Preset;
use crate::lecture::Tree;
use crate::link::{Link, LinkedRace, MOST_LANES, PacmanGame, Subject, TicTacToeGame};
use crate::pacman::{AgentSpec, BUILT_IN, GhostSpec, Replay, Setup};
use crate::platform::files;
use crate::search::{Algorithm, Strategy};
use crate::support::error::{error, excerpt};
use crate::support::names;
use crate::tictactoe::{Board, Solver};
use crate::{Document, Named, Result};

const FORMAT_VERSION: u32 = 1;
const MOST_LESSONS: usize = 200;
/// In characters. A longer text would leave the scene no room.
const LONGEST_TEXT: usize = 500;

#[derive(Debug)]
pub struct Course {
    /// There is at least one.
    pub lessons: Vec<Lesson>,
}

#[derive(Debug)]
pub struct Lesson {
    /// Links name a built-in lesson by this.
    pub id: Option<String>,
    /// A heading for this lesson and those after it.
    pub topic: Option<String>,
    pub title: String,
    pub question: String,
    pub answer: Option<String>,
    /// At step 0.
    pub shows: Link,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCourse {
    #[serde(rename = "version")]
    _version: Option<u32>,
    lesson: Vec<StoredLesson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLesson {
    id: Option<String>,
    topic: Option<String>,
    title: String,
    question: String,
    answer: Option<String>,
    sample: Option<String>,
    tree: Option<String>,
    level: Option<String>,
    board: Option<String>,
    preset: Option<String>,
    link: Option<String>,
    algorithms: Option<Vec<String>>,
    agent: Option<String>,
    arguments: Option<String>,
    ghosts: Option<String>,
    #[serde(default)]
    practice: bool,
}

impl Course {
    pub fn built_in() -> &'static Arc<Self> {
        static COURSE: LazyLock<Arc<Course>> = LazyLock::new(|| {
            Course::parse(include_str!("../assets/lessons.toml"))
                .expect("the tests open every lesson")
                .into()
        });
        &COURSE
    }

    pub fn parse(text: &str) -> Result<Self> {
        // A later version may have fields that this one would take for slips.
        let Versioned { version } = files::parse_toml(text)?;
        files::check_version(version.unwrap_or(1), FORMAT_VERSION)?;
        let StoredCourse { lesson: stored, .. } = files::parse_toml(text)?;
        if !(1..=MOST_LESSONS).contains(&stored.len()) {
            return Err(error!("a file holds from 1 to {MOST_LESSONS} lessons"));
        }
        let read = |(number, lesson): (usize, StoredLesson)| {
            let title = excerpt(&lesson.title);
            lesson.read().map_err(|cause| error!("lesson {number}, \"{title}\": {cause}"))
        };
        Ok(Self { lessons: (1..).zip(stored).map(read).collect::<Result<_>>()? })
    }
}

impl StoredLesson {
    fn read(mut self) -> Result<Lesson> {
        let texts =
            [&self.title, &self.question].into_iter().chain(&self.answer).chain(&self.topic);
        if texts.map(|text| text.chars().count()).max() > Some(LONGEST_TEXT) {
            return Err(error!("a text has at most {LONGEST_TEXT} characters"));
        }
        let mut subject = self.subject()?;
        self.apply_settings(&mut subject)?;
        let unused = [
            ("algorithms", self.algorithms.is_some()),
            ("agent", self.agent.is_some()),
            ("arguments", self.arguments.is_some()),
            ("ghosts", self.ghosts.is_some()),
            ("practice", self.practice),
        ];
        if let Some((field, _)) = unused.into_iter().find(|&(_, is_given)| is_given) {
            return Err(error!("{field} does not apply to what it shows"));
        }
        let Self { id, topic, title, question, answer, .. } = self;
        Ok(Lesson {
            id,
            topic,
            title,
            question,
            answer,
            shows: Link { step: Some(0), ..Link::new(subject) },
        })
    }

    /// It takes out the settings that it uses.
    fn subject(&mut self) -> Result<Subject> {
        let sources =
            [&self.sample, &self.tree, &self.level, &self.board, &self.preset, &self.link];
        if sources.into_iter().flatten().count() != 1 {
            return Err(error!(
                "it needs exactly one of sample, tree, level, board, preset and link"
            ));
        }
        Ok(if let Some(name) = &self.sample {
            sample(name)?
        } else if let Some(notation) = &self.tree {
            let tree = Tree::from_notation(notation, Algorithm::AlphaBeta)?.into();
            Subject::Tree { name: "tree".to_owned(), tree, practice: false }
        } else if let Some(name) = self.level.take() {
            self.game(&name)?
        } else if let Some(board) = &self.board {
            Subject::TicTacToe(
                TicTacToeGame::new(Board::parse(board, 3)?, Solver::playing()).into(),
            )
        } else if let Some(preset) = &self.preset {
            Subject::Arena(Preset::from_name(preset)?.plan()?)
        } else {
            Link::parse(self.link.as_deref().unwrap_or_default())?.subject
        })
    }

    fn take_agent(&mut self, usual: &str) -> Result<AgentSpec> {
        let name = self.agent.take();
        AgentSpec::from_stored(
            name.as_deref().unwrap_or(usual),
            &self.arguments.take().unwrap_or_default(),
        )
    }

    fn game(&mut self, name: &str) -> Result<Subject> {
        let level = BUILT_IN.iter().find(|level| level.name.eq_ignore_ascii_case(name));
        let level = level.ok_or_else(|| {
            names::unknown("level", name, BUILT_IN.iter().map(|level| level.name))
        })?;
        let mut setup = Setup::new(level.level(), self.take_agent("Keyboard")?);
        if let Some(ghosts) = self.ghosts.take() {
            setup.ghosts = GhostSpec::parse(&ghosts, "")?;
        }
        Ok(Subject::Pacman(PacmanGame::new(Replay { setup, game: 0, moves: Vec::new() }).into()))
    }

    fn apply_settings(&mut self, subject: &mut Subject) -> Result<()> {
        match subject {
            Subject::Tree { tree, practice, .. } => {
                *practice |= std::mem::take(&mut self.practice);
                if self.agent.is_some() || self.arguments.is_some() {
                    let agent = self.take_agent(tree.algorithm.name())?;
                    let tree = Arc::make_mut(tree);
                    tree.algorithm = agent.algorithm().ok_or_else(|| {
                        error!("a tree's agent is Minimax, AlphaBeta or Expectimax")
                    })?;
                    tree.depth = agent.depth.unwrap_or(tree.depth);
                }
            }
            Subject::Paths(race) => {
                race.practice |= std::mem::take(&mut self.practice);
                if let Some(names) = self.algorithms.take() {
                    race.strategies = names
                        .iter()
                        .map(|name| Strategy::from_name(name))
                        .collect::<Result<_>>()?;
                }
                if !(1..=MOST_LANES).contains(&race.strategies.len()) {
                    return Err(error!("a race has from 1 to {MOST_LANES} algorithms"));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// It does not go by its own name, which may give the answer away.
fn sample(name: &str) -> Result<Subject> {
    let Some((_, document)) = Document::samples().find(|sample| sample.0 == name) else {
        let known: Vec<String> = Document::samples().map(|sample| sample.0).collect();
        return Err(names::unknown("sample", name, known.iter().map(String::as_str)));
    };
    Ok(match document {
        Document::Tree(tree) => Subject::Tree { name: "tree".to_owned(), tree, practice: false },
        other => {
            let (puzzle, query) =
                other.into_puzzle().expect("a sample is a tree, a maze or a graph");
            let name = puzzle.noun().to_owned();
            let strategies = vec![query.options.strategy];
            Subject::Paths(LinkedRace {
                name,
                puzzle: puzzle.into(),
                query,
                strategies,
                practice: false,
            })
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROZEN: &str = include_str!("../tests/frozen/lessons-1.toml");

    #[test]
    fn the_frozen_sample_opens_whole() {
        let course = Course::parse(FROZEN).unwrap();
        let subjects: Vec<&Subject> =
            course.lessons.iter().map(|lesson| &lesson.shows.subject).collect();
        let [
            Subject::Paths(race),
            Subject::Tree { tree, practice: true, .. },
            Subject::Pacman(game),
            Subject::TicTacToe(board),
            Subject::Arena(_),
            Subject::Paths(linked),
        ] = subjects[..]
        else {
            panic!("a lesson shows the wrong thing")
        };
        assert_eq!(race.strategies, [Strategy::DepthFirst, Strategy::BreadthFirst]);
        assert_eq!((tree.algorithm, tree.nodes.len()), (Algorithm::AlphaBetaPruningTies, 7));
        assert_eq!(game.replay.setup.pacman.to_string(), "ExpectimaxAgent depth=3");
        assert_eq!(game.replay.setup.ghosts.to_string(), "DirectionalGhost");
        assert_eq!(
            (board.start.to_string().as_str(), linked.name.as_str()),
            ("X.O/.X./...", "toll-road")
        );
        let first = &course.lessons[0];
        assert_eq!(
            (first.topic.as_deref(), first.answer.as_deref()),
            (Some("Week 1"), Some("BFS."))
        );
    }

    #[test]
    fn a_slip_is_named_and_no_lesson_names_a_file_or_a_program() {
        for (old, new, cause) in [
            ("version = 1", "version = 2\nmusic = 1", "format version 2"),
            ("answer =", "anwser =", "line 8: unknown field `anwser`"),
            ("dfs-detour", "dfs-detor", "dfs-detour"),
            ("board = ", "tree = \"[1]\"\nboard = ", "lesson 4, \"A board\": it needs exactly one"),
            ("preset = ", "practice = true\npreset = ", "practice does not apply"),
            ("\"Expectimax\"", "\"cmd:touch ran\"", "lesson 3"),
            ("\"Expectimax\"", "\"multiAgents.py:MinimaxAgent\"", "lesson 3"),
            ("\"Directional\"", "\"cmd:touch ran\"", "lesson 3"),
            ("depth=3", "weights=mine.toml", "cannot name a weights file"),
            ("\"pincer\"", "\"levels/pincer.lay\"", "lesson 3"),
        ] {
            let message = Course::parse(&FROZEN.replace(old, new)).unwrap_err().to_string();
            assert!(message.contains(cause), "{new}: {message}");
        }
    }
}
