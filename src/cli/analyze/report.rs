//! A position and its analysis, as text or JSON.

use serde_json::{Value, json};

use super::{Analysis, Arguments};
use crate::cli::common::{Outcome, say, say_json};
use crate::pacman::{State, Verdict, agent_name};
use crate::search::{Bound, Game, TIE};
use crate::support::text::{apart, count, duration, list, number};

pub(super) fn report(arguments: &Arguments, state: &State, analysis: Option<&Analysis>) -> Outcome {
    if arguments.format.json {
        let search = analysis.map(|analysis| describe(&analysis.verdict));
        let mut document = json!({"state": state.to_json(), "search": search});
        if let Some(Analysis { verdict, reference: Some(reference), .. }) = analysis {
            document["reference"] = describe(&reference.verdict);
            document["reference"]["shortfall"] = reference.shortfall(verdict.action).into();
            document["reference"]["caveat"] = json!(reference.caveat);
        }
        if analysis.is_some_and(|analysis| analysis.is_cut_short) {
            document["interrupted"] = true.into();
        }
        return say_json(document);
    }
    say(state.to_text().trim_end())?;
    match (state.outcome(), state.turn()) {
        (Some(outcome), _) => say(format!("The game is over: {outcome:?}."))?,
        (None, 0) => say(format!("Pacman to move: {}", list(state.actions())))?,
        (None, ghost) => say(format!("Ghost {ghost} to move: {}", list(state.actions())))?,
    }
    let Some(Analysis { verdict, reference, .. }) = analysis else { return Ok(()) };
    print(verdict, state)?;
    let Some(reference) = reference else { return Ok(()) };
    say(format!(
        "\n{} {}",
        reference.sentence(verdict.action),
        reference.caveat.as_deref().unwrap_or_default()
    )
    .trim_end())?;
    print(&reference.verdict, state)
}

fn describe(verdict: &Verdict) -> Value {
    let search = verdict.search.as_ref();
    let choices = search.iter().flat_map(|search| &search.choices).map(|choice| {
        json!({"action": choice.action, "value": choice.value, "exact": choice.bound == Bound::Exact})
    });
    json!({
        "value": search.map(|search| search.value),
        "action": verdict.action,
        "generated": search.map(|search| search.generated),
        "seconds": verdict.seconds,
        "plies": search.map(|search| search.plies),
        "choices": choices.collect::<Value>(),
        "line": search.map_or(&verdict.plan, |search| &search.line),
        "reason": verdict.reason,
    })
}

fn print(verdict: &Verdict, state: &State) -> Outcome {
    say(format!("\nDecision: {}", verdict.action))?;
    if let Some(search) = &verdict.search {
        let runner_up =
            search.runner_up().filter(|choice| (choice.value - search.value).abs() > TIE);
        let show = apart(&[search.value, runner_up.map_or(search.value, |choice| choice.value)]);
        for choice in &search.choices {
            let mark = if choice.action == verdict.action {
                "chosen"
            } else if search.is_best(choice) {
                "tie"
            } else {
                ""
            };
            say(format!(
                "  {:<6}{:>12}  {mark}",
                choice.action,
                choice.bound.mark(show(choice.value))
            )
            .trim_end())?;
        }
        if !search.line.is_empty() {
            say("Expected line:")?;
        }
        for (number, round) in (1..).zip(search.line.chunks(state.agents() as usize)) {
            let moves = round
                .iter()
                .enumerate()
                .map(|(agent, action)| format!("{} {action}", agent_name(agent)));
            say(format!("{number:>3}. {}", moves.collect::<Vec<_>>().join(", ")))?;
        }
        if verdict.terms.len() > 1 {
            let terms =
                verdict.terms.iter().map(|term| format!("{} {}", term.name, number(term.points())));
            say(format!("Evaluation at its end: {}", terms.collect::<Vec<_>>().join(", ")))?;
        }
        say(format!(
            "Generated {} states in {}",
            count(search.generated),
            duration(verdict.seconds)
        ))?;
    }
    if verdict.reason.is_empty() { Ok(()) } else { say(format!("Why: {}", verdict.reason)) }
}
