//! Requests to a child process, which may hang, exit or print without end.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::Value;
use web_time::Instant;

use super::{Output, children};
use crate::platform::clock;
use crate::search::{Cancel, Stopped};
use crate::support::error::error;
use crate::{Error, Result};

/// The most that a program may write between two questions.
const MAX_OUTPUT_MEBIBYTES: usize = 4;
/// How often a wait checks the cancel flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

enum Event {
    Reply(Value),
    TooMuchOutput,
    Closed,
}

/// A running program. Dropping it ends the program.
pub(crate) struct Connection {
    id: u32,
    /// Written by a thread of its own, since a program that does not read would block us.
    questions: Sender<String>,
    events: Receiver<Event>,
    written: Arc<AtomicUsize>,
    printer: JoinHandle<()>,
    timeout: Duration,
}

impl Connection {
    pub(super) fn open(
        command: &mut Command,
        timeout: Duration,
        output: Output,
    ) -> io::Result<Self> {
        let (id, mut input, replies, prints) = children::spawn(command)?;
        let (questions, to_write) = mpsc::channel::<String>();
        thread::spawn(move || {
            to_write.iter().try_for_each(|line| input.write_all(line.as_bytes()))
        });

        let (sender, events) = mpsc::channel();
        let written = Arc::new(AtomicUsize::new(0));
        let count = written.clone();
        let events_of_errors = sender.clone();
        let print = output.clone();
        let printer = thread::spawn(move || {
            each_line(prints, &count, &events_of_errors, |line| print.0(line))
        });
        let count = written.clone();
        thread::spawn(move || {
            // Whatever is not an answer is printing, so that a stray print breaks nothing.
            each_line(replies, &count, &sender, |line| match serde_json::from_str::<Value>(line) {
                Ok(reply)
                    if ["ready", "action", "result", "error"]
                        .iter()
                        .any(|key| reply.get(key).is_some()) =>
                {
                    drop(sender.send(Event::Reply(reply)));
                }
                _ => output.0(line),
            });
            drop(sender.send(Event::Closed));
        });
        Ok(Self { id, questions, events, written, printer, timeout })
    }

    /// Sends one message and waits for its answer. After an error, start the program afresh.
    pub fn ask(&mut self, question: &Value, cancel: &Cancel) -> Result<Value> {
        self.written.store(0, Relaxed);
        // If the program has gone, the event that says so is on its way.
        let _ = self.questions.send(format!("{question}\n"));
        let asked = clock::now();
        loop {
            match self.events.recv_timeout(POLL_INTERVAL) {
                Ok(Event::Reply(reply)) => {
                    return match reply.get("error") {
                        Some(problem) => Err(error!(
                            "the agent failed:\n{}",
                            problem.as_str().unwrap_or(&problem.to_string()).trim_end()
                        )),
                        None => Ok(reply),
                    };
                }
                Ok(Event::TooMuchOutput) => {
                    return Err(error!(
                        "the agent printed more than {MAX_OUTPUT_MEBIBYTES} MiB for one move"
                    ));
                }
                Ok(Event::Closed) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.exit_error());
                }
                Err(RecvTimeoutError::Timeout) if cancel.is_cancelled() => {
                    return Err(Stopped::Cancelled.into());
                }
                Err(RecvTimeoutError::Timeout) if cancel.is_interrupted() => {
                    return Err(Stopped::OutOfTime.into());
                }
                Err(RecvTimeoutError::Timeout) if clock::since(asked) >= self.timeout => {
                    return Err(error!(
                        "the agent did not answer within {} s (--timeout sets that)",
                        self.timeout.as_secs_f64()
                    ));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn exit_error(&self) -> Error {
        self.wait_for_output();
        let status = children::stop(self.id)
            .and_then(|status| status.code())
            .map_or(String::new(), |code| format!(" with code {code}"));
        error!("the agent's program exited{status} before it answered")
    }

    /// Gives what the program printed last a moment to come through.
    fn wait_for_output(&self) {
        let started = Instant::now();
        while !self.printer.is_finished() && started.elapsed() < 10 * POLL_INTERVAL {
            thread::sleep(Duration::from_micros(200));
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        children::stop(self.id);
        self.wait_for_output();
    }
}

/// Reads lines until the pipe closes or the program has written too much.
fn each_line(
    pipe: impl Read,
    written: &AtomicUsize,
    events: &Sender<Event>,
    mut read: impl FnMut(&str),
) {
    let limit = MAX_OUTPUT_MEBIBYTES << 20;
    let mut pipe = BufReader::new(pipe);
    let mut line = Vec::new();
    while let Ok(length @ 1..) = pipe.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut line) {
        if written.fetch_add(length, Relaxed) + length > limit {
            return drop(events.send(Event::TooMuchOutput));
        }
        read(String::from_utf8_lossy(&line).trim_end());
        line.clear();
    }
}
