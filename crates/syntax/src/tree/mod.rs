//! The flat tree: columns of nodes in post-order, so that a subtree is a range that ends in its root.

mod builder;
mod columns;
mod enclosing;
mod node;
mod parents;
mod verify;
mod walk;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

pub use builder::TreeBuilder;
pub use columns::Byte;
pub use enclosing::Enclosing;
pub use node::{Children, Node, NodeId};
pub use walk::{Step, Walk};

use self::parents::Parents;
use crate::scan::{Level, WIDTH};
use crate::{ColumnUnit, Diagnostic, KindSet, Language, LineIndex, Position, Span, View};

/// A parsed text: its nodes, comments and syntax errors.
pub struct Tree<'text, L: Language> {
    text: Cow<'text, str>,
    parts: TreeBuilder<L>,
    parents: Parents,
    lines: OnceLock<LineIndex>,
}

/// A comment, with its markers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comment<'t> {
    /// Its place. A line comment does not include its line end.
    pub span: Span,
    /// Its text.
    pub text: &'t str,
}

impl<'text, L: Language> Tree<'text, L> {
    /// The text that was parsed.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The syntax errors, in source order.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.parts.errors
    }

    /// Adds errors that a later stage has found.
    pub fn add_errors(&mut self, errors: impl IntoIterator<Item = Diagnostic>) {
        self.parts.errors.extend(errors);
        self.parts.errors.sort_by_key(|error| error.span.start);
    }

    /// All comments, documentation included, in source order.
    pub fn comments(&self) -> impl DoubleEndedIterator<Item = Comment<'_>> + ExactSizeIterator {
        self.parts.comments.iter().map(|&span| Comment { span, text: &self.text()[span] })
    }

    /// The node for the whole text.
    pub fn root(&self) -> Node<'_, L> {
        self.node(NodeId(self.parts.last()))
    }

    /// The node with an id that came from this tree.
    #[inline(always)]
    pub fn node(&self, id: NodeId) -> Node<'_, L> {
        Node { tree: self, id }
    }

    /// All nodes, each after its descendants.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_, L>> + ExactSizeIterator {
        (0..self.parts.next_index()).map(|index| self.node(NodeId(index)))
    }

    /// All nodes that have the typed view `V`, each after its descendants. This is a search of one byte a node.
    pub fn all<'t, V: View<'t, Language = L>>(&'t self) -> impl Iterator<Item = V> {
        self.of_kinds(V::KINDS).filter_map(V::cast)
    }

    /// All nodes of one kind, each after its descendants.
    pub fn of_kind(&self, kind: L::Kind) -> impl Iterator<Item = Node<'_, L>> {
        self.of_kinds(KindSet::only(kind.into()))
    }

    /// All nodes of some kinds, each after its descendants. See [`kinds!`](crate::kinds!).
    #[inline(always)]
    pub fn of_kinds(&self, kinds: KindSet) -> impl Iterator<Item = Node<'_, L>> {
        self.search(NodeId(0)..NodeId(self.parts.next_index()), kinds)
    }

    /// The innermost node that holds the byte at `offset`.
    pub fn node_at(&self, offset: u32) -> Option<Node<'_, L>> {
        // Ends never decrease in post-order. The first node that ends later is the answer or lies below it.
        let spans = self.parts.columns.spans();
        let index = spans.partition_point(|span| span.end <= offset);
        let next = (index < spans.len()).then(|| self.node(NodeId(index as u32)));
        std::iter::successors(next, |node| node.parent()).find(|node| node.span().contains(offset))
    }

    /// The index of the text's lines, which is built when first asked for.
    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(self.text()))
    }

    /// The line and column of a byte offset.
    pub fn position(&self, offset: u32, unit: ColumnUnit) -> Position {
        self.lines().position(self.text(), offset, unit)
    }

    /// The byte offset of a line and column, if the text has such a place.
    pub fn offset(&self, position: Position, unit: ColumnUnit) -> Option<u32> {
        self.lines().offset(self.text(), position, unit)
    }

    /// The same tree with its own copy of the text.
    pub fn into_owned(self) -> Tree<'static, L> {
        Tree { text: Cow::Owned(self.text.into_owned()), parts: self.parts, parents: self.parents, lines: self.lines }
    }

    fn kind_bytes(&self) -> &[u8] {
        self.parts.columns.kind_bytes()
    }

    /// Swaps its parts for those of a builder, which are of `text`.
    #[inline(always)]
    pub(crate) fn exchange(&mut self, builder: &mut TreeBuilder<L>, text: &'text str) {
        builder.sort_errors();
        std::mem::swap(&mut self.parts, builder);
        self.text = text.into();
        self.parents = Parents::default();
        self.lines.take();
    }

    /// Its memory: an empty builder, and that of its text if it owns that.
    #[inline]
    pub(crate) fn into_spares(mut self) -> (TreeBuilder<L>, String) {
        self.parts.clear();
        (self.parts, if let Cow::Owned(text) = self.text { text } else { String::new() })
    }

    /// The nodes of some kinds among a range of ids, in the order of their ids.
    #[inline(always)]
    pub fn search(&self, ids: Range<NodeId>, kinds: KindSet) -> impl Iterator<Item = Node<'_, L>> {
        let (level, column) = (Level::new(), &self.kind_bytes()[..ids.end.index()]);
        let (mut next_block, mut found) = (ids.start.index(), 0_u64);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while found == 0 {
                    found = kinds.members(level, column.get(next_block..)?);
                    next_block += WIDTH;
                }
                let index = next_block - WIDTH + found.trailing_zeros() as usize;
                found &= found - 1;
                Some(self.node(NodeId(index as u32)))
            },
        )
    }
}

impl<L: Language> fmt::Debug for Tree<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("nodes", &self.nodes().len()).field("errors", &self.errors()).finish()
    }
}
