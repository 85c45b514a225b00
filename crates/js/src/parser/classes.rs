//! Classes, their private names, and decorators.

use plaice_syntax::{Cursor, Element, Mark, Nested, Recover, TopLevel};

use super::functions::Method;
use super::statements::Place;
use super::suffixes::Suffixes;
use super::{Context, Parser};
use crate::grammar::{ABSTRACT, ACCESSOR, COMPUTED, CONSTRUCTOR, DEFINITE, GETTER, OPTIONAL, SETTER, STATIC};
use crate::lexer::TokenKind as T;
use crate::{Field, Kind};

/// The declaration of a private name.
#[derive(Clone, Copy)]
pub(super) struct Private {
    node: u32,
    /// `STATIC`, `GETTER` and `SETTER`
    flags: u8,
}

/// What a class has shown so far.
struct Class {
    has_super_class: bool,
    has_constructor: bool,
}

impl Parser<'_> {
    pub(super) fn decorators(&mut self) {
        while self.at(T::At) {
            let mark = self.mark();
            self.bump();
            if !self.token.kind.is_name() && !self.at(T::OpenParen) {
                self.expected("a name or `(`");
            }
            self.nested(|parser| parser.left_hand_side(Suffixes::Decorator, Field::Expression));
            self.finish_as(mark, Kind::Decorator, 0, Field::Decorators);
        }
    }

    pub(super) fn class_expression(&mut self, mark: Mark) {
        self.decorators();
        self.class(false, false);
        self.finish(mark, Kind::ClassExpression);
    }

    /// From any `abstract` on. Decorators began at `mark`.
    pub(super) fn class_declaration(&mut self, mark: Mark, mut flags: u8, needs_name: bool) {
        if self.is_typescript {
            flags |= self.eat_flag(T::Abstract, ABSTRACT);
        }
        self.class(true, needs_name);
        self.finish_with(mark, Kind::ClassDeclaration, flags);
    }

    fn class(&mut self, is_declaration: bool, needs_name: bool) {
        self.expect(T::Class);
        self.with_context(self.context | Context::STRICT, |parser| {
            let is_heritage = parser.at(T::Implements) && parser.is_typescript && parser.peek().is_name();
            if needs_name || (parser.token.kind.is_name() && !is_heritage) {
                parser.binding_name(Field::Id);
            }
            parser.optional_type_parameters();
            let has_super_class = parser.eat(T::Extends);
            if has_super_class {
                parser.nested(|parser| parser.left_hand_side(Suffixes::NoUpdate, Field::SuperClass));
            }
            if parser.is_typescript && parser.eat(T::Implements) {
                parser.heritage(Field::Implements);
            }
            if is_declaration {
                parser.before_last_braces();
            }
            parser.class_body(&mut Class { has_super_class, has_constructor: false });
        });
    }

    fn class_body(&mut self, class: &mut Class) {
        let mark = self.mark();
        let (declared, used) = (self.lists.declared_privates.len(), self.lists.used_privates.len());
        let (is_outermost, errors) = (!self.context.has(Context::IN_CLASS), self.tree.errors.len());
        self.with_context(self.context.without(Context::IN_CASE) | Context::IN_CLASS, |parser| {
            parser.delimited(T::OpenBrace, "`}`", |parser| {
                parser.elements(Element::Member, |parser| {
                    if !parser.eat(T::Semicolon) {
                        parser.class_member(class);
                    }
                });
            });
        });
        self.finish_as(mark, Kind::ClassBody, 0, Field::Body);
        if self.tree.errors.len() > errors {
            // A declaration may have been skipped.
            self.lists.used_privates.truncate(used);
        }
        if self.lists.declared_privates.len() > declared || self.lists.used_privates.len() > used {
            self.resolve_privates(declared, used, is_outermost);
        }
    }

    pub(super) fn private_reference(&mut self, field: Field) {
        self.leaf(Kind::PrivateName, field);
        if self.context.has(Context::IN_CLASS) {
            self.lists.used_privates.push(self.tree.last());
        } else {
            self.invalid(self.last_span(), "a private name is allowed only in a class");
        }
    }

    /// Checks the private names of a class that has ended. Uses that it does not declare are left to the class outside.
    fn resolve_privates(&mut self, declared: usize, used: usize, is_outermost: bool) {
        let own = self.lists.declared_privates.split_off(declared);
        let mut own: Vec<_> = own
            .into_iter()
            .map(|private| (self.name_at(self.tree.span(private.node)), private.node, private.flags))
            .collect();
        own.sort_unstable();
        for same in own.chunk_by(|a, b| a.0 == b.0) {
            let is_pair = matches!(same, [a, b] if a.2 ^ b.2 == GETTER | SETTER);
            if let [_, .., (name, node, _)] = same
                && !is_pair
            {
                self.invalid(self.tree.span(*node), format!("`{name}` is declared twice"));
            }
        }
        for node in self.lists.used_privates.split_off(used) {
            let name = self.name_at(self.tree.span(node));
            match own.binary_search_by(|declared| declared.0.cmp(&name)) {
                Ok(_) => {}
                Err(_) if is_outermost => {
                    self.invalid(self.tree.span(node), format!("no class around this declares `{name}`"))
                }
                Err(_) => self.lists.used_privates.push(node),
            }
        }
    }

    /// `static`, `accessor` and TypeScript's modifiers. Returns the flags of the first two.
    fn member_modifiers(&mut self) -> u8 {
        let mut flags = 0;
        let mut seen = Vec::new();
        loop {
            let modifier = self.token;
            let next = match modifier.kind {
                T::Static if flags & STATIC == 0 => self.peek(),
                T::Accessor if flags & ACCESSOR == 0 => self.peek_on_line(),
                T::Public | T::Private | T::Protected | T::Readonly | T::Override | T::Declare | T::Abstract
                    if self.is_typescript =>
                {
                    self.peek_on_line()
                }
                _ => return flags,
            };
            if !(Self::starts_key(next) || next == T::Star || (next == T::OpenBrace && modifier.kind == T::Static)) {
                return flags;
            }
            if matches!(modifier.kind, T::Static | T::Accessor) {
                flags |= self.eat_flag(T::Static, STATIC)
                    | if modifier.kind == T::Accessor { self.eat_flag(T::Accessor, ACCESSOR) } else { 0 };
                continue;
            }
            let class = if matches!(modifier.kind, T::Private | T::Protected) { T::Public } else { modifier.kind };
            if seen.contains(&class) {
                self.invalid(modifier.span, "the member has such a modifier already");
            }
            seen.push(class);
            self.leaf(Kind::Modifier, Field::Modifiers);
        }
    }

    fn class_member(&mut self, class: &mut Class) {
        let mark = self.mark();
        let (mut flags, mut method) = (0, Method::default());
        if !self.at(T::Identifier) {
            self.decorators();
            flags = self.member_modifiers();
            if flags == STATIC && self.at(T::OpenBrace) {
                return self.static_block(mark);
            }
            if self.is_typescript && self.at_index_signature() {
                self.index_signature();
                return self.finish_as(mark, Kind::IndexSignature, flags & STATIC, Field::Members);
            }
            method = self.method_prefix();
        }

        let is_private = self.at(T::PrivateName);
        if is_private {
            self.leaf(Kind::PrivateName, Field::Key);
        } else if self.key(Field::Key) {
            flags |= COMPUTED;
        }
        let (key, key_span) = (self.tree.last(), self.last_span());
        let is_constructor =
            flags & COMPUTED == 0 && self.last_key_is(if is_private { "#constructor" } else { "constructor" });
        if flags & (STATIC | COMPUTED) == STATIC && self.last_key_is("prototype") && !self.context.has(Context::AMBIENT)
        {
            self.invalid(key_span, "a static member cannot be named `prototype`");
        }
        if self.is_typescript {
            flags |= self.eat_flag(T::Question, OPTIONAL);
        }

        let is_method = method != Method::default() || matches!(self.token.kind, T::OpenParen | T::Less);
        if is_constructor && (is_private || !is_method || (flags & STATIC == 0 && method != Method::default())) {
            self.invalid(key_span, "only a plain method can be named `constructor`");
        }
        if is_constructor && is_method && flags & (STATIC | OPTIONAL) == OPTIONAL {
            self.invalid(key_span, "a constructor cannot be optional");
        }
        if is_method && flags & ACCESSOR != 0 {
            self.invalid(key_span, "a method cannot be an `accessor`");
        }
        let mut has_body = true;
        if is_method {
            let is_constructor = is_constructor && flags & STATIC == 0;
            let more = (Context::CONSTRUCTOR | Context::SUPER_CALL.when(class.has_super_class)).when(is_constructor);
            self.method(method, more, self.is_typescript);
            has_body = self.tree.kind(self.tree.last() - 1) == Kind::FunctionBody;
            if is_constructor && has_body && std::mem::replace(&mut class.has_constructor, true) {
                self.invalid(key_span, "a class can have only one constructor");
            }
            flags = flags & !ACCESSOR | method.accessor | if is_constructor { CONSTRUCTOR } else { 0 };
            self.finish_as(mark, Kind::MethodDefinition, flags, Field::Members);
        } else {
            self.field_rest(mark, flags);
        }
        // An overload declares nothing new, unless it is all that there is.
        if is_private && (has_body || self.context.has(Context::AMBIENT)) {
            self.lists.declared_privates.push(Private { node: key, flags: flags & STATIC | method.accessor });
        }
    }

    /// The context of a field's value or a static block.
    fn initializer_context(&self) -> Context {
        let inside = Context::NEW_TARGET | Context::SUPER_PROPERTY | Context::NO_ARGUMENTS | Context::IN_FUNCTION;
        self.context.only(Context::STRICT | Context::AMBIENT | Context::IN_CLASS) | inside
    }

    fn field_rest(&mut self, mark: Mark, mut flags: u8) {
        if self.is_typescript {
            if flags & OPTIONAL == 0 && !self.is_on_new_line() {
                flags |= self.eat_flag(T::Bang, DEFINITE);
            }
            self.optional_type_annotation();
        }
        if self.eat(T::Equal) {
            self.in_function(self.initializer_context(), |parser| parser.assignment(Field::Value));
        }
        self.semicolon();
        self.finish_as(mark, Kind::PropertyDefinition, flags, Field::Members);
    }

    fn static_block(&mut self, mark: Mark) {
        if self.tree.next_index() > mark.first {
            self.invalid(self.last_span(), "a static block can have no decorator or modifier");
        }
        self.in_function(self.initializer_context() | Context::NO_AWAIT, |parser| {
            parser.statements_in_braces(Place::List)
        });
        self.finish_as(mark, Kind::StaticBlock, 0, Field::Members);
    }
}
