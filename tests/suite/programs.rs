//! The agent protocol, with shell scripts as the agents.

use std::fs::read_to_string;
use std::path::Path;

use nix::sys::signal::kill;
use nix::unistd::Pid;
use serde_json::json;

use crate::support::{folder_with, json_in, json_lines, list, run_in, text, wait_until};

const HALL: &str = "%%%%%%%%%\n%Po..%G %\n%%%%%%%%%\n";

/// A folder with `hall.lay`, and `agent.sh`, which runs `on_move` for each move.
fn agent(on_move: &str) -> tempfile::TempDir {
    let script = format!(
        r#"play() {{ echo "{{\"action\": \"$1\"}}"; }}
read -r message
echo "$message" >>heard
echo '{{"ready": true}}'
while read -r message; do
    echo "$message" >>heard
    {on_move}
done"#
    );
    folder_with(&[("agent.sh", &script), ("hall.lay", HALL)])
}

/// Waits for the end of every process whose id is in the file `pids`, and counts them.
fn wait_for_the_end_of_processes(folder: &Path) -> usize {
    let pids = read_to_string(folder.join("pids")).unwrap_or_default();
    for pid in pids.split_whitespace() {
        let is_gone = || kill(Pid::from_raw(pid.parse().unwrap()), None).is_err();
        // In a container, nobody may be there to wait for an orphan.
        let status = || read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
        wait_until("the process's end", || is_gone() || status().contains("zombie"));
    }
    pids.split_whitespace().count()
}

#[test]
fn a_program_is_told_the_board_and_each_state() {
    let folder = agent("play East");
    let run = json_in(folder.path(), "pacman -l hall -p 'cmd:sh agent.sh' -a mood=calm");
    assert_eq!(run["games"], json!([{"game": 1, "score": 517, "outcome": "win", "moves": 3}]));
    let mut heard = json_lines(&folder.path().join("heard"));
    assert!(heard[0]["seed"].take().is_u64());
    assert_eq!(
        heard[0],
        json!({
            "type": "start", "protocol": 1, "game": "pacman", "agent": 0, "seed": null,
            "walls": ["%%%%%%%%%", "%    %  %", "%%%%%%%%%"],
            "starts": [[1, 1], [6, 1]],
            "args": {"mood": "calm"},
        })
    );
    assert_eq!((heard.len(), &heard[1]["state"]["capsules_at"]), (4, &json!([[2, 1]])));
    assert_eq!(
        heard[2],
        json!({"type": "move", "state": {
            "score": -1, "outcome": null, "pacman": [2, 1],
            "ghosts": [{"at": [6.5, 1.0], "scared": 39}],
            "food": 2, "capsules": 0, "legal": ["West", "Stop", "East"],
            "headings": ["East", "East"], "food_at": [[3, 1], [4, 1]], "capsules_at": [],
        }})
    );
}

#[test]
fn each_game_starts_a_program_with_a_seed_that_repeats() {
    let seeds = |seed: u64| {
        let folder = agent("play East");
        json_in(
            folder.path(),
            &format!("pacman -l hall -p 'cmd:sh agent.sh' -n 2 --threads 1 --seed {seed}"),
        );
        let heard = json_lines(&folder.path().join("heard"));
        heard.iter().filter_map(|message| message["seed"].as_u64()).collect::<Vec<_>>()
    };
    let first = seeds(1);
    assert!(first.len() == 2 && first[0] != first[1], "{first:?}");
    assert_eq!(first, seeds(1));
    assert_ne!(first, seeds(2));
}

