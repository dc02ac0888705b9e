//! What a desktop provides: a file system, threads and sound.

pub mod disk;
#[cfg(feature = "gui")]
pub mod pool;
pub mod saving;
#[cfg(feature = "gui")]
pub mod speaker;
#[cfg(feature = "gui")]
pub mod watch;

pub fn call_later(delay: std::time::Duration, call: fn()) {
    std::thread::spawn(move || {
        std::thread::sleep(delay);
        call();
    });
}
