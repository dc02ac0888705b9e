//! The contract that users' scripts rely on.

use std::path::Path;

use crate::support::{ROOT, command, files_under, json, run_in};

#[test]
fn text_output_has_the_courses_form() {
    let expected = "Pacman died! Score: -501\nPacman died! Score: -501\nAverage Score: -501.0\nScores:        -501.0, -501.0\nWin Rate:      0/2 (0.00)\nRecord:        Loss, Loss\n";
    assert_eq!(
        run_in(Path::new(ROOT), "pacman -l pincer -p AlphaBetaAgent -a depth=3 -n 3 -x 1 -q -f").1,
        expected
    );
    let asked = command(Path::new(ROOT), "degrees -q")
        .write_stdin("fox ember\n4\nBadger Plum\n")
        .output()
        .unwrap();
    assert!(String::from_utf8(asked.stdout).unwrap().ends_with(
        "1 degrees of separation.\n1: Fox Ember and Badger Plum starred in Burrow, Sweet Burrow\n"
    ));
}

#[test]
fn games_depend_only_on_the_seed() {
    for agent in [
        "Reflex",
        "Greedy",
        "Random",
        "LeftTurn",
        "Mcts -a nodes=300",
        "Champion -a nodes=500",
        "ClosestDotSearch -g Minimax",
    ] {
        let games = |threads| {
            json(&format!(
                "pacman -l pocket -p {agent} -n 3 --seed 9 --max-moves 40 --threads {threads}"
            ))["games"]
                .take()
        };
        assert_eq!(games(1), games(2), "{agent}");
    }
}

#[test]
fn bad_input_gets_a_clear_error() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("no-goal.txt"), "#A #").unwrap();
    std::fs::write(
        folder.path().join("debt.test"),
        "graph: \"\"\"\nstart_state: A\ngoal_states: B\nA go B -1\n\"\"\"",
    )
    .unwrap();
    for (line, code, message) in [
        ("pacman -q", 2, "-p"),
        ("pacman -q -p Minimux", 1, "did you mean MinimaxAgent"),
        ("pacman -q -p Minimax -a deep=3", 1, "did you mean depth"),
        ("pacman -q -p Minimax -a depth=65", 1, "limit of 64"),
        ("pacman -q -p Reflex -l smallClassic", 1, "pocket"),
        ("pacman -q -p Reflex -l gone.lay", 1, "gone.lay"),
        ("analyze -l pincer --moves North", 1, "move 1: North is illegal"),
        ("tictactoe -q --board XXX/OOO/...", 1, "both X and O"),
        ("path no-goal.txt -q", 1, "mark one cell with B"),
        ("path debt.test -q", 1, "line 4: a negative edge cost"),
        ("degrees . a b -q", 1, "people.csv"),
        ("degrees sample 'Oter Quill' 1 -q", 1, "Otter Quill"),
        #[cfg(all(feature = "gui", target_os = "linux"))]
        ("", 1, "-q"),
    ] {
        let (found, _, errors) = run_in(folder.path(), line);
        assert!(
            found == code && errors.contains(message) && !errors.contains("panicked"),
            "{line}: {found} {errors}"
        );
    }
}

/// Runs each page's `console` blocks, in order, in a folder of its own.
#[test]
fn the_commands_in_the_docs_run() {
    let mut ran = 0;
    for page in files_under(&Path::new(ROOT).join("docs"), ".md")
        .into_iter()
        .chain([Path::new(ROOT).join("README.md")])
    {
        let folder = tempfile::tempdir().unwrap();
        for line in std::fs::read_to_string(page)
            .unwrap()
            .lines()
            .filter_map(|line| line.strip_prefix("$ plyground "))
        {
            let (code, _, errors) = run_in(folder.path(), line);
            assert_eq!(code, 0, "{line}: {errors}");
            ran += 1;
        }
    }
    assert!(ran > 15);
}
