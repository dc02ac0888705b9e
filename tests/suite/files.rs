//! What users store, and what they open.

use std::path::Path;

use plyground::Document;
use plyground::degrees::Cast;
use plyground::pacman::{
    AgentSpec, Layout, Level, Replay, Setup, Sketch, Style, Weights, generate,
};
use plyground::search::Limits;
use proptest::prelude::*;

use crate::support::{ROOT, cases, files_under};

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn generated_levels_can_be_won_saved_and_replayed(seed: u64, width in 11..34usize, height in 9..24usize, is_maze: bool) {
        let sketch = generate(if is_maze { Style::Maze } else { Style::Arcade }, width, height, 2, seed).unwrap();
        let layout = sketch.to_layout().unwrap();
        prop_assert!(layout.notes().is_empty(), "{}", layout.text());
        prop_assert_eq!(&Sketch::from_layout(&layout).unwrap(), &sketch);
        let setup = Setup { seed, max_moves: Some(80), ..Setup::new(Level::new("made", layout), AgentSpec::parse("Reflex", "danger=-900").unwrap()) };
        let mut moves = Vec::new();
        let played = setup.play(setup.players(0), &Limits::default(), |round, _| moves.extend(&round.moves)).unwrap();
        let replay = Replay::from_bytes(Replay { setup: setup.clone(), game: 0, moves }.to_json().unwrap().as_bytes()).unwrap();
        prop_assert_eq!((replay.end().unwrap().score(), replay.setup.pacman), (played.score, setup.pacman));
    }

    #[test]
    fn damaged_files_get_a_message_and_no_panic(edits in prop::collection::vec(any::<(prop::sample::Index, u8, bool)>(), 1..6)) {
        for path in ["levels", "assets/samples", "assets/degrees", "tests/frozen", "tests/cases"].into_iter().flat_map(|folder| files_under(&Path::new(ROOT).join(folder), "")) {
            let mut bytes = std::fs::read(&path).unwrap();
            for (place, byte, inserts) in &edits {
                let place = place.index(bytes.len());
                if *inserts { bytes.insert(place, byte % 130) } else { bytes[place] = bytes[usize::from(*byte) % bytes.len()] }
            }
            for error in [Document::from_bytes(&path, &bytes).err(), Cast::from_bytes([&bytes; 3]).err()].into_iter().flatten() {
                prop_assert!(!error.to_string().contains('\x1b'));
            }
        }
    }
}

#[test]
fn layouts_as_users_save_them_read_like_the_clean_one() {
    let clean = "%%%%%\n%P.G%\n%%%%%\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('%', "#"),
        format!("\u{feff}My maze\n\n{}", clean.replace('\n', " \n\t")),
        clean.replace("G%", "G%%"),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        let Document::Level(level) = Document::from_bytes(Path::new("a.lay"), &bytes).unwrap()
        else {
            panic!("not a level")
        };
        assert_eq!(Sketch::from_layout(&level.layout).unwrap().to_lay(), clean);
    }
    for (text, message) in [
        ("%%%\n%P\n%%%", "line 2: this row is shorter"),
        ("%%%\n%p%\n%%%", "meant to be P"),
        ("%PP%", "several"),
        (&"P".repeat(4097), "4096"),
        (&format!("P{}", "G".repeat(65)), "64"),
    ] {
        assert!(Layout::parse(text).unwrap_err().to_string().contains(message), "{message}");
    }
    assert!(
        Layout::parse("%%%%%%\n%Pg%.%\n%%%%%%")
            .unwrap()
            .notes()
            .join(" ")
            .contains("did you mean G, a ghost? Pacman cannot reach")
    );
}

#[test]
fn frozen_samples_open_whole() {
    let frozen = Path::new(ROOT).join("tests/frozen");
    assert_eq!(
        Weights::read(&frozen.join("weights-1.toml")).unwrap().0,
        [1.0, -2.5, -40.0, -7.0, -115.0, -800.0, 160.0]
    );
    let replay = Replay::read(&frozen.join("replay-1.json")).unwrap();
    assert_eq!(
        (
            replay.end().unwrap().score(),
            replay.setup.pacman.to_string().as_str(),
            replay.setup.seed
        ),
        (518, "ExpectimaxAgent depth=3", 5)
    );
    let text = std::fs::read_to_string(frozen.join("replay-1.json")).unwrap();
    for (from, to, message) in [
        ("EW E", "EW N", "move 3"),
        ("518", "519", "changed"),
        ("ExpectimaxAgent", "cmd:touch ran", "unknown agent"),
        ("\"version\": 1", "\"version\": 2", "update"),
    ] {
        assert!(
            Replay::from_bytes(text.replace(from, to).as_bytes())
                .unwrap_err()
                .to_string()
                .contains(message),
            "{message}"
        );
    }
    assert!(Replay::from_bytes(b"\x80\x04\x95").unwrap_err().to_string().contains("pickle"));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.toml");
    Weights::default().save(&path).unwrap();
    let mut permissions = std::fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert!(Weights([2.0; 7]).save(&path).unwrap_err().to_string().contains("unchanged"));
    assert_eq!(Weights::read(&path).unwrap(), Weights::default());
}
