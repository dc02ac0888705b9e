//! What a browser provides. The scripts in `web/src` put it in the global object `host`.
//!
//! The page and its workers are two builds of this crate: with the window, and without.

pub mod disk;
#[cfg(feature = "gui")]
pub mod page;
#[cfg(feature = "gui")]
pub mod pool;
pub mod saving;
#[cfg(feature = "gui")]
pub mod speaker;
#[cfg(not(feature = "gui"))]
pub mod worker;

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(call: JsValue, milliseconds: f64);

    #[wasm_bindgen(js_namespace = host, js_name = reportPanic)]
    fn report_panic(message: &str);
}

pub fn call_later(delay: Duration, call: fn()) {
    set_timeout(Closure::once_into_js(call), delay.as_secs_f64() * 1e3);
}

/// A panic cannot be caught here, so the script is told of it before the code stops.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}
