use bevy::prelude::*;

use super::{Tester, by_hand, game, setup};
use crate::Document;
use crate::app::Phase;
use crate::app::history::History;
use crate::app::messages::{MoveChosen, MovePlayed, Source};
use crate::app::render::Figure;
use crate::app::scenes::pacman::actors::{Ghost, Pacman};
use crate::app::scenes::pacman::effects::{GameOver, ScorePopup, Spark};
use crate::app::scenes::pacman::maze::{Capsule, Dots, Walls};
use crate::grid::{Cell, Direction};
use crate::launch::{Opening, Run};
use crate::output::{Destination, Kind, Outputs};
use crate::pacman::{
    AgentKind, AgentSpec, Ending, Event, Layout, Level, Replay, Setup, State, Weights,
};
use crate::search::Limits;

pub type Rounds = History<State>;

pub fn pacman_at(window: &mut Tester) -> [f32; 2] {
    window
        .each(|_: &Pacman, entity| entity.get::<Transform>().unwrap().translation.truncate().into())
        [0]
}

pub fn played(window: &Tester) -> Vec<Direction> {
    let history = window.resource::<Rounds>();
    history.actions(0..history.length()).to_vec()
}

fn dots_drawn(window: &mut Tester) -> usize {
    window.each(|_: &Dots, entity| entity.get::<Figure>().unwrap().shapes().len()).into_iter().sum()
}

/// The moves of the same game on the command line.
fn expected_moves(setup: &Setup, game: u64) -> Vec<Direction> {
    let mut moves = Vec::new();
    setup
        .play(setup.players(game), &Limits::default(), |round, _| moves.extend(&round.moves))
        .unwrap();
    moves
}

#[derive(Resource, Default, Deref)]
struct Heard(Vec<Event>);

fn listen(mut played: MessageReader<MovePlayed<State>>, mut heard: ResMut<Heard>) {
    heard.0.extend(played.read().flat_map(|played| &played.events));
}

#[test]
fn a_key_moves_the_entities_and_the_move_says_what_happened() {
    let mut window = by_hand("%%%%%%%%%%%%\n%P.o    . G%\n%%%%%%%%%%%%");
    window.app.init_resource::<Heard>().add_systems(Update, listen.in_set(Phase::React));
    assert_eq!(pacman_at(&mut window), [1.0, 1.0]);
    assert_eq!(
        (window.count::<Ghost>(), window.count::<Capsule>(), dots_drawn(&mut window)),
        (1, 1, 2)
    );
    assert!(
        window.each(|_: &Pacman, entity| entity.get::<Mesh2d>().unwrap().0 != Handle::default())[0]
    );

    window.keys("Right");
    assert!((1.1..2.0).contains(&pacman_at(&mut window)[0]), "he glides");
    assert_eq!(window.each(|popup: &ScorePopup, _| popup.points), [10]);
    window.expect("+10");
    window.until_title("won");
    let cell = |x| Cell::new(x, 1);
    let events = [Event::AteDot(cell(2)), Event::AteCapsule(cell(3)), Event::AteGhost(0)];
    assert_eq!(window.resource::<Heard>()[..3], events);
    assert_eq!(window.resource::<Heard>().last(), Some(&Event::Won));

    window.seconds(1.5);
    assert_eq!(
        (pacman_at(&mut window), window.count::<Capsule>(), dots_drawn(&mut window)),
        ([8.0, 1.0], 0, 0)
    );
    assert_eq!(window.each(|end: &GameOver, _| end.ending), [Ending::Win]);
    assert!(window.count::<Spark>() > 0);
    window.expect("Victory: 713 points");

    window.keys("Home");
    assert_eq!(
        (pacman_at(&mut window), window.count::<Capsule>(), dots_drawn(&mut window)),
        ([1.0, 1.0], 1, 2)
    );
    assert_eq!(
        window.count::<GameOver>() + window.count::<Spark>() + window.count::<ScorePopup>(),
        0
    );
}

#[test]
fn the_entities_live_as_long_as_their_scene() {
    let mut window = Tester::new(game("pocket", "Reflex", ""));
    window.keys("Space 5");
    assert_eq!(window.count::<Figure>() + window.count::<ScorePopup>(), 0);
    window.keys("1");
    let state = window.resource::<Rounds>().position().clone();
    assert_eq!(pacman_at(&mut window), state.pacman().at.xy());
    assert_eq!(dots_drawn(&mut window), state.food_left() as usize);
    assert_eq!(window.count::<Ghost>(), state.ghosts().len());
}

#[test]
fn a_stale_move_is_dropped() {
    let mut window = by_hand("%%%%%\n%P .%\n%%%%%");
    let stale = MoveChosen::next(window.resource::<Rounds>(), Direction::East, Source::Job);
    let early = MoveChosen {
        number: 1,
        ..MoveChosen::next(window.resource::<Rounds>(), Direction::East, Source::Job)
    };
    window.app.world_mut().write_message(early);
    window.keys("r");
    window.app.world_mut().write_message(stale);
    window.settle();
    assert_eq!(played(&window), []);
}

