//! Pictures, worksheets and tables of a search, from the command line.

use std::fs;
use std::path::Path;

use crate::support::{folder_with, json, names_in, run_in};

const TREE: &str = "[[3,12,8],[2,4,6],chance[0.7:14,0.3:-4]]";

/// The texts of a command's SVG. The same command must draw a PNG of the same shape.
fn texts_in(folder: &Path, line: &str) -> Vec<String> {
    let (code, _, message) = run_in(folder, &format!("{line} --svg a.svg --png a.png"));
    assert_eq!(code, 0, "{line}: {message}");
    let svg = fs::read_to_string(folder.join("a.svg")).unwrap();
    let png = tiny_skia::Pixmap::load_png(folder.join("a.png")).unwrap();
    assert!(
        svg.contains(&format!("width=\"{}\" height=\"{}\"", png.width() / 2, png.height() / 2)),
        "{line}"
    );
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    texts.map(|(_, text)| text.to_owned()).collect()
}

fn texts(line: &str) -> Vec<String> {
    texts_in(folder_with(&[]).path(), line)
}

#[track_caller]
fn expect(texts: &[String], there: &[&str], absent: &[&str]) {
    let holds = |part: &&str| {
        texts.iter().any(|text| text == part) || (part.len() > 12 && texts.join(" ").contains(part))
    };
    assert!(there.iter().all(holds) && !absent.iter().any(holds), "{texts:?}");
}

