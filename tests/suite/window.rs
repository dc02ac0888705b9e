//! Drives the real window with xdotool, and reads its title. Run these one at a time, under Xvfb.

use std::process::{Child, Command};
use std::rc::Rc;
use std::thread::sleep;
use std::time::Duration;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::support::wait_until;

struct Window {
    process: Child,
    id: String,
    folder: Rc<tempfile::TempDir>,
}

fn xdotool(line: &str) -> String {
    String::from_utf8(Command::new("xdotool").args(line.split(' ')).output().unwrap().stdout)
        .unwrap()
        .trim()
        .to_owned()
}

impl Window {
    fn open(arguments: &str) -> Self {
        Self::open_with(arguments, tempfile::tempdir().unwrap().into(), "1")
    }

    fn open_with(arguments: &str, folder: Rc<tempfile::TempDir>, desktop_scale: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plyground"));
        let process = command
            .args(arguments.split_whitespace())
            .current_dir(folder.path())
            .env("WINIT_X11_SCALE_FACTOR", desktop_scale)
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

    /// One of the figures that F3 puts in the title.
    fn figure(&self, unit: &str) -> u64 {
        let title = self.title();
        let mut figures = title.rsplit('[').next().unwrap().trim_end_matches(']').split(", ");
        figures.find_map(|figure| figure.strip_suffix(unit)?.trim().parse().ok()).expect(&title)
    }

    /// Entities, threads and kilobytes, in a scene that draws nothing and once no job is left.
    fn footprint(&self) -> [u64; 3] {
        wait_until("the degrees scene", || {
            self.act("key Escape mousemove 400 20 sleep 0.1 click 1 sleep 0.1 key 7 sleep 0.2 key Escape sleep 0.2 key 5");
            self.title().contains("Degrees")
        });
        wait_until("an end to all jobs", || {
            self.act("mousemove 400 20 mousemove 410 20");
            self.figure("jobs") == 0
        });
        [self.figure("entities"), self.status("Threads:"), self.status("VmRSS:")]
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
fn a_click_counts_after_the_window_has_slept() {
    let window = Window::open("pacman -l horizon -p Search --frameTime -1");
    window.act("mousemove 287 736 sleep 3 mousedown 1 sleep 0.2 mouseup 1");
    window.expect("move 1");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_link_opens_from_the_command_line_and_through_the_clipboard() {
    let link = include_str!("../frozen/links-1.txt").lines().next().unwrap();
    let window = Window::open(link);
    window.expect("pocket, move 4");
    window.act("key ctrl+k sleep 1 key Escape sleep 0.5 key Home sleep 0.5 key 3");
    window.expect("Game tree");
    window.act("key ctrl+v");
    window.expect("pocket, move 4");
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
    window.act("key --delay 0 ctrl+s sleep 1 key Return");
    let saved = window.folder.path().join("untitled.lay");
    wait_until("the saved file", || saved.exists());
    assert!(std::fs::read_to_string(saved).unwrap().contains("\n%    P...         %\n"));
    window.act("key e sleep 0.5 key Right");
    window.expect("move 3, score 527, won");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_huge_level_opens_in_the_editor() {
    let folder = tempfile::tempdir().unwrap();
    crate::support::run_in(folder.path(), "generate arcade --size 1500x1500 --seed 1 -o huge.lay");
    let window = Window::open(&folder.path().join("huge.lay").to_string_lossy());
    window.click(1131, 80);
    window.expect("Editor");
    window.act("key 5");
    window.expect("Degrees");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn at_double_scaling_the_window_fits_the_screen_and_its_far_corner_can_be_clicked() {
    let window = Window::open_with("", tempfile::tempdir().unwrap().into(), "2");
    let numbers = |text: &str| -> Vec<i32> {
        text.split([' ', 'x']).map(|number| number.parse().unwrap()).collect()
    };
    let screen = numbers(&xdotool("getdisplaygeometry"));
    let size =
        numbers(xdotool(&format!("getwindowgeometry {}", window.id)).rsplit(' ').next().unwrap());
    assert!(size[0] <= screen[0] && size[1] <= screen[1], "{size:?} on {screen:?}");
    window.act("key Left");
    wait_until("a move", || !window.title().contains("move 0") && window.title().contains("move"));
    // Restart is at the bottom left, and the window is 640 points high.
    window.click(104 * size[1] / 640, size[1] - 22 * size[1] / 640);
    window.expect("move 0");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_level_that_is_not_saved_survives_sigterm() {
    let mut window = Window::open("");
    window.act("key 6 sleep 0.5 key n");
    window.expect("(unsaved)");
    Command::new("kill").arg(window.process.id().to_string()).status().unwrap();
    window.process.wait().unwrap();
    let window = Window::open_with("", window.folder.clone(), "1");
    window.act("key 6");
    window.expect("(unsaved)");
}

/// Searches that take minutes, so that restarts and changes of scene catch them at work.
const LONG_SEARCHES: [&str; 4] = [
    "key 1 sleep 0.2 key r key space",
    "key 1 sleep 0.2 key space sleep 0.1 key r sleep 0.1 key period",
    "key 2 sleep 0.2 key h key r",
    "key 7 sleep 0.2 key space",
];

fn random_action(rng: &mut plyground::seed::Rng) -> String {
    let keys = "1 2 3 4 5 6 7 space comma period Home End r t i h v n p e c f l q g y j x b s Return plus minus \
                Left Up Right Down Escape ctrl+z ctrl+y F1";
    let mut spot = |across: std::ops::Range<i32>| {
        format!("mousemove {} {} sleep 0.04", rng.random_range(across), rng.random_range(5..755))
    };
    let (anywhere, elsewhere, panel, sidebar) =
        (spot(0..1280), spot(0..1280), spot(965..1270), spot(5..160));
    match rng.random_range(0..20) {
        0..7 => format!("key {}", keys.split_whitespace().choose(rng).unwrap()),
        7..10 => format!("{anywhere} click 1"),
        10..15 => format!("{panel} click 1"),
        15 | 16 => format!("{sidebar} click 1"),
        17 => format!("{anywhere} mousedown 1 sleep 0.04 {elsewhere} mouseup 1"),
        18 => format!("{anywhere} click --repeat 3 --delay 10 {}", rng.random_range(4..=5)),
        _ => LONG_SEARCHES.choose(rng).unwrap().to_string(),
    }
}

/// PLYGROUND_MONKEY sets the number of bursts of 100 actions. A stale move fails an assertion in
/// the window, which then dies.
#[test]
#[ignore = "needs a display and xdotool"]
fn random_input_breaks_nothing_and_leaves_nothing_behind() {
    let mut window = Window::open("pacman -l boulevard -p Minimax -a depth=9");
    window.act("key F3");
    let bursts = std::env::var("PLYGROUND_MONKEY").map_or(3, |bursts| bursts.parse().unwrap());
    let [entities, threads, kilobytes] = window.footprint();
    for burst in 0..bursts {
        let mut rng = plyground::seed::rng(&[burst]);
        for number in 0..100 {
            let action = random_action(&mut rng);
            // Escape comes too often for a file dialog to leave the scratch folder and save.
            let escape = if number % 2 == 1 { " key Escape sleep 0.05" } else { "" };
            xdotool(&format!("{action} sleep 0.04{escape}"));
            assert!(window.process.try_wait().unwrap().is_none(), "the window died after {action}");
        }
        let now = window.footprint();
        println!(
            "burst {burst}: entities, threads and kB were {:?}, now {now:?}",
            [entities, threads, kilobytes]
        );
        // The thread pools start on first use, and the renderer keeps what it has grown to.
        assert!(now[0] <= entities + 8 && now[1] <= threads + 8 && now[2] < kilobytes + 600_000);
    }
}
