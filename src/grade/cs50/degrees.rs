//! Checking `shortest_path` in a `degrees.py` against ours, on small data sets.

use std::collections::BTreeSet;
use std::path::Path;

use rand::RngExt;
use serde::Deserialize;
use serde_json::json;

use crate::degrees::{Cast, Lookup};
use crate::grade::finding::{Example, Finding, Mistake, describe_failure, mistakes};
use crate::grade::report::Report;
use crate::grade::trials::shrink;
use crate::platform::programs::{Program, Purpose};
use crate::search::Limits;
use crate::student::{Failure, Returned, Session};
use crate::support::error::error;
use crate::support::text::{list, plural};
use crate::{Result, seed};

pub const DATA_SETS: u64 = 300;

mistakes! {
    NOT_SHORTEST: "the path is not the shortest",
        "Search breadth-first, with QueueFrontier, and keep the first way that you find to each person.";
    SELF_MISSED: "a person's path to themself is not empty",
        "If source is target, return [].";
    NONE_MISSED: "people who are not connected do not give None",
        "When the frontier is empty, return None.";
    PATH_MISSED: "a path is not found",
        "Go on until the frontier is empty, and look at every neighbour of each person.";
    SWAPPED: "each pair is the wrong way round",
        "A pair is (movie_id, person_id).";
    BACKWARDS: "the path is backwards",
        "Following parents from the target gives the pairs last first, so reverse them.";
    WRONG_LINKS: "the pairs do not lead from the source to the target",
        "Each pair is the next person with a movie shared with the one before. Leave the source out, and end with the target.";
    WRONG_FORM: "the result is not a list of pairs of ids",
        "Return a list of tuples (movie_id, person_id), without a pair for the source.";
}

/// Films, each with the people in it, and whom to connect.
#[derive(Clone)]
struct Case {
    films: Vec<BTreeSet<u8>>,
    source: u8,
    target: u8,
}

fn person_id(person: u8) -> String {
    (101 + u32::from(person)).to_string()
}

fn person_name(person: u8) -> String {
    format!("Person {}", person_id(person))
}

fn film_id(film: usize) -> String {
    (901 + film).to_string()
}

impl Case {
    fn random(number: u64) -> Self {
        let rng = &mut seed::rng(&[number]);
        let people = 2 + (number / 30) as u8;
        let mut film =
            |_| (0..rng.random_range(2..=3)).map(|_| rng.random_range(0..people)).collect();
        let films = (0..people + number as u8 % 3 - 1).map(&mut film).collect();
        Self { films, source: 0, target: if number % 20 == 19 { 0 } else { people - 1 } }
    }

    fn people(&self) -> BTreeSet<u8> {
        self.films.iter().flatten().copied().chain([self.source, self.target]).collect()
    }

    /// The cases with a film or a credit fewer.
    fn simpler(&self) -> Vec<Self> {
        let mut cases = Vec::new();
        for (place, film) in self.films.iter().enumerate() {
            let mut without_film = self.clone();
            without_film.films.remove(place);
            cases.push(without_film);
            for person in film {
                let mut case = self.clone();
                case.films[place].remove(person);
                cases.push(case);
            }
        }
        cases
    }

    fn files(&self) -> [(&'static str, String); 3] {
        let people = self
            .people()
            .into_iter()
            .map(|person| format!("{},{},2000\n", person_id(person), person_name(person)));
        let films = (0..self.films.len()).map(film_id).map(|id| format!("{id},Movie {id},2020\n"));
        let credits = self.films.iter().enumerate().flat_map(|(film, people)| {
            people.iter().map(move |&person| format!("{},{}\n", person_id(person), film_id(film)))
        });
        [
            ("people.csv", format!("id,name,birth\n{}", people.collect::<String>())),
            ("movies.csv", format!("id,title,year\n{}", films.collect::<String>())),
            ("stars.csv", format!("person_id,movie_id\n{}", credits.collect::<String>())),
        ]
    }

    /// The length of a shortest path, by our own search.
    fn degrees(&self, limits: &Limits) -> Result<Option<usize>> {
        let files = self.files();
        let cast = Cast::from_bytes(files.each_ref().map(|(_, text)| text.as_bytes()))?;
        let find = |person| match cast.find(&person_name(person))? {
            Lookup::One(person) => Ok(person),
            _ => Err(error!("a made-up name is ambiguous")),
        };
        Ok(cast
            .connect(find(self.source)?, find(self.target)?, true, limits)?
            .links
            .map(|links| links.len()))
    }

    fn is_path<'a>(&self, links: impl IntoIterator<Item = (&'a String, &'a String)>) -> bool {
        let step = |from: u8, (film, person): (&String, &String)| {
            let cast = &self.films[(0..self.films.len()).find(|&known| film_id(known) == *film)?];
            cast.iter().copied().find(|&to| person_id(to) == *person && cast.contains(&from))
        };
        links.into_iter().try_fold(self.source, step) == Some(self.target)
    }

