//! A search spreading layer by layer: one column for each, from the two ends inwards.

use bevy_egui::egui::{Pos2, Rect, Ui, Vec2, pos2, vec2};

use crate::app::ui::view::{LeftButton, View, Viewport};
use crate::app::ui::{diagram, room};
use crate::degrees::spread::{Layer, Member};
use crate::drawing::diagram::{Diagram, Text, pen};
use crate::drawing::{Colour, palette};
use crate::jobs::ChainOfNames;
use crate::support::text::{count, plural};

/// The room for one name.
const CELL: Vec2 = Vec2::new(2.2, 1.3);
const SIDE_COLOURS: [Colour; 2] = [palette::CYAN, palette::ORANGE];

/// The layers that are there from the start.
fn ends(chain: &ChainOfNames) -> usize {
    chain.layers.iter().take_while(|layer| layer.depth == 0).count()
}

/// One for each further layer, and one for the chain.
pub fn steps(chain: &ChainOfNames) -> usize {
    chain.layers.len() - ends(chain) + 1
}

fn people(number: usize) -> String {
    if number == 1 { "1 person".to_owned() } else { format!("{} people", count(number as u64)) }
}

pub fn sentence(chain: &ChainOfNames, step: usize) -> String {
    let end = |side: usize| &chain.layers[side].named[0].name;
    let is_two_ended = ends(chain) == 2;
    if step >= steps(chain) {
        let result =
            if chain.links.is_some() { "found this chain" } else { "ran out of new people" };
        return format!(
            "The search expanded {}, and {result}. Press Play to watch it spread.",
            people(chain.expanded as usize)
        );
    } else if step == 0 && is_two_ended {
        return format!(
            "One search starts at {}, and another at {}. The one with the smaller frontier goes next.",
            end(0),
            end(1)
        );
    } else if step == 0 {
        return format!("The search starts at {}.", end(0));
    }
    let layer = &chain.layers[ends(chain) + step - 1];
    let reach = format!(
        "The search from {} reaches {}, {} away.",
        end(layer.side),
        people(layer.size),
        plural(layer.depth, "film")
    );
    let is_last = step + 1 == steps(chain);
    match layer.named.iter().find(|member| member.is_on_chain).filter(|_| is_last) {
        Some(member) if is_two_ended => {
            format!("{reach} The other search has reached {} too, so they have met.", member.name)
        }
        Some(member) => format!("{reach} That takes it to {}, so it stops.", member.name),
        None => reach,
    }
}

/// Where the layers lie.
struct Columns<'a> {
    layers: &'a [Layer],
    count: usize,
    /// On an upright phone, the layers are rows.
    are_rows: bool,
}

impl Columns<'_> {
    /// `row` counts from the middle of the layer.
    fn point(&self, layer: &Layer, row: f32) -> Pos2 {
        let column =
            if layer.side == 0 { layer.depth } else { self.count - 1 - layer.depth } as f32;
        if self.are_rows {
            pos2(row * CELL.x, -1.2 * column * CELL.y)
        } else {
            pos2(column * CELL.x, -row * CELL.y)
        }
    }

    fn point_of(&self, layer: &Layer, index: usize) -> Pos2 {
        self.point(layer, index as f32 - (layer.named.len() - 1) as f32 / 2.0)
    }

    /// Where a layer's size is written.
    fn heading(&self, layer: &Layer) -> Pos2 {
        let tallest = self.layers.iter().map(|layer| layer.named.len()).max().unwrap_or(1);
        self.point(layer, -(tallest as f32) / 2.0 - 0.5)
    }

    fn find(&self, layer: &Layer, is_it: impl Fn(&Member) -> bool) -> Option<Pos2> {
        Some(self.point_of(layer, layer.named.iter().position(is_it)?))
    }
}

pub fn show(root: &mut Ui, view: &mut View, chain: &ChainOfNames, step: usize) {
    let columns = Columns {
        layers: &chain.layers,
        count: chain.layers.len(),
        are_rows: room::is_narrow(root.ctx()),
    };
    let corners = chain
        .layers
        .iter()
        .flat_map(|layer| [columns.heading(layer), columns.point_of(layer, layer.named.len() - 1)]);
    view.bounds = Rect::from_points(&corners.collect::<Vec<_>>()).expand2(vec2(1.2, 0.9));
    let area = view.show(root, LeftButton::Pans);
    let shown = &chain.layers[..ends(chain) + step];
    let is_complete = shown.len() == chain.layers.len();
    let mut picture = Diagram::default();
    draw_films(&mut picture, area.viewport, &columns, shown, is_complete);
    for layer in shown {
        draw_layer(&mut picture, area.viewport, &columns, layer, is_complete);
    }
    diagram::paint(&area.painter, picture);
}

fn draw_films(
    picture: &mut Diagram,
    viewport: Viewport,
    columns: &Columns,
    shown: &[Layer],
    is_complete: bool,
) {
    let place = |point: Pos2| viewport.place(point.into());
    for (number, layer) in shown.iter().enumerate() {
        let Some(before) = shown[..number].iter().rfind(|before| before.side == layer.side) else {
            continue;
        };
        for (index, member) in layer.named.iter().enumerate() {
            let Some(from) = columns.find(before, |other| Some(other.person) == member.through)
            else {
                continue;
            };
            let ink = if is_complete && member.is_on_chain {
                pen(3.0, palette::PACMAN)
            } else {
                pen(1.2, palette::FAINT)
            };
            picture.line([place(from), place(columns.point_of(layer, index))], ink);
        }
    }
    let front = |side| {
        columns.find(shown.iter().rfind(|layer| layer.side == side)?, |member| member.is_on_chain)
    };
    if let (true, Some(one), Some(other)) = (is_complete, front(0), front(1)) {
        picture.dashed_line([place(one), place(other)], pen(3.0, palette::PACMAN));
    }
}

fn draw_layer(
    picture: &mut Diagram,
    viewport: Viewport,
    columns: &Columns,
    layer: &Layer,
    is_complete: bool,
) {
    let (scale, colour) = (viewport.scale, SIDE_COLOURS[layer.side]);
    let (size, width) = ((0.26 * scale).clamp(10.0, 22.0), 0.94 * CELL.x * scale);
    let heading = viewport.place(columns.heading(layer).into());
    let distance = if layer.depth == 0 {
        ["from", "to"][layer.side].to_owned()
    } else {
        plural(layer.depth, "film")
    };
    picture.write(Text::new(heading, distance, size, colour).within(width));
    if layer.depth > 0 {
        picture.write(
            Text::new(heading + vec2(0.0, 1.2 * size), people(layer.size), size, palette::MUTED)
                .within(width),
        );
    }
    for (index, member) in layer.named.iter().enumerate() {
        let at = viewport.place(columns.point_of(layer, index).into());
        let rim = if is_complete && member.is_on_chain {
            pen(3.0, palette::PACMAN)
        } else {
            pen(0.0, palette::CLEAR)
        };
        picture.circle(at, 0.16 * scale, colour, rim);
        let name =
            Text::new(at + vec2(0.0, 0.2 * scale + 0.6 * size), &member.name, size, palette::TEXT);
        picture.write(name.on_plate().shortened_to(width));
    }
}