#[test]
fn a_planned_path_survives_changes_of_scene() {
    let mut window = Tester::new(game("labyrinth", "Search", "fn=bfs"));
    for delay in 0..14 {
        // One of these leaves in the very frame in which the next round is being decided.
        window.keys("Space");
        window.frames(delay);
        window.keys("5 1");
    }
    window.keys("Space");
    window.until_title("won");
    window.expect_no("illegal");
    assert_eq!(played(&window), expected_moves(&setup("labyrinth", "Search", "fn=bfs"), 0));
}

#[test]
fn a_run_from_the_command_line_plays_and_saves_the_seeds_games() {
    let setup = setup("pocket", "Expectimax", "evalFn=better");
    let folder = tempfile::tempdir().unwrap();
    let named = vec![Destination::confirmed(&folder.path().join("game.json"), Kind::Replay)];
    let run = Run {
        games: 0..2,
        frame_time: Some(0.005),
        unattended: true,
        outputs: Outputs { named, numbered: true, ..Default::default() },
        setup: setup.clone(),
    };
    let mut window = Tester::new(Opening::Pacman(Box::new(run)));
    for game in 0..2 {
        window.until(|window| window.count::<GameOver>() == 0);
        window.until(|window| window.count::<GameOver>() == 1);
        assert_eq!(played(&window), expected_moves(&setup, game));
    }
    window.seconds(3.0);
    assert_eq!(played(&window), expected_moves(&setup, 1), "there is no third game");
    let saved = crate::platform::files::list(folder.path());
    let saved: Vec<_> = saved.iter().map(|path| Replay::read(path).unwrap().moves).collect();
    assert_eq!(saved, [0, 1].map(|game| expected_moves(&setup, game)));
}

#[test]
fn a_pause_ends_on_a_cell_and_everything_then_speaks_of_the_next_move() {
    let mut window = Tester::new(game("labyrinth", "Minimax", "depth=2,evalFn=better"));
    window.keys("Space");
    window.until(|window| window.resource::<Rounds>().cursor() == 3);
    assert_ne!(pacman_at(&mut window).map(f32::fract), [0.0, 0.0]);
    window.keys("Space");
    let history = window.resource::<Rounds>();
    let (number, mut state) = (history.cursor(), history.position().clone());
    assert_eq!(pacman_at(&mut window), state.pacman().at.xy());

    let setup = setup("labyrinth", "Minimax", "depth=2,evalFn=better");
    let mut players = setup.players(0);
    players.explain = true;
    let next = players.round(&mut state, number as u32, &Limits::default()).unwrap().verdict;
    window.expect(&next.reason);
    window.keys("t");
    let value = crate::support::text::number(next.search.unwrap().value);
    window.expect(&format!("the max node returns {value}."));
}

#[test]
fn the_timeline_steps_replays_and_branches() {
    let mut window = Tester::new(game("pocket", "Reflex", ""));
    window.keys(". . . . .");
    window.seconds(1.0);
    window.expect("move 5 of 5");
    let first = played(&window);
    window.keys(", , ,");
    window.expect("move 2 of 5");
    window.keys(".");
    assert_eq!((played(&window), window.resource::<Rounds>().cursor()), (first.clone(), 3));

    window.click("Settings");
    window.choose("Player", "Greedy");
    window.expect("move 3 of 3");
    assert!(first.starts_with(&played(&window)));
    window.keys("Home c Space");
    window.expect("move 1 of 1");
    window.keys("r");
    window.expect("move 0 of 0");
}

#[test]
fn a_person_gets_a_hint_and_can_steer_a_ghost() {
    let mut window = by_hand("%%%%%%%%%\n%.P    G%\n%%%%%%% %\n%%%%%%%%%");
    window.keys("i");
    window.click("Show hints");
    window.expect_row(&["West", "509", "chosen"]);
    window.keys("i");
    window.click("A person steers the red ghost");
    window.keys("h");
    window.expect("The arrows steer Pacman, and WASD the red ghost.");
    window.keys("s Space");
    let ghost = window.resource::<Rounds>().position().ghosts()[0].at.cell();
    assert_eq!(ghost, Cell::new(7, 1));
}

#[test]
fn the_settings_reach_the_agent_and_are_remembered() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("l");
    window.click("pincer");
    window.choose("Player", "Alpha-beta");
    window.set_number("Depth", "3");
    window.click("Prune on ties");
    window.choose("Type", "Chasing ghosts");
    window.set_number("Count", "1");
    assert_eq!(window.count::<Ghost>(), 1);

    let mut window = window.restart();
    window.click("Free play");
    assert_eq!(
        (window.title().to_owned(), window.count::<Ghost>()),
        ("Pacman: pincer, move 0, score 0".to_owned(), 1)
    );
    let remembered = window.resource::<crate::app::settings::Settings>().setup().unwrap();
    assert_eq!(remembered.pacman.to_string(), "AlphaBetaAgent depth=3,pruneTies=true");
    assert_eq!(remembered.ghosts.to_string(), "DirectionalGhost");
}

