//! Who starred in what, and the search through it.

use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::ids::{IdColumn, Index};
use super::lookup::name_hash;
use super::records::Records;
use super::sheet::Sheet;
use super::spread::Reached;
use crate::Result;
use crate::platform::files;
use crate::search::{self, Limits, PathEvent, PathOptions, PathSearch, Problem, Strategy};
use crate::support::text::plural;

/// A row of `people.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Person(pub(super) u32);

/// A row of `movies.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Movie(u32);

/// One step of a chain: a movie, and the person it leads to.
pub type Link = (Movie, Person);

/// The answer to one question.
#[derive(Clone, Debug)]
pub struct Chain {
    /// A shortest list of steps, or `None` if the two are not connected.
    pub links: Option<Vec<Link>>,
    /// How many people were expanded.
    pub expanded: u64,
    /// How long the search took.
    pub seconds: f64,
}

/// For each row of one table, its rows in the other.
#[derive(Debug)]
struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Adjacency {
    /// The pairs are first grouped by blocks of so many rows, each of which fits the processor's cache.
    const BLOCK: usize = 1 << 15;

    fn new(rows: usize, pairs: impl Iterator<Item = (u32, u32)>) -> Self {
        let mut blocks = vec![Vec::new(); rows.div_ceil(Self::BLOCK)];
        pairs.for_each(|pair| blocks[pair.0 as usize / Self::BLOCK].push(pair));
        let pairs = blocks.iter().flatten().copied();
        let mut starts = vec![0; rows + 1];
        pairs.clone().for_each(|(row, _)| starts[row as usize] += 1);
        (1..=rows).for_each(|row| starts[row] += starts[row - 1]);
        let mut targets = vec![0; starts[rows] as usize];
        for (row, target) in pairs.rev() {
            starts[row as usize] -= 1;
            targets[starts[row as usize] as usize] = target;
        }
        Self { starts, targets }
    }

    fn of(&self, row: u32) -> &[u32] {
        &self.targets[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }
}

/// A data set: people, movies and credits.
#[derive(Debug)]
pub struct Cast {
    pub(super) people: Records,
    /// Per person, a hash of the name that ignores case.
    pub(super) name_hashes: Vec<u32>,
    movies: Records,
    roles: Adjacency,
    stars: Adjacency,
    skipped: usize,
}

const FILES: [&str; 3] = ["people.csv", "movies.csv", "stars.csv"];

impl Cast {
    /// How many times [`Self::read`] reports progress.
    pub const STAGES: usize = 4;

    /// Reads `people.csv`, `movies.csv` and `stars.csv` from a folder. `done` is called after each stage.
    pub fn read(folder: &Path, done: impl Fn() + Sync) -> Result<Self> {
        Self::assemble(folder, |name| files::read_all(&folder.join(name)), done)
    }

    /// Reads the contents of the three files, in that order.
    pub fn from_bytes(contents: [&[u8]; 3]) -> Result<Self> {
        let load = |name: &str| {
            Ok(contents[FILES.iter().position(|file| *file == name).unwrap_or(0)].to_vec())
        };
        Self::assemble(Path::new(""), load, || {})
    }

    /// A small made-up data set, whose stars are the animals of a storybook studio.
    pub fn sample() -> Self {
        let contents: [&[u8]; 3] = [
            include_bytes!("../../assets/degrees/people.csv"),
            include_bytes!("../../assets/degrees/movies.csv"),
            include_bytes!("../../assets/degrees/stars.csv"),
        ];
        Self::from_bytes(contents).expect("the tests load the sample")
    }

    fn assemble(
        folder: &Path,
        load: impl Fn(&str) -> Result<Vec<u8>> + Sync,
        done: impl Fn() + Sync,
    ) -> Result<Self> {
        fn parse<T>(bytes: Vec<u8>, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
            let text = files::decode(&bytes)?;
            if text.contains('\n') { parse(&text) } else { parse(&text.replace('\r', "\n")) }
        }
        let finish = |name: &str, error: crate::Error| error.in_file(folder.join(name));
        let records = |name, columns| {
            parse(load(name)?, |text| Records::parse(text, columns))
                .map_err(|error| finish(name, error))
                .inspect(|_| done())
        };
        let credits = || {
            parse(load(FILES[2])?, read_credits)
                .map_err(|error| finish(FILES[2], error))
                .inspect(|_| done())
        };
        let (people, (movies, credits)) = rayon::join(
            || records(FILES[0], ["id", "name", "birth"]),
            || rayon::join(|| records(FILES[1], ["id", "title", "year"]), credits),
        );
        let people = people?;
        let movies = movies?;
        let [credited, credited_in] = credits?;

        let (credited, credited_in) =
            rayon::join(|| credited.into_rows(&people.ids), || credited_in.into_rows(&movies.ids));
        let pairs = credited.iter().copied().zip(credited_in.iter().copied());
        let pairs = pairs.filter(|&(person, movie)| ![person, movie].contains(&Index::UNKNOWN));
        let reversed = pairs.clone().map(|(person, movie)| (movie, person));
        let (roles, (stars, name_hashes)) = rayon::join(
            || Adjacency::new(people.len(), pairs),
            || (Adjacency::new(movies.len(), reversed), people.names().map(name_hash).collect()),
        );
        done();
        Ok(Self {
            skipped: credited.len() - roles.targets.len(),
            people,
            name_hashes,
            movies,
            roles,
            stars,
        })
    }

    /// How many people, movies and credits it holds.
    pub fn counts(&self) -> [usize; 3] {
        [self.people.len(), self.movies.len(), self.roles.targets.len()]
    }

    /// How many credits named an unknown person or movie.
    pub fn skipped_credits(&self) -> usize {
        self.skipped
    }

    /// What the user should know about the files, although they loaded.
    pub fn notes(&self) -> Vec<String> {
        let skipped = (self.skipped > 0)
            .then(|| format!("skipped {} with an unknown id", plural(self.skipped, "credit")));
        [self.people.shared_id_note(FILES[0]), self.movies.shared_id_note(FILES[1]), skipped]
            .into_iter()
            .flatten()
            .collect()
    }

    /// A person's id, name and birth year.
    pub fn person(&self, person: Person) -> [&str; 3] {
        [0, 1, 2].map(|column| self.people.cell(person.0, column))
    }

    /// A movie's id, title and year.
    pub fn movie(&self, movie: Movie) -> [&str; 3] {
        [0, 1, 2].map(|column| self.movies.cell(movie.0, column))
    }

    /// The movies that a person starred in.
    pub fn movies_of(&self, person: Person) -> impl ExactSizeIterator<Item = Movie> {
        self.roles.of(person.0).iter().map(|&movie| Movie(movie))
    }

    /// A shortest chain, by searching from both ends or else by plain breadth-first search.
    pub fn connect(
        &self,
        from: Person,
        to: Person,
        from_both_ends: bool,
        limits: &Limits,
    ) -> Result<Chain> {
        self.connect_watched([from, to], from_both_ends, limits, |_| {})
    }

    /// The same, and it tells `watch` of each person in the order that they are reached.
    pub(crate) fn connect_watched(
        &self,
        [from, to]: [Person; 2],
        from_both_ends: bool,
        limits: &Limits,
        mut watch: impl FnMut(Reached),
    ) -> Result<Chain> {
        let started = Instant::now();
        let problem = Costars { cast: self, from, to };
        let (path, expanded) = if from_both_ends {
            let mut taken = 0;
            search::from_both_ends([&problem; 2], &[to], limits, |event| match event {
                PathEvent::Root(&person) => watch(Reached { person, through: None }),
                PathEvent::Joined(&person, _) => watch(Reached { person, through: Some(taken) }),
                PathEvent::Taken(node) => taken = node as u32,
                PathEvent::Pass => {}
            })?
        } else {
            let options =
                PathOptions { early_goal: true, ..PathOptions::new(Strategy::BreadthFirst) };
            let mut search = PathSearch::new(&problem, |_: &Person| 0.0, options);
            let path = search.run(limits)?;
            for node in search.nodes() {
                watch(Reached { person: node.state, through: node.action.map(|_| node.parent) });
            }
            (path, search.expanded())
        };
        let links = path
            .map(|path| path.actions.into_iter().zip(path.states.into_iter().skip(1)).collect());
        Ok(Chain { links, expanded, seconds: started.elapsed().as_secs_f64() })
    }
}

fn read_credits(text: &str) -> Result<[IdColumn; 2]> {
    let (mut people, mut movies) = (IdColumn::default(), IdColumn::default());
    Sheet::new(text, ["person_id", "movie_id"])?.each_row(|[person, movie]| {
        people.push(person);
        movies.push(movie);
    })?;
    Ok([people, movies])
}

struct Costars<'a> {
    cast: &'a Cast,
    from: Person,
    to: Person,
}

impl Problem for Costars<'_> {
    type State = Person;
    type Action = Movie;

    fn start(&self) -> Person {
        self.from
    }

    fn is_goal(&self, &person: &Person) -> bool {
        person == self.to
    }

    fn successors(&self, &person: &Person, mut visit: impl FnMut(Movie, Person, f64)) {
        for movie in self.cast.movies_of(person) {
            self.cast.stars.of(movie.0).iter().for_each(|&star| visit(movie, Person(star), 1.0));
        }
    }

    fn state_count(&self) -> Option<usize> {
        Some(self.cast.people.len())
    }

    fn state_number(&self, person: &Person) -> usize {
        person.0 as usize
    }
}
