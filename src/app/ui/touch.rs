//! Fingers. egui takes the first for a pointer, and this adds swipes and tells a pinch from a tap.

use bevy::prelude::{App, IntoScheduleConfigs, Result};
use bevy_egui::egui::{Context, Event, Id, LayerId, Pos2, Rect, TouchPhase, Vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::Layer;
use crate::grid::Direction;

/// How far a finger moves, in points, to make a swipe.
const SWIPE: f32 = 22.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, follow_fingers.before(Layer::Sidebar));
}

/// It is kept in egui's context, where every widget can ask.
#[derive(Clone, Copy, Default)]
struct Fingers {
    /// The last input was a touch.
    are_used: bool,
    down: u32,
    /// Two were down at once, at some time since the first came down.
    have_pinched: bool,
    /// Where the first came down, and where its last swipe ended.
    began: Pos2,
    swipe_from: Pos2,
    /// The swipe of this frame.
    swipe: Option<Direction>,
}

impl Fingers {
    fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    fn store(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    fn touch(&mut self, phase: TouchPhase, at: Pos2) {
        if phase == TouchPhase::Start && self.down == 0 {
            *self = Self { are_used: true, down: 1, began: at, swipe_from: at, ..Self::default() };
        } else if phase == TouchPhase::Start {
            self.down += 1;
            self.have_pinched = true;
        } else if !self.have_pinched && at.distance(self.swipe_from) >= SWIPE {
            self.swipe = Some(direction_of(at - self.swipe_from));
            self.swipe_from = at;
        }
        if matches!(phase, TouchPhase::End | TouchPhase::Cancel) {
            self.down = self.down.saturating_sub(1);
        }
    }
}

fn direction_of(offset: Vec2) -> Direction {
    match (offset.x.abs() > offset.y.abs(), offset.x > 0.0, offset.y > 0.0) {
        (true, true, _) => Direction::East,
        (true, false, _) => Direction::West,
        (false, _, true) => Direction::South,
        (false, _, false) => Direction::North,
    }
}

fn follow_fingers(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    let mut fingers = Fingers { swipe: None, ..Fingers::of(context) };
    context.input(|input| {
        let mut is_touched = input.any_touches();
        for event in &input.events {
            if let Event::Touch { phase, pos, .. } = *event {
                fingers.touch(phase, pos);
                is_touched = true;
            }
        }
        if !is_touched && input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))) {
            fingers = Fingers::default();
        }
    });
    fingers.store(context);
    Ok(())
}

/// For a device that is mainly used by touch: it gets larger controls, and words about fingers.
#[cfg(any(test, target_family = "wasm"))]
pub fn prefer(context: &Context) {
    Fingers { are_used: true, ..Fingers::default() }.store(context);
    context.all_styles_mut(|style| {
        style.spacing.interact_size.y = 34.0;
        style.spacing.button_padding = Vec2::new(10.0, 6.0);
        style.interaction.interact_radius = 8.0;
    });
}

pub fn is_used(context: &Context) -> bool {
    Fingers::of(context).are_used
}

/// The wording that suits how the user is working.
pub fn wording<'a>(context: &Context, for_keys: &'a str, for_fingers: &'a str) -> &'a str {
    if is_used(context) { for_fingers } else { for_keys }
}

/// Whether what egui takes for a click or a drag is one finger of a pinch.
pub fn is_pinch(context: &Context) -> bool {
    Fingers::of(context).have_pinched
}

/// This frame's swipe, if its finger came down in `area`. A finger can make several without lifting.
pub fn swipe(context: &Context, area: Rect) -> Option<Direction> {
    let fingers = Fingers::of(context);
    let is_uncovered =
        context.layer_id_at(fingers.began).is_none_or(|layer| layer == LayerId::background());
    fingers.swipe.filter(|_| area.contains(fingers.began) && is_uncovered)
}
