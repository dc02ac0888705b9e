//! `plyground analyze`

mod report;

use std::path::PathBuf;

use clap::Args;
use report::report;

use super::common::{self, Failure, Outcome, warn};
use super::flags::{self, Force, Format, Programs, Threads};
use super::pictures::SearchPictures;
use super::{interrupt, status};
use crate::drawing::picture::Subject;
use crate::game_search::GameSearch;
use crate::grid::Direction;
use crate::output::{Destination, Kind};
use crate::pacman::{AgentKind, AgentSpec, GhostSpec, Level, Reference, State, Turn, Verdict};
use crate::search::{Algorithm, Game, Limits, Recording, Window};
use crate::support::error::error;
use crate::{Named, Result};

#[derive(Args)]
#[command(mut_arg("trace", |trace| trace.requires("pacman")))]
pub struct Arguments {
    /// A layout file, or the name of one in layouts/ or of a built-in level
    #[arg(short, long, value_name = "LAYOUT")]
    layout: String,
    /// The most ghosts to use
    #[arg(short = 'k', long = "numghosts", value_name = "N", default_value_t = 4)]
    ghost_count: usize,
    /// Moves to play first, for all agents in turn, such as "West North East"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// The agent whose decision to show
    #[arg(short, long, value_name = "AGENT")]
    pacman: Option<String>,
    /// The agent's arguments, such as depth=3,evalFn=better
    #[arg(short = 'a', long = "agentArgs", value_name = "ARGS", requires = "pacman")]
    agent_args: Vec<String>,
    /// The ghosts that ChampionAgent is told of
    #[arg(short, long, value_name = "GHOST", default_value = "RandomGhost")]
    ghosts: String,
    /// The seed of an agent that uses random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the top of the search tree as Graphviz DOT
    #[arg(long, value_name = "FILE", requires = "pacman")]
    dot: Option<PathBuf>,
    /// Skip the expected line and the reason, which slow a deep search down
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    programs: Programs,
    #[command(flatten)]
    pictures: SearchPictures,
    /// Draw the search tree, and not the position
    #[arg(long, requires = "picture", requires = "pacman")]
    tree: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let level = Level::find(&arguments.layout)?;
    common::note_all(&level.notes());
    let agent = arguments
        .pacman
        .as_ref()
        .map(|name| {
            super::namesake::agent(
                name,
                &arguments.agent_args.join(","),
                &arguments.programs.runner(),
            )
        })
        .transpose()?;
    let mut state = State::new(level.layout, flags::check_ghost_count(arguments.ghost_count)?);
    let words = arguments
        .moves
        .split(|symbol: char| symbol.is_whitespace() || symbol == ',')
        .filter(|word| !word.is_empty());
    state.play_all(words.map(Direction::from_name).collect::<Result<Vec<_>>>()?)?;
    let dot = arguments.force.checked(&arguments.dot, Kind::Dot)?;
    let (pictures, force) = (&arguments.pictures, &arguments.force);
    pictures.check_beside_board(force, arguments.tree, dot.as_ref())?;
    if let Some(agent) = &agent {
        check_decision(&arguments, agent, &state)?;
    }
    if !arguments.tree {
        pictures.save(force, &level.name, Subject::Pacman(state.clone().into()))?;
    }
    let Some(agent) = agent else { return report(&arguments, &state, None) };
    common::on_threads(arguments.threads.threads, || {
        let analysis = decide(&arguments, &agent, &mut state)?;
        let saved = match dot {
            Some(dot) if !analysis.is_cut_short => {
                save_dot(&arguments, &textbook_search(&agent, &state), &dot)
            }
            Some(dot) => Err(unsaved(&dot)),
            None => Ok(()),
        };
        let drawn = match analysis.is_cut_short && (arguments.tree || pictures.trace) {
            true => Err(error!("the tree is not shown, since its search was stopped").into()),
            false => {
                let name = arguments.tree.then_some(level.name.as_str());
                pictures.show_tree(
                    force,
                    name,
                    textbook_search(&agent, &state),
                    &arguments.limits(),
                )
            }
        };
        let printed = report(&arguments, &state, Some(&analysis));
        saved?;
        drawn?;
        printed?;
        if analysis.is_cut_short { Err(Failure::Reported) } else { Ok(()) }
    })
}

struct Analysis {
    verdict: Verdict,
    /// The reference search beside a user's program.
    reference: Option<Reference>,
    /// Whether Ctrl-C or the timeout stopped the search before its depth.
    is_cut_short: bool,
}

