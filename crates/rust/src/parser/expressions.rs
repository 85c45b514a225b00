//! Operators: prefix, infix and postfix.

use plaice_syntax::{Cursor, Mark, Nested};

use super::Parser;
use super::operands::{EXPRESSION_START, Operand};
use super::types::Plus;
use crate::grammar::{ASSIGNED, INCLUSIVE, MUT, POSTFIX, RAW, UPDATED};
use crate::lexer::TokenKind as T;
use crate::literal::number_suffix;
use crate::{Field, Kind, Operator};

/// What the place of an expression forbids or allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rules(u8);

impl Rules {
    pub const NONE: Self = Self(0);
    /// A `{` starts the body of an `if` or a loop, not a struct literal.
    pub const NO_STRUCT: Self = Self(1);
    /// `let` is an operand.
    pub const LET: Self = Self(2);
    /// An expression that starts with a block-like one ends with it, unless `.` or `?` follows.
    pub const ARM: Self = Self(4);
    /// The same, and a macro call in braces is block-like.
    pub const STATEMENT: Self = Self(4 | 8);
    pub const CONDITION: Self = Self(Self::NO_STRUCT.0 | Self::LET.0);

    #[inline(always)]
    pub fn has(self, rules: Self) -> bool {
        self.0 & rules.0 == rules.0
    }

    /// The rules for an operand that does not start the expression.
    #[inline(always)]
    pub fn inner(self) -> Self {
        Self(self.0 & Self::NO_STRUCT.0)
    }
}

/// How tightly an infix operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    /// Below all operators. Also that of a token that is none.
    Lowest,
    Assignment,
    Range,
    Or,
    And,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Cast,
}

