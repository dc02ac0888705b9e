//! Finding a maze's rows among the titles, comments and padding of a `.lay` file.

use std::ops::Range;

use crate::Result;
use crate::grid::{Grid, MAX_SIDE};
use crate::platform::files;
use crate::support::error::{error, excerpt};
use crate::support::text;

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
    let last_plain = lines.clone().filter(is_plain).last().unwrap_or(model).0;
    Grid::check_size(model.1.trim().chars().count(), last_plain - model.0 + 1)?;

    let nearby =
        files::lines(text).take(last_plain + MAX_SIDE).skip(model.0.saturating_sub(MAX_SIDE));
    let nearby: Vec<Row> = nearby.collect();
    let mut maze = model.0 - nearby[0].0..last_plain - nearby[0].0 + 1;
    // An outer row may hold a character of the user's own, such as a door.
    let plain = maze.clone();
    grow(&mut maze, &nearby, |line| fits(line, model.1, wall) && !has_word(line, wall));
    let is_outer = |row: usize, inner: usize| is_outer_row(nearby[row].1, nearby[inner].1, wall);
    maze.start =
        (maze.start..plain.start).find(|&row| is_outer(row, row + 1)).unwrap_or(plain.start);
    maze.end =
        (plain.end..maze.end).rfind(|&row| is_outer(row, row - 1)).map_or(plain.end, |row| row + 1);
    if keeps_spaces(&nearby[maze.clone()]) {
        grow(&mut maze, &nearby, |line| line == " ".repeat(model.1.chars().count()));
    }
    let rows = &nearby[maze];
    let first = rows[0].0;
    let last = rows[rows.len() - 1].0;

    let mut skipped = lines.filter(|row| !(first..=last).contains(&row.0));
    let note = |(number, line): Row| {
        format!("line {number} is not part of the maze and was skipped: {:?}", excerpt(line.trim()))
    };
    notes.extend(skipped.by_ref().take(LISTED).map(note));
    if let more @ 1.. = skipped.count() {
        notes.push(format!("{} skipped", text::plural(more, "more line")));
    }
    Ok(trimmed(rows))
}

/// Widens a range of lines at both ends, for as long as the next line `joins` it.
fn grow(range: &mut Range<usize>, lines: &[Row], joins: impl Fn(&str) -> bool) {
    while range.start > 0 && joins(lines[range.start - 1].1) {
        range.start -= 1;
    }
    while range.end < lines.len() && joins(lines[range.end].1) {
        range.end += 1;
    }
}

/// Whether a line is as long as a row of the maze.
fn fits(line: &str, row: &str, wall: char) -> bool {
    line.chars().count() == row.chars().count()
        || check_length((0, line.trim()), row.trim().chars().count(), wall).is_ok()
}

/// Whether a line with unknown characters is the maze's outer row, and not a title beside it.
fn is_outer_row(line: &str, neighbour: &str, wall: char) -> bool {
    let maze_symbols = line.matches([wall, '.', 'o', 'P', 'G']).count();
    let is_closed_off = neighbour.trim().chars().all(|symbol| symbol == wall);
    is_walled(line, wall)
        && (!is_closed_off || line.contains('P') || 2 * maze_symbols > line.trim().chars().count())
}

fn is_known(symbol: char, wall: char) -> bool {
    symbol == wall || matches!(symbol, ' ' | '.' | 'o' | 'P' | 'G' | '1'..='4')
}

fn is_walled(line: &str, wall: char) -> bool {
    (line.trim().starts_with(wall) || line.trim().ends_with(wall)) && !has_word(line, wall)
}

/// Whether a line holds a word, as a title or a comment would.
fn has_word(line: &str, wall: char) -> bool {
    let is_word = |letters: &str| {
        let mut unknown = letters.chars().filter(|&symbol| !is_known(symbol, wall));
        unknown.next().is_some_and(|first| unknown.any(|other| other != first))
    };
    line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

/// Whether the rows are equally long as they are, and would not be once trimmed.
fn keeps_spaces(rows: &[Row]) -> bool {
    let is_even =
        |length: fn(&str) -> usize| rows.iter().all(|row| length(row.1) == length(rows[0].1));
    is_even(|line| line.chars().count()) && !is_even(|line| line.trim().chars().count())
}

/// Trims each row as the course does or, where spaces are kept, only the margins that all rows share.
fn trimmed<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let each = |trim: fn(&str) -> &str| {
        rows.iter().map(|&(number, line)| (number, trim(line))).collect::<Vec<Row>>()
    };
    // Stray spaces after a row are common, and cannot be seen.
    let forms = [rows.to_vec(), each(str::trim_end)];
    let Some(rows) = forms.into_iter().find(|rows| keeps_spaces(rows)) else {
        return each(str::trim);
    };
    let margin = |trim: fn(&str) -> &str| {
        rows.iter().map(|row| row.1.len() - trim(row.1).len()).min().unwrap_or(0)
    };
    let left = margin(str::trim_ascii_start);
    let right = margin(str::trim_ascii_end);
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
