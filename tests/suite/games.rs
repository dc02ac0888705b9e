//! Game search: every clever search against the plain one.

use plyground::pacman::Layout;
use plyground::pacman::{AgentSpec, GhostSpec, State, Style, Turn, generate};
use plyground::search::{Algorithm, Limits, Stopped, Textbook};
use plyground::tictactoe::{Board, Method, Solver, Square};
use proptest::prelude::*;

use crate::support::{cases, json, number, wander};

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn tuned_pacman_equals_textbook(seed: u64, ghosts in 0..3usize, rounds in 0..25u32, variant in 0..6usize) {
        let mut state = State::new(generate(Style::Arcade, 11, 9, 2, seed).unwrap().to_layout().unwrap().into(), ghosts);
        wander(&mut state, rounds * (ghosts as u32 + 1), seed);
        let before = state.to_json();
        let (agent, model) = [("AlphaBeta", ""), ("Expectimax", ""), ("Expectimax", "ghostModel=Directional")][variant % 3];
        let [plain, tuned] = [false, true].map(|tuned| {
            let spec = AgentSpec::parse(agent, &format!("depth=4,tuned={tuned},evalFn={},{model}", ["score", "better"][variant / 3])).unwrap();
            spec.build(&GhostSpec::parse("Random", "").unwrap()).decide(&mut state, &mut Turn::explained(0, &Limits::default())).unwrap().search.unwrap()
        });
        prop_assert!((plain.value - tuned.value).abs() < 1e-6);
        prop_assert_eq!((plain.action, before), (tuned.action, state.to_json()));
    }

    /// Small rooms with capsules, so that hunts, deaths and wins all lie within the horizon.
    #[test]
    fn bounded_expectimax_gives_every_move_its_textbook_value(tiles in "[ .%o]{15}", seed: u64, plies in 0..7u32, variant in 0..8usize) {
        let rows = format!("%%%%%%%%\n%P{}%\n%{}G%\n%{} %\n%G.....%\n%%%%%%%%", &tiles[..5], &tiles[5..10], &tiles[10..]);
        let mut state = State::new(Layout::parse(&rows).unwrap().into(), 2);
        wander(&mut state, 3 * plies, seed);
        let evaluation = ["score", "better", "better,score=0.1,scared_in_reach=300", "better,danger=50"][variant / 2];
        let model = ["Random", "Directional"][variant % 2];
        let [plain, tuned] = [false, true].map(|tuned| {
            let spec = AgentSpec::parse("Expectimax", &format!("depth=5,tuned={tuned},ghostModel={model},evalFn={evaluation}")).unwrap();
            let limits = Limits::default();
            let mut turn = Turn { explain: false, ..Turn::explained(0, &limits) };
            spec.build(&GhostSpec::parse("Random", "").unwrap()).decide(&mut state, &mut turn).unwrap().search.unwrap()
        });
        prop_assert_eq!((plain.action, plain.choices.len()), (tuned.action, tuned.choices.len()));
        for (plain, tuned) in plain.choices.iter().zip(&tuned.choices) {
            prop_assert!((plain.value - tuned.value).abs() < 1e-7, "{:?} and {:?}", plain, tuned);
        }
    }

    #[test]
    fn tuned_tictactoe_equals_textbook(seed: u64, columns in 3..6usize, in_a_row in 3..5usize, depth in 1..12u32) {
        let mut board = Board::new(columns, 4, in_a_row).unwrap();
        wander(&mut board, if depth > 4 { 4 * columns as u32 - 9 } else { 4 }, seed);
        let value = |method| Solver { method, depth: Some(depth), ..Solver::default() }.solve(&board, &Limits::default()).unwrap().decision.value;
        prop_assert!((value(Method::Tuned) - value(Method::AlphaBeta)).abs() < 1e-8);
    }
}

