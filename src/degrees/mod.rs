//! CS50's degrees of separation: the shortest chain of films between two people.

mod cast;
mod ids;
mod lookup;
mod records;
mod sheet;
pub(crate) mod spread;

pub use cast::{Cast, Chain, Link, Movie, Person};
pub use lookup::Lookup;
