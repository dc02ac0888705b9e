//! A file is read as what it says, or refused with the cause. Nothing is misread in silence.

use plyground::degrees::Cast;
use plyground::pacman::{Layout, Weights};
use plyground::tictactoe::Board;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{cases, cases_folder, folder_with, json, json_in, run_in};

/// Runs `command` on a file with this text, and returns the exit code, the JSON and the messages.
fn run_on(command: &str, name: &str, text: &str) -> (i32, Value, String) {
    let folder = folder_with(&[(name, text)]);
    let (code, output, messages) = run_in(folder.path(), &format!("{command} {name} --json"));
    (code, serde_json::from_str(&output).unwrap_or_default(), messages)
}

fn assert_refused(command: &str, text: &str, cause: &str) {
    let (code, _, message) = run_on(command, "a.test", text);
    assert!(code == 1 && message.contains(cause), "{text}\n{message}");
}

fn block(key: &str, rows: &str) -> String {
    format!("{key}: \"\"\"\n{}\n\"\"\"\n", rows.replace('|', "\n"))
}

fn tree(moves: &str, values: &str) -> String {
    format!("start_state: \"root\"\n{}{}", block("successors", moves), block("evaluation", values))
}

fn graph(edges: &str) -> String {
    block("graph", &format!("start_state: S|goal_states: G|{edges}"))
}

