//! The source languages as streams: one tree for the whole, or one for each top-level item.

use super::{Driver, Error, Kept, Outlet, Streamed};
use crate::scan::ByteSet;
use crate::{Parse, Parser, Span, Tree, TreeBuilder};

/// What the parser of a source language keeps.
#[doc(hidden)]
pub struct TreeState<L: Parse> {
    scratch: L::Scratch,
    tree: TreeBuilder<L>,
    is_recycled: bool,
}

impl<L: Parse> Default for TreeState<L> {
    fn default() -> Self {
        Self { scratch: L::Scratch::default(), tree: TreeBuilder::default(), is_recycled: false }
    }
}

impl<L: Parse> TreeState<L> {
    pub(super) fn recycle(&mut self, tree: TreeBuilder<L>) {
        (self.tree, self.is_recycled) = (tree, true);
    }
}

impl<L: Parse> Streamed for L {
    type Options = L::Options;
    /// A root that holds one item with the comments before it, and after an error what was skipped.
    type Item<'s> = &'s Tree<'s, L>;
    type State = TreeState<L>;

    const BARRIERS: ByteSet = L::BARRIERS;

    fn run(outlet: Outlet<'_, L>, options: &L::Options, state: &mut TreeState<L>) {
        state.tree.clear();
        L::parse(
            outlet.input(),
            Cutter { outlet: Some(outlet), item: None },
            options.clone(),
            &mut state.scratch,
            &mut state.tree,
        );
    }

    fn is_complete(rest: &str, _: bool, options: &L::Options) -> bool {
        Parser::<L>::new().parse(rest, options.clone()).errors().is_empty()
    }

    fn shorten<'long: 'short, 'short>(item: Self::Item<'long>) -> Self::Item<'short> {
        item
    }
}

impl<L: Parse> Kept for L {
    type Whole<'s> = Tree<'static, L>;
    type Parser = L;

    fn whole(driver: &mut Driver<L>) -> Result<Tree<'static, L>, Error> {
        driver.advance()?;
        let (mut text, mut tree) = (driver.take_text(), std::mem::take(&mut driver.state().tree));
        if !std::mem::take(&mut driver.state().is_recycled) {
            text.shrink_to_fit();
            tree.shrink_to_fit();
        }
        Ok(tree.finish(text.into()))
    }
}

/// Is told where a parser's top-level items end. If a stream hands those out, it makes a tree of each.
pub struct Cutter<'a, L: Parse> {
    outlet: Option<Outlet<'a, L>>,
    /// Takes each item's nodes for as long as it is lent.
    item: Option<Tree<'a, L>>,
}

impl<'a, L: Parse> Cutter<'a, L> {
    /// That of a whole buffer.
    pub const NONE: Self = Self { outlet: None, item: None };

    /// Whether the tree is emptied after each item.
    #[inline]
    pub fn takes_items(&self) -> bool {
        self.outlet.is_some_and(Outlet::takes_items)
    }

    /// Ends an item whose errors are in the tree. Its comments are there too, or at the front of `comments`.
    #[inline(always)]
    pub fn end_item(&mut self, tree: &mut TreeBuilder<L>, comments: &mut Vec<Span>, root: (L::Kind, u8), end: u32) {
        let Some(outlet) = self.outlet else { return };
        if outlet.takes_items() {
            if comments.first().is_some_and(|first| first.start < end) {
                let count = comments.iter().take_while(|comment| comment.start < end).count();
                tree.comments.extend(comments.drain(..count));
            }
            if tree.next_index() > 0 || !tree.comments.is_empty() || !tree.errors.is_empty() {
                self.lend(outlet, tree, root, end);
            }
        }
        outlet.end_item(end, &tree.errors);
    }

    /// Ends a text of this length, with the last comments and errors in the tree.
    pub fn end_text(&mut self, tree: &mut TreeBuilder<L>, root: (L::Kind, u8), length: usize) {
        self.end_item(tree, &mut Vec::new(), root, length as u32);
        if !self.takes_items() {
            tree.push(root.0, root.1, (0..length).into(), 0);
        }
    }

    #[inline(always)]
    fn lend(&mut self, outlet: Outlet<'a, L>, tree: &mut TreeBuilder<L>, (kind, flags): (L::Kind, u8), end: u32) {
        // An error may be at the token after its item.
        let text = Span::new(outlet.item_start(), tree.errors.iter().map(|error| error.reach()).fold(end, u32::max));
        tree.move_back(text.start);
        tree.push(kind, flags, Span::new(0, end - text.start), 0);
        let item = self.item.get_or_insert_with(|| TreeBuilder::default().finish("".into()));
        item.exchange(tree, &outlet.text()[text]);
        outlet.lend(item, text);
        item.exchange(tree, "");
        tree.clear();
    }
}
