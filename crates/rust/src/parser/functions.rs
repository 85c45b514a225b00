//! Functions and their parameters.

use plaice_syntax::{Cursor, Mark, TopLevel};

use super::Parser;
use super::items::Owner;
use crate::grammar::{ASYNC, CONST, GEN, MUT, REF, SAFE, UNSAFE};
use crate::lexer::TokenKind as T;
use crate::{Edition, Field, Kind};

/// Whether a parameter can be a type alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ParameterNames {
    Required,
    /// As in the traits of Rust 2015.
    Optional,
    /// Optional, and there only for the reader, as in function types.
    Decorative,
}

impl Parser<'_> {
    /// Whether the qualifiers from here on lead to `fn`.
    pub(super) fn at_function(&mut self) -> bool {
        let mut is_qualifier = |distance| match self.peek(distance) {
            T::Const | T::Async | T::Gen | T::Unsafe | T::Extern => true,
            T::String => distance > 0 && self.peek(distance - 1) == T::Extern,
            _ => self.peek_word(distance, "safe"),
        };
        (0..8).find(|&distance| !is_qualifier(distance)).is_some_and(|distance| self.peek(distance) == T::Fn)
    }

    pub(super) fn function(&mut self, mark: Mark, mut flags: u8, owner: Owner) {
        if !self.at(T::Fn) {
            flags |= self.eat_flag(T::Const, CONST) | self.eat_flag(T::Async, ASYNC) | self.eat_flag(T::Gen, GEN);
            flags |= if self.eat_word("safe") { SAFE } else { self.eat_flag(T::Unsafe, UNSAFE) };
            self.optional_abi();
        }
        self.expect(T::Fn);
        self.name(Field::Name);
        self.optional_generics();
        let is_old_trait = owner == Owner::Trait && self.edition == Edition::E2015;
        self.parameters(if is_old_trait { ParameterNames::Optional } else { ParameterNames::Required });
        if self.eat(T::Arrow) {
            self.ty(Field::ReturnType);
        }
        self.optional_where_clause(Field::WhereClause);
        if !self.eat(T::Semicolon) {
            if !self.at(T::OpenBrace) {
                self.expected("`{` or `;`");
                self.skip_to_body();
            }
            if !self.is_stopped() {
                self.before_last_braces();
                self.block(Field::Body);
            }
        }
        self.finish_with(mark, Kind::Function, flags);
    }

    /// `extern "C"`
    pub(super) fn optional_abi(&mut self) {
        let mark = self.mark();
        if !self.eat(T::Extern) {
            return;
        }
        if self.at(T::String) {
            if !self.token_text().ends_with(['"', '#']) {
                self.invalid(self.token.span, "the name of an ABI can have no suffix");
            }
            self.leaf(Kind::StringLiteral, Field::Name);
        }
        self.finish_as(mark, Kind::Abi, 0, Field::Abi);
    }

    pub(super) fn parameters(&mut self, names: ParameterNames) {
        let mut is_first = true;
        self.list(T::OpenParen, |parser| {
            let mark = parser.mark();
            parser.outer_attributes();
            if parser.at_self_parameter() {
                parser.self_parameter(mark);
                if !is_first {
                    parser.invalid(parser.last_span(), "`self` must be the first parameter");
                }
            } else {
                parser.parameter(mark, names);
            }
            is_first = false;
        });
    }

    /// The `A` of `Fn(A)`, or with a name, which is unstable, `a: A`.
    pub(super) fn callable_argument(&mut self) {
        if !self.at_parameter_name() {
            return self.ty(Field::Arguments);
        }
        self.parameter(self.mark(), ParameterNames::Decorative);
        self.label(Field::Arguments);
    }

    fn at_parameter_name(&mut self) -> bool {
        let name = usize::from(matches!(self.token.kind, T::And | T::AndAnd | T::Mut));
        self.peek(name).is_word() && self.peek(name + 1) == T::Colon
    }

    fn parameter(&mut self, mark: Mark, names: ParameterNames) {
        let has_name = match names {
            ParameterNames::Required => !self.at(T::DotDotDot),
            ParameterNames::Optional | ParameterNames::Decorative => self.at_parameter_name(),
        };
        if has_name {
            if names == ParameterNames::Decorative && self.at(T::Identifier) {
                self.name(Field::Name);
            } else {
                self.irrefutable_pattern();
            }
            self.expect(T::Colon);
        }
        if self.at(T::DotDotDot) {
            self.variadic(Field::Ty)
        } else {
            self.ty(Field::Ty)
        }
        self.finish_as(mark, Kind::Parameter, 0, Field::Parameters);
    }

    #[inline(always)]
    fn at_self_parameter(&mut self) -> bool {
        let mut distance = 0;
        match self.kind() {
            T::SelfValue => {}
            T::Mut => distance = 1,
            T::And => {
                distance = 1 + usize::from(self.peek(1) == T::Lifetime);
                if self.peek_word(distance, "pin") && matches!(self.peek(distance + 1), T::Mut | T::Const) {
                    distance += 2;
                } else {
                    distance += usize::from(self.peek(distance) == T::Mut);
                }
            }
            _ => return false,
        }
        self.peek(distance) == T::SelfValue && self.peek(distance + 1) != T::PathSeparator
    }

    /// `&'a mut self`, `mut self: Box<Self>`
    fn self_parameter(&mut self, mark: Mark) {
        let flags = if self.eat(T::And) {
            if self.at(T::Lifetime) {
                self.lifetime(Field::Lifetime);
            }
            REF | self.pin_or_mut()
        } else {
            self.eat_flag(T::Mut, MUT)
        };
        self.leaf(Kind::NamePattern, Field::Name);
        if flags & REF == 0 && self.eat(T::Colon) {
            self.ty(Field::Ty);
        }
        self.finish_as(mark, Kind::SelfParameter, flags, Field::Parameters);
    }
}
