//! The ancestors of some kinds, without the climb through all others.

use crate::{KindSet, Language, Node, NodeId, Tree};

/// Finds the nodes of some kinds around any node. [`Node::ancestors`] passes each link of a chain such as `a + b + …`, so
/// asking it for each operand would take quadratic time.
pub struct Enclosing<'t, L: Language> {
    /// From the last to the first, each with the index of the next one around it.
    nodes: Vec<(Node<'t, L>, Option<usize>)>,
    /// From the end of the file up: an id, and the innermost of those nodes around the ids before it.
    stretches: Vec<(NodeId, Option<usize>)>,
}

impl<'t, L: Language> Enclosing<'t, L> {
    /// The kinds should be those that nest, and make no chains.
    pub fn of(tree: &'t Tree<'t, L>, kinds: KindSet) -> Self {
        Self::among(tree.of_kinds(kinds))
    }

    /// The same for any nodes of one tree, which are given in the order of their ids.
    pub fn among(nodes: impl IntoIterator<Item = Node<'t, L>>) -> Self {
        let mut nodes: Vec<_> = nodes.into_iter().map(|node| (node, None)).collect();
        nodes.reverse();
        let (mut stretches, mut open) = (Vec::new(), None::<usize>);
        for index in 0..=nodes.len() {
            let next = nodes.get(index).map(|&(node, _)| node);
            while let Some((passed, outer)) = open.map(|open| nodes[open])
                && !next.is_some_and(|next| passed.contains(next))
            {
                stretches.push((passed.first_id(), outer));
                open = outer;
            }
            if let Some(next) = next {
                nodes[index].1 = open.replace(index);
                stretches.push((next.id(), open));
            }
        }
        Self { nodes, stretches }
    }

    /// Those among a node's ancestors, the innermost first.
    pub fn around(&self, node: Node<'t, L>) -> impl Iterator<Item = Node<'t, L>> {
        let later = &self.stretches[..self.stretches.partition_point(|&(end, _)| end > node.id())];
        let innermost = later.last().and_then(|&(_, innermost)| innermost);
        std::iter::successors(innermost, |&inner| self.nodes[inner].1).map(|index| self.nodes[index].0)
    }
}
