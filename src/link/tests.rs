use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::Named;
use crate::search::Strategy;

const SITE: &str = "https://example.org/plyground/";

fn frozen() -> Vec<&'static str> {
    include_str!("../../tests/frozen/links-1.txt").lines().collect()
}

fn json_of(address: &str) -> Value {
    serde_json::from_slice(&fragment::unpack(address).unwrap()).unwrap()
}

fn address_of(json: &Value) -> String {
    format!("{SITE}#{}", fragment::pack(json.to_string().as_bytes()).unwrap())
}

/// A frozen link with one value replaced.
fn changed(sample: usize, pointer: &str, value: Value) -> Result<Link> {
    let mut json = json_of(frozen()[sample]);
    *json.pointer_mut(pointer).unwrap() = value;
    Link::parse(&address_of(&json))
}

fn refusal(address: &str) -> String {
    Link::parse(address).unwrap_err().to_string()
}

#[test]
fn the_frozen_samples_for_teaching_open_whole() {
    let lines = include_str!("../../tests/frozen/links-1-teaching.txt").lines();
    let subjects: Vec<Subject> = lines.map(|line| Link::parse(line).unwrap().subject).collect();
    let [
        Subject::Tree { tree, practice: true, .. },
        Subject::Paths(graph),
        Subject::Paths(terrain),
        Subject::TicTacToe(game),
    ] = &subjects[..]
    else {
        panic!("a sample holds the wrong subject")
    };
    assert_eq!(tree.search(&Default::default()).unwrap().0.value, 5.5);
    assert!(graph.practice && game.solver.textbook);
    assert_eq!(terrain.strategies, [Strategy::IterativeDeepening, Strategy::Bidirectional]);
    assert_eq!(terrain.puzzle.lowest_cost(&terrain.query, &[], &Default::default()), Some(14.0));
}

#[test]
fn the_frozen_samples_open_whole() {
    let links: Vec<Link> = frozen().into_iter().map(|line| Link::parse(line).unwrap()).collect();
    for (link, address) in links.iter().zip(frozen()) {
        assert_eq!(json_of(&link.to_address(SITE).unwrap()), json_of(address));
    }
    let subjects: Vec<_> = links.iter().map(|link| &link.subject).collect();
    let [
        Subject::Pacman(pacman),
        Subject::TicTacToe(tictactoe),
        Subject::Tree { tree, .. },
        Subject::Paths(maze),
        Subject::Paths(graph),
        Subject::Degrees(names),
        Subject::Level { sketch, .. },
        Subject::Arena(plan),
    ] = subjects[..]
    else {
        panic!("a sample holds the wrong subject")
    };
    let setup = &pacman.replay.setup;
    assert_eq!(setup.pacman.to_string(), "ExpectimaxAgent depth=3,evalFn=better");
    assert_eq!((setup.level.name.as_str(), setup.seed, pacman.at), ("pocket", 1, 4));
    assert_eq!((tictactoe.moves.len(), tictactoe.is_person), (2, [true, false]));
    assert_eq!((links[2].step, links[2].lesson.as_deref()), (Some(3), Some("alpha-beta")));
    assert_eq!(tree.algorithm.name(), "AlphaBetaAgent");
    assert_eq!(maze.strategies, [Strategy::Greedy, Strategy::AStar]);
    let cost = graph.puzzle.solve(&graph.query, &Default::default()).unwrap().cost;
    let Puzzle::Graph(graph) = &*graph.puzzle else { panic!("no graph") };
    assert_eq!((cost, graph.positions.len()), (Some(10.0), 5));
    assert_eq!((names[0].as_str(), sketch.size()), ("Wren Thistle", (19, 11)));
    assert_eq!(plan.levels[0].name, "pincer");
}

#[test]
fn a_link_that_is_cut_anywhere_says_so() {
    let address = frozen()[0];
    for end in 0..address.len() {
        assert!(refusal(&address[..end]).contains("cut short"), "{}", &address[..end]);
    }
}

