//! The games of `-x`, in which a student's class may learn.

use std::ops::Range;

use crate::Result;
use crate::cli::status;
use crate::pacman::Setup;
use crate::platform::programs::SharedProcess;
use crate::student::Contents;
use crate::support::error::error;

/// As in the course, has one agent play all of a run's games if it can learn from them, and plays the
/// games before the `shown` ones. For any other player those would change nothing.
pub fn train(setup: &mut Setup, shown: &Range<u64>) -> Result<()> {
    let limits = status::limits();
    let Some(program) = setup.pacman.program.as_mut().filter(|program| program.file().is_some())
    else {
        return Ok(());
    };
    let learns = || {
        // A file that cannot be loaded fails again in its first game, which says why.
        let contents = Contents::of(program, &limits).unwrap_or_default();
        program.class().and_then(|name| contents.class(name)).is_some_and(|class| class.learns)
    };
    if shown.start == 0 && (shown.end == 1 || !learns()) {
        return Ok(());
    }
    program.shared_process = Some(SharedProcess::new(shown.start));
    status::show_steps(shown.start, "training games");
    for game in 0..shown.start {
        if let Some(failure) = setup.play(setup.players(game), &limits, |_, _| {})?.forfeit {
            return Err(error!("training game {} is forfeit: {failure}", game + 1));
        }
        status::step();
    }
    Ok(())
}
