//! Putting a walk's edges in order, by Hierholzer's algorithm.

use rustc_hash::FxHashMap;

/// The cells of a walk from `start` that takes each of the edges once.
pub fn walk(start: u32, edges: &[[u32; 2]]) -> Vec<u32> {
    let mut exits: FxHashMap<u32, Vec<(usize, u32)>> = FxHashMap::default();
    for (edge, &[first, second]) in edges.iter().enumerate() {
        exits.entry(first).or_default().push((edge, second));
        exits.entry(second).or_default().push((edge, first));
    }
    let mut is_taken = vec![false; edges.len()];
    let mut stack = vec![start];
    let mut cells = Vec::new();
    while let Some(here) = stack.last() {
        match exits.get_mut(here).and_then(Vec::pop) {
            Some((edge, _)) if is_taken[edge] => {}
            Some((edge, next)) => {
                is_taken[edge] = true;
                stack.push(next);
            }
            None => cells.extend(stack.pop()),
        }
    }
    cells.reverse();
    cells
}
