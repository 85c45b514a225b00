//! Paths and their generic arguments.

use plaice_syntax::{Cursor, Mark, Nested};

use super::Parser;
use super::types::{Plus, TYPE_START};
use crate::grammar::{GLOBAL, PARENTHESIZED};
use crate::lexer::{TokenKind as T, TokenSet};
use crate::{Field, Kind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PathStyle {
    /// Generic arguments follow `::`, as in `Vec::<T>::new`.
    Value,
    /// They need no `::`, as in `Vec<T>` and `Fn(A)`.
    Type,
    /// There are none.
    Module,
    /// As for a value, but a `::*` or `::{…}` may follow.
    Delegation,
}

pub(super) const PATH_START: TokenSet = TokenSet::of(&[
    T::Identifier,
    T::SelfValue,
    T::SelfType,
    T::Super,
    T::Crate,
    T::PathSeparator,
    T::Less,
    T::ShiftLeft,
]);

fn starts_arguments(kind: T) -> bool {
    matches!(kind, T::Less | T::ShiftLeft | T::LeftArrow | T::OpenParen)
}

impl Parser<'_> {
    /// A path that cannot start with `<`. A single name is a `Name`.
    pub(super) fn path(&mut self, style: PathStyle, field: Field) {
        if matches!(self.token.kind, T::Less | T::ShiftLeft) {
            self.expected("a path");
        }
        self.path_or(Kind::Name, style);
        self.label(field);
    }

    /// Any path. One that is a single name is a node of the kind `lone`.
    #[inline(always)]
    pub(super) fn path_or(&mut self, lone: Kind, style: PathStyle) {
        let mark = self.mark();
        if !self.token.kind.is_segment() {
            return self.prefixed_path(mark, style);
        }
        self.leaf(lone, Field::Segments);
        if self.at_next_segment(style) || (style == PathStyle::Type && starts_arguments(self.token.kind)) {
            self.tree.set_kind(mark.first, Kind::Name);
            self.path_rest(mark, mark, 0, style);
        }
    }

    /// `::a::b`, `<T as Trait>::a`
    #[inline(never)]
    fn prefixed_path(&mut self, mark: Mark, style: PathStyle) {
        let mut flags = GLOBAL;
        if self.eat_part(T::Less) {
            self.nested(|parser| {
                parser.ty(Field::Ty);
                if parser.eat(T::As) {
                    parser.path(PathStyle::Type, Field::TraitPath);
                }
            });
            if !self.eat_part(T::Greater) {
                self.expected("`as` or `>`");
            }
            self.finish_as(mark, Kind::Qualifier, 0, Field::Qualifier);
            flags = 0;
        } else if !self.at(T::PathSeparator) {
            return self.missing(Kind::Name, Field::Path, "a name");
        }
        self.expect(T::PathSeparator);
        let segment = self.mark();
        self.segment_name(Field::Segments);
        self.path_rest(mark, segment, flags, style);
    }

    /// In `use a::*` and `use a::{b}`, the path ends before the `::`.
    #[inline(always)]
    fn at_next_segment(&mut self, style: PathStyle) -> bool {
        let is_import = matches!(style, PathStyle::Module | PathStyle::Delegation);
        self.at(T::PathSeparator) && !(is_import && matches!(self.peek(1), T::Star | T::OpenBrace))
    }

    /// Goes on after the name of the segment that began at `segment`.
    #[inline(never)]
    fn path_rest(&mut self, path: Mark, mut segment: Mark, flags: u8, style: PathStyle) {
        loop {
            let is_turbofish =
                self.at(T::PathSeparator) && starts_arguments(self.peek(1)) && style != PathStyle::Module;
            if is_turbofish || (style == PathStyle::Type && starts_arguments(self.token.kind)) {
                self.eat(T::PathSeparator);
                self.segment_arguments(segment);
            }
            if !self.at_next_segment(style) {
                return self.finish_with(path, Kind::Path, flags);
            }
            self.bump();
            segment = self.mark();
            self.segment_name(Field::Segments);
        }
    }

    #[inline(always)]
    pub(super) fn segment_name(&mut self, field: Field) {
        if self.token.kind.is_segment() {
            self.leaf(Kind::Name, field)
        } else {
            self.missing(Kind::Name, field, "a name")
        }
    }

    fn segment_arguments(&mut self, segment: Mark) {
        self.label(Field::Name);
        if !self.at(T::OpenParen) {
            self.generic_arguments(Field::Arguments);
            return self.finish_as(segment, Kind::Segment, 0, Field::Segments);
        }
        if self.peek(1) == T::DotDot {
            // T::method(..): Send
            self.delimited(T::OpenParen, "`)`", |parser| parser.variadic(Field::Arguments));
        } else {
            // Fn(A, B) -> C
            self.list(T::OpenParen, Self::callable_argument);
            self.nested_return_type();
        }
        self.finish_as(segment, Kind::Segment, PARENTHESIZED, Field::Segments);
    }

    /// The return type in a type, where a `+` after it belongs to what is outside.
    pub(super) fn nested_return_type(&mut self) {
        if self.eat(T::Arrow) {
            self.nested(|parser| parser.ty_with(Plus::Forbidden, Field::ReturnType));
        }
    }

    /// `<'a, T, 3, Item = U>`
    pub(super) fn generic_arguments(&mut self, field: Field) {
        self.angle_list(|parser| {
            let mark = parser.mark();
            parser.generic_argument(field);
            if matches!(parser.token.kind, T::Equal | T::Colon) && parser.is_single_segment(parser.tree.last()) {
                parser.constraint(mark, field);
            }
        });
    }

    #[inline(always)]
    fn generic_argument(&mut self, field: Field) {
        if self.at(T::Lifetime) && !matches!(self.peek(1), T::Plus | T::PlusEqual) {
            self.lifetime(field);
        } else if self.at_any(&TYPE_START) {
            self.ty(field);
        } else {
            self.const_argument(field, "a type, a lifetime or a constant");
        }
    }

    /// `3`, `-1`, `{ N + 1 }`
    pub(super) fn const_argument(&mut self, field: Field, what: &str) {
        match self.kind() {
            T::OpenBrace => self.block(field),
            T::Const => self.keyword_block(field),
            _ => self.signed_literal(field, what),
        }
    }

    fn is_single_segment(&self, node: u32) -> bool {
        match self.tree.kind(node) {
            Kind::TypeName => true,
            Kind::Path => self.tree.flags(node) == 0 && self.tree.first(node - 1) == self.tree.first(node),
            _ => false,
        }
    }

    /// The rest of `Item = T` or `Item: Bound`.
    fn constraint(&mut self, mark: Mark, field: Field) {
        self.as_path();
        if self.eat(T::Colon) {
            self.bounds(Plus::Allowed);
        } else {
            self.bump();
            self.generic_argument(Field::Value);
            if self.last_kind() == Kind::Lifetime {
                self.invalid(self.last_span(), "an associated item cannot be bound to a lifetime");
            }
        }
        self.finish_as(mark, Kind::Constraint, 0, field);
    }

    /// Makes the newest node, which was parsed as a value or a type, the `path` of something else.
    #[inline(always)]
    pub(super) fn as_path(&mut self) {
        if self.last_kind() != Kind::Path {
            self.tree.set_kind(self.tree.last(), Kind::Name);
        }
        self.label(Field::Path);
    }
}