fn printed(line: &str) -> Vec<String> {
    let (code, output, message) = run_in(Path::new("."), line);
    assert_eq!(code, 0, "{line}: {message}");
    output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_worksheet_has_the_question_and_only_its_key_the_answers() {
    let (question, answers) =
        (["A", "12", "6", "0.7", "-4"], ["8.6", "≤2", "2 &lt; α = 3", "α 3  β +∞"]);
    expect(&texts(&format!("tree {TREE} --worksheet")), &question, &answers);
    expect(&texts(&format!("tree {TREE}")), &[&question[..], &answers].concat(), &[]);
    expect(
        &texts(&format!("tree {TREE} --step 3")),
        &["α -∞  β 3", "Alpha-beta: tree, step 3 of 22"],
        &answers,
    );

    let (question, answers) =
        (["S", "h = 4", "7"], ["step 3", "Its path is S → A → C → G.", "f = 2 + 6 = 8"]);
    expect(&texts("path toll-road --algorithm astar --worksheet"), &question, &answers);
    expect(&texts("path toll-road --algorithm astar"), &answers, &[]);
    expect(
        &texts("path dfs-detour --worksheet"),
        &["Number the states in the order"],
        &["2", "path"],
    );
    expect(
        &texts("path dfs-detour --algorithm dfs,bfs"),
        &["2", "DFS: cost 36, not optimal (4), 37 expanded"],
        &[],
    );
}

#[test]
fn a_worksheet_holds_all_that_its_key_depends_on() {
    expect(
        &texts("tree [16,[0.015:1000,0.985:0.004]] --worksheet"),
        &["0.015", "0.985", "0.004"],
        &[],
    );
    expect(&texts("tree [[1/3:1,2/3:0]]"), &["1/3", "0.33"], &[]);
    for (line, flag) in [
        ("open-hall --algorithm ucs", "--cost west"),
        ("inconsistent", "--no-reopen"),
        ("toll-road --algorithm dfs", "--convention cs50"),
    ] {
        assert_ne!(
            texts(&format!("path {line} --worksheet")),
            texts(&format!("path {line} {flag} --worksheet"))
        );
    }
    expect(&texts("path inconsistent"), &["steps 3 and 5"], &[]);
}

#[test]
fn alphabetical_order_ignores_case_and_holds_from_the_goal_too() {
    let graph = "graph: \"\"\"\nstart_state: S\ngoal_states: G\nS a Zoo 1\nS b air 1\nZoo c Q 1\nair d P 1\nQ e G 1\nP f G 1\n\"\"\"\n";
    let folder = folder_with(&[("a.test", graph)]);
    expect(&texts_in(folder.path(), "path a.test --worksheet"), &["but from S as Zoo, air"], &[]);
    let (_, table, _) = run_in(folder.path(), "path a.test --algorithm bidirectional --trace");
    assert!(table.contains("P; Q"), "{table}");
}

#[test]
fn boards_and_their_trees_are_drawn() {
    expect(&texts("tictactoe --board XO./.XO/..X"), &["X has won"], &[]);
    expect(
        &texts("tictactoe --board XOX/OXO/... --textbook --tree"),
        &["The root is worth 1", "X to move (max)"],
        &[],
    );
    expect(
        &texts("analyze -l pincer -p Expectimax -a depth=1 --tree --step 2"),
        &["West", "chance"],
        &[],
    );
    let game = "pacman -l pincer -p AlphaBeta -a depth=3 -q";
    expect(&texts(game), &["Score -501, lost"], &[]);
    expect(&texts(&format!("{game} --step 0")), &["Score 0", "pincer, move 0"], &[]);
}

#[test]
fn the_light_theme_has_a_white_ground() {
    let folder = folder_with(&[]);
    for (flag, ground) in [("", [6, 9, 25]), (" --light", [255; 3])] {
        texts_in(folder.path(), &format!("path labyrinth{flag}"));
        let png = tiny_skia::Pixmap::load_png(folder.path().join("a.png")).unwrap();
        assert_eq!(png.data()[..3], ground);
    }
}

#[test]
fn a_name_stays_text_and_a_png_never_drops_a_character() {
    let graph = |name: &str| {
        format!("graph: \"\"\"\nstart_state: S\ngoal_states: {name}\nS go {name} 1\n\"\"\"\n")
    };
    let folder = folder_with(&[("a.test", &graph("<b>&")), ("b.test", &graph("北京"))]);
    expect(&texts_in(folder.path(), "path a.test"), &["&lt;b&gt;&amp;"], &[]);
    let (code, _, message) = run_in(folder.path(), "path b.test --png b.png");
    assert!(code == 1 && message.contains("save it as SVG"), "{message}");
    assert_eq!(run_in(folder.path(), "path b.test --svg b.svg").0, 0);
    assert!(fs::read_to_string(folder.path().join("b.svg")).unwrap().contains(">北京<"));
}

#[test]
fn a_trace_has_a_row_for_each_step() {
    let rows = printed(&format!("tree {TREE} --trace"));
    assert_eq!(rows[0], "step node kind v alpha beta what happens");
    assert_eq!(rows[14], "13 C min 2 3 +∞ returns, and cuts I and J, since 2 < α = 3");
    assert!(
        rows.contains(&"17 D chance 9.8 gets 14 from K, with probability 0.7".to_owned()),
        "{rows:?}"
    );
    let rows = printed("path toll-road --algorithm astar --trace");
    assert_eq!(
        rows[..4],
        [
            "step takes g h f frontier afterwards, next first (f)",
            "0 S 7",
            "1 S 0 7 7 B 7; A 8; T 9",
            "2 B 1 6 7 A 8; D 8; T 9; C 9"
        ]
    );
}

#[test]
fn a_seed_repeats_its_exercise() {
    for command in ["tree", "path"] {
        let exercise =
            |seed: u64| printed(&format!("{command} --seed {seed} --link plyground: --practice"));
        assert!(exercise(5) == exercise(5) && exercise(5) != exercise(6));
    }
    assert_eq!(json("path --seed 5")["found"], true);
}

#[test]
fn what_cannot_be_drawn_or_listed_is_refused_and_nothing_is_written() {
    let folder = folder_with(&[]);
    for (line, expected_code, cause) in [
        ("tree --seed 1 --levels 8 --branching 5 --worksheet --svg a.svg", 1, "at most 600 nodes"),
        ("tictactoe --trace", 1, "at most 5,000 steps"),
        ("tictactoe --step 1 --svg a.svg", 1, "add --tree"),
        ("analyze -l pincer -p Reflex --tree --svg a.svg", 1, "--tree needs MinimaxAgent"),
        ("pacman -l pincer -p AlphaBeta -a depth=3 -q --step 9 --svg a.svg", 1, "ends at move 1"),
        ("path toll-road --algorithm bfs,dfs --json", 1, "take one algorithm"),
        ("tree first-cut --worksheet", 2, "--svg"),
        ("tree [[1,2],[3", 1, "a ] is missing"),
    ] {
        let (code, _, message) = run_in(folder.path(), line);
        assert!(code == expected_code && message.contains(cause), "{line}: {code} {message}");
    }
    assert!(names_in(folder.path()).is_empty());
}
