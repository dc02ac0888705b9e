//! Every claim in a reason, against a plain search that shares no code with the product's.

use std::collections::HashSet;
use std::mem::discriminant;

use plyground::grid::Direction;
use plyground::pacman::{
    AgentKind, AgentSpec, Claim, GhostModel, GhostSpec, Ghosts, Layout, State, TieBreak, Turn,
    Verdict,
};
use plyground::search::{Bound, Evaluation, Game, Limits, OpponentModel, Outcome};
use plyground::seed;
use plyground::tictactoe::{self, Board, Mark, Method, Solver};
use proptest::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{cases, cases_folder, json, json_in, run_in, wander};

const CLOSE: f64 = 1e-7;

/// How the ghosts choose.
#[derive(Clone, Copy)]
enum Reply {
    Worst,
    Best,
    Chance(GhostModel),
}

/// The value of a position, and the chance of dying if Pacman always takes the first best move.
fn plain(
    state: &State,
    plies: u32,
    reply: Reply,
    leaf: &mut dyn FnMut(&State) -> f64,
) -> (f64, f64) {
    if plies == 0 || state.outcome().is_some() {
        return (leaf(state), f64::from(state.outcome() == Some(Outcome::Loss)));
    }
    let children = state
        .actions()
        .map(|action| (action, plain(&after(state, &[action]), plies - 1, reply, leaf)));
    let first = |sign: f64| {
        move |best: (f64, f64), next: (f64, f64)| {
            if sign * (next.0 - best.0) > 1e-9 { next } else { best }
        }
    };
    match reply {
        Reply::Chance(model) if state.turn() > 0 => {
            children.fold((0.0, 0.0), |sum, (action, child)| {
                let probability = model.probability(state, action, state.actions().len());
                (sum.0 + probability * child.0, sum.1 + probability * child.1)
            })
        }
        Reply::Worst if state.turn() > 0 => {
            children.map(|child| child.1).reduce(first(-1.0)).unwrap()
        }
        _ => children.map(|child| child.1).reduce(first(1.0)).unwrap(),
    }
}

fn after(state: &State, line: &[Direction]) -> State {
    let mut next = state.clone();
    next.play_all(line.iter().copied()).unwrap();
    next
}

/// A position, an agent, and its verdict there.
struct Case {
    state: State,
    agent: AgentSpec,
    verdict: Verdict,
}

impl Case {
    fn model(&self) -> GhostModel {
        self.agent.ghost_model
    }

    fn plies(&self) -> u32 {
        self.verdict.search.as_ref().unwrap().plies
    }

    fn line(&self) -> &[Direction] {
        &self.verdict.search.as_ref().unwrap().line
    }

    /// What a move is worth to the agent, and its chance of dying on the agent's plan.
    fn worth(&self, action: Direction) -> (f64, f64) {
        if matches!(self.agent.kind, AgentKind::Champion | AgentKind::Mcts) {
            // No plain search has their values, so the claims must agree with their own lists.
            let mut choices = self.verdict.search.iter().flat_map(|search| &search.choices);
            return (choices.find(|choice| choice.action == action).unwrap().value, f64::NAN);
        }
        let reply = if self.agent.kind == AgentKind::Expectimax {
            Reply::Chance(self.model())
        } else {
            Reply::Worst
        };
        let mut evaluator = self.agent.evaluator();
        plain(&after(&self.state, &[action]), self.plies() - 1, reply, &mut |leaf| {
            evaluator.evaluate(leaf)
        })
    }

    /// Pacman's best chance that a game which starts with `action` does not end otherwise than he hopes.
    fn chance(
        &self,
        action: Direction,
        moves: u32,
        reply: Reply,
        is_good: fn(Option<Outcome>) -> bool,
    ) -> f64 {
        let plies = moves * self.state.agents() - 1;
        plain(&after(&self.state, &[action]), plies, reply, &mut |leaf| {
            f64::from(is_good(leaf.outcome()))
        })
        .0
    }

    fn survival(&self, action: Direction, moves: u32, reply: Reply) -> f64 {
        self.chance(action, moves, reply, |outcome| outcome != Some(Outcome::Loss))
    }

    fn moves_that(&self, test: impl Fn(Direction) -> bool) -> Vec<Direction> {
        self.state.actions().filter(|&action| test(action)).collect()
    }

