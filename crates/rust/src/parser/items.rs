//! Items other than functions and macros.

use plaice_syntax::{Cursor, Element, Mark, Recover, TopLevel};

use super::Parser;
use super::paths::{PATH_START, PathStyle};
use super::types::{Plus, TYPE_START};
use crate::grammar::{
    AUTO, CONST, DEFAULT, FINAL, GLOB, GLOBAL, GROUP, INLINE, MUT, NEGATIVE, SAFE, TUPLE, UNIT, UNSAFE,
};
use crate::lexer::{TokenKind as T, TokenSet};
use crate::{Field, Kind};

/// What an item stands in, which decides the kinds of item that are allowed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    File,
    Module,
    Block,
    Trait,
    Impl,
    Extern,
}

/// Keywords that can start an item.
static ITEM_KEYWORDS: TokenSet = TokenSet::of(&[
    T::Fn,
    T::Struct,
    T::Enum,
    T::Trait,
    T::Impl,
    T::Mod,
    T::Type,
    T::Macro,
])
.and(&[T::Extern, T::Pub, T::Final, T::Use, T::Const, T::Static, T::Unsafe, T::Async, T::Gen]);

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn attributed_item(&mut self, owner: Owner) {
        let mark = self.mark();
        self.outer_attributes();
        self.item(mark, owner);
        self.label(Field::Items);
    }

    /// `{ #![inner] items }`
    fn item_body(&mut self, owner: Owner) {
        self.before_last_braces();
        self.delimited(T::OpenBrace, "`}`", |parser| {
            parser.inner_attributes();
            parser.elements(Element::Member, |parser| parser.attributed_item(owner));
        });
    }

    /// Whether a statement that starts here is an item.
    #[inline(always)]
    pub(super) fn at_item(&mut self) -> bool {
        if self.at(T::Identifier) {
            let next = self.peek(1);
            return (next.is_word() || matches!(next, T::Bang | T::Less)) && self.at_contextual_item();
        }
        self.at_any(&ITEM_KEYWORDS)
            && match self.kind() {
                T::Async | T::Gen => self.at_function(),
                T::Unsafe => self.peek(1) != T::OpenBrace,
                T::Const => self.peek(1) != T::OpenBrace && !self.at_closure(),
                T::Static | T::Use => !matches!(self.peek(1), T::Or | T::OrOr | T::Move | T::Use),
                _ => true,
            }
    }

    /// Whether the current name is a keyword that starts an item here.
    fn at_contextual_item(&mut self) -> bool {
        match (self.token_text(), self.peek(1)) {
            ("macro_rules", T::Bang) => self.peek(2).is_word(),
            ("union", T::Identifier) | ("auto", T::Trait) | ("safe", T::Static | T::Fn | T::Extern) => true,
            ("default", next) => next.is_word() && next != T::As,
            ("reuse", T::Less) => self.peek(3) == T::As,
            ("reuse", next) => next.is_segment(),
            _ => false,
        }
    }

    /// An item, whose attributes began at `mark`.
    pub(super) fn item(&mut self, mark: Mark, owner: Owner) {
        let start = self.token.span;
        let is_public = self.optional_visibility(false);
        let specialization = if self.at_word("default") && self.at_contextual_item() {
            self.eat_flag(T::Identifier, DEFAULT)
        } else {
            self.eat_flag(T::Final, FINAL)
        };
        let keyword = self.token.span;
        self.item_after_modifiers(mark, specialization, is_public, owner);

        let kind = self.last_kind();
        let is_member = matches!(kind, Kind::Function | Kind::TypeAlias | Kind::MacroCall | Kind::Error);
        match owner {
            Owner::Trait | Owner::Impl if !is_member && !matches!(kind, Kind::Const | Kind::Delegation) => {
                self.invalid(keyword, "a trait or an impl can hold only functions, constants, types and macro calls");
            }
            Owner::Extern if !is_member && kind != Kind::Static => {
                self.invalid(keyword, "an extern block can hold only functions, statics, types and macro calls");
            }
            _ if specialization != 0
                && !matches!(kind, Kind::Function | Kind::TypeAlias | Kind::Const | Kind::Impl) =>
            {
                self.invalid(start, "only functions, constants, types and impls can be `default` or `final`");
            }
            _ => {}
        }
    }

    fn item_after_modifiers(&mut self, mark: Mark, specialization: u8, is_public: bool, owner: Owner) {
        match self.kind() {
            T::Fn => self.function(mark, specialization, owner),
            T::Use => self.use_item(mark),
            T::Struct => self.struct_item(mark, Kind::Struct),
            T::Enum => self.enum_item(mark),
            T::Type if self.peek(1) != T::Const => self.type_alias(mark, specialization),
            T::Const if self.peek(1) == T::OpenBrace => {
                self.bump();
                self.before_last_braces();
                self.branch(Field::Body);
                self.finish(mark, Kind::ConstBlock);
            }
            T::Impl if self.at_impl_restriction() => self.restricted_trait(mark),
            T::Macro => self.macro_definition(mark),
            T::Extern if self.peek(1) == T::Crate => self.extern_crate(mark),
            T::Identifier if self.at_contextual_item() => match self.token_text() {
                "macro_rules" if !is_public => self.macro_rules(mark),
                "union" => self.struct_item(mark, Kind::Union),
                "reuse" => self.delegation(mark),
                _ => self.qualified_item(mark, specialization, owner),
            },
            _ if self.at_any(&PATH_START)
                && !is_public
                && matches!(self.peek(1), T::Bang | T::PathSeparator | T::Identifier) =>
            {
                self.macro_item(mark);
            }
            _ => self.qualified_item(mark, specialization, owner),
        }
    }

    /// The items that can follow `const`, `unsafe` and the like.
    fn qualified_item(&mut self, mark: Mark, specialization: u8, owner: Owner) {
        if !self.is_stopped() && self.at_function() {
            return self.function(mark, specialization, owner);
        }
        let is_const_item = self.at(T::Const) && !matches!(self.peek(1), T::Impl | T::Trait | T::Unsafe);
        if self.eat(T::Type) || (is_const_item && !(self.peek_word(1, "auto") && self.peek(2) == T::Trait)) {
            return self.const_item(mark, specialization);
        }
        let constness = self.eat_flag(T::Const, CONST);
        let safety = if self.at_word("safe") && self.peek(1) == T::Static {
            self.eat_flag(T::Identifier, SAFE)
        } else {
            self.eat_flag(T::Unsafe, UNSAFE)
        };
        match self.kind() {
            T::Impl => self.impl_item(mark, constness | safety | (specialization & DEFAULT)),
            _ if self.at_trait() => self.trait_item(mark, constness | safety, false),
            T::Static if constness == 0 => self.static_item(mark, safety),
            T::Mod if constness == 0 => self.module(mark, safety),
            T::Extern if constness == 0 => {
                self.optional_abi();
                self.item_body(Owner::Extern);
                self.finish_with(mark, Kind::ExternBlock, safety);
            }
            _ => {
                self.expected_item();
                self.finish(mark, Kind::Error);
            }
        }
    }

    /// `pub`, `pub(crate)`, `pub(in a::b)`. Before a type, other parentheses start that type.
    #[inline(always)]
    fn optional_visibility(&mut self, is_before_type: bool) -> bool {
        let mark = self.mark();
        if !self.eat(T::Pub) {
            return false;
        }
        if self.at(T::OpenParen) && (!is_before_type || self.peek(1) == T::In || self.at_keyword_reach()) {
            self.reach();
        }
        self.finish_as(mark, Kind::Visibility, 0, Field::Visibility);
        true
    }

    /// `(crate)`, `(in a::b)`
    fn reach(&mut self) {
        let is_keyword = self.at_keyword_reach();
        self.delimited(T::OpenParen, "`)`", |parser| {
            if !is_keyword && !parser.eat(T::In) {
                parser.expected("`crate`, `self`, `super` or `in`");
            }
            parser.path(PathStyle::Module, Field::Path);
        });
    }

    fn at_keyword_reach(&mut self) -> bool {
        matches!(self.peek(1), T::Crate | T::SelfValue | T::Super) && self.peek(2) == T::CloseParen
    }

    /// `impl(crate)`, `mut(in a::b)`
    fn restriction(&mut self) {
        let mark = self.mark();
        self.bump();
        self.reach();
        self.finish_as(mark, Kind::Restriction, 0, Field::Restriction);
    }

    /// Whether this `impl` restricts a trait. `impl (self) {}` is for a type in parentheses.
    fn at_impl_restriction(&mut self) -> bool {
        self.peek(1) == T::OpenParen
            && (self.peek(2) == T::In
                || self.peek(3) == T::CloseParen
                    && (matches!(self.peek(4), T::Trait | T::Const | T::Unsafe) || self.peek_word(4, "auto")))
    }

    /// `#[attribute] pub mut(crate)`
    #[inline(always)]
    fn field_head(&mut self, is_before_type: bool) {
        self.outer_attributes();
        self.optional_visibility(is_before_type);
        if self.at(T::Mut) && self.peek(1) == T::OpenParen {
            self.restriction();
        }
    }

    fn use_item(&mut self, mark: Mark) {
        self.bump();
        self.macros.imports_from_std = false;
        self.use_tree(Field::Value);
        self.expect(T::Semicolon);
        self.finish(mark, Kind::Use);
    }

    /// `a::b as c`, `a::*`, `a::{b, c}`, `{a, b}`
    fn use_tree(&mut self, field: Field) {
        let mark = self.mark();
        let is_rooted = self.at(T::PathSeparator) && matches!(self.peek(1), T::Star | T::OpenBrace);
        let flags = if is_rooted || matches!(self.token.kind, T::Star | T::OpenBrace) {
            self.eat_flag(T::PathSeparator, GLOBAL) | self.glob_or_group()
        } else {
            self.path(PathStyle::Module, Field::Path);
            self.note_import(mark);
            self.use_tree_end()
        };
        self.finish_as(mark, Kind::UseTree, flags, field);
    }

    fn use_tree_end(&mut self) -> u8 {
        if self.eat(T::PathSeparator) {
            return self.glob_or_group();
        }
        if self.eat(T::As) {
            self.replace_macro(self.token.span);
            self.name_or_underscore(Field::Alias);
        }
        0
    }

    fn glob_or_group(&mut self) -> u8 {
        if self.eat(T::Star) {
            return GLOB;
        }
        self.list(T::OpenBrace, |parser| parser.use_tree(Field::Trees));
        GROUP
    }

    /// `reuse Trait::{a, b} { self.0 }`
    fn delegation(&mut self, mark: Mark) {
        self.bump();
        let tree = self.mark();
        self.path_or(Kind::Name, PathStyle::Delegation);
        self.label(Field::Path);
        let flags = self.use_tree_end();
        self.finish_as(tree, Kind::UseTree, flags, Field::Value);
        if !self.eat(T::Semicolon) {
            self.branch(Field::Body);
        }
        self.finish(mark, Kind::Delegation);
    }

    fn extern_crate(&mut self, mark: Mark) {
        self.bump();
        self.bump();
        if self.at(T::SelfValue) {
            self.leaf(Kind::Name, Field::Name)
        } else {
            self.name(Field::Name)
        }
        if self.eat(T::As) {
            self.name_or_underscore(Field::Alias);
        }
        self.expect(T::Semicolon);
        self.finish(mark, Kind::ExternCrate);
    }

    fn module(&mut self, mark: Mark, mut flags: u8) {
        self.bump();
        self.name(Field::Name);
        if self.at(T::OpenBrace) {
            self.item_body(Owner::Module);
            flags |= INLINE;
        } else if !self.eat(T::Semicolon) {
            self.expected("`;` or `{`");
        }
        self.finish_with(mark, Kind::Module, flags);
    }

    fn const_item(&mut self, mark: Mark, flags: u8) {
        self.bump();
        self.name_or_underscore(Field::Name);
        self.optional_generics();
        self.type_and_value();
        self.optional_where_clause(Field::WhereClause);
        self.expect(T::Semicolon);
        self.finish_with(mark, Kind::Const, flags);
    }

    fn static_item(&mut self, mark: Mark, safety: u8) {
        self.bump();
        let flags = safety | self.eat_flag(T::Mut, MUT);
        self.name(Field::Name);
        self.type_and_value();
        self.expect(T::Semicolon);
        self.finish_with(mark, Kind::Static, flags);
    }

    /// `: T = value`, where the value may be left out.
    fn type_and_value(&mut self) {
        self.expect(T::Colon);
        self.ty(Field::Ty);
        self.optional_value();
    }

    fn optional_value(&mut self) {
        if self.eat(T::Equal) {
            self.expression(Field::Value);
        }
    }

    /// The keyword, the name and the generics that most items start with.
    fn item_head(&mut self) {
        self.bump();
        self.name(Field::Name);
        self.optional_generics();
    }

    fn type_alias(&mut self, mark: Mark, flags: u8) {
        self.item_head();
        if self.eat(T::Colon) {
            self.bounds(Plus::Allowed);
        }
        self.optional_where_clause(Field::WhereClause);
        if self.eat(T::Equal) {
            self.ty(Field::Ty);
        }
        self.optional_where_clause(Field::Tail);
        self.expect(T::Semicolon);
        self.finish_with(mark, Kind::TypeAlias, flags);
    }

    /// A struct or a union.
    fn struct_item(&mut self, mark: Mark, kind: Kind) {
        self.item_head();
        let has_where_clause = self.optional_where_clause(Field::WhereClause);
        if kind == Kind::Union || self.at(T::OpenBrace) {
            self.before_last_braces();
            self.named_fields();
            return self.finish(mark, kind);
        }
        let flags = if has_where_clause { UNIT } else { self.variant_fields() };
        if flags == TUPLE {
            self.optional_where_clause(Field::WhereClause);
        }
        if !self.eat(T::Semicolon) {
            self.expected(if flags == TUPLE { "`;`" } else { "`{`, `(` or `;`" });
        }
        self.finish_with(mark, kind, flags);
    }

    /// `{ a: A }`, `(A)` or nothing. Returns the flag for which it was.
    fn variant_fields(&mut self) -> u8 {
        if self.at(T::OpenBrace) {
            self.named_fields();
            return 0;
        }
        if !self.at(T::OpenParen) {
            return UNIT;
        }
        self.list(T::OpenParen, |parser| {
            let mark = parser.mark();
            parser.field_head(true);
            parser.ty(Field::Ty);
            parser.optional_value();
            parser.finish_as(mark, Kind::FieldDefinition, 0, Field::Fields);
        });
        TUPLE
    }

    fn named_fields(&mut self) {
        self.list(T::OpenBrace, |parser| {
            let mark = parser.mark();
            parser.field_head(false);
            let flags = parser.eat_flag(T::Unsafe, UNSAFE);
            parser.name(Field::Name);
            parser.type_and_value();
            parser.finish_as(mark, Kind::FieldDefinition, flags, Field::Fields);
        });
    }

    fn enum_item(&mut self, mark: Mark) {
        self.item_head();
        self.optional_where_clause(Field::WhereClause);
        self.before_last_braces();
        self.list(T::OpenBrace, |parser| {
            let mark = parser.mark();
            parser.outer_attributes();
            parser.optional_visibility(false);
            parser.name(Field::Name);
            let flags = parser.variant_fields();
            parser.optional_value();
            parser.finish_as(mark, Kind::Variant, flags, Field::Variants);
        });
        self.finish(mark, Kind::Enum);
    }

    fn at_trait(&mut self) -> bool {
        self.at(T::Trait) || (self.at_word("auto") && self.peek(1) == T::Trait)
    }

    fn restricted_trait(&mut self, mark: Mark) {
        self.restriction();
        let flags = self.eat_flag(T::Const, CONST) | self.eat_flag(T::Unsafe, UNSAFE);
        if self.at_trait() {
            return self.trait_item(mark, flags, true);
        }
        self.expected("`trait`");
        self.finish(mark, Kind::Error);
    }

    fn trait_item(&mut self, mark: Mark, mut flags: u8, is_restricted: bool) {
        flags |= self.eat_flag(T::Identifier, AUTO);
        self.item_head();
        if flags & !CONST == 0 && !is_restricted && self.eat(T::Equal) {
            self.bounds(Plus::Allowed);
            self.optional_where_clause(Field::WhereClause);
            self.expect(T::Semicolon);
            return self.finish_with(mark, Kind::TraitAlias, flags);
        }
        if self.eat(T::Colon) {
            self.bounds(Plus::Allowed);
        }
        self.optional_where_clause(Field::WhereClause);
        self.item_body(Owner::Trait);
        self.finish_with(mark, Kind::Trait, flags);
    }

    fn impl_item(&mut self, mark: Mark, mut flags: u8) {
        let keyword = self.token.span;
        self.bump();
        if self.starts_generics(0) {
            self.optional_generics();
        }
        flags |= self.eat_flag(T::Const, CONST);
        // `impl ! {}` is for the never type.
        if TYPE_START.contains(self.peek(1)) {
            flags |= self.eat_flag(T::Bang, NEGATIVE);
        }
        let is_qualified = matches!(self.token.kind, T::Less | T::ShiftLeft);
        self.ty(Field::Ty);
        if self.eat(T::For) {
            if is_qualified || !matches!(self.last_kind(), Kind::TypeName | Kind::Path) {
                self.invalid(self.last_span(), "expected a trait, found a type");
            }
            self.label(Field::TraitPath);
            if self.at(T::DotDot) { self.variadic(Field::Ty) } else { self.ty(Field::Ty) }
        } else if flags & !CONST != 0 && matches!(self.token.kind, T::Where | T::OpenBrace) {
            self.invalid(keyword, "an impl with no trait cannot be `unsafe`, `default` or negative");
        }
        self.optional_where_clause(Field::WhereClause);
        self.item_body(Owner::Impl);
        self.finish_with(mark, Kind::Impl, flags);
    }
}
