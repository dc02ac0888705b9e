//! Dynamic programming over the board's edges, as Ratliff and Rosenthal route a picker in a warehouse.
//!
//! A shortest walk crosses each edge at most twice. A choice of crossings is a walk if it is connected
//! and only its two ends have an odd number of them. So two choices for the swept edges have the same
//! future if they agree, for each cell on the frontier, on its parity and on which others it is joined to.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::Stops;
use super::order::{Edge, End, SLOTS};
use crate::search::{Limits, Stopped};

/// No layer may hold more than this share of all the states that are allowed. One that did would
/// be followed by many as large.
const LAYERS_AT_LEAST: u64 = 40;
/// What a state takes in the two layers that are held whole, with room for their tables to grow.
const LAYER_BYTES: usize = 128;

/// All that the rest of the sweep needs to know of the choices so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct State {
    /// Per slot, 0 if the walk has not touched the cell. Else one more than its component's lowest slot.
    components: [u8; SLOTS],
    /// One bit per slot whose cell has an odd number of crossings.
    odd: u16,
    /// The walk's last cell lies behind the frontier.
    has_end: bool,
}

impl Hash for State {
    /// As one number, which is faster than field by field.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut bytes = [u8::from(self.has_end); 16];
        bytes[..SLOTS].copy_from_slice(&self.components);
        bytes[SLOTS..][..2].copy_from_slice(&self.odd.to_le_bytes());
        hasher.write_u128(u128::from_le_bytes(bytes));
    }
}

impl State {
    fn rename(&mut self, from: u8, to: u8) {
        self.components = self.components.map(|name| if name == from { to } else { name });
    }

    fn cross(&mut self, edge: &Edge, times: u8) {
        let [first, second] = edge.map(|End { slot, .. }| {
            self.odd ^= u16::from(times % 2) << slot;
            let component = &mut self.components[slot as usize];
            if *component == 0 {
                *component = slot + 1;
            }
            *component
        });
        self.rename(first.max(second), first.min(second));
    }

    /// Empties a slot. Returns whether that leaves its component with no cell on the frontier.
    fn forget(&mut self, slot: u8) -> bool {
        self.odd &= !(1 << slot);
        let component = std::mem::take(&mut self.components[slot as usize]);
        if component != slot + 1 {
            return false;
        }
        let lowest = self.components.iter().position(|&name| name == component);
        lowest.inspect(|&lowest| self.rename(component, lowest as u8 + 1)).is_none()
    }
}

/// A state, and the cheapest way to it. Costs are doubled: a step costs what its second cell does, so
/// that charging each edge for both its cells, and the walk for its last, is right but for a constant.
#[derive(Clone, Copy, Default)]
struct Partial {
    state: State,
    cost: u32,
}

/// How a state was reached: its parent's number in the layer before, and the edge's crossings.
#[derive(Clone, Copy)]
struct Choice(u32);

impl Choice {
    fn new(parent: usize, times: u8) -> Self {
        Self((parent as u32) << 2 | u32::from(times))
    }

    fn parent(self) -> usize {
        (self.0 >> 2) as usize
    }

    fn times(self) -> usize {
        (self.0 & 3) as usize
    }
}

enum Outcome {
    Open(Partial),
    /// The walk is cut off from the rest of the board, so it takes no further edge.
    Closed(u32),
}

