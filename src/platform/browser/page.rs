//! The page around the canvas.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Takes the loading screen away.
    #[wasm_bindgen(js_name = showCanvas)]
    pub fn show_canvas();

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);

    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    /// Brings up a touch screen's keyboard.
    #[wasm_bindgen(js_name = showKeyboard)]
    pub fn show_keyboard();

    /// The page's own address, which may have a fragment.
    pub fn address() -> String;

    /// That address, if it has one.
    pub fn link() -> Option<String>;

    /// Takes the fragment off the address.
    #[wasm_bindgen(js_name = forgetLink)]
    pub fn forget_link();

    /// Whether the main way of pointing is a finger.
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;

    #[wasm_bindgen(js_name = userAgent)]
    pub fn user_agent() -> String;

    /// Shows the browser's picker. What is picked comes back as an [`Event::File`].
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files();

    #[wasm_bindgen(js_name = pickFolder)]
    pub fn pick_folder();

    /// Puts a link in the address bar and on the clipboard, and says how that went.
    #[wasm_bindgen(js_name = copyLink)]
    pub fn copy_link(address: &str);

    #[wasm_bindgen(js_name = takeEvent)]
    fn take_event() -> Option<Vec<String>>;

    #[wasm_bindgen(js_name = onWake)]
    fn on_wake(wake: JsValue);
}

/// Something that happened outside the canvas.
pub enum Event {
    /// A file or a folder was picked or dropped.
    File(String),
    /// The address has a new fragment.
    Link(String),
    Success(String),
    Warning(String),
    /// Text was pasted or typed by a way that the window does not hear of.
    Input,
}

pub fn next_event() -> Option<Event> {
    let [kind, text] = <[String; 2]>::try_from(take_event()?).ok()?;
    Some(match kind.as_str() {
        "file" => Event::File(text),
        "link" => Event::Link(text),
        "success" => Event::Success(text),
        "warning" => Event::Warning(text),
        _ => Event::Input,
    })
}

/// From now on, an event or the end of a job wakes the window.
pub fn listen() {
    on_wake(Closure::<dyn Fn()>::new(crate::platform::wake::now).into_js_value());
}
