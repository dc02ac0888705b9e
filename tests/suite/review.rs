//! Reviews of games, through the library and `plyground review`.

use plyground::grid::Direction::{self, East, North, South, Stop, West};
use plyground::pacman::{AgentKind, AgentSpec, GhostSpec, Layout, Level, Replay, Setup, State};
use plyground::review::{Review, Reviewable, Severity};
use plyground::search::{Game, Limits, Outcome, Uniform, sample};
use plyground::tictactoe::{Board, Mark, Record, Square};
use serde_json::json;

use crate::support::{json_in, list, number, run_in, text};

fn review<G: Reviewable>(game: &G) -> Review<G::Action> {
    game.review(&Limits::default(), || {}).unwrap()
}

fn play(setup: Setup, game: u64) -> Replay {
    let mut moves = Vec::new();
    let watch = |round: &plyground::pacman::Round, _: &State| moves.extend(&round.moves);
    setup.play(setup.players(game), &Limits::default(), watch).unwrap();
    Replay { setup, game, moves }
}

fn setup(level: &str, agent: &str, ghosts: &str) -> Setup {
    let setup = Setup::new(Level::find(level).unwrap(), AgentSpec::parse(agent, "").unwrap());
    Setup { ghosts: GhostSpec::parse(ghosts, "").unwrap(), max_moves: Some(80), ..setup }
}

fn by_hand(layout: &str, ghosts: &str, moves: &[Direction]) -> Replay {
    let level = Level::new("test", Layout::parse(layout).unwrap());
    let setup = Setup::new(level, AgentSpec::new(AgentKind::Keyboard));
    let ghosts = GhostSpec::parse(ghosts, "").unwrap();
    Replay { setup: Setup { ghosts, ..setup }, game: 0, moves: moves.to_vec() }
}

/// The ghost comes from the east, a blind alley lies to the south, and the dots to the west.
const ALLEY: &str = "\
%%%%%%%%%%%%%%%
%........P  G%%
%%%%%%%%% %%%%%
%%%%%%%%% %%%%%
%%%%%%%%%%%%%%%";

#[test]
fn a_step_into_a_dead_end_is_the_blunder_and_the_fatal_move() {
    let moves = [South, West, South, West, Stop, West, Stop, South, Stop, South];
    let review = review(&by_hand(ALLEY, "Minimax", &moves));
    // One step in, he can still turn back.
    assert_eq!(review.moves[0].severity, None);
    let second = &review.moves[1];
    assert_eq!((second.severity, second.best), (Some(Severity::Blunder), North));
    let reason = "North was better: south is a dead end, and the red ghost is 3 steps behind.";
    assert!(second.comment.ends_with(reason), "{}", second.comment);
    assert!(review.moves.iter().all(|judged| judged.bad_luck.is_none()), "nothing was random");
    let fatal = review.fatal_move.unwrap();
    assert_eq!((fatal.number, fatal.played, fatal.escape), (1, South, North));
}

#[test]
fn a_blunder_that_is_planted_in_the_champions_game_is_found() {
    let mut planted = 0;
    for game in 0..4 {
        let mut replay = play(setup("pocket", "Champion", "Directional"), game);
        let mut state = replay.setup.start();
        let fatal_step = |state: &State| {
            state.actions().find(|&step| {
                let mut next = state.clone();
                next.apply(step);
                next.outcome() == Some(Outcome::Loss)
            })
        };
        let found = replay.rounds().enumerate().find_map(|(number, round)| {
            let step = fatal_step(&state);
            state.play_all(round.iter().copied()).unwrap();
            Some((number, step?))
        });
        let Some((number, step)) = found else { continue };
        replay.moves.truncate(number * state.agents() as usize);
        replay.moves.push(step);

        let review = review(&replay);
        let blunders =
            review.mistakes().filter(|judged| judged.severity == Some(Severity::Blunder));
        assert_eq!(blunders.map(|judged| judged.number).collect::<Vec<_>>(), [number]);
        assert_eq!(review.fatal_move.map(|fatal| fatal.number), Some(number));
        planted += 1;
    }
    assert!(planted > 0);
}

#[test]
fn a_death_that_nothing_could_avoid_is_no_mistake() {
    let corridor = "%%%%%%%%%%%%\n%G   P   G%%\n%%%%%%%%%%.%\n%%%%%%%%%%%%";
    for ghosts in ["Random", "Directional", "Minimax"] {
        let moves = [Stop, East, West, Stop, East, West, Stop, East, West, Stop, East];
        let replay = by_hand(corridor, ghosts, &moves);
        assert_eq!(replay.end().unwrap().outcome(), Some(Outcome::Loss));
        let review = review(&replay);
        assert_eq!((review.mistakes().count(), &review.fatal_move), (0, &None), "{ghosts}");
        assert!(review.moves.iter().all(|judged| judged.bad_luck.is_none()));
    }
}

