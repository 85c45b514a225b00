use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::columns::{Columns, Tag};
use crate::{Diagnostic, Language, Span, Tree};

/// A tree as its parser writes it: each node after all its descendants. Nodes are named by their index.
pub struct TreeBuilder<L: Language> {
    pub(super) columns: Columns<L>,
    /// The comments, in source order.
    pub comments: Vec<Span>,
    /// The syntax errors, in any order.
    pub errors: Vec<Diagnostic>,
}

impl<L: Language> Default for TreeBuilder<L> {
    fn default() -> Self {
        Self { columns: Columns::default(), comments: Vec::new(), errors: Vec::new() }
    }
}

impl<L: Language> TreeBuilder<L> {
    /// The index that the next node will get.
    #[inline(always)]
    pub fn next_index(&self) -> u32 {
        self.columns.len() as u32
    }

    /// The index of the newest node.
    #[inline(always)]
    pub fn last(&self) -> u32 {
        self.next_index().wrapping_sub(1)
    }

    /// Makes room for so many nodes in all.
    pub fn reserve(&mut self, nodes: usize) {
        self.columns.reserve(nodes);
    }

    /// Adds a node whose descendants are all nodes from the index `first` on. Its field is set later.
    #[inline(always)]
    pub fn push(&mut self, kind: L::Kind, flags: u8, span: Span, first: u32) {
        self.push_as(kind, L::ROOT, flags, span, first);
    }

    /// The same, for a node whose field is known.
    #[inline(always)]
    pub fn push_as(&mut self, kind: L::Kind, field: L::Field, flags: u8, span: Span, first: u32) {
        self.columns.push(kind, Tag { field, flags }, span, first);
    }

    /// Adds a node with no children.
    #[inline(always)]
    pub fn push_leaf(&mut self, kind: L::Kind, field: L::Field, span: Span) {
        self.columns.push(kind, Tag { field, flags: 0 }, span, self.next_index());
    }

    /// Says what the newest node is to its parent.
    #[inline(always)]
    pub fn label(&mut self, field: L::Field) {
        if let Some(tag) = self.columns.tags_mut().last_mut() {
            tag.field = field;
        }
    }

    /// Forgets all nodes from the index `first` on, to undo a guess.
    pub fn truncate(&mut self, first: u32) {
        self.columns.truncate(first as usize);
    }

    /// The kind of a node.
    #[inline(always)]
    pub fn kind(&self, node: u32) -> L::Kind {
        self.columns.kinds()[node as usize]
    }

    /// What a node is to its parent.
    #[inline(always)]
    pub fn field(&self, node: u32) -> L::Field {
        self.columns.tags()[node as usize].field
    }

    /// The flags of a node.
    #[inline(always)]
    pub fn flags(&self, node: u32) -> u8 {
        self.columns.tags()[node as usize].flags
    }

    /// The place of a node.
    #[inline(always)]
    pub fn span(&self, node: u32) -> Span {
        self.columns.spans()[node as usize]
    }

    /// The index of a node's first descendant, or its own. The node before that is its previous sibling, if any.
    #[inline(always)]
    pub fn first(&self, node: u32) -> u32 {
        self.columns.firsts()[node as usize]
    }

    /// The roots of the subtrees that fill a range of indices, last first.
    #[inline(always)]
    pub fn roots(&self, nodes: Range<u32>) -> impl Iterator<Item = u32> {
        let before = move |node: u32| (node > nodes.start).then(|| node - 1);
        std::iter::successors(before(nodes.end), move |&node| before(self.first(node)))
    }

    /// The children of a node, last first.
    #[inline(always)]
    pub fn children_reversed(&self, node: u32) -> impl Iterator<Item = u32> {
        self.roots(self.first(node)..node)
    }

    /// Changes the kind of a node, once later tokens have shown what it is.
    #[inline(always)]
    pub fn set_kind(&mut self, node: u32, kind: L::Kind) {
        self.columns.kinds_mut()[node as usize] = kind;
    }

    /// Changes what a node is to its parent.
    #[inline(always)]
    pub fn set_field(&mut self, node: u32, field: L::Field) {
        self.columns.tags_mut()[node as usize].field = field;
    }

    /// Replaces the flags of a node.
    #[inline(always)]
    pub fn set_flags(&mut self, node: u32, flags: u8) {
        self.columns.tags_mut()[node as usize].flags = flags;
    }

    /// Sets more flags on a node.
    #[inline(always)]
    pub fn add_flags(&mut self, node: u32, flags: u8) {
        self.columns.tags_mut()[node as usize].flags |= flags;
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.columns.shrink_to_fit();
        self.comments.shrink_to_fit();
    }

    /// Makes all spans index a text that starts so much later, and before all nodes and comments.
    #[inline(always)]
    pub(crate) fn move_back(&mut self, by: u32) {
        let move_back = |span: &mut Span| *span = Span::new(span.start - by, span.end - by);
        self.columns.spans_mut().iter_mut().for_each(move_back);
        self.comments.iter_mut().for_each(move_back);
        self.errors.iter_mut().for_each(|error| error.move_back(by));
    }

    #[inline]
    pub(super) fn sort_errors(&mut self) {
        if self.errors.len() > 1 {
            self.errors.sort_by_key(|error| error.span.start);
        }
    }

    #[inline]
    pub(crate) fn finish(mut self, text: Cow<'_, str>) -> Tree<'_, L> {
        self.sort_errors();
        Tree { text, parts: self, parents: Default::default(), lines: OnceLock::new() }
    }

    /// Forgets everything, to start again.
    pub fn clear(&mut self) {
        self.columns.truncate(0);
        self.comments.clear();
        self.errors.clear();
    }
}