    fn draw(&self) -> String {
        let film = |(film, people): (usize, &BTreeSet<u8>)| {
            format!(
                "\n    movie {} has {}",
                film_id(film),
                list(people.iter().copied().map(person_id))
            )
        };
        let films: String = self.films.iter().enumerate().map(film).collect();
        let data =
            if films.is_empty() { "in a data set without movies:" } else { "in this data set:" };
        format!(
            "From person {} to person {}, {data}{films}",
            person_id(self.source),
            person_id(self.target)
        )
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    returned: Returned,
    /// What it returned, if that is a list of pairs of strings.
    links: Option<Vec<(String, String)>>,
    line: Option<u32>,
    failure: Option<Failure>,
}

/// `done` is called after each data set.
pub fn grade(program: &Program, limits: &Limits, done: impl Fn()) -> Result<Report> {
    let mut session = Session::new(program.clone(), Purpose::Degrees).for_tiny_inputs();
    let folder =
        tempfile::tempdir().map_err(|cause| error!("there is no temporary folder: {cause}"))?;
    let mut examine = |case: &Case| examine(case, &mut session, folder.path(), limits);
    let mut smallest = None;
    for case in (0..DATA_SETS).map(Case::random) {
        if let Some(finding) = examine(&case)? {
            // Each run that hangs costs seconds, but these data sets are tiny.
            smallest = Some(shrink((case, finding), Case::simpler, examine)?.1);
            break;
        }
        done();
    }
    Ok(Report::of_check("shortest_path", smallest.map(|finding| finding.in_program(program))))
}

fn examine(
    case: &Case,
    session: &mut Session,
    folder: &Path,
    limits: &Limits,
) -> Result<Option<Finding>> {
    for (name, text) in case.files() {
        std::fs::write(folder.join(name), text)
            .map_err(|cause| error!("{cause}").in_file(folder))?;
    }
    let question = json!({
        "type": "degrees", "folder": folder, "source": person_id(case.source), "target": person_id(case.target),
    });
    let Reply { returned, links, line, failure } = session.ask(&question, limits)?;
    let degrees = case.degrees(limits)?;
    let finding = Finding {
        input: case.draw(),
        line,
        example: Some(Example::DataSet(case.files(), [case.source, case.target].map(person_name))),
        ..Finding::default()
    };
    if let Some(failure) = failure {
        let is_about_none = degrees.is_none() && failure.exception().starts_with("Exception");
        return Ok(Some(Finding {
            mistake: Mistake::behind(&failure).or(is_about_none.then_some(NONE_MISSED)),
            difference: format!("Your shortest_path {}", describe_failure(&failure)),
            line: failure.line.or(line),
            ..finding
        }));
    }
    let pairs = || links.iter().flatten().map(|(film, person)| (film, person));
    let mistake = match (degrees, &links) {
        (None, _) if returned.is_none() => return Ok(None),
        (None, _) => NONE_MISSED,
        (Some(degrees), Some(links)) if case.is_path(pairs()) && links.len() == degrees => {
            return Ok(None);
        }
        (Some(0), _) => SELF_MISSED,
        (Some(_), None) if returned.is_none() => PATH_MISSED,
        (Some(_), None) => WRONG_FORM,
        _ if case.is_path(pairs()) => NOT_SHORTEST,
        _ if case.is_path(pairs().map(|(film, person)| (person, film))) => SWAPPED,
        _ if case.is_path(pairs().rev()) => BACKWARDS,
        _ => WRONG_LINKS,
    };
    let right = degrees.map_or("they are not connected".to_owned(), |degrees| {
        format!("the shortest path has {}", plural(degrees, "pair"))
    });
    let difference = format!("Your shortest_path returns {returned}, and {right}.");
    Ok(Some(Finding { mistake: Some(mistake), difference, ..finding }))
}
