//! `plyground analyze`

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::common::{self, Outcome, say, say_json};
use super::flags::{self, Force, Format, Programs, Threads};
use crate::art::Picture;
use crate::error::error;
use crate::grid::Direction;
use crate::output::{self, Kind};
use crate::pacman::{AgentKind, AgentSpec, GhostSpec, Level, Shadow, State, Turn, Verdict};
use crate::search::{Bound, Game, Limits, Recording};
use crate::words::{count, duration, list, number};
use crate::{Named, Result};

#[derive(Args)]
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
    /// Save the position as a PNG
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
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
}

pub fn run(arguments: Arguments) -> Outcome {
    let level = Level::find(&arguments.layout)?;
    common::note_all(&level.notes());
    let agent = arguments
        .pacman
        .as_ref()
        .map(|name| {
            AgentSpec::named(name, &arguments.agent_args.join(","), &arguments.programs.runner())
        })
        .transpose()?;
    let mut state = State::new(level.layout, flags::check_ghost_count(arguments.ghost_count)?);
    let words = arguments
        .moves
        .split(|symbol: char| symbol.is_whitespace() || symbol == ',')
        .filter(|word| !word.is_empty());
    state.play_all(words.map(Direction::from_name).collect::<Result<Vec<_>>>()?)?;
    let png = arguments.force.checked(&arguments.png, Kind::Png)?;
    let dot = arguments.force.checked(&arguments.dot, Kind::Dot)?;
    output::check_distinct(png.iter().chain(&dot))?;
    if let Some(png) = png {
        png.save(&Picture::of_state(&state).to_png()?)?;
    }
    let decided = agent
        .map(|agent| {
            common::on_threads(arguments.threads.threads, || {
                Ok(decide(&arguments, &agent, &mut state)?)
            })
        })
        .transpose()?;

    if arguments.format.json {
        let mut document = json!({"state": state.to_json(), "search": decided.as_ref().map(|(verdict, _)| describe(verdict))});
        if let Some((verdict, Some(shadow))) = &decided {
            document["reference"] = describe(&shadow.verdict);
            document["reference"]["shortfall"] = shadow.shortfall(verdict.action).into();
            document["reference"]["caveat"] = json!(shadow.caveat);
        }
        return say_json(document);
    }
    say(state.to_text().trim_end())?;
    match (state.outcome(), state.turn()) {
        (Some(outcome), _) => say(format!("The game is over: {outcome:?}."))?,
        (None, 0) => say(format!("Pacman to move: {}", list(state.actions())))?,
        (None, ghost) => say(format!("Ghost {ghost} to move: {}", list(state.actions())))?,
    }
    let Some((verdict, shadow)) = decided else { return Ok(()) };
    print(&verdict, &state)?;
    let Some(shadow) = shadow else { return Ok(()) };
    say(format!("\n{} {}", shadow.sentence(verdict.action), shadow.caveat.unwrap_or_default())
        .trim_end())?;
    print(&shadow.verdict, &state)
}

fn decide(
    arguments: &Arguments,
    agent: &AgentSpec,
    state: &mut State,
) -> Result<(Verdict, Option<Shadow>)> {
    if state.outcome().is_some() {
        return Err(error!("the game is over after these moves, so there is nothing to decide"));
    } else if state.turn() != 0 {
        return Err(error!(
            "it is ghost {}'s turn after these moves; -p needs Pacman to be next",
            state.turn()
        ));
    } else if agent.kind == AgentKind::Keyboard {
        return Err(error!("KeyboardAgent makes no decision to show; name another agent"));
    }
    let limits = Limits::default();
    if let Some(dot) = arguments.force.destination(&arguments.dot, Kind::Dot) {
        let algorithm = agent
            .algorithm()
            .ok_or_else(|| error!("--dot needs MinimaxAgent, AlphaBetaAgent or ExpectimaxAgent"))?;
        let recording = agent.textbook(algorithm, agent.depth.unwrap_or(2), state).record(
            state,
            crate::search::Window::FULL,
            Recording::<Direction>::DRAWABLE,
            &limits,
        )?;
        dot.save(recording.to_dot(|action| action.to_string()).as_bytes())?;
    }
    let mut turn = Turn {
        threads: rayon::current_num_threads(),
        explain: !arguments.brief,
        ..Turn::explained(arguments.seed, &limits)
    };
    let verdict = agent
        .build(&GhostSpec::named(&arguments.ghosts, "", &arguments.programs.runner())?)
        .decide_timed(state, &mut turn)?;
    state.clone().play(verdict.action)?;
    Ok((verdict, agent.program.as_ref().map(|_| Shadow::of(agent, state, &limits)).transpose()?))
}

fn describe(verdict: &Verdict) -> Value {
    let search = verdict.search.as_ref();
    let choices = search.iter().flat_map(|search| &search.choices).map(|choice| {
        json!({"action": choice.action, "value": choice.value, "exact": choice.bound == Bound::Exact})
    });
    json!({
        "value": search.map(|search| search.value),
        "action": verdict.action,
        "generated": search.map(|search| search.generated),
        "seconds": verdict.seconds,
        "plies": search.map(|search| search.plies),
        "choices": choices.collect::<Value>(),
        "line": search.map_or(&verdict.plan, |search| &search.line),
        "reason": verdict.reason,
    })
}

fn print(verdict: &Verdict, state: &State) -> Outcome {
    say(format!("\nDecision: {}", verdict.action))?;
    if let Some(search) = &verdict.search {
        for choice in &search.choices {
            let mark = if choice.action == verdict.action {
                "chosen"
            } else if search.is_best(choice) {
                "tie"
            } else {
                ""
            };
            say(format!("  {:<6}{:>12}  {mark}", choice.action, choice.bound.show(choice.value))
                .trim_end())?;
        }
        let round = |moves: &[Direction]| {
            moves.iter().map(|action| action.name()).collect::<Vec<_>>().join(" ")
        };
        if !search.line.is_empty() {
            say(format!(
                "Expected line: {}",
                search
                    .line
                    .chunks(state.agents() as usize)
                    .map(round)
                    .collect::<Vec<_>>()
                    .join(" | ")
            ))?;
        }
        if verdict.terms.len() > 1 {
            let terms =
                verdict.terms.iter().map(|term| format!("{} {}", term.name, number(term.points())));
            say(format!("Evaluation at its end: {}", terms.collect::<Vec<_>>().join(", ")))?;
        }
        say(format!(
            "Generated {} states in {}",
            count(search.generated),
            duration(verdict.seconds)
        ))?;
    }
    if verdict.reason.is_empty() { Ok(()) } else { say(format!("Why: {}", verdict.reason)) }
}
