//! The steps of trying a student's code that do not depend on the kind of input.

use crate::Result;

/// Code that picks at random is sometimes right, so being right once proves little.
const REPEATS: usize = 6;

/// Runs each case, up to the first that hangs, since each such run costs seconds.
pub fn run_all<Case, Run>(
    cases: impl IntoIterator<Item = Case>,
    mut run: impl FnMut(Case) -> Result<Run>,
    is_stuck: impl Fn(&Run) -> bool,
) -> Result<Vec<Run>> {
    let mut runs = Vec::new();
    for case in cases {
        runs.push(run(case)?);
        if runs.last().is_some_and(&is_stuck) {
            break;
        }
    }
    Ok(runs)
}

pub fn holds_each_time(mut trial: impl FnMut() -> Result<bool>) -> Result<bool> {
    for _ in 0..REPEATS {
        if !trial()? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Simplifies a case for as long as some simpler one still fails.
pub fn shrink<Case, Fault>(
    mut failing: (Case, Fault),
    simpler: impl Fn(&Case) -> Vec<Case>,
    mut fault_in: impl FnMut(&Case) -> Result<Option<Fault>>,
) -> Result<(Case, Fault)> {
    'smaller: loop {
        for candidate in simpler(&failing.0) {
            if let Some(fault) = fault_in(&candidate)? {
                failing = (candidate, fault);
                continue 'smaller;
            }
        }
        return Ok(failing);
    }
}
