//! An output replaces only an earlier output of its kind.

use std::fs;

use crate::support::{folder_with, names_in, process, run_in};

const GAME: &str = "pacman -l pincer -p AlphaBeta -a depth=3 -q";

/// Every way to write a file, with the ending that suits it. The name goes last.
const WRITERS: [(&str, &str); 13] = [
    ("pacman -l pincer -p AlphaBeta -a depth=3 -q --record", "json"),
    ("pacman -l pincer -p AlphaBeta -a depth=3 -q --gif", "gif"),
    ("pacman -l pincer -p AlphaBeta -a depth=3 -q --png", "png"),
    ("analyze -l pincer --png", "png"),
    ("path dfs-detour --png", "png"),
    ("tree first-cut --light --png", "png"),
    ("tree first-cut --svg", "svg"),
    ("path toll-road --worksheet --svg", "svg"),
    ("tictactoe --svg", "svg"),
    ("pacman -l pincer -p AlphaBeta -a depth=3 -q --svg", "svg"),
    ("analyze -l pincer -p Minimax --dot", "dot"),
    ("tree first-cut --dot", "dot"),
    ("arena -n 2 --csv", "csv"),
];

#[test]
fn a_users_file_is_replaced_only_by_force() {
    for (writer, ending) in WRITERS.into_iter().chain([("generate --seed 1 -o", "lay")]) {
        let name = format!("mine.{ending}");
        let folder = folder_with(&[(&name, "a week's work")]);
        let (code, output, message) = run_in(folder.path(), &format!("{writer} {name}"));
        assert!(
            code == 1 && output.is_empty() && message.contains("--force"),
            "{writer}: {message}"
        );
        assert_eq!(fs::read(folder.path().join(&name)).unwrap(), b"a week's work");
        assert_eq!(run_in(folder.path(), &format!("{writer} {name} --force")).0, 0, "{writer}");
        // A script can be run again.
        assert_eq!(run_in(folder.path(), &format!("{writer} {name}")).0, 0, "{writer}");
        assert_eq!(names_in(folder.path()), [name]);
    }
}

#[test]
fn an_output_replaces_its_own_kind_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    for (first, kind) in WRITERS {
        assert_eq!(run_in(folder.path(), &format!("{first} out --force")).0, 0);
        let written = fs::read(folder.path().join("out")).unwrap();
        for (second, other_kind) in WRITERS {
            let code = run_in(folder.path(), &format!("{second} out")).0;
            assert_eq!(code == 0, kind == other_kind, "{first}, then {second}");
            fs::write(folder.path().join("out"), &written).unwrap();
        }
    }
}

#[test]
fn pictures_of_every_scale_are_known_as_ours() {
    for width in [3, 200, 500, 900, 1300, 4000] {
        let folder = folder_with(&[(
            "a.lay",
            &format!("{0}\nP.{1}", "%".repeat(width), "%".repeat(width - 2)),
        )]);
        for line in ["analyze -l a --png a.png", "pacman -l a -p Reflex -q --gif a.gif"].repeat(2) {
            assert_eq!(run_in(folder.path(), line).0, 0, "{width}: {line}");
        }
    }
}

#[test]
fn a_file_of_the_same_format_from_elsewhere_is_kept() {
    let folder = folder_with(&[
        ("a.json", "{\"version\": 1}"),
        ("a.dot", "digraph mine {}"),
        ("a.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\" />"),
    ]);
    let path = |name: &str| folder.path().join(name);
    tiny_skia::Pixmap::new(4, 4).unwrap().save_png(path("a.png")).unwrap();
    let mut encoder =
        gif::Encoder::new(fs::File::create(path("a.gif")).unwrap(), 1, 1, &[]).unwrap();
    encoder.write_frame(&gif::Frame::from_rgb(1, 1, &[9, 9, 9])).unwrap();
    drop(encoder);
    run_in(folder.path(), "arena -n 2 --csv a.csv");
    let with_marks = fs::read_to_string(path("a.csv")).unwrap().replacen('\n', ",mark\n", 1);
    fs::write(path("a.csv"), with_marks).unwrap();
    for (writer, ending) in WRITERS {
        let (code, _, message) = run_in(folder.path(), &format!("{writer} a.{ending}"));
        assert!(code == 1 && message.contains("that Plyground wrote"), "{writer}: {message}");
    }
}

