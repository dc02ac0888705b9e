//! Grading a CS188 file, played by searches that share no code with the grader's.

use std::path::Path;
use std::sync::{Arc, Mutex};

use plyground::lecture::Tree;
use plyground::search::Limits;
use serde_json::{Value, json};

use crate::relay::{Answers, run_with};
use crate::student::{self, Bug};
use crate::support::{ROOT, folder_with, json_in, json_lines, list, number, run_in, text};

fn folder() -> tempfile::TempDir {
    folder_with(&[("multiAgents.py", "first line"), ("pacman.py", "")])
}

/// The exit code and the report of one question.
fn grade(
    folder: &Path,
    question: &str,
    begin: impl Fn(&str, &Value) -> Answers + Clone + Send + 'static,
) -> (i32, Value) {
    let line = format!("grade --agents multiAgents.py -q {question} --json");
    let (code, output, errors) = run_with(folder, &line, begin);
    let mut report: Value = serde_json::from_str(&output).expect(&errors);
    (code, report["questions"][0].take())
}

fn with_bug(bug: Option<Bug>) -> impl Fn(&str, &Value) -> Answers + Clone {
    move |class, start| student::agent(class, start, bug)
}

#[test]
fn the_built_in_cases_expect_the_answers_recorded_on_the_courses_engine() {
    for recorded in json_lines(&Path::new(ROOT).join("tests/recorded/graded-trees.jsonl")) {
        let answered = Arc::new(Mutex::new(Vec::new()));
        let log = answered.clone();
        let (code, report) =
            grade(folder().path(), text(&recorded["question"]), move |class, start| {
                let (mut agent, log) = (student::agent(class, start, None), log.clone());
                Box::new(move |question| {
                    let answer = agent(question);
                    if let Some(nodes) = question["nodes"].as_array() {
                        let result = &answer["result"];
                        let made = list(&result["events"])
                            .iter()
                            .filter(|event| event["kind"] == "generate");
                        let figures =
                            json!([nodes.len(), result["returned"]["text"], 1 + made.count()]);
                        log.lock().unwrap().push(figures);
                    }
                    answer
                })
            });
        assert!(code == 0 && report["points"] == 5, "{report}");
        assert!(answered.lock().unwrap().starts_with(list(&recorded["trees"])));
        assert_eq!(list(&report["cases"]).len(), list(&recorded["trees"]).len() + 1);
    }
}

#[test]
fn each_known_mistake_is_named_with_a_small_tree_that_shows_it() {
    for (bug, question, mistake) in [
        (Bug::DepthPerAgent, "q2", Some("depth counted per agent instead of per round")),
        (Bug::FirstGhostOnly, "q2", Some("only the first ghost searched")),
        (Bug::PrunesOnEquality, "q3", Some("pruning on equality")),
        (Bug::BoundsNotPassed, "q3", Some("bounds not passed on, or never tested")),
        (Bug::MinForAverage, "q4", Some("a min where the average belongs")),
        (Bug::ReturnInLoop, "q4", Some("a return inside the loop over a ghost's actions")),
        (Bug::PacmanMinimises, "q2", Some("Pacman minimises")),
    ] {
        let folder = folder();
        let (code, report) = grade(folder.path(), question, with_bug(Some(bug)));
        assert!(code == 1 && report["points"] == 0, "{bug:?}");
        assert_eq!(report["mistake"].as_str(), mistake);
        let saved = std::fs::read_to_string(folder.path().join(text(&report["counterexample"])));
        let tree = Arc::new(Tree::parse(&saved.unwrap()).unwrap());
        let right = tree.search(&Limits::default()).unwrap().1;
        assert!(tree.submitted.as_ref().is_some_and(|given| *given != right), "{bug:?}");
        assert!(tree.nodes.len() <= 13, "{bug:?}: {} nodes", tree.nodes.len());
    }
}