    fn moves_that_lose(&self, against: Ghosts, within: u32) -> Vec<Direction> {
        let reply = if against == Ghosts::Perfect { Reply::Worst } else { Reply::Best };
        self.moves_that(|action| self.survival(action, within, reply) == 0.0)
    }

    fn holds(&self, claim: &Claim) -> bool {
        let (state, action) = (&self.state, self.verdict.action);
        let worth = |action| self.worth(action).0;
        let worth_as_much =
            |value: f64| self.moves_that(|other| (worth(other) - value).abs() < 1e-9);
        let worth_more = |value: f64| self.moves_that(|other| worth(other) > value + 1e-9);
        let eats = |line: &[Direction]| after(state, line).food_left() < state.food_left();
        let eats_capsule = |action| after(state, &[action]).capsules_left() < state.capsules_left();
        match claim {
            Claim::OnlyMove => state.actions().len() == 1,
            Claim::Best { value } => {
                worth_as_much(*value) == [action] && worth_more(*value).is_empty()
            }
            Claim::Tie { moves, value, broken_by } => {
                let is_taken = if *broken_by == TieBreak::First {
                    moves[0] == action
                } else {
                    moves.contains(&action)
                };
                worth_as_much(*value) == *moves && worth_more(*value).is_empty() && is_taken
            }
            Claim::Unbeaten { value } => {
                worth_as_much(*value).contains(&action) && worth_more(*value).is_empty()
            }
            Claim::RunnerUp { moves, value, is_worst } => {
                let is_last = self.moves_that(|other| worth(other) < value - 1e-9).is_empty();
                worth_as_much(*value) == *moves
                    && worth_more(*value) == worth_as_much(worth(action))
                    && (is_last || !is_worst)
            }
            Claim::DotBeyondHorizon { distance, horizon } => {
                let grid = state.grid();
                let distances = grid.distances_from([grid.index(state.pacman().at.cell())]);
                state.food().map(|dot| distances[grid.index(dot)]).min() == Some(*distance)
                    && distance > horizon
                    && *horizon == self.plies().div_ceil(state.agents())
                    && (worth(action) - f64::from(state.score() - *horizon as i32)).abs() < CLOSE
            }
            Claim::EatingCanWait => {
                action == Direction::Stop
                    && eats(self.line())
                    && worth_as_much(worth(action)).iter().any(|&other| eats(&[other]))
            }
            Claim::DyingSoonerIsCheaper => {
                let costs_moves =
                    |other| (1.0..self.plies().into()).contains(&(worth(action) - worth(other)));
                self.line().len() <= state.agents() as usize
                    && after(state, self.line()).outcome() == Some(Outcome::Loss)
                    && state.actions().any(costs_moves)
            }
            Claim::EveryMoveLoses { against, within } => {
                self.moves_that_lose(*against, *within).len() == state.actions().len()
            }
            Claim::SomeMovesLose { moves, others, against, within } => {
                self.moves_that_lose(*against, *within) == *moves
                    && self.moves_that(|other| !moves.contains(&other)) == *others
            }
            Claim::ChanceOfDying { probability, bound: Bound::Exact, within } => {
                (self.worth(action).1 - probability).abs() < CLOSE
                    && within * state.agents() == self.plies()
            }
            Claim::ChanceOfDying { probability, within, .. } => {
                (1.0 - self.survival(action, *within, Reply::Chance(self.model())) - probability)
                    .abs()
                    < CLOSE
            }
            Claim::ForcedWin { within } => {
                self.chance(action, *within, Reply::Worst, |outcome| outcome == Some(Outcome::Win))
                    == 1.0
            }
            Claim::WinsOnLine => after(state, self.line()).outcome() == Some(Outcome::Win),
            Claim::Eats { dots, capsules, ghosts } => {
                let (end, moves) = (
                    after(state, self.line()),
                    (self.line().len() as u32).div_ceil(state.agents()),
                );
                // What is left of the change in score is 500 for each ghost that has caught him.
                let deaths =
                    state.score() + (10 * dots + 200 * ghosts) as i32 - moves as i32 - end.score();
                (end.food_left() + dots, end.capsules_left() + capsules)
                    == (state.food_left(), state.capsules_left())
                    && deaths % 500 == 0
                    && (deaths > 0) == (end.outcome() == Some(Outcome::Loss))
            }
            Claim::MostTried { average, higher } => {
                let is_highest =
                    |other, value: f64| worth(other) == value && worth_more(value).is_empty();
                worth(action) == *average
                    && higher.map_or(is_highest(action, *average), |(other, value)| {
                        is_highest(other, value)
                    })
            }
            Claim::BestStep => {
                let score = |step| after(state, &[step]).score();
                action != Direction::Stop
                    && state
                        .actions()
                        .without(Direction::Stop)
                        .all(|step| score(step) <= score(action))
            }
            Claim::SavesCapsule { eaten_by } => !eats_capsule(action) && eats_capsule(*eaten_by),
            unknown => panic!("{unknown:?} has no check"),
        }
    }

