use std::fmt;

use smallvec::SmallVec;

use crate::{Language, Shape, Span, Tree, View, Walk};

/// A node's number in its tree. Numbers are dense, and descendants come before their ancestors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The number as an index, for side tables.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The number after this one.
    #[inline(always)]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// A node of a [`Tree`]. It is cheap to copy.
#[derive(Clone, Copy)]
pub struct Node<'t, L: Language> {
    pub(super) tree: &'t Tree<'t, L>,
    pub(super) id: NodeId,
}

impl<'t, L: Language> Node<'t, L> {
    /// The tree that the node is in.
    #[inline(always)]
    pub fn tree(self) -> &'t Tree<'t, L> {
        self.tree
    }

    /// Its number in that tree.
    #[inline(always)]
    pub fn id(self) -> NodeId {
        self.id
    }

    /// What it is.
    #[inline(always)]
    pub fn kind(self) -> L::Kind {
        self.tree.parts.kind(self.id.0)
    }

    /// What it is to its parent.
    #[inline(always)]
    pub fn field(self) -> L::Field {
        self.tree.parts.field(self.id.0)
    }

    /// Its flags or operator as stored. The typed views and [`Node::shape`] say what they mean.
    #[inline(always)]
    pub fn flags(self) -> u8 {
        self.tree.parts.flags(self.id.0)
    }

    /// Its place, from its first token to its last.
    #[inline(always)]
    pub fn span(self) -> Span {
        self.tree.parts.span(self.id.0)
    }

    /// Its source text.
    #[inline]
    pub fn text(self) -> &'t str {
        &self.tree.text()[self.span()]
    }

    /// The fields and flags that its kind has.
    #[inline]
    pub fn shape(self) -> &'static Shape<L> {
        L::shape(self.kind())
    }

    /// Its typed view, as an enum to match on.
    #[inline]
    pub fn view(self) -> L::Ast<'t> {
        L::view(self)
    }

    /// Whether it has the typed view `V`.
    #[inline(always)]
    pub fn is<V: View<'t, Language = L>>(self) -> bool {
        V::KINDS.contains(self.tree.kind_bytes()[self.id.index()])
    }

    /// Its typed view `V`, if it is of that kind or group.
    #[inline]
    pub fn cast<V: View<'t, Language = L>>(self) -> Option<V> {
        V::cast(self)
    }

    /// Its parent. The first few of a tree are searched for, and then a column of all is built.
    #[inline]
    pub fn parent(self) -> Option<Self> {
        let parent = NodeId(self.tree.parents.of(self.id.0, self.tree.parts.columns.firsts()));
        (parent != self.id).then(|| self.tree.node(parent))
    }

    /// Its parent, that node's parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// The lowest id in its subtree. The subtree is all ids from this one to its own.
    #[inline(always)]
    pub fn first_id(self) -> NodeId {
        NodeId(self.tree.parts.first(self.id.0))
    }

    /// Whether `other` is this node or lies below it.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.first_id()..=self.id).contains(&other.id)
    }

    /// Its children in source order.
    pub fn children(self) -> Children<'t, L> {
        Children::new(self.tree, self.children_reversed())
    }

    /// Its children in one field, in source order.
    pub fn children_in(self, field: L::Field) -> Children<'t, L> {
        Children::new(self.tree, self.children_reversed().filter(|child| child.field() == field))
    }

    /// Its children from the last to the first, which is the cheapest order.
    #[inline(always)]
    pub fn children_reversed(self) -> impl Iterator<Item = Self> {
        let (first, mut after) = (self.first_id(), self.id);
        std::iter::from_fn(move || {
            let child = (after > first).then(|| self.tree.node(NodeId(after.0 - 1)))?;
            after = child.first_id();
            Some(child)
        })
    }

    /// Its last child in a field.
    #[inline]
    pub fn child(self, field: L::Field) -> Option<Self> {
        self.children_reversed().find(|child| child.field() == field)
    }

    /// All nodes below it, each after its own descendants.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (self.first_id().0..self.id.0).map(move |index| self.tree.node(NodeId(index)))
    }

    /// All nodes of its subtree, itself included, that have the typed view `V`.
    pub fn all<V: View<'t, Language = L>>(self) -> impl Iterator<Item = V> {
        self.tree.search(self.first_id()..self.id.next(), V::KINDS).filter_map(V::cast)
    }

    /// Enters and leaves each node of its subtree in source order, with no recursion.
    pub fn walk(self) -> Walk<'t, L> {
        Walk::new(self)
    }
}

impl<L: Language> PartialEq for Node<'_, L> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.tree, other.tree)
    }
}

impl<L: Language> Eq for Node<'_, L> {}

impl<L: Language> fmt::Debug for Node<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{:?}", self.shape().name, self.span())
    }
}

/// Children of a node in source order.
pub struct Children<'t, L: Language> {
    tree: &'t Tree<'t, L>,
    reversed: smallvec::IntoIter<NodeId, 8>,
}

impl<'t, L: Language> Children<'t, L> {
    fn new(tree: &'t Tree<'t, L>, reversed: impl Iterator<Item = Node<'t, L>>) -> Self {
        Self { tree, reversed: reversed.map(Node::id).collect::<SmallVec<_, _>>().into_iter() }
    }
}

impl<'t, L: Language> Iterator for Children<'t, L> {
    type Item = Node<'t, L>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.reversed.next_back().map(|id| self.tree.node(id))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.reversed.size_hint()
    }
}

impl<L: Language> DoubleEndedIterator for Children<'_, L> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.reversed.next().map(|id| self.tree.node(id))
    }
}

impl<L: Language> ExactSizeIterator for Children<'_, L> {}
