//! The contract that users' scripts rely on.

use std::path::Path;

use crate::support::{ROOT, command, files_under, folder_with, json, json_in, run_in};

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

#[test]
fn a_request_that_makes_no_sense_is_refused_with_the_reason() {
    let tree = include_str!("../../assets/samples/first-cut.test");
    let folder = folder_with(&[
        ("mine.py", ""),
        ("cycle.test", &tree.replace("B left E", "B left E\nB back A")),
        ("unvalued.test", &tree.replace("num_agents: \"2\"", "num_agents: \"1\"")),
        ("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"),
        ("other.scen", "version 1\n0\ta.map\t9\t9\t0\t0\t1\t0\t1\n"),
        ("short.scen", "version 1\n0\ta.map\t2\t1\n"),
    ]);
    for (line, code, message) in [
        ("pacmen", 2, "did you mean pacman"),
        ("mine.py", 1, "opening a file never runs it"),
        ("pacman -q -p Reflex -l pockit", 1, "did you mean pocket"),
        ("pacman -q -p Reflex -k 65", 1, "limit of 64"),
        ("pacman -q -p Reflex --zoom 0", 2, "--zoom is from 0.1 to 10"),
        ("pacman -q -p Reflex -g Minimax --ghostArgs dept=2", 1, "did you mean depth"),
        ("pacman -q -p Greedy -a evalFn=better", 1, "only takes the score"),
        ("pacman -q -p Minimax -a tuned=maybe", 1, "true or false"),
        ("analyze -l pincer --moves East -p Minimax", 1, "ghost 1's turn"),
        ("analyze -l pincer --moves West,East -p Minimax", 1, "nothing to decide"),
        ("analyze -l pincer --moves West,East,South", 1, "already over"),
        ("analyze -l pincer -p Reflex --dot a.dot", 1, "--dot needs MinimaxAgent"),
        ("arena -q -p Keyboard", 2, "cannot enter the arena"),
        ("arena -q -n 0", 1, "an arena plays from 1 to"),
        ("tree -q dfs-detour", 1, "is not a game tree"),
        ("tree -q cycle.test", 1, "A leads back to itself"),
        ("tree -q unvalued.test", 1, "state B, which has no evaluation"),
        ("tictactoe -q --board XX./.../...", 1, "X has 2 marks and O has 0"),
        ("tictactoe -q --board XXX/OO./O..", 1, "O moved after X had won"),
        ("tictactoe -q --board X0./.../...", 1, "'0' is not a mark"),
        ("tictactoe -q --board X../../...", 1, "row 2 has 2 squares"),
        ("tictactoe -q --board X../.../... --size 4x4", 1, "--board is 3x3"),
        ("tictactoe -q --size 16x3", 1, "from 1x1 to 15x15"),
        ("tictactoe -q --in-a-row 4", 1, "1 to 3 long"),
        ("tictactoe -q --depth 0", 1, "from 1 to the limit of 64"),
        ("path -q first-cut", 1, "no maze or graph"),
        ("path -q horizon --early-goal", 1, "could miss the best path"),
        ("path -q horizon --heuristic table", 1, "does not apply here"),
        ("path -q horizon --weight=-1", 1, "the weight must be from 0"),
        ("path -q inconsistent --problem food", 1, "its own goals and costs"),
        ("path -q inconsistent --png a.png --step 99", 1, "there is no step 99"),
        ("path -q a.map --scenario other.scen", 1, "for a map of 9 x 9"),
        ("path -q a.map --scenario short.scen", 1, "expected: bucket"),
        (
            "path -q boulevard --problem food --algorithm bfs --memory 8",
            1,
            "memory budget of 8 MiB",
        ),
        ("degrees -q sample 'Fox Ember' 1", 1, "2 people are called Fox Ember"),
        ("generate --size 5x5", 1, "needs at least"),
        ("generate --size 11x9 -k 64", 1, "has room for"),
    ] {
        let (found, output, errors) = run_in(folder.path(), line);
        assert!(found == code && output.is_empty() && errors.contains(message), "{line}: {errors}");
    }
}

#[test]
fn a_file_of_weights_sets_the_evaluation() {
    let weights = "version = 1\nscore = 2\nnearest_food = 0\nfood_left = -3\n";
    let folder = folder_with(&[("mine.toml", weights), ("hall.lay", "%P...%")]);
    // East eats a dot: 9 points, with 2 dots left.
    let found = json_in(folder.path(), "analyze -l hall -p Reflex -a weights=mine.toml");
    assert_eq!(found["search"]["value"], 2.0 * 9.0 - 3.0 * 2.0);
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
