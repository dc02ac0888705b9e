//! The same work on the `minimax` and `pathfinding` crates.

use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use plyground::Document;
use plyground::maze::{Heuristic, Scenario, Walk};
use plyground::puzzle::Puzzle;
use plyground::search::{Limits, Problem};
use plyground::tictactoe::{Board, Solver};

use crate::{Outcome, timed};

/// 5x4 with four in a row, on bitboards: the mover's marks, then the opponent's. A row has a spare bit.
struct Connect;

const SQUARES: u32 = 0b011111_011111_011111_011111;

impl minimax::Game for Connect {
    type S = [u32; 2];
    type M = u8;

    fn generate_moves(&[mover, rival]: &[u32; 2], moves: &mut Vec<u8>) -> Option<Winner> {
        const CENTRE_FIRST: [u8; 20] =
            [8, 14, 7, 9, 13, 15, 2, 20, 1, 3, 19, 21, 6, 10, 12, 16, 0, 4, 18, 22];
        moves.extend(CENTRE_FIRST.iter().filter(|&&square| (mover | rival) >> square & 1 == 0));
        Self::get_winner(&[mover, rival])
    }

    fn apply(&mut [mover, rival]: &mut [u32; 2], square: u8) -> Option<[u32; 2]> {
        Some([rival, mover | 1 << square])
    }

    fn get_winner(&[mover, rival]: &[u32; 2]) -> Option<Winner> {
        let won = [1, 5, 6, 7].into_iter().any(|step| {
            rival & (rival >> step) & (rival >> (2 * step)) & (rival >> (3 * step)) != 0
        });
        if won {
            Some(Winner::PlayerJustMoved)
        } else {
            (mover | rival == SQUARES).then_some(Winner::Draw)
        }
    }

    fn zobrist_hash(&[mover, rival]: &[u32; 2]) -> u64 {
        (u64::from(mover) << 24 | u64::from(rival))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29)
            .wrapping_mul(0xbf58_476d_1ce4_e5b9)
            .rotate_left(32)
    }
}

struct Level;

impl minimax::Evaluator for Level {
    type G = Connect;

    fn evaluate(&self, _: &[u32; 2]) -> minimax::Evaluation {
        0
    }
}

pub fn race() -> Outcome {
    let solve_by_peer = |options: IterativeOptions| {
        let mut search = IterativeSearch::new(Level, options.with_table_byte_size(64 << 20));
        search.set_max_depth(20);
        search.choose_move(&[0, 0])
    };
    let settings = [IterativeOptions::new(), IterativeOptions::new().with_double_step_increment()];
    let peer = settings
        .map(|options| timed(|| solve_by_peer(options)).1)
        .into_iter()
        .fold(f64::INFINITY, f64::min);
    for rows in [4, 5] {
        let board = Board::new(5, rows, 4)?;
        let (solved, seconds) = timed(|| Solver::default().solve(&board, &Limits::default()));
        println!(
            "tic-tac-toe 5x{rows}: {} in {seconds:.4} s; the minimax crate on 5x4: {peer:.3} s, {:.0} times as long",
            solved?.worth(),
            peer / seconds
        );
    }
    std::env::var_os("PLYGROUND_MAP").map_or(Ok(()), |map| paths(map.as_ref()))
}

fn paths(map: &std::path::Path) -> Outcome {
    let (puzzle, query) = Document::open(map)?.into_puzzle().ok_or("not a map")?;
    let Puzzle::Maze(maze) = &puzzle else { return Err("not a map".into()) };
    let scenario = Scenario {
        trips: Scenario::read(&map.with_extension("map.scen"), &maze.grid)?
            .trips
            .into_iter()
            .step_by(80)
            .collect(),
    };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (ours, our_seconds) = timed(|| {
        one_thread.install(|| puzzle.solve_scenario(&scenario, &query, &Limits::default(), || {}))
    });

    // The peer gets our neighbour table, integer costs and successors on the stack.
    let (walk, fixed) = (Walk::new(maze), |cost: f64| (cost * f64::from(1 << 30)) as i64);
    let successors = |cell: &u32| {
        let mut next = arrayvec::ArrayVec::<(u32, i64), 8>::new();
        walk.successors(cell, |_, cell, cost| next.push((cell, fixed(cost))));
        next
    };
    let solve = |trip: &plyground::maze::Trip| {
        let [start, goal] = [trip.start, trip.goal].map(|cell| maze.grid.index(cell) as u32);
        let estimate = |&cell: &u32| fixed(Heuristic::Octile.between(walk.cell(cell), trip.goal));
        pathfinding::prelude::astar(&start, successors, estimate, |&cell| cell == goal)
            .map(|path| path.1)
    };
    let (theirs, their_seconds) = timed(|| scenario.trips.iter().map(solve).collect::<Vec<_>>());
    assert_eq!(ours?.into_iter().map(|cost| cost.map(fixed)).collect::<Vec<_>>(), theirs);
    println!(
        "A* on {} scenarios: {our_seconds:.2} s; the pathfinding crate: {their_seconds:.2} s, {:.2} times as long",
        theirs.len(),
        their_seconds / our_seconds
    );
    Ok(())
}