    /// Against perfect ghosts, each move of the expected line keeps the value.
    fn line_is_best_play(&self) -> bool {
        let mut evaluator = self.agent.evaluator();
        let value = self.verdict.search.as_ref().unwrap().value;
        (evaluator.evaluate(&after(&self.state, self.line())) - value).abs() < CLOSE
    }
}

/// A small, crowded board, a few random rounds into a game.
fn random_position(number: u64) -> Option<State> {
    let mut rng = seed::rng(&[number]);
    let tiles: &[u8] = [&b"%% ...o"[..], b"%%       ", b"%%%   .", b"%  o"][number as usize % 4];
    let (width, height) = (rng.random_range(3..7), rng.random_range(1..5));
    let mut cells: Vec<u8> =
        (0..width * height).map(|_| *tiles.choose(&mut rng).unwrap()).collect();
    for mark in b".GGP" {
        cells[rng.random_range(0..width * height)] = *mark;
    }
    let rows: Vec<String> =
        cells.chunks(width).map(|row| format!("%{}%", str::from_utf8(row).unwrap())).collect();
    let mut state =
        State::new(Layout::parse(&rows.join("\n")).unwrap().into(), rng.random_range(1..3));
    let moves = rng.random_range(0..4) * state.agents();
    wander(&mut state, moves, number);
    state.outcome().is_none().then_some(state)
}

#[test]
fn every_claim_of_every_agent_is_true() {
    let agents = [
        ("Reflex", ""),
        ("Greedy", ""),
        ("Minimax", "depth=3"),
        ("Minimax", "depth=2,evalFn=better,tuned=true"),
        ("AlphaBeta", "depth=3"),
        ("AlphaBeta", "depth=3,pruneTies=true"),
        ("AlphaBeta", "depth=3,tuned=true"),
        ("AlphaBeta", "depth=3,nodes=40,evalFn=better"),
        ("AlphaBeta", "depth=2,time=100000"),
        ("Expectimax", "depth=3"),
        ("Expectimax", "depth=2,evalFn=better,danger=900"),
        ("Expectimax", "depth=3,tuned=true,ghostModel=Directional"),
        ("Mcts", "nodes=300"),
        ("Champion", "nodes=60"),
    ];
    let (ghosts, limits) = (GhostSpec::parse("Random", "").unwrap(), Limits::default());
    let mut kinds = HashSet::new();
    for (number, mut state) in
        (0..900).filter_map(|number| Some((number, random_position(number)?)))
    {
        for (name, arguments) in agents {
            let agent = AgentSpec::parse(name, arguments).unwrap();
            let verdict = agent
                .build(&ghosts)
                .decide(&mut state, &mut Turn::explained(number, &limits))
                .unwrap();
            let case = Case { state: state.clone(), agent, verdict };
            // Only the champion looks further than a plain search can follow.
            if name == "Champion" && case.plies() > 12 {
                continue;
            }
            let context =
                format!("{number}: {name} {arguments}\n{}{}", state.to_text(), case.verdict.reason);
            assert!(!case.verdict.claims.is_empty(), "{context}");
            assert!(
                !["Minimax", "AlphaBeta"].contains(&name) || case.line_is_best_play(),
                "{context}"
            );
            for claim in &case.verdict.claims {
                assert!(case.holds(claim), "{claim:?} in {context}");
                kinds.insert(discriminant(claim));
            }
        }
    }
    // All but Unbeaten, which takes a search too large to settle.
    assert_eq!(kinds.len(), 16);
}

