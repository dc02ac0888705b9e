//! Degrees: a query in a loaded data set, and a whole run against polars with scipy.

use std::path::{Path, PathBuf};
use std::process::Command;

use plyground::degrees::{Cast, Lookup, Person};
use plyground::search::Limits;

use crate::{Outcome, timed};

/// `PLYGROUND_DEGREES` lists folders as `PATH` does.
pub fn run() -> Outcome {
    let folders = std::env::var_os("PLYGROUND_DEGREES").unwrap_or_default();
    let mut folders = std::env::split_paths(&folders).filter(|folder| *folder != PathBuf::new());
    folders.try_for_each(|folder| {
        let ids = queries(&folder)?;
        whole_run(&folder, &ids)
    })
}

/// Returns the ids of the first query.
fn queries(folder: &Path) -> Outcome<[String; 2]> {
    let cast = Cast::read(folder, || {})?;
    let stars = std::fs::read_to_string(folder.join("stars.csv"))?;
    let ids = stars
        .lines()
        .skip(1)
        .step_by(cast.counts()[2] / 400 + 1)
        .filter_map(|line| line.split(',').next());
    let people: Vec<Person> = ids
        .filter_map(
            |id| if let Lookup::One(person) = cast.look_up(id)? { Some(person) } else { None },
        )
        .collect();
    let mut seconds = people
        .windows(2)
        .map(|pair| Ok(cast.connect(pair[0], pair[1], true, &Limits::default())?.seconds))
        .collect::<plyground::Result<Vec<f64>>>()?;
    seconds.sort_by(f64::total_cmp);
    println!(
        "degrees: the median of {} queries is {:.3} ms",
        seconds.len(),
        1e3 * seconds[seconds.len() / 2]
    );
    Ok([people[0], people[1]].map(|person| cast.person(person)[0].to_owned()))
}

fn whole_run(folder: &Path, ids: &[String; 2]) -> Outcome {
    let mut ours = Command::new(env!("CARGO_BIN_EXE_plyground"));
    ours.arg("degrees").arg(folder).args(ids).arg("--json");
    let mut seconds = f64::INFINITY;
    let mut answer = serde_json::Value::Null;
    for _ in 0..3 {
        let (output, shorter) = timed(|| ours.output());
        answer = serde_json::from_slice(&output?.stdout)?;
        seconds = seconds.min(shorter);
    }
    println!("degrees in {}: the whole command takes {seconds:.3} s", folder.display());

    let Some(python) = std::env::var_os("PLYGROUND_POLARS_PYTHON") else { return Ok(()) };
    let script = include_str!("degrees_peer.py");
    let output = Command::new(python).args(["-c", script]).arg(folder).args(ids).output()?;
    let (degrees, peer): (serde_json::Value, f64) = serde_json::from_slice(&output.stdout)
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?;
    assert_eq!(degrees, answer["degrees"]);
    println!("polars and scipy: {peer:.3} s, {:.2} times as long", peer / seconds);
    Ok(())
}
