//! In a student's folder, `-p MinimaxAgent` means their class to them and ours to us. This says so.

use std::path::Path;

use super::common::warn;
use crate::pacman::AgentSpec;
use crate::platform::files;
use crate::platform::programs::Runner;
use crate::student::{MULTI_AGENTS, SEARCH_AGENTS};
use crate::support::error::error;
use crate::support::text::command_line;
use crate::{Named, Result};

/// Reads `-p`, like [`AgentSpec::named`].
pub fn agent(name: &str, arguments: &str, runner: &Runner) -> Result<AgentSpec> {
    let agent = AgentSpec::named(name, arguments, runner);
    let class = agent
        .as_ref()
        .map_or(name, |agent| if agent.program.is_some() { "" } else { agent.kind.name() });
    let Some(file) = file_defining(class) else { return agent };
    let theirs = command_line(["-p", &format!("{file}:{class}")]);
    match &agent {
        Ok(_) if [MULTI_AGENTS, SEARCH_AGENTS].contains(&file.as_str()) => {
            warn(format!("note: Plyground's own {class} is playing; to run yours, give {theirs}"));
        }
        Ok(_) => {}
        Err(problem) => {
            return Err(error!("{problem}\nTo run the {class} of {file}, give {theirs}"));
        }
    }
    agent
}

/// The course looks for agents in the files whose names end like this. Here they are only read.
fn file_defining(class: &str) -> Option<String> {
    let defines = |line: &str| {
        let rest =
            line.strip_prefix("class ").and_then(|rest| rest.trim_start().strip_prefix(class));
        !class.is_empty() && rest.is_some_and(|rest| rest.trim_start().starts_with(['(', ':']))
    };
    files::list(Path::new(".")).into_iter().find_map(|path| {
        let name = path.file_name()?.to_str().filter(|name| name.ends_with("gents.py"))?;
        String::from_utf8_lossy(&files::read_bytes(&path).ok()?)
            .lines()
            .any(defines)
            .then(|| name.to_owned())
    })
}
