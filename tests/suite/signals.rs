//! Long runs on a terminal: their progress, and what a signal leaves of them.

use std::fs::{self, File};
use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use plyground::pacman::Replay;
use serde_json::Value;

use crate::support::{folder_with, json, json_in, names_in, number, process, wait_until};

/// A search that would never end.
const ENDLESS: &str = "-l boulevard -p Minimax -a depth=30";

/// The program, with a terminal as its standard error.
struct Run {
    child: Child,
    screen: Arc<Mutex<String>>,
    output: tempfile::NamedTempFile,
    folder: tempfile::TempDir,
}

impl Run {
    fn start(line: &str) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), line)
    }

    fn start_in(folder: tempfile::TempDir, line: &str) -> Self {
        let command = process(folder.path(), line);
        Self::spawn(command, folder)
    }

    fn spawn(mut command: Command, folder: tempfile::TempDir) -> Self {
        let size = Winsize { ws_row: 24, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 };
        let (terminal, output) =
            (openpty(&size, None).unwrap(), tempfile::NamedTempFile::new().unwrap());
        command.env("TERM", "xterm").env_remove("NO_COLOR").stdin(Stdio::null());
        let child =
            command.stdout(output.reopen().unwrap()).stderr(terminal.slave).spawn().unwrap();
        let (screen, mut master) =
            (Arc::new(Mutex::new(String::new())), File::from(terminal.master));
        let shown = screen.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = master.read(&mut bytes) {
                shown.lock().unwrap().push_str(&String::from_utf8_lossy(&bytes[..length]));
            }
        });
        Self { child, screen, output, folder }
    }

    fn shows(&self, text: &str) {
        wait_until(text, || self.screen.lock().unwrap().contains(text));
    }

    /// Waits until the progress counts more than a few of `total` steps.
    fn has_done_some_of(&self, total: &str) {
        let is_many =
            |before: &str| before.chars().rev().take_while(char::is_ascii_digit).count() > 1;
        wait_until("some progress", || {
            self.screen.lock().unwrap().split(&format!(" of {total}")).any(is_many)
        });
    }

    fn send(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id() as i32), signal).unwrap();
    }

    fn output(&self) -> String {
        fs::read_to_string(self.output.path()).unwrap()
    }

    /// The exit code, and the output as JSON.
    fn end(&mut self) -> (Option<i32>, Value) {
        wait_until("the end", || self.child.try_wait().unwrap().is_some());
        (
            self.child.wait().unwrap().code(),
            serde_json::from_str(&self.output()).unwrap_or_default(),
        )
    }

    fn interrupt(&mut self) -> Value {
        self.send(Signal::SIGINT);
        let (code, document) = self.end();
        assert_eq!((code, &document["interrupted"]), (Some(130), &true.into()));
        document
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn an_interrupted_run_keeps_its_games_and_their_files() {
    let setting = "pacman -l pocket -p Expectimax -a depth=4,evalFn=better --seed 5";
    let mut run = Run::start(&format!("{setting} -n 1000000 -r --json"));
    run.has_done_some_of("1,000,000 games");
    let games = run.interrupt()["games"].take();
    let games = games.as_array().unwrap();
    run.shows(&format!(
        "Interrupted after {} of 1,000,000 games",
        indicatif::HumanCount(games.len() as u64)
    ));
    assert_eq!(games[..5], json(&format!("{setting} -n 5"))["games"].as_array().unwrap()[..]);
    assert_eq!(names_in(run.folder.path()).len(), games.len());
    for game in games {
        let replay =
            Replay::read(&run.folder.path().join(format!("recorded-game-1-{}.json", game["game"])));
        assert_eq!(replay.unwrap().end().unwrap().score(), game["score"]);
        assert_ne!(game["outcome"], "unfinished");
    }
}

#[test]
fn an_interrupted_game_is_saved_as_far_as_it_got() {
    let setting = "pacman -l horizon -p Minimax -a depth=8,tuned=true";
    let mut run =
        Run::start(&format!("{setting} --max-moves 1000000000 --record a.json --png a.png --json"));
    run.shows("Playing move ");
    let game = run.interrupt()["games"][0].take();
    assert_eq!(game["cut_short"], "interrupted");
    assert_eq!(names_in(run.folder.path()), ["a.json", "a.png"]);
    assert_eq!(
        Replay::read(&run.folder.path().join("a.json")).unwrap().rounds().len(),
        game["moves"]
    );
}

#[test]
fn an_arena_keeps_its_table_whichever_signal_ends_it() {
    for (signal, code) in [(Signal::SIGINT, 130), (Signal::SIGTERM, 143)] {
        let mut run = Run::start("arena --preset depth -n 1000000 --csv a.csv --json");
        run.has_done_some_of("4,000,000 games");
        run.send(signal);
        let (found, table) = run.end();
        let csv = fs::read_to_string(run.folder.path().join("a.csv")).unwrap();
        assert_eq!(
            (found, csv.lines().count(), names_in(run.folder.path()).len()),
            (Some(code), 5, 1)
        );
        assert!(
            table["results"].as_array().unwrap().iter().all(|row| number(&row["played"]) > 0.0)
        );
    }
}

#[test]
fn an_arena_without_a_game_leaves_the_earlier_table() {
    let folder = tempfile::tempdir().unwrap();
    json_in(folder.path(), "arena -n 2 --csv a.csv");
    let earlier = fs::read(folder.path().join("a.csv")).unwrap();
    let mut run = Run::start_in(folder, &format!("arena {ENDLESS} --csv a.csv --json"));
    run.shows("0 of 100 games, ");
    run.interrupt();
    assert_eq!(fs::read(run.folder.path().join("a.csv")).unwrap(), earlier);
}

#[test]
fn an_interrupted_search_gives_the_deepest_that_finished() {
    for agent in ["Minimax -a tuned=false", "AlphaBeta -a tuned=true", "Expectimax -a tuned=true"] {
        let setting = format!("analyze -l boulevard -p {agent},evalFn=better");
        let mut run = Run::start(&format!("{setting},depth=40 --json"));
        run.shows("Searching to depth ");
        let search = run.interrupt()["search"].take();
        let depth = number(&search["plies"]) / 5.0;
        run.shows(&format!("the deepest search that finished, of depth {depth}."));
        let whole = json(&format!("{setting},depth={depth} --brief"))["search"].take();
        assert_eq!(
            [&search["value"], &search["action"]],
            [&whole["value"], &whole["action"]],
            "{agent}"
        );
    }
    for method in ["tuned", "minimax"] {
        let mut run =
            Run::start(&format!("tictactoe --size 9x9 --in-a-row 5 --algorithm {method} --json"));
        run.shows("Searching to depth ");
        let solved = run.interrupt();
        assert!(solved["move"].is_array() && solved["exact"] == false, "{method}");
    }
}

#[test]
fn an_interrupted_scenario_keeps_its_first_costs() {
    let map = format!(
        "type octile\nheight 300\nwidth 300\nmap\n{}",
        (".".repeat(300) + "\n").repeat(300)
    );
    let trips: String =
        (0..100_000).map(|trip| format!("0 a 300 300 0 0 {0} 0 {0}\n", 200 + trip % 100)).collect();
    let folder = folder_with(&[("a.map", &map), ("a.scen", &trips)]);
    let mut run = Run::start_in(folder, "path a.map --scenario a.scen --algorithm ucs --json");
    run.has_done_some_of("100,000 paths");
    let found = run.interrupt();
    assert!(found["costs"][0] == 200.0 && found["differing"] == 0);
}

#[test]
fn work_with_nothing_to_keep_shows_progress_and_quits() {
    let mut run = Run::start("path boulevard --problem food --algorithm bfs --png a.png");
    run.shows(" nodes");
    run.send(Signal::SIGINT);
    assert_eq!((run.end().0, names_in(run.folder.path())), (Some(130), Vec::new()));
}

#[test]
fn sigterm_ends_a_run_whose_output_nobody_reads() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = process(folder.path(), "pacman -l pincer -p Reflex -n 10000000 -q");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The summary of the games that fill this much is more than a pipe holds.
    child.stdout.as_mut().unwrap().read_exact(&mut vec![0; 1 << 20]).unwrap();
    kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    wait_until("the end", || child.try_wait().unwrap().is_some());
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn a_run_under_nohup_survives_a_hang_up() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_plyground")).current_dir(&folder);
    command
        .args("pacman -l pocket -p Expectimax -a depth=4,evalFn=better -n 1000000 -q".split(' '));
    let mut run = Run::spawn(command, folder);
    wait_until("a game", || run.output().contains("Score"));
    run.send(Signal::SIGHUP);
    let games = run.output().lines().count();
    wait_until("more games", || run.output().lines().count() > games + 20);
    run.send(Signal::SIGTERM);
    assert!(run.end().0 == Some(143) && run.output().contains("Win Rate"));
}

