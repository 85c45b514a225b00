//! Patterns.

use plaice_syntax::{Cursor, Mark, Nested};

use super::Parser;
use super::operands::literal_kind;
use super::paths::{PATH_START, PathStyle};
use crate::grammar::{ALTERNATIVE, BINDING_MUT, INCLUSIVE, MUT, OPEN, REF, REFUTABLE};
use crate::lexer::{TokenKind as T, TokenSet};
use crate::{Field, Kind};

/// After a name, these tokens show that it is a path.
static AFTER_PATH: TokenSet =
    TokenSet::of(&[T::OpenParen, T::OpenBrace, T::DotDot, T::DotDotEqual, T::DotDotDot, T::PathSeparator, T::Bang]);

impl Parser<'_> {
    /// The whole pattern of an arm or a condition.
    pub(super) fn refutable_pattern(&mut self) {
        self.with_pattern_flags(REFUTABLE, |parser| parser.alternatives(Field::Pattern));
    }

    /// The whole pattern of a `for`.
    pub(super) fn loop_pattern(&mut self) {
        self.with_pattern_flags(0, |parser| parser.alternatives(Field::Pattern));
    }

    /// The whole pattern of a `let` or a parameter, where alternatives need parentheses.
    #[inline(always)]
    pub(super) fn irrefutable_pattern(&mut self) {
        self.with_pattern_flags(0, |parser| parser.pattern(Field::Pattern));
    }

    #[inline(always)]
    fn with_pattern_flags(&mut self, flags: u8, parse: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.pattern_flags, flags);
        parse(self);
        self.pattern_flags = outer;
    }

    /// `| a | b`
    fn alternatives(&mut self, field: Field) {
        let mark = self.mark();
        self.eat(T::Or);
        self.pattern(field);
        if self.at(T::Or) {
            self.label(Field::Alternatives);
            self.with_pattern_flags(self.pattern_flags | ALTERNATIVE, |parser| {
                while parser.eat(T::Or) {
                    parser.pattern(Field::Alternatives);
                }
            });
            self.finish_as(mark, Kind::OrPattern, 0, field);
        }
    }

    /// A pattern in delimiters, which may have an unstable guard of its own.
    fn inner_pattern(&mut self, field: Field) {
        let mark = self.mark();
        self.alternatives(field);
        if self.eat(T::If) {
            self.label(Field::Pattern);
            self.expression(Field::Guard);
            self.finish_as(mark, Kind::GuardPattern, 0, field);
        }
    }

    /// A pattern with no alternatives at its top.
    #[inline(always)]
    fn pattern(&mut self, field: Field) {
        if self.at(T::Identifier) && !AFTER_PATH.contains(self.peek(1)) && !matches!(self.peek(1), T::At | T::Pound) {
            return self.name_pattern(field);
        }
        self.compound_pattern();
        self.label(field);
    }

    #[inline(always)]
    fn name_pattern(&mut self, field: Field) {
        let mark = self.mark();
        if !self.eat(T::Identifier) {
            self.expected("a name");
        }
        self.finish_as(mark, Kind::NamePattern, self.pattern_flags, field);
    }

    #[inline(never)]
    fn compound_pattern(&mut self) {
        let mark = self.mark();
        match self.kind() {
            T::Underscore => self.leaf(Kind::WildcardPattern, Field::Pattern),
            T::Bang => self.leaf(Kind::NeverPattern, Field::Pattern),
            T::Mut | T::Ref => self.binding_pattern(mark),
            T::Identifier if self.peek(1) == T::At => self.binding_pattern(mark),
            T::Identifier if self.at_builtin() => self.builtin(),
            T::And | T::AndAnd => {
                self.eat_part(T::And);
                let flags = self.pin_or_mut();
                self.operand_pattern();
                self.finish_with(mark, Kind::ReferencePattern, flags);
            }
            T::Box => {
                self.bump();
                self.operand_pattern();
                self.finish(mark, Kind::BoxPattern);
            }
            T::OpenParen => {
                let is_single = self.list(T::OpenParen, |parser| parser.inner_pattern(Field::Elements));
                if is_single && self.last_kind() != Kind::RestPattern {
                    self.label(Field::Pattern);
                    return self.finish(mark, Kind::ParenthesizedPattern);
                }
                self.finish(mark, Kind::TuplePattern);
            }
            T::OpenBracket => {
                self.list(T::OpenBracket, |parser| parser.inner_pattern(Field::Elements));
                self.finish(mark, Kind::SlicePattern);
            }
            T::DotDot if !starts_range_end(self.peek(1)) => self.leaf(Kind::RestPattern, Field::Pattern),
            T::DotDot | T::DotDotEqual => self.range_pattern(mark),
            _ if self.at_any(&PATH_START) => self.path_pattern(mark),
            _ => {
                self.signed_literal(Field::Low, "a pattern");
                if self.at_range_operator() {
                    self.range_pattern(mark);
                }
            }
        }
    }

    /// The pattern after `&` or `box`.
    fn operand_pattern(&mut self) {
        self.nested(|parser| parser.pattern(Field::Pattern));
        // `&0...9` is older than the rule.
        if self.last_kind() == Kind::RangePattern && !self.text()[self.last_span()].contains("...") {
            self.invalid(self.last_span(), "the range is ambiguous here: put it in parentheses");
        }
    }

    /// `mut a`, `ref mut a @ pattern`
    fn binding_pattern(&mut self, mark: Mark) {
        let flags = self.binding_mode();
        self.name_pattern(Field::Name);
        if self.eat(T::At) {
            self.nested(|parser| parser.pattern(Field::Pattern));
        }
        self.finish_with(mark, Kind::BindingPattern, flags);
    }

    fn binding_mode(&mut self) -> u8 {
        let is_mut = self.eat(T::Mut);
        match (is_mut, self.eat(T::Ref)) {
            (true, true) => BINDING_MUT | REF | self.pin_or_mut(),
            (false, true) => REF | self.pin_or_mut(),
            (true, false) => MUT,
            (false, false) => 0,
        }
    }

    fn path_pattern(&mut self, mark: Mark) {
        let is_qualified = matches!(self.token.kind, T::Less | T::ShiftLeft);
        self.path_or(Kind::Name, PathStyle::Value);
        self.label(Field::Path);
        match self.kind() {
            T::Bang if !is_qualified => self.macro_call(mark),
            T::OpenParen => {
                self.list(T::OpenParen, |parser| parser.inner_pattern(Field::Elements));
                self.finish(mark, Kind::TupleStructPattern);
            }
            T::OpenBrace => self.struct_pattern(mark),
            _ if self.at_range_operator() => {
                if self.last_kind() == Kind::Name {
                    self.tree.set_kind(mark.first, Kind::Identifier);
                }
                self.label(Field::Low);
                self.range_pattern(mark);
            }
            // `Self` alone.
            _ if self.last_kind() == Kind::Name => self.finish_lone_path(mark),
            _ => {}
        }
    }

    fn finish_lone_path(&mut self, mark: Mark) {
        self.label(Field::Segments);
        self.finish(mark, Kind::Path);
    }

    /// `{ a, ref b, c: pattern, .. }`
    fn struct_pattern(&mut self, mark: Mark) {
        let flags = self.delimited(T::OpenBrace, "`,` or `}`", |parser| {
            while !parser.at(T::CloseBrace) {
                if parser.eat(T::DotDot) {
                    parser.end_after_rest();
                    return OPEN;
                }
                parser.field_pattern();
                if !parser.eat(T::Comma) {
                    break;
                }
            }
            0
        });
        self.finish_with(mark, Kind::StructPattern, flags);
    }

    /// Nothing, not even a comma, follows the `..` of a struct pattern or literal.
    pub(super) fn end_after_rest(&mut self) {
        if !self.at(T::CloseBrace) {
            self.expected("`}`, since `..` must come last");
        }
    }

    fn field_pattern(&mut self) {
        let mark = self.mark();
        self.outer_attributes();
        if self.peek(1) == T::Colon {
            self.field_name();
            self.expect(T::Colon);
            self.inner_pattern(Field::Pattern);
        } else {
            let boxed = self.mark();
            let is_boxed = self.eat(T::Box);
            let binding = self.mark();
            match self.binding_mode() {
                0 => self.name_pattern(Field::Pattern),
                flags => {
                    self.name_pattern(Field::Name);
                    self.finish_as(binding, Kind::BindingPattern, flags, Field::Pattern);
                }
            }
            if is_boxed {
                self.finish_as(boxed, Kind::BoxPattern, 0, Field::Pattern);
            }
        }
        self.finish_as(mark, Kind::FieldPattern, 0, Field::Fields);
    }

    pub(super) fn at_range_operator(&self) -> bool {
        matches!(self.token.kind, T::DotDot | T::DotDotEqual | T::DotDotDot)
    }

    /// The operator and the end of a range.
    fn range_pattern(&mut self, mark: Mark) {
        let flags = if self.at(T::DotDot) { 0 } else { INCLUSIVE };
        self.bump();
        if self.at_any(&PATH_START) {
            self.path_or(Kind::Identifier, PathStyle::Value);
            self.label(Field::High);
        } else if flags == INCLUSIVE || starts_range_end(self.token.kind) {
            self.signed_literal(Field::High, "the end of the range");
        }
        self.finish_with(mark, Kind::RangePattern, flags);
    }
}

fn starts_range_end(kind: T) -> bool {
    PATH_START.contains(kind) || kind == T::Minus || literal_kind(kind).is_some()
}
