//! Drives the real window with xdotool, and reads its title. Run these one at a time, under Xvfb.

use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use rand::RngExt;

struct Window {
    process: Child,
    id: String,
    folder: tempfile::TempDir,
}

fn xdotool(line: &str) -> String {
    String::from_utf8(Command::new("xdotool").args(line.split(' ')).output().unwrap().stdout)
        .unwrap()
        .trim()
        .to_owned()
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = std::time::Instant::now() + Duration::from_secs(60);
    assert!(
        (0..).take_while(|_| std::time::Instant::now() < deadline).any(|_| holds() || {
            sleep(Duration::from_millis(100));
            false
        }),
        "never happened: {what}"
    );
}

impl Window {
    fn open(arguments: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_plyground"));
        let process = command
            .args(arguments.split_whitespace())
            .current_dir(&folder)
            .env("XDG_CONFIG_HOME", folder.path())
            .spawn()
            .unwrap();
        let mut window = Self { process, id: String::new(), folder };
        wait_until("a window", || {
            window.id = xdotool("search --name ^Plyground.-.[A-Z]");
            !window.id.is_empty()
        });
        window
            .act(&format!("windowmove {0} 0 0 windowfocus {0} mousemove 5 500 sleep 2", window.id));
        window
    }

    fn act(&self, line: &str) {
        xdotool(&format!("{line} sleep 0.4"));
    }

    fn click(&self, x: i32, y: i32) {
        self.act(&format!("mousemove {x} {y} sleep 0.3 click 1"));
    }

    fn title(&self) -> String {
        xdotool(&format!("getwindowname {}", self.id))
    }

    fn expect(&self, text: &str) {
        wait_until(&format!("{text} after {}", self.title()), || self.title().contains(text));
    }

    fn status(&self, field: &str) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok())
            .unwrap()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
        sleep(Duration::from_millis(500));
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn pacman_is_played_by_keys_and_scrubbed() {
    let window = Window::open("pacman -l horizon --frameTime 0.3");
    window.expect("move 0, score 0");
    // The turn is pressed early, and taken at the next opening.
    window.act("key Right sleep 1.5 key Down");
    window.expect("won");
    window.click(96, 695);
    window.expect("move 0, score 0");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_level_changes_during_a_deep_search() {
    let window = Window::open("pacman -l boulevard -p Minimax -a depth=12");
    window.act("key l sleep 1");
    window.click(530, 240);
    window.expect("pocket, move 0, score 0");
    window.act("sleep 1");
    window.expect("pocket, move 0, score 0");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn an_agent_named_on_the_command_line_plays_at_once_and_then_the_window_sleeps() {
    let window = Window::open("pacman -l pincer -p AlphaBeta -a depth=3");
    window.expect("score -501, lost");
    wait_until("a second without a frame", || {
        let wakes = window.status("voluntary_ctxt_switches:");
        sleep(Duration::from_secs(1));
        window.status("voluntary_ctxt_switches:") == wakes
    });
}

#[test]
#[ignore = "needs a display and xdotool"]
fn tictactoe_is_played_by_clicks() {
    let window = Window::open("tictactoe");
    for square in (0..9).cycle().take(18) {
        wait_until("the AI's move", || !window.title().contains("O to move"));
        if window.title().contains("X to move") {
            window.click(370 + 150 * (square % 3), 175 + 150 * (square / 3));
        }
    }
    window.expect("O wins");
    window.click(96, 695);
    window.expect("X to move, move 0");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_level_is_drawn_saved_and_played() {
    let window = Window::open("");
    window.act("key 6 sleep 0.5 key p");
    window.click(340, 374);
    window.act("key d mousemove 385 374 sleep 0.3 mousedown 1 sleep 0.3 mousemove 475 374 sleep 0.3 mouseup 1");
    window.act("keydown ctrl sleep 0.4 key s sleep 0.4 keyup ctrl sleep 1 key Return");
    let saved = window.folder.path().join("untitled.lay");
    wait_until("the saved file", || saved.exists());
    assert!(std::fs::read_to_string(saved).unwrap().contains("\n%    P...         %\n"));
    window.act("key e sleep 0.5 key Right");
    window.expect("move 3, score 527, won");
}

/// PLYGROUND_MONKEY sets the number of actions, for a longer run.
#[test]
#[ignore = "needs a display and xdotool"]
fn random_input_breaks_nothing() {
    let mut window = Window::open("");
    let keys: Vec<&str> = "1 2 3 4 5 6 7 space comma period Home End r t i h v n p e c f plus Left Up Right Down Escape".split(' ').collect();
    let (mut rng, threads) = (plyground::seed::rng(&[1]), window.status("Threads:"));
    for number in
        0..std::env::var("PLYGROUND_MONKEY").map_or(250, |actions| actions.parse().unwrap())
    {
        let (x, y) = (rng.random_range(80..1270), rng.random_range(5..755));
        let action = if rng.random() {
            format!("key {}", keys[rng.random_range(0..keys.len())])
        } else {
            format!("mousemove {x} {y} sleep 0.03 click 1")
        };
        // Escape comes often enough that no file dialog gets to save outside the scratch folder.
        xdotool(&format!(
            "{action} sleep 0.03{}",
            if number % 2 == 1 { " key Escape sleep 0.05" } else { "" }
        ));
        assert!(window.process.try_wait().unwrap().is_none(), "the window died after {action}");
    }
    println!(
        "threads: {threads}, then {}; memory: {} kB",
        window.status("Threads:"),
        window.status("VmRSS:")
    );
    assert!(window.status("Threads:") <= threads + 16 && window.status("VmRSS:") < 1_500_000);
}
