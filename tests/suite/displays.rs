//! The window on other displays and drivers, and what it says when it cannot open.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::support::{command, folder_with, process, wait_until};

const NO_VULKAN: (&str, &str) = ("VK_ICD_FILENAMES", "/nonexistent");

/// A process that ends with its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn display() -> String {
    std::env::var("DISPLAY").unwrap()
}

fn refusal(folder: &Path, variables: &[(&str, &str)]) -> String {
    let output = command(folder, "").envs(variables.iter().copied()).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && !errors.contains("panicked"), "{errors}");
    errors
}

/// A game ends only if frames keep coming.
fn plays_a_game(folder: &Path, variables: &[(&str, &str)]) {
    let mut game = process(folder, "pacman -l horizon -p Search --frameTime 0.1");
    let mut game =
        Running(game.envs(variables.iter().copied()).stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(game.0.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("victorious")));
}

#[test]
fn a_display_that_is_missing_is_named() {
    let folder = folder_with(&[]);
    assert!(refusal(folder.path(), &[]).contains("neither DISPLAY nor WAYLAND_DISPLAY is set"));
    let wayland = refusal(folder.path(), &[("WAYLAND_DISPLAY", "/nonexistent")]);
    assert!(wayland.contains("no display answers at WAYLAND_DISPLAY=/nonexistent"), "{wayland}");
}

#[test]
#[ignore = "needs a display"]
fn a_library_that_is_missing_is_named_with_its_package() {
    for (library, version, package) in [
        ("libxkbcommon-x11", 0, "libxkbcommon-x11-0"),
        ("libXcursor", 1, "libxcursor1"),
        ("libXi", 6, "libxi6"),
    ] {
        // An empty file in front of the real one cannot be loaded.
        let names = [format!("{library}.so"), format!("{library}.so.{version}")];
        let folder = folder_with(&[(&names[0], ""), (&names[1], "")]);
        let display = display();
        let variables =
            [("DISPLAY", &*display), ("LD_LIBRARY_PATH", folder.path().to_str().unwrap())];
        let errors = refusal(folder.path(), &variables);
        assert!(errors.contains(&format!("the library {library} is missing")), "{errors}");
        assert!(errors.contains(package), "{errors}");
    }
}

#[test]
#[ignore = "needs a display and OpenGL"]
fn without_vulkan_it_draws_with_opengl_and_without_both_it_says_so() {
    let folder = folder_with(&[]);
    plays_a_game(folder.path(), &[("DISPLAY", &display()), NO_VULKAN]);
    let errors =
        refusal(folder.path(), &[("DISPLAY", &display()), NO_VULKAN, ("WGPU_BACKEND", "vulkan")]);
    assert!(errors.contains("no Vulkan or OpenGL driver"), "{errors}");
}

#[test]
#[ignore = "needs Weston"]
fn it_runs_on_wayland_without_x11() {
    let folder = folder_with(&[]);
    let runtime = ("XDG_RUNTIME_DIR", folder.path().to_str().unwrap());
    let mut weston = Command::new("weston");
    weston.args(["--backend=headless-backend.so", "--use-pixman", "--socket=wayland"]);
    let _weston = Running(weston.envs([runtime]).stderr(Stdio::null()).spawn().unwrap());
    wait_until("Weston's socket", || folder.path().join("wayland").exists());
    plays_a_game(folder.path(), &[runtime, ("WAYLAND_DISPLAY", "wayland")]);
    plays_a_game(folder.path(), &[runtime, ("WAYLAND_DISPLAY", "wayland"), NO_VULKAN]);
}
