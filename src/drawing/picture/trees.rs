//! The page of a game tree.

use std::collections::HashSet;

use super::Stage;
use super::page::{Margins, Page};
use crate::Result;
use crate::drawing::tree::layout::{self, Layout, LayoutKey, Spacing};
use crate::drawing::tree::{self, Detail, TreeDrawing};
use crate::game_search::RecordedTree;
use crate::practice::tree::task;
use crate::search::{NodeId, Role};
use crate::support::error::error;
use crate::support::text::{count, plural, precise};

/// Points per node.
const SCALE: f32 = 64.0;

pub fn page(
    title: &str,
    tree: &RecordedTree,
    open: &HashSet<NodeId>,
    stage: Stage,
) -> Result<Page> {
    const MOST: usize = RecordedTree::MOST_WHOLE;
    let (detail, step, caption) = match stage {
        Stage::Worksheet if !tree.is_whole => {
            return Err(error!(
                "a worksheet needs a tree of at most {MOST} nodes that is known below its cuts too"
            ));
        }
        Stage::Worksheet => (Detail::Worksheet, 0, task(tree, "Write", "cross out")),
        Stage::Step(step) => (Detail::Steps, step, tree.sentence(step)),
        Stage::Key => (Detail::Key, tree.last_step(), result(tree)),
    };
    let open = if tree.is_whole { &layout::all_opened(&tree.recording) } else { open };
    let arranged = |spread: f32| {
        let spacing = Spacing::Fixed { spread, drop: detail.drop(tree).max(2.1) };
        let revealed = tree.recording.nodes[tree.steps[step].node].parent;
        let mut layout = Layout::default();
        layout.update(LayoutKey { shape_id: 0, revealed, spacing }, &tree.recording, open);
        layout
    };
    let layout = arranged(1.0);
    if layout.places().len() > MOST {
        let nodes = count(layout.places().len() as u64);
        return Err(error!("the picture would hold {nodes} nodes, past the limit of {MOST}"));
    }
    let layout = arranged(tree::spread(tree, layout.places()));
    let title = format!("{}: {title}", tree.recording.algorithm.label());
    let margins =
        Margins { title: &title, legend: tree::legend(tree, detail), caption: vec![caption] };
    let mut page = Page::new(margins, layout.bounds(), SCALE);
    TreeDrawing { tree, step, detail, viewport: page.viewport }
        .draw(&mut page.diagram, layout.places());
    Ok(page)
}

fn result(tree: &RecordedTree) -> String {
    let nodes = &tree.recording.nodes;
    let chosen = nodes[0].children.iter().find(|&&child| nodes[child].value == nodes[0].value);
    let choice = chosen
        .filter(|_| tree.role(0) != Some(Role::Chance))
        .and_then(|&child| tree.move_to(child));
    let choice = choice.map_or(String::new(), |action| format!(", and its move is {action}"));
    let generated = plural((nodes[0].below + tree.search.root_nodes()) as usize, "node");
    let windows =
        if tree.prunes() { " α and β are those that each node was handed." } else { "" };
    let value = precise(nodes[0].value.unwrap_or_default());
    format!("The root is worth {value}{choice}. The search generates {generated}.{windows}")
}
