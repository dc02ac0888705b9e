//! What is written over the board: points, a waiting turn, and the line that the search expects.

use bevy_egui::egui::{self, Pos2, Stroke, vec2};

use super::effects::ScorePopup;
use crate::app::ui::view::BoardArea;
use crate::app::ui::{labels, theme};
use crate::drawing::{Point, palette};
use crate::grid::Direction;
use crate::pacman::{GHOST_POINTS, State, Verdict};
use crate::search::{Game, Outcome};

pub fn popup(area: &BoardArea, popup: &ScorePopup) {
    let ScorePopup { at: [x, y], points, age } = *popup;
    let (size, colour) =
        if points < GHOST_POINTS { (0.3, palette::FOOD) } else { (0.6, palette::CYAN) };
    let at = area.viewport.place([x, y + 0.55 + 0.6 * age]);
    let colour = theme::colour(colour).gamma_multiply(1.0 - age * age);
    labels::label(&area.painter, at, format!("+{points}"), size * area.viewport.scale, colour);
}

/// A small arrow beside Pacman, for a turn that waits for the next opening.
pub fn waiting_turn(area: &BoardArea, pacman: Point, turn: Direction) {
    let (scale, ahead) = (area.viewport.scale, labels::on_screen(turn));
    let tip = area.viewport.place(pacman) + 0.85 * scale * ahead;
    labels::arrow_head(&area.painter, tip, ahead, 0.22 * scale, theme::colour(palette::WHITE));
}

/// Where the search expects everyone to go: Pacman in a solid line, and the ghosts in dashed ones.
pub fn expected_line(area: &BoardArea, mut state: State, verdict: &Verdict) {
    let BoardArea { viewport, painter, .. } = area;
    let mut trails: Vec<Vec<Pos2>> =
        state.actors().map(|actor| vec![viewport.place(actor.at.xy())]).collect();
    let mut cell = state.pacman().at.cell();
    trails[0].extend(verdict.plan.iter().map(|&step| {
        cell = cell.step(step);
        viewport.place(crate::drawing::centre(cell))
    }));
    for &action in verdict.search.iter().flat_map(|search| &search.line) {
        let (agent, from) = (state.turn(), state.mover());
        // While the game runs, a hint may be for the move before.
        if state.play(action).is_err() {
            return;
        }
        let to = state.actors().nth(agent).map(|actor| viewport.place(actor.at.xy()));
        let continues = trails[agent].last() == Some(&viewport.place(from.at.xy()));
        trails[agent].extend(to.filter(|to| {
            continues
                && (1.0..1.1 * viewport.scale).contains(&to.distance(viewport.place(from.at.xy())))
        }));
    }
    for (agent, trail) in trails.iter_mut().enumerate().rev() {
        let colour = theme::colour(agent.checked_sub(1).map_or(palette::PACMAN, palette::ghost));
        let stroke =
            Stroke::new((0.07 * viewport.scale).clamp(1.5, 4.0), colour.gamma_multiply(0.85));
        let [.., before, end] = trail[..] else { continue };
        // It starts at the figure's edge, so as not to cover its face.
        trail[0] = trail[0]
            + (trail[1] - trail[0]).normalized()
                * (0.55 * viewport.scale).min(trail[0].distance(trail[1]));
        for pair in trail.windows(2) {
            if agent == 0 {
                painter.line(pair.to_vec(), stroke);
            } else {
                painter.extend(egui::Shape::dashed_line(
                    pair,
                    stroke,
                    0.13 * viewport.scale + 1.0,
                    0.1 * viewport.scale + 1.0,
                ))
            }
        }
        labels::arrow_head(painter, end, end - before, 0.2 * viewport.scale, colour);
    }
    if state.outcome() == Some(Outcome::Loss) {
        labels::tag(
            painter,
            viewport.place(state.pacman().at.xy()) - vec2(0.0, 0.75 * viewport.scale),
            "☠ caught",
            (0.3 * viewport.scale).clamp(11.0, 16.0),
            theme::colour(palette::BAD),
        );
    }
}
