//! The `plyground` program.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    plyground::run_command_line()
}

#[cfg(target_family = "wasm")]
fn main() {
    plyground::run_in_browser();
}
