//! A first route, which always goes to the nearest stop, and the cells that a route passes.

use std::ops::ControlFlow::{Break, Continue};

use super::Stops;
use crate::grid::flood::Flood;
use crate::search::{Limits, Stopped};

/// The stops' numbers in the order of their visits.
pub fn nearest_first(stops: &Stops, limits: &Limits) -> Result<Vec<usize>, Stopped> {
    let mut numbers = vec![0; stops.grid.area()];
    for (number, &cell) in (0u32..).zip(&stops.cells) {
        numbers[cell] = number;
    }
    let mut flood = Flood::default();
    let mut route = vec![0];
    let mut here = 0;
    while let Some(cell) = flood.search(stops.grid, [stops.cells[here]], |reached| {
        if numbers[reached.cell as usize] > 0 { Break(reached.cell as usize) } else { Continue(()) }
    }) {
        limits.check(0)?;
        here = std::mem::take(&mut numbers[cell]) as usize;
        route.push(here);
    }
    Ok(route)
}

/// The cells of a walk that takes the fewest steps from each stop of a route to the next.
pub fn cells_along(stops: &Stops, route: &[usize], limits: &Limits) -> Result<Vec<u32>, Stopped> {
    let mut flood = Flood::default();
    // Per cell, the last leg whose fill reached it, and its distance from that leg's end.
    let mut marks = vec![(0, 0); stops.grid.area()];
    let mut here = stops.start();
    let mut cells = vec![here as u32];
    for (leg, &stop) in (1u32..).zip(&route[1..]) {
        limits.check(0)?;
        flood.search(stops.grid, [stops.cells[stop]], |reached| {
            marks[reached.cell as usize] = (leg, reached.distance);
            if reached.cell as usize == here { Break(()) } else { Continue(()) }
        });
        for distance in (0..marks[here].1).rev() {
            let nearer = stops.grid.neighbours(here).find(|&next| marks[next] == (leg, distance));
            here = nearer.expect("the fill came from a neighbour");
            cells.push(here as u32);
        }
    }
    Ok(cells)
}
