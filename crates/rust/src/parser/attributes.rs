//! Attributes and doc comments.

use plaice_syntax::{Cursor, TokenKind as _};

use super::Parser;
use super::macros::Reading;
use super::paths::PathStyle;
use crate::grammar::{INNER, UNSAFE};
use crate::lexer::TokenKind as T;
use crate::{Field, Kind};

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn at_attribute(&self) -> bool {
        matches!(self.token.kind, T::Pound | T::OuterDoc | T::InnerDoc)
    }

    /// Returns whether there were any.
    #[inline(always)]
    pub(super) fn outer_attributes(&mut self) -> bool {
        let found = self.at_attribute();
        if found {
            self.attribute_run();
        }
        found
    }

    #[inline(never)]
    fn attribute_run(&mut self) {
        while self.at_attribute() {
            if self.attribute(Field::Attributes) {
                self.invalid(self.last_span(), "an inner attribute or doc comment must come first in its file or body");
            }
        }
    }

    #[inline(always)]
    pub(super) fn at_inner_attribute(&mut self) -> bool {
        self.at(T::InnerDoc) || (self.at(T::Pound) && self.peek(1) == T::Bang)
    }

    #[inline(always)]
    pub(super) fn inner_attributes(&mut self) {
        while self.at_inner_attribute() {
            self.attribute(Field::InnerAttributes);
        }
    }

    /// Returns whether it is an inner one.
    pub(super) fn attribute(&mut self, field: Field) -> bool {
        let mark = self.mark();
        let (kind, flags) = if self.eat(T::Pound) {
            let inner = self.eat_flag(T::Bang, INNER);
            if !self.at(T::OpenBracket) {
                self.missing(Kind::Name, Field::Path, "`[`");
            }
            (Kind::Attribute, inner | self.delimited(T::OpenBracket, "`]`", Self::attribute_body))
        } else {
            let inner = if self.at(T::InnerDoc) { INNER } else { 0 };
            self.bump();
            (Kind::DocComment, inner)
        };
        self.finish_as(mark, kind, flags, field);
        flags & INNER != 0
    }

    fn attribute_body(&mut self) -> u8 {
        // #[unsafe(no_mangle)]
        if self.at(T::Unsafe) && self.peek(1) == T::OpenParen {
            self.bump();
            self.delimited(T::OpenParen, "`)`", Self::attribute_input);
            return UNSAFE;
        }
        self.attribute_input();
        0
    }

    fn attribute_input(&mut self) {
        self.path(PathStyle::Module, Field::Path);
        if self.token.kind.closer().is_some() {
            self.token_tree(Reading::Inert, Field::Tokens);
        } else if self.eat(T::Equal) {
            self.expression(Field::Value);
        }
    }
}
