//! Questions about a degrees data set. It is large, so it stays with the worker and replies hold names.

use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::degrees::spread::{self, Layer};
use crate::degrees::{Cast, Lookup, Person};
use crate::platform::jobs::Context;

const SUGGESTIONS: usize = 5;
const MOST_NAMESAKES: usize = 30;
/// A data set this small has all its people listed.
const MOST_LISTED: usize = 40;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DataSet {
    /// Changes whenever the user opens one, so that edited files are read again.
    pub id: u64,
    /// `None` is the sample.
    pub folder: Option<PathBuf>,
}

pub(super) struct LoadedDataSet {
    id: u64,
    cast: Arc<Cast>,
}

impl DataSet {
    fn load(&self, worker: &Worker, context: &Context) -> Result<Arc<Cast>> {
        let Some(folder) = &self.folder else { return Ok(Arc::new(Cast::sample())) };
        if let Some(loaded) = worker.data_set.lock().as_ref().filter(|loaded| loaded.id == self.id)
        {
            return Ok(loaded.cast.clone());
        }
        context.limits.check(0)?;
        let cast = Arc::new(Cast::read(folder, || context.step_done())?);
        // A load that was cancelled must not push out the set that is still shown.
        context.limits.check(0)?;
        *worker.data_set.lock() = Some(LoadedDataSet { id: self.id, cast: cast.clone() });
        Ok(cast)
    }
}

/// Reads a data set, in [`Cast::STAGES`] steps of progress.
#[derive(Serialize, Deserialize)]
pub struct LoadDataSet(pub DataSet);

#[derive(Default, Serialize, Deserialize)]
pub struct DataSetSummary {
    /// People, movies and credits.
    pub counts: [usize; 3],
    pub notes: Vec<String>,
    /// Everyone, if they are few.
    pub people: Vec<Profile>,
}

impl Work for LoadDataSet {
    type Output = DataSetSummary;
    const CACHE: Option<&str> = Some("data set");

    fn run(self, worker: &Worker, context: &Context) -> Result<DataSetSummary> {
        let cast = self.0.load(worker, context)?;
        if self.0.folder.is_none() {
            *worker.data_set.lock() = None;
        }
        let listed =
            if cast.counts()[0] <= MOST_LISTED { cast.everyone().collect() } else { Vec::new() };
        let people = listed.into_iter().map(|(person, _)| Profile::of(person, &cast)).collect();
        Ok(DataSetSummary { counts: cast.counts(), notes: cast.notes(), people })
    }
}

/// A person, with enough to tell them from a namesake.
#[derive(Clone, Serialize, Deserialize)]
pub struct Profile {
    pub person: Person,
    pub id: String,
    pub name: String,
    pub birth: String,
    pub film: Option<String>,
}

impl Profile {
    fn of(person: Person, cast: &Cast) -> Self {
        let [id, name, birth] = cast.person(person).map(str::to_owned);
        let film = cast.movies_of(person).next().map(|movie| cast.movie(movie)[1].to_owned());
        Self { person, id, name, birth, film }
    }
}

/// Looks up a name or an id as it is being typed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FindPerson {
    pub data_set: DataSet,
    pub typed: String,
}

#[derive(Serialize, Deserialize)]
pub enum Found {
    One(Profile),
    Namesakes(Vec<Profile>),
    /// Nobody has the name, and these are who it might become.
    Suggestions(Vec<Profile>),
}

impl Work for FindPerson {
    type Output = Found;
    const CACHE: Option<&str> = Some("data set");

    fn run(self, worker: &Worker, context: &Context) -> Result<Found> {
        if self.typed.is_empty() {
            return Ok(Found::Suggestions(Vec::new()));
        }
        let cast = self.data_set.load(worker, context)?;
        let profiles = |people: Vec<Person>| {
            people
                .into_iter()
                .take(MOST_NAMESAKES)
                .map(|person| Profile::of(person, &cast))
                .collect()
        };
        Ok(match cast.look_up(&self.typed) {
            Some(Lookup::One(person)) => Found::One(Profile::of(person, &cast)),
            Some(Lookup::Several(people)) => Found::Namesakes(profiles(people)),
            None => Found::Suggestions(profiles(cast.complete(&self.typed, SUGGESTIONS))),
        })
    }
}

/// Finds a shortest chain twice: by plain breadth-first search, and by bidirectional search.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Connect {
    pub data_set: DataSet,
    pub from: Person,
    pub to: Person,
}

#[derive(Serialize, Deserialize)]
pub struct Chains {
    pub plain: ChainOfNames,
    pub bidirectional: ChainOfNames,
}

#[derive(Serialize, Deserialize)]
pub struct ChainOfNames {
    /// `None` if the two are not connected.
    pub links: Option<Vec<NamedLink>>,
    pub expanded: u64,
    pub seconds: f64,
    pub layers: Vec<Layer>,
}

/// A film, and the person that it leads to.
#[derive(Serialize, Deserialize)]
pub struct NamedLink {
    pub title: String,
    pub year: String,
    pub person: String,
}

impl Work for Connect {
    type Output = Chains;
    const CACHE: Option<&str> = Some("data set");

    fn run(self, worker: &Worker, context: &Context) -> Result<Self::Output> {
        let cast = self.data_set.load(worker, context)?;
        let name = |(movie, person)| {
            let [_, title, year] = cast.movie(movie).map(str::to_owned);
            NamedLink { title, year, person: cast.person(person)[1].to_owned() }
        };
        let search = |from_both_ends| -> Result<ChainOfNames> {
            let (ends, mut reached) = ([self.from, self.to], Vec::new());
            let chain = cast.connect_watched(ends, from_both_ends, &context.limits, |next| {
                reached.push(next)
            })?;
            let later = chain.links.iter().flatten().map(|&(_, person)| person);
            let people: Vec<Person> = chain.links.iter().map(|_| self.from).chain(later).collect();
            let layers = spread::layers(&cast, &reached, &people);
            let links = chain.links.map(|links| links.into_iter().map(name).collect());
            Ok(ChainOfNames { links, expanded: chain.expanded, seconds: chain.seconds, layers })
        };
        Ok(Chains { plain: search(false)?, bidirectional: search(true)? })
    }
}