#[test]
fn the_cases_give_their_right_values() {
    for (line, field, right) in [
        ("path corners.test", "/cost", json!(9.0)),
        ("path closest-dot.test", "/cost", json!(1.0)),
        ("tree tree-children.test", "/value", json!(5.0)),
        ("path blank-last-row.txt", "/cost", json!(6.0)),
        ("path emitter.map --scenario emitter.scen", "/costs", json!([4.0])),
        ("path zero.map --scenario zero.scen", "/differing", json!(0)),
        ("path zero.map --scenario zero.scen", "/unrecorded", json!(1)),
        ("analyze -l tunnel.lay", "/state/food", json!(5)),
        ("analyze -l door-no-pacman.lay", "/state/pacman", json!([1, 1])),
        ("degrees header-words 'Ann Reed' 'Bo Lark'", "/degrees", json!(1)),
        ("degrees quoted-header Al Bo", "/degrees", json!(1)),
        ("tictactoe --board 'X O/O X/X O'", "/player", json!("X")),
        ("tictactoe --board 'X O/O X/X O'", "/terminal", json!(false)),
        (
            "path toll-road --algorithm dijkstra",
            "/cost",
            json("path toll-road --algorithm ucs")["cost"].take(),
        ),
    ] {
        assert_eq!(json_in(&cases_folder(), line).pointer(field), Some(&right), "{line}");
    }
    assert_eq!(
        Weights::read(&cases_folder().join("cr-weights.toml")).unwrap(),
        Weights::parse("danger = -500.0").unwrap()
    );
    for (line, cause) in [
        (
            "path misspelt-algorithm.test",
            "algorithm \"depthFirstSeach\"; did you mean depthFirstSearch?",
        ),
        ("path other-cost.test", "costFn must be"),
        ("path graph-from-to-cost.test", "line 5: this edge's action is missing"),
        ("path graph-goal-typo.test", "no edge names the goal g; the nearest name to g is G"),
        ("tree tree-orphan-move.test", "line 9: b is never reached; the nearest name to b is B"),
        ("tree tree-probabilities.test", "0.9 looks like a probability"),
    ] {
        let (code, _, message) = run_in(&cases_folder(), &format!("{line} -q"));
        assert!(code == 1 && message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn a_test_file_poses_the_problem_of_its_class() {
    let layout = block("layout", "%%%%%%%|%     %|% P. .%|%     %|%%%%%%%");
    let solve = |fields: &str| run_on("path", "a.test", &format!("{fields}\n{layout}")).1;
    for (class, cost) in [
        ("PacmanSearchTest", 2.0),
        ("CornerProblemTest", 10.0),
        ("CornerHeuristicSanity", 10.0),
        ("CornerHeuristicPacman", 10.0),
        ("HeuristicTest", 3.0),
        ("HeuristicGrade", 3.0),
        ("ClosestDotTest", 1.0),
    ] {
        assert_eq!(solve(&format!("class: \"{class}\""))["cost"], cost, "{class}");
    }
    let expanded = |algorithm: &str| {
        solve(&format!("class: \"PacmanSearchTest\"\nalgorithm: \"{algorithm}\""))["expanded"]
            .take()
    };
    assert_eq!(expanded("aStarSearch"), expanded("uniformCostSearch"));
    let one_dot =
        format!("class: \"PacmanSearchTest\"\n{}", block("layout", "%%%%%%|%  P.%|%%%%%%"));
    let (_, found, note) = run_on("path", "a.test", &one_dot);
    assert!(found["cost"] == 2.0 && note.contains("goes to (1, 1)"));

    for (fields, cause) in [
        ("class: \"CornersProblemTest\"", "did you mean CornerProblemTest"),
        ("class: \"PacmanGameTreeTest\"", "plyground grade"),
        ("class: \"GraphSearchTest\"", "the field graph is missing"),
        ("class: \"GraphGameTreeTest\"", "the field start_state is missing"),
        ("algoritm: \"bfs\"", "line 1: unknown field algoritm; did you mean algorithm?"),
        ("costfn: \"lambda pos: 2 ** pos[0]\"", "did you mean costFn?"),
        ("algorithm: \"bfs\"\nalgorithm: \"dfs\"", "line 2: algorithm is given twice"),
        ("algorithm: \"bfs\" \"dfs\"", "expected key"),
        ("graph: \"\"\"\nstart_state: S", "never closed"),
        (&graph("S go G"), "both graph and layout"),
    ] {
        assert_refused("path", &format!("{fields}\n{layout}"), cause);
    }
    let with_diagram = block("diagram", "%P.%") + &tree("root a A", "A 1");
    assert_refused("analyze -l", &with_diagram, "the field layout is missing");
    assert_eq!(run_on("analyze -l", "a.test", &layout).1["state"]["food"], 2);
}

#[test]
fn a_slip_in_a_tree_is_named_with_the_nearest_name() {
    let moves = "root a left|root b right|left x one|right x two";
    for (text, cause) in [
        (
            tree(&moves.replace("right x", "rigth x"), "one 1|two 2"),
            "nearest name to rigth is right",
        ),
        (
            tree(&moves.replace("a left", "a lft"), "one 1|two 2"),
            "left is never reached; the nearest name to left is lft",
        ),
        (tree(moves, "one 1|twoo 2"), "no move names twoo; the nearest name to twoo is two"),
        (tree(moves, "one 1|two 2|one 3"), "one already has the value 1"),
        (tree(&moves.replace("root", "Root"), "one 1|two 2"), "nearest name to root is Root"),
        (tree("root a one 0.25|root b two 0.7", "one 1|two 2"), "add up to 0.95, not 1"),
        (tree("root a one 1|root b two", "one 1|two 2"), "only some moves of root"),
        (tree("root a one 1.5|root b two -0.5", "one 1|two 2"), "is not a probability"),
        (tree(moves, "one 1|two 2") + "min_nodes: \"lefft\"", "did you mean left?"),
        (tree(moves, "one 1|two 2") + "min_nodes: \"one\"", "one is a leaf"),
        (tree("root a one 1", "one 1") + "max_nodes: \"root\"", "must be a chance node"),
        (tree("root 1/3 one|root 2/3 two", "one 1|two 2"), "1/3 looks like"),
        (tree("root 40% one|root 60% two", "one 1|two 2"), "40% looks like"),
        (tree(moves, "one 1|two 2") + &block("children", "root a one"), "are the same field"),
        (tree(moves, "one 1|two 2") + "depht: \"1\"", "did you mean depth?"),
    ] {
        assert_refused("tree", &text, cause);
    }
    // What cannot change the value loads, with a note.
    let clean = tree(moves, "one 1|two 2");
    for (text, value, note) in [
        (clean.clone(), 2.0, ""),
        (tree("root a one 1/4|root b two 75%", "one 1|two 2"), 1.75, ""),
        (clean.clone() + "min_nodes: \"root\"", 1.0, ""),
        (tree("root a one|root a two", "one 1|two 2"), 2.0, "root has several moves named a"),
        (tree("root 0.5 one|root 2 two", "one 1|two 2"), 2.0, "0.5 looks like a probability"),
        (tree("root 0 one|root 1 two", "one 1|two 2"), 2.0, ""),
        (clean.replace("\"\"\"\nroot", "\"\"\"root").replace("2\n\"", "2\""), 2.0, ""),
        (clean.replace("\"root\"", "\"left\""), 1.0, "no move leads to root"),
        (tree(moves, "one 1|two 2|three 3"), 2.0, "no move names three"),
        (clean.clone() + "win_states: \"lefft\"", 2.0, "nearest name to lefft is left"),
    ] {
        let (_, searched, notes) = run_on("tree", "a.test", &text);
        assert_eq!(
            (&searched["value"], notes.is_empty()),
            (&json!(value), note.is_empty()),
            "{text}{notes}"
        );
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn a_slip_in_a_graph_is_named_with_the_nearest_name() {
    let chain: String = (0..40).map(|n| format!("|n{n} go n{}", n + 1)).collect();
    let long = graph(&format!("S go n0{chain}|n40 go Zerind|Zerind go G"));
    for (text, cause) in [
        (graph("s go G"), "no edge names the start S; the nearest name to S is s"),
        (graph("S go A 1|a go G 1|S far G 9"), "line 5: no edge leads to a; did you mean A?"),
        (block("graph", "start_state: 0|goal_states: 3|0 1 2|1 2 1|2 3 1|0 2 3"), "write all four"),
        (graph("S go G 5|S B 2"), "`S toB B 2`"),
        (long + &block("heuristic", "Zerid 1"), "did you mean Zerind?"),
        (graph("S go G") + &block("heuristic", "S 1|S 2"), "S already has the value 1"),
    ] {
        assert_refused("path", &text, cause);
    }
    for (text, note) in [
        (graph("S a roomA|S b roomB|S c G"), ""),
        (graph("S a H|S c G 2").replace(": G", ": G, H"), ""),
        (
            graph("S a Sibu|Sibiu b G|S c G"),
            "no edge leads to Sibiu; the nearest name to Sibiu is Sibu",
        ),
        (graph("S a g|S c G"), "g is a dead end; did you mean G?"),
        (graph("S a A|A b G|S c G") + &block("heuristic", "S 1"), "the heuristic leaves out A"),
    ] {
        let (_, found, notes) = run_on("path", "a.test", &text);
        assert_eq!(
            (&found["cost"], notes.is_empty()),
            (&json!(1.0), note.is_empty()),
            "{text}{notes}"
        );
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn a_maze_keeps_its_rows_of_spaces_and_not_the_empty_lines_around_it() {
    for (text, cost) in
        [("   \nA#B\n", json!(4.0)), ("A#B\r\n \r\n", json!(4.0)), ("\nA#B\n\n", json!(null))]
    {
        assert_eq!(run_on("path", "a.txt", text).1["cost"], cost, "{text:?}");
    }
}

#[test]
fn a_wall_that_looks_like_floor_gets_a_note() {
    for (text, note) in
        [("#A..B#", "column 3: '.'"), ("A\u{a0}B", "column 2"), ("#\nMy maze\nA B", "line 2")]
    {
        assert!(run_on("path", "a.txt", text).2.contains(note), "{text}");
    }
    assert_eq!(run_on("path", "a.txt", "█A B#").2, "");
}

#[test]
fn a_layout_loses_no_row_and_no_column() {
    for (text, rows) in [
        (" %%% \n%%P.%\n%%%%%", " %%% \n%%P.%\n%%%%%\n"),
        ("  %%%%\n   P. \n  %%%%", "%%%%\n P. \n%%%%\n"),
        ("%%%%\n%P.%\n    \n%%%%", "%%%%\n%P.%\n    \n%%%%\n"),
        ("%--%\n%P.%\n%%=%", "%--%\n%P.%\n%%=%\n"),
        ("    \n P. \n%%%%\n    \n", "    \n P. \n%%%%\n    \n"),
        ("    \n%P.%\n%%%%\n", "%P.%\n%%%%\n"),
        ("% -- %\n%%%%%%\n%P.  %\n%%%%%%\n% 24-1", "%%%%%%\n%P.  %\n%%%%%%\n"),
        ("%====%\n\n%P.  %\n\n%(v2)%", "%P.  %\n"),
        ("%%-%%%\n%%%%%%\n%P.  %", "%%-%%%\n%%%%%%\n%P.  %\n"),
        ("%%%% \n P.%\n%%%%", "%%%%\n P.%\n%%%%\n"),
        ("-%%%\n%P.-\n", "-%%%\n%P.-\n"),
        ("% hall\n%%%%%%\n%P.  %\n%%%%%%\n% end%", "%%%%%%\n%P.  %\n%%%%%%\n"),
    ] {
        assert_eq!(Layout::parse(text).unwrap().text(), rows);
    }
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn rows_of_equal_length_keep_every_cell_in_its_place(inner in prop::collection::vec("[% .-]{7}", 1..4), door in 1..6usize) {
        let outer = format!("{}-{}", "%".repeat(door), "%".repeat(6 - door));
        let text = format!("{outer}\n%P.   %\n{}\n{outer}\n", inner.join("\n"));
        let layout = Layout::parse(&text).unwrap();
        prop_assert_eq!(layout.text(), &text);
        prop_assert_eq!(layout.food().count(), text.matches('.').count());
    }
}

fn map(rows: &[&str]) -> String {
    format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}\n",
        rows.len(),
        rows[0].len(),
        rows.join("\n")
    )
}

/// Runs trips, each `start-column start-row goal-column goal-row cost`, on a map.
fn scenario(rows: &[&str], trips: &[&str]) -> (Value, String) {
    let line = |trip: &&str| format!("0 a.map {} {} {trip}\n", rows[0].len(), rows.len());
    let trips: String = trips.iter().map(line).collect();
    let folder = folder_with(&[("a.map", &map(rows)), ("a.scen", &format!("version 1\n{trips}"))]);
    let (_, output, notes) = run_in(folder.path(), "path a.map --scenario a.scen --json");
    (serde_json::from_str(&output).expect(&notes), notes)
}

#[test]
fn water_is_crossed_only_from_water() {
    let trips = ["1 0 2 1 2", "0 0 3 0 7", "0 0 1 0 0", "1 0 0 0 0"];
    let (found, notes) = scenario(&[".WW.", "..W.", "S..G"], &trips);
    // No diagonal step cuts a corner of the shore.
    let around = 3.0 + 2.0_f64.sqrt() + 2.0;
    assert!((found["costs"][1].as_f64().unwrap() - around).abs() < 1e-6, "{found}");
    assert_eq!(
        [&found["costs"][0], &found["costs"][2], &found["costs"][3]],
        [&json!(2.0), &json!(null), &json!(null)]
    );
    assert_eq!(notes, "");
    assert!(
        scenario(&[".x."], &["0 0 2 0 0"])
            .1
            .contains("line 5, column 2: 'x' is not a MovingAI terrain")
    );
    assert!(run_on("path", "a.map", &map(&[".."]).replace("octile", "hex")).2.contains("octile"));
}

#[test]
fn recorded_costs_agree_to_their_own_precision() {
    let row = ".".repeat(1006);
    // The true cost is 1005.41421356.
    for (recorded, differing) in [
        ("1005.41", 0),
        ("1005.4", 0),
        ("1005.41421356", 0),
        ("1005.42", 1),
        ("1005.40", 1),
        ("1005.41000", 1),
        ("1005", 1),
    ] {
        let (found, _) = scenario(&[&row, &row], &[&format!("0 0 1005 1 {recorded}")]);
        assert_eq!(found["differing"], differing, "{recorded}");
    }
}

#[test]
fn csv_headers_are_cells_like_any_other() {
    for header in [
        "\"a \"\"b\"\", c\",id,name,birth",
        "\"two\nlines\",ID,\"Name\", Birth ",
        "\"x;y\",id,name,birth",
    ] {
        let people = format!("{header}\nq,1,Al,1950\n");
        let stars = b"personId;Movie-ID\r\n1;7\r\n";
        let cast = Cast::from_bytes([people.as_bytes(), b"id,title,year\n7,Up,\n", stars]).unwrap();
        assert_eq!((cast.counts(), cast.skipped_credits()), ([1, 1, 1], 0), "{header}");
    }
}

#[test]
fn two_people_with_one_id_get_a_note() {
    let people = b"id,name,birth\n1,Al,\n1,Al,\n2,Bo,\n2,Cy,\n";
    let notes =
        Cast::from_bytes([people, b"id,title,year\n", b"person_id,movie_id\n"]).unwrap().notes();
    assert_eq!(
        notes,
        ["people.csv: Bo and Cy both have the id 2; as in the course, the last counts"]
    );
}

#[test]
fn an_exact_header_beats_a_similar_one() {
    let files: [&[u8]; 3] = [
        b"_id,id,name,birth\nf00,1,Al,\n",
        b"id,title,year\n7,Up,\n",
        b"person_id,movie_id\n1,7\n",
    ];
    assert_eq!(Cast::from_bytes(files).unwrap().counts(), [1, 1, 1]);
}

#[test]
fn a_space_in_a_board_is_a_square_only_where_it_must_be() {
    for (typed, board) in [
        ("  X/ O /   ", "..X/.O./..."),
        ("X O/ X /", "X.O/.X./..."),
        ("X O X/X O O/O X X", "XOX/XOO/OXX"),
        ("X . O / . X . / . . .", "X.O/.X./..."),
        ("X   / O  /    ", "X.../.O../...."),
    ] {
        assert_eq!(Board::parse(typed, 3).unwrap().to_string(), board);
    }
    let best = |board: &str| json(&format!("tictactoe --board '{board}'"))["move"].take();
    assert_eq!([best("X.O.X...."), best("X O X    ")], [json!([2, 2]), json!([2, 2])]);
    let unclear = "X O/O X/X O/O X";
    assert!(
        Board::parse(unclear, 3).unwrap_err().to_string().contains("3x4 if a space is an empty")
    );
    let is_over = |size: &str| {
        json(&format!("tictactoe --board '{unclear}' --size {size}"))["terminal"].take()
    };
    assert_eq!([is_over("3x4"), is_over("2x4")], [false, true]);
}
