//! Reading users' files.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::disk;
use crate::support::error::error;
use crate::{Error, Result};

/// The largest level, lecture or replay file.
const MAX_MEBIBYTES: u64 = 32;

/// Reads a file of at most 32 MiB.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_at_most(path, (MAX_MEBIBYTES << 20) + 1)?;
    check_size(bytes.len()).map_err(|error| error.in_file(path))?;
    Ok(bytes)
}

/// Reads a file of any size.
pub(crate) fn read_all(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, u64::MAX)
}

fn read_at_most(path: &Path, most: u64) -> Result<Vec<u8>> {
    disk::read(path, most).map_err(|cause| unreadable(path, &cause))
}

pub(crate) fn check_size(bytes: usize) -> Result<()> {
    if bytes as u64 > MAX_MEBIBYTES << 20 {
        return Err(error!("the file is larger than the limit of {MAX_MEBIBYTES} MiB"));
    }
    Ok(())
}

/// What a folder holds, sorted. A folder that cannot be read holds nothing.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths = disk::list(folder);
    paths.sort();
    paths
}

pub(crate) fn unreadable(path: &Path, cause: &io::Error) -> Error {
    error!("cannot be read: {cause}").in_file(path)
}

/// Reads a text file and hands it to `parse`, whose errors then name the file.
pub(crate) fn read_with<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    decode(&read_bytes(path)?).and_then(|text| parse(&text)).map_err(|error| error.in_file(path))
}

/// UTF-8, or the encoding that a byte-order mark names.
pub(crate) fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let (number, line) = lines(&text)
            .find(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER))
            .unwrap_or((1, ""));
        let problem = error!("this is not valid {} text; save the file as UTF-8", encoding.name());
        return Err(problem.at_line(number, line));
    }
    Ok(text)
}

/// Lines with their numbers. Like the courses' Python, it takes a lone CR for a line's end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The file's name without folder or extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The file's extension, in lower case.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Tells one version of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp {
    modified: Option<SystemTime>,
    bytes: u64,
}

impl Stamp {
    /// `None` if there is no such file, and always in a browser.
    pub fn of(path: &Path) -> Option<Self> {
        let file = std::fs::metadata(path).ok()?;
        Some(Self { modified: file.modified().ok(), bytes: file.len() })
    }
}

/// Renames a stored file that cannot be read to `NAME.damaged-N.ENDING`, so that no save replaces it.
pub(crate) fn set_aside(path: &Path) -> Option<PathBuf> {
    let name = |number| path.with_extension(format!("damaged-{number}.{}", ending(path)));
    let aside = (1..).map(name).find(|aside| !disk::exists(aside))?;
    disk::rename(path, &aside).is_ok().then_some(aside)
}

/// Refuses a stored file that a later release wrote.
pub(crate) fn check_version(found: u32, known: u32) -> Result<()> {
    if (1..=known).contains(&found) {
        return Ok(());
    }
    Err(error!(
        "this file has format version {found}, and this Plyground reads up to {known}; update it"
    ))
}

/// The fields that every JSON file of ours begins with.
#[derive(Deserialize)]
pub(crate) struct Header {
    pub format: String,
    pub version: u32,
}

/// Reads JSON of one of our formats, up to the `known` version. `what` names it in errors.
pub(crate) fn parse_json<T: serde::de::DeserializeOwned>(
    bytes: &[u8],
    format: &str,
    known: u32,
    what: &str,
) -> Result<T> {
    let text = decode(bytes)?;
    let malformed = |cause: serde_json::Error| error!("not {what}: {cause}");
    let header: Header = serde_json::from_str(&text).map_err(malformed)?;
    if header.format != format {
        return Err(error!("not {what}: its \"format\" is not \"{format}\""));
    }
    check_version(header.version, known)?;
    serde_json::from_str(&text).map_err(malformed)
}

/// Reads TOML, with an error that points at the line.
pub(crate) fn parse_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    // TOML itself takes no lone CR for a line's end.
    let text = &lines(text).flat_map(|(_, line)| [line, "\n"]).collect::<String>();
    toml::from_str(text).map_err(|cause| {
        let before = text.get(..cause.span().map_or(0, |span| span.start)).unwrap_or_default();
        let index = before.matches('\n').count();
        Error::new(cause.message()).at_line(index + 1, text.lines().nth(index).unwrap_or_default())
    })
}