#[test]
fn a_picture_never_gets_another_formats_ending() {
    let folder = tempfile::tempdir().unwrap();
    for (writer, own) in
        WRITERS.into_iter().filter(|(_, own)| ["gif", "png", "svg", "dot"].contains(own))
    {
        for ending in
            ["gif", "png", "svg", "JPG", "txt"].into_iter().filter(|&ending| ending != own)
        {
            let (code, _, message) = run_in(folder.path(), &format!("{writer} a.{ending} --force"));
            assert!(
                code == 1 && message.contains(&format!("name it a.{own}")),
                "{writer}: {message}"
            );
        }
    }
    assert_eq!(run_in(folder.path(), &format!("{GAME} --record a.png")).0, 1);
    assert!(names_in(folder.path()).is_empty());
}

#[test]
fn a_bad_destination_is_found_before_the_work_starts() {
    let folder = folder_with(&[("run-3.json", "notes")]);
    fs::create_dir(folder.path().join("folder")).unwrap();
    run_in(folder.path(), &format!("{GAME} --record game.json"));
    // None of these searches would ever end.
    let endless = "-l boulevard -p Minimax -a depth=30";
    for (line, cause) in [
        (format!("pacman {endless} -q --record gone/a.json"), "folder does not exist"),
        (format!("pacman {endless} -q --gif folder"), "is a directory"),
        (format!("pacman {endless} -q -n 5 --record run.json"), "run-3.json: exists"),
        (format!("pacman {endless} -q --record same --gif ./same"), "both a replay and a GIF"),
        (format!("analyze {endless} --dot same --png same"), "both a PNG and a DOT file"),
        (format!("arena {endless} --csv gone/a.csv"), "folder does not exist"),
        ("pacman --replay game.json --record ./game.json -q".to_owned(), "is being read"),
    ] {
        let (code, _, message) = run_in(folder.path(), &line);
        assert!(code == 1 && message.contains(cause), "{line}: {message}");
    }
    assert_eq!(names_in(folder.path()), ["folder", "game.json", "run-3.json"]);
}

#[test]
fn runs_at_once_record_under_different_names() {
    for (games, files) in [(1, 8), (3, 24)] {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for seed in 0..8 {
                let line = format!("pacman -l pocket -p Reflex -q -r -n {games} --seed {seed}");
                let folder = folder.path();
                scope.spawn(move || assert_eq!(run_in(folder, &line).0, 0));
            }
        });
        let names = names_in(folder.path());
        let seed = |name: &String| {
            plyground::pacman::Replay::read(&folder.path().join(name)).unwrap().setup.seed
        };
        assert_eq!(names.len(), files);
        assert!(names.chunks(games).all(|run| run.iter().all(|name| seed(name) == seed(&run[0]))));
    }
}

#[test]
fn a_closed_pipe_costs_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for line in ["pacman -l pocket -p Reflex -t -n 2 --record a.json", "arena -n 2 --csv a.csv"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert!(process(folder.path(), line).stdout(writer).output().unwrap().status.success());
    }
    assert_eq!(names_in(folder.path()), ["a-1.json", "a-2.json", "a.csv"]);
}

#[cfg(unix)]
#[test]
fn an_output_is_written_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("target.json", folder.path().join("link.json")).unwrap();
    for _ in 0..2 {
        assert_eq!(run_in(folder.path(), &format!("{GAME} --record link.json")).0, 0);
        assert!(
            folder.path().join("link.json").is_symlink()
                && folder.path().join("target.json").is_file()
        );
    }
}

#[cfg(unix)]
#[test]
fn an_output_may_go_to_a_device_or_an_empty_file() {
    let folder = folder_with(&[("made-by-mktemp", "")]);
    assert!(run_in(folder.path(), "tree first-cut --dot /dev/stdout").1.starts_with("digraph"));
    assert_eq!(run_in(folder.path(), "arena -n 2 --csv made-by-mktemp").0, 0);
}
