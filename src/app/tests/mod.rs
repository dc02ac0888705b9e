//! The window without a display. Each test sends keys and clicks, and reads entities, messages and
//! the text on the screen.

mod arena;
mod building;
mod campaign;
mod degrees;
mod editor;
mod history;
mod input;
mod jobs;
mod lessons;
mod links;
mod pacman;
mod paths;
mod practice;
#[cfg(unix)]
mod programs;
mod random_input;
mod recovery;
mod review;
mod sound;
mod steering;
mod tester;
mod tictactoe;
mod touch;
mod trees;
mod window;

use tester::Tester;

use crate::Document;
use crate::launch::{Opening, Run};
use crate::pacman::{AgentKind, AgentSpec, Layout, Level, Setup};

fn setup(level: &str, agent: &str, arguments: &str) -> Setup {
    let agent = AgentSpec::parse(agent, arguments).unwrap();
    Setup { seed: 1, ..Setup::new(Level::find(level).unwrap(), agent) }
}

/// A game that waits for the user.
fn game(level: &str, agent: &str, arguments: &str) -> Opening {
    Opening::Pacman(Box::new(Run::paused(setup(level, agent, arguments), 0)))
}

fn sample(name: &str) -> Opening {
    Opening::Document(Document::open(name.as_ref()).unwrap(), name.into())
}

fn by_hand(layout: &str) -> Tester {
    let level = Level::new("test", Layout::parse(layout).unwrap());
    let setup = Setup::new(level, AgentSpec::new(AgentKind::Keyboard));
    Tester::new(Opening::Pacman(Box::new(Run::paused(setup, 0))))
}