#[test]
fn a_game_is_saved_in_each_form_and_its_replay_explains_itself() {
    let mut window = Tester::new(game("pincer", "AlphaBeta", "depth=3"));
    window.keys("i Space");
    window.until_title("score -501, lost");
    window.click("GIF…");
    assert!(std::fs::read(window.save_as("a.gif")).unwrap().starts_with(b"GIF89a"));
    window.click("Picture…");
    window.click("Save PNG…");
    assert!(std::fs::read(window.save_as("a.png")).unwrap().starts_with(b"\x89PNG"));
    window.keys("ctrl+s");
    let path = window.save_as("a.json");
    assert_eq!(Replay::read(&path).unwrap().moves, played(&window));

    let mut window = Tester::new(Opening::Usual);
    window.drop_file(&path);
    window.expect("move 0 of 1");
    window.expect_row(&["West", "-501", "chosen, 100% loss"]);
    window.keys("End");
    assert_eq!(window.title(), "Pacman: pincer, move 1, score -501, lost");
}

#[test]
fn weights_are_loaded_and_saved() {
    let mut window = Tester::new(game("pocket", "Reflex", ""));
    let path = window.open_text("mine.toml", "danger = -123\n");
    window.expect("The weights are loaded");
    window.keys("Escape");
    window.click("Save…");
    assert_eq!(Weights::read(&window.save_as("copy.toml")), Weights::read(&path));
    window.click("Reset");
    window.click("Save…");
    assert_eq!(Weights::read(&window.save_as("usual.toml")), Ok(Weights::default()));
}

#[test]
fn a_game_that_cannot_be_won_stops_and_says_so() {
    let setup = setup("tests/cases/nofood.lay", "Greedy", "");
    let run = Run {
        frame_time: Some(0.0),
        unattended: true,
        ..Run::paused(Setup { ghost_count: 0, ..setup }, 0)
    };
    let mut window = Tester::new(Opening::Pacman(Box::new(run)));
    window.until(|window| window.shows("Cannot be won: -100 points"));
    window.expect("This game cannot be won, so it stops here.");
}

#[test]
fn a_level_is_reloaded_when_its_file_changes() {
    let mut window = Tester::new(Opening::Usual);
    let path = window.open_text("mine.lay", "%%%%%\n%P .%\n%%%%%\n");
    std::fs::write(path, "%%%%%%\n%P...%\n%%%%%%\n").unwrap();
    window.until(|window| dots_drawn(window) == 3);
    window.until(|window| window.shows("Reloaded"));
    window.open_text("bad.lay", "%%%%%\n% . %\n%%%%%\n");
    window.expect("Error");
    assert_eq!(dots_drawn(&mut window), 3);
}

#[test]
fn only_the_part_of_a_large_maze_that_is_in_view_has_entities() {
    let sketch = crate::pacman::generate(crate::pacman::Style::Arcade, 601, 601, 2, 1).unwrap();
    let level = Level::new("large", sketch.to_layout().unwrap());
    let mut window = Tester::new(Opening::Document(Document::Level(level), default()));
    assert!((1..=16).contains(&window.count::<Walls>()));
    window.keys("f");
    assert_eq!((window.count::<Walls>(), window.count::<Sprite>()), (0, 1));
}

#[test]
fn a_long_replay_plays_past_the_agents_limit_to_its_end() {
    let level = Level::new("long", Layout::parse("%%%%%\n%P .%\n%%%%%").unwrap());
    let mut moves = vec![Direction::Stop; 30_000];
    moves.extend([Direction::East; 2]);
    let replay =
        Replay { setup: Setup::new(level, AgentSpec::new(AgentKind::Greedy)), game: 0, moves };
    let mut window = Tester::new(Opening::Document(Document::Replay(replay.into()), default()));
    window.keys("End , , , Space");
    window.until_title("move 30002, score -29492, won");
}

#[test]
fn the_lists_say_what_each_player_does_and_the_timeline_has_scales() {
    let mut window = Tester::new(game("labyrinth", "Search", "fn=bfs"));
    window.expect("THE PLANNED PATH");
    window.keys("i Space");
    window.until_title("won");
    let score = window.resource::<Rounds>().position().score().to_string();
    window.expect_row(&[&score]);
    window.expect_row(&["0", "10", "20"]);
    window.click_beside("Player");
    window.expect_row(&["You", "Steer Pacman yourself"]);
    window.expect_no("Agent");
}
