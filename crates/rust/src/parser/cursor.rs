//! Moving over tokens, and lists in delimiters.

use plaice_syntax::{Cursor, Diagnostic, Nested, Span, TopLevel};

use super::Parser;
use crate::Rust;
use crate::lexer::{Token, TokenKind as T, TokenSet};

plaice_syntax::cursor_fields!(Parser, Rust, T, TokenSet);

impl Cursor for Parser<'_> {
    #[inline(always)]
    fn bump(&mut self) {
        debug_assert!(!matches!(self.token.kind, T::Stop | T::End));
        self.previous_end = self.token.span.end;
        self.index += 1;
        match self.lexer.tokens.get(self.index) {
            Some(&next) => self.token.set(next),
            None => self.read_on(),
        }
    }

    fn read_pending(&mut self) {
        self.token = self.token_ahead(0);
    }

    fn is_near_invalid_token(&self) -> bool {
        self.at(T::Invalid) || self.previous() == T::Invalid
    }

    fn never_closed(&self, opener: Span) -> Option<Diagnostic> {
        self.find_lost_brace(opener)
    }
}

impl Parser<'_> {
    #[cold]
    #[inline(never)]
    fn read_on(&mut self) {
        if !self.leave_pending() {
            self.read_pending();
        }
    }

    /// The token so many places after the current one, or else the `End`.
    #[cold]
    #[inline(never)]
    pub(super) fn token_ahead(&mut self, distance: usize) -> Token {
        loop {
            let tokens = &self.lexer.tokens;
            match tokens.get(self.index + distance).or(tokens.last().filter(|last| last.kind == T::End)) {
                Some(&token) => return token,
                None => self.lexer.run(),
            }
        }
    }

    /// The kind of that token.
    #[inline(always)]
    pub(super) fn peek(&mut self, distance: usize) -> T {
        match self.lexer.tokens.get(self.index + distance) {
            Some(token) => token.kind,
            None => self.token_ahead(distance).kind,
        }
    }

    /// The kind of the token before the current one.
    pub(super) fn previous(&self) -> T {
        self.index.checked_sub(1).map_or(T::End, |index| self.lexer.tokens[index].kind)
    }

    pub(super) fn peek_word(&mut self, distance: usize, word: &str) -> bool {
        self.peek(distance) == T::Identifier && &self.text()[self.lexer.tokens[self.index + distance].span] == word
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
}
