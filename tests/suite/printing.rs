//! What each command prints for a person to read.

use std::path::Path;

use serde_json::json;

use crate::support::{ROOT, folder_with, json, list, run_in, text};

/// The output of a run that succeeds, without the times that it took.
fn printed(line: &str) -> String {
    let (code, output, errors) = run_in(Path::new(ROOT), line);
    assert_eq!(code, 0, "{line}: {errors}");
    let untimed = output.lines().map(|line| match line.rsplit_once(" in ") {
        Some((rest, time))
            if ["µs", " ms", " s", " ns"].iter().any(|unit| time.ends_with(unit)) =>
        {
            rest
        }
        _ => line,
    });
    untimed.map(|line| format!("{line}\n")).collect()
}

#[test]
fn tree_shows_a_bound_for_a_move_that_was_cut_off() {
    assert_eq!(
        printed("tree first-cut -q"),
        "Value: 5\nAction: left\n  left: 5\n  middle: ≤ 2\n  right: 4\nGenerated: A B C D E F G H K L M\n"
    );
    assert!(printed("tree gamble -q").starts_with("Value: 9\nAction: right\n  left: 5\n"));
    assert!(printed("tree gamble -p Minimax -q").starts_with("Value: 4\nAction: left\n"));
}

#[test]
fn a_dot_file_has_a_shape_for_each_kind_of_node() {
    let shapes = |tree: &str| {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), &format!("tree {tree} --dot tree.dot"));
        let dot = std::fs::read_to_string(folder.path().join("tree.dot")).unwrap();
        ["triangle", "invtriangle", "circle", "box", "none"]
            .map(|shape| dot.matches(&format!("[shape={shape},")).count())
    };
    assert_eq!(shapes("first-cut"), [1, 3, 0, 7, 2]);
    assert_eq!(shapes("gamble"), [1, 0, 2, 6, 0]);
}

#[test]
fn tictactoe_gives_the_value_the_move_and_the_reason() {
    for (board, expected) in [
        (
            "XX./OO./...",
            "Value: X wins in 1\nMove for X: (0, 2)\nWhy: (0, 2) completes a line and wins at once.\n",
        ),
        (
            "XX./.O./...",
            "Value: draw\nMove for O: (0, 2)\nWhy: (0, 2) blocks a line that X would complete next, and keeps",
        ),
        ("XX./X../.OO --size 3x3", "Value: O wins in 1\nMove for O: (2, 0)\n"),
        (
            "XXO/X../.O.",
            "Value: O wins in 2\nMove for O: (2, 0)\nWhy: (2, 0) forces a win in 2 moves",
        ),
        ("X.X/.O./O.X", "Why: Every move loses to best play"),
        ("XXX/OO./...", "XXX\nOO.\n...\nValue: X has won\nNodes: 1\n"),
        (".../.../... --depth 1", " for X (an estimate)\nMove for X: (1, 1)\n"),
        (".../.../... --algorithm minimax", "Nodes: 549,946\n"),
    ] {
        let output = printed(&format!("tictactoe -q --board {board}"));
        assert!(output.contains(expected), "{board}: {output}");
    }
}

#[test]
fn analyze_lists_each_moves_value_and_the_expected_line() {
    let output = printed("analyze -l pincer -p AlphaBeta -a depth=3");
    let expected = "\
Pacman to move: West, Stop and East

Decision: West
  West          -501  chosen
  Stop        ≤ -502
  East        ≤ -502
Expected line:
  1. Pacman West, ghost 1 East
Generated 30 states
";
    assert!(
        output.starts_with("%%%%%%%%%%%\n%G <   %  %\n") && output.contains(expected),
        "{output}"
    );
    assert!(
        printed("analyze -l pincer --moves East").ends_with("Score: -1\nGhost 1 to move: East\n")
    );
    assert!(printed("analyze -l pincer --moves West,East").ends_with("The game is over: Loss.\n"));
}

#[test]
fn path_draws_a_mazes_path_and_lists_a_graphs_states() {
    let maze = "\
%%%%%%%%%%%%%%%
%   P*********%
% %%%%% %%%%%*%
%     %   %  .%
%%%%%%%%%%%%%%%
Path found with total cost of 11
";
    assert!(printed("path horizon -q").starts_with(maze));
    assert_eq!(
        printed("path inconsistent -q"),
        "Expanded states: Home Lane Ford Hill Ford\nActions: climb descend sail\n\
         Path found with total cost of 10\nSearch nodes expanded: 5\n"
    );
    assert!(
        printed("path horizon --check-heuristic")
            .contains("is admissible and consistent (27 states")
    );
    let overestimate = printed("path crumbs --problem food --weight 3 --check-heuristic");
    assert!(overestimate.contains("is neither admissible nor consistent"), "{overestimate}");
}

#[test]
fn a_scenario_says_how_many_costs_differ() {
    let trips = "version 1\n0\ta.map\t4\t1\t0\t0\t1\t0\t1\n0\ta.map\t4\t1\t0\t0\t3\t0\t3\n";
    let map = "type octile\nheight 1\nwidth 4\nmap\n..@.\n";
    let folder = folder_with(&[("a.map", map), ("a.scen", trips)]);
    let (_, output, errors) = run_in(folder.path(), "path a.map --scenario a.scen -q");
    assert_eq!(output, "1.000000\nno path\n");
    assert!(errors.ends_with("; 1 differ from the recorded cost\n"), "{errors}");
}

#[test]
fn levels_lists_and_prints_the_files_in_the_levels_folder() {
    let (listed, table) = (json("levels"), printed("levels"));
    let files = crate::support::files_under(format!("{ROOT}/levels").as_ref(), ".lay");
    assert_eq!(list(&listed["levels"]).len() + list(&listed["campaign"]).len(), files.len());
    for level in list(&listed["levels"]) {
        let name = text(&level["name"]);
        let file = std::fs::read_to_string(format!("{ROOT}/levels/{name}.lay")).unwrap();
        let file = file.replace('\r', "");
        let (width, height) = (file.find('\n').unwrap(), file.lines().count());
        assert_eq!(printed(&format!("levels {name}")), file);
        assert_eq!(
            json!([level["width"], level["height"], level["ghosts"]]),
            json!([width, height, file.matches('G').count()])
        );
        assert!(table.contains(&format!("{name:<11}{width}x{height}")), "{table}");
    }
}

#[test]
fn generate_prints_the_level_of_its_seed() {
    let fresh = json("generate --size 25x13 -k 3");
    let level = printed(&format!("generate --size 25x13 -k 3 --seed {}", fresh["seed"]));
    assert_eq!(level, text(&fresh["layout"]));
    assert!(level.lines().count() == 13 && level.lines().all(|row| row.len() == 25), "{level}");
    assert_eq!(["G", "P"].map(|symbol| level.matches(symbol).count()), [3, 1]);
}

#[cfg(not(feature = "gui"))]
#[test]
fn without_a_window_a_file_goes_to_the_command_that_reads_it() {
    for (file, command) in [
        ("levels/pincer.lay", "analyze -l"),
        ("tests/frozen/replay-1.json", "pacman --replay"),
        ("assets/samples/gamble.test", "tree"),
        ("assets/samples/greedy-trap.txt", "path"),
    ] {
        assert_eq!(printed(file), printed(&format!("{command} {file}")));
    }
}
