//! What all recursive-descent parsers do alike: take tokens, finish nodes, and stop at an error.

use std::borrow::Cow;

use crate::recovery::{Trouble, indentation};
use crate::stream::Input;
use crate::{Code, Diagnostic, Ending, Language, Lexeme, Nested, Span, TokenKind, TreeBuilder};

/// The start of a node that is not finished yet.
#[derive(Clone, Copy)]
pub struct Mark {
    /// The offset of its first token.
    pub start: u32,
    /// The index that its first descendant has or will get.
    pub first: u32,
}

/// The fields of a parser that [`Cursor`] changes.
pub struct Parts<'p, C: Fields> {
    /// The current token.
    pub token: &'p mut Lexeme<C::Token>,
    /// The end of the token before.
    pub previous_end: &'p mut u32,
    /// The tree so far.
    pub tree: &'p mut TreeBuilder<C::Language>,
    /// What is known of errors.
    pub trouble: &'p mut Trouble<C::Token>,
    /// What ends the current top-level item.
    pub ending: &'p mut Ending,
}

/// Implements [`Nested`] and [`Fields`] for a parser that has the fields `lexer.input`, `token`, `previous_end`, `tree`,
/// `trouble`, `ending` and `nesting`. It also gives it the methods `text`, `token_text` and `at_any`.
#[macro_export]
macro_rules! cursor_fields {
    ($parser:ident, $language:ty, $token:ty, $token_set:ty) => {
        impl<'a> $parser<'a> {
            /// The text so far, which outlives any borrow of the parser.
            #[inline(always)]
            pub(super) fn text(&self) -> &'a str {
                self.lexer.input.text()
            }

            #[inline(always)]
            pub(super) fn token_text(&self) -> &'a str {
                &self.text()[self.token.span]
            }

            #[inline(always)]
            pub(super) fn at_any(&self, kinds: &$token_set) -> bool {
                kinds.contains(self.token.kind)
            }
        }

        impl $crate::Nested for $parser<'_> {
            #[inline(always)]
            fn nesting(&mut self) -> &mut $crate::Nesting {
                &mut self.nesting
            }

            fn refuse_depth(&mut self) {
                $crate::Cursor::too_deep(self);
            }
        }

        impl $crate::Fields for $parser<'_> {
            type Language = $language;
            type Token = $token;

            #[inline(always)]
            fn input(&self) -> $crate::stream::Input<'_> {
                self.lexer.input
            }

            #[inline(always)]
            fn token(&self) -> $crate::Lexeme<$token> {
                self.token
            }

            #[inline(always)]
            fn previous_end(&self) -> u32 {
                self.previous_end
            }

            #[inline(always)]
            fn tree(&self) -> &$crate::TreeBuilder<$language> {
                &self.tree
            }

            #[inline(always)]
            fn parts(&mut self) -> $crate::Parts<'_, Self> {
                let Self { token, previous_end, tree, trouble, ending, .. } = self;
                $crate::Parts { token, previous_end, tree, trouble, ending }
            }
        }
    };
}

type Kind<C> = <<C as Fields>::Language as Language>::Kind;
type Field<C> = <<C as Fields>::Language as Language>::Field;

/// The state that every parser has. [`cursor_fields!`](crate::cursor_fields) implements it.
pub trait Fields: Nested {
    /// The language of the tree.
    type Language: Language;
    /// The kinds of its tokens.
    type Token: TokenKind;

    /// What it reads.
    fn input(&self) -> Input<'_>;
    /// The current token.
    fn token(&self) -> Lexeme<Self::Token>;
    /// The end of the token before.
    fn previous_end(&self) -> u32;
    /// The tree so far.
    fn tree(&self) -> &TreeBuilder<Self::Language>;
    /// The fields to change.
    fn parts(&mut self) -> Parts<'_, Self>;
}

/// A parser at a token.
///
/// An error turns that token into [`TokenKind::STOP`], which no rule matches. So all grammar functions return in the
/// ordinary way, each having pushed its node, until a list [recovers](crate::Recover).
pub trait Cursor: Fields {
    /// Moves on from a token whose kind has been checked.
    fn bump(&mut self);

    /// Reads the token for which [`TokenKind::PENDING`] stands.
    fn read_pending(&mut self);

    /// Makes sure that the current token is a real one.
    #[inline(always)]
    fn settle(&mut self) {
        if self.at(Self::Token::PENDING) {
            self.read_pending();
        }
    }

    /// Adds an error, which a stream makes known at once.
    #[cold]
    fn report(&mut self, error: Diagnostic) {
        self.input().report(&error);
        self.parts().tree.errors.push(error);
    }

    /// Whether an error here would only repeat one of the lexer's.
    fn is_near_invalid_token(&self) -> bool {
        self.at(Self::Token::INVALID)
    }

