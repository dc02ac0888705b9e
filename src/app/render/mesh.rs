//! The product's shapes as triangles, with soft edges that need no multisampling.

use bevy::asset::RenderAssetUsages;
use bevy::color::{ColorToComponents, ColorToPacked, LinearRgba, Srgba};
use bevy::mesh::{Indices, Mesh, PrimitiveTopology};
use bevy_egui::egui::epaint::{self, PathShape, TessellationOptions, Tessellator};
use bevy_egui::egui::{Color32, Painter, Pos2, Stroke, pos2, vec2};

use crate::app::ui::theme;
use crate::drawing::palette::Theme;
use crate::drawing::{Paint, Shape};

fn outline(shape: &Shape, points: Vec<Pos2>, scale: f32, colour: Color32) -> PathShape {
    match shape.paint {
        Paint::Fill | Paint::Tile => PathShape::convex_polygon(points, colour, Stroke::NONE),
        Paint::Line(width) => PathShape::line(points, Stroke::new(width * scale, colour)),
        Paint::Loop(width) => PathShape::closed_line(points, Stroke::new(width * scale, colour)),
    }
}

/// Paints shapes straight into the interface, for icons and previews.
pub fn paint(painter: &Painter, shapes: impl IntoIterator<Item = Shape>, origin: Pos2, scale: f32) {
    for shape in shapes {
        let points = shape.points.iter().map(|&[x, y]| origin + vec2(x, -y) * scale).collect();
        let colour = theme::colour(shape.colour);
        match shape.paint {
            Paint::Tile => painter.add(triangle_fan(points, colour)),
            _ => painter.add(outline(&shape, points, scale, colour)),
        };
    }
}

pub fn triangle_fan(points: Vec<Pos2>, colour: Color32) -> epaint::Mesh {
    let mut mesh = epaint::Mesh::default();
    (2..points.len() as u32).for_each(|last| mesh.add_triangle(0, last - 1, last));
    points.into_iter().for_each(|point| mesh.colored_vertex(point, colour));
    mesh
}

/// A mesh whose edges fade over one pixel when a cell is `pixels` wide, or `None` if there is nothing to draw.
pub fn build(shapes: &[Shape], pixels: f32, theme: Theme) -> Option<Mesh> {
    let mut themed = theme.applier();
    let options = TessellationOptions { coarse_tessellation_culling: false, ..Default::default() };
    let mut soft = Tessellator::new(1.0, options, [1, 1], Vec::new());
    let mut hard = Tessellator::new(
        1.0,
        TessellationOptions { feathering: false, ..options },
        [1, 1],
        Vec::new(),
    );
    let (mut triangles, mut colours) = (epaint::Mesh::default(), Vec::new());
    for shape in shapes {
        // Tessellated in white, so that a vertex's opacity is its coverage.
        let path = outline(
            shape,
            shape.points.iter().map(|&[x, y]| pos2(x, y) * pixels).collect(),
            pixels,
            Color32::WHITE,
        );
        if shape.paint == Paint::Tile { &mut hard } else { &mut soft }
            .tessellate_path(&path, &mut triangles);
        let [red, green, blue, alpha] =
            LinearRgba::from(Srgba::from_u8_array(themed(shape.colour))).to_f32_array();
        colours.extend(
            triangles.vertices[colours.len()..]
                .iter()
                .map(|vertex| [red, green, blue, alpha * f32::from(vertex.color.a()) / 255.0]),
        );
    }
    let positions: Vec<[f32; 3]> = triangles
        .vertices
        .iter()
        .map(|vertex| [vertex.pos.x / pixels, vertex.pos.y / pixels, 0.0])
        .collect();
    (!positions.is_empty()).then(|| {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
            .with_inserted_indices(Indices::U32(triangles.indices))
    })
}
