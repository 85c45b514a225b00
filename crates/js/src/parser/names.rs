//! Names, and the rules on where a word can be one.

use std::borrow::Cow;

use plaice_syntax::{Cursor, Span};

use super::{Context, Parser};
use crate::grammar::AMBIENT;
use crate::lexer::TokenKind as T;
use crate::literal::decode_name;
use crate::{Field, Goal, Kind};

impl<'a> Parser<'a> {
    pub(super) fn name_at(&self, span: Span) -> Cow<'a, str> {
        decode_name(&self.text()[span])
    }

    fn word_kind(&self, span: Span) -> T {
        let name = self.name_at(span);
        if name.is_empty() { T::Identifier } else { T::of_word(name.as_bytes(), (0..name.len()).into()) }
    }

    /// A word of any kind, as after a `.`.
    #[inline(always)]
    pub(super) fn word(&mut self, field: Field) {
        if self.token.kind.is_word() { self.leaf(Kind::Name, field) } else { self.missing(Kind::Name, field, "a name") }
    }

    /// A word that can be a variable's name here, as a node of `kind`.
    #[inline(always)]
    pub(super) fn name(&mut self, kind: Kind, field: Field) {
        if self.token.kind.is_plain_name() { self.leaf(kind, field) } else { self.restricted_name(kind, field) }
    }

    #[inline(never)]
    fn restricted_name(&mut self, kind: Kind, field: Field) {
        if !self.token.kind.is_name() {
            return self.missing(kind, field, "a name");
        }
        self.leaf(kind, field);
        self.check_name(self.tree.last());
    }

    #[inline(always)]
    pub(super) fn binding_name(&mut self, field: Field) {
        self.name(Kind::BindingIdentifier, field);
        if self.context.has(Context::AMBIENT) {
            self.tree.add_flags(self.tree.last(), AMBIENT);
        } else {
            self.check_target_name(self.tree.last());
        }
    }

    /// Checks that the word of a node can be a variable's name here.
    pub(super) fn check_name(&mut self, node: u32) {
        let span = self.tree.span(node);
        let is_reserved = match self.word_kind(span) {
            kind if kind.is_plain_name() => return,
            T::Arguments if self.context.has(Context::NO_ARGUMENTS) && self.tree.kind(node) == Kind::Identifier => {
                return self.invalid(span, "`arguments` is not allowed in a field's value or a static block");
            }
            T::Arguments | T::Eval => false,
            T::Await => {
                self.evidence.is_sloppy = true;
                if !self.context.has(Context::IN_FUNCTION) && self.goal == Goal::Detect {
                    // What is wrong after it in a script may be right in a module.
                    self.evidence.has_top_level_await = true;
                    self.lexer.input.mute();
                }
                self.context.has(Context::AWAIT | Context::NO_AWAIT) || self.goal == Goal::Module
            }
            T::Yield if self.context.has(Context::YIELD) => true,
            kind if kind.is_name() => {
                if !self.context.has(Context::AMBIENT) {
                    self.sloppy_only(span, &format!("`{}` as a name", self.name_at(span)));
                }
                false
            }
            _ => true,
        };
        self.last_restricted_name = Some(node);
        if is_reserved && !(self.context.has(Context::AMBIENT) && self.word_kind(span) == T::Await) {
            self.invalid(span, format!("`{}` is a keyword here, and cannot be a name", self.name_at(span)));
        }
    }

    /// Checks that the name of a node can be declared or assigned to.
    #[inline(always)]
    pub(super) fn check_target_name(&mut self, node: u32) {
        if self.last_restricted_name >= Some(node) {
            let span = self.tree.span(node);
            if matches!(self.word_kind(span), T::Eval | T::Arguments) {
                self.sloppy_only(span, &format!("declaring or assigning to `{}`", self.name_at(span)));
            }
        }
    }

    /// Calls `check` for each name that is declared from the node `first` on, outside default values and types.
    pub(super) fn for_each_bound_name(&mut self, first: u32, end: u32, mut check: impl FnMut(&mut Self, u32)) {
        let mut node = end;
        while node > first {
            node -= 1;
            match self.tree.field(node) {
                Field::Key | Field::Right | Field::Init | Field::Decorators | Field::TypeAnnotation => {
                    node = self.tree.first(node)
                }
                Field::TypeParameters | Field::ReturnType => node = self.tree.first(node),
                _ if self.tree.kind(node) == Kind::BindingIdentifier => check(self, node),
                _ => {}
            }
        }
    }

    /// `let` and `const` cannot declare `let`.
    #[inline(always)]
    pub(super) fn check_lexical_names(&mut self, first: u32) {
        if self.last_restricted_name >= Some(first) {
            self.for_each_bound_name(first, self.tree.next_index(), |parser, node| {
                let span = parser.tree.span(node);
                if parser.word_kind(span) == T::Let && !parser.is_strict() {
                    parser.invalid(span, "`let` cannot be the name of a `let`, `const` or `using`");
                }
            });
        }
    }

    /// A number or string, which in strict code cannot be in the old octal forms.
    #[inline(always)]
    pub(super) fn literal(&mut self, kind: Kind, field: Field) {
        if self.lexer.legacy_end == self.token.span.end {
            self.sloppy_only(self.token.span, "a number with a leading zero, or an octal escape,");
        }
        self.leaf(kind, field);
    }

    pub(super) fn string(&mut self, field: Field) {
        if self.at(T::String) {
            self.literal(Kind::StringLiteral, field)
        } else {
            self.missing(Kind::StringLiteral, field, "a string")
        }
    }

    /// The name of a member. Returns whether it is computed.
    #[inline(always)]
    pub(super) fn key(&mut self, field: Field) -> bool {
        match self.kind() {
            T::String => self.literal(Kind::StringLiteral, field),
            T::Number => self.literal(Kind::NumberLiteral, field),
            T::BigInt => self.leaf(Kind::BigIntLiteral, field),
            T::OpenBracket => {
                self.delimited(T::OpenBracket, "`]`", |parser| parser.assignment(field));
                return true;
            }
            _ => self.word(field),
        }
        false
    }

    /// Whether the newest node is a key that is not computed and means `name`.
    #[inline(always)]
    pub(super) fn last_key_is(&self, name: &str) -> bool {
        let span = self.last_span();
        span.len() as usize >= name.len()
            && match self.text().as_bytes()[span.start as usize] {
                b'"' | b'\'' => crate::literal::string_value(&self.text()[span]) == name,
                first => (first == name.as_bytes()[0] || first == b'\\') && self.name_at(span) == name,
            }
    }
}
