//! The first screen: play, watch or learn, and the campaign's levels with their stars.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align2, FontId, Key, Rect, RichText, Sense, Ui, Vec2, vec2};

use super::campaign::{ReadyStage, STAGES};
use super::{Action, Steered};
use crate::app::messages::ShowDialog;
use crate::app::progress::Progress;
use crate::app::render::mesh;
use crate::app::ui::names::Described;
use crate::app::ui::{axis, keys, room, stars, theme, thumbnail, touch, widgets};
use crate::drawing::figures::{self, GhostLook};
use crate::drawing::{Paint, Shape, arc, palette};
use crate::grid::Direction;

/// The size at which the screen is laid out. In a larger window everything grows.
const USUAL_SIZE: Vec2 = vec2(946.0, 640.0);
const GAP: f32 = 10.0;

pub fn show(root: &mut Ui, progress: &Progress, commands: &mut Commands) {
    let next = ReadyStage::next_up(progress);
    for (key, direction) in super::input::ARROWS {
        if keys::pressed(root.ctx(), key) {
            commands.write_message(Action::PlayStage(next.index));
            commands.write_message(Action::Steer(Steered::Pacman, direction));
        }
    }
    let scale = (root.available_size() / USUAL_SIZE).min_elem().clamp(1.0, 3.0);
    let width = (root.available_width() - 28.0).min(1.15 * scale * USUAL_SIZE.x);
    let area =
        Rect::from_center_size(root.max_rect().center(), vec2(width, root.available_height()));
    let mut ui = root.new_child(egui::UiBuilder::new().max_rect(area));
    egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let mut menu = Menu { progress, commands, scale };
        menu.title(ui);
        menu.invitations(ui, next);
        menu.campaign_heading(ui);
        menu.stages(ui, next);
    });
}

struct Menu<'a, 'w, 's> {
    progress: &'a Progress,
    commands: &'a mut Commands<'w, 's>,
    scale: f32,
}

/// One of the three things to do.
struct Invitation {
    title: &'static str,
    about: String,
    key: Key,
    icon: Vec<Shape>,
}

