//! A program that is run to its end, with each line that it prints.

use std::io::{self, BufRead, BufReader, Read};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::children;

/// A longer line comes in pieces.
const LONGEST_LINE: u64 = 16 << 10;
/// A program that prints faster than we read has to wait.
const WAITING_LINES: usize = 256;
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub(crate) enum Printed {
    Output(String),
    Error(String),
    /// Nothing for a moment.
    Nothing,
}

/// Its input is empty. Dropping it ends the program, and whatever that has started.
pub(crate) struct Batch {
    id: u32,
    lines: Receiver<Printed>,
}

impl Batch {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let (id, _, output, errors) = children::spawn(command)?;
        let (sender, lines) = mpsc::sync_channel(WAITING_LINES);
        let error_sender = sender.clone();
        thread::spawn(move || send_lines(output, Printed::Output, &sender));
        thread::spawn(move || send_lines(errors, Printed::Error, &error_sender));
        Ok(Self { id, lines })
    }
}

impl Iterator for Batch {
    type Item = Printed;

    fn next(&mut self) -> Option<Printed> {
        match self.lines.recv_timeout(POLL_INTERVAL) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Timeout) => Some(Printed::Nothing),
            Err(RecvTimeoutError::Disconnected) => None,
        }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        children::stop(self.id);
    }
}

fn send_lines(pipe: impl Read, wrap: fn(String) -> Printed, lines: &SyncSender<Printed>) {
    let mut pipe = BufReader::new(pipe);
    let mut line = Vec::new();
    while let Ok(1..) = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
        if lines.send(wrap(String::from_utf8_lossy(&line).trim_end().to_owned())).is_err() {
            return;
        }
        line.clear();
    }
}