#[test]
fn a_link_survives_line_breaks_and_punctuation() {
    let address = frozen()[0];
    let (head, tail) = address.split_at(100);
    for mangled in [
        format!("  {address}\n"),
        format!("(<{address}>)."),
        format!("{head}\r\n  {tail}"),
        format!("{head}%20{tail}"),
    ] {
        assert!(Link::is_meant(&mangled));
        assert_eq!(json_of(&mangled), json_of(address));
    }
}

#[test]
fn other_faults_are_named() {
    let address = frozen()[0];
    let (head, tail) = address.split_at(100);
    assert!(refusal(&format!("{head}{}", &tail[4..])).contains("damaged"));
    assert!(refusal(&address.replace("#v1.", "#v2.")).contains("version 2"));
    assert!(refusal("https://example.org/#contents").contains("not a Plyground link"));
    assert!(refusal(&format!("#v1.{}.end", "A".repeat(30_001))).contains("limit of 30,000"));
}

#[test]
fn size_is_limited_on_both_sides() {
    let sketch = Sketch::new(1100, 1100, |_| crate::pacman::Tile::Food).unwrap().into();
    let link = Link::new(Subject::Level { name: String::new(), sketch });
    assert!(link.to_address(SITE).unwrap_err().to_string().contains("too large"));
    let bomb = format!("#v1.{}.end", fragment::encode(&vec![b' '; 20 << 20]).unwrap());
    assert!(refusal(&bomb).contains("limit of 1 MiB"));
}

#[test]
fn a_link_names_no_file_and_no_program() {
    for player in ["/show/pacman/replay/pacman", "/show/pacman/replay/ghosts"] {
        for (name, args) in [("cmd:true", ""), ("a.py:Agent", ""), ("Minimax", "weights=a.toml")] {
            assert!(changed(0, player, json!({"name": name, "args": args})).is_err());
        }
    }
    assert!(changed(7, "/show/arena/agents/0/name", json!("cmd:true")).is_err());
    let link = changed(6, "/show/editor/name", json!("../..\\C:\u{1b}x")).unwrap();
    assert!(matches!(link.subject, Subject::Level { name, .. } if name == "..-..-C--x"));
}

#[test]
fn an_impossible_game_is_refused() {
    assert!(changed(0, "/show/pacman/replay/moves", json!("NNN NNN NNN NNN")).is_err());
    assert!(changed(1, "/show/tictactoe/moves", json!([[0, 0], [0, 0]])).is_err());
    assert!(changed(1, "/show/tictactoe/moves", json!([[99, 99]])).is_err());
    assert!(changed(3, "/show/paths/algorithms", json!([])).is_err());
}

/// The JSON pointer of every value in a document.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let below: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        Value::Array(items) => (0..3).zip(items).map(|(at, item)| (at.to_string(), item)).collect(),
        _ => Vec::new(),
    };
    let deeper = below.into_iter().flat_map(|(key, value)| pointers(value, &format!("{at}/{key}")));
    deeper.chain([at.to_owned()]).collect()
}

/// Each frozen link with each of its values replaced by an extreme one, if it still opens.
pub fn extreme_links() -> Vec<Link> {
    let extremes =
        [json!(0), json!(-1), json!(u32::MAX), json!(u64::MAX), json!(1e308), json!(""), json!([])];
    let mut links = Vec::new();
    for (sample, address) in frozen().into_iter().enumerate() {
        for pointer in pointers(&json_of(address), "") {
            links.extend(
                extremes.iter().filter_map(|value| changed(sample, &pointer, value.clone()).ok()),
            );
        }
    }
    links
}

#[test]
fn any_link_that_opens_can_be_passed_on() {
    let links = extreme_links();
    assert!(links.len() > 100);
    for link in links {
        Link::parse(&link.to_address(SITE).unwrap()).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_changed_character_never_gives_another_position(sample in 0..8_usize, at: prop::sample::Index, letter in "[ -~é]") {
        let address = frozen()[sample];
        let mut mangled = address.to_owned();
        let at = at.index(address.len());
        mangled.replace_range(at..=at, &letter);
        if Link::parse(&mangled).is_ok() {
            prop_assert_eq!(json_of(&mangled), json_of(address));
        }
    }
}
