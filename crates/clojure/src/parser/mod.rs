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

use plaice_syntax::scan::{ByteSet, Level};
use plaice_syntax::stream::{Cutter, Input, Wait};
use plaice_syntax::{Code, Diagnostic, Parse, Span, Token, TreeBuilder, bom_len};

use self::frames::Frame;
pub(crate) use self::frames::opener;
pub(crate) use self::recovery::closer_of;
use crate::reader::{self, Origin, Positions};
use crate::{Clojure, Field, Kind, Options, ReadOptions, Syntax};

/// What the parser keeps from one file to the next.
#[derive(Default)]
pub struct Scratch {
    /// The nodes that have begun, with the file first.
    frames: Vec<Frame>,
    /// The nodes of the latest forms that may be wrong by their values, in order.
    pub(crate) doubts: Vec<u32>,
    keys: keys::Keys,
    /// When it paused: the place of the first byte that is kept, and how many closers were owed.
    paused: (Origin, usize),
}

impl Parse for Clojure {
    type Options = Options;
    type Scratch = Scratch;

    const BARRIERS: ByteSet = ByteSet::of(b" \t\n,()[]{}\";");

    fn parse<'a>(
        input: Input<'a>,
        mut cutter: Cutter<'a, Self>,
        options: Options,
        scratch: &mut Scratch,
        tree: &mut TreeBuilder<Self>,
    ) {
        if !cutter.takes_items() {
            tree.reserve(input.text().len() / 8);
        }
        let mut parser = Parser::new(input, options.syntax, std::mem::take(scratch), std::mem::take(tree));
        let (mut read_options, root) = (None, (Kind::File, 0));
        loop {
            parser.scratch.doubts.clear();
            if !parser.form() {
                break cutter.end_text(&mut parser.tree, root, parser.text.len());
            }
            if !parser.scratch.doubts.is_empty() {
                parser = reader::check(parser, read_options.get_or_insert_with(|| ReadOptions::new(options.syntax)));
            }
            cutter.end_item(&mut parser.tree, &mut Vec::new(), root, parser.at as u32);
            if parser.pause() {
                break;
            }
        }
        (*scratch, *tree) = (parser.scratch, parser.tree);
    }

    fn tokenize(text: &str, options: Options, scratch: &mut Scratch, each: impl FnMut(Token)) {
        let mut tree = TreeBuilder::default();
        Self::parse(text.into(), Cutter::NONE, options, scratch, &mut tree);
        token_list::list(text, &tree, 0..tree.last(), &[], each);
    }
}

pub(crate) struct Parser<'t> {
    pub input: Input<'t>,
    /// The text so far. While a form that lacks its end is read again, it is cut where the next one seems to start.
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
    openers: Positions,
    /// The nodes before this one have had their tokens observed.
    observed: u32,
    recovery: recovery::Recovery,
}

/// Why the parser has come to a halt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    /// A top-level form is complete, or in a stream a long gap before one.
    Done,
    /// The text has ended.
    End,
    /// It cannot go on at `at`, and has reported why.
    Lost,
    /// The rest of the text is not read, for a reason that it has reported.
    Abandoned,
}

type Step = Result<(), Halt>;

impl<'t> Wait<'t> for Parser<'t> {
    #[inline(always)]
    fn text(&self) -> &'t str {
        self.text
    }

    #[cold]
    #[inline(never)]
    fn more(&mut self) -> bool {
        self.input.report_new(&self.tree.errors);
        self.observe_tokens();
        self.input.more().inspect(|text| self.text = text).is_some()
    }
}

impl<'t> Parser<'t> {
    pub fn new(input: Input<'t>, syntax: Syntax, mut scratch: Scratch, tree: TreeBuilder<Clojure>) -> Self {
        let (origin, owed) = input.resumes_at().map(|_| scratch.paused).unwrap_or_default();
        scratch.frames.clear();
        let mut parser = Self {
            input,
            text: input.text(),
            syntax,
            at: 0,
            observed: tree.next_index(),
            tree,
            scratch,
            level: Level::new(),
            functions: 0,
            openers: Positions::after(origin),
            recovery: recovery::Recovery::new(owed),
        };
        parser.reaches(0);
        parser.at = input.resumes_at().map_or(bom_len(parser.text), |at| at as usize);
        parser
    }

    /// Whether a stream wants the parser to return here, between two forms. It has then put aside what it needs.
    #[inline]
    pub fn pause(&mut self) -> bool {
        let origin = self.input.pause().map(|done| self.openers.origin_at(self.text, done));
        origin.inspect(|&origin| self.scratch.paused = (origin, self.recovery.owed)).is_some()
    }

    /// A new count of places in its text.
    pub fn positions(&self) -> Positions {
        Positions::after(self.openers.origin())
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
