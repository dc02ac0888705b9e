//! ChampionAgent, on small budgets. Its strength at the full budget is in docs/performance.md.

use std::path::Path;

use plyground::pacman::{
    AgentSpec, ChampionTrainer, Ending, GhostModel, GhostSpec, Layout, Level, Played, Replay,
    Setup, State, Style, Turn, generate,
};
use plyground::search::Limits;

use proptest::prelude::*;

use crate::support::{ROOT, cases};

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn it_never_stalls_on_a_board_that_can_be_won(tiles in "[%%% .]{20}[% .oG]{8}[%%% .]{20}", width in 6..9usize, chased: bool) {
        let rows: Vec<String> = format!("P.{}", &tiles[2..]).as_bytes().chunks_exact(width).map(|row| format!("%{}%", str::from_utf8(row).unwrap())).collect();
        let layout = Layout::parse(&rows.join("\n")).unwrap();
        let can_be_won = layout.notes().is_empty();
        let played = play(layout, "Champion", "nodes=100", if chased { "Directional" } else { "Random" });
        prop_assert!(played.ending != Ending::Unfinished || !can_be_won, "{}", rows.join("\n"));
    }
}

fn play(layout: Layout, agent: &str, arguments: &str, ghosts: &str) -> Played {
    let setup = Setup {
        ghosts: GhostSpec::parse(ghosts, "").unwrap(),
        max_moves: Some(1500),
        ..Setup::new(Level::new("test", layout), AgentSpec::parse(agent, arguments).unwrap())
    };
    setup.play(setup.players(0), &Limits::default(), |_, _| {}).unwrap()
}

#[test]
fn it_outscores_expectimax_on_levels_that_it_has_not_met() {
    for ghosts in ["Random", "Directional"] {
        let total = |agent, arguments| -> i32 {
            let level =
                |seed| generate(Style::Arcade, 17, 9, 2, seed).unwrap().to_layout().unwrap();
            (0..6).map(|seed| play(level(seed), agent, arguments, ghosts).score).sum()
        };
        assert!(
            total("Champion", "nodes=500") > total("Expectimax", "depth=4,evalFn=better"),
            "{ghosts}"
        );
    }
}

#[test]
fn odd_boards_are_played_to_the_end() {
    let crowd = format!("%P..o.%{}%", "G".repeat(64));
    let hall = format!(
        "P.o{0}\n{1}G",
        " ".repeat(57),
        format!("{}\n", " ".repeat(59) + "%").repeat(59) + &"%".repeat(59)
    );
    for (text, moves) in [
        ("%.   P .%", Some(8)),
        ("%P.o.%G%", Some(3)),
        ("%P..%o%G%", Some(2)),
        ("%G.o P %", None),
        (&crowd, Some(4)),
        (&hall.replace("\n ", "\n%").replace(" \n", "%\n"), Some(1)),
    ] {
        let played = play(Layout::parse(text).unwrap(), "Champion", "nodes=2000", "Random");
        assert!(
            played.ending != Ending::Unfinished && moves.is_none_or(|moves| moves == played.moves),
            "{text}: {played:?}"
        );
    }
}

#[test]
fn its_terms_add_up_to_its_value() {
    let mut state = State::new(Level::find("pocket").unwrap().layout, 0);
    let mut champion =
        AgentSpec::parse("Champion", "").unwrap().build(&GhostSpec::parse("Random", "").unwrap());
    let verdict = champion.decide(&mut state, &mut Turn::explained(0, &Limits::default())).unwrap();
    let total: f64 = verdict.terms.iter().map(|term| term.points()).sum();
    assert!((total - verdict.search.unwrap().value).abs() < 1e-6 && !verdict.reason.is_empty());
}

#[test]
fn a_new_network_learns_by_playing() {
    let mut trainer = ChampionTrainer::new(GhostModel::Directional, None, 1).unwrap();
    let level = trainer.add(State::new(Level::find("pocket").unwrap().layout, 2)).unwrap();
    let scores: Vec<i32> =
        (0..400).map(|_| trainer.practise(level, 0, 0.01).unwrap().score()).collect();
    let mean = |scores: &[i32]| scores.iter().sum::<i32>() / scores.len() as i32;
    assert!(mean(&scores[350..]) > mean(&scores[..50]) + 300, "{scores:?}");
    let weights = trainer.weights();
    assert_eq!(
        ChampionTrainer::new(GhostModel::Directional, Some(&weights), 2).unwrap().weights(),
        weights
    );
    assert!(ChampionTrainer::new(GhostModel::Random, Some(&weights[1..]), 2).is_err());
}

#[test]
fn a_replay_that_names_retired_tactics_opens() {
    let replay =
        Replay::read(&Path::new(ROOT).join("tests/frozen/replay-1-champion.json")).unwrap();
    assert_eq!(replay.setup.pacman.to_string(), "ChampionAgent nodes=500,dread=900");
    assert_eq!(Ending::of(&replay.end().unwrap()), Ending::Win);
}

#[test]
fn it_says_when_a_board_is_too_large_for_it() {
    use crate::support::{folder_with, json_in, run_in, text};
    const NOTICE: &str = "The champion plays at most 3,000 open cells";
    let folder = folder_with(&[]);
    run_in(folder.path(), "generate arcade --size 101x101 --seed 1 -o wide.lay");
    let analysis = json_in(folder.path(), "analyze -l wide.lay -p Champion");
    assert!(text(&analysis["search"]["reason"]).starts_with(NOTICE));
    for (level, notices) in [("wide.lay", 1), ("pocket", 0)] {
        let line = format!("pacman -l {level} -p Champion --max-moves 3 -q");
        assert_eq!(run_in(folder.path(), &line).1.matches(NOTICE).count(), notices);
    }
}