    /// The error for a group that is open at the end of the file, unless its cause has been reported.
    fn never_closed(&self, opener: Span) -> Option<Diagnostic> {
        Some(Diagnostic::never_closed(self.input().text(), opener))
    }

    /// The kind of the current token.
    #[inline(always)]
    fn kind(&self) -> Self::Token {
        self.token().kind
    }

    /// Whether the current token is of this kind.
    #[inline(always)]
    fn at(&self, kind: Self::Token) -> bool {
        self.token().kind == kind
    }

    /// Takes the current token if it is of this kind.
    #[inline(always)]
    fn eat(&mut self, kind: Self::Token) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Whether the current token is a name that is special in some places, and has no kind of its own.
    #[inline(always)]
    fn at_word(&self, word: &str) -> bool {
        self.at(Self::Token::IDENTIFIER)
            && self.input().text().as_bytes()[self.token().span.range()] == *word.as_bytes()
    }

    /// Takes the current token if it is that name.
    fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word) && self.eat(Self::Token::IDENTIFIER)
    }

    /// `flag` if the token was there, else 0.
    #[inline(always)]
    fn eat_flag(&mut self, kind: Self::Token, flag: u8) -> u8 {
        if self.eat(kind) { flag } else { 0 }
    }

    /// Takes a token of this kind, or stops with an error.
    #[inline(always)]
    fn expect(&mut self, kind: Self::Token) -> bool {
        let found = self.eat(kind);
        if !found {
            self.expected(kind.description());
        }
        found
    }

    /// Takes the first bytes of the current token, and leaves the others as a token of the kind `rest`.
    fn split_token(&mut self, length: u32, rest: Self::Token) {
        let Parts { token, previous_end, .. } = self.parts();
        (token.span.start, token.kind) = (token.span.start + length, rest);
        *previous_end = token.span.start;
    }

    /// Parses `inside` between a pair of delimiters, one level deeper. `what` is all that could stand at the end.
    #[inline(always)]
    fn delimited<R: Default>(&mut self, open: Self::Token, what: &str, inside: impl FnOnce(&mut Self) -> R) -> R {
        let (opener, close) = (self.token().span, open.closer().unwrap_or(Self::Token::STOP));
        if !self.expect(open) {
            return R::default();
        }
        let result = self.nested(inside);
        if !self.eat(close) {
            self.unclosed(opener, close, what);
        }
        result
    }

    /// `(a, b,)`. Returns whether the elements are a single one with no comma, as in `(a)`.
    #[inline(always)]
    fn list(&mut self, open: Self::Token, mut element: impl FnMut(&mut Self)) -> bool {
        let index = Self::Token::DELIMITERS.iter().position(|pair| pair[0] == open).unwrap_or(0);
        let (close, what) = (Self::Token::DELIMITERS[index][1], ["`,` or `)`", "`,` or `]`", "`,` or `}`"][index]);
        self.delimited(
            open,
            what,
            #[inline(always)]
            |parser| {
                let mut is_first = true;
                while !parser.at(close) {
                    element(parser);
                    if !parser.eat(Self::Token::COMMA) {
                        return is_first;
                    }
                    is_first = false;
                }
                false
            },
        )
    }

    /// Starts a node at the current token.
    #[inline(always)]
    fn mark(&self) -> Mark {
        Mark { start: self.token().span.start, first: self.tree().next_index() }
    }

    /// Wraps all that was pushed since `mark` in a node that ends with the previous token.
    #[inline(always)]
    fn finish(&mut self, mark: Mark, kind: Kind<Self>) {
        self.finish_with(mark, kind, 0);
    }

    /// The same, with flags.
    #[inline(always)]
    fn finish_with(&mut self, mark: Mark, kind: Kind<Self>, flags: u8) {
        let Parts { tree, previous_end, .. } = self.parts();
        tree.push(kind, flags, Span::new(mark.start, *previous_end), mark.first);
    }

    /// The same, for a node whose field is known.
    #[inline(always)]
    fn finish_as(&mut self, mark: Mark, kind: Kind<Self>, flags: u8, field: Field<Self>) {
        self.finish_with(mark, kind, flags);
        self.label(field);
    }

    /// Says what the newest node is to its parent.
    #[inline(always)]
    fn label(&mut self, field: Field<Self>) {
        self.parts().tree.label(field);
    }

    /// Takes the current token as a node.
    #[inline(always)]
    fn leaf(&mut self, kind: Kind<Self>, field: Field<Self>) {
        let Parts { tree, token, .. } = self.parts();
        tree.push_leaf(kind, field, token.span);
        self.bump();
    }

    /// Reports that `what` is missing, and pushes an empty node in its place.
    #[cold]
    fn missing(&mut self, kind: Kind<Self>, field: Field<Self>, what: &str) {
        self.expected(what);
        let Parts { tree, previous_end, .. } = self.parts();
        tree.push_leaf(kind, field, Span::new(*previous_end, *previous_end));
    }

    /// The kind of the newest node.
    #[inline(always)]
    fn last_kind(&self) -> Kind<Self> {
        self.tree().kind(self.tree().last())
    }

    /// The text from `start` to the end of the previous token.
    fn span_from(&self, start: u32) -> Span {
        Span::new(start, self.previous_end().max(start))
    }

    /// The place of the newest node.
    fn last_span(&self) -> Span {
        self.tree().span(self.tree().last())
    }

    /// Whether an error has stopped the parser.
    #[inline(always)]
    fn is_stopped(&self) -> bool {
        self.at(Self::Token::STOP)
    }

    /// Stops with no message.
    fn stop(&mut self) {
        self.settle();
        let Parts { token, previous_end, trouble, .. } = self.parts();
        if token.kind != Self::Token::STOP {
            trouble.stopped_kind = std::mem::replace(&mut token.kind, Self::Token::STOP);
            // Nodes that have begun and hold nothing become empty ones here.
            *previous_end = token.span.start;
        }
    }

    /// Stops with the error that the current token is not `what`.
    #[cold]
    #[inline(never)]
    fn expected(&mut self, what: &str) {
        if would_report(self) {
            let error = unexpected_token(self, what);
            self.report(error);
        }
        self.stop();
    }

    /// Stops with the error that the group that began with `opener` does not end here.
    #[cold]
    #[inline(never)]
    fn unclosed(&mut self, opener: Span, close: Self::Token, what: &str) {
        if would_report(self) {
            let error = match self.token().kind {
                kind if kind == Self::Token::END => self.never_closed(opener),
                kind if kind.is_closer() => {
                    Some(unexpected_token(self, close.description()).with_label(opener, "to close this"))
                }
                _ => Some(unexpected_token(self, what)),
            };
            error.into_iter().for_each(|error| self.report(error));
        }
        self.stop();
        self.parts().trouble.owed.push(close);
    }

    /// Reports syntax that is understood but not allowed. Parsing goes on.
    #[cold]
    #[inline(never)]
    fn invalid(&mut self, span: Span, message: impl Into<Cow<'static, str>>) {
        if would_report(self) {
            self.report(Diagnostic::new(Code::InvalidSyntax, span, message));
        }
        let trouble = self.parts().trouble;
        trouble.has_failed_guess |= trouble.is_guessing;
    }

    /// Stops at too deep a nesting. Outside a guess, that is for good.
    #[cold]
    fn too_deep(&mut self) {
        if !self.is_stopped() && !self.parts().trouble.is_guessing {
            self.report(Diagnostic::too_deep(self.token().span));
            self.parts().trouble.is_abandoned = true;
        }
        self.stop();
    }

    /// Runs `parse` with no error reported. If it meets one, its nodes are removed, the token is put back, and the
    /// result is `None`. The caller must then put back the rest of its own state.
    fn on_trial<R>(&mut self, parse: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let Parts { token, previous_end, tree, trouble, .. } = self.parts();
        let before = (*token, *previous_end, tree.next_index(), trouble.owed.len());
        let outer = (std::mem::replace(&mut trouble.is_guessing, true), std::mem::take(&mut trouble.has_failed_guess));
        let result = parse(self);

        let Parts { token, previous_end, tree, trouble, .. } = self.parts();
        let has_failed = trouble.has_failed_guess || token.kind == Self::Token::STOP;
        (trouble.is_guessing, trouble.has_failed_guess) = outer;
        if has_failed {
            (*token, *previous_end) = (before.0, before.1);
            tree.truncate(before.2);
            trouble.owed.truncate(before.3);
        }
        (!has_failed).then_some(result)
    }
}

