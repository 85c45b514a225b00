//! Lists of statements, and the statements that declare variables.

use plaice_syntax::{Cursor, Element, Mark, Nested, Recover, Span, TopLevel};

use super::expressions::Rules;
use super::{Context, Parser};
use crate::grammar::{AWAIT, CONST, DEFINITE, DIRECTIVE, LET, USING};
use crate::lexer::TokenKind as T;
use crate::{Field, Goal, Kind};

/// Where a statement stands, which decides the declarations that it can be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// At the top of a file.
    Top,
    /// In a TypeScript namespace.
    Namespace,
    /// In a block or a function.
    List,
    /// After labels in a list, where sloppy code can have a function.
    Labelled,
    /// A branch of an `if`, where it can too.
    Branch,
    /// The body of a loop or a `with`.
    Body,
}

impl Parser<'_> {
    /// The strings at the start of a function. Returns the place of a `"use strict"`.
    pub(super) fn directives(&mut self) -> Option<Span> {
        let (start, mut use_strict) = (self.token.span.start, None);
        while self.at(T::String)
            && let Some(directive) = self.directive(start)
        {
            use_strict = Some(directive).filter(|&span| self.is_use_strict(span)).or(use_strict);
        }
        use_strict
    }

    /// A statement that starts with a string, after the directives from `start` on. If it is one too, that takes effect
    /// and the string's place is returned.
    pub(super) fn directive(&mut self, start: u32) -> Option<Span> {
        let (span, first, legacy_end) = (self.token.span, self.tree.next_index(), self.lexer.legacy_end);
        self.statement(Place::List, Field::Statements);
        if self.tree.next_index() != first + 2 {
            return None;
        }
        self.tree.add_flags(first + 1, DIRECTIVE);
        if self.is_use_strict(span) {
            if legacy_end > start && !self.is_strict() {
                self.invalid(span, "a directive with an octal escape comes before \"use strict\"");
            }
            self.context = self.context | Context::STRICT;
        }
        Some(span)
    }

    fn is_use_strict(&self, string: Span) -> bool {
        matches!(&self.text()[string], "\"use strict\"" | "'use strict'")
    }

    /// `{ … }`
    pub(super) fn block(&mut self, flags: u8, field: Field) {
        let mark = self.mark();
        self.statements_in_braces(Place::List);
        self.finish_as(mark, Kind::BlockStatement, flags, field);
    }

    #[inline(always)]
    pub(super) fn statements_in_braces(&mut self, place: Place) {
        self.with_context(
            self.context.without(Context::IN_CASE),
            #[inline(always)]
            |parser| {
                parser.delimited(
                    T::OpenBrace,
                    "`}`",
                    #[inline(always)]
                    |parser| {
                        parser.elements(Element::Statement, |parser| {
                            parser.statement(place, Field::Statements);
                            if place == Place::Namespace {
                                parser.check_ambient_statement();
                            }
                        });
                    },
                );
            },
        );
    }

    /// A statement inside another. With its braces, it is one level of nesting.
    #[inline(always)]
    pub(super) fn substatement(&mut self, place: Place, field: Field) {
        if self.at(T::OpenBrace) { self.block(0, field) } else { self.nested(|parser| parser.statement(place, field)) }
    }

    /// The same, for one that the other ends with.
    #[inline(always)]
    pub(super) fn last_substatement(&mut self, place: Place, field: Field) {
        if self.at(T::OpenBrace) {
            self.before_last_braces()
        } else {
            self.before_last_statement()
        }
        self.substatement(place, field);
    }

    #[inline(never)]
    pub(super) fn statement(&mut self, place: Place, field: Field) {
        let mark = self.mark();
        match self.kind() {
            T::Identifier | T::This => self.expression_statement(mark, place),
            T::If => self.if_chain(),
            T::Return => self.return_statement(mark),
            T::Var => self.variable_statement(mark, 0, 0),
            T::OpenBrace => self.last_substatement(place, field),
            T::Const if !(self.is_typescript && self.peek() == T::Enum) => {
                self.needs_list(place);
                self.variable_statement(mark, CONST, 0);
            }
            T::Function => self.function_statement(mark, place),
            T::For => self.for_statement(mark),
            T::While | T::Do | T::With => self.simple_loop_or_with(mark),
            T::Switch => self.switch_statement(mark),
            T::Break | T::Continue => self.jump(mark),
            T::Throw => self.throw_statement(mark),
            T::Try => self.try_statement(mark),
            T::Semicolon => self.leaf(Kind::EmptyStatement, field),
            T::Debugger => {
                self.bump();
                self.semicolon();
                self.finish(mark, Kind::DebuggerStatement);
            }
            _ => self.rarer_statement(mark, place),
        }
        self.label(field);
    }

    fn rarer_statement(&mut self, mark: Mark, place: Place) {
        if let Some(flags) = self.lexical_keyword(place > Place::List, false) {
            self.needs_list(place);
            let is_in_script = place == Place::Top && self.goal == Goal::Script;
            if flags & USING != 0 && (is_in_script || self.context.has(Context::IN_CASE)) {
                self.invalid(self.token.span, "`using` needs a block of its own here");
            }
            return self.variable_statement(mark, flags, 0);
        }
        match self.kind() {
            T::Async if self.peek_on_line() == T::Function => self.function_statement(mark, place),
            T::Import if !matches!(self.peek(), T::OpenParen | T::Dot) => self.import_declaration(mark, place),
            T::Export => self.export_declaration(mark, place),
            T::Class | T::At => {
                self.needs_list(place);
                self.decorators();
                if self.at(T::Export) {
                    self.export_declaration(mark, place)
                } else {
                    self.class_declaration(mark, 0, true)
                }
            }
            _ if self.is_typescript && self.at_type_declaration() => self.type_declaration(mark, place),
            _ => self.expression_statement(mark, place),
        }
    }

    #[inline(always)]
    fn needs_list(&mut self, place: Place) {
        if place > Place::List {
            self.invalid(self.token.span, "this declaration needs a block around it");
        }
    }

    fn function_statement(&mut self, mark: Mark, place: Place) {
        if matches!(place, Place::Labelled | Place::Branch) && self.at(T::Function) && self.peek() != T::Star {
            self.sloppy_only(self.token.span, "a function with no block around it");
        } else {
            self.needs_list(place);
        }
        self.function_declaration(mark, 0, true);
    }

    #[inline(always)]
    fn expression_statement(&mut self, mark: Mark, place: Place) {
        self.expression(Field::Expression);
        if self.at(T::Colon) && self.last_kind() == Kind::Identifier {
            return self.labeled_statement(mark, place);
        }
        self.discard_value();
        self.semicolon();
        self.finish(mark, Kind::ExpressionStatement);
    }

    /// The flags of the declaration that a `let`, `using` or `await using` starts here, if it starts one.
    pub(super) fn lexical_keyword(&mut self, is_alone: bool, in_for: bool) -> Option<u8> {
        let is_declaration = match self.kind() {
            T::Let if is_alone => {
                self.peek() == T::OpenBracket
                    || matches!(self.peek_on_line(), next if next.is_name() || next == T::OpenBrace)
            }
            T::Let => matches!(self.peek(), next if next.is_name() || matches!(next, T::OpenBracket | T::OpenBrace)),
            // `for (using of a)` assigns to `using`.
            T::Using => {
                self.peek_on_line().is_name()
                    && !(in_for
                        && matches!(self.peek_two(), (T::Of, next) if !matches!(next, T::Equal | T::Semicolon | T::Colon)))
            }
            T::Await if self.peek_on_line() == T::Using && self.at_await() => {
                let using = self.after(self.token);
                let name = self.after(using);
                name.kind.is_name() && !self.has_line_break(using.span.end, name.span.start)
            }
            _ => false,
        };
        is_declaration.then_some(match self.kind() {
            T::Let => LET,
            T::Using => USING,
            _ => USING | AWAIT,
        })
    }

    #[inline(always)]
    pub(super) fn variable_statement(&mut self, mark: Mark, flags: u8, declare: u8) {
        self.declarators(flags, Rules::NONE);
        self.semicolon();
        self.finish_with(mark, Kind::VariableDeclaration, flags | declare);
    }

    /// `let a = 1, b`. At the start of a `for`, the rules have `NO_IN`.
    #[inline(never)]
    pub(super) fn declarators(&mut self, flags: u8, rules: Rules) {
        self.eat(T::Await);
        self.bump();
        loop {
            let mark = self.mark();
            if flags & USING == 0 {
                self.binding(Field::Id)
            } else {
                self.binding_name(Field::Id)
            }
            let is_name = self.last_kind() == Kind::BindingIdentifier;
            if flags != 0 {
                self.check_lexical_names(mark.first);
            }
            if self.is_typescript {
                self.optional_variable_type(mark, is_name);
            }
            if self.eat(T::Equal) {
                if self.context.has(Context::AMBIENT) && flags & CONST == 0 {
                    self.invalid(self.token.span, "an ambient variable can have no value");
                }
                self.assignment_with(rules, Field::Init);
            } else if flags & (CONST | USING) != 0 || !is_name {
                let is_loop_variable = rules.has(Rules::NO_IN) && matches!(self.token.kind, T::In | T::Of);
                if !is_loop_variable && !self.context.has(Context::AMBIENT) {
                    self.expected("`=` and a value");
                }
            }
            self.finish_as(mark, Kind::VariableDeclarator, 0, Field::Declarations);
            if !self.eat(T::Comma) {
                break;
            }
        }
    }

    /// `: T`, `!: T`
    pub(super) fn optional_variable_type(&mut self, mark: Mark, is_name: bool) {
        let flags = if is_name && !self.is_on_new_line() { self.eat_flag(T::Bang, DEFINITE) } else { 0 };
        if flags != 0 && self.context.has(Context::AMBIENT) {
            self.invalid(self.span_from(self.previous_end - 1), "an ambient variable can have no `!`");
        }
        if flags != 0 && !self.at(T::Colon) {
            self.expected("`:`");
        }
        if self.at(T::Colon) {
            self.label(Field::Pattern);
            self.optional_type_annotation();
            self.finish_as(mark, Kind::TypedPattern, flags, Field::Id);
        }
    }
}
