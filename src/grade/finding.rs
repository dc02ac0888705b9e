//! What a diagnosis has found.

use std::fmt;
use std::path::Path;

use crate::platform::files;
use crate::platform::programs::Program;
use crate::student::{Cause, Failure};
use crate::support::error::excerpt;

/// A kind of mistake that students make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub name: &'static str,
    /// How to mend it.
    pub advice: &'static str,
}

/// Defines constants, each as `NAME: "name", "advice";`.
macro_rules! mistakes {
    ($($constant:ident: $name:literal, $advice:literal;)*) => {
        $(pub(super) const $constant: Mistake = Mistake { name: $name, advice: $advice };)*
    };
}
pub(super) use mistakes;

mistakes! {
    UNWRITTEN: "not written yet",
        "Put your code in the place of util.raiseNotDefined().";
    ENDLESS: "a loop or a recursion that never ends",
        "Check that each pass, or each call, comes closer to the case that stops it.";
    UNKNOWN_METHOD: "a method that the tests do not have",
        "The tests pass in their own states and problems, so use only the methods that the assignment lists.";
    KEPT_BETWEEN_CALLS: "something is kept from one search to the next",
        "It is right on this input if that is the first that it sees. Keep nothing in a global, on the class or in a default argument.";
    UNDEFINED_NAME: "a name that is not defined there",
        "Check its spelling, and that it is given a value on every way to this line.";
    WRONG_ARGUMENTS: "a call with the wrong number of arguments",
        "Compare the call with the function's definition. To push two things as one, put them in a tuple.";
    NONE_USED: "None used as a value",
        "Some function ends without a return, or returns the result of append, reverse or sort, which is None.";
    EMPTY_COLLECTION: "an item taken from an empty collection",
        "Test whether it is empty first. A finished game has no moves, and a frontier can run out.";
    WRONG_SHAPE: "a value used as a pair, or a pair as a value",
        "Give every return of a function, and every item of a frontier, the same form.";
    PYTHON_2: "code for Python 2",
        "Python 3 has no has_key, iteritems, xrange or sys.maxint. Write `key in table`, items(), range and float('inf').";
    UNHASHABLE: "a list used in a set or as a key",
        "Only values that cannot change will do there: use the state itself, or a tuple.";
}

/// Words of Python's exceptions, and what they point to. The first that fits counts.
const EXCEPTIONS: &[(&str, Mistake)] = &[
    ("'has_key'", PYTHON_2),
    ("'dict' object has no attribute 'iter", PYTHON_2),
    ("'xrange'", PYTHON_2),
    ("'maxint'", PYTHON_2),
    ("'TreeState' object has no attribute", UNKNOWN_METHOD),
    ("'GraphProblem' object has no attribute", UNKNOWN_METHOD),
    ("NoneType", NONE_USED),
    ("NameError", UNDEFINED_NAME),
    ("UnboundLocalError", UNDEFINED_NAME),
    ("Agent' object has no attribute", UNDEFINED_NAME),
    ("AttributeError: module", UNDEFINED_NAME),
    ("positional argument", WRONG_ARGUMENTS),
    ("empty", EMPTY_COLLECTION),
    ("unhashable", UNHASHABLE),
    ("unpack", WRONG_SHAPE),
    ("object is not subscriptable", WRONG_SHAPE),
    ("'tuple' and 'float'", WRONG_SHAPE),
    ("'float' and 'tuple'", WRONG_SHAPE),
    ("'list' and 'float'", WRONG_SHAPE),
    ("'float' and 'list'", WRONG_SHAPE),
];

impl Mistake {
    /// What a failure shows by itself.
    pub(super) fn behind(failure: &Failure) -> Option<Self> {
        let fits = |(words, _): &(&str, Self)| failure.exception().contains(words);
        match failure.cause {
            Cause::Unwritten => Some(UNWRITTEN),
            Cause::Endless | Cause::Stuck => Some(ENDLESS),
            Cause::Raised => EXCEPTIONS.iter().copied().find(fits).map(|(_, mistake)| mistake),
        }
    }
}

/// What a failure looks like from outside, as the end of a sentence.
pub(super) fn describe_failure(failure: &Failure) -> String {
    match failure.cause {
        Cause::Unwritten => "stops at the course's placeholder.".to_owned(),
        Cause::Endless | Cause::Stuck => "never returns.".to_owned(),
        Cause::Raised => format!("fails:\n{}", failure.text),
    }
}

/// How closely a search must match the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standard {
    /// The same as the next, but it may also waste work by expanding a state again.
    RightAnswers,
    /// Whatever a right search may do is allowed, such as to break a tie in any way.
    AnyRightSearch,
    /// It must also make the choices that the course's tests expect.
    CoursesChoices,
    /// A* must also cope with an inconsistent heuristic, as some years ask.
    Reopening,
}

/// An input on which a student's code is wrong, as a file that Plyground opens.
#[derive(Clone, Debug)]
pub enum Example {
    Tree(String),
    Graph(String),
    /// A board on which a heuristic breaks a rule.
    Board(String),
    /// The names and texts of the three files of a degrees data set, and the two people's names.
    DataSet([(&'static str, String); 3], [String; 2]),
}

#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub mistake: Option<Mistake>,
    /// The smallest input that shows it, introduced and drawn.
    pub input: String,
    /// The first point at which the student's code and the reference part.
    pub difference: String,
    pub line: Option<u32>,
    /// That line with its file's name and its text.
    pub quotation: Option<String>,
    pub example: Option<Example>,
    /// Whether the code failed to return on some input.
    pub never_ends: bool,
    /// Whether it failed on every input. If it passes the course's tests, ours then do not suit it.
    pub always_fails: bool,
    /// Whether all that it shows is a repeated expansion.
    pub is_repetition: bool,
}

impl Finding {
    pub(super) fn in_program(self, program: &Program) -> Self {
        match program.file() {
            Some(file) => self.in_file(file, file),
            None => self,
        }
    }

    /// Quotes its line from the `file` that ran, under the name of the user's `original`.
    pub(super) fn in_file(self, file: &Path, original: &Path) -> Self {
        let name = original.file_name().unwrap_or_default().display();
        let quote = |line: u32| {
            let bytes = files::read_bytes(file).ok()?;
            let source = String::from_utf8_lossy(&bytes);
            let (_, text) = files::lines(&source).find(|(number, _)| *number == line as usize)?;
            Some(format!("{name}, line {line}: {}", excerpt(text.trim())))
        };
        let difference = without_folder(&self.difference, file);
        Self { quotation: self.line.and_then(quote), difference, ..self }
    }
}

/// Shortens the paths in a traceback that lie beside `file`.
pub(super) fn without_folder(text: &str, file: &Path) -> String {
    let files = [std::path::absolute(file), std::fs::canonicalize(file)].into_iter().flatten();
    let folders = files.map(|file| file.with_file_name("").to_string_lossy().into_owned());
    folders
        .fold(text.to_owned(), |text, folder| text.replace(&format!("File \"{folder}"), "File \""))
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.mistake.map(|mistake| format!("Mistake: {}.", mistake.name)),
            Some(self.input.clone()).filter(|input| !input.is_empty()),
            Some(self.difference.clone()),
            self.quotation.as_ref().map(|quotation| format!("    {quotation}")),
            self.mistake.map(|mistake| mistake.advice.to_owned()),
        ];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join("\n"))
    }
}
