//! Panning and zooming, the same in every scene.

use bevy_egui::egui::{
    InputState, Key, Painter, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, vec2,
};

use super::keys::pressed;
use super::touch;
use crate::drawing::Point;
use crate::drawing::viewport::LARGEST_SCALE;
pub use crate::drawing::viewport::{Viewport, around};

/// A finger edits only after this many seconds, in case a second one is coming for a pinch.
const PINCH_DELAY: f64 = 0.12;

/// Where the user is looking.
pub struct View {
    rect: Rect,
    screen: Rect,
    /// What there is to see, in the board's coordinates.
    pub bounds: Rect,
    /// The centre and scale, unless everything is fitted in.
    close_up: Option<(Pos2, f32)>,
    /// The user has set the zoom, so it is not chosen for them.
    zoomed_by_hand: bool,
    /// The largest scale that fitting uses.
    largest_fit: f32,
}

impl Default for View {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            screen: Rect::ZERO,
            bounds: around(1, 1),
            close_up: None,
            zoomed_by_hand: false,
            largest_fit: 120.0,
        }
    }
}

/// What a drag with the left button or one finger does. The other buttons and two fingers always pan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LeftButton {
    Pans,
    Edits,
}

/// A frame's view of a board: what to paint with, and what the pointer did.
pub struct BoardArea {
    pub viewport: Viewport,
    pub painter: Painter,
    pub response: Response,
}

impl BoardArea {
    /// Where the mouse is, or where a finger is or has just tapped.
    pub fn pointer(&self) -> Option<Pos2> {
        let pointer = self.response.hover_pos().or(self.response.interact_pointer_pos());
        pointer.filter(|_| !touch::is_pinch(&self.response.ctx))
    }

    pub fn is_clicked(&self) -> bool {
        self.response.clicked() && !touch::is_pinch(&self.response.ctx)
    }

    /// Where the left button went down and where the pointer is, from the press to the release.
    pub fn left_drag(&self) -> Option<LeftDrag> {
        let response = &self.response;
        let (is_down, origin) = response.ctx.input(|input| {
            (input.pointer.button_down(PointerButton::Primary), input.pointer.press_origin())
        });
        let goes_on = is_down && response.is_pointer_button_down_on();
        let ends = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
        let is_fresh = |input: &InputState| {
            input.pointer.press_start_time().is_some_and(|start| input.time - start < PINCH_DELAY)
        };
        if touch::is_pinch(&response.ctx) {
            return None;
        } else if goes_on && touch::is_used(&response.ctx) && response.ctx.input(is_fresh) {
            response.ctx.request_repaint();
            return None;
        }
        let to = response.interact_pointer_pos().filter(|_| goes_on || ends)?;
        Some(LeftDrag { from: origin.unwrap_or(to), to, goes_on })
    }
}

pub struct LeftDrag {
    /// Not to be relied on in the drag's last frame, unless that is also its first.
    pub from: Pos2,
    pub to: Pos2,
    pub goes_on: bool,
}

impl View {
    fn fitted(&self) -> Viewport {
        let viewport = Viewport::fitting(self.rect, self.bounds);
        Viewport { screen: self.screen, scale: viewport.scale.min(self.largest_fit), ..viewport }
    }

    pub fn viewport(&self) -> Viewport {
        self.close_up.map_or(self.fitted(), |(centre, scale)| Viewport {
            centre,
            scale,
            ..self.fitted()
        })
    }

    /// A view that fits things in at no more than `scale` points a cell.
    pub fn at_most(scale: f32) -> Self {
        Self { largest_fit: scale, ..Self::default() }
    }

    pub fn is_zoomed_by_hand(&self) -> bool {
        self.zoomed_by_hand
    }

    pub fn fit(&mut self) {
        self.close_up = None;
        self.zoomed_by_hand = false;
    }

    /// Keeps a point in view. A board that would fit only below `readable` points a cell is zoomed in on.
    pub fn follow(&mut self, point: Point, readable: f32) {
        if !self.zoomed_by_hand && self.rect.is_positive() {
            self.close_up =
                (self.fitted().scale < readable).then_some((point.into(), 2.0 * readable));
        }
        self.look_at(point.into(), self.viewport().scale);
    }

    /// Moves no further than keeps the board on the screen.
    fn look_at(&mut self, centre: Pos2, scale: f32) {
        let slack = ((self.bounds.size() - self.rect.size() / scale) / 2.0).max(Vec2::ZERO);
        let allowed = Rect::from_center_size(self.bounds.center(), 2.0 * slack);
        self.close_up = (scale > self.fitted().scale).then_some((allowed.clamp(centre), scale));
    }

    /// Takes the rest of `ui`.
    ///
    /// The viewport returned is the one that this frame's meshes were placed with, so text stays on them.
    pub fn show(&mut self, ui: &mut Ui, left_button: LeftButton) -> BoardArea {
        let viewport = self.viewport();
        self.rect = ui.available_rect_before_wrap();
        self.screen = ui.ctx().viewport_rect();
        let response = ui.interact(self.rect, ui.id().with("area"), Sense::CLICK | Sense::DRAG);
        let context = ui.ctx();
        let keys = f32::from(pressed(context, Key::Plus) || pressed(context, Key::Equals))
            - f32::from(pressed(context, Key::Minus));
        let pinch = context.multi_touch().filter(|pinch| {
            self.rect.contains(pinch.start_pos) && response.is_pointer_button_down_on()
        });
        let wheel = if response.hovered() {
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp())
        } else {
            1.0
        };
        let zoom = pinch.map_or(wheel, |pinch| pinch.zoom_delta) * 1.4_f32.powf(keys);
        let pans = left_button == LeftButton::Pans || !response.dragged_by(PointerButton::Primary);
        let drag = if pans { response.drag_delta() } else { Vec2::ZERO };
        let drag = pinch.map_or(drag, |pinch| pinch.translation_delta);
        if pressed(context, Key::F) {
            self.close_up = None;
            self.zoomed_by_hand = true;
        } else if zoom != 1.0 || drag != Vec2::ZERO {
            let scale = (viewport.scale * zoom).min(LARGEST_SCALE);
            let pointer = pinch.map(|pinch| pinch.center_pos).or(response.hover_pos());
            let anchor = Pos2::from(viewport.point(pointer.unwrap_or(self.rect.center())));
            let drag = drag / scale;
            self.look_at(
                anchor
                    + (viewport.centre - anchor) * (viewport.scale / scale)
                    + vec2(-drag.x, drag.y),
                scale,
            );
            self.zoomed_by_hand = true;
        }
        if self.viewport() != viewport {
            context.request_repaint();
        }
        BoardArea { viewport, painter: ui.painter_at(self.rect), response }
    }
}
