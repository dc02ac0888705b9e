//! A text field that shows a value, and hands over what was typed once the user leaves it.

use bevy::prelude::Commands;
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Align, FontId, Id, Key, Rect, TextEdit, Ui, UiBuilder};

use super::theme;
use crate::app::messages::Notify;
use crate::drawing::palette;
use crate::support::error::{error, excerpt};
use crate::support::text::typed_number;

pub struct Field<'a> {
    /// It must change with the thing that is edited.
    pub id: Id,
    pub value: &'a str,
    pub tip: &'a str,
}

/// What has been typed so far, and the pass that last showed it.
#[derive(Clone, Default)]
struct Draft(String, u64);

impl Field<'_> {
    /// In a row of controls.
    pub fn show(&self, ui: &mut Ui, width: f32) -> Option<String> {
        self.edit(ui, |field| field.desired_width(width).margin(4.0))
    }

    /// On a diagram.
    pub fn show_at(&self, ui: &mut Ui, rect: Rect) -> Option<String> {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
        let size = (0.55 * rect.height()).min(1.7 * rect.width() / self.value.len().max(1) as f32);
        self.edit(&mut ui, |field| filling(field, rect, size))
    }

    fn edit(&self, ui: &mut Ui, style: impl FnOnce(TextEdit) -> TextEdit) -> Option<String> {
        let pass = ui.ctx().cumulative_pass_nr();
        let draft = ui
            .data_mut(|data| data.remove_temp::<Draft>(self.id))
            .filter(|draft| draft.1 + 1 >= pass);
        let was_editing = draft.is_some();
        let mut text = draft.map_or(self.value.to_owned(), |draft| draft.0);
        let mut output = style(TextEdit::singleline(&mut text).id(self.id)).show(ui);
        let response = output.response.response.on_hover_text(self.tip);
        // A drag elsewhere leaves it too, and not only a click.
        if was_editing
            && ui.input(|input| input.pointer.any_pressed())
            && !response.contains_pointer()
        {
            response.surrender_focus();
        }
        if !ui.memory(|memory| memory.has_focus(self.id)) {
            let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
            return (was_editing && !is_cancelled && text != self.value).then_some(text);
        }
        if !was_editing {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), self.id);
        }
        ui.data_mut(|data| data.insert_temp(self.id, Draft(text, pass)));
        None
    }
}

/// Makes a field take up a place on a diagram, with centred text of about this size.
pub fn filling(field: TextEdit, rect: Rect, size: f32) -> TextEdit {
    field
        .font(FontId::proportional(size.round().clamp(8.0, 40.0)))
        .desired_width(rect.width())
        .min_size(rect.size())
        .margin(0.0)
        .horizontal_align(Align::Center)
        .vertical_align(Align::Center)
        .background_color(theme::colour(palette::CONTROL))
}

/// The number that was typed, or else a banner.
pub fn number(typed: Option<String>, commands: &mut Commands) -> Option<f64> {
    let typed = typed?;
    let unread = || error!("\"{}\" is not a number such as 12, 0.7 or 1/3", excerpt(&typed));
    commands.report(typed_number(&typed).ok_or_else(unread))
}
