//! How a search for a chain spread: its layers, each with its size and a few of its people.

use serde::{Deserialize, Serialize};

use super::{Cast, Person};

/// How many people of a layer are named.
const MOST_NAMED: usize = 6;

/// A person whom a search has come to.
#[derive(Clone, Copy)]
pub struct Reached {
    pub person: Person,
    /// The co-star who led here, by their place among those reached. An end of the search has none.
    pub through: Option<u32>,
}

/// Those whom one end's search has reached in the same number of films.
#[derive(Serialize, Deserialize)]
pub struct Layer {
    /// 0 for the first person's search, and 1 for the second's.
    pub side: usize,
    pub depth: usize,
    pub size: usize,
    /// One who is on the chain is always among them.
    pub named: Vec<Member>,
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub person: Person,
    pub name: String,
    pub through: Option<Person>,
    pub is_on_chain: bool,
}

/// The layers in the order that they were made. Breadth-first search finishes each before the next.
pub fn layers(cast: &Cast, reached: &[Reached], chain: &[Person]) -> Vec<Layer> {
    let mut layers: Vec<Layer> = Vec::new();
    let mut layer_of: Vec<u32> = Vec::with_capacity(reached.len());
    for &Reached { person, through } in reached {
        let parent = through.map(|parent| &layers[layer_of[parent as usize] as usize]);
        let (side, depth) = parent.map_or((layers.len(), 0), |layer| (layer.side, layer.depth + 1));
        if layers.last().is_none_or(|last| (last.side, last.depth) != (side, depth)) {
            layers.push(Layer { side, depth, size: 0, named: Vec::new() });
        }
        let last = layers.len() - 1;
        layer_of.push(last as u32);
        let layer = &mut layers[last];
        layer.size += 1;
        let place = if side == 0 { Some(depth) } else { chain.len().checked_sub(depth + 1) };
        let is_on_chain = place.and_then(|place| chain.get(place)) == Some(&person);
        if is_on_chain || layer.named.len() < MOST_NAMED {
            layer.named.truncate(MOST_NAMED - 1);
            let through = through.map(|parent| reached[parent as usize].person);
            layer.named.push(Member {
                person,
                name: cast.person(person)[1].to_owned(),
                through,
                is_on_chain,
            });
        }
    }
    layers
}