#[test]
fn time_spent_suspended_forfeits_nothing() {
    let agent = "read start; echo '{\"ready\": true}'; read move; sleep 0.2; kill -STOP $PPID; sleep 3; \
                 kill -CONT $PPID; sleep 0.2; echo '{\"action\": \"Stop\"}'; read end";
    let folder = folder_with(&[("agent.sh", agent)]);
    let mut program = Run::start_in(
        folder,
        "pacman -l horizon -p 'cmd:sh agent.sh' --timeout 2.5 --max-moves 1 --json",
    );

    let mut built_in = Run::start("pacman -l horizon -p Minimax -a depth=10 --timeout 2.5 --json");
    built_in.shows("Playing move ");
    built_in.send(Signal::SIGSTOP);
    let game = program.end().1["games"][0].take();
    built_in.send(Signal::SIGCONT);
    assert!(game["moves"] == 1 && game["forfeit"].is_null(), "{game}");
    built_in.screen.lock().unwrap().clear();
    built_in.shows("Playing move ");
    assert!(built_in.interrupt()["games"][0]["forfeit"].is_null());
}

#[test]
fn a_busy_program_and_its_children_die_with_plyground() {
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        // `timeout` moves to a process group of its own, if it does not lead one.
        let agent = "sleep 600 & echo $$ $! > draft; mv draft pids; while :; do :; done";
        let folder = folder_with(&[("agent.sh", agent)]);
        let mut run =
            Run::start_in(folder, "pacman -l horizon -p 'cmd:timeout 600 sh agent.sh' -q");
        let pids = run.folder.path().join("pids");
        wait_until("the program", || pids.exists());
        run.send(signal);
        run.end();
        for pid in fs::read_to_string(pids).unwrap().split_whitespace() {
            let status = || fs::read_to_string(format!("/proc/{pid}/status"));
            wait_until("its end", || status().map_or(true, |status| status.contains("zombie")));
        }
    }
}
