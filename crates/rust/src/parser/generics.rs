//! Generic parameters, bounds and `where` clauses.

use plaice_syntax::{Cursor, Mark};

use super::Parser;
use super::paths::{PATH_START, PathStyle};
use super::types::{Plus, TYPE_START};
use crate::grammar::{ASYNC, CONST, MAYBE, MAYBE_CONST, NEGATIVE, PARENTHESIZED};
use crate::lexer::{TokenKind as T, TokenSet};
use crate::{Field, Kind};

pub(super) static BOUND_START: TokenSet =
    PATH_START.and(&[T::Lifetime, T::Question, T::Bang, T::Tilde, T::For, T::OpenParen, T::Const, T::Async, T::Use]);

impl Parser<'_> {
    /// A lifetime or a label.
    pub(super) fn lifetime(&mut self, field: Field) {
        let (span, name) = (self.token.span, &self.token_text()[1..]);
        self.leaf(Kind::Lifetime, field);
        let kind = T::table(self.edition).get(name.as_bytes(), (0..name.len()).into());
        let is_allowed = field != Field::Label && matches!(kind, T::Static | T::Underscore);
        if kind >= T::Underscore && !is_allowed {
            self.invalid(span, format!("`'{name}` is not a valid name, since `{name}` is a keyword"));
        }
    }

    /// `<'a, T: Bound = Default, const N: usize>`, if it is there.
    #[inline(always)]
    pub(super) fn optional_generics(&mut self) {
        if self.at(T::Less) {
            self.generics(self.mark(), Field::Generics);
        }
    }

    /// `for<'a>`, if it is there.
    #[inline(always)]
    pub(super) fn optional_binder(&mut self) -> bool {
        let mark = self.mark();
        let found = self.eat(T::For);
        if found {
            self.generics(mark, Field::Binder);
        }
        found
    }

    pub(super) fn generics(&mut self, mark: Mark, field: Field) {
        self.angle_list(Self::generic_parameter);
        self.finish_as(mark, Kind::Generics, 0, field);
    }

    fn generic_parameter(&mut self) {
        let mark = self.mark();
        self.outer_attributes();
        let kind = if self.at(T::Lifetime) {
            self.lifetime(Field::Name);
            if self.eat(T::Colon) {
                self.lifetime_bounds();
            }
            Kind::LifetimeParameter
        } else if self.eat(T::Const) {
            self.name(Field::Name);
            self.expect(T::Colon);
            self.ty(Field::Ty);
            if self.eat(T::Equal) {
                if self.at(T::Identifier) {
                    self.leaf(Kind::TypeName, Field::Value);
                } else {
                    self.const_argument(Field::Value, "a literal, a name or a block");
                }
            }
            Kind::ConstParameter
        } else {
            self.name(Field::Name);
            if self.eat(T::Colon) {
                self.bounds(Plus::Allowed);
            }
            if self.eat(T::Equal) {
                self.ty(Field::Value);
            }
            Kind::TypeParameter
        };
        self.finish_as(mark, kind, 0, Field::Parameters);
    }

    /// Whether the `<` at this distance starts generic parameters, and not a path such as `<T as Trait>::A`.
    pub(super) fn starts_generics(&mut self, distance: usize) -> bool {
        self.peek(distance) == T::Less
            && match self.peek(distance + 1) {
                T::Pound | T::OuterDoc | T::Greater | T::Const => true,
                kind if kind == T::Lifetime || kind.is_word() => {
                    matches!(self.peek(distance + 2), T::Greater | T::Comma | T::Colon | T::Equal)
                }
                _ => false,
            }
    }

    #[inline(always)]
    pub(super) fn optional_where_clause(&mut self, field: Field) -> bool {
        let found = self.at(T::Where);
        if found {
            self.where_clause(field);
        }
        found
    }

    fn where_clause(&mut self, field: Field) {
        let mark = self.mark();
        self.bump();
        if self.starts_generics(0) {
            self.expected("a type or a lifetime");
        }
        while self.at_any(&TYPE_START) || self.at_attribute() {
            self.predicate();
            if !self.eat(T::Comma) {
                break;
            }
        }
        self.finish_as(mark, Kind::WhereClause, 0, field);
    }

    fn predicate(&mut self) {
        let mark = self.mark();
        self.outer_attributes();
        if self.at(T::Lifetime) && !matches!(self.peek(1), T::Plus | T::PlusEqual) {
            self.lifetime(Field::Left);
            self.expect(T::Colon);
            self.lifetime_bounds();
        } else {
            self.optional_binder();
            self.ty(Field::Left);
            if self.eat(T::Equal) || self.eat(T::EqualEqual) {
                self.ty(Field::Right);
            } else {
                self.expect(T::Colon);
                self.bounds(Plus::Allowed);
            }
        }
        self.finish_as(mark, Kind::Predicate, 0, Field::Predicates);
    }

    /// `'a + 'b +`
    fn lifetime_bounds(&mut self) {
        while self.at(T::Lifetime) {
            self.lifetime(Field::Bounds);
            if !self.eat_part(T::Plus) {
                break;
            }
        }
    }

    /// `A + 'a + ?Sized +`, or nothing. Returns whether there was a `+`.
    pub(super) fn bounds(&mut self, plus: Plus) -> bool {
        let mut has_plus = false;
        while self.at_any(&BOUND_START) || self.at_maybe_const() {
            self.bound();
            if plus == Plus::Forbidden || !self.eat_part(T::Plus) {
                break;
            }
            has_plus = true;
        }
        has_plus
    }

    fn at_maybe_const(&mut self) -> bool {
        self.at(T::OpenBracket) && self.peek(1) == T::Const && self.peek(2) == T::CloseBracket
    }

    fn bound(&mut self) {
        let mark = self.mark();
        let (kind, flags) = match self.kind() {
            T::Lifetime => return self.lifetime(Field::Bounds),
            // use<'a, T>
            T::Use => {
                self.bump();
                self.angle_list(|parser| match parser.token.kind {
                    T::Lifetime => parser.lifetime(Field::Arguments),
                    T::Identifier | T::SelfType => parser.leaf(Kind::TypeName, Field::Arguments),
                    _ => parser.expected("a lifetime or a name"),
                });
                (Kind::UseBound, 0)
            }
            T::OpenParen => (Kind::TraitBound, PARENTHESIZED | self.delimited(T::OpenParen, "`)`", Self::trait_bound)),
            _ => (Kind::TraitBound, self.trait_bound()),
        };
        self.finish_as(mark, kind, flags, Field::Bounds);
    }

    /// The parts of `for<'a> [const] async ?Trait`. Returns its flags.
    fn trait_bound(&mut self) -> u8 {
        let start = self.token.span.start;
        let has_binder = self.optional_binder();
        let mut flags = if self.at_maybe_const() {
            (0..3).for_each(|_| self.bump());
            MAYBE_CONST
        } else if self.eat(T::Tilde) {
            self.expect(T::Const);
            MAYBE_CONST
        } else {
            self.eat_flag(T::Const, CONST)
        };
        flags |= self.eat_flag(T::Async, ASYNC);
        if matches!(self.token.kind, T::Question | T::Bang) {
            let polarity = if self.at(T::Question) { MAYBE } else { NEGATIVE };
            self.bump();
            if has_binder || flags != 0 {
                self.invalid(self.span_from(start), "a bound with `?` or `!` can have no other modifier");
            }
            flags |= polarity;
        }
        self.path(PathStyle::Type, Field::Path);
        flags
    }
}