#[test]
fn the_right_gamble_that_fails_is_bad_luck_and_giving_up_is_a_blunder() {
    let gambler = Setup {
        pacman: AgentSpec::parse("Expectimax", "depth=3").unwrap(),
        ..setup("pincer", "Expectimax", "Random")
    };
    let mut games = (0..).map(|game| play(gambler.clone(), game));
    let lost = games.find(|game| game.end().unwrap().outcome() == Some(Outcome::Loss)).unwrap();
    let unlucky = review(&lost);
    assert_eq!((unlucky.mistakes().count(), &unlucky.fatal_move), (0, &None));
    assert!(unlucky.moves[0].bad_luck.unwrap() > 400.0);

    let pacman = AgentSpec::parse("AlphaBeta", "depth=3").unwrap();
    let resigned = review(&play(Setup { pacman, ..gambler }, 0));
    assert_eq!(resigned.moves[0].severity, Some(Severity::Blunder));
    assert_eq!(resigned.moves[0].bad_luck, None);
    let fatal = resigned.fatal_move.unwrap();
    assert_eq!((fatal.number, fatal.escape), (0, East));
    assert!(fatal.comment.ends_with("50% of the time."), "{}", fatal.comment);
}

#[test]
fn accuracy_ranks_random_reflex_and_champion_play() {
    for (level, ghosts) in [("courtyard", "Directional"), ("pharmacy", "Random")] {
        let accuracy = |agent| review(&play(setup(level, agent, ghosts), 0)).accuracy(0).unwrap();
        let [random, reflex, champion] = ["Random", "Reflex", "Champion"].map(accuracy);
        assert!(random < reflex && reflex < champion, "{level}: {random}, {reflex}, {champion}");
    }
}

/// Whether Pacman can be sure to survive so many of his moves, by trying everything.
fn can_survive(state: &mut State, moves: u32) -> bool {
    if state.outcome().is_some() || (state.turn() == 0 && moves == 0) {
        return state.outcome() != Some(Outcome::Loss);
    }
    let (is_pacman, mut actions) = (state.turn() == 0, state.actions());
    let survives = |action| {
        let undo = state.apply(action);
        let survives = can_survive(state, moves - u32::from(is_pacman));
        state.undo(undo);
        survives
    };
    if is_pacman { actions.any(survives) } else { actions.all(survives) }
}

#[test]
fn the_fatal_move_agrees_with_a_plain_search() {
    let mut checked = 0;
    for game in 0..12 {
        let replay = play(setup("pocket", "Random", "Minimax"), game);
        let Some(fatal) = replay.judge_ending(&Limits::default()).unwrap().fatal_move else {
            continue;
        };
        let mut state = replay.setup.start();
        for (number, round) in replay.rounds().enumerate() {
            let left = (replay.length() - number) as u32 + 8;
            if number == fatal.number {
                let mut escaped = state.clone();
                escaped.apply(fatal.escape);
                assert!(can_survive(&mut escaped, left - 1), "game {game}");
            } else if number > fatal.number {
                assert!(!can_survive(&mut state, left), "game {game}, move {number}");
            }
            state.play_all(round.iter().copied()).unwrap();
        }
        checked += 1;
    }
    assert!(checked >= 8, "{checked}");
}

#[test]
fn a_board_too_large_for_the_champion_is_reviewed_and_says_how() {
    let wall = "%".repeat(62);
    let mut rows = vec![format!("%{}%", ".".repeat(60)); 60];
    rows[0] = format!("%P G{}%", ".".repeat(57));
    let layout = [wall.clone(), rows.join("\n"), wall].join("\n");
    let review = review(&by_hand(&layout, "Directional", &[South, West, North]));
    assert!(review.caveats[0].contains("too large"));
    assert!(review.moves[0].loss() < 300.0);
}

/// The result for X with best play.
fn minimax(board: &mut Board) -> i32 {
    let sign = if board.player() == Mark::X { 1 } else { -1 };
    let values = board.actions().map(|square| sign * minimax(&mut board.result(square).unwrap()));
    if board.terminal() { board.utility() } else { sign * values.max().unwrap() }
}

#[test]
fn tictactoe_marks_exactly_the_moves_that_change_the_result() {
    for seed in 0..40 {
        let (mut rng, start) = (plyground::seed::rng(&[seed]), Board::default());
        let mut boards = vec![start.result(Square::new(seed as usize % 3, 0)).unwrap()];
        let mut moves = Vec::new();
        while let Some(square) = sample(&boards[moves.len()], &Uniform, &mut rng) {
            boards.push(boards[moves.len()].result(square).unwrap());
            moves.push(square);
        }
        let values: Vec<i32> = boards.iter().map(|board| minimax(&mut board.clone())).collect();
        let review = review(&Record { start: boards[0].clone(), moves });
        assert!(review.caveats.is_empty());
        let mut last_blunder = None;
        for judged in &review.moves {
            let (number, sign) = (judged.number, 1 - 2 * judged.player as i32);
            let (before, after) = (sign * values[number], sign * values[number + 1]);
            let expected = match after {
                _ if after == before => None,
                0 => Some(Severity::Mistake),
                _ => Some(Severity::Blunder),
            };
            assert_eq!(judged.severity.filter(|&kind| kind != Severity::Inaccuracy), expected);
            assert_eq!(judged.loss(), f64::from(before - after) / 2.0);
            let mut after_best = boards[number].result(judged.best).unwrap();
            assert_eq!(sign * minimax(&mut after_best), before, "seed {seed}");
            last_blunder = (expected == Some(Severity::Blunder)).then_some(number).or(last_blunder);
        }
        let is_lost = values[values.len() - 1] != 0;
        assert_eq!(review.fatal_move.map(|fatal| fatal.number), last_blunder.filter(|_| is_lost));
    }
}

