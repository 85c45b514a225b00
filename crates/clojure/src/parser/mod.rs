//! From text to a tree, in one pass and with no recursion.
//!
//! The parser finds what spelling shows. Whether `{1 a 1N b}` or `^#?(:clj :a) b` is right depends on values, so it only
//! notes such nodes as *doubts*. Their form is then read by the [reader](crate::reader), which knows those rules.

mod frames;
mod keys;
mod recovery;
mod scan;
mod token_list;
mod tokens;

use std::borrow::Cow;

use plaice_syntax::scan::Level;
use plaice_syntax::{Code, Diagnostic, Parse, Span, Token, TreeBuilder, bom_len};

use self::frames::Frame;
pub(crate) use self::frames::opener;
pub(crate) use self::recovery::closer_of;
use crate::reader::Positions;
use crate::{Clojure, Field, Kind, Options, Syntax};

/// What the parser keeps from one file to the next.
#[derive(Default)]
pub struct Scratch {
    /// The nodes that have begun, with the file first.
    frames: Vec<Frame>,
    /// The nodes of the latest forms that may be wrong by their values, in order.
    pub(crate) doubts: Vec<u32>,
    keys: keys::Keys,
}

impl Parse for Clojure {
    type Options = Options;
    type Scratch = Scratch;

    fn parse(text: &str, options: Options, scratch: &mut Scratch, tree: &mut TreeBuilder<Self>) {
        tree.reserve(text.len() / 8);
        let parser = Parser::new(text, options.syntax, std::mem::take(scratch), std::mem::take(tree));
        Parser { scratch: *scratch, tree: *tree, .. } = crate::reader::check(parser);
        tree.push(Kind::File, 0, (0..text.len()).into(), 0);
    }

    fn tokenize(text: &str, options: Options, scratch: &mut Scratch, each: impl FnMut(Token)) {
        let mut tree = TreeBuilder::default();
        Self::parse(text, options, scratch, &mut tree);
        token_list::list(text, &tree, each);
    }
}

pub(crate) struct Parser<'t> {
    /// The text. While a form that lacks its end is read again, it is cut where the next one seems to start.
    pub text: &'t str,
    pub syntax: Syntax,
    /// The end of what has been read.
    pub at: usize,
    pub tree: TreeBuilder<Clojure>,
    pub scratch: Scratch,
    level: Level,
    /// How many `#(` are open.
    functions: u32,
    /// The place of the opener in the latest message that names one.
    openers: Positions<'t>,
    recovery: recovery::Recovery,
}

/// Why the parser has come to a halt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    /// A top-level form is complete.
    Done,
    /// The text has ended.
    End,
    /// It cannot go on at `at`, and has reported why.
    Lost,
    /// The rest of the text is not read, for a reason that it has reported.
    Abandoned,
}

type Step = Result<(), Halt>;

impl<'t> Parser<'t> {
    pub fn new(text: &'t str, syntax: Syntax, scratch: Scratch, tree: TreeBuilder<Clojure>) -> Self {
        let (openers, recovery) = (Positions::new(text), recovery::Recovery::new(text));
        Self { text, syntax, at: bom_len(text), tree, scratch, level: Level::new(), functions: 0, openers, recovery }
    }

    pub fn is_edn(&self) -> bool {
        self.syntax == Syntax::Edn
    }

    #[inline(always)]
    fn push_leaf(&mut self, kind: Kind, flags: u8, start: usize, end: usize) {
        self.push(kind, flags, (start..end).into(), self.tree.next_index());
    }

    #[inline(always)]
    fn push(&mut self, kind: Kind, flags: u8, span: Span, first: u32) {
        self.tree.push_as(kind, Field::Forms, flags, span, first);
    }

    /// Notes that the newest node may be wrong by its value.
    fn doubt(&mut self) {
        self.scratch.doubts.push(self.tree.last());
    }

    #[cold]
    fn error(&mut self, code: Code, span: impl Into<Span>, message: impl Into<Cow<'static, str>>) {
        self.tree.errors.push(Diagnostic::new(code, span, message));
    }
}
