//! Finding each label a place where it covers no edge and no other label.

use emath::{Pos2, Rect, Vec2};

use super::MOST_AVOIDED;
use super::route::Route;
use crate::drawing::diagram::Text;

pub struct Placer<'a> {
    /// What can be seen.
    pub room: Rect,
    pub routes: &'a [Route<'a>],
    pub taken: Vec<Rect>,
}

impl Placer<'_> {
    /// On an edge, as near its middle as there is room.
    pub fn along(&mut self, route: &Route, label: Text) -> Text {
        let others = self.routes.iter().filter(|other| !std::ptr::eq(*other, route));
        self.place(label, &[0.5, 0.38, 0.62, 0.27, 0.72, 0.17].map(|share| route.at(share)), others)
    }

    /// From a state's centre to its rim: on the given side, unless something lies there.
    pub fn beside(&mut self, label: Text, side: Vec2, reach: f32) -> Text {
        let half = label.rough_rect().size() / 2.0;
        let (left, right) = (Vec2::LEFT, Vec2::RIGHT);
        let ways = [side, side + left, side + right, left, right, left - side, right - side, -side];
        let places = ways.map(|way| label.at + way.normalized() * reach + way * half);
        self.place(label, &places, self.routes.iter())
    }

    /// The first of the places at which it covers the least.
    fn place<'r>(
        &mut self,
        label: Text,
        places: &[Pos2],
        avoided: impl Iterator<Item = &'r Route<'r>> + Clone,
    ) -> Text {
        if self.taken.len().max(self.routes.len()) > MOST_AVOIDED {
            return Text { at: places[0], ..label };
        }
        let size = label.rough_rect().size();
        let covered = |at: Pos2| -> f32 {
            let rect = Rect::from_center_size(at, size);
            let shared = |other: &Rect| {
                if other.intersects(rect) { other.intersect(rect).area() } else { 0.0 }
            };
            let unseen = if self.room.contains_rect(rect) { 0.0 } else { 2.0 * rect.area() };
            let crossings =
                avoided.clone().filter(|route| route.segments().any(|ends| crosses(ends, rect)));
            self.taken.iter().map(shared).sum::<f32>()
                + unseen
                + crossings.count() as f32 * 0.3 * rect.area()
        };
        let costs = places.iter().map(|&at| (covered(at), at));
        let at = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(label.at, |best| best.1);
        self.taken.push(Rect::from_center_size(at, size));
        Text { at, ..label }
    }
}

fn crosses([from, to]: [Pos2; 2], rect: Rect) -> bool {
    let (wider, ahead) = (rect.expand(0.2 * rect.height()), (to - from).normalized());
    wider.intersects(Rect::from_two_pos(from, to))
        && wider.intersects_ray(from, ahead)
        && wider.intersects_ray(to, -ahead)
}
