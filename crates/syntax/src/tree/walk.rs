use crate::{Language, Node, NodeId, Tree};

/// One step of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'t, L: Language> {
    /// The walk is about to visit the node's children.
    Enter(Node<'t, L>),
    /// It has visited them.
    Leave(Node<'t, L>),
}

/// A depth-first walk in source order. It keeps its own stack, so a tree of any depth is safe.
pub struct Walk<'t, L: Language> {
    tree: &'t Tree<'t, L>,
    /// What is still to do, the next step last. The flag says whether the node has been entered.
    pending: Vec<(NodeId, bool)>,
}

impl<'t, L: Language> Walk<'t, L> {
    pub(super) fn new(root: Node<'t, L>) -> Self {
        Self { tree: root.tree, pending: vec![(root.id, false)] }
    }

    /// Skips the remaining children of the innermost node that has been entered. The next step leaves it.
    pub fn skip_children(&mut self) {
        while self.pending.pop_if(|(_, is_entered)| !*is_entered).is_some() {}
    }
}

impl<'t, L: Language> Iterator for Walk<'t, L> {
    type Item = Step<'t, L>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (id, is_entered) = self.pending.pop()?;
        let node = self.tree.node(id);
        if is_entered {
            return Some(Step::Leave(node));
        }
        self.pending.push((id, true));
        self.pending.extend(node.children_reversed().map(|child| (child.id, false)));
        Some(Step::Enter(node))
    }
}