impl Menu<'_, '_, '_> {
    fn font(&self, size: f32) -> FontId {
        FontId::proportional((size * self.scale).round())
    }

    fn title(&self, ui: &mut Ui) {
        let is_compact = room::is_compact(ui.ctx());
        ui.add_space(if is_compact { 6.0 } else { 18.0 * self.scale });
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let font = self.font(if is_compact { 28.0 } else { 44.0 });
            ui.label(RichText::new("Plyground").font(font).color(theme::colour(palette::PACMAN)));
            let motto = "Play against search, and see the reason for every move.";
            ui.label(RichText::new(motto).font(self.font(13.5)).color(theme::MUTED));
        });
    }

    fn invitations(&mut self, ui: &mut Ui, next: &ReadyStage) {
        let ghost = |index| {
            let look = GhostLook {
                colour: palette::ghost(index),
                heading: Direction::East,
                scared: false,
            };
            figures::ghost(look, 0.0)
        };
        let invitations = [
            Invitation {
                title: "Play",
                about: format!("Level {}", next.title()),
                key: Key::Enter,
                icon: pacman_icon(),
            },
            Invitation {
                title: "Watch an AI",
                about: "The champion, and why it moves".to_owned(),
                key: Key::W,
                icon: ghost(0),
            },
            Invitation {
                title: "Take a lesson",
                about: "From DFS and A* to expectimax".to_owned(),
                key: Key::T,
                icon: figures::goal(),
            },
        ];
        let columns = if room::is_narrow(ui.ctx()) { 1 } else { invitations.len() };
        let height = if room::is_compact(ui.ctx()) { 58.0 } else { 84.0 * self.scale };
        let size = vec2(column_width(ui, columns), height);
        let picked =
            ui.horizontal_wrapped(|ui| invitations.map(|each| self.invitation(ui, size, each)));
        match picked.inner {
            [true, ..] => _ = self.commands.write_message(Action::PlayStage(next.index)),
            [_, true, _] => _ = self.commands.write_message(Action::WatchChampion),
            [.., true] => _ = self.commands.write_message(ShowDialog::Lessons),
            _ => {}
        }
    }

    /// Returns whether it was taken up.
    fn invitation(&self, ui: &mut Ui, size: Vec2, invitation: Invitation) -> bool {
        let Invitation { title, about, key, icon } = invitation;
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let painter = ui.painter_at(rect);
        let fill = if key == Key::Enter { theme::SELECTED } else { theme::RAISED };
        let fill = if response.hovered() { fill.lerp_to_gamma(theme::TEXT, 0.1) } else { fill };
        painter.rect_filled(rect, 12.0, fill);
        let side = 0.85 * size.y;
        mesh::paint(&painter, icon, rect.left_center() + vec2(0.55 * side, 0.0), 0.55 * side);
        let start = rect.left_center() + vec2(1.05 * side, 2.0 * self.scale);
        painter.text(start, Align2::LEFT_BOTTOM, title, self.font(20.0), theme::TEXT);
        painter.text(
            start + vec2(0.0, 2.0),
            Align2::LEFT_TOP,
            &about,
            self.font(13.0),
            theme::TEXT,
        );
        if !touch::is_used(ui.ctx()) {
            let keys = if key == Key::Enter { "Enter, or an arrow" } else { key.name() };
            let corner = rect.right_top() + vec2(-10.0, 7.0);
            painter.text(
                corner,
                Align2::RIGHT_TOP,
                keys,
                self.font(11.5),
                theme::TEXT.gamma_multiply(0.7),
            );
        }
        response.on_hover_text(format!("{title} ({})", key.name())).clicked()
            || keys::pressed(ui.ctx(), key)
    }

    fn campaign_heading(&mut self, ui: &mut Ui) {
        let earned: usize =
            STAGES.iter().map(|ready| usize::from(ready.stars(self.progress))).sum();
        let all = usize::from(stars::MOST) * STAGES.len();
        ui.horizontal(|ui| {
            ui.style_mut().override_font_id = Some(self.font(14.0));
            ui.label(format!("Campaign: {earned} of {all} stars"));
            widgets::at_right(ui, |ui| {
                if widgets::button(ui, "Close", "Go to the board (G or Esc)", None)
                    || keys::pressed(ui.ctx(), Key::Escape)
                {
                    self.commands.write_message(Action::ToggleMenu);
                }
                let tip = "Your own level, players and ghosts";
                if widgets::button(ui, "Free play", tip, Some(Key::F)) {
                    self.commands.write_message(Action::FreePlay);
                }
            });
        });
    }

    fn stages(&mut self, ui: &mut Ui, next: &ReadyStage) {
        let fitting = (ui.available_width() / (145.0 * self.scale)) as usize;
        let columns = [6, 4, 3].into_iter().find(|&columns| columns <= fitting).unwrap_or(2);
        let size = vec2(column_width(ui, columns), 178.0 * self.scale);
        ui.horizontal_wrapped(|ui| {
            for ready in STAGES.iter() {
                let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
                if ui.is_rect_visible(rect) {
                    let fill = if response.hovered() { theme::HOVERED } else { theme::PANEL };
                    let edge = if ready.index == next.index { theme::SELECTED } else { fill };
                    ui.painter().rect(rect, 10.0, fill, (2.0, edge), egui::StrokeKind::Inside);
                    self.stage(&ui.painter_at(rect), rect, ready);
                }
                if response.on_hover_text(ready.stage.purpose).clicked() {
                    self.commands.write_message(Action::PlayStage(ready.index));
                }
            }
        });
        ui.add_space(GAP);
    }

    fn stage(&self, painter: &egui::Painter, rect: Rect, ready: &ReadyStage) {
        let inner = rect.shrink(8.0 * self.scale);
        let line =
            |number: f32| inner.left_bottom() - vec2(0.0, (8.0 + 20.0 * number) * self.scale);
        thumbnail::pacman(painter, inner.with_max_y(line(2.7).y), &ready.start);
        painter.text(line(2.0), Align2::LEFT_CENTER, ready.title(), self.font(15.0), theme::TEXT);
        let count = ready.start.ghosts().len();
        let ghosts = ready.setup.ghosts.kind.title().to_lowercase();
        let ghosts = if count == 1 { ghosts.trim_end_matches('s') } else { &ghosts };
        let small = self.font(12.0);
        painter.text(
            line(1.1),
            Align2::LEFT_CENTER,
            format!("{count} {ghosts}"),
            small.clone(),
            theme::MUTED,
        );
        let size = 16.0 * self.scale;
        stars::paint(painter, line(0.0) + vec2(1.65 * size, 0.0), size, ready.stars(self.progress));
        if let Some(best) = self.progress.best(&ready.challenge) {
            let (at, text) = (line(0.0) + vec2(inner.width(), 0.0), axis::whole(best.score.into()));
            painter.text(at, Align2::RIGHT_CENTER, format!("best {text}"), small, theme::TEXT);
        }
    }
}

/// In one piece, since at this size the interface would show the seam between the figure's jaws.
fn pacman_icon() -> Vec<Shape> {
    let outline = || [[-0.06, 0.0]].into_iter().chain(arc([0.0, 0.0], 0.5, 0.1, 0.9));
    [Paint::Tile, Paint::Loop(0.025)]
        .map(|paint| Shape::new(paint, palette::PACMAN, outline()))
        .into()
}

fn column_width(ui: &Ui, columns: usize) -> f32 {
    ((ui.available_width() + GAP) / columns as f32 - GAP).floor()
}
