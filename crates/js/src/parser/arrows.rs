//! Parentheses and arrow functions.
//!
//! What stands in parentheses is parsed once, as expressions that may have types, and becomes parameters if a `=>`
//! follows. Only the heads that start with `async` or `<` are guessed.

use plaice_syntax::{Cursor, Mark, Nested, Span};

use super::expressions::Rules;
use super::guesses::Guess;
use super::operands::Operand;
use super::patterns::Purpose;
use super::{Context, Parser};
use crate::grammar::ASYNC;
use crate::lexer::TokenKind as T;
use crate::{Field, Kind};

/// Whether an expression of this kind can turn out to be a parameter.
pub(super) fn may_be_parameter(kind: Kind) -> bool {
    matches!(kind, Kind::Identifier | Kind::ArrayExpression | Kind::ObjectExpression | Kind::AssignmentExpression)
}

impl Parser<'_> {
    /// `(a, b)`, `(a, b) => c`
    pub(super) fn parenthesized(&mut self, mark: Mark, rules: Rules) -> Operand {
        let (mut must_be_arrow, mut has_trailing_comma) = (false, false);
        let is_single = self.list(
            T::OpenParen,
            #[inline(always)]
            |parser| {
                must_be_arrow |= parser.element_or_parameter();
                has_trailing_comma = parser.at(T::Comma);
            },
        );
        must_be_arrow |= has_trailing_comma || self.tree.next_index() == mark.first;

        if rules.has(Rules::WHOLE) {
            if self.at(T::Arrow) || (must_be_arrow && !self.is_stopped()) {
                return self.arrow_from_cover(mark, rules);
            }
            if self.at(T::Colon) && self.is_typescript && self.arrow_after_colon(mark, rules) {
                return Operand::Whole;
            }
        }
        if must_be_arrow {
            self.invalid(self.span_from(mark.start), "an arrow function needs parentheses of its own here");
            self.stop();
        }
        if self.tree.next_index() == mark.first {
            self.finish(mark, Kind::Error);
            return Operand::Plain;
        }
        if !is_single {
            let first = self.tree.roots(mark.first..self.tree.next_index()).last().unwrap_or(mark.first);
            let span = Span::new(self.tree.span(first).start, self.last_span().end);
            self.tree.push(Kind::SequenceExpression, 0, span, mark.first);
        }
        self.label(Field::Expression);
        self.finish(mark, Kind::ParenthesizedExpression);
        Operand::Plain
    }

    /// Returns whether it can only be a parameter.
    #[inline(always)]
    fn element_or_parameter(&mut self) -> bool {
        let mark = self.mark();
        if self.at(T::Ellipsis) {
            self.parameter();
            self.label(Field::Expressions);
            return true;
        }
        self.assignment(Field::Expressions);
        let has_type = self.is_typescript && matches!(self.token.kind, T::Question | T::Colon);
        if has_type {
            if !matches!(self.last_kind(), Kind::Identifier | Kind::ArrayExpression | Kind::ObjectExpression) {
                self.expected("`,` or `)`");
            }
            self.optional_parameter_type(mark, Field::Expressions);
            self.optional_default(mark, Field::Expressions);
        }
        has_type
    }

    /// Turns the nodes from `mark` up to `end` into parameters.
    fn make_parameters(&mut self, mark: Mark, mut end: u32) {
        while end > mark.first {
            self.make_pattern(end - 1, Purpose::Bind);
            self.tree.set_field(end - 1, Field::Params);
            end = self.tree.first(end - 1);
        }
    }

    /// The rest of an arrow function whose parameters were parsed as expressions.
    #[inline(never)]
    pub(super) fn arrow_from_cover(&mut self, mark: Mark, rules: Rules) -> Operand {
        self.make_parameters(mark, self.tree.next_index());
        self.check_no_suspension(mark.first);
        self.optional_return_type();
        self.arrow_body(mark, 0, rules);
        Operand::Whole
    }

    /// `(a): T => b`, unless the `:` belongs to something else.
    fn arrow_after_colon(&mut self, mark: Mark, rules: Rules) -> bool {
        let end = self.tree.next_index();
        if !self.tree.roots(mark.first..end).all(|node| may_be_parameter(self.tree.kind(node))) {
            return false;
        }
        // In `a ? (b) : c => d`, it is an arrow function only if another `:` follows its body.
        let is_arrow = self.guess(Guess::ArrowAfterColon, |parser| {
            parser.optional_return_type();
            if rules.has(Rules::BEFORE_COLON) {
                parser.arrow_body(mark, 0, rules);
            }
            if !parser.at(if rules.has(Rules::BEFORE_COLON) { T::Colon } else { T::Arrow }) {
                parser.stop();
            }
        });
        if is_arrow.is_some() {
            self.make_parameters(mark, end);
            self.check_no_suspension(mark.first);
            if !rules.has(Rules::BEFORE_COLON) {
                self.arrow_body(mark, 0, rules);
            }
        }
        is_arrow.is_some()
    }

    /// `async a => b` or `async (a) => b`, if that is what the `async` starts.
    pub(super) fn async_arrow(&mut self, mark: Mark, next: T, rules: Rules) -> bool {
        let context = self.context | Context::AWAIT;
        if next.is_name() && self.peek_two().1 == T::Arrow {
            self.bump();
            self.with_context(context, |parser| parser.binding_name(Field::Params));
            self.arrow_body(mark, ASYNC, rules);
            return true;
        }
        (next == T::OpenParen || (next == T::Less && self.is_typescript)) && self.guessed_arrow(mark, context, rules)
    }

    /// `<T>(a) => b`, if that is what the `<` starts. With JSX, `<T>` alone is a tag.
    pub(super) fn generic_arrow(&mut self, mark: Mark, rules: Rules) -> bool {
        let is_possible =
            !self.has_jsx || matches!(self.peek_two(), (T::Const, _) | (_, T::Comma | T::Extends | T::Equal));
        is_possible && self.guessed_arrow(mark, self.context, rules)
    }

    /// Guesses all that comes before the `=>`. Between `?` and `:`, one with a return type must have another `:` after
    /// its body.
    fn guessed_arrow(&mut self, mark: Mark, context: Context, rules: Rules) -> bool {
        let flags = if self.at(T::Async) { ASYNC } else { 0 };
        let guessed = self.guess(Guess::ArrowHead, |parser| {
            parser.eat(T::Async);
            parser.with_context(context, Self::signature);
            let has_return_type = parser.tree.next_index() > mark.first && parser.last_kind() == Kind::TypeAnnotation;
            let needs_body = has_return_type && rules.has(Rules::BEFORE_COLON);
            if needs_body {
                parser.arrow_body(mark, flags, rules);
            }
            if !parser.at(if needs_body { T::Colon } else { T::Arrow }) {
                parser.stop();
            }
            needs_body
        });
        if guessed == Some(false) {
            self.arrow_body(mark, flags, rules);
        }
        guessed.is_some()
    }

    /// `=> a`, `=> { … }`
    fn arrow_body(&mut self, mark: Mark, flags: u8, rules: Rules) {
        if self.at(T::Arrow) && self.is_on_new_line() {
            self.invalid(self.token.span, "a `=>` must be on the line of its parameters");
        }
        self.expect(T::Arrow);
        let dropped =
            Context::YIELD | Context::AWAIT | Context::NO_AWAIT | Context::BREAK | Context::CONTINUE | Context::IN_CASE;
        let context = self.context.without(dropped)
            | Context::RETURN
            | Context::IN_FUNCTION
            | Context::AWAIT.when(flags == ASYNC);
        self.in_function(context, |parser| {
            if parser.at(T::OpenBrace) {
                parser.function_body(mark);
            } else {
                parser.nested(|parser| parser.assignment_with(rules, Field::Body));
            }
        });
        self.finish_with(mark, Kind::ArrowFunctionExpression, flags);
    }
}
