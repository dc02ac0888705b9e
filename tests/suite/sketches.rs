//! Drawing a level through the library.

use plyground::Document;
use plyground::grid::Cell;
use plyground::pacman::{Layout, Sketch, Tile};
use plyground::puzzle::Puzzle;

use crate::support::names_in;

fn sketch(text: &str) -> Sketch {
    Sketch::from_layout(&Layout::parse(text).unwrap()).unwrap()
}

#[test]
fn flaws_come_and_go_as_a_level_is_painted() {
    let mut level = Sketch::new(7, 3, |_| Tile::Floor).unwrap();
    assert_eq!(
        level.flaws().messages,
        ["There is no Pacman.", "There is no food, so the game cannot be won."]
    );
    for (x, tile) in [(1, Tile::Pacman), (3, Tile::Wall), (5, Tile::Food), (0, Tile::Food)] {
        level.set(Cell::new(x, 1), tile);
    }
    assert_eq!(level.to_lay(), "%%%%%%%\n%P % .%\n%%%%%%%\n");
    assert_eq!(level.flaws().messages, ["Pacman cannot reach 1 dot."]);
    assert_eq!(level.flaws().stranded, [Cell::new(5, 1)]);
    assert_eq!(level.bare_floor(), [Cell::new(2, 1)]);
    level.set(Cell::new(3, 1), Tile::Floor);
    assert!(level.flaws().messages.is_empty() && level.bare_floor().len() == 3);
}

#[test]
fn resizing_keeps_the_bottom_left_corner_and_the_border() {
    let level = sketch("%%%%%\n%o G%\n%P%.%\n%%%%%");
    assert_eq!(level.resized(6, 5).unwrap().to_lay(), "%%%%%%\n%    %\n%o G %\n%P%. %\n%%%%%%\n");
    assert_eq!(level.resized(4, 3).unwrap().to_lay(), "%%%%\n%P%%\n%%%%\n");
    assert!(level.resized(2, 9).is_err());
}

#[test]
fn a_sketch_is_saved_only_in_a_form_that_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut level, path) = (sketch("%%%%%\n%P .%\n%%%%%"), folder.path().join("maze.txt"));
    level.save(&path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "#####\n#A B#\n#####\n");
    let Document::Puzzle(Puzzle::Maze(maze), _) = Document::open(&path).unwrap() else {
        panic!("not a maze")
    };
    assert_eq!(Sketch::from_maze(&maze).unwrap(), level);

    level.set(Cell::new(1, 1), Tile::Food);
    for name in ["two-dots.txt", "no-pacman.lay"] {
        assert!(
            level.save(&folder.path().join(name)).unwrap_err().to_string().contains("not saved")
        );
    }
    assert_eq!(names_in(folder.path()), ["maze.txt"]);
}
