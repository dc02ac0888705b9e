//! `plyground levels`

use clap::Args;
use serde_json::{Value, json};

use super::common::{Outcome, say, say_json};
use super::flags::Format;
use crate::pacman::{BUILT_IN, CAMPAIGN, Level};
use crate::support::text::list;

#[derive(Args)]
pub struct Arguments {
    /// Print this level as a layout file
    name: Option<String>,
    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: Arguments) -> Outcome {
    if let Some(name) = &arguments.name {
        let level = Level::find(name)?;
        let text = level.layout.text();
        return if arguments.format.json {
            say_json(json!({"name": level.name, "layout": text}))
        } else {
            say(text.trim_end())
        };
    }
    let mut described = Vec::new();
    for built_in in &BUILT_IN {
        let layout = built_in.level().layout;
        let name = built_in.name;
        let purpose = built_in.purpose;
        let ghosts = layout.ghosts().len();
        let width = layout.grid().width();
        let height = layout.grid().height();
        described.push(json!({"name": name, "width": width, "height": height, "ghosts": ghosts, "purpose": purpose}));
        if !arguments.format.json {
            say(format!("{name:<11}{:<7}{purpose}", format!("{width}x{height}")))?;
        }
    }
    let campaign = CAMPAIGN.iter().map(|stage| stage.name);
    if arguments.format.json {
        return say_json(json!({"levels": described, "campaign": Value::from_iter(campaign)}));
    }
    say(format!("\nThe campaign's levels are {}.", list(campaign)))
}
