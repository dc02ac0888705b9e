//! Every running child process, so that none outlives us.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A program, and the watchdog that leads its process group.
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
    let mut running = running();
    let watchdog = watch_over(command)?;
    let spawned =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut program = match spawned {
        Ok(program) => program,
        Err(cause) => {
            watchdog.into_iter().for_each(end_group);
            return Err(cause);
        }
    };
    let pipes = program.stdin.take().zip(program.stdout.take()).zip(program.stderr.take());
    let id = program.id();
    running.push(Running { program, watchdog });
    let ((input, output), errors) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    Ok((id, input, output, errors))
}

/// Puts a command into the group of a shell that kills that group once its own input closes. We
/// hold that pipe, so it closes however we end, even by SIGKILL.
#[cfg(unix)]
fn watch_over(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let watchdog = Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    command.process_group(watchdog.id() as i32);
    Ok(Some(watchdog))
}

#[cfg(not(unix))]
fn watch_over(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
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
    watchdog.into_iter().for_each(end_group);
    // This fails only if there is nothing left to end.
    let _ = program.kill();
    program.wait().ok()
}

fn end_group(mut watchdog: Child) {
    // Either call fails only if there is nothing left to end.
    #[cfg(unix)]
    let _ = nix::sys::signal::killpg(
        nix::unistd::Pid::from_raw(watchdog.id() as i32),
        nix::sys::signal::SIGKILL,
    );
    let _ = watchdog.wait();
}
