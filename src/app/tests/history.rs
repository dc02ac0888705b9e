use rand::RngExt;

use super::setup;
use crate::app::history::{History, Playable};
use crate::grid::Direction;
use crate::pacman::Setup;
use crate::search::{Uniform, sample};
use crate::tictactoe::Board;

/// Plays, seeks and branches at random, beside a plain list of every position.
fn agrees_with_a_list<G: Playable>(start: &G, describe: impl Fn(&G) -> String) {
    for seed in 0..30 {
        let mut rng = crate::seed::rng(&[seed]);
        let (mut history, mut list) = (History::new(start.clone()), vec![start.clone()]);
        for _ in 0..150 {
            let cursor = history.cursor();
            match rng.random_range(0..8) {
                0 => history.seek(rng.random_range(0..list.len() + 1)),
                1 => {
                    history.branch();
                    list.truncate(cursor + 1);
                }
                _ if !history.is_at_end() => {
                    let recorded = history.actions(cursor..cursor + 1).to_vec();
                    history.play(&recorded);
                }
                _ if list[cursor].outcome().is_none() => {
                    let (mut next, mut actions) = (list[cursor].clone(), Vec::new());
                    while actions.len() < start.actions_per_move()
                        && let Some(action) = sample(&next, &Uniform, &mut rng)
                    {
                        next.apply(action);
                        actions.push(action);
                    }
                    history.play(&actions);
                    list.push(next);
                }
                _ => {}
            }
            let cursor = history.cursor();
            assert_eq!(history.length() + 1, list.len());
            assert_eq!(describe(history.position()), describe(&list[cursor]));
            assert_eq!(describe(history.previous()), describe(&list[cursor.saturating_sub(1)]));
            assert_eq!(history.score(cursor), list[cursor].score());
        }
    }
}

#[test]
fn one_history_serves_both_games() {
    agrees_with_a_list(&Board::default(), Board::to_string);
    let describe = |state: &crate::pacman::State| {
        format!("{:?} {} {}", state.actors().collect::<Vec<_>>(), state.score(), state.eaten_key())
    };
    agrees_with_a_list(&setup("pocket", "Random", "").start(), describe);
}

#[test]
fn a_very_long_game_is_sought_and_branched_across_its_checkpoints() {
    let start = Setup { ghost_count: 0, ..setup("horizon", "Random", "") }.start();
    let mut history = History::recorded(start, &vec![Direction::Stop; 3_000_000]);
    for number in [3_000_000, 1 << 21, (1 << 20) + 1, 1 << 20, (1 << 20) - 1] {
        history.seek(number);
        assert_eq!(history.position().score(), -(number as i32));
        assert_eq!(history.previous().score(), 1 - number as i32);
    }
    history.branch();
    history.play(&[Direction::East]);
    history.play(&[Direction::Stop]);
    assert_eq!(history.position_at((1 << 20) + 1).pacman().at, history.position().pacman().at);
    assert_eq!(history.position().pacman().at.cell().x, 5);
}