/// What comes of crossing an edge so many times. `None` if no walk can.
fn extend(stops: &Stops, mut partial: Partial, edge: &Edge, times: u8) -> Option<Outcome> {
    let cost_of = |end: &End| u32::from(stops.grid.cost(end.cell as usize));
    let state = &mut partial.state;
    if times > 0 {
        state.cross(edge, times);
        partial.cost += u32::from(times) * edge.iter().map(cost_of).sum::<u32>();
    }
    let mut closed = 0;
    for end in edge.iter().filter(|end| end.leaves) {
        let is_stop = stops.is_stop.contains(end.cell as usize);
        if is_stop && state.components[end.slot as usize] == 0 {
            return None;
        }
        let is_odd = state.odd >> end.slot & 1 == 1;
        if is_odd != (end.cell as usize == stops.start()) {
            if state.has_end || !is_stop {
                return None;
            }
            state.has_end = true;
            partial.cost += cost_of(end);
        }
        closed += u8::from(state.forget(end.slot));
    }
    match closed {
        0 => Some(Outcome::Open(partial)),
        1 if state.components == [0; SLOTS] => Some(Outcome::Closed(partial.cost)),
        _ => None,
    }
}

/// The states after one more edge.
#[derive(Default)]
struct Layer {
    partials: Vec<Partial>,
    choices: Vec<Choice>,
    numbers: FxHashMap<State, u32>,
}

impl Layer {
    fn offer(&mut self, partial: Partial, choice: Choice) {
        match self.numbers.entry(partial.state) {
            Entry::Vacant(entry) => {
                entry.insert(self.partials.len() as u32);
                self.partials.push(partial);
                self.choices.push(choice);
            }
            Entry::Occupied(entry) => {
                let number = *entry.get() as usize;
                if partial.cost < self.partials[number].cost {
                    self.partials[number] = partial;
                    self.choices[number] = choice;
                }
            }
        }
    }
}

/// The edges of a shortest walk, each as often as it is crossed. `None` if there are too many states.
pub fn cheapest_crossings(
    stops: &Stops,
    edges: &[Edge],
    most_states: u64,
    expanded: &mut u64,
    limits: &Limits,
) -> Result<Option<Vec<[u32; 2]>>, Stopped> {
    // A stop cannot leave the frontier untouched, so a walk that closes after the last has left is whole.
    let is_stop_leaving = |end: &End| end.leaves && stops.is_stop.contains(end.cell as usize);
    let last_stop = edges.iter().rposition(|edge| edge.iter().any(is_stop_leaving)).unwrap_or(0);

    let expanded_before = *expanded;
    let mut partials = vec![Partial::default()];
    let mut history: Vec<Box<[Choice]>> = Vec::new();
    let mut best: Option<(u32, usize, Choice)> = None;
    for (number, edge) in edges.iter().enumerate() {
        let states = *expanded - expanded_before;
        let bytes = states as usize * size_of::<Choice>() + partials.len() * LAYER_BYTES;
        if states.max(LAYERS_AT_LEAST * partials.len() as u64) > most_states
            || limits.check_memory(bytes).is_err()
        {
            return Ok(None);
        }
        let mut layer = Layer::default();
        layer.numbers.reserve(partials.len());
        for (parent, &partial) in partials.iter().enumerate() {
            if parent % 4096 == 0 {
                limits.check(*expanded + parent as u64)?;
            }
            for times in 0..=2 {
                let choice = Choice::new(parent, times);
                match extend(stops, partial, edge, times) {
                    Some(Outcome::Open(next)) => layer.offer(next, choice),
                    Some(Outcome::Closed(cost))
                        if number >= last_stop && best.is_none_or(|best| cost < best.0) =>
                    {
                        best = Some((cost, number, choice));
                    }
                    _ => {}
                }
            }
        }
        *expanded += partials.len() as u64;
        limits.monitor.add_nodes(partials.len() as u64);
        partials = layer.partials;
        history.push(layer.choices.into());
    }
    Ok(best.map(|(_, number, choice)| trace_back(&edges[..=number], &history, choice)))
}

fn trace_back(edges: &[Edge], history: &[Box<[Choice]>], mut choice: Choice) -> Vec<[u32; 2]> {
    let mut crossings = Vec::new();
    for (number, edge) in edges.iter().enumerate().rev() {
        crossings.extend(std::iter::repeat_n(edge.map(|end| end.cell), choice.times()));
        if number > 0 {
            choice = history[number - 1][choice.parent()];
        }
    }
    crossings
}
