//! A recursive-descent parser that writes straight into the flat tree.
//!
//! Each grammar function pushes exactly one node (lists aside), even on bad input, so that every tree has its declared
//! shape. Those that take a [`Field`] also say what that node is to its parent. See [`Cursor`] for errors.

mod attributes;
mod control;
mod cursor;
mod expressions;
mod file;
mod functions;
mod generics;
mod items;
mod macros;
mod operands;
mod paths;
mod patterns;
mod recovery;
mod statements;
mod types;

use plaice_syntax::batch::Batch;
use plaice_syntax::scan::{ByteSet, Level};
use plaice_syntax::stream::{Cutter, Input};
use plaice_syntax::{Cursor, Ending, Mark, Nesting, Parse, TopLevel, TreeBuilder, Trouble};

use crate::lexer::{BARRIERS, Lexer, Token, TokenKind};
use crate::{Edition, Field, Kind, Rust};

/// What the parser keeps from one file to the next.
#[derive(Default)]
pub struct Scratch {
    batch: Batch<TokenKind>,
    tokens: Vec<Token>,
    nesting: Nesting,
    chain: Vec<(Mark, u8)>,
    /// What it knew when it paused.
    paused: (file::State, macros::State, recovery::Guesses, Trouble<TokenKind>),
}

impl Parse for Rust {
    type Options = Edition;
    type Scratch = Scratch;

    const BARRIERS: ByteSet = BARRIERS;

    fn parse<'a>(
        input: Input<'a>,
        cutter: Cutter<'a, Self>,
        edition: Edition,
        scratch: &mut Scratch,
        tree: &mut TreeBuilder<Self>,
    ) {
        let mut lexer = Lexer::new(input, edition, Level::new(), &mut scratch.batch);
        (lexer.tokens, lexer.comments) = (std::mem::take(&mut scratch.tokens), std::mem::take(&mut tree.comments));
        lexer.tokens.clear();
        lexer.run();
        if !cutter.takes_items() {
            tree.reserve(input.text().len() / 8);
        }
        let paused = std::mem::take(&mut scratch.paused);
        let (file, macros, guesses, trouble) = input.resumes_at().map(|_| paused).unwrap_or_default();
        let mut parser = Parser {
            edition,
            index: 0,
            token: lexer.tokens[0],
            lexer,
            previous_end: input.resumes_at().unwrap_or(0),
            tree: std::mem::take(tree),
            cutter,
            nesting: std::mem::take(&mut scratch.nesting),
            ending: Ending::default(),
            chain: std::mem::take(&mut scratch.chain),
            pattern_flags: 0,
            has_let: false,
            file,
            macros,
            trouble,
            guesses,
        };
        if parser.top_level_items() {
            parser.pass_tokens(parser.index);
            scratch.paused = (parser.file, parser.macros, parser.guesses, parser.trouble.after_pause());
        } else {
            parser.end_file();
        }
        (*tree, scratch.nesting, scratch.chain) = (parser.tree, parser.nesting, parser.chain);
        scratch.tokens = parser.lexer.tokens;
    }

    fn tokenize(text: &str, edition: Edition, scratch: &mut Scratch, each: impl FnMut(plaice_syntax::Token)) {
        let mut lexer = Lexer::new(text.into(), edition, Level::new(), &mut scratch.batch);
        lexer.tokens = std::mem::take(&mut scratch.tokens);
        lexer.tokens.clear();
        lexer.run_to_end();
        lexer.tokens.iter().filter(|token| token.kind != TokenKind::End).map(|&token| token.into()).for_each(each);
        scratch.tokens = lexer.tokens;
    }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    edition: Edition,
    /// The index of the current token.
    index: usize,
    /// The current token, or what is left of it if it was split.
    token: Token,
    previous_end: u32,
    tree: TreeBuilder<Rust>,
    cutter: Cutter<'a, Rust>,
    nesting: Nesting,
    ending: Ending,
    /// The unfinished links of `else if` and assignment chains, with their flags.
    chain: Vec<(Mark, u8)>,
    /// The flags for the names in the current pattern.
    pattern_flags: u8,
    /// Whether the current condition has a `let`.
    has_let: bool,
    file: file::State,
    macros: macros::State,
    trouble: Trouble<TokenKind>,
    guesses: recovery::Guesses,
}

impl Parser<'_> {
    /// A name that is not a keyword.
    #[inline(always)]
    fn name(&mut self, field: Field) {
        if self.at(TokenKind::Identifier) {
            self.leaf(Kind::Name, field)
        } else {
            self.missing(Kind::Name, field, "a name")
        }
    }

    fn name_or_underscore(&mut self, field: Field) {
        if self.at(TokenKind::Underscore) { self.leaf(Kind::Name, field) } else { self.name(field) }
    }
}
