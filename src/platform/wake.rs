//! Waking the window, which sleeps while nothing moves.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const SOON: Duration = Duration::from_millis(250);

static WAKER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Says how the window is woken. Until then, waking does nothing.
pub fn set_waker(waker: impl Fn() + Send + Sync + 'static) {
    WAKER.get_or_init(|| Box::new(waker));
}

/// Asks for a frame, from any thread.
pub fn now() {
    if let Some(waker) = WAKER.get() {
        waker();
    }
}

/// Asks for a frame in a quarter of a second. egui's own way asks for one at once, and the frames
/// would take the cores from the search that is being waited for.
pub fn soon() {
    static ASKED: AtomicBool = AtomicBool::new(false);
    if WAKER.get().is_some() && !ASKED.swap(true, Relaxed) {
        super::host::call_later(SOON, || {
            ASKED.store(false, Relaxed);
            now();
        });
    }
}
