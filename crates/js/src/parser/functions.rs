//! Functions, methods and their parameters.

use plaice_syntax::{Cursor, Element, Mark, Recover, TopLevel};

use super::statements::Place;
use super::{Context, FunctionState, Parser};
use crate::grammar::{ANNEX_B, ASYNC, DECLARE, GENERATOR, GETTER, LENIENT, OPTIONAL, SETTER};
use crate::lexer::TokenKind as T;
use crate::{Field, Kind};

/// What came before the name of a method.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Method {
    /// `ASYNC` and `GENERATOR`
    pub flags: u8,
    /// `GETTER` or `SETTER`
    pub accessor: u8,
}

impl Parser<'_> {
    /// The context inside a function with these flags.
    fn function_context(&self, flags: u8) -> Context {
        self.context.only(Context::STRICT | Context::AMBIENT | Context::IN_CLASS)
            | Context::RETURN
            | Context::NEW_TARGET
            | Context::IN_FUNCTION
            | Context::AWAIT.when(flags & ASYNC != 0)
            | Context::YIELD.when(flags & GENERATOR != 0)
    }

    /// Parses something that labels, `yield` and `await` do not reach into.
    #[inline(always)]
    pub(super) fn in_function<R>(&mut self, context: Context, parse: impl FnOnce(&mut Self) -> R) -> R {
        let inner = FunctionState { first_label: self.lists.labels.len(), last_suspension: None };
        let outer = std::mem::replace(&mut self.function, inner);
        let result = self.with_context(context, parse);
        self.function = outer;
        result
    }

    /// From the `function` on.
    pub(super) fn function_expression(&mut self, mark: Mark, mut flags: u8) {
        self.bump();
        flags |= self.eat_flag(T::Star, GENERATOR);
        flags |= self.in_function(self.function_context(flags), |parser| {
            if parser.token.kind.is_word() {
                parser.binding_name(Field::Id);
            }
            parser.signature_and_body(mark, false)
        });
        self.finish_with(mark, Kind::FunctionExpression, flags);
    }

    /// From any `async` on. `flags` may have `DECLARE`.
    pub(super) fn function_declaration(&mut self, mark: Mark, mut flags: u8, needs_name: bool) {
        flags |= self.eat_flag(T::Async, ASYNC);
        self.expect(T::Function);
        if self.at(T::Star) && self.context.has(Context::AMBIENT) {
            self.invalid(self.token.span, "an ambient function cannot be a generator");
        }
        flags |= self.eat_flag(T::Star, GENERATOR);
        if needs_name || self.token.kind.is_word() {
            self.binding_name(Field::Id);
        }
        if flags & !DECLARE == 0 && !self.context.has(Context::STRICT) {
            flags |= ANNEX_B;
        }
        flags |= self.in_function(self.function_context(flags), |parser| parser.signature_and_body(mark, true));
        self.finish_with(mark, Kind::FunctionDeclaration, flags);
    }

    /// A method from its `<` or `(` on.
    pub(super) fn method(&mut self, method: Method, more: Context, may_lack_body: bool) {
        let mark = self.mark();
        let context = self.function_context(method.flags) | Context::SUPER_PROPERTY | more;
        self.in_function(context, |parser| {
            parser.signature();
            parser.check_accessor(mark, method.accessor);
            parser.optional_body(mark, may_lack_body);
        });
        self.finish_as(mark, Kind::FunctionExpression, method.flags, Field::Value);
    }

    /// Returns `LENIENT` if the parameters may repeat a name, unless the file is a module.
    fn signature_and_body(&mut self, mark: Mark, is_declaration: bool) -> u8 {
        self.signature();
        let is_simple = self.has_simple_parameters(mark.first, self.tree.next_index());
        if is_declaration {
            self.before_last_braces();
        }
        self.optional_body(mark, is_declaration && self.is_typescript);
        if is_simple && !self.context.has(Context::STRICT) { LENIENT } else { 0 }
    }

    /// `<T>(a: A): B`
    pub(super) fn signature(&mut self) {
        let first = self.tree.next_index();
        self.optional_type_parameters();
        self.parameters();
        self.check_no_suspension(first);
        self.optional_return_type();
    }

    pub(super) fn check_no_suspension(&mut self, first: u32) {
        if let Some(node) = self.function.last_suspension.filter(|&node| node >= first) {
            self.invalid(self.tree.span(node), "parameters cannot hold a `yield` or an `await`");
        }
    }

    /// The parameters among the nodes from `first` up to `end`, last first, each without its type.
    fn parameter_nodes(&self, first: u32, end: u32) -> impl Iterator<Item = u32> {
        self.tree
            .roots(first..end)
            .filter(|&node| matches!(self.tree.field(node), Field::Params | Field::Expressions))
            .map(|mut node| {
                node -= u32::from(self.tree.kind(node) == Kind::Parameter);
                match self.tree.kind(node) {
                    Kind::TypedPattern if self.tree.kind(node - 1) == Kind::TypeAnnotation => {
                        self.tree.first(node - 1) - 1
                    }
                    Kind::TypedPattern => node - 1,
                    _ => node,
                }
            })
    }

    fn has_simple_parameters(&self, first: u32, end: u32) -> bool {
        self.parameter_nodes(first, end)
            .all(|node| matches!(self.tree.kind(node), Kind::BindingIdentifier | Kind::Identifier | Kind::Name))
    }

    pub(super) fn check_accessor(&mut self, mark: Mark, accessor: u8) {
        if accessor == 0 {
            return;
        }
        let mut kinds = self
            .parameter_nodes(mark.first, self.tree.next_index())
            .map(|node| self.tree.kind(node))
            .filter(|&kind| kind != Kind::Name);
        let message = match (accessor, kinds.next(), kinds.next()) {
            (GETTER, Some(_), _) => "a getter takes no parameter",
            (SETTER, None | Some(Kind::RestElement), _) | (SETTER, _, Some(_)) => {
                "a setter takes exactly one parameter"
            }
            _ => return,
        };
        drop(kinds);
        self.invalid(self.span_from(mark.start), message);
    }

    pub(super) fn parameters(&mut self) {
        self.list(T::OpenParen, Self::parameter);
    }

    pub(super) fn parameter(&mut self) {
        let outer = self.mark();
        if self.is_typescript && !self.at(T::Identifier) {
            self.decorators();
            while matches!(self.token.kind, T::Public | T::Private | T::Protected | T::Readonly | T::Override)
                && matches!(self.peek(), next if next.is_word() || matches!(next, T::OpenBrace | T::OpenBracket | T::Ellipsis))
            {
                if !self.context.has(Context::CONSTRUCTOR) {
                    self.invalid(self.token.span, "only the parameters of a constructor can have modifiers");
                }
                self.leaf(Kind::Modifier, Field::Modifiers);
            }
        }
        let mark = self.mark();
        if self.at(T::Ellipsis) {
            self.rest(Self::binding, Field::Params);
            if self.at(T::Question) && self.is_typescript {
                self.invalid(self.token.span, "a rest parameter cannot be optional");
            }
            self.optional_parameter_type(mark, Field::Params);
            if !self.context.has(Context::AMBIENT) {
                self.end_after_rest();
            }
        } else if self.at(T::This) && self.is_typescript {
            self.leaf(Kind::Name, Field::Params);
            if self.at(T::Colon) {
                self.optional_parameter_type(mark, Field::Params);
            }
        } else {
            self.binding(Field::Params);
            self.optional_parameter_type(mark, Field::Params);
            self.optional_default(mark, Field::Params);
        }
        if mark.first > outer.first {
            self.label(Field::Pattern);
            self.finish_as(outer, Kind::Parameter, 0, Field::Params);
        }
    }

    /// `?: T` after the pattern that began at `mark`.
    #[inline(always)]
    pub(super) fn optional_parameter_type(&mut self, mark: Mark, field: Field) {
        if self.is_typescript && matches!(self.token.kind, T::Question | T::Colon) {
            self.label(Field::Pattern);
            let flags = self.eat_flag(T::Question, OPTIONAL);
            self.optional_type_annotation();
            self.finish_as(mark, Kind::TypedPattern, flags, field);
        }
    }

    fn optional_body(&mut self, mark: Mark, may_lack_body: bool) {
        if may_lack_body && !self.at(T::OpenBrace) {
            return self.semicolon();
        }
        if self.context.has(Context::AMBIENT) {
            self.invalid(self.token.span, "an ambient function can have no body");
        }
        self.function_body(mark);
    }

    /// The body of the function that began at `function`. Its directives can make the name and parameters strict too.
    pub(super) fn function_body(&mut self, function: Mark) {
        let mark = self.mark();
        self.context = self.context.without(Context::CONSTRUCTOR);
        self.delimited(
            T::OpenBrace,
            "`}`",
            #[inline(always)]
            |parser| {
                if parser.at(T::String) {
                    parser.function_directives(function, mark);
                }
                parser.elements(Element::Statement, |parser| parser.statement(Place::List, Field::Statements));
            },
        );
        self.finish_as(mark, Kind::FunctionBody, 0, Field::Body);
    }

    fn function_directives(&mut self, function: Mark, body: Mark) {
        let was_strict = self.is_strict();
        let Some(directive) = self.directives() else { return };
        if !self.has_simple_parameters(function.first, body.first) {
            self.invalid(
                directive,
                "\"use strict\" is not allowed in a function with defaults, patterns or a rest parameter",
            );
        } else if !was_strict && self.last_restricted_name >= Some(function.first) {
            self.with_context(Context::STRICT, |parser| {
                parser.for_each_bound_name(function.first, body.first, |parser, node| {
                    parser.check_name(node);
                    parser.check_target_name(node);
                });
            });
        }
    }
}
