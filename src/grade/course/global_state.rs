//! Spotting code that may carry something from one question to the next, such as a global cache.
//!
//! The course runs all its questions in one process, so such code must be graded in one too. A false
//! alarm only costs time.

/// Whether a Python file has a `global`, a memoised function, or a collection that outlives a call.
pub fn is_kept_by(source: &str) -> bool {
    // The indentation of the function that the line is in.
    let mut function: Option<usize> = None;
    source.lines().any(|line| {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let indentation = code.len() - code.trim_start().len();
        let statement = code.trim_start();
        if !statement.is_empty() && function.is_some_and(|outer| indentation <= outer) {
            function = None;
        }
        if statement.starts_with("def ") && function.is_none() {
            function = Some(indentation);
            // The course's own heuristics have this default, and never use it.
            let parameters = statement.replace(' ', "").replace("info={}", "");
            return ["=[]", "={}", "=set()"].iter().any(|empty| parameters.contains(empty));
        }
        let (target, value) = statement.split_once('=').unwrap_or_default();
        let outlives_call = match function {
            None => is_collection(value.trim()),
            // As in `Agent.visits += 1`.
            Some(_) => target.starts_with(char::is_uppercase) && is_attribute(target),
        };
        outlives_call
            || statement.starts_with("global ")
            || (statement.starts_with('@') && statement.contains("cache"))
    })
}

fn is_collection(value: &str) -> bool {
    value.starts_with(['[', '{']) || value.ends_with("()") || value.contains("defaultdict(")
}

fn is_attribute(target: &str) -> bool {
    let name = target.trim_end_matches(['+', '-', ' ']);
    name.contains('.')
        && name.chars().all(|symbol| symbol.is_alphanumeric() || "._".contains(symbol))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_outlives_a_call_counts() {
        for kept in [
            "cache = {'hits': 0}",
            "@functools.lru_cache(None)",
            "def f():\n    Agent.count += 1",
            "def f():\n    pass\n\nseen = set()  # states",
            "class A:\n    visits = util.Counter()",
            "def f():\n    global best",
            "def f(state, seen = []):",
        ] {
            assert!(is_kept_by(kept), "{kept}");
        }
        let local = "INF = float('inf')\ndef h(state, info={}):\n    seen = set()\n\n# x = []\n    path = []\nbfs = search";
        assert!(!is_kept_by(local));
    }
}
