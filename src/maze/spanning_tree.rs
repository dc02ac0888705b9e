//! Minimum spanning trees of complete graphs, by Prim's algorithm.

/// The edges of a lightest tree over `members`.
pub(super) fn spanning_tree<W: Ord + Copy>(
    mut members: impl Iterator<Item = usize>,
    weight: impl Fn(usize, usize) -> W,
) -> impl Iterator<Item = [usize; 2]> {
    let root = members.next().unwrap_or(0);
    // Per member that is not in the tree yet, its lightest edge from the tree.
    let mut outside: Vec<(W, [usize; 2])> =
        members.map(|member| (weight(root, member), [root, member])).collect();
    std::iter::from_fn(move || {
        let nearest = (0..outside.len()).min_by_key(|&place| outside[place].0)?;
        let (_, edge @ [_, joined]) = outside.swap_remove(nearest);
        for (lightest, [from, member]) in &mut outside {
            let weight = weight(joined, *member);
            if weight < *lightest {
                *lightest = weight;
                *from = joined;
            }
        }
        Some(edge)
    })
}
