use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use assert_cmd::Command;
use plyground::search::{Game, Uniform, sample};
use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The program with shell-like arguments, run in `folder`, with no display.
pub fn process(folder: &Path, line: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_plyground"));
    command.args(shlex::split(line).unwrap()).current_dir(folder).env("XDG_CONFIG_HOME", folder);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("PLYGROUND_LAYOUTS");
    command
}

/// The same, for a run to its end. One that hangs fails its test.
pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::from_std(process(folder, line));
    command.timeout(Duration::from_secs(300));
    command
}

/// Waits for something that another process does.
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The sorted names of what a folder holds.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The exit code, standard output and standard error.
pub fn run_in(folder: &Path, line: &str) -> (i32, String, String) {
    let output = command(folder, line).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn json_in(folder: &Path, line: &str) -> Value {
    let (_, output, errors) = run_in(folder, &format!("{line} --json"));
    serde_json::from_str(&output).unwrap_or_else(|_| panic!("{line}: {output}{errors}"))
}

pub fn json(line: &str) -> Value {
    json_in(Path::new(ROOT), line)
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not an array"))
}

/// A file with one JSON document on each line.
pub fn json_lines(path: &Path) -> Vec<Value> {
    let lines = std::fs::read_to_string(path).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Every file below `folder` with this ending. There must be some.
pub fn files_under(folder: &Path, ending: &str) -> Vec<PathBuf> {
    fn walk(path: PathBuf) -> Vec<PathBuf> {
        std::fs::read_dir(&path).map_or(vec![path.clone()], |entries| {
            entries.flat_map(|entry| walk(entry.unwrap().path())).collect()
        })
    }
    let found: Vec<_> = walk(folder.to_owned())
        .into_iter()
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .collect();
    assert!(!found.is_empty(), "no {ending} in {}", folder.display());
    found
}

/// Seeded, so that a failure repeats.
pub fn cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Small inputs that are easy to get wrong.
pub fn cases_folder() -> PathBuf {
    Path::new(ROOT).join("tests/cases")
}

/// A scratch folder that holds these files.
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// A scratch copy of our small course folder, with the students' files of `tests/python` in it too.
pub fn course_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for source in ["tests/course", "tests/python"].map(|name| Path::new(ROOT).join(name)) {
        for file in files_under(&source, "") {
            let path = folder.path().join(file.strip_prefix(&source).unwrap());
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::copy(file, path).unwrap();
        }
    }
    folder
}

/// Replaces text in a file. Each of `changes` is `old => new`.
pub fn plant(file: &Path, changes: &[&str]) {
    let mut source = std::fs::read_to_string(file).unwrap();
    for (old, new) in changes.iter().map(|change| change.split_once(" => ").unwrap()) {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    std::fs::write(file, source).unwrap();
}

/// Makes random moves, or fewer if the game ends.
pub fn wander<G: Game>(game: &mut G, moves: u32, seed: u64) {
    let mut rng = plyground::seed::rng(&[seed]);
    for _ in 0..moves {
        sample(game, &Uniform, &mut rng).map(|action| game.apply(action));
    }
}
