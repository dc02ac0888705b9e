//! A page as PNG.

use std::io::{BufRead, Seek};

use tiny_skia::{ColorU8, Pixmap, PixmapPaint, Transform};

use super::fonts::{Faces, Fonts};
use super::page::{Mosaic, Page};
use crate::drawing::diagram::{Item, NO_PEN, Text, pen};
use crate::drawing::palette::{self, Theme};
use crate::drawing::raster::{Raster, ink};
use crate::{Error, Result};

/// The note by which we know our own files.
const SOFTWARE: (&str, &str) = ("Software", "Plyground");
/// A page has two pixels to a point, to stay sharp on a slide, unless that makes more than these.
const USUAL_PIXELS: f32 = 16e6;
/// Browsers and slide programs refuse a longer side.
const LONGEST_SIDE: f32 = 16_000.0;

pub fn write(page: &Page, theme: Theme, fonts: &Fonts) -> Result<Vec<u8>> {
    let sharpest = if 4.0 * page.size.x * page.size.y <= USUAL_PIXELS { 2.0 } else { 1.0 };
    let zoom = (LONGEST_SIDE / page.size.max_elem()).min(sharpest);
    let size = (page.size * zoom).ceil();
    let mut pixels =
        Pixmap::new(size.x as u32, size.y as u32).expect("a page is never empty or vast");
    pixels.fill(ink(theme.apply(palette::GROUND)));
    for mosaic in &page.mosaics {
        let (corner, side) =
            (mosaic.rect.min * zoom, zoom * mosaic.rect.width() / mosaic.columns as f32);
        let transform = Transform::from_row(side, 0.0, 0.0, side, corner.x, corner.y);
        pixels.draw_pixmap(
            0,
            0,
            pixels_of(mosaic, theme).as_ref(),
            &PixmapPaint::default(),
            transform,
            None,
        );
    }
    let faces = fonts.faces();
    let mut raster = Raster { pixels: &mut pixels, zoom, theme };
    for item in &page.diagram.items {
        match item {
            Item::Text(text) => write_text(&mut raster, text, &faces)?,
            shape => raster.paint(shape),
        }
    }
    encode(&pixels)
}

fn write_text(raster: &mut Raster, text: &Text, faces: &Faces) -> Result<()> {
    let (outline, width) = faces.outline(&text.text, text.size)?;
    if text.has_plate {
        let (rect, rounding) = (text.rect(width), 0.3 * text.size);
        raster.paint(&Item::Rectangle { rect, rounding, fill: palette::GROUND, pen: NO_PEN });
    }
    let start =
        Transform::from_translate(text.at.x - text.align.to_factor() * width, text.baseline());
    // The font is too light for a projector, so its outline is stroked as well.
    let weight = pen(0.022 * text.size, text.colour);
    raster.shape(outline.and_then(|outline| outline.transform(start)), text.colour, weight);
    Ok(())
}

/// On the ground's colour, so that it is opaque.
pub(super) fn pixels_of(mosaic: &Mosaic, theme: Theme) -> Pixmap {
    let rows = mosaic.cells.len() as u32 / mosaic.columns;
    let mut pixels = Pixmap::new(mosaic.columns, rows).expect("a grid is never empty or vast");
    let (ground, mut themed) = (theme.apply(palette::GROUND), theme.applier());
    for (pixel, &cell) in pixels.pixels_mut().iter_mut().zip(&mosaic.cells) {
        let colour = themed(cell).map(u32::from);
        let blend = |part: usize| {
            ((colour[part] * colour[3] + u32::from(ground[part]) * (255 - colour[3])) / 255) as u8
        };
        *pixel = ColorU8::from_rgba(blend(0), blend(1), blend(2), u8::MAX).premultiply();
    }
    pixels
}

/// The pixels must be opaque.
pub(super) fn encode(pixels: &Pixmap) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    if pixels.pixels().len() as f32 > USUAL_PIXELS {
        encoder.set_compression(png::Compression::Fast);
    }
    let written = encoder
        .add_text_chunk(SOFTWARE.0.to_owned(), SOFTWARE.1.to_owned())
        .and_then(|()| encoder.write_header()?.write_image_data(pixels.data()));
    written.map_err(|cause| Error::new(cause.to_string()))?;
    Ok(bytes)
}

/// Whether we made this file: it has our note, and none of the details that an image editor adds.
pub fn is_our_png(file: impl BufRead + Seek) -> bool {
    let Ok(reader) = png::Decoder::new(file).read_info() else { return false };
    let info = reader.info();
    let mut notes = info
        .uncompressed_latin1_text
        .iter()
        .map(|note| (note.keyword.as_str(), note.text.as_str()));
    notes.next() == Some(SOFTWARE)
        && notes.next().is_none()
        && info.pixel_dims.is_none()
        && info.srgb.is_none()
        && info.icc_profile.is_none()
        && info.source_chromaticities.is_none()
}