impl Arguments {
    /// The first of the flags that show the search's tree.
    fn tree_flag(&self) -> Option<&'static str> {
        let flags = [
            (self.dot.is_some(), "--dot"),
            (self.tree, "--tree"),
            (self.pictures.trace, "--trace"),
        ];
        flags.into_iter().find_map(|(is_given, flag)| is_given.then_some(flag))
    }

    /// The limits of one built-in search.
    fn limits(&self) -> Limits {
        let limits = interrupt::limits();
        self.programs.timeout.map_or(limits.clone(), |time| limits.with_timeout(time))
    }
}

fn check_decision(arguments: &Arguments, agent: &AgentSpec, state: &State) -> Result<()> {
    if state.outcome().is_some() {
        Err(error!("the game is over after these moves, so there is nothing to decide"))
    } else if state.turn() != 0 {
        Err(error!(
            "it is ghost {}'s turn after these moves; -p needs Pacman to be next",
            state.turn()
        ))
    } else if agent.kind == AgentKind::Keyboard {
        Err(error!("KeyboardAgent makes no decision to show; name another agent"))
    } else if let Some(flag) = arguments.tree_flag().filter(|_| agent.algorithm().is_none()) {
        Err(error!("{flag} needs MinimaxAgent, AlphaBetaAgent or ExpectimaxAgent"))
    } else {
        if let Some(flag) = arguments.tree_flag().filter(|_| agent.tuned || agent.has_budget()) {
            let depth = agent.depth.unwrap_or(2);
            warn(format!(
                "note: {flag} shows the textbook search of depth {depth}, and not the tuned one"
            ));
        }
        Ok(())
    }
}

fn decide(arguments: &Arguments, agent: &AgentSpec, state: &mut State) -> Outcome<Analysis> {
    let ghosts = GhostSpec::named(&arguments.ghosts, "", &arguments.programs.runner())?;
    let turn = |limits| Turn {
        threads: rayon::current_num_threads(),
        explain: !arguments.brief,
        ..Turn::explained(arguments.seed, limits)
    };
    status::show_search(state.agents());
    // A program keeps its own timeout.
    let limits = if agent.program.is_some() { interrupt::limits() } else { arguments.limits() };
    let verdict = agent.build(&ghosts).decide_timed(state, &mut turn(&limits));
    if Verdict::was_hurried(&verdict, &limits) {
        let cause = if interrupt::has_come() { "Interrupted" } else { "Out of time" };
        let last_moment = Limits::last_moment();
        let verdict =
            verdict.ok().or_else(|| agent.shallower_verdict(state, &mut turn(&last_moment)));
        let Some(verdict) = verdict else {
            warn(format!("{cause} before any move was found."));
            return Err(Failure::Reported);
        };
        warn(match verdict.search.as_ref().filter(|_| agent.kind != AgentKind::Mcts) {
            Some(search) => format!(
                "{cause}. This is the deepest search that finished, of depth {}.",
                search.plies.div_ceil(state.agents())
            ),
            None => format!("{cause}. This is the best move so far."),
        });
        return Ok(Analysis { verdict, reference: None, is_cut_short: true });
    }
    let verdict = verdict?;
    state.clone().play(verdict.action)?;
    let reference =
        agent.program.as_ref().map(|_| Reference::of(agent, state, &arguments.limits()));
    let reference = reference.and_then(|reference| {
        reference
            .inspect_err(|cause| {
                warn(format!("note: there is no reference to compare with: {cause}"))
            })
            .ok()
    });
    Ok(Analysis { verdict, reference, is_cut_short: false })
}

fn textbook_search(agent: &AgentSpec, state: &State) -> GameSearch {
    GameSearch::Pacman {
        state: state.clone().into(),
        agent: agent.clone().into(),
        algorithm: agent.algorithm().unwrap_or(Algorithm::Minimax),
        rounds: agent.depth.unwrap_or(2),
    }
}

fn save_dot(arguments: &Arguments, search: &GameSearch, dot: &Destination) -> Result<()> {
    status::show_text("Recording the tree");
    let top = search.record(&[], Window::FULL, Recording::<u32>::DRAWABLE, &arguments.limits());
    dot.save(top.map_err(|_| unsaved(dot))?.to_dot(|number| search.move_name(number)).as_bytes())
}

fn unsaved(dot: &Destination) -> crate::Error {
    error!("was not saved, since its search was stopped").in_file(&dot.path)
}
