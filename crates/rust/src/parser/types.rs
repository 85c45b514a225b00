//! Types.

use plaice_syntax::{Cursor, Mark, Nested};

use super::Parser;
use super::functions::ParameterNames;
use super::generics::BOUND_START;
use super::paths::{PATH_START, PathStyle};
use crate::grammar::{DYN, MUT, PIN, SAFE, UNSAFE};
use crate::lexer::{TokenKind as T, TokenSet};
use crate::{Edition, Field, Kind};

/// Whether a `+` may continue the type. It may not after `&`, `as` or the `->` of another type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plus {
    Allowed,
    Forbidden,
}

pub(super) static TYPE_START: TokenSet = PATH_START
    .and(&[T::OpenParen, T::OpenBracket, T::Bang, T::Star, T::And, T::AndAnd, T::Question, T::Lifetime, T::Underscore])
    .and(&[T::For, T::Impl, T::Fn, T::Unsafe, T::Extern, T::Dyn]);

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn ty(&mut self, field: Field) {
        self.ty_with(Plus::Allowed, field);
    }

    #[inline(never)]
    pub(super) fn ty_with(&mut self, plus: Plus, field: Field) {
        let mark = self.mark();
        match self.kind() {
            T::Identifier if self.at_contextual_type() => self.contextual_type(mark, plus),
            T::Identifier | T::SelfType | T::SelfValue | T::Super | T::Crate | T::PathSeparator => {
                self.path_or(Kind::TypeName, PathStyle::Type);
                if self.at(T::Bang) {
                    self.macro_call(mark);
                } else if plus == Plus::Allowed && self.at_plus() {
                    self.as_path();
                    self.finish(mark, Kind::TraitBound);
                    self.bare_trait_object(mark);
                }
            }
            T::And | T::AndAnd => {
                self.eat_part(T::And);
                if self.at(T::Lifetime) {
                    self.lifetime(Field::Lifetime);
                }
                let flags = self.pin_or_mut();
                self.nested(|parser| parser.ty_with(Plus::Forbidden, Field::Ty));
                self.finish_with(mark, Kind::ReferenceType, flags);
            }
            _ => self.rarer_type(mark, plus),
        }
        self.label(field);
    }

    #[inline(never)]
    fn rarer_type(&mut self, mark: Mark, plus: Plus) {
        match self.kind() {
            T::OpenParen => self.tuple_type(mark, plus),
            T::OpenBracket => {
                let is_array = self.delimited(T::OpenBracket, "`;` or `]`", |parser| {
                    parser.ty(Field::Ty);
                    parser.eat(T::Semicolon).then(|| parser.expression(Field::Length)).is_some()
                });
                self.finish(mark, if is_array { Kind::ArrayType } else { Kind::SliceType });
            }
            T::Star => {
                self.bump();
                let flags = self.eat_flag(T::Mut, MUT);
                if flags == 0 && !self.eat(T::Const) {
                    self.expected("`const` or `mut`");
                }
                self.nested(|parser| parser.ty_with(Plus::Forbidden, Field::Ty));
                self.finish_with(mark, Kind::PointerType, flags);
            }
            T::Bang => self.leaf(Kind::NeverType, Field::Ty),
            T::Underscore => self.leaf(Kind::InferredType, Field::Ty),
            T::Less | T::ShiftLeft => self.path_or(Kind::TypeName, PathStyle::Type),
            T::Impl => self.bounded_type(mark, Kind::ImplType, 0, plus),
            T::Dyn => self.bounded_type(mark, Kind::DynType, DYN, plus),
            // unsafe<'a> &'a T
            T::Unsafe if self.peek(1) == T::Less => {
                self.bump();
                self.generics(self.mark(), Field::Binder);
                self.nested(|parser| parser.ty(Field::Ty));
                self.finish(mark, Kind::UnsafeBinderType);
            }
            T::Fn | T::Unsafe | T::Extern => self.function_type(mark),
            T::For => {
                self.optional_binder();
                if matches!(self.token.kind, T::Fn | T::Unsafe | T::Extern) || self.at_safe_function() {
                    return self.function_type(mark);
                }
                self.path(PathStyle::Type, Field::Path);
                self.finish_as(mark, Kind::TraitBound, 0, Field::Bounds);
                if plus == Plus::Allowed { self.bare_trait_object(mark) } else { self.finish(mark, Kind::DynType) }
            }
            T::Lifetime if !matches!(self.peek(1), T::Plus | T::PlusEqual) => {
                self.missing(Kind::Error, Field::Ty, "a type")
            }
            _ if self.at_any(&BOUND_START) => {
                self.bounds(plus);
                self.finish(mark, Kind::DynType);
            }
            _ => self.missing(Kind::Error, Field::Ty, "a type"),
        }
    }

    /// Whether the current name is a keyword here. Few types are followed by the tokens that make it one.
    #[inline(always)]
    fn at_contextual_type(&mut self) -> bool {
        static NEXT: TokenSet =
            TokenSet::of(&[T::Identifier, T::SelfType, T::SelfValue, T::Super, T::Crate, T::Lifetime]).and(&[
                T::Question,
                T::For,
                T::OpenParen,
                T::Fn,
                T::Extern,
            ]);
        NEXT.contains(self.peek(1))
            && (self.at_safe_function()
                || (self.edition == Edition::E2015
                    && self.at_word("dyn")
                    && !matches!(self.peek(1), T::Fn | T::Extern)))
    }

    fn at_safe_function(&mut self) -> bool {
        matches!(self.peek(1), T::Fn | T::Extern) && self.at_word("safe")
    }

    #[cold]
    fn contextual_type(&mut self, mark: Mark, plus: Plus) {
        if self.at_word("dyn") { self.bounded_type(mark, Kind::DynType, DYN, plus) } else { self.function_type(mark) }
    }

    #[inline(always)]
    fn at_plus(&self) -> bool {
        matches!(self.token.kind, T::Plus | T::PlusEqual)
    }

    /// `mut`, or the unstable `pin mut` and `pin const`, after a `&` or `ref`.
    #[inline(always)]
    pub(super) fn pin_or_mut(&mut self) -> u8 {
        let pin = if matches!(self.peek(1), T::Mut | T::Const) && self.eat_word("pin") { PIN } else { 0 };
        if pin == PIN && self.eat(T::Const) { PIN } else { pin | self.eat_flag(T::Mut, MUT) }
    }

    /// `...` or `..` in place of a type.
    pub(super) fn variadic(&mut self, field: Field) {
        if !self.is_stopped() {
            self.leaf(Kind::VariadicType, field);
        }
    }

    /// `(A, B)`, `(A)`, `(A) + B`
    fn tuple_type(&mut self, mark: Mark, plus: Plus) {
        let mut has_trailing_plus = false;
        let is_single = self.list(T::OpenParen, |parser| {
            parser.ty(Field::Elements);
            has_trailing_plus = parser.previous() == T::Plus;
        });
        if !is_single {
            return self.finish(mark, Kind::TupleType);
        }
        let inner = self.tree.last();
        let is_bound = match self.tree.kind(inner) {
            Kind::TypeName => true,
            Kind::Path => !self.text()[self.tree.span(inner)].starts_with('<'),
            Kind::DynType => {
                self.tree.flags(inner) == 0 && self.tree.first(inner - 1) == mark.first && !has_trailing_plus
            }
            _ => false,
        };
        self.label(Field::Ty);
        self.finish(mark, Kind::ParenthesizedType);
        if is_bound && plus == Plus::Allowed && self.at_plus() {
            self.bare_trait_object(mark);
        }
    }

    /// The rest of a trait object with no `dyn`, whose first bound is the newest node.
    fn bare_trait_object(&mut self, mark: Mark) {
        self.label(Field::Bounds);
        if self.eat_part(T::Plus) {
            self.bounds(Plus::Allowed);
        }
        self.finish(mark, Kind::DynType);
    }

    /// `impl A + B`, `dyn A + B`
    fn bounded_type(&mut self, mark: Mark, kind: Kind, flags: u8, plus: Plus) {
        self.bump();
        if self.bounds(Plus::Allowed) && plus == Plus::Forbidden {
            self.invalid(self.span_from(mark.start), "the `+` is ambiguous here: put the type in parentheses");
        }
        self.finish_with(mark, kind, flags);
    }

    /// `unsafe extern "C" fn(A) -> B`
    fn function_type(&mut self, mark: Mark) {
        let flags = if self.eat_word("safe") { SAFE } else { self.eat_flag(T::Unsafe, UNSAFE) };
        self.optional_abi();
        self.expect(T::Fn);
        self.parameters(ParameterNames::Decorative);
        self.nested_return_type();
        self.finish_with(mark, Kind::FunctionType, flags);
    }
}
