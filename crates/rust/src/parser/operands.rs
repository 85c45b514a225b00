//! What an expression starts with: names, literals, groups and closures.

use plaice_syntax::{Cursor, Mark, Nested};

use super::Parser;
use super::expressions::{Precedence, Rules};
use super::paths::{PATH_START, PathStyle};
use crate::grammar::{ASYNC, CONST, GEN, MOVE, OPEN, STATIC, TRY, UNSAFE, USE};
use crate::lexer::{TokenKind as T, TokenSet};
use crate::{Field, Kind, Operator};

/// What may follow an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    /// Suffixes and infix operators.
    Plain,
    /// The same, except where it can end a statement, as `if a {}` can.
    Block,
    /// Infix operators only, since the operand of its prefix took the suffixes.
    Prefixed,
    /// Nothing, as after `..a`.
    Range,
}

pub(super) static EXPRESSION_START: TokenSet = PATH_START
    .and(&[T::Integer, T::Float, T::String, T::ByteString, T::CString, T::Char, T::Byte, T::True, T::False])
    .and(&[T::OpenParen, T::OpenBracket, T::OpenBrace, T::Bang, T::Minus, T::Star, T::Or, T::OrOr, T::And, T::AndAnd])
    .and(&[T::DotDot, T::DotDotDot, T::DotDotEqual, T::Lifetime, T::Pound, T::Async, T::Box, T::Break, T::Const])
    .and(&[T::Continue, T::Do, T::For, T::Gen, T::If, T::Let, T::Loop, T::Match, T::Move, T::Return, T::Static, T::Try])
    .and(&[T::Unsafe, T::While, T::Yield]);

