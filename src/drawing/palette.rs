//! The colours of the product. Everything is drawn in the dark theme's, and a [`Theme`] exchanges
//! them on the way out.

use serde::{Deserialize, Serialize};

use super::Colour;

const fn rgb(hex: u32) -> Colour {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8, 255]
}

macro_rules! colours {
    ($($(#[$about:meta])* $name:ident = $dark:literal, $light:literal;)*) => {
        $($(#[$about])* pub const $name: Colour = rgb($dark);)*

        /// Each colour, and what it becomes in the light theme.
        const PAIRS: &[(Colour, Colour)] = &[$(($name, rgb($light))),*];
    };
}

colours! {
    GROUND = 0x060919, 0xffffff;
    SIDEBAR = 0x0a0e24, 0xe9ecf7;
    PANEL = 0x0f1430, 0xf4f6fc;
    RAISED = 0x1b234c, 0xe2e7f6;
    CONTROL = 0x212a5a, 0xd9dff3;
    HOVERED = 0x2a3570, 0xc9d2f0;
    SELECTED = 0x3352c4, 0xa6bcff;
    SHADOW = 0x000000, 0x000000;
    TEXT = 0xe6eaff, 0x161b3a;
    MUTED = 0x959fcc, 0x4d577f;
    FAINT = 0x4a5486, 0xa2aac9;
    /// The strongest contrast with the ground.
    WHITE = 0xf4f6ff, 0x0b0e24;

    WALL_BODY = 0x0d1540, 0xdde6ff;
    WALL_EDGE = 0x5585ff, 0x2a52d6;
    WALL_GLOW = 0x2f5bff, 0x6f92ff;
    FOOD = 0xffe2b8, 0x8a5a1e;
    /// Walls and food on a board too large to draw in detail.
    DISTANT_WALL = 0x2444b8, 0x3b57b5;
    DISTANT_FOOD = 0x4a4034, 0xe0cba8;
    PACMAN = 0xffd43b, 0xc98600;
    SCARED = 0x3550f0, 0x8ea2ff;
    EYE = 0xf4f6fa, 0xffffff;
    PUPIL = 0x141c5c, 0x141c5c;

    GOOD = 0x5ee0a0, 0x0a8249;
    BAD = 0xff6b7f, 0xcf1f3e;
    CYAN = 0x4fd8ee, 0x077f9b;
    VIOLET = 0xb592ff, 0x6a3fd0;
    ORANGE = 0xffa552, 0xc85a00;
    RED = 0xff5468, 0xe82c45;
    PINK = 0xff9ad5, 0xd9489f;

    WATER = 0x0b3a5e, 0xc4e2f7;
    ROUGH = 0x8a5a22, 0xcf9c55;
    FRONTIER = 0x14707c, 0xb4ecf2;
    EXPLORED_1 = 0x211848, 0xf1ebfe;
    EXPLORED_2 = 0x30215f, 0xe6dcfc;
    EXPLORED_3 = 0x402a79, 0xdaccfa;
    EXPLORED_4 = 0x513493, 0xcdbaf7;
    EXPLORED_5 = 0x643eac, 0xbfa6f3;
    EXPLORED_6 = 0x7949c6, 0xb090ef;
}

pub const CLEAR: Colour = [0; 4];

/// For what a search has expanded, from its first state to its latest.
pub const EXPLORED: [Colour; 6] =
    [EXPLORED_1, EXPLORED_2, EXPLORED_3, EXPLORED_4, EXPLORED_5, EXPLORED_6];

/// A ghost's own colour, by its place in the order of play.
pub fn ghost(index: usize) -> Colour {
    [RED, CYAN, PINK, ORANGE, GOOD, VIOLET][index % 6]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Dark,
    /// For print, and for a projector in a bright room.
    Light,
}

impl Theme {
    /// A colour that is not in the palette counts as the nearest one that is. It keeps its opacity.
    pub fn apply(self, colour: Colour) -> Colour {
        if self == Self::Dark {
            return colour;
        }
        let distance = |(dark, _): &&(Colour, Colour)| -> u32 {
            (0..3).map(|part| u32::from(dark[part].abs_diff(colour[part])).pow(2)).sum()
        };
        let [red, green, blue, _] = PAIRS.iter().min_by_key(distance).map_or(colour, |pair| pair.1);
        [red, green, blue, colour[3]]
    }

    /// The same for very many colours, of which few differ.
    pub fn applier(self) -> impl FnMut(Colour) -> Colour {
        let mut known = rustc_hash::FxHashMap::default();
        move |colour| match self {
            Self::Dark => colour,
            Self::Light => *known.entry(colour).or_insert_with(|| self.apply(colour)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the Web Content Accessibility Guidelines measure it.
    fn contrast(one: Colour, other: Colour) -> f32 {
        let light = |colour: Colour| {
            let linear =
                |part: usize| ((f32::from(colour[part]) / 255.0 + 0.055) / 1.055).powf(2.4);
            0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2) + 0.05
        };
        (light(one) / light(other)).max(light(other) / light(one))
    }

    #[test]
    fn each_colour_has_its_own_light_twin_and_text_can_be_read_in_both_themes() {
        PAIRS.iter().for_each(|&(dark, light)| assert_eq!(Theme::Light.apply(dark), light));
        for theme in [Theme::Dark, Theme::Light] {
            let on = |ink, ground| contrast(theme.apply(ink), theme.apply(ground));
            for ink in [TEXT, MUTED, GOOD, BAD, CYAN, VIOLET] {
                assert!(on(ink, GROUND) >= 4.5, "{ink:?} in {theme:?}");
            }
            for ground in [SELECTED, FRONTIER, EXPLORED_6, ROUGH] {
                assert!(on(TEXT, ground) >= 4.5, "on {ground:?} in {theme:?}");
            }
        }
    }
}
