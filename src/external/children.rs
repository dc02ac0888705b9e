//! Every running child process, so that none outlives us.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Child>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a command in a process group of its own, and returns its id and its three pipes.
pub(super) fn spawn(
    command: &mut Command,
) -> io::Result<(u32, ChildStdin, ChildStdout, ChildStderr)> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut running = running();
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    let id = child.id();
    running.push(child);
    let ((input, output), errors) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    Ok((id, input, output, errors))
}

/// Ends one child, and whatever it started.
pub(super) fn stop(id: u32) -> Option<ExitStatus> {
    let mut running = running();
    let place = running.iter().position(|child| child.id() == id)?;
    end(running.swap_remove(place))
}

/// Ends every agent's program. Call it before the process exits.
pub fn stop_all() {
    for child in running().drain(..) {
        end(child);
    }
}

fn end(mut child: Child) -> Option<ExitStatus> {
    // Either call fails only if there is nothing left to end.
    #[cfg(unix)]
    let _ = nix::sys::signal::killpg(
        nix::unistd::Pid::from_raw(child.id() as i32),
        nix::sys::signal::SIGKILL,
    );
    let _ = child.kill();
    child.wait().ok()
}