#[test]
fn the_command_prints_the_same_review_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run_in(folder, "pacman -l pincer -p AlphaBeta -a depth=3 -q --record lost.json");
    let lost = json_in(folder, "review lost.json");
    assert_eq!((&lost["fatal_move"], &lost["mistakes"][0]["move"]), (&json!(1), &json!(1)));
    assert_eq!(text(&lost["mistakes"][0]["better"]), "East");
    assert!(number(&lost["accuracy"]) < 5.0);
    let (code, printed, _) = run_in(folder, "review lost.json");
    assert!(
        code == 0 && printed.contains("and 1 blunder.\nMove 1. Blunder: west loses"),
        "{printed}"
    );
    let link = run_in(folder, "pacman --replay lost.json --link plyground:").1;
    assert_eq!(json_in(folder, &format!("review '{}'", link.trim())), lost);

    run_in(folder, "pacman -l pocket -p Reflex --seed 1 -q --record won.json");
    let won = json_in(folder, "review won.json --threads 1");
    assert!(won["fatal_move"].is_null() && number(&won["moves"]) > 32.0);
    assert_eq!(json_in(folder, "review won.json --threads 3"), won);

    let link = run_in(folder, "tictactoe --link plyground:").1;
    let empty = json_in(folder, &format!("review '{}'", link.trim()));
    assert!(empty["accuracy"]["X"].is_null() && list(&empty["mistakes"]).is_empty());
    let (code, _, errors) = run_in(folder, "review missing.json");
    assert!(code == 1 && errors.contains("missing.json"), "{errors}");
}

#[test]
fn a_larger_tictactoe_is_solved_or_else_marked_only_for_what_is_proved() {
    let squares = |moves: &[(usize, usize)]| {
        moves.iter().map(|&(row, column)| Square::new(row, column)).collect()
    };
    let moves = squares(&[(1, 1), (0, 0), (1, 2), (3, 3)]);
    assert_eq!(review(&Record { start: Board::new(4, 4, 4).unwrap(), moves }).caveats, [""; 0]);

    // O lets an open three become an open four.
    let moves = squares(&[(4, 3), (0, 0), (4, 4), (0, 8), (4, 5), (8, 0), (4, 6), (4, 7), (4, 2)]);
    let review = review(&Record { start: Board::new(9, 9, 5).unwrap(), moves });
    assert!(review.caveats[0].contains("too large"));
    assert_eq!(review.moves[7].severity, None, "by then nothing helped");
    assert!(review.fatal_move.unwrap().number <= 5);
}

#[test]
fn giving_up_is_a_mistake_where_minimax_ghosts_cannot_see_their_win() {
    let pacman = AgentSpec::parse("AlphaBeta", "depth=3").unwrap();
    let review = review(&play(Setup { pacman, ..setup("pincer", "Reflex", "Minimax") }, 0));
    // They miss it about one time in eight, which is worth an eighth of 1,000 points.
    assert_eq!(review.moves[0].severity, Some(Severity::Mistake));
    assert!(review.moves[0].comment.contains("East was better: west leads towards the red ghost"));
    assert!(review.fatal_move.unwrap().comment.contains("East left more hope"));
}

#[test]
fn a_certain_death_far_beyond_the_horizon_is_no_mistake_either() {
    let wall = "%".repeat(33);
    let corridor = format!("{wall}\n%.G        P....................%\n{wall}");
    let moves = [[West, East].repeat(4), vec![West]].concat();
    let replay = by_hand(&corridor, "Random", &moves);
    assert_eq!(replay.end().unwrap().outcome(), Some(Outcome::Loss));
    let review = review(&replay);
    assert_eq!((review.mistakes().last(), &review.fatal_move), (None, &None));
}

#[test]
fn doing_nothing_has_a_low_accuracy_and_its_cost_is_told() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "pacman -l labyrinth -p GoWest --max-moves 100 -q --record idle.json");
    assert!(number(&json_in(folder.path(), "review idle.json")["accuracy"]) < 40.0);
    assert!(run_in(folder.path(), "review idle.json").1.contains("Smaller slips lose about"));
}

/// Each search has a table of its own, and those once piled up in the heap.
#[cfg(target_os = "linux")]
#[test]
fn a_long_review_takes_little_memory() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "pacman -l labyrinth -p GoWest --max-moves 3000 -q --record idle.json");
    let mut command = crate::support::process(folder.path(), "review idle.json --threads 2");
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    let mut kilobytes: u64 = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        kilobytes =
            peak.map_or(kilobytes, |peak| peak.split_whitespace().next().unwrap().parse().unwrap());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!((1..150_000).contains(&kilobytes), "{kilobytes} kB");
}
