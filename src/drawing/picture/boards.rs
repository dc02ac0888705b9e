//! The page of a position in Pacman or tic-tac-toe.

use super::page::{self, Margins, Page};
use crate::drawing::figures::{self, GhostLook};
use crate::drawing::legend::Legend;
use crate::drawing::viewport::around;
use crate::drawing::{Point, Shape, centre, palette, tictactoe};
use crate::pacman::State;
use crate::search::{Game, Outcome};
use crate::tictactoe::Board;

fn margins(title: &str, caption: String) -> Margins<'_> {
    Margins { title, legend: Legend(Vec::new()), caption: vec![caption] }
}

pub fn pacman(title: &str, state: &State) -> Page {
    let grid = state.grid();
    let ending = match state.outcome() {
        Some(Outcome::Win) => ", won",
        Some(_) => ", lost",
        None => "",
    };
    let bounds = around(grid.width(), grid.height());
    let mut page = Page::new(
        margins(title, format!("Score {}{ending}", state.score())),
        bounds,
        page::cell_size(bounds),
    );
    let viewport = page.viewport;
    let is_detailed = page::is_detailed(viewport);
    let floor = |cell| match !is_detailed && state.has_food(grid.index(cell)) {
        true => palette::DISTANT_FOOD,
        false => palette::CLEAR,
    };
    page.draw_grid(viewport, grid, floor);
    let mut put = |shapes: Vec<Shape>, at: Point, size: f32| {
        page.diagram.shapes(shapes, viewport.place(at), size)
    };
    for cell in state.food().filter(|_| is_detailed) {
        put(vec![figures::dot([0.0, 0.0])], centre(cell), viewport.scale);
    }
    state.capsules().for_each(|cell| put(figures::capsule(), centre(cell), viewport.scale));
    // On a large board the players are enlarged, or nobody would find them.
    let size = viewport.scale.max(12.0);
    for (index, &ghost) in state.ghosts().iter().enumerate().rev() {
        put(figures::ghost(GhostLook::of(index, ghost), 0.0), ghost.at.xy(), size);
    }
    put(figures::pacman(state.pacman().heading, 0.2), state.pacman().at.xy(), size);
    page
}

pub fn tictactoe(title: &str, board: &Board) -> Page {
    let (columns, rows) = board.size();
    let caption = match board.winner() {
        Some(winner) => format!("{winner} has won"),
        None if board.terminal() => "A draw".to_owned(),
        None => format!("{} to move", board.player()),
    };
    let bounds = around(columns as i32, rows as i32);
    let mut page =
        Page::new(margins(title, caption), bounds, (900.0 / bounds.size().max_elem()).min(130.0));
    let viewport = page.viewport;
    let mut put = |shapes: Vec<Shape>, at: Point| {
        page.diagram.shapes(shapes, viewport.place(at), viewport.scale)
    };
    put(tictactoe::grid(board.size()), [0.0, 0.0]);
    for (square, mark) in board.squares().filter_map(|square| Some((square, board.mark(square)?))) {
        put(tictactoe::mark(mark, 1.0, 1.0), tictactoe::centre(board, square));
    }
    for line in board.winner().into_iter().flat_map(|winner| board.full_lines(winner)) {
        let [from, to] =
            [line[0], line[line.len() - 1]].map(|square| tictactoe::centre(board, square));
        put(tictactoe::winning_line([to[0] - from[0], to[1] - from[1]]), from);
    }
    page
}
