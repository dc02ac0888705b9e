//! `plyground tree`

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::common::{self, Outcome, say, say_json};
use super::flags::{self, Force, Format, Sharing};
use super::status;
use crate::lecture::Position;
use crate::link::Subject;
use crate::output::Kind;
use crate::pacman::AgentSpec;
use crate::platform::files;
use crate::search::{Algorithm, Recording, Window};
use crate::support::error::error;
use crate::support::text::number;
use crate::{Document, Named};

#[derive(Args)]
pub struct Arguments {
    /// One of the course's game tree files, or a sample such as first-cut
    file: PathBuf,
    /// MinimaxAgent, AlphaBetaAgent or ExpectimaxAgent [default: the file's]
    #[arg(short, long, value_name = "AGENT")]
    pacman: Option<String>,
    /// The agent's arguments, such as pruneTies=true
    #[arg(
        short = 'a',
        long = "agentArgs",
        value_name = "ARGS",
        default_value = "",
        hide_default_value = true
    )]
    agent_args: String,
    /// How many rounds to search [default: the file's]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Save the searched tree as Graphviz DOT
    #[arg(long, value_name = "FILE", conflicts_with = "link")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    sharing: Sharing,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (Document::Tree(mut tree), notes) = Document::open_with_notes(&arguments.file)? else {
        return Err(error!(
            "is not a game tree, which is a GraphGameTreeTest with a successors field"
        )
        .in_file(&arguments.file)
        .into());
    };
    common::note_all(&notes);
    let algorithm = arguments.pacman.as_deref().map_or(Ok(tree.algorithm), Algorithm::from_name)?;
    let agent = AgentSpec::parse(algorithm.name(), &arguments.agent_args)?;
    let settings = Arc::make_mut(&mut tree);
    settings.algorithm = agent.algorithm().unwrap_or(algorithm);
    settings.depth = flags::check_depth(arguments.depth)?.or(agent.depth).unwrap_or(settings.depth);

    let dot = arguments.force.checked(&arguments.dot, Kind::Dot)?;
    let limits = status::limits();
    status::show_nodes();
    let (decision, answer) = common::on_threads(Some(1), || {
        let searched = tree.search(&limits).map_err(|error| error.in_file(&arguments.file))?;
        if let Some(dot) = &dot {
            let recording = tree.textbook().record(
                &mut Position::root(tree.clone()),
                Window::FULL,
                Recording::<u32>::DRAWABLE,
                &limits,
            );
            let text = recording
                .map_err(crate::Error::from)?
                .to_dot(|branch| tree.branches[branch as usize].action.clone());
            dot.save(text.as_bytes())?;
        }
        Ok(searched)
    })?;
    if let Some(base) = &arguments.sharing.link {
        let name = files::stem(&arguments.file);
        return common::say_link(Subject::Tree { name, tree, practice: false }, base);
    }
    if arguments.format.wants_window() && arguments.dot.is_none() {
        return common::show_document(Document::Tree(tree), arguments.file, notes);
    }
    if arguments.format.json {
        return say_json(
            json!({"value": decision.value, "action": answer.action, "generated": answer.generated}),
        );
    }
    say(format!(
        "Value: {}\nAction: {}",
        number(decision.value),
        answer.action.as_deref().unwrap_or("none")
    ))?;
    for choice in &decision.choices {
        say(format!(
            "  {}: {}",
            tree.branches[choice.action as usize].action,
            choice.bound.show(choice.value)
        ))?;
    }
    say(format!("Generated: {}", answer.generated.into_iter().collect::<Vec<_>>().join(" ")))
}