#[test]
fn every_tictactoe_move_is_the_fastest_win_or_slowest_loss() {
    let search = |board: &Board| {
        Textbook::new(Algorithm::Minimax, 9, Board::evaluate)
            .decide(&mut board.clone(), &Limits::default())
            .unwrap()
    };
    let boards = Board::default().reachable();
    assert_eq!((boards.len(), search(&boards[0]).generated + 1), (5478, 549_946));
    for board in &boards {
        assert_eq!(Board::parse(&board.to_string(), 3).unwrap().winner(), board.winner());
        assert_eq!(
            board.minimax().map(|square| search(&board.result(square).unwrap()).value),
            (!board.terminal()).then(|| search(board).value)
        );
    }
    let mut games = 0;
    let count = |_: &Board| {
        games += 1;
        0.0
    };
    Textbook::new(Algorithm::Minimax, 9, count)
        .decide(&mut Board::default(), &Limits::default())
        .unwrap();
    assert_eq!(games, 255_168);
    assert!(
        boards[1].result(Square::new(0, 0)).is_err()
            && boards[0].result(Square::new(3, 0)).is_err()
    );
}

#[test]
fn larger_boards_get_their_known_values() {
    for (size, in_a_row, value) in
        [("4x3", 3, 1), ("4x4", 3, 1), ("4x4", 4, 0), ("5x4", 4, 0), ("5x5", 4, 0), ("6x5", 4, 1)]
    {
        let solved = json(&format!("tictactoe --size {size} --in-a-row {in_a_row} --threads 1"));
        assert!(solved["value"] == value && solved["exact"] == true, "{size}: {solved}");
    }
    assert_eq!(json("tictactoe --size 15x15 --in-a-row 5 --depth 2")["exact"], false);
}

#[test]
fn a_search_stops_at_its_limits() {
    let mut search = Textbook::new(Algorithm::Minimax, 9, Board::evaluate);
    let limits = Limits::default();
    assert_eq!(
        search.decide(&mut Board::default(), &limits.with_nodes(1000)),
        Err(Stopped::OutOfNodes)
    );
    limits.cancel.cancel();
    assert_eq!(search.decide(&mut Board::default(), &limits), Err(Stopped::Cancelled));
}

#[test]
fn the_teaching_levels_teach_what_they_claim() {
    let wins = |setting: &str| {
        number(&json(&format!("pacman {setting} -n 100 --seed 3 --max-moves 500"))["wins"])
    };
    let search = |setting: &str| json(&format!("analyze {setting}"))["search"].take();
    assert!(
        search("-l pincer -p AlphaBeta -a depth=3")["reason"]
            .as_str()
            .unwrap()
            .contains("every move loses")
    );
    assert!(
        search("-l pincer -p Expectimax -a depth=3")["reason"]
            .as_str()
            .unwrap()
            .contains("50% chance of dying")
    );
    assert!(
        search("-l horizon -p Minimax")["reason"].as_str().unwrap().contains("beyond the horizon")
    );
    assert!((35.0..65.0).contains(&wins("-l pincer -p Expectimax -a depth=3")));
    assert!(
        number(&search("-l duel -p Minimax -a depth=4")["value"]) < -400.0
            && wins("-l duel -p Minimax -a depth=4") > 45.0
    );
    assert_eq!(wins("-l horizon -p Expectimax -a evalFn=better"), 100.0);
}

#[test]
fn the_books_search_has_the_books_counts_and_the_same_winners() {
    let nodes = |flags: &str| {
        crate::support::json(&format!("tictactoe --textbook{flags}"))["nodes"].clone()
    };
    assert_eq!(nodes(""), 18_297);
    assert_eq!(nodes(" --algorithm minimax"), 549_946);

    let limits = Limits::default();
    let books = Solver { textbook: true, ..Solver::default() };
    for board in Board::default().reachable().into_iter().filter(|board| board.moves_made() > 1) {
        let solved = books.solve(&board, &limits).unwrap();
        assert_eq!(
            solved.decision.value,
            Solver::default().solve(&board, &limits).unwrap().value()
        );
        if let Some(square) = solved.decision.action {
            let after = books.solve(&board.result(square).unwrap(), &limits).unwrap();
            assert_eq!(after.value(), solved.value(), "{board}");
        }
    }
}