static INFIX: [(Precedence, Operator); T::COUNT] = {
    use {Operator as O, Precedence as P};
    let operators = [
        (T::Equal, (P::Assignment, O::Assign)),
        (T::PlusEqual, (P::Assignment, O::AddAssign)),
        (T::MinusEqual, (P::Assignment, O::SubtractAssign)),
        (T::StarEqual, (P::Assignment, O::MultiplyAssign)),
        (T::SlashEqual, (P::Assignment, O::DivideAssign)),
        (T::PercentEqual, (P::Assignment, O::RemainderAssign)),
        (T::AndEqual, (P::Assignment, O::BitAndAssign)),
        (T::OrEqual, (P::Assignment, O::BitOrAssign)),
        (T::CaretEqual, (P::Assignment, O::BitXorAssign)),
        (T::ShiftLeftEqual, (P::Assignment, O::ShiftLeftAssign)),
        (T::ShiftRightEqual, (P::Assignment, O::ShiftRightAssign)),
        (T::OrOr, (P::Or, O::Or)),
        (T::AndAnd, (P::And, O::And)),
        (T::EqualEqual, (P::Comparison, O::Equal)),
        (T::NotEqual, (P::Comparison, O::NotEqual)),
        (T::Less, (P::Comparison, O::Less)),
        (T::LessEqual, (P::Comparison, O::LessOrEqual)),
        (T::Greater, (P::Comparison, O::Greater)),
        (T::GreaterEqual, (P::Comparison, O::GreaterOrEqual)),
        (T::Or, (P::BitOr, O::BitOr)),
        (T::Caret, (P::BitXor, O::BitXor)),
        (T::And, (P::BitAnd, O::BitAnd)),
        (T::ShiftLeft, (P::Shift, O::ShiftLeft)),
        (T::ShiftRight, (P::Shift, O::ShiftRight)),
        (T::Plus, (P::Sum, O::Add)),
        (T::Minus, (P::Sum, O::Subtract)),
        (T::Star, (P::Product, O::Multiply)),
        (T::Slash, (P::Product, O::Divide)),
        (T::Percent, (P::Product, O::Remainder)),
        // These make nodes that have no operator.
        (T::DotDot, (P::Range, O::Add)),
        (T::DotDotEqual, (P::Range, O::Add)),
        (T::As, (P::Cast, O::Add)),
    ];
    T::by_kind((P::Lowest, O::Add), &operators)
};

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn expression(&mut self, field: Field) {
        self.expression_with(Rules::NONE, field);
    }

    /// Returns whether the expression is a block-like one that ends its statement or arm.
    #[inline(always)]
    pub(super) fn expression_with(&mut self, rules: Rules, field: Field) -> bool {
        self.expression_above(Precedence::Lowest, rules, field)
    }

    /// An expression whose infix operators all bind more tightly than `floor`.
    #[inline(never)]
    pub(super) fn expression_above(&mut self, floor: Precedence, rules: Rules, field: Field) -> bool {
        let mark = self.mark();
        let operand = self.operand(mark, rules);
        let is_complete = match operand {
            Operand::Block => rules.has(Rules::ARM) && !matches!(self.token.kind, T::Dot | T::Question),
            _ => false,
        };
        if !is_complete && operand != Operand::Range {
            if operand != Operand::Prefixed {
                self.suffixes(mark);
            }
            if self.precedence() > floor {
                self.infix_operators(mark, floor, rules);
            }
        }
        self.label(field);
        is_complete
    }

    /// The body of a closure that starts with a block. `|| { … }` is one level of nesting, not two.
    pub(super) fn block_led_expression(&mut self, rules: Rules) {
        let mark = self.mark();
        self.block(Field::Body);
        self.nested(|parser| {
            parser.suffixes(mark);
            parser.infix_operators(mark, Precedence::Lowest, rules);
        });
        self.label(Field::Body);
    }

    #[inline(always)]
    fn precedence(&self) -> Precedence {
        INFIX[self.token.kind as usize].0
    }

    #[inline(never)]
    fn infix_operators(&mut self, mark: Mark, floor: Precedence, rules: Rules) {
        while let (precedence, operator) = INFIX[self.token.kind as usize]
            && precedence > floor
        {
            if rules.has(Rules::LET) && self.has_let && precedence < Precedence::And {
                self.invalid(self.token.span, "only `&&` can join a `let` to other conditions");
            }
            match precedence {
                Precedence::Assignment => self.assignments(mark, rules),
                Precedence::Range => {
                    self.label(Field::Low);
                    return self.range(mark, rules);
                }
                Precedence::Cast => {
                    self.label(Field::Operand);
                    self.bump();
                    self.ty_with(Plus::Forbidden, Field::Ty);
                    self.finish(mark, Kind::Cast);
                }
                _ => {
                    self.label(Field::Left);
                    self.bump();
                    let keeps_let = precedence == Precedence::And && rules.has(Rules::LET);
                    self.expression_above(precedence, if keeps_let { rules } else { rules.inner() }, Field::Right);
                    self.finish_with(mark, Kind::Binary, operator as u8);
                    if precedence == Precedence::Comparison && self.precedence() == precedence {
                        self.chained_comparison(operator);
                    }
                }
            }
        }
    }

    #[cold]
    fn chained_comparison(&mut self, first: Operator) {
        let is_generic = first == Operator::Less && matches!(self.token.kind, T::Less | T::Greater);
        let hint = if is_generic { "write `::<` before generic arguments" } else { "join them with `&&`" };
        self.invalid(self.token.span, format!("comparisons cannot be chained: {hint}"));
        self.stop();
    }

    /// `a = b += c`, which groups to the right. It is a loop, so that a chain of any length fits.
    fn assignments(&mut self, mut mark: Mark, rules: Rules) {
        let outer_links = self.chain.len();
        while let (Precedence::Assignment, operator) = INFIX[self.token.kind as usize] {
            self.label(Field::Left);
            self.mark_targets(if operator == Operator::Assign { ASSIGNED } else { UPDATED });
            self.chain.push((mark, operator as u8));
            self.bump();
            mark = self.mark();
            self.expression_above(Precedence::Assignment, rules.inner(), Field::Right);
        }
        self.finish_chain(outer_links, Kind::Assignment, Field::Right);
    }

    /// Finishes the links of a chain, last first. Each becomes the `field` of the one before.
    pub(super) fn finish_chain(&mut self, outer_links: usize, kind: Kind, field: Field) {
        while self.chain.len() > outer_links
            && let Some((mark, flags)) = self.chain.pop()
        {
            self.finish_as(mark, kind, flags, field);
        }
    }

    /// Flags the names that the newest node assigns to, as in `x`, `(x, y)` and `S { x, .. }`.
    fn mark_targets(&mut self, flag: u8) {
        let (first, mut node) = (self.tree.first(self.tree.last()), self.tree.next_index());
        while node > first {
            node -= 1;
            match self.tree.kind(node) {
                _ if matches!(self.tree.field(node), Field::Callee | Field::Base) => node = self.tree.first(node),
                Kind::Identifier => self.tree.add_flags(node, flag),
                Kind::Parenthesized => {}
                Kind::Tuple | Kind::Array | Kind::Call | Kind::StructLiteral | Kind::FieldValue if flag == ASSIGNED => {
                }
                _ => node = self.tree.first(node),
            }
        }
    }

    /// The operator and the end of a range.
    pub(super) fn range(&mut self, mark: Mark, rules: Rules) {
        let flags = if self.at(T::DotDotEqual) { INCLUSIVE } else { 0 };
        self.bump();
        if self.at_value(rules) || flags == INCLUSIVE {
            self.nested(|parser| {
                if !parser.at_value(rules) {
                    parser.expected("the end of the range");
                }
                // As in rustc, a block-like end also ends a statement.
                parser.expression_above(Precedence::Range, Rules(rules.0 & !Rules::LET.0), Field::High)
            });
        }
        self.finish_with(mark, Kind::Range, flags);
    }

    /// Whether an operand that could be left out is there.
    pub(super) fn at_value(&self, rules: Rules) -> bool {
        self.at_any(&EXPRESSION_START) && !(self.at(T::OpenBrace) && rules.has(Rules::NO_STRUCT))
    }

    /// `-a`, `!a`, `*a`
    pub(super) fn unary(&mut self, mark: Mark, operator: Operator, rules: Rules) {
        self.bump();
        self.prefix_operand(rules);
        self.finish_with(mark, Kind::Unary, operator as u8);
    }

    /// `&a`, `&mut a`, `&raw const a`
    pub(super) fn borrow(&mut self, mark: Mark, rules: Rules) {
        self.eat_part(T::And);
        let flags = if matches!(self.peek(1), T::Const | T::Mut) && self.eat_word("raw") {
            if self.eat(T::Const) { RAW } else { RAW | self.eat_flag(T::Mut, MUT) }
        } else {
            self.pin_or_mut()
        };
        self.prefix_operand(rules);
        self.finish_with(mark, Kind::Borrow, flags);
    }

    #[inline(always)]
    fn prefix_operand(&mut self, rules: Rules) {
        self.nested(|parser| parser.expression_above(Precedence::Cast, rules.inner(), Field::Operand));
    }

    /// Calls, indexing, fields, methods and `?`.
    #[inline(always)]
    fn suffixes(&mut self, mark: Mark) {
        loop {
            match self.kind() {
                T::Dot => {
                    self.label(Field::Receiver);
                    self.bump();
                    self.member(mark);
                }
                T::OpenParen => {
                    self.label(Field::Callee);
                    self.arguments();
                    self.finish(mark, Kind::Call);
                }
                T::Question => {
                    self.label(Field::Receiver);
                    self.bump();
                    self.finish(mark, Kind::Try);
                }
                T::OpenBracket => {
                    self.label(Field::Receiver);
                    self.delimited(T::OpenBracket, "`]`", |parser| parser.expression(Field::Index));
                    self.finish(mark, Kind::Index);
                }
                _ => return,
            }
        }
    }

    #[inline(always)]
    fn arguments(&mut self) {
        self.list(T::OpenParen, |parser| parser.expression(Field::Arguments));
    }

    /// What follows a `.`.
    #[inline(always)]
    fn member(&mut self, mark: Mark) {
        if !self.token.kind.is_segment() {
            return self.rarer_member(mark);
        }
        self.leaf(Kind::Name, Field::Name);
        if self.eat(T::PathSeparator) {
            self.generic_arguments(Field::GenericArguments);
        } else if !self.at(T::OpenParen) {
            return self.finish(mark, Kind::FieldAccess);
        }
        self.arguments();
        self.finish(mark, Kind::MethodCall);
    }

    #[inline(never)]
    fn rarer_member(&mut self, mark: Mark) {
        let (kind, flags) = match self.kind() {
            T::Await => (Kind::Await, 0),
            T::Use => (Kind::PostfixUse, 0),
            T::Yield => {
                self.label(Field::Value);
                (Kind::Yield, POSTFIX)
            }
            T::Match => {
                self.label(Field::Scrutinee);
                self.bump();
                return self.match_arms(mark, POSTFIX);
            }
            _ => return self.tuple_index(mark),
        };
        self.bump();
        self.finish_with(mark, kind, flags);
    }

    /// `.0`. The lexer reads the `0.1` of `a.0.1` and the `0.` of `a.0. b` as floats.
    fn tuple_index(&mut self, mark: Mark) {
        if self.at(T::Float)
            && let Some((index, rest)) = self.token_text().split_once('.')
        {
            let name = self.mark();
            self.split_token(index.len() as u32, T::Dot);
            self.finish_as(name, Kind::Name, 0, Field::Name);
            self.finish_as(mark, Kind::FieldAccess, 0, Field::Receiver);
            if rest.is_empty() {
                return;
            }
            self.split_token(1, T::Float);
        }
        if self.at(T::Float) && !self.token_text().contains(['+', '-']) {
            self.token.kind = T::Integer;
        }
        if self.at(T::Integer) {
            self.field_name()
        } else {
            self.missing(Kind::Name, Field::Name, "a field or a method")
        }
        self.finish(mark, Kind::FieldAccess);
    }

    /// A field's name or number.
    #[inline(always)]
    pub(super) fn field_name(&mut self) {
        if !self.at(T::Integer) {
            return self.name(Field::Name);
        }
        if !number_suffix(self.token_text()).is_empty() {
            self.invalid(self.token.span, "the number of a field can have no suffix");
        }
        self.leaf(Kind::Name, Field::Name);
    }
}