#[inline(always)]
pub(super) fn literal_kind(token: T) -> Option<Kind> {
    Some(match token {
        T::Integer => Kind::IntegerLiteral,
        T::Float => Kind::FloatLiteral,
        T::String => Kind::StringLiteral,
        T::ByteString => Kind::ByteStringLiteral,
        T::CString => Kind::CStringLiteral,
        T::Char => Kind::CharLiteral,
        T::Byte => Kind::ByteLiteral,
        T::True | T::False => Kind::BoolLiteral,
        _ => return None,
    })
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn operand(&mut self, mark: Mark, rules: Rules) -> Operand {
        if !matches!(self.token.kind, T::Identifier | T::SelfValue) {
            return self.other_operand(mark, rules);
        }
        self.path_or(Kind::Identifier, PathStyle::Value);
        self.after_path(mark, rules)
    }

    /// A macro call or a struct literal, if the path starts one.
    #[inline(always)]
    fn after_path(&mut self, mark: Mark, rules: Rules) -> Operand {
        match self.kind() {
            T::Bang => {
                let is_block = self.peek(1) == T::OpenBrace && rules.has(Rules::STATEMENT);
                self.macro_call(mark);
                return if is_block { Operand::Block } else { Operand::Plain };
            }
            T::OpenBrace if !rules.has(Rules::NO_STRUCT) => self.struct_literal(mark),
            T::Pound if &self.text()[self.last_span()] == "builtin" => {
                self.tree.truncate(mark.first);
                self.builtin_rest(mark);
            }
            _ => {}
        }
        Operand::Plain
    }

    #[inline(never)]
    fn other_operand(&mut self, mark: Mark, rules: Rules) -> Operand {
        match self.kind() {
            T::And | T::AndAnd | T::Star | T::Bang | T::Minus | T::Pound | T::OuterDoc | T::InnerDoc => {
                self.prefixed(mark, rules);
                return Operand::Prefixed;
            }
            T::DotDot | T::DotDotEqual => {
                self.range(mark, rules);
                return Operand::Range;
            }
            T::For if self.starts_generics(1) => self.closure(mark, rules),
            T::Const | T::Async | T::Gen if self.at_closure() => self.closure(mark, rules),
            T::Async | T::Gen => self.keyword_block(Field::Body),
            T::OpenBrace
            | T::If
            | T::Match
            | T::Loop
            | T::While
            | T::For
            | T::Lifetime
            | T::Unsafe
            | T::Const
            | T::Try => {
                self.block_like(mark);
                return Operand::Block;
            }
            T::SelfType | T::Super | T::Crate | T::PathSeparator | T::Less | T::ShiftLeft => {
                self.path_or(Kind::Identifier, PathStyle::Value);
                return self.after_path(mark, rules);
            }
            T::OpenParen => {
                if self.list(T::OpenParen, |parser| parser.expression(Field::Elements)) {
                    self.label(Field::Expression);
                    self.finish(mark, Kind::Parenthesized);
                } else {
                    self.finish(mark, Kind::Tuple);
                }
            }
            T::OpenBracket => {
                let is_repeat = self.delimited(T::OpenBracket, "`,` or `]`", |parser| {
                    parser.array_elements(T::CloseBracket, [Field::Elements, Field::Value, Field::Length])
                });
                self.finish(mark, if is_repeat { Kind::ArrayRepeat } else { Kind::Array });
            }
            T::Move if self.peek(1) == T::OpenParen => {
                self.bump();
                self.delimited(T::OpenParen, "`)`", |parser| parser.expression(Field::Expression));
                self.finish(mark, Kind::Move);
            }
            T::Or | T::OrOr | T::Move | T::Static | T::Use => self.closure(mark, rules),
            T::Return | T::Break | T::Continue | T::Yield | T::Become => self.jump(mark, rules),
            T::Do if self.peek_word(1, "yeet") => self.jump(mark, rules),
            T::Let if rules.has(Rules::LET) => self.let_condition(mark, rules),
            T::String if self.macros.in_code => self.string_in_macro(),
            T::Underscore => self.leaf(Kind::Underscore, Field::Value),
            kind => match literal_kind(kind) {
                Some(literal) => self.leaf(literal, Field::Value),
                None => self.missing(Kind::Error, Field::Value, "an expression"),
            },
        }
        Operand::Plain
    }

    #[inline(always)]
    fn prefixed(&mut self, mark: Mark, rules: Rules) {
        match self.kind() {
            T::And | T::AndAnd => self.borrow(mark, rules),
            T::Star => self.unary(mark, Operator::Dereference, rules),
            T::Bang => self.unary(mark, Operator::Not, rules),
            T::Minus => self.unary(mark, Operator::Negate, rules),
            _ => self.attributed(mark, rules),
        }
    }

    #[inline(always)]
    fn block_like(&mut self, mark: Mark) {
        match self.kind() {
            T::OpenBrace => self.block(Field::Body),
            T::If => self.if_chain(),
            T::Match => self.match_expression(mark),
            T::Unsafe | T::Const | T::Try => self.keyword_block(Field::Body),
            _ => self.labelled(mark),
        }
    }

    /// `1`, `-1`, where no other expression may stand.
    pub(super) fn signed_literal(&mut self, field: Field, what: &str) {
        let mark = self.mark();
        let is_negative = self.eat(T::Minus);
        match literal_kind(self.token.kind) {
            Some(kind) => self.leaf(kind, field),
            None => self.missing(Kind::Error, field, if is_negative { "a literal" } else { what }),
        }
        if is_negative {
            self.label(Field::Operand);
            self.finish_as(mark, Kind::Unary, Operator::Negate as u8, field);
        }
    }

    fn attributed(&mut self, mark: Mark, rules: Rules) {
        self.outer_attributes();
        self.refuse_attributed_range(mark);
        let rules = if rules.has(Rules::LET) { rules } else { rules.inner() };
        self.nested(|parser| parser.expression_above(Precedence::Cast, rules, Field::Expression));
        self.finish(mark, Kind::Attributed);
    }

    pub(super) fn refuse_attributed_range(&mut self, attributes: Mark) {
        if self.at_range_operator() {
            self.invalid(self.span_from(attributes.start), "a range with no start cannot have attributes");
        }
    }

    /// `a, b` or `a; n`, up to `close`. Returns whether it is the second form.
    pub(super) fn array_elements(&mut self, close: T, [elements, value, length]: [Field; 3]) -> bool {
        let mut is_first = true;
        while !self.at(close) {
            self.expression(elements);
            if is_first && self.eat(T::Semicolon) {
                self.label(value);
                self.expression(length);
                return true;
            }
            if !self.eat(T::Comma) {
                break;
            }
            is_first = false;
        }
        false
    }

    /// `{ a, b: c, ..base }`
    #[inline(never)]
    fn struct_literal(&mut self, mark: Mark) {
        self.as_path();
        let flags = self.delimited(T::OpenBrace, "`,` or `}`", |parser| {
            while !parser.at(T::CloseBrace) {
                if parser.eat(T::DotDot) {
                    if !parser.at(T::CloseBrace) {
                        parser.expression(Field::Base);
                    }
                    parser.end_after_rest();
                    return OPEN;
                }
                parser.field_value();
                if !parser.eat(T::Comma) {
                    break;
                }
            }
            0
        });
        self.finish_with(mark, Kind::StructLiteral, flags);
    }

    fn field_value(&mut self) {
        let mark = self.mark();
        self.outer_attributes();
        if self.at(T::Identifier) && self.peek(1) != T::Colon {
            self.leaf(Kind::Identifier, Field::Value);
        } else {
            self.field_name();
            self.expect(T::Colon);
            self.expression(Field::Value);
        }
        self.finish_as(mark, Kind::FieldValue, 0, Field::Fields);
    }

    /// `unsafe { … }`, `const { … }`, `async move { … }`, `try { … }`, `gen { … }`
    pub(super) fn keyword_block(&mut self, field: Field) {
        let mark = self.mark();
        let flags = if self.eat(T::Unsafe) {
            UNSAFE
        } else if self.eat(T::Const) {
            CONST
        } else if self.eat(T::Try) {
            if self.eat_word("bikeshed") {
                self.nested(|parser| parser.ty(Field::Ty));
            }
            TRY
        } else {
            self.coroutine_flags()
        };
        self.finish_block(mark, flags, field);
    }

    /// `async gen move`
    fn coroutine_flags(&mut self) -> u8 {
        let flags = self.eat_flag(T::Async, ASYNC) | self.eat_flag(T::Gen, GEN);
        flags | if self.eat(T::Move) { MOVE } else { self.eat_flag(T::Use, USE) }
    }

    /// Whether the keywords from here on lead to a `|`.
    pub(super) fn at_closure(&mut self) -> bool {
        let is_modifier = |kind: &T| matches!(kind, T::Static | T::Async | T::Gen | T::Move | T::Use);
        (1..6)
            .map(|distance| self.peek(distance))
            .find(|kind| !is_modifier(kind))
            .is_some_and(|kind| matches!(kind, T::Or | T::OrOr))
    }

    fn closure(&mut self, mark: Mark, rules: Rules) {
        self.optional_binder();
        let flags = self.eat_flag(T::Const, CONST) | self.eat_flag(T::Static, STATIC) | self.coroutine_flags();
        if !self.eat(T::OrOr) && self.expect(T::Or) {
            self.nested(Self::closure_parameters);
        }
        if self.eat(T::Arrow) {
            self.nested(|parser| parser.ty(Field::ReturnType));
            self.block(Field::Body);
        } else if self.at(T::OpenBrace) {
            self.block_led_expression(rules.inner());
        } else {
            self.nested(|parser| parser.expression_with(rules.inner(), Field::Body));
        }
        self.finish_with(mark, Kind::Closure, flags);
    }

    fn closure_parameters(&mut self) {
        while !self.eat_part(T::Or) {
            let mark = self.mark();
            self.outer_attributes();
            self.irrefutable_pattern();
            if self.eat(T::Colon) {
                self.ty(Field::Ty);
            }
            self.finish_as(mark, Kind::Parameter, 0, Field::Parameters);
            if !self.eat(T::Comma) {
                if !self.eat_part(T::Or) {
                    self.expected("`,` or `|`");
                }
                break;
            }
        }
    }
}