fn would_report<C: Cursor>(parser: &mut C) -> bool {
    parser.settle();
    let is_echo = parser.is_stopped() || parser.is_near_invalid_token();
    let Parts { token, trouble, .. } = parser.parts();
    let is_echo = is_echo
        || trouble.resumed_at == Some(token.span.start)
        || (trouble.is_unbalanced && token.kind == C::Token::END);
    !is_echo && !trouble.is_guessing
}

fn unexpected_token<C: Cursor>(parser: &C, what: &str) -> Diagnostic {
    let (Lexeme { kind, span }, previous_end) = (parser.token(), parser.previous_end());
    let found = match kind {
        _ if kind == C::Token::IDENTIFIER && span.len() <= 40 => format!("`{}`", &parser.input().text()[span]),
        _ if kind.is_keyword() => format!("the keyword {}", kind.description()),
        _ => kind.description().into(),
    };
    let error = |span| Diagnostic::new(Code::UnexpectedToken, span, format!("expected {what}, found {found}"));
    let after_previous = Span::new(previous_end, previous_end);
    if kind == C::Token::END {
        error(after_previous)
    } else if what.starts_with("`;`") && indentation(parser.input().text(), span.start).is_some() {
        error(after_previous).with_label(span, "found here")
    } else {
        error(span)
    }
}