#[test]
fn the_report_says_what_went_wrong_and_how_to_mend_it() {
    let line = "grade --agents multiAgents.py -q q3 --no-graphics";
    let (code, output, errors) =
        run_with(folder().path(), line, with_bug(Some(Bug::PrunesOnEquality)));
    assert!(code == 1 && output.starts_with("Question q3: 0/5 ("), "{output}");
    assert!(errors.contains("not the course's points"), "{errors}");
    for part in [
        "it never generated",
        "Mistake: pruning on equality.",
        "A: Pacman to move",
        "the reference goes on to",
        "multiAgents.py, line 1: first line\n  The assignment prunes on v > beta",
        "See it with: plyground tree counterexample-q3-1.test\n\nTotal: 0/5\n",
    ] {
        assert!(output.contains(part), "{part}: {output}");
    }
}

#[test]
fn a_search_that_is_right_on_trees_and_wrong_in_a_game_fails() {
    let (_, report) = grade(folder().path(), "q2", |class, start| {
        student::agent(class, start, (start["game"] == "pacman").then_some(Bug::PacmanMinimises))
    });
    let failed: Vec<_> =
        list(&report["cases"]).iter().filter(|case| case["passed"] == false).collect();
    assert!(report["points"] == 0 && report["counterexample"].is_null() && failed.len() == 1);
    // It heads for the ghost, and so eats one dot in two moves where West eats two.
    let detail = "at move 1: The reference search prefers West, and values North 10 lower.";
    assert_eq!(*failed[0], json!({"name": "q2/whole-game", "passed": false, "detail": detail}));
}

#[test]
fn what_a_search_raises_is_shown() {
    for (reply, detail) in [
        (json!({"result": {"failure": {"cause": "raised", "text": "KeyError: 3"}}}), "KeyError: 3"),
        (json!({"result": 7}), "an unreadable answer"),
        (json!({"error": "it called exit(0)"}), "it called exit(0)"),
    ] {
        let (code, report) = grade(folder().path(), "q2", move |_, _| {
            let reply = reply.clone();
            Box::new(move |_| reply.clone())
        });
        assert!(code == 1 && report["points"] == 0 && report["mistake"].is_null(), "{report}");
        assert!(text(&report["cases"][0]["detail"]).contains(detail), "{report}");
    }
}

#[test]
fn a_students_class_plays_the_games_that_the_built_in_agent_plays() {
    let folder = folder();
    let games = |agent: &str| {
        let line =
            format!("pacman -l pharmacy -p {agent} -a depth=2 -n 3 --seed 4 --max-moves 80 --json");
        let (_, output, errors) = run_with(folder.path(), &line, with_bug(None));
        serde_json::from_str::<Value>(&output).expect(&errors)["games"].take()
    };
    assert_eq!(games("multiAgents.py:ExpectimaxAgent"), games("ExpectimaxAgent"));
}

#[test]
fn analyze_measures_a_students_move_against_the_reference() {
    let line = "analyze -l pincer -p multiAgents.py:AlphaBetaAgent -a depth=3";
    for (bug, action, shortfall, sentence) in [
        (None, "West", 0.0, "values no move above West."),
        (Some(Bug::PacmanMinimises), "Stop", 1.0, "prefers West, and values Stop 1 lower."),
    ] {
        let (_, output, _) = run_with(folder().path(), line, with_bug(bug));
        assert!(output.contains(&format!("\nThe reference search {sentence}\n")), "{output}");
        let (_, output, _) = run_with(folder().path(), &format!("{line} --json"), with_bug(bug));
        let found: Value = serde_json::from_str(&output).unwrap();
        assert_eq!(
            json!([
                found["search"]["action"],
                found["reference"]["value"],
                found["reference"]["shortfall"]
            ]),
            json!([action, -501.0, shortfall])
        );
    }
}

