//! `plyground degrees`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::common::{self, Failure, Outcome, say, say_json, say_meanwhile, warn};
use super::flags::Format;
use super::status;
use crate::degrees::{Cast, Lookup, Person};
use crate::launch::{Launch, Opening};
use crate::search::Limits;
use crate::support::error::error;
use crate::support::text::{count, duration};

#[derive(Args)]
pub struct Arguments {
    /// A folder with people.csv, movies.csv and stars.csv, or `sample` [default: sample]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Two names or ids; with -q and none, they are asked for
    #[arg(value_name = "PERSON", num_args = 2)]
    people: Vec<String>,
    /// Use plain breadth-first search instead of searching from both ends
    #[arg(long)]
    bfs: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: Arguments) -> Outcome {
    let folder =
        arguments.folder.filter(|folder| folder.exists() || folder.as_os_str() != "sample");
    if arguments.format.wants_window() {
        return common::open_window(Launch::new(Opening::Degrees(folder, arguments.people)));
    }
    let asks = arguments.people.is_empty();
    if arguments.people.len() > 2 || (asks && arguments.format.json) {
        return Err(Failure::Usage(
            "give two people, with quotes around a name that has spaces".to_owned(),
        ));
    }
    if asks {
        say_meanwhile("Loading data...")?;
    }
    status::show_steps(Cast::STAGES as u64, "steps of loading");
    let cast =
        folder.map_or_else(|| Ok(Cast::sample()), |folder| Cast::read(&folder, status::step))?;
    status::show_text("Searching");
    common::note_all(&cast.notes());
    if asks {
        say("Data loaded.")?;
    }
    let person = |place: usize| match arguments.people.get(place) {
        Some(typed) => identify(&cast, typed, OnAmbiguity::Refuse),
        None => identify(&cast, &ask("Name: ")?, OnAmbiguity::Ask),
    };
    let mut from = person(0)?;
    let to = person(1)?;
    let chain = cast.connect(from, to, !arguments.bfs, &Limits::default())?;

    if arguments.format.json {
        let path: Value = chain
            .links
            .iter()
            .flatten()
            .map(|&(movie, person)| json!([cast.movie(movie)[0], cast.person(person)[0]]))
            .collect();
        return say_json(
            json!({"degrees": chain.links.as_ref().map(Vec::len), "path": path, "expanded": chain.expanded, "seconds": chain.seconds}),
        );
    }
    say(chain.links.as_ref().map_or("Not connected.".to_owned(), |links| {
        format!("{} degrees of separation.", links.len())
    }))?;
    for (number, &(movie, next)) in (1..).zip(chain.links.iter().flatten()) {
        say(format!(
            "{number}: {} and {} starred in {}",
            cast.person(from)[1],
            cast.person(next)[1],
            cast.movie(movie)[1]
        ))?;
        from = next;
    }
    warn(format!("Expanded {} people in {}", count(chain.expanded), duration(chain.seconds)));
    Ok(())
}

fn ask(prompt: &str) -> Outcome<String> {
    write!(io::stdout(), "{prompt}")?;
    io::stdout().flush()?;
    Ok(io::stdin()
        .lines()
        .next()
        .ok_or_else(|| error!("the input ended before an answer was given"))??)
}

/// What to do when several people have the typed name.
#[derive(PartialEq)]
enum OnAmbiguity {
    Ask,
    Refuse,
}

fn identify(cast: &Cast, typed: &str, on_ambiguity: OnAmbiguity) -> Outcome<Person> {
    let namesakes = match cast.find(typed)? {
        Lookup::One(person) => return Ok(person),
        Lookup::Several(namesakes) => namesakes,
    };
    let listing =
        namesakes.iter().map(|&person| cast.introduce(person)).collect::<Vec<_>>().join("\n");
    if on_ambiguity == OnAmbiguity::Refuse {
        return Err(error!(
            "{} people are called {typed}; give the id of one instead:\n{listing}",
            namesakes.len()
        )
        .into());
    }
    say(format!("Which '{}'?\n{listing}", typed.trim()))?;
    let id = ask("Intended Person ID: ")?;
    Ok(namesakes
        .into_iter()
        .find(|&person| cast.person(person)[0] == id.trim())
        .ok_or_else(|| error!("Person not found: that is none of the listed ids"))?)
}
