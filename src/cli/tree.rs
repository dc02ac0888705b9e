//! `plyground tree`

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::common::{self, Outcome, say, say_json};
use super::flags::{self, Force, Format, Sharing};
use super::pictures::SearchPictures;
use super::status;
use crate::game_search::GameSearch;
use crate::lecture::{Position, Tree};
use crate::link::Subject;
use crate::output::Kind;
use crate::pacman::AgentSpec;
use crate::platform::files;
use crate::search::{Algorithm, Recording, Window};
use crate::support::error::error;
use crate::support::text::number;
use crate::{Document, Named};

#[derive(Args)]
#[command(mut_arg("link", |link| link.conflicts_with_all(["picture", "trace"])))]
pub struct Arguments {
    /// One of the course's game tree files, a sample such as first-cut, or a tree such as "[[3,12],[2,4]]"
    #[arg(required_unless_present = "seed")]
    file: Option<PathBuf>,
    /// Make up an exercise in which alpha-beta cuts something
    #[arg(long, value_name = "N", conflicts_with = "file")]
    seed: Option<u64>,
    /// How many levels the exercise has below its root
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "file", value_parser = clap::value_parser!(u32).range(2..=8))]
    levels: u32,
    /// The most moves that a node of the exercise has
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "file", value_parser = clap::value_parser!(u32).range(2..=5))]
    branching: u32,
    /// Open it, or link to it, as a blank exercise
    #[arg(long, conflicts_with_all = ["quiet", "json", "picture", "trace", "dot"])]
    practice: bool,
    /// MinimaxAgent, AlphaBetaAgent or ExpectimaxAgent [default: the file's, else AlphaBetaAgent]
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
    #[command(flatten)]
    pictures: SearchPictures,
}

impl Arguments {
    /// The tree, the file or the name that it goes by, and its notes.
    fn open(&self) -> crate::Result<(Arc<Tree>, PathBuf, Vec<String>)> {
        let Some(file) = &self.file else {
            let seed = self.seed.unwrap_or_default();
            let tree = Tree::exercise(seed, self.levels, self.branching, Algorithm::AlphaBeta);
            return Ok((tree.into(), format!("exercise-{seed}").into(), Vec::new()));
        };
        if let Some(typed) = file.to_str().filter(|text| Tree::is_notation(text) && !file.exists())
        {
            return Ok((
                Tree::from_notation(typed, Algorithm::AlphaBeta)?.into(),
                "tree".into(),
                Vec::new(),
            ));
        }
        match Document::open_with_notes(file)? {
            (Document::Tree(tree), notes) => Ok((tree, file.clone(), notes)),
            _ => Err(error!(
                "is not a game tree, which is a GraphGameTreeTest with a successors field"
            )
            .in_file(file)),
        }
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let (mut tree, file, notes) = arguments.open()?;
    let name = files::stem(&file);
    common::note_all(&notes);
    let algorithm = arguments.pacman.as_deref().map_or(Ok(tree.algorithm), Algorithm::from_name)?;
    let agent = AgentSpec::parse(algorithm.name(), &arguments.agent_args)?;
    let settings = Arc::make_mut(&mut tree);
    settings.algorithm = agent.algorithm().unwrap_or(algorithm);
    settings.depth = flags::check_depth(arguments.depth)?.or(agent.depth).unwrap_or(settings.depth);

    let dot = arguments.force.checked(&arguments.dot, Kind::Dot)?;
    arguments.pictures.check(&arguments.force, dot.as_ref())?;
    let limits = status::limits();
    status::show_nodes();
    let (decision, answer) = common::on_threads(Some(1), || {
        let searched = tree.search(&limits).map_err(|error| error.in_file(&file))?;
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
        arguments.pictures.show_tree(
            &arguments.force,
            Some(&name),
            GameSearch::Tree(tree.clone()),
            &limits,
        )?;
        Ok(searched)
    })?;
    if let Some(base) = &arguments.sharing.link {
        return common::say_link(Subject::Tree { name, tree, practice: arguments.practice }, base);
    } else if arguments.practice {
        return common::show_subject(Subject::Tree { name, tree, practice: true });
    } else if arguments.format.wants_window()
        && arguments.dot.is_none()
        && !arguments.pictures.are_wanted()
    {
        return common::show_document(Document::Tree(tree), file, notes);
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
