//! Where the states of a graph go when its file does not say.

use std::collections::VecDeque;

use super::Graph;
use crate::drawing::Point;
use crate::search::Problem;

const TALL_COLUMN: usize = 16;

impl Graph {
    /// The same graph, with a position for every state.
    pub fn arranged(mut self) -> Self {
        if self.positions.is_empty() {
            self.positions = arrange(&self);
        }
        self
    }
}

/// Columns by the number of moves from the start, with the goals last.
fn arrange(graph: &Graph) -> Vec<Point> {
    let mut columns: Vec<Option<usize>> = vec![None; graph.names.len()];
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((state, column)) = queue.pop_front() {
        if columns[state as usize].is_none() {
            columns[state as usize] = Some(column);
            graph.successors(&state, |_, next, _| queue.push_back((next, column + 1)));
        }
    }
    let last = columns
        .iter()
        .zip(&graph.goals)
        .filter(|(_, goal)| !**goal)
        .filter_map(|(column, _)| *column)
        .max()
        .unwrap_or(0)
        + 1;
    let column =
        |state: usize| columns[state].filter(|_| state == 0 || !graph.goals[state]).unwrap_or(last);
    let (mut sizes, mut placed) = (vec![0_usize; last + 1], vec![0; last + 1]);
    (0..columns.len()).for_each(|state| sizes[column(state)] += 1);
    // A very tall column is wrapped, or a large graph would be one thin line.
    let tallest = columns.len().isqrt().max(TALL_COLUMN);
    let starts: Vec<usize> = sizes
        .iter()
        .scan(0, |next, size| Some(std::mem::replace(next, *next + size.div_ceil(tallest))))
        .collect();
    let place = |state: usize| {
        let column = column(state);
        let (across, down) = (starts[column] + placed[column] / tallest, placed[column] % tallest);
        placed[column] += 1;
        let middle = (sizes[column].min(tallest) - 1) as f32 / 2.0;
        // The columns are staggered a little, so that an edge that skips one does not run through a state.
        [2.8 * across as f32, 2.3 * (middle - down as f32) + [0.0, 0.5, -0.4][across % 3]]
    };
    (0..columns.len()).map(place).collect()
}
