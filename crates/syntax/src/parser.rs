use crate::scan::ByteSet;
use crate::stream::{Cutter, Input};
use crate::{Language, Span, Tree, TreeBuilder, check_size};

/// A language that has a parser.
pub trait Parse: Language {
    /// What selects a dialect, such as an edition.
    type Options: Clone + Default + Send + Sync + std::fmt::Debug;

    /// Buffers that the parser keeps from one file to the next.
    type Scratch: Default + Send;

    /// The bytes after which a stream can be cut. See [`Input`].
    const BARRIERS: ByteSet;

    /// Pushes the nodes of the input with its comments and errors. It tells `cutter` where each top-level item ends, and
    /// has it add the root.
    fn parse<'a>(
        input: Input<'a>,
        cutter: Cutter<'a, Self>,
        options: Self::Options,
        scratch: &mut Self::Scratch,
        tree: &mut TreeBuilder<Self>,
    );

    /// Calls `each` with every token of `text` in order. Comments are left out, unless the grammar reads them.
    fn tokenize(text: &str, options: Self::Options, scratch: &mut Self::Scratch, each: impl FnMut(Token));
}

/// One token of a source text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// The name of its kind in its language, such as `"Identifier"` or `"FatArrow"`.
    pub kind: &'static str,
    /// Its place.
    pub span: Span,
}

/// A parser that can be kept. Once its buffers have grown, and if each tree is given back to
/// [`Parser::recycle`], it allocates nothing for a valid file.
pub struct Parser<L: Parse> {
    scratch: L::Scratch,
    spare: Option<TreeBuilder<L>>,
}

impl<L: Parse> Default for Parser<L> {
    fn default() -> Self {
        Self { scratch: L::Scratch::default(), spare: None }
    }
}

impl<L: Parse> Parser<L> {
    /// A parser that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Parses any text. Mistakes are in [`Tree::errors`], and the tree holds what could be made of the rest.
    pub fn parse<'text>(&mut self, text: &'text str, options: L::Options) -> Tree<'text, L> {
        let is_recycled = self.spare.is_some();
        let mut builder = self.spare.take().unwrap_or_default();
        let text = check_size(text.len() as u64).map(|()| text).unwrap_or_else(|error| {
            builder.errors.push(error);
            ""
        });
        L::parse(text.into(), Cutter::NONE, options, &mut self.scratch, &mut builder);
        if !is_recycled {
            builder.shrink_to_fit();
        }
        builder.finish(text.into())
    }

    /// Takes back a tree's memory, for the next one.
    pub fn recycle(&mut self, tree: Tree<'_, L>) {
        self.spare = Some(tree.into_spares().0);
    }

    /// Calls `each` with every token of `text` in order. A text that is too large has none.
    pub fn tokenize(&mut self, text: &str, options: L::Options, each: impl FnMut(Token)) {
        if check_size(text.len() as u64).is_ok() {
            L::tokenize(text, options, &mut self.scratch, each);
        }
    }
}
