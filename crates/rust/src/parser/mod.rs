//! A recursive-descent parser that writes straight into the flat tree.
//!
//! Each grammar function pushes exactly one node (lists aside), even on bad input, so that every tree has its declared
//! shape. Those that take a [`Field`] also say what that node is to its parent. See [`Cursor`] for errors.

mod attributes;
mod control;
mod cursor;
mod expressions;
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

use plaice_syntax::scan::Level;
use plaice_syntax::{Cursor, Mark, Nesting, Parse, TreeBuilder, Trouble};

use crate::lexer::{Lexer, Token, TokenKind, Tokens};
use crate::{Edition, Field, Kind, Rust};

/// What the parser keeps from one file to the next.
#[derive(Default)]
pub struct Scratch {
    tokens: Tokens,
    nesting: Nesting,
    chain: Vec<(Mark, u8)>,
}

impl Parse for Rust {
    type Options = Edition;
    type Scratch = Scratch;

    fn parse(text: &str, edition: Edition, scratch: &mut Scratch, tree: &mut TreeBuilder<Self>) {
        Lexer::new(text, edition, &mut scratch.tokens, &mut tree.comments, &mut tree.errors).run(Level::new());
        let tokens = &scratch.tokens.list[..];
        tree.reserve(tokens.len());
        let mut parser = Parser {
            text,
            edition,
            tokens,
            index: 0,
            token: tokens[0],
            previous_end: 0,
            tree: std::mem::take(tree),
            nesting: std::mem::take(&mut scratch.nesting),
            chain: std::mem::take(&mut scratch.chain),
            pattern_flags: 0,
            has_let: false,
            macros: macros::State::default(),
            trouble: Trouble::default(),
            guesses: recovery::Guesses::default(),
        };
        parser.file();
        (*tree, scratch.nesting, scratch.chain) = (parser.tree, parser.nesting, parser.chain);
    }

    fn tokenize(text: &str, edition: Edition, scratch: &mut Scratch, mut each: impl FnMut(plaice_syntax::Token)) {
        Lexer::new(text, edition, &mut scratch.tokens, &mut Vec::new(), &mut Vec::new()).run(Level::new());
        for token in scratch.tokens.list.iter().filter(|token| token.kind != TokenKind::End) {
            each(plaice_syntax::Token { kind: token.kind.name(), span: token.span });
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    edition: Edition,
    tokens: &'a [Token],
    /// The index of the current token.
    index: usize,
    /// The current token, or what is left of it if it was split.
    token: Token,
    previous_end: u32,
    tree: TreeBuilder<Rust>,
    nesting: Nesting,
    /// The unfinished links of `else if` and assignment chains, with their flags.
    chain: Vec<(Mark, u8)>,
    /// The flags for the names in the current pattern.
    pattern_flags: u8,
    /// Whether the current condition has a `let`.
    has_let: bool,
    macros: macros::State,
    trouble: Trouble<TokenKind>,
    guesses: recovery::Guesses,
}

impl Parser<'_> {
    fn file(&mut self) {
        self.inner_attributes();
        self.items(items::Owner::File);
        self.drop_echoes_of_a_lost_quote();
        self.tree.push(Kind::File, 0, (0..self.text.len()).into(), 0);
    }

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
