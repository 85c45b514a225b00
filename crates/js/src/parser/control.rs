//! Conditions, loops, jumps and labels.

use plaice_syntax::{Cursor, Element, Mark, Nested, Recover, Span, TopLevel};

use super::expressions::Rules;
use super::statements::Place;
use super::{Context, Parser};
use crate::grammar::{AWAIT, CATCH, CONST, USING};
use crate::lexer::TokenKind as T;
use crate::{Field, Goal, Kind, Operator};

pub(super) struct Label {
    name: Span,
    /// Where the statement after it starts.
    body: u32,
    is_of_loop: bool,
}

impl Parser<'_> {
    #[inline(always)]
    fn in_parentheses(&mut self, field: Field) {
        if !self.at(T::OpenParen) {
            return self.missing(Kind::Error, field, "`(`");
        }
        self.delimited(
            T::OpenParen,
            "`)`",
            #[inline(always)]
            |parser| parser.expression(field),
        );
    }

    /// `if (a) b; else if (c) d;`. It is a loop, so that a chain of any length fits.
    pub(super) fn if_chain(&mut self) {
        let outer_links = self.lists.chain.len();
        loop {
            let mark = self.mark();
            self.bump();
            self.in_parentheses(Field::Test);
            self.substatement(Place::Branch, Field::Consequent);
            if !self.eat(T::Else) {
                self.finish(mark, Kind::IfStatement);
                break;
            }
            self.lists.chain.push((mark, Kind::IfStatement, 0));
            if !self.at(T::If) {
                self.last_substatement(Place::Branch, Field::Alternate);
                break;
            }
        }
        self.finish_chain(outer_links);
    }

    fn loop_body(&mut self, is_last: bool) {
        self.with_context(self.context | Context::BREAK | Context::CONTINUE, |parser| {
            if is_last {
                parser.last_substatement(Place::Body, Field::Body)
            } else {
                parser.substatement(Place::Body, Field::Body)
            }
        });
    }

    pub(super) fn simple_loop_or_with(&mut self, mark: Mark) {
        let keyword = self.token;
        self.bump();
        let kind = match keyword.kind {
            T::While => {
                self.in_parentheses(Field::Test);
                self.loop_body(true);
                Kind::WhileStatement
            }
            T::Do => {
                self.loop_body(false);
                self.expect(T::While);
                self.in_parentheses(Field::Test);
                self.eat(T::Semicolon);
                Kind::DoWhileStatement
            }
            _ => {
                self.sloppy_only(keyword.span, "`with`");
                self.in_parentheses(Field::Object);
                self.last_substatement(Place::Body, Field::Body);
                Kind::WithStatement
            }
        };
        self.finish(mark, kind);
    }

    pub(super) fn for_statement(&mut self, mark: Mark) {
        self.bump();
        if self.at(T::Await) && self.goal == Goal::Detect && !self.context.has(Context::IN_FUNCTION) {
            self.evidence.has_module_syntax = true;
        } else if self.at(T::Await) && !self.context.has(Context::AWAIT) {
            self.invalid(self.token.span, "`for await` is allowed only in an async function or at the top of a module");
        }
        let flags = self.eat_flag(T::Await, AWAIT);
        let kind = self.delimited(T::OpenParen, "`)`", |parser| Some(parser.for_head(flags == AWAIT)));
        self.loop_body(true);
        match kind.unwrap_or(Kind::ForStatement) {
            Kind::ForOfStatement => self.finish_with(mark, Kind::ForOfStatement, flags),
            kind => self.finish(mark, kind),
        }
    }

    /// Returns the kind of the loop.
    fn for_head(&mut self, is_await: bool) -> Kind {
        let (mark, first) = (self.mark(), self.token.kind);
        let declared = match first {
            T::Var => Some(0),
            T::Const => Some(CONST),
            _ => self.lexical_keyword(false, true),
        };
        if let Some(flags) = declared {
            self.declarators(flags, Rules::NO_IN);
            self.finish_as(mark, Kind::VariableDeclaration, flags, Field::Init);
        } else if first != T::Semicolon {
            self.expression_with(Rules::NO_IN, Field::Init);
        }

        let is_of = self.at(T::Of);
        if is_await && !is_of {
            self.expected("`of`");
        }
        if is_of || self.at(T::In) {
            self.label(Field::Left);
            match declared {
                Some(flags) => self.check_loop_declaration(mark, flags, is_of),
                None if is_of
                    && (first == T::Let || (first == T::Async && !is_await && self.tree.last() == mark.first)) =>
                {
                    self.invalid(self.last_span(), "this needs parentheses before `of`");
                }
                None => self.assignment_target(Operator::Assign),
            }
            self.bump();
            if is_of {
                self.assignment(Field::Right)
            } else {
                self.expression(Field::Right)
            }
            return if is_of { Kind::ForOfStatement } else { Kind::ForInStatement };
        }
        self.expect(T::Semicolon);
        if !self.at(T::Semicolon) {
            self.expression(Field::Test);
        }
        self.expect(T::Semicolon);
        if !self.at(T::CloseParen) {
            self.expression(Field::Update);
        }
        Kind::ForStatement
    }

    /// The newest node is the declaration before an `in` or an `of`.
    fn check_loop_declaration(&mut self, mark: Mark, flags: u8, is_of: bool) {
        let (declarator, span) = (self.tree.last() - 1, self.last_span());
        let has_value = self.tree.field(declarator - 1) == Field::Init;
        if self.tree.first(declarator) != mark.first {
            self.invalid(span, "this loop can declare only one variable");
        } else if flags & USING != 0 && !is_of {
            self.invalid(span, "`using` is not allowed before `in`");
        } else if has_value
            && flags == 0
            && !is_of
            && self.tree.first(declarator - 1) == mark.first + 1
            && self.tree.kind(mark.first) == Kind::BindingIdentifier
        {
            self.sloppy_only(span, "a value for the variable of a `for`-`in`");
        } else if has_value {
            self.invalid(span, "the variable of this loop can have no value");
        }
    }

    pub(super) fn switch_statement(&mut self, mark: Mark) {
        self.bump();
        self.in_parentheses(Field::Discriminant);
        let mut has_default = false;
        self.before_last_braces();
        self.with_context(self.context | Context::BREAK | Context::IN_CASE, |parser| {
            parser.delimited(T::OpenBrace, "`case`, `default` or `}`", |parser| {
                while matches!(parser.token.kind, T::Case | T::Default) {
                    parser.switch_case(&mut has_default);
                }
            });
        });
        self.finish(mark, Kind::SwitchStatement);
    }

    fn switch_case(&mut self, has_default: &mut bool) {
        let mark = self.mark();
        if self.eat(T::Case) {
            self.expression_with(Rules::BEFORE_COLON, Field::Test);
        } else {
            if std::mem::replace(has_default, true) {
                self.invalid(self.token.span, "a `switch` can have only one `default`");
            }
            self.bump();
        }
        self.expect(T::Colon);
        self.elements(Element::Statement, |parser| parser.statement(Place::List, Field::Statements));
        self.finish_as(mark, Kind::SwitchCase, 0, Field::Cases);
    }

    #[inline(always)]
    pub(super) fn return_statement(&mut self, mark: Mark) {
        self.evidence.is_sloppy |= !self.context.has(Context::IN_FUNCTION);
        if !self.context.has(Context::RETURN) {
            self.invalid(self.token.span, "`return` is allowed only in a function");
        }
        self.bump();
        if !self.at(T::Semicolon) && !self.can_insert_semicolon() {
            self.expression(Field::Argument);
        }
        self.semicolon();
        self.finish(mark, Kind::ReturnStatement);
    }

    pub(super) fn throw_statement(&mut self, mark: Mark) {
        self.bump();
        if self.is_on_new_line() {
            self.invalid(self.span_from(mark.start), "what is thrown must start on the line of the `throw`");
        }
        self.expression(Field::Argument);
        self.semicolon();
        self.finish(mark, Kind::ThrowStatement);
    }

    pub(super) fn try_statement(&mut self, mark: Mark) {
        self.bump();
        self.block(0, Field::Block);
        let handler = self.mark();
        if self.eat(T::Catch) {
            if self.at(T::OpenParen) {
                self.delimited(T::OpenParen, "`)`", |parser| {
                    let parameter = parser.mark();
                    parser.binding(Field::Param);
                    if parser.is_typescript {
                        parser.optional_variable_type(parameter, false);
                        parser.label(Field::Param);
                    }
                });
            }
            self.block(CATCH, Field::Body);
            self.finish_as(handler, Kind::CatchClause, 0, Field::Handler);
        } else if !self.at(T::Finally) {
            self.expected("`catch` or `finally`");
        }
        if self.eat(T::Finally) {
            self.before_last_braces();
            self.block(0, Field::Finalizer);
        }
        self.finish(mark, Kind::TryStatement);
    }

    /// `break a;`, `continue a;`
    pub(super) fn jump(&mut self, mark: Mark) {
        let is_break = self.at(T::Break);
        self.bump();
        if self.token.kind.is_name() && !self.is_on_new_line() {
            self.name(Kind::Name, Field::Label);
            match self.find_label(self.last_span()) {
                None => self.invalid(self.last_span(), "no statement around this has that label"),
                Some(false) if !is_break => self.invalid(self.last_span(), "`continue` needs the label of a loop"),
                Some(_) => {}
            }
        } else if !self.context.has(if is_break { Context::BREAK } else { Context::CONTINUE }) {
            let message = if is_break {
                "`break` is allowed only in a loop or a `switch`"
            } else {
                "`continue` is allowed only in a loop"
            };
            self.invalid(self.span_from(mark.start), message);
        }
        self.semicolon();
        self.finish(mark, if is_break { Kind::BreakStatement } else { Kind::ContinueStatement });
    }

    /// Whether the label of this name is a loop's, if there is one.
    fn find_label(&self, name: Span) -> Option<bool> {
        let name = self.name_at(name);
        self.lists.labels[self.function.first_label..]
            .iter()
            .rfind(|label| self.name_at(label.name) == name)
            .map(|label| label.is_of_loop)
    }

    /// The label is the newest node.
    pub(super) fn labeled_statement(&mut self, mark: Mark, place: Place) {
        let name = self.last_span();
        self.tree.set_kind(mark.first, Kind::Name);
        self.label(Field::Label);
        if self.find_label(name).is_some() {
            self.invalid(name, "a statement around this has that label already");
        }
        self.bump();
        // In `a: b: while`, both labels are the loop's.
        let (body, is_of_loop) = (self.token.span.start, matches!(self.token.kind, T::For | T::While | T::Do));
        for outer in self.lists.labels.iter_mut().rev().take_while(|outer| outer.body == mark.start) {
            (outer.body, outer.is_of_loop) = (body, is_of_loop);
        }
        self.lists.labels.push(Label { name, body, is_of_loop });
        self.before_last_statement();
        self.nested(|parser| {
            parser.statement(if place <= Place::Labelled { Place::Labelled } else { Place::Body }, Field::Body)
        });
        self.lists.labels.pop();
        self.finish(mark, Kind::LabeledStatement);
    }
}
