//! Every running child process, so that none outlives us.

use std::io;
#[cfg(unix)]
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A program, which leads its own process group, and the watchdog of that group.
struct Running {
    program: Child,
    watchdog: Option<Child>,
}

static RUNNING: Mutex<Vec<Running>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Running>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a command in a process group of its own, and returns its id and its three pipes.
pub(super) fn spawn(
    command: &mut Command,
) -> io::Result<(u32, ChildStdin, ChildStdout, ChildStderr)> {
    #[cfg(unix)]
    command.process_group(0);
    let mut running = running();
    let mut program =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let pipes = program.stdin.take().zip(program.stdout.take()).zip(program.stderr.take());
    let id = program.id();
    running.push(Running { program, watchdog: start_watchdog(id) });
    let ((input, output), errors) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    Ok((id, input, output, errors))
}

/// Starts a shell that kills a process group once its own input closes. We hold that pipe, so it
/// closes however we end, even by SIGKILL.
#[cfg(unix)]
fn start_watchdog(group: u32) -> Option<Child> {
    Command::new("/bin/sh")
        .args(["-c", &format!("trap '' HUP INT TERM; read -r line; kill -s KILL -- -{group}")])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .ok()
}

#[cfg(not(unix))]
fn start_watchdog(_: u32) -> Option<Child> {
    None
}

/// Ends one child, and whatever it started.
pub(super) fn stop(id: u32) -> Option<ExitStatus> {
    let mut running = running();
    let place = running.iter().position(|child| child.program.id() == id)?;
    end(running.swap_remove(place))
}

/// Ends every agent's program. Call it before the process exits.
pub fn stop_all() {
    for child in running().drain(..) {
        end(child);
    }
}

fn end(Running { mut program, watchdog }: Running) -> Option<ExitStatus> {
    // Each call fails only if there is nothing left to end.
    #[cfg(unix)]
    let _ = nix::sys::signal::killpg(
        nix::unistd::Pid::from_raw(program.id() as i32),
        nix::sys::signal::SIGKILL,
    );
    let _ = program.kill();
    // The watchdog ends first, since waiting for the program frees its group id for reuse.
    if let Some(mut watchdog) = watchdog {
        let _ = (watchdog.kill(), watchdog.wait());
    }
    program.wait().ok()
}
