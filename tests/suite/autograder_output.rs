//! Running a course's autograder, with a shell script in the place of Python.

use std::fs;

use serde_json::json;

use crate::support::{folder_with, json_in, run_in};

/// `sh -u autograder.py --question NAME` runs this. The student's file has a function for each question.
const AUTOGRADER: &str = r#"# --question
echo "$@" >>flags
echo "Question $2"
. ./answers.py
echo "Provisional grades"
echo "Question $2: $(eval "$2")/2"
"#;

fn course(answers: &str) -> tempfile::TempDir {
    folder_with(&[
        ("autograder.py", AUTOGRADER),
        ("projectParams.py", "STUDENT_CODE_DEFAULT = 'answers.py'"),
        ("answers.py", answers),
        ("test_cases/CONFIG", "order: \"q1 q2 q3\""),
        ("test_cases/q1/CONFIG", "max_points: \"2\""),
        ("test_cases/q2/CONFIG", "max_points: \"2\"\ndepends: \"q1\""),
        ("test_cases/q3/CONFIG", "max_points: \"2\""),
    ])
}

const FULL_MARKS: &str = "q1() { echo 2; }; q2() { echo 2; }; q3() { echo 3; }";

#[test]
fn each_question_has_a_run_of_its_own_with_the_users_flags() {
    let folder = course(FULL_MARKS);
    let (code, output, _) = run_in(folder.path(), "grade --python sh --mute --threads 1");
    assert_eq!(
        (code, output.as_str()),
        (0, "Question q1: 2/2\nQuestion q2: 2/2\nQuestion q3: 3/2\nTotal: 7/6\n")
    );
    let flags = fs::read_to_string(folder.path().join("flags")).unwrap();
    assert_eq!(flags, "--question q1 --mute\n--question q2 --mute\n--question q3 --mute\n");
    assert_eq!(json_in(folder.path(), "grade --python sh -q q2")["points"], 4);
    assert!(run_in(folder.path(), "grade --python sh -q q9").2.contains("unknown question"));
    assert!(run_in(folder.path(), "grade --python nothing").2.contains("name it with --python"));
}

#[test]
fn a_failed_prerequisite_holds_a_question_back_however_long_that_would_run() {
    let failing = "echo '*** FAIL: one.test'; echo '***   Tree:'; echo '***   a diagram'; q1() { echo 1; }; q2() { sleep 600; }";
    let (code, output, _) =
        run_in(course(&format!("{FULL_MARKS}; {failing}")).path(), "grade --python sh --threads 3");
    let expected = "Question q1: 1/2\n  FAIL one.test\nQuestion q2: 0/2\n  The course grades it only once q1 has full points.\n";
    assert!(code == 1 && output.starts_with(expected), "{output}");
}

#[test]
fn submissions_share_one_table_and_a_hang_costs_one_question() {
    let course = course("");
    let hanging = format!("{FULL_MARKS}; q3() {{ sleep 600; }}");
    let class = folder_with(&[
        ("ann/answers.py", FULL_MARKS),
        ("bo.py", &hanging),
        ("cy/a/answers.py", FULL_MARKS),
        ("cy/b/answers.py", FULL_MARKS),
    ]);
    let line =
        format!("grade --python sh --submissions '{}' --time-limit 3", class.path().display());
    for _ in 0..2 {
        assert_eq!(run_in(course.path(), &line).0, 0);
    }
    assert_eq!(
        fs::read_to_string(course.path().join("grades-1.csv")).unwrap(),
        r#"submission,q1,q2,q3,total,max,mistakes,warnings,notes
"ann",2,2,3,7,6,"","",""
"bo.py",2,2,0,4,6,"","","q3: The autograder was stopped after 3 s (--time-limit sets that)."
"cy",,,,,6,"","","not graded: it holds a/answers.py and b/answers.py, and only one can count"
"#
    );
    assert_eq!(
        json_in(course.path(), &format!("{line} -q q1"))["submissions"][0]["points"],
        json!(2)
    );
    let (code, _, errors) = run_in(course.path(), &format!("{line} --csv autograder.py"));
    assert!(code == 1 && errors.contains("is not a table of grades"), "{errors}");
}
