//! `plyground grade --submissions`

use std::path::Path;

use serde_json::{Value, json};

use super::Arguments;
use super::printer::to_json;
use crate::cli::common::{self, Failure, Outcome, say, say_json, warn};
use crate::cli::{interrupt, status};
use crate::grade::points_to_json;
use crate::grade::submissions::{Submission, grade_submissions, list_submissions, to_csv};
use crate::output::{Kind, Series};
use crate::support::text::{number, plural};

pub fn run(arguments: &Arguments, folder: &Path) -> Outcome {
    let course_folder = arguments.course_folder().ok_or_else(|| {
        Failure::Usage(
            "there is no autograder.py here; name the clean course folder with --course".to_owned(),
        )
    })?;
    let course = arguments.read_course(&course_folder)?;
    let paths = list_submissions(folder, &course)?;
    let only = arguments.question.as_deref();
    let questions = course.selection(only)?;
    let csv = arguments.force.checked(&arguments.csv, Kind::Grades)?;
    let (settings, limits) = (arguments.settings()?, interrupt::limits());

    warn(
        "note: the submissions run with your own rights, and can do whatever you can. Use a container or a spare account for code that you do not trust",
    );
    status::show_steps(paths.len() as u64, "submissions");
    let graded = common::on_threads(arguments.threads.threads, || {
        Ok(grade_submissions(&paths, &course, only, &settings, &limits, status::step)?)
    })?;
    common::warn_if_interrupted(graded.len(), paths.len() as u64, "submissions");
    let table = to_csv(&graded, &questions);
    let saved = match csv {
        _ if graded.is_empty() => None,
        // Part of a table must not take the place of a whole one.
        _ if interrupt::has_come() => {
            Some(Series::new("unfinished_grades").save(".csv", table.as_bytes()))
        }
        Some(csv) => Some(csv.save(table.as_bytes()).map(|()| csv.path)),
        None if arguments.json => None,
        None => Some(Series::new("grades").save(".csv", table.as_bytes())),
    };
    let printed = if arguments.json {
        say_json(json!({"submissions": graded.iter().map(describe).collect::<Value>()}))
    } else {
        let most = questions.iter().map(|question| question.max_points).sum();
        graded.iter().try_for_each(|submission| say(summary(submission, most)))
    };
    if let Some(path) = saved.transpose()? {
        warn(format!(
            "Saved the points of {} in {}",
            plural(graded.len(), "submission"),
            path.display()
        ));
    }
    printed
}

fn summary(submission: &Submission, most: f64) -> String {
    let points = (!submission.reports.is_empty())
        .then(|| format!("{}/{}", number(submission.points()), number(most)));
    let remarks = Some(submission.remarks()).filter(|remarks| !remarks.is_empty());
    format!(
        "{}: {}",
        submission.name,
        points.into_iter().chain(remarks).collect::<Vec<_>>().join("; ")
    )
}

fn describe(submission: &Submission) -> Value {
    json!({
        "name": submission.name,
        "points": (!submission.reports.is_empty()).then(|| points_to_json(submission.points())),
        "questions": submission.reports.iter().map(|report| to_json(report, None)).collect::<Value>(),
        "notes": submission.notes,
    })
}
