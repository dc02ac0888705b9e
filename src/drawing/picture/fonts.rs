//! Text as outlines, in the window's own fonts.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, OutlineBuilder};

use crate::Result;
use crate::support::error::{error, excerpt};

/// The first that has a character draws it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fonts(Vec<Cow<'static, [u8]>>);

impl Fonts {
    /// A web worker has none, which would add to the download. The page sends them along.
    pub fn built_in() -> Self {
        use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
        if cfg!(all(target_family = "wasm", not(feature = "gui"))) {
            return Self(Vec::new());
        }
        Self(vec![UBUNTU_LIGHT.into(), HACK_REGULAR.into()])
    }

    pub(super) fn faces(&self) -> Faces<'_> {
        Faces(self.0.iter().filter_map(|bytes| Face::parse(bytes, 0).ok()).collect())
    }
}

pub(super) struct Faces<'a>(Vec<Face<'a>>);

impl Faces<'_> {
    /// A line of text whose baseline starts at the origin, and its width.
    pub fn outline(&self, text: &str, size: f32) -> Result<(Option<Path>, f32)> {
        let mut pen = GlyphPen { path: PathBuilder::new(), left: 0.0, scale: 1.0 };
        for symbol in text.chars() {
            let found = self.0.iter().find_map(|face| Some((face, face.glyph_index(symbol)?)));
            let (face, glyph) = found.ok_or_else(|| {
                error!(
                    "the font for a PNG has no {symbol:?}, which \"{}\" needs; save it as SVG",
                    excerpt(text)
                )
            })?;
            pen.scale = size / f32::from(face.units_per_em());
            face.outline_glyph(glyph, &mut pen);
            pen.left += pen.scale * f32::from(face.glyph_hor_advance(glyph).unwrap_or(0));
        }
        Ok((pen.path.finish(), pen.left))
    }
}

/// Takes a glyph from a font's units, in which y points up, to its place in the line.
struct GlyphPen {
    path: PathBuilder,
    left: f32,
    scale: f32,
}

impl GlyphPen {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.left + self.scale * x, -self.scale * y)
    }
}

impl OutlineBuilder for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.0, to.1);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.0, to.1);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (via, to) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(via.0, via.1, to.0, to.1);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(first.0, first.1, second.0, second.1, to.0, to.1);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
