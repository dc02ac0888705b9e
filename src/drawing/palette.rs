//! The colours of the product.

use super::Colour;

const fn rgb(hex: u32) -> Colour {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8, 255]
}

pub const GROUND: Colour = rgb(0x060919);
pub const WALL_BODY: Colour = rgb(0x0d1540);
pub const WALL_EDGE: Colour = rgb(0x5585ff);
pub const WALL_GLOW: Colour = rgb(0x2f5bff);
pub const FOOD: Colour = rgb(0xffe2b8);
/// Walls and food on a board too large to draw in detail.
pub const DISTANT_WALL: Colour = rgb(0x2444b8);
pub const DISTANT_FOOD: Colour = rgb(0x4a4034);
pub const PACMAN: Colour = rgb(0xffd43b);
pub const SCARED: Colour = rgb(0x3550f0);
pub const WHITE: Colour = rgb(0xf4f6ff);
pub const PUPIL: Colour = rgb(0x141c5c);
pub const GOOD: Colour = rgb(0x5ee0a0);
pub const BAD: Colour = rgb(0xff6b7f);
pub const CYAN: Colour = rgb(0x4fd8ee);
pub const VIOLET: Colour = rgb(0xb592ff);
pub const ORANGE: Colour = rgb(0xffa552);
pub const EXPLORED: Colour = rgb(0x35256b);
pub const WATER: Colour = rgb(0x0b3a5e);
pub const FRONTIER: Colour = rgb(0x14707c);

/// A ghost's own colour, by its place in the order of play.
pub fn ghost(index: usize) -> Colour {
    [rgb(0xff5468), CYAN, rgb(0xff9ad5), ORANGE, GOOD, VIOLET][index % 6]
}