#[test]
fn what_a_program_prints_goes_to_standard_error() {
    let folder = agent(r#"echo hmm; echo '{"note": 1}'; printf 'red\033[31m\n'; play East"#);
    let (code, output, errors) = run_in(folder.path(), "pacman -l hall -p 'cmd:sh agent.sh' -q");
    assert!(code == 0 && output.starts_with("Pacman emerges victorious! Score: 517\n"), "{output}");
    assert_eq!(
        ["hmm\n", "{\"note\": 1}\n", "red", "\x1b"].map(|line| errors.matches(line).count()),
        [3, 3, 3, 0]
    );
}

#[test]
fn a_program_that_fails_forfeits_and_leaves_no_process() {
    for (failure, reason) in [
        ("exit 3", "exited with code 3 before it answered"),
        ("kill -KILL $$", "exited before it answered"),
        ("play North", "North is illegal"),
        ("play Sideways", "\"Sideways\", which is not a move"),
        (r#"echo '{"error": "I give up"}'"#, "the agent failed:\nI give up"),
        (r#"yes "$message""#, "printed more than 4 MiB for one move"),
        (r#"yes "$message" >&2"#, "printed more than 4 MiB for one move"),
        ("cat /dev/zero", "printed more than 4 MiB for one move"),
    ] {
        let first = "moved=1; sleep 600 >/dev/null 2>&1 & echo $$ $! >>pids; play East";
        let folder = agent(&format!(r#"if [ "$moved" ]; then {failure}; else {first}; fi"#));
        let run = json_in(folder.path(), "pacman -l hall -p 'cmd:sh agent.sh' -n 2");
        for game in list(&run["games"]) {
            assert!(text(&game["forfeit"]).contains(reason), "{failure}: {game}");
            assert!(game["outcome"] == "loss" && game["moves"] == 1, "{failure}: {game}");
        }
        assert_eq!(wait_for_the_end_of_processes(folder.path()), 4, "{failure}");
    }
}

#[test]
fn a_program_that_never_answers_forfeits_and_leaves_no_process() {
    let folder = agent("sleep 600 & echo $$ $! >>pids; wait");
    let line = "pacman -l hall -p 'cmd:sh agent.sh' --timeout 0.5 -q";
    let (code, output, errors) = run_in(folder.path(), line);
    assert!(output.starts_with("Pacman forfeits!"), "{output}");
    assert!(errors.contains("did not answer within 0.5 s"), "{errors}");
    assert!(code == 1 && errors.contains("no game got past its first move"), "{errors}");
    wait_for_the_end_of_processes(folder.path());
}

#[test]
fn the_limit_on_printing_holds_for_each_move_and_not_for_the_game() {
    let folder = agent(r#"yes "$message" | head -c 3000000; echo; play East"#);
    assert_eq!(json_in(folder.path(), "pacman -l hall -p 'cmd:sh agent.sh'")["wins"], 1);
}

#[test]
fn a_program_ends_with_its_game_even_if_it_would_stay() {
    let script = r#"
        for pid in $(cat programs 2>/dev/null); do kill -0 $pid 2>/dev/null && echo $pid >>alive; done
        echo $$ >>programs
        sleep 600 & echo $$ $! >>pids
        trap '' HUP INT TERM
        sh agent.sh
        wait"#;
    let folder = agent("play East");
    std::fs::write(folder.path().join("stays.sh"), script).unwrap();
    let run = json_in(folder.path(), "pacman -l hall -p 'cmd:sh stays.sh' -n 3 --threads 1");
    assert_eq!(run["wins"], 3);
    assert!(!folder.path().join("alive").exists());
    assert_eq!(wait_for_the_end_of_processes(folder.path()), 6);
}

#[test]
fn each_ghost_gets_a_program_of_its_own() {
    let folder = agent("play West");
    std::fs::write(folder.path().join("chase.lay"), "%%%%%%%%%\n%.%P  GG%\n%%%%%%%%%").unwrap();
    let line = "pacman -l chase -p GoWest -g 'cmd:sh agent.sh' --ghostArgs speed=2";
    let run = json_in(folder.path(), line);
    assert_eq!(run["games"], json!([{"game": 1, "score": -503, "outcome": "loss", "moves": 3}]));
    let heard = json_lines(&folder.path().join("heard"));
    let starts = heard.iter().filter(|message| message["type"] == "start");
    let starts: Vec<_> = starts.map(|start| json!([start["agent"], start["args"]])).collect();
    assert_eq!(starts, [json!([1, {"speed": "2"}]), json!([2, {"speed": "2"}])]);
}

#[test]
fn a_ghost_that_fails_leaves_the_game_unfinished() {
    let folder = agent("play Stop");
    let (_, output, errors) =
        run_in(folder.path(), "pacman -l hall -p Reflex -g 'cmd:sh agent.sh' -q");
    assert!(output.starts_with("A ghost forfeits, so the game is unfinished."), "{output}");
    assert!(errors.contains("Stop is illegal"), "{errors}");
}

#[test]
fn a_program_that_cannot_be_started_is_bad_input() {
    let folder = folder_with(&[("mine.py", "")]);
    for (agent, message) in [
        ("cmd:", "needs a program"),
        ("\"cmd:sh 'open\"", "every quote closed"),
        ("cmd:./no-such-program", "./no-such-program could not be started"),
        ("mine.py", "name the class too"),
        ("gone.py:Agent", "gone.py"),
        ("mine.py:Agent --python ./no-such-python", "install Python 3"),
    ] {
        let (code, _, errors) = run_in(folder.path(), &format!("pacman -l horizon -q -p {agent}"));
        assert!(code == 1 && errors.contains(message), "{agent}: {errors}");
    }
}

#[test]
fn analyze_shows_a_programs_reason() {
    let folder = agent(r#"echo '{"action": "East", "reason": "The dots lie there."}'"#);
    let (_, output, _) = run_in(folder.path(), "analyze -l hall -p 'cmd:sh agent.sh'");
    assert!(output.contains("Decision: East\nWhy: The dots lie there.\n"), "{output}");
    assert!(output.contains("says nothing about whether it is correct"), "{output}");
}
