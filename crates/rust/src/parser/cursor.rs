//! Moving over tokens, and lists in delimiters.

use plaice_syntax::{Nested, Nesting, Span};

use super::Parser;
use crate::lexer::{TokenKind as T, TokenSet};

impl Nested for Parser<'_> {
    #[inline(always)]
    fn nesting(&mut self) -> &mut Nesting {
        &mut self.nesting
    }

    fn refuse_depth(&mut self) {
        self.too_deep();
    }
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(super) fn at(&self, kind: T) -> bool {
        self.token.kind == kind
    }

    #[inline(always)]
    pub(super) fn at_any(&self, kinds: &TokenSet) -> bool {
        kinds.contains(self.token.kind)
    }

    /// The kind of the token so many places after the current one.
    #[inline(always)]
    pub(super) fn peek(&self, distance: usize) -> T {
        self.tokens.get(self.index + distance).map_or(T::End, |token| token.kind)
    }

    /// The kind of the token before the current one.
    pub(super) fn previous(&self) -> T {
        self.index.checked_sub(1).map_or(T::End, |index| self.tokens[index].kind)
    }

    #[inline(always)]
    pub(super) fn token_text(&self) -> &'a str {
        &self.text[self.token.span]
    }

    /// Whether the current token is a name that is a keyword only in some places.
    #[inline(always)]
    pub(super) fn at_word(&self, word: &str) -> bool {
        self.at(T::Identifier) && self.text.as_bytes()[self.token.span.range()] == *word.as_bytes()
    }

    pub(super) fn peek_word(&self, distance: usize, word: &str) -> bool {
        self.peek(distance) == T::Identifier && &self.text[self.tokens[self.index + distance].span] == word
    }

    /// Moves on from a token whose kind has been checked.
    #[inline(always)]
    pub(super) fn bump(&mut self) {
        debug_assert!(!matches!(self.token.kind, T::Stop | T::End));
        self.previous_end = self.token.span.end;
        self.index += 1;
        // Field by field, so that the kind stays in a register for the test that follows.
        let next = &self.tokens[self.index];
        (self.token.kind, self.token.span.start, self.token.span.end) = (next.kind, next.span.start, next.span.end);
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, kind: T) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// `flag` if the token was there, else 0.
    #[inline(always)]
    pub(super) fn eat_flag(&mut self, kind: T, flag: u8) -> u8 {
        if self.eat(kind) { flag } else { 0 }
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word) && self.eat(T::Identifier)
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, kind: T) -> bool {
        let found = self.eat(kind);
        if !found {
            self.expected(kind.description());
        }
        found
    }

    /// Eats `kind`, also where it is the first character of a longer token, as in `Vec<Vec<T>>` and `&&x`.
    #[inline(always)]
    pub(super) fn eat_part(&mut self, kind: T) -> bool {
        if self.eat(kind) {
            return true;
        }
        let rest = match (kind, self.token.kind) {
            (T::Greater, T::ShiftRight) => T::Greater,
            (T::Greater, T::ShiftRightEqual) => T::GreaterEqual,
            (T::Greater, T::GreaterEqual) | (T::Plus, T::PlusEqual) | (T::Or, T::OrEqual) => T::Equal,
            (T::Less, T::ShiftLeft) => T::Less,
            (T::Less, T::LeftArrow) => T::Minus,
            (T::And, T::AndAnd) => T::And,
            (T::Or, T::OrOr) => T::Or,
            _ => return false,
        };
        self.split_token(1, rest);
        true
    }

    /// Eats the first bytes of the current token, and leaves the others as a token of the kind `rest`.
    pub(super) fn split_token(&mut self, length: u32, rest: T) {
        self.token.span.start += length;
        self.token.kind = rest;
        self.previous_end = self.token.span.start;
    }

    /// Parses `inside` between a pair of delimiters, one level deeper. `what` is all that could stand at the end.
    #[inline(always)]
    pub(super) fn delimited<R: Default>(&mut self, open: T, what: &str, inside: impl FnOnce(&mut Self) -> R) -> R {
        let (opener, close) = (self.token.span, open.closer().unwrap_or(T::Stop));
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
    pub(super) fn list(&mut self, open: T, mut element: impl FnMut(&mut Self)) -> bool {
        let (close, what) = match open {
            T::OpenParen => (T::CloseParen, "`,` or `)`"),
            T::OpenBracket => (T::CloseBracket, "`,` or `]`"),
            _ => (T::CloseBrace, "`,` or `}`"),
        };
        self.delimited(open, what, |parser| {
            let mut is_first = true;
            while !parser.at(close) {
                element(parser);
                if !parser.eat(T::Comma) {
                    return is_first;
                }
                is_first = false;
            }
            false
        })
    }

    /// `<a, b,>`, whose `<` is the start of the current token.
    #[inline(always)]
    pub(super) fn angle_list(&mut self, mut element: impl FnMut(&mut Self)) {
        if !self.eat_part(T::Less) {
            return self.expected("`<`");
        }
        self.nested(|parser| {
            while !parser.eat_part(T::Greater) {
                element(parser);
                if !parser.eat(T::Comma) {
                    if !parser.eat_part(T::Greater) {
                        parser.expected("`,` or `>`");
                    }
                    break;
                }
            }
        });
    }

    /// The text from `start` to the end of the previous token.
    pub(super) fn span_from(&self, start: u32) -> Span {
        Span::new(start, self.previous_end.max(start))
    }
}