#[test]
fn the_cases_get_true_reasons() {
    for (setting, reason) in [
        (
            "doom.lay -p AlphaBeta -a tuned=true",
            "North has the best value (98). On the expected line he eats 1 capsule and 3 ghosts. \
             Perfect ghosts then catch him within 2 moves, which East would avoid. East is next, at -2.",
        ),
        (
            "pincer --moves 'Stop East North East East West' -p Reflex",
            "Whatever the ghosts do, every move loses within 1 move. East has the best value (-1629.66).",
        ),
        (
            "pincer -p AlphaBeta -a depth=3",
            "Against ghosts that play perfectly, every move loses within 3 moves. West has the best value (-501). \
             Dying at once saves the point that each move costs.",
        ),
        (
            "pincer -p Expectimax -a depth=3,tuned=true",
            "Stop and East tie at -252.5; the first, Stop, is taken. It is a gamble, with at least a 50% chance \
             of dying within 3 moves. After West, death within 3 moves is certain.",
        ),
        ("one.lay -p LeftTurn", "Pacman is walled in, so Stop is his only move."),
    ] {
        assert_eq!(
            json_in(&cases_folder(), &format!("analyze -l {setting}"))["search"]["reason"],
            reason
        );
    }
    let printed = run_in(&cases_folder(), "analyze -l pincer -p Expectimax -a depth=3").1;
    assert!(
        printed.contains("Expected line:\n  1. Pacman Stop, ghost 1 East, ghost 2 South\n"),
        "{printed}"
    );
}

#[test]
fn a_search_has_one_node_count_whether_it_is_explained_or_not() {
    for agent in [
        "AlphaBeta -a depth=5",
        "AlphaBeta -a depth=6,tuned=true",
        "Expectimax -a nodes=3000",
        "Reflex",
    ] {
        let count = |flags: &str| {
            json(&format!("analyze -l pocket -p {agent} {flags}"))["search"]["generated"].take()
        };
        let in_a_game = json(&format!("arena -l pocket -p {agent} -n 1 --max-moves 1"))["results"]
            [0]["nodes_per_move"]
            .take();
        assert_eq!(
            [count("--brief").as_f64(), in_a_game.as_f64()],
            [count("").as_f64(); 2],
            "{agent}"
        );
    }
}

/// Whether `mark` can force a win with at most `moves` more marks of its own.
fn can_force(board: &Board, mark: Mark, moves: usize) -> bool {
    if board.terminal() || moves == 0 {
        return board.winner() == Some(mark);
    }
    let mut children = board.actions().map(|square| board.result(square).unwrap());
    if board.player() == mark {
        children.any(|child| can_force(&child, mark, moves - 1))
    } else {
        children.all(|child| can_force(&child, mark, moves))
    }
}

fn tictactoe_claim_holds(board: &Board, solver: Solver) -> bool {
    use tictactoe::Claim::{Draws, GameOver, Loses, Undecided, Wins};
    let solved = solver.solve(board, &Limits::default()).unwrap();
    let Some(square) = solved.decision.action else {
        return solved.claim() == GameOver && board.terminal();
    };
    let (mover, rival, next) =
        (board.player(), board.player().other(), board.result(square).unwrap());
    let others = || {
        board.actions().filter(|&other| other != square).map(|other| board.result(other).unwrap())
    };
    let is_block = || {
        others().all(|other| other.result(square).is_ok_and(|lost| lost.winner() == Some(rival)))
    };
    match solved.claim() {
        Wins { moves } => can_force(&next, mover, moves - 1) && !can_force(board, mover, moves - 1),
        Loses { moves } => can_force(board, rival, moves) && !can_force(&next, rival, moves - 1),
        Draws { blocks } => {
            !can_force(board, mover, 99) && !can_force(&next, rival, 99) && (!blocks || is_block())
        }
        Undecided { own, opposing, blocks } => {
            !can_force(board, mover, own)
                && !can_force(&next, rival, opposing)
                && (!blocks || is_block())
        }
        _ => false,
    }
}

#[test]
fn every_claim_on_the_small_board_is_true() {
    for board in Board::default().reachable() {
        assert!(tictactoe_claim_holds(&board, Solver::default()), "{board}");
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn every_claim_on_a_larger_board_is_true(seed: u64, marks in 6..12u32, in_a_row in 3..5usize, depth in 1..7u32, method in 0..3usize, every_choice: bool) {
        let mut board = Board::new(4, 4, in_a_row).unwrap();
        wander(&mut board, marks, seed);
        let method = [Method::Minimax, Method::AlphaBeta, Method::Tuned][method];
        let solver = Solver { method, depth: Some(depth), every_choice, ..Solver::default() };
        prop_assert!(tictactoe_claim_holds(&board, solver), "{}", board);
    }
}
