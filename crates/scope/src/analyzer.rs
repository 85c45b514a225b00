use plaice_syntax::{Parser, Tree};

use crate::resolve::Resolver;
use crate::tables::Tables;
use crate::{Analysis, ScopeBuilder, Scoping};

/// A step of an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// From text to a tree.
    Parse,
    /// From the tree to scope tables.
    Scopes,
    /// From each reference to its binding.
    Resolve,
}

/// A parser and resolver that can be kept. Once its buffers have grown, and if each analysis is given back to
/// [`Analyzer::recycle`], it allocates nothing for an ordinary file.
pub struct Analyzer<L: Scoping> {
    parser: Parser<L>,
    builder: ScopeBuilder<L>,
    scratch: L::ScopeScratch,
    resolver: Resolver,
    spare: Option<Tables<L>>,
}

impl<L: Scoping> Default for Analyzer<L> {
    fn default() -> Self {
        Self {
            parser: Parser::new(),
            builder: ScopeBuilder::default(),
            scratch: L::ScopeScratch::default(),
            resolver: Resolver::default(),
            spare: None,
        }
    }
}

impl<L: Scoping> Analyzer<L> {
    /// An analyzer that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Parses any text and resolves its locals.
    pub fn analyze<'text>(&mut self, text: &'text str, options: L::Options) -> Analysis<'text, L> {
        self.analyze_in_stages(text, options, |_| {})
    }

    /// The same, calling `finished` after each stage so that the caller can time it.
    pub fn analyze_in_stages<'text>(
        &mut self,
        text: &'text str,
        options: L::Options,
        mut finished: impl FnMut(Stage),
    ) -> Analysis<'text, L> {
        let tree = self.parser.parse(text, options.clone());
        finished(Stage::Parse);
        self.resolve_in_stages(tree, &options, finished)
    }

    /// Resolves the locals of a tree that is already parsed, with the same options.
    pub fn resolve<'text>(&mut self, tree: Tree<'text, L>, options: &L::Options) -> Analysis<'text, L> {
        self.resolve_in_stages(tree, options, |_| {})
    }

    /// Takes back the memory of an analysis, for the next one.
    pub fn recycle(&mut self, analysis: Analysis<'_, L>) {
        let Analysis { tree, mut tables, .. } = analysis;
        tables.clear();
        self.spare = Some(tables);
        self.parser.recycle(tree);
    }

    /// Its parser, for texts whose locals are not needed.
    pub fn parser(&mut self) -> &mut Parser<L> {
        &mut self.parser
    }

    fn resolve_in_stages<'text>(
        &mut self,
        mut tree: Tree<'text, L>,
        options: &L::Options,
        mut finished: impl FnMut(Stage),
    ) -> Analysis<'text, L> {
        let is_recycled = self.spare.is_some();
        self.builder.start(self.spare.take().unwrap_or_default(), tree.nodes().len());
        L::build_scopes(&tree, options, &mut self.builder, &mut self.scratch);
        // After a syntax error, scopes may be wrong.
        if tree.errors().is_empty() && !self.builder.errors.is_empty() {
            tree.add_errors(self.builder.errors.drain(..));
        }
        finished(Stage::Scopes);
        self.builder.resolve(&mut self.resolver);
        finished(Stage::Resolve);
        let mut tables = std::mem::take(&mut self.builder.tables);
        if !is_recycled {
            tables.shrink_to_fit();
        }
        Analysis::new(tree, tables)
    }
}
