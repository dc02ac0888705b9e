//! `plyground generate`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::common::{Outcome, say, say_json, warn};
use super::flags::{self, Format};
use super::status;
use crate::pacman::{Style, generate};
use crate::platform::{files, saving};
use crate::{Named, output, seed};

#[derive(Args)]
pub struct Arguments {
    /// arcade (symmetric, with loops, a ghost house and capsules) or maze (one way through)
    #[arg(default_value = "arcade")]
    style: String,
    /// Columns x rows
    #[arg(long, value_name = "CxR", default_value = "21x15", value_parser = flags::size)]
    size: (usize, usize),
    /// How many ghosts an arcade board has
    #[arg(short = 'k', long = "numghosts", value_name = "N", default_value_t = 2)]
    ghost_count: usize,
    /// The same seed gives the same level [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save it as a layout, or as a CS50 maze if the name ends in .txt [default: print it]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: Arguments) -> Outcome {
    let seed = arguments.seed.unwrap_or_else(seed::fresh);
    arguments.output.iter().try_for_each(|path| saving::check_writable(path))?;
    status::show_text("Generating");
    let sketch = generate(
        Style::from_name(&arguments.style)?,
        arguments.size.0,
        arguments.size.1,
        arguments.ghost_count,
        seed,
    )?;
    if let Some(path) = &arguments.output {
        // A generated level cannot be told from a drawn one, unless it is this very level.
        let text = sketch.text_for(path)?;
        let is_harmless = |old: Vec<u8>| old.is_empty() || old == text.as_bytes();
        if path.is_file() && !arguments.force && !files::read_bytes(path).is_ok_and(is_harmless) {
            return Err(output::refusal(path, "exists already").into());
        }
        saving::save(path, text.as_bytes())?;
        warn(format!("Saved {} (seed {seed})", path.display()));
    }
    match (arguments.format.json, arguments.output) {
        (true, _) => say_json(json!({"layout": sketch.to_lay(), "seed": seed})),
        (false, None) => say(sketch.to_lay().trim_end()),
        (false, Some(_)) => Ok(()),
    }
}
