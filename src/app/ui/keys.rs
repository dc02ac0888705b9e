//! Which key presses are shortcuts, and which belong to a text field or a dialog.

use bevy::prelude::*;
use bevy_egui::egui::{Context, Event, Id, Key, Modifiers};
use bevy_egui::{EguiContext, EguiContexts, EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass};

use super::dialogs::Dialogs;
use crate::app::Layer;

/// Enough for what was typed in a field to reach its scene, and to be searched.
const FRAMES_TO_SETTLE: u64 = 5;

pub fn plugin(app: &mut App) {
    let mend_input = (drop_repeated_modifiers, restore_brief_modifiers)
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<Typing>().add_systems(PreUpdate, mend_input).add_systems(
        EguiPrimaryContextPass,
        (allow_shortcuts.before(Layer::Sidebar), note_typing.after(Layer::Overlay)),
    );
}

/// Which shortcuts work in this frame. It is kept in egui's context, where every widget can ask.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shortcuts {
    #[default]
    All,
    /// Tab has just left a field, so a digit was meant for the next one.
    NoDigits,
    None,
}

#[derive(Resource, Default)]
struct Typing {
    /// A field had the focus before this frame. The key that takes it away is still the field's.
    in_field: bool,
    tabbed_out: bool,
    /// A shortcut that was pressed in a field, and the frame in which it is due.
    put_off: Option<(Event, u64)>,
}

fn allow_shortcuts(
    mut contexts: EguiContexts,
    mut typing: ResMut<Typing>,
    dialogs: Res<Dialogs>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if !dialogs.is_open() {
        leave_field_for_shortcut(context, &mut typing);
    }
    context.input(|input| {
        typing.tabbed_out &= !input.pointer.any_pressed();
        for (key, _) in input.events.iter().filter_map(key_press) {
            match key {
                Key::Tab => typing.tabbed_out |= typing.in_field,
                key if is_part_of_number(key) => {}
                _ => typing.tabbed_out = false,
            }
        }
    });
    let shortcuts = if typing.in_field || dialogs.is_open() {
        Shortcuts::None
    } else if typing.tabbed_out {
        Shortcuts::NoDigits
    } else {
        Shortcuts::All
    };
    context.data_mut(|data| data.insert_temp(Id::NULL, shortcuts));
    Ok(())
}

/// Saving must include what has just been typed, so the field is left first, and the key comes again.
fn leave_field_for_shortcut(context: &Context, typing: &mut Typing) {
    let saves = |event: &&Event| {
        key_press(event)
            .is_some_and(|(key, held)| held.command && matches!(key, Key::S | Key::E | Key::K))
    };
    let frame = context.cumulative_frame_nr();
    if let Some(event) =
        context.input(|input| input.events.iter().find(saves).cloned()).filter(|_| typing.in_field)
    {
        context.input_mut(|input| input.events.retain(|other| *other != event));
        context.memory_mut(|memory| memory.stop_text_input());
        typing.put_off = Some((event, frame + FRAMES_TO_SETTLE));
    } else if let Some((event, _)) = typing.put_off.take_if(|(_, due)| frame >= *due) {
        context.input_mut(|input| input.events.push(event));
    }
    if typing.put_off.is_some() {
        context.request_repaint();
    }
}

fn note_typing(mut contexts: EguiContexts, mut typing: ResMut<Typing>) -> Result {
    typing.in_field = contexts.ctx_mut()?.text_edit_focused();
    Ok(())
}

fn is_digit(key: Key) -> bool {
    (Key::Num0..=Key::Num9).contains(&key)
}

/// AZERTY needs Shift for its digits.
fn is_part_of_number(key: Key) -> bool {
    is_digit(key) || matches!(key, Key::ShiftLeft | Key::ShiftRight)
}

/// A key of the digit row counts as its digit, whatever sign the layout prints on it.
fn key_press(event: &Event) -> Option<(Key, Modifiers)> {
    let Event::Key { key, physical_key, pressed: true, modifiers, .. } = *event else {
        return None;
    };
    // The keypad's digits are arrows while Num Lock is off.
    let moves_cursor = (Key::ArrowDown..=Key::PageDown).contains(&key);
    let digit =
        physical_key.filter(|&place| is_digit(place) && modifiers.is_none() && !moves_cursor);
    Some((digit.unwrap_or(key), modifiers))
}

fn is_shortcut(context: &Context, key: Key) -> bool {
    match context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default() {
        Shortcuts::All => !context.text_edit_focused(),
        Shortcuts::NoDigits => !context.text_edit_focused() && !is_digit(key),
        Shortcuts::None => false,
    }
}

pub fn pressed(context: &Context, key: Key) -> bool {
    let is_it = |(hit, modifiers): (Key, Modifiers)| hit == key && !modifiers.command;
    context.input(|input| input.events.iter().filter_map(key_press).any(is_it))
        && is_shortcut(context, key)
}

/// With Ctrl, or Cmd on a Mac.
pub fn pressed_with_command(context: &Context, key: Key) -> bool {
    pressed_with(context, Modifiers::COMMAND, key)
}

/// It takes the key, so ask for a shortcut with Shift before the same one without.
pub fn pressed_with(context: &Context, modifiers: Modifiers, key: Key) -> bool {
    is_shortcut(context, key) && context.input_mut(|input| input.consume_key(modifiers, key))
}

pub fn command_name(context: &Context) -> &'static str {
    if context.os().is_mac() { "Cmd" } else { "Ctrl" }
}

/// A tooltip that ends in its shortcut.
pub fn with_command(context: &Context, tip: &str, key: Key) -> String {
    format!("{tip} ({}+{})", command_name(context), key.name())
}

/// Text that was pasted, and not into a field. Only a browser tells of that.
#[cfg(target_family = "wasm")]
pub fn pasted(context: &Context) -> Option<String> {
    let text =
        |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    context
        .input(|input| input.events.iter().find_map(text))
        .filter(|_| is_shortcut(context, Key::V))
}

/// bevy_egui reports the modifier keys in every frame, and egui asks for another frame after any event.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<Modifiers>) {
    input.events.retain(|event| match *event {
        Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}

/// bevy_egui gives every key the modifiers of the frame's end, so a quick Ctrl+S would be a plain S.
fn restore_brief_modifiers(
    mut egui: Single<(&mut EguiInput, &mut EguiContext)>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let (input, context) = &mut *egui;
    let (command_keys, command) = if context.get_mut().os().is_mac() {
        ([KeyCode::SuperLeft, KeyCode::SuperRight], Modifiers::MAC_CMD)
    } else {
        ([KeyCode::ControlLeft, KeyCode::ControlRight], Modifiers::CTRL)
    };
    let had_command = keys.any_just_released(command_keys);
    let had_shift = keys.any_just_released([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    input.events.retain(|event| !(had_command && matches!(event, Event::Text(_))));
    for event in &mut input.events {
        if let Event::Key { pressed: true, modifiers, .. } = event {
            if had_command {
                *modifiers |= command | Modifiers::COMMAND;
            }
            modifiers.shift |= had_shift && modifiers.command;
        }
    }
}
