//! Trees that are typed or built: each survives its file, and every search agrees with a plain one.

use std::sync::Arc;

use plyground::lecture::{Tree, TreeEdit};
use plyground::search::{Algorithm, Bound, Limits, Role};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::cases;

const ALGORITHMS: [Algorithm; 4] = [
    Algorithm::Minimax,
    Algorithm::AlphaBeta,
    Algorithm::AlphaBetaPruningTies,
    Algorithm::Expectimax,
];

fn plain_value(tree: &Tree, node: usize, level: u32) -> f64 {
    let moves = tree.branches_of(node);
    let values = moves.iter().map(|branch| plain_value(tree, branch.to as usize, level + 1));
    let opponent = if tree.algorithm == Algorithm::Expectimax { Role::Chance } else { Role::Min };
    match tree.nodes[node].role.unwrap_or([Role::Max, opponent][level as usize % 2]) {
        _ if moves.is_empty() => tree.nodes[node].value.unwrap(),
        Role::Max => values.fold(f64::NEG_INFINITY, f64::max),
        Role::Min => values.fold(f64::INFINITY, f64::min),
        _ => {
            let odds =
                moves.iter().map(|branch| branch.probability.unwrap_or(1.0 / moves.len() as f64));
            odds.zip(values).map(|(odds, value)| odds * value).sum()
        }
    }
}

fn typed(line: &str) -> Tree {
    Tree::from_notation(line, Algorithm::AlphaBeta).unwrap()
}

fn value(tree: &Tree) -> f64 {
    Arc::new(tree.clone()).search(&Limits::default()).unwrap().0.value
}

fn edits() -> impl Strategy<Value = TreeEdit> {
    let name = || "[ABé0.5/#:, \"']{0,5}";
    prop_oneof![
        8 => Just(TreeEdit::AddChild),
        1 => Just(TreeEdit::Remove),
        1 => name().prop_map(TreeEdit::Rename),
        1 => name().prop_map(TreeEdit::RenameMove),
        2 => prop::sample::select(vec![Role::Max, Role::Min, Role::Chance]).prop_map(TreeEdit::SetRole),
        8 => (-20..20).prop_map(|halves| TreeEdit::SetValue(f64::from(halves) / 2.0)),
        1 => (0..=10).prop_map(|tenths| TreeEdit::SetProbability(f64::from(tenths) / 10.0)),
    ]
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_built_tree_survives_its_file_and_is_searched_rightly(steps in prop::collection::vec((any::<Index>(), edits()), 0..80)) {
        let mut tree = typed("[[1,2],[3,4]]");
        for (node, edit) in steps {
            tree = tree.edited(node.index(tree.nodes.len()), edit).unwrap_or(tree);
        }
        prop_assert_eq!(&Tree::parse(&tree.to_text()).unwrap(), &tree);
        for algorithm in ALGORITHMS {
            let tree = Arc::new(Tree { algorithm, ..tree.clone() });
            let (decision, _) = tree.search(&Limits::default()).unwrap();
            prop_assert!((decision.value - plain_value(&tree, 0, 0)).abs() < 1e-9);
            for choice in decision.choices.iter().filter(|choice| choice.bound == Bound::Exact) {
                let child = tree.branches[choice.action as usize].to as usize;
                prop_assert!((choice.value - plain_value(&tree, child, 1)).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn any_line_is_a_tree_or_gets_a_message(line in r"(\[|\]|,|:| |min|chance|0\.5|1|-|é){0,16}") {
        match Tree::from_notation(&line, Algorithm::AlphaBeta) {
            Ok(tree) => prop_assert!((value(&tree) - plain_value(&tree, 0, 0)).abs() < 1e-9),
            Err(error) => prop_assert!(error.to_string().starts_with("at character")),
        }
    }
}

#[test]
fn a_line_is_read_as_people_type_it() {
    for (line, expected) in [
        ("[[3,12,8],[2,4,6],[14,5,2]]", 3.0),
        (" [ [3 12 8] [2, 4, 6,] , −1 ] ", 3.0),
        ("min[[1,2],[3,4]]", 2.0),
        ("[1, Chance[2, 4]]", 3.0),
        ("[1, [0.75: 2, 25%: [6, 10]]]", 4.0),
        ("7", 7.0),
    ] {
        assert_eq!(value(&typed(line)), expected, "{line}");
    }
    for (line, cause) in [
        ("[[1,2]", "a ] is missing"),
        ("[1,2]]", "more follows"),
        ("[1,[]]", "expected a number"),
        ("[1,mim[2]]", "\"mim\" is not"),
        ("[0.33:1,0.33:2,0.33:3]", "add up to 0.99, not 1; a fraction"),
        ("max[1:2]", "only a chance node"),
        (&"[".repeat(100_000), "at most 100 levels"),
    ] {
        let error = Tree::from_notation(line, Algorithm::Minimax).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn probabilities_can_be_typed_from_left_to_right() {
    let mut tree = typed("chance[1,2,3]");
    for (node, share) in [(1, 0.5), (2, 0.3)] {
        tree = tree.edited(node, TreeEdit::SetProbability(share)).unwrap();
    }
    let odds: Vec<_> = tree.branches.iter().map(|branch| branch.probability.unwrap()).collect();
    assert_eq!(odds, [0.5, 0.3, 0.2]);
    assert_eq!(Arc::new(tree).search(&Limits::default()).unwrap().1.action, None);
}

#[test]
fn a_tree_that_uses_nothing_new_has_only_the_courses_fields() {
    let text = typed("[[1,2],3]").edited(2, TreeEdit::AddChild).unwrap().to_text();
    assert!(!text.contains("_nodes") && text.contains("\nA B B\nA C C\nB D D\nB E E\nC F F\n"));
}
