//! Finding a maze's rows among the titles, comments and padding of a `.lay` file.

use crate::error::{error, excerpt};
use crate::grid::Grid;
use crate::{Result, files, words};

/// How many places or skipped lines one message lists.
pub(super) const LISTED: usize = 5;

/// A row of the maze: its line number and its text.
pub(super) type Row<'a> = (usize, &'a str);

/// The maze's rows, without the space around them. There is at least one.
pub(super) fn maze_rows<'a>(
    text: &'a str,
    wall: char,
    notes: &mut Vec<String>,
) -> Result<Vec<Row<'a>>> {
    let lines = files::lines(text).filter(|row| !row.1.trim().is_empty());
    let is_plain = |row: &Row| row.1.trim().chars().all(|symbol| is_known(symbol, wall));
    let model =
        lines.clone().find(is_plain).or_else(|| lines.clone().find(|row| is_walled(row.1, wall)));
    let Some(model) = model else {
        return Err(error!(
            "no maze found; a layout is rows of % (wall), . (food), o (capsule), P and G"
        ));
    };
    let width = model.1.trim().chars().count();
    // An outer row may hold a character of the user's own, such as a door.
    let fits = |line: &str| {
        check_length((0, line.trim()), width, wall).is_ok()
            || line.chars().count() == model.1.chars().count()
    };
    let mut rows =
        lines.clone().filter(|row| is_plain(row) || (is_walled(row.1, wall) && fits(row.1)));
    let first = rows.next().unwrap_or(model).0;
    let last = rows.last().map_or(first, |row| row.0);
    Grid::check_size(width, last - first + 1)?;

    let mut skipped = lines.filter(|row| !(first..=last).contains(&row.0));
    let note = |(number, line): Row| {
        format!("line {number} is not part of the maze and was skipped: {:?}", excerpt(line.trim()))
    };
    notes.extend(skipped.by_ref().take(LISTED).map(note));
    if let more @ 1.. = skipped.count() {
        notes.push(format!("{} skipped", words::plural(more, "more line")));
    }
    Ok(trimmed(files::lines(text).take(last).skip(first - 1).collect()))
}

fn is_known(symbol: char, wall: char) -> bool {
    symbol == wall || matches!(symbol, ' ' | '.' | 'o' | 'P' | 'G' | '1'..='4')
}

/// Whether a line begins or ends with wall, and holds no word as a title or a comment would.
fn is_walled(line: &str, wall: char) -> bool {
    let is_word = |letters: &str| {
        let mut unknown = letters.chars().filter(|&symbol| !is_known(symbol, wall));
        unknown.next().is_some_and(|first| unknown.any(|other| other != first))
    };
    (line.trim().starts_with(wall) || line.trim().ends_with(wall))
        && !line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

/// Trims each row, as the course does. If the rows are equally long, their spaces are floor, so only
/// the margins that all of them share go.
fn trimmed(rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let is_even =
        |length: fn(&str) -> usize| rows.iter().all(|row| length(row.1) == length(rows[0].1));
    if !is_even(|line| line.chars().count()) || is_even(|line| line.trim().chars().count()) {
        return rows.into_iter().map(|(number, line)| (number, line.trim())).collect();
    }
    let margin = |trim: fn(&str) -> &str| {
        rows.iter().map(|row| row.1.len() - trim(row.1).len()).min().unwrap_or(0)
    };
    let (left, right) = (margin(str::trim_ascii_start), margin(str::trim_ascii_end));
    rows.iter().map(|&(number, line)| (number, &line[left..line.len() - right])).collect()
}

/// Refuses a row that is not `width` cells long, unless all the excess is wall.
pub(super) fn check_length((number, text): Row, width: usize, wall: char) -> Result<()> {
    let length = text.chars().count();
    if length < width || text.chars().skip(width).any(|symbol| symbol != wall) {
        let fault = if length < width { "shorter" } else { "longer" };
        let problem = error!(
            "this row is {fault} than the first ({length} cells, not {width}); make all rows equally long"
        );
        return Err(problem.at_line(number, text));
    }
    Ok(())
}
