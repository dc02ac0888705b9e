//! Finding people by what a user types.

use std::cmp::Reverse;

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::{Cast, Person};
use crate::Result;
use crate::support::error::{error, excerpt};
use crate::support::text;

/// Who a name or an id stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// Exactly one person.
    One(Person),
    /// Several people share the name, and the user must choose.
    Several(Vec<Person>),
}

/// A hash of a name's ASCII letters, whatever their case. Scanning these is nearly as quick as an
/// index of names, and far quicker to build.
#[inline]
pub(super) fn name_hash(name: &[u8]) -> u32 {
    name.iter().fold(0, |hash: u32, &byte| {
        if byte.is_ascii_graphic() {
            hash.wrapping_mul(31).wrapping_add(u32::from(byte | 32))
        } else {
            hash
        }
    })
}

fn case_folded(name: &str) -> impl Iterator<Item = char> {
    name.nfkd().flat_map(char::to_lowercase)
}

/// One bit for each letter that occurs. A typo changes few of them.
fn letters(name: &str) -> u32 {
    name.bytes().fold(0, |bits, byte| bits | u32::from(byte.is_ascii_alphabetic()) << (byte & 31))
}

impl Cast {
    /// Like [`Self::look_up`], with an error that suggests similar names.
    pub fn find(&self, typed: &str) -> Result<Lookup> {
        self.look_up(typed).ok_or_else(|| {
            error!(
                "Person not found: \"{}\"{}",
                excerpt(typed.trim()),
                self.suggestion(typed.trim())
            )
        })
    }

    /// Finds people by name, regardless of case, or else by id.
    pub fn look_up(&self, typed: &str) -> Option<Lookup> {
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
        // An accent may be part of its letter or follow it, and the file may have it either way.
        let wanted = [
            name_hash(typed.nfc().collect::<String>().as_bytes()),
            name_hash(typed.nfd().collect::<String>().as_bytes()),
        ];
        let mut found = Vec::new();
        // `contains` is vectorised, so whole blocks are ruled out at a time.
        for (block, hashes) in self
            .name_hashes
            .chunks(256)
            .enumerate()
            .filter(|(_, hashes)| wanted.iter().any(|hash| hashes.contains(hash)))
        {
            let people = (0..hashes.len())
                .filter(|&place| wanted.contains(&hashes[place]))
                .map(|place| Person((block * 256 + place) as u32));
            found.extend(people.filter(|&person| {
                case_folded(self.person(person)[1]).eq(case_folded(typed))
                    && self.is_current(person)
            }));
        }
        if found.is_empty() {
            found.extend(self.people.find(typed.as_bytes()).map(Person));
        }
        match found[..] {
            [] => None,
            [only] => Some(Lookup::One(only)),
            _ => Some(Lookup::Several(found)),
        }
    }

    /// Whether no later row has taken this person's id.
    fn is_current(&self, person: Person) -> bool {
        self.people.find(self.person(person)[0].as_bytes()) == Some(person.0)
    }

    pub(crate) fn everyone(&self) -> impl ParallelIterator<Item = (Person, &str)> {
        (0..self.people.len() as u32)
            .into_par_iter()
            .map(|row| (Person(row), self.people.cell(row, 1)))
    }

    fn suggestion(&self, typed: &str) -> String {
        let wanted = excerpt(typed).to_lowercase();
        let typed_letters = letters(typed);
        let similarity = |(person, name): (Person, &str)| {
            Some((strsim::jaro_winkler(&wanted, &name.to_lowercase()), person))
                .filter(|similar| similar.0 > 0.8)
        };
        let mut similar: Vec<_> = self
            .everyone()
            .filter(|(_, name)| name.len().abs_diff(typed.len()) <= 3)
            .filter(|(_, name)| (letters(name) ^ typed_letters).count_ones() <= 4)
            .filter_map(similarity)
            .filter(|&(_, person)| self.is_current(person))
            .collect();
        similar.sort_by(|a, b| b.0.total_cmp(&a.0));
        let people =
            similar.into_iter().map(|similar| similar.1).take(3).chain(self.complete(typed, 3));
        let mut names: Vec<&str> = Vec::new();
        for name in people.map(|person| self.person(person)[1]) {
            if names.len() < 3 && !names.contains(&name) {
                names.push(name);
            }
        }
        if names.is_empty() {
            String::new()
        } else {
            format!("; the nearest names are {}", text::list(names))
        }
    }

    /// Up to `most` people with a word of their name starting with `typed`, those with most films
    /// first.
    pub fn complete(&self, typed: &str, most: usize) -> Vec<Person> {
        let wanted: String = case_folded(typed.trim_start()).collect();
        let starts = |text: &str| match text.as_bytes().get(..wanted.len()) {
            // Folding is slow, and most names need none.
            Some(start) if start.is_ascii() => start.eq_ignore_ascii_case(wanted.as_bytes()),
            _ => {
                let mut letters = case_folded(text);
                wanted.chars().all(|letter| letters.next() == Some(letter))
            }
        };
        let matches = |name: &str| {
            starts(name)
                || memchr::memchr_iter(b' ', name.as_bytes()).any(|at| starts(&name[at + 1..]))
        };
        let mut people: Vec<Person> = self
            .everyone()
            .filter(|&(person, name)| matches(name) && self.is_current(person))
            .map(|(person, _)| person)
            .collect();
        people.sort_by_cached_key(|&person| Reverse(self.movies_of(person).len()));
        people.truncate(most);
        people
    }

    /// What tells a person from their namesakes: id, birth year and a film.
    pub fn introduce(&self, person: Person) -> String {
        let [id, name, birth] = self.person(person);
        let film = self
            .movies_of(person)
            .next()
            .map_or(String::new(), |movie| format!(", Known for: {}", self.movie(movie)[1]));
        format!("ID: {id}, Name: {name}, Birth: {birth}{film}")
    }
}
