//! Lets a test answer for a student's Python file, so that grading needs no Python.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Command;
use std::thread;

use serde_json::{Value, json};

use crate::support::{ROOT, run_in};

/// Answers every question that follows the `start` message.
pub type Answers = Box<dyn FnMut(&Value) -> Value>;

/// Runs a command in `folder`. Whenever it starts a Python file, `begin` gets the class and the
/// `start` message. Returns the exit code, standard output and standard error.
pub fn run_with(
    folder: &Path,
    line: &str,
    begin: impl Fn(&str, &Value) -> Answers + Clone + Send + 'static,
) -> (i32, String, String) {
    let path = folder.join("calls");
    assert!(path.exists() || Command::new("mkfifo").arg(&path).status().unwrap().success());
    // Open for writing too, so that the pipe stays open between calls.
    let mut calls = File::options().read(true).write(true).open(path).unwrap();
    let (incoming, pipes) = (BufReader::new(calls.try_clone().unwrap()), folder.to_owned());
    let listener = thread::spawn(move || {
        for call in incoming.lines().map(Result::unwrap).take_while(|call| call != "end") {
            let (pipes, begin) = (pipes.clone(), begin.clone());
            thread::spawn(move || serve(&pipes, &call, begin));
        }
    });
    let result = run_in(folder, &format!("{line} --python '{ROOT}/tests/scripts/relay.sh'"));
    writeln!(calls, "end").unwrap();
    listener.join().unwrap();
    result
}

fn serve(pipes: &Path, call: &str, begin: impl Fn(&str, &Value) -> Answers) {
    let (id, class) = call.split_once(' ').unwrap();
    let mut replies = File::create(pipes.join(format!("{id}.answers"))).unwrap();
    let questions = BufReader::new(File::open(pipes.join(format!("{id}.questions"))).unwrap());
    let mut answers: Option<Answers> = None;
    for line in questions.lines() {
        let question = serde_json::from_str(&line.unwrap()).unwrap();
        let reply = match &mut answers {
            Some(answers) => answers(&question),
            None => {
                answers = Some(begin(class, &question));
                json!({"ready": true})
            }
        };
        replies.write_all(format!("{reply}\n").as_bytes()).unwrap();
    }
}
