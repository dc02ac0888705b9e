//! `--link`, and a link in the place of a file.

use std::io::Read;
use std::path::Path;

use base64::Engine;
use serde_json::{Value, json};

use crate::support::{folder_with, run_in};

const SITE: &str = "https://example.org/ai/";

/// The one line that a command prints, read as docs/formats.md describes it.
fn link(folder: &Path, line: &str) -> Value {
    let (code, output, errors) = run_in(folder, &format!("{line} --link '{SITE}#old'"));
    assert_eq!(code, 0, "{line}: {errors}");
    let data = output.strip_prefix(&format!("{SITE}#v1.")).unwrap().strip_suffix(".end\n").unwrap();
    let packed = base64::engine::general_purpose::URL_SAFE_NO_PAD.decode(data).unwrap();
    let mut text = String::new();
    flate2::read::ZlibDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["show"].take()
}

#[test]
fn each_command_packs_its_flags() {
    let folder =
        folder_with(&[("mine.lay", "%%%%%%\n%P..G%\n%%%%%%\n"), ("w.toml", "danger = -7")]);
    let link = |line| link(folder.path(), line);

    let game =
        link("pacman -l mine -p Expectimax -a depth=3,weights=w.toml -g Directional --seed 9");
    let replay = &game["pacman"]["replay"];
    assert_eq!(replay["layout"][1], "%P..G%");
    assert_eq!(replay["pacman"]["args"], "depth=3,evalFn=better,danger=-7");
    assert_eq!(
        (&replay["ghosts"]["name"], &replay["seed"]),
        (&json!("DirectionalGhost"), &json!(9))
    );
    assert_eq!(link("pacman")["pacman"]["replay"]["pacman"]["name"], "KeyboardAgent");

    run_in(folder.path(), "pacman -l mine -k 0 -p Reflex -q --record game.json");
    assert_eq!(link("pacman --replay game.json")["pacman"]["replay"]["moves"], "E E");

    let tree = link("tree first-cut -p Expectimax");
    assert!(tree["trees"]["work"]["tree"]["text"].as_str().unwrap().contains("ExpectimaxAgent"));
    let race = &link("path toll-road --algorithm ucs --no-reopen")["paths"];
    assert_eq!((&race["algorithms"], &race["reopen"]), (&json!(["ucs"]), &json!(false)));
    let game = &link("tictactoe --board X../.../...")["tictactoe"];
    assert_eq!((&game["people"], &game["milliseconds"]), (&json!([false, true]), &json!(1000)));
}

#[test]
fn what_a_link_cannot_hold_is_refused() {
    let folder = folder_with(&[]);
    for (line, code, problem) in [
        (format!("pacman -p 'cmd:touch ran' --link {SITE}"), 2, "never names a program"),
        (format!("pacman -g 'cmd:touch ran' --link {SITE}"), 2, "never names a program"),
        (format!("pacman -n 3 --link {SITE}"), 2, "cannot be used with"),
        (format!("path labyrinth --png a.png --link {SITE}"), 2, "cannot be used with"),
        (format!("path toll-road --problem food --link {SITE}"), 1, "a graph has its own goals"),
        (format!("pacman -l mediumClassic --link {SITE}"), 1, "not shipped here"),
        ("tictactoe --link example.org".to_owned(), 2, "starts with https://"),
        (format!("'{SITE}#v1.eNp'"), 1, "cut short"),
        (SITE.to_owned(), 1, "cut short"),
    ] {
        let (found, output, errors) = run_in(folder.path(), &line);
        assert!((found, &*output) == (code, "") && errors.contains(problem), "{line}: {errors}");
    }
    assert!(crate::support::names_in(folder.path()).is_empty());
}
