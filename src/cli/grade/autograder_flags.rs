//! The flags of the course's `autograder.py`, which `grade` passes on.

use clap::Args;

use crate::cli::common::{Failure, Outcome};
use crate::grade::course::Course;

#[derive(Args)]
#[command(next_help_heading = "Passed on to autograder.py")]
pub struct AutograderFlags {
    /// Run one test, such as test_cases/q2/0-small-tree, and show all that it prints
    #[arg(short, long, value_name = "TEST", conflicts_with_all = ["question", "submissions"])]
    pub test: Option<String>,
    /// Print each test before it runs
    #[arg(short, long, conflicts_with = "submissions")]
    pub print_tests: bool,
    /// Hide what your code prints
    #[arg(long)]
    mute: bool,
    /// Write gradescope_response.json
    #[arg(long, conflicts_with = "submissions")]
    gradescope_output: bool,
    /// Write the files for edX
    #[arg(long, conflicts_with = "submissions")]
    edx_output: bool,
    /// The student's files, with commas between them
    #[arg(long, value_name = "FILES", conflicts_with = "agents")]
    student_code: Option<String>,
    /// The folder with the student's files and the test classes
    #[arg(long, value_name = "DIR", conflicts_with_all = ["agents", "submissions"])]
    code_directory: Option<String>,
    /// The file with the test classes
    #[arg(long, value_name = "FILE")]
    test_case_code: Option<String>,
    #[arg(long, hide = true)]
    generate_solutions: bool,
    /// Any other flags that your course's autograder has
    #[arg(last = true, value_name = "FLAGS", conflicts_with = "submissions")]
    others: Vec<String>,
}

impl AutograderFlags {
    pub fn check(&self) -> Outcome {
        if self.generate_solutions {
            return Err(Failure::Usage(
                "--generate-solutions grades nothing, and asks before it overwrites files; run `python autograder.py --generate-solutions`".to_owned(),
            ));
        }
        Ok(())
    }

    /// All but `--test`.
    pub fn to_pass_on(&self) -> Vec<String> {
        let switches = [
            ("--print-tests", self.print_tests),
            ("--mute", self.mute),
            ("--gradescope-output", self.gradescope_output),
            ("--edx-output", self.edx_output),
        ];
        let values = [
            ("--student-code", &self.student_code),
            ("--code-directory", &self.code_directory),
            ("--test-case-code", &self.test_case_code),
        ];
        let switches =
            switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.to_owned());
        let values = values
            .into_iter()
            .filter_map(|(flag, value)| Some(format!("{flag}={}", value.as_ref()?)));
        switches.chain(values).chain(self.others.iter().cloned()).collect()
    }

    /// A flag that was given, and that would mean nothing without the autograder.
    pub fn first_that_needs_it(&self) -> Option<String> {
        let test = self.test.as_ref().map(|_| "--test".to_owned());
        test.or_else(|| self.to_pass_on().into_iter().find(|flag| flag != "--mute"))
    }

    /// These write one file for all questions, and we cannot know what an unknown flag does.
    pub fn needs_one_run(&self) -> bool {
        self.gradescope_output || self.edx_output || !self.others.is_empty()
    }

    pub fn names_files(&self) -> bool {
        self.student_code.is_some() || self.code_directory.is_some()
    }

    /// Has the diagnosis look at the same files as the autograder.
    pub fn redirect(&self, course: &mut Course) {
        if let Some(names) = &self.student_code {
            course.student_files = names.split(',').map(str::to_owned).collect();
        }
        course.code_folder.extend(&self.code_directory);
    }
}
