//! The ancestors of some kinds, without the climb through all others.

use crate::{KindSet, Language, Node, Tree};

/// Finds the nodes of some kinds around any node. [`Node::ancestors`] passes each link of a chain such as `a + b + …`, so
/// asking it for each operand would take quadratic time.
pub struct Enclosing<'t, L: Language> {
    /// In the order of their ids, each with the index of the next one around it.
    nodes: Vec<(Node<'t, L>, usize)>,
}

impl<'t, L: Language> Enclosing<'t, L> {
    /// The kinds should be those that nest, and make no chains.
    pub fn of(tree: &'t Tree<'t, L>, kinds: KindSet) -> Self {
        let (mut nodes, mut orphans) = (Vec::<(Node<'t, L>, usize)>::new(), Vec::<usize>::new());
        for (index, node) in tree.of_kinds(kinds).enumerate() {
            while let Some(inner) = orphans.pop_if(|&mut orphan| node.contains(nodes[orphan].0)) {
                nodes[inner].1 = index;
            }
            orphans.push(index);
            nodes.push((node, usize::MAX));
        }
        Self { nodes }
    }

    /// Those among a node's ancestors, the innermost first.
    pub fn around(&self, node: Node<'t, L>) -> impl Iterator<Item = Node<'t, L>> {
        // Each of them is the next one to end, or is around that.
        let next = self.nodes.get(self.nodes.partition_point(|(other, _)| other.id() <= node.id()));
        let outwards = std::iter::successors(next, |&&(_, outer)| self.nodes.get(outer));
        outwards.map(|&(outer, _)| outer).skip_while(move |outer| !outer.contains(node))
    }
}
