//! A write that fails part of the way leaves nothing half written.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{names_in, run_in};

/// Runs a command whose writes fail once a file has one block, as they would on a full disk.
fn run_with_small_files(folder: &Path, line: &str) -> (Option<i32>, String) {
    let output = Command::new("sh")
        .args([
            "-c",
            "trap '' XFSZ; ulimit -f 1; exec \"$@\"",
            "sh",
            env!("CARGO_BIN_EXE_plyground"),
        ])
        .args(shlex::split(line).unwrap())
        .current_dir(folder)
        // Under a coverage tool, the limit would cut the profile short too.
        .env("LLVM_PROFILE_FILE", "/dev/null")
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

const GAME: &str = "pacman -l boulevard -p Reflex --seed 1 --max-moves 10 -q";

#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    for writer in [
        &format!("{GAME} --record"),
        &format!("{GAME} --gif"),
        "analyze -l pocket --png",
        "analyze -l pocket -p Minimax --dot",
        "arena -n 2 --preset beliefs -l pincer -l duel -l ambush --csv",
        "generate --size 61x61 --seed 1 -o",
    ] {
        let (folder, line) = (tempfile::tempdir().unwrap(), format!("{writer} out --force"));
        let path = folder.path().join("out");
        fs::write(&path, "a week's work").unwrap();
        let (code, errors) = run_with_small_files(folder.path(), &line);
        assert!(code == Some(1) && errors.contains("out: could not be saved"), "{line}: {errors}");
        assert_eq!(fs::read(&path).unwrap(), b"a week's work", "{line}");
        assert_eq!(names_in(folder.path()), ["out"], "{line}");
        // Nothing but the limit stood in the way.
        assert_eq!(run_in(folder.path(), &line).0, 0, "{line}");
        assert!(fs::read(&path).unwrap().len() > 1024, "{line}");
    }
}

#[test]
fn a_failed_save_under_a_new_name_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for flag in ["--record game.json", "-r"] {
        let (code, errors) = run_with_small_files(folder.path(), &format!("{GAME} {flag}"));
        assert!(code == Some(1) && errors.contains("could not be saved"), "{flag}: {errors}");
        assert_eq!(names_in(folder.path()), [""; 0], "{flag}");
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    fs::write(&path, "").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    assert_eq!(run_in(folder.path(), &format!("{GAME} --record game.json")).0, 0);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}