/// A search of graphs that takes the cheapest node, and never pushes a state twice.
fn closing_when_pushed(question: &Value) -> Value {
    let graph = &question["graph"];
    let mut frontier = vec![(0.0_f64, json!(0), Vec::<Value>::new())];
    let (mut seen, mut expansions) = (vec![json!(0)], Vec::new());
    loop {
        frontier.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (cost, state, path) = frontier.remove(0);
        if list(&graph["goals"]).contains(&state) {
            let returned = json!({"type": "list", "text": json!(path).to_string()});
            return json!({"result": {"expansions": expansions, "actions": path, "returned": returned}});
        }
        let edges = || list(&graph["edges"]).iter().filter(|edge| edge[0] == state);
        expansions.push(json!([
            state,
            1,
            edges().map(|edge| json!([edge[2], edge[1]])).collect::<Value>()
        ]));
        for edge in edges() {
            if !seen.contains(&edge[1]) {
                seen.push(edge[1].clone());
                frontier.push((
                    cost + number(&edge[3]),
                    edge[1].clone(),
                    [path.clone(), vec![edge[2].clone()]].concat(),
                ));
            }
        }
    }
}

#[test]
fn a_wrong_path_search_gets_a_smallest_graph_that_shows_its_mistake() {
    let folder = folder_with(&[("search.py", "")]);
    let run = |line: &str| run_with(folder.path(), line, |_, _| Box::new(closing_when_pushed)).1;
    let output = run("grade -q q3 --no-graphics");
    assert!(
        output.contains("Mistake: cheaper path ignored.") && output.matches(" costs ").count() == 3,
        "{output}"
    );
    let command =
        output.split_once("See it with: plyground ").unwrap().1.split(" --python").next().unwrap();
    assert_eq!(
        run(&format!("{command} -q")),
        "After 2 expansions, your uniformCostSearch returns a path that costs 3.\n\
         After 2 expansions, the reference finds a path that costs 2.\n\
         No expansion of yours differs from the reference's.\n"
    );
    let output = run("path labyrinth --algorithm dfs --agents search.py -q");
    assert!(output.contains("The first difference is at step "), "{output}");
}

#[test]
fn a_heuristic_is_checked_against_the_true_costs() {
    let folder = folder_with(&[("searchAgents.py", ""), ("hall.lay", "%%%%\n%P.%\n%%%%")]);
    let line = "path hall.lay --problem food --agents searchAgents.py --check-heuristic -q";
    let (_, output, errors) = run_with(folder.path(), line, |_, _| {
        let visit = |estimate, moves| json!({"estimate": estimate, "is_goal": estimate == 0, "moves": moves});
        Box::new(
            move |_| json!({"result": {"visits": [visit(2, json!([["East", 1]])), visit(0, json!([]))]}}),
        )
    });
    let start = "Your foodHeuristic is neither admissible nor consistent (2 states checked).\n  \
                 (1, 1) with (2, 1) left is overestimated: h = 2, but the best path from there costs 1.";
    assert!(output.starts_with(start), "{output}{errors}");
}

#[test]
fn a_degrees_file_is_shown_the_smallest_data_set_on_which_it_is_wrong() {
    let folder = folder_with(&[("degrees.py", "")]);
    let (code, output, _) = run_with(folder.path(), "grade", |_, _| {
        Box::new(|_| json!({"result": {"returned": {"type": "NoneType", "text": "None"}}}))
    });
    assert!(code == 1 && output.contains("a path is not found"), "{output}");
    assert_eq!(output.matches("movie 9").count(), 1, "{output}");
    let line = "degrees counterexample-shortest_path-1 'Person 101' 'Person 102'";
    assert_eq!(json_in(folder.path(), line)["degrees"], 1);
}

#[test]
fn in_a_students_folder_a_name_says_whose_agent_plays() {
    let folder =
        folder_with(&[("multiAgents.py", "class MinimaxAgent(Base):\nclass ContestAgent:\n")]);
    let errors = |agent: &str| run_in(folder.path(), &format!("pacman -l pincer -q -p {agent}")).2;
    assert_eq!(
        errors("minimax"),
        "note: Plyground's own MinimaxAgent is playing; to run yours, give -p multiAgents.py:MinimaxAgent\n"
    );
    assert!(errors("ContestAgent").ends_with("give -p multiAgents.py:ContestAgent\n"));
    assert_eq!(errors("ReflexAgent"), "");
    let graded = json_in(folder.path(), "grade --built-in -q q2");
    assert!(graded["points"] == 5 && graded["graded_by"] == "plyground", "{graded}");
}
