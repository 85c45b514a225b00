//! Prefix and infix operators.

use plaice_syntax::{Cursor, Mark, Nested};

use super::operands::Operand;
use super::suffixes::RARE_SUFFIX_STARTS;
use super::{Context, Parser};
use crate::grammar::{ASSIGNED, DELEGATE, UPDATED};
use crate::lexer::TokenKind as T;
use crate::{Field, Goal, Kind, Operator};

/// What the place of an expression forbids or allows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Rules(u8);

impl Rules {
    pub const NONE: Self = Self(0);
    /// `in` is no operator, as at the start of a `for`.
    pub const NO_IN: Self = Self(1);
    /// Between `?` and `:`, where a `:` after parentheses need not start a return type.
    pub const BEFORE_COLON: Self = Self(2);
    /// An arrow function or a `yield` may start here.
    pub const WHOLE: Self = Self(4);

    #[inline(always)]
    pub fn has(self, rules: Self) -> bool {
        self.0 & rules.0 != 0
    }

    #[inline(always)]
    pub fn and(self, rules: Self) -> Self {
        Self(self.0 | rules.0)
    }

    /// The rules for an operand.
    #[inline(always)]
    fn inner(self) -> Self {
        Self(self.0 & Self::NO_IN.0)
    }
}

/// How tightly an infix operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Precedence {
    /// Below all operators. Also that of a token that is none.
    Lowest,
    /// Assignments and `?:`, which group to the right.
    Assignment,
    Coalesce,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Power,
    /// Above all operators.
    Prefix,
    /// Above even that.
    Suffix,
}

static INFIX: [(Precedence, Operator); T::COUNT] = {
    use {Operator as O, Precedence as P};
    let operators = [
        (T::Question, (P::Assignment, O::Assign)),
        (T::Equal, (P::Assignment, O::Assign)),
        (T::PlusEqual, (P::Assignment, O::AddAssign)),
        (T::MinusEqual, (P::Assignment, O::SubtractAssign)),
        (T::StarEqual, (P::Assignment, O::MultiplyAssign)),
        (T::SlashEqual, (P::Assignment, O::DivideAssign)),
        (T::PercentEqual, (P::Assignment, O::RemainderAssign)),
        (T::StarStarEqual, (P::Assignment, O::PowerAssign)),
        (T::AndEqual, (P::Assignment, O::BitAndAssign)),
        (T::OrEqual, (P::Assignment, O::BitOrAssign)),
        (T::CaretEqual, (P::Assignment, O::BitXorAssign)),
        (T::ShiftLeftEqual, (P::Assignment, O::ShiftLeftAssign)),
        (T::ShiftRightEqual, (P::Assignment, O::ShiftRightAssign)),
        (T::ShiftRightUnsignedEqual, (P::Assignment, O::ShiftRightUnsignedAssign)),
        (T::AndAndEqual, (P::Assignment, O::AndAssign)),
        (T::OrOrEqual, (P::Assignment, O::OrAssign)),
        (T::CoalesceEqual, (P::Assignment, O::CoalesceAssign)),
        (T::Coalesce, (P::Coalesce, O::Coalesce)),
        (T::OrOr, (P::Or, O::Or)),
        (T::AndAnd, (P::And, O::And)),
        (T::Or, (P::BitOr, O::BitOr)),
        (T::Caret, (P::BitXor, O::BitXor)),
        (T::And, (P::BitAnd, O::BitAnd)),
        (T::EqualEqual, (P::Equality, O::Equal)),
        (T::NotEqual, (P::Equality, O::NotEqual)),
        (T::StrictEqual, (P::Equality, O::StrictEqual)),
        (T::StrictNotEqual, (P::Equality, O::StrictNotEqual)),
        (T::Less, (P::Relation, O::Less)),
        (T::LessEqual, (P::Relation, O::LessOrEqual)),
        (T::Greater, (P::Relation, O::Greater)),
        (T::GreaterEqual, (P::Relation, O::GreaterOrEqual)),
        (T::In, (P::Relation, O::In)),
        (T::Instanceof, (P::Relation, O::Instanceof)),
        (T::As, (P::Relation, O::In)),
        (T::Satisfies, (P::Relation, O::In)),
        (T::ShiftLeft, (P::Shift, O::ShiftLeft)),
        (T::ShiftRight, (P::Shift, O::ShiftRight)),
        (T::ShiftRightUnsigned, (P::Shift, O::ShiftRightUnsigned)),
        (T::Plus, (P::Sum, O::Add)),
        (T::Minus, (P::Sum, O::Subtract)),
        (T::Star, (P::Product, O::Multiply)),
        (T::Slash, (P::Product, O::Divide)),
        (T::Percent, (P::Product, O::Remainder)),
        (T::StarStar, (P::Power, O::Power)),
    ];
    T::by_kind((P::Lowest, O::Add), &operators)
};

/// How tightly a token may bind to the operand before it. So one test ends the many expressions that are only a leaf.
static GRIP: [Precedence; T::COUNT] = {
    let (mut grips, mut index) = ([Precedence::Lowest; T::COUNT], 0);
    while index < T::COUNT {
        grips[index] = INFIX[index].0;
        index += 1;
    }
    grips = T::with_kinds(grips, RARE_SUFFIX_STARTS, Precedence::Suffix);
    T::with_kinds(grips, &[T::Dot, T::OpenParen, T::OpenBracket, T::Arrow], Precedence::Suffix)
};

impl Parser<'_> {
    /// An expression with any commas.
    #[inline(always)]
    pub(super) fn expression(&mut self, field: Field) {
        self.expression_with(Rules::NONE, field);
    }

    #[inline(always)]
    pub(super) fn expression_with(&mut self, rules: Rules, field: Field) {
        let mark = self.mark();
        self.assignment_with(rules, field);
        if self.at(T::Comma) {
            self.sequence(mark, rules, field);
        }
    }

    #[inline(never)]
    pub(super) fn sequence(&mut self, mark: Mark, rules: Rules, field: Field) {
        self.label(Field::Expressions);
        while self.eat(T::Comma) {
            self.assignment_with(rules, Field::Expressions);
        }
        self.finish_as(mark, Kind::SequenceExpression, 0, field);
    }

    /// An expression with no comma at its top.
    #[inline(always)]
    pub(super) fn assignment(&mut self, field: Field) {
        self.assignment_with(Rules::NONE, field);
    }

    #[inline(always)]
    pub(super) fn assignment_with(&mut self, rules: Rules, field: Field) {
        self.expression_above(Precedence::Lowest, rules.and(Rules::WHOLE), field);
    }

    /// An expression whose infix operators all bind more tightly than `floor`. Returns whether nothing can follow it.
    #[inline(always)]
    pub(super) fn expression_above(&mut self, floor: Precedence, rules: Rules, field: Field) -> bool {
        if self.trouble.is_guessing {
            self.guessed_expression(floor, rules, field)
        } else {
            self.read_expression(floor, rules, field)
        }
    }

    /// One that is only a name or a literal needs no call.
    #[inline(always)]
    pub(super) fn read_expression(&mut self, floor: Precedence, rules: Rules, field: Field) -> bool {
        let Some(kind) = self.leaf_operand() else { return self.compound_expression(floor, rules, field) };
        let mark = self.mark();
        self.literal(kind, field);
        GRIP[self.token.kind as usize] > floor && self.after_operand(mark, floor, rules, field)
    }

    #[inline(never)]
    fn compound_expression(&mut self, floor: Precedence, rules: Rules, field: Field) -> bool {
        let mark = self.mark();
        let operand = self.compound_operand(mark, floor, rules);
        match operand {
            Operand::Plain if GRIP[self.token.kind as usize] > floor => {
                return self.after_operand(mark, floor, rules, field);
            }
            Operand::Prefixed if self.precedence() > floor => self.infix_operators(mark, floor, rules),
            _ => {}
        }
        self.label(field);
        operand == Operand::Whole
    }

    /// The rest of an expression after a plain operand, or after the one parameter of an arrow function.
    #[inline(never)]
    fn after_operand(&mut self, mark: Mark, floor: Precedence, rules: Rules, field: Field) -> bool {
        let is_arrow = self.at(T::Arrow) && rules.has(Rules::WHOLE) && self.last_kind() == Kind::Identifier;
        if is_arrow {
            self.arrow_from_cover(mark, rules);
        } else {
            self.suffixes(mark);
            if self.precedence() > floor {
                self.infix_operators(mark, floor, rules);
            }
        }
        self.label(field);
        is_arrow
    }

    #[inline(always)]
    pub(super) fn precedence(&self) -> Precedence {
        INFIX[self.token.kind as usize].0
    }

    #[inline(never)]
    fn infix_operators(&mut self, mark: Mark, floor: Precedence, rules: Rules) {
        while let (precedence, operator) = INFIX[self.token.kind as usize]
            && precedence > floor
        {
            match precedence {
                Precedence::Assignment => return self.assignments(mark, rules),
                Precedence::Power => self.powers(mark, rules),
                _ if operator == Operator::In && !self.at(T::In) => {
                    if !self.is_typescript || self.is_on_new_line() {
                        return;
                    }
                    self.cast(mark);
                }
                _ if operator == Operator::In && rules.has(Rules::NO_IN) => return,
                _ => {
                    let left = self.tree.last();
                    self.label(Field::Left);
                    self.bump();
                    self.expression_above(precedence, rules.inner(), Field::Right);
                    if precedence == Precedence::Coalesce {
                        self.check_coalesce_operands([left, self.tree.last()]);
                    }
                    let kind =
                        if precedence <= Precedence::And { Kind::LogicalExpression } else { Kind::BinaryExpression };
                    self.finish_with(mark, kind, operator as u8);
                }
            }
        }
    }

    fn check_coalesce_operands(&mut self, operands: [u32; 2]) {
        let is_mixed = |&node: &u32| {
            self.tree.kind(node) == Kind::LogicalExpression && self.tree.flags(node) != Operator::Coalesce as u8
        };
        if let Some(node) = operands.into_iter().find(is_mixed) {
            self.invalid(self.tree.span(node), "`&&` and `||` need parentheses next to `??`");
        }
    }

    /// `a as T`, `a satisfies T`
    fn cast(&mut self, mark: Mark) {
        let kind = if self.at(T::As) { Kind::AsExpression } else { Kind::SatisfiesExpression };
        self.label(Field::Expression);
        self.bump();
        self.type_or_const();
        self.finish(mark, kind);
    }

    /// `a = b ? c : d += e`, which groups to the right. It is a loop, so that a chain of any length fits.
    fn assignments(&mut self, mut mark: Mark, rules: Rules) {
        let outer_links = self.lists.chain.len();
        while let (Precedence::Assignment, operator) = INFIX[self.token.kind as usize] {
            if !self.at(T::Question) {
                self.label(Field::Left);
                self.assignment_target(operator);
                self.lists.chain.push((mark, Kind::AssignmentExpression, operator as u8));
                self.bump();
            } else if self.is_typescript && matches!(self.peek(), T::Colon | T::Comma | T::CloseParen | T::Equal) {
                // The `?` of an optional parameter.
                break;
            } else {
                self.label(Field::Test);
                self.bump();
                self.nested(|parser| parser.assignment_with(Rules::BEFORE_COLON, Field::Consequent));
                self.expect(T::Colon);
                self.lists.chain.push((mark, Kind::ConditionalExpression, 0));
            }
            mark = self.mark();
            if self.expression_above(Precedence::Assignment, rules.and(Rules::WHOLE), Field::Right) {
                break;
            }
        }
        self.finish_chain(outer_links);
    }

    /// `a ** b ** c`, which groups to the right too.
    fn powers(&mut self, mut mark: Mark, rules: Rules) {
        let outer_links = self.lists.chain.len();
        while self.at(T::StarStar) {
            if matches!(self.last_kind(), Kind::UnaryExpression | Kind::AwaitExpression | Kind::TypeAssertion) {
                self.invalid(self.last_span(), "this needs parentheses before `**`");
            }
            self.label(Field::Left);
            self.lists.chain.push((mark, Kind::BinaryExpression, Operator::Power as u8));
            self.bump();
            mark = self.mark();
            self.expression_above(Precedence::Power, rules.inner(), Field::Right);
        }
        self.finish_chain(outer_links);
    }

    /// The operand of a prefix operator.
    #[inline(always)]
    pub(super) fn prefix_operand(&mut self, field: Field) {
        self.nested(
            #[inline(always)]
            |parser| parser.expression_above(Precedence::Prefix, Rules::NONE, field),
        );
    }

    /// `!a`, `typeof a`
    #[inline(always)]
    pub(super) fn unary(&mut self, mark: Mark, operator: Operator) {
        self.bump();
        self.prefix_operand(Field::Argument);
        if operator == Operator::Delete {
            self.check_deleted();
        }
        self.finish_with(mark, Kind::UnaryExpression, operator as u8);
    }

    fn check_deleted(&mut self) {
        let mut node = self.tree.last();
        while matches!(self.tree.kind(node), Kind::ParenthesizedExpression | Kind::ChainExpression) {
            node -= 1;
        }
        match self.tree.kind(node) {
            Kind::Identifier => _ = self.sloppy_only(self.tree.span(node), "deleting a variable"),
            Kind::MemberExpression if self.tree.kind(node - 1) == Kind::PrivateName => {
                self.invalid(self.tree.span(node - 1), "a private member cannot be deleted");
            }
            _ => {}
        }
    }

    /// `++a` or `a++`, whose operand is the newest node.
    pub(super) fn finish_update(&mut self, mark: Mark, kind: Kind, token: T) {
        self.label(Field::Argument);
        self.simple_target(self.tree.last(), UPDATED);
        self.finish_with(
            mark,
            kind,
            if token == T::PlusPlus { Operator::Increment } else { Operator::Decrement } as u8,
        );
    }

    /// Notes that nothing uses the value of the newest node. If that updates a variable, the variable is not read.
    #[inline(always)]
    pub(super) fn discard_value(&mut self) {
        let (node, first) = (self.tree.last(), self.tree.first(self.tree.last()));
        if self.tree.flags(first) == UPDATED && self.tree.kind(first) == Kind::Identifier {
            let is_direct = match self.tree.kind(node) {
                Kind::PrefixUpdate | Kind::PostfixUpdate => first + 1 == node,
                Kind::AssignmentExpression => {
                    self.tree.first(node - 1) == first + 1 && self.tree.flags(node) < Operator::AndAssign as u8
                }
                _ => false,
            };
            if is_direct {
                self.tree.add_flags(first, ASSIGNED);
            }
        }
    }

    pub(super) fn await_expression(&mut self, mark: Mark) {
        self.bump();
        self.prefix_operand(Field::Argument);
        self.finish(mark, Kind::AwaitExpression);
        self.function.last_suspension = Some(self.tree.last());
    }

    pub(super) fn yield_expression(&mut self, mark: Mark, rules: Rules) {
        self.bump();
        let is_on_line = !self.is_on_new_line();
        let flags = if is_on_line { self.eat_flag(T::Star, DELEGATE) } else { 0 };
        if flags == DELEGATE || (is_on_line && self.at_expression()) {
            self.nested(|parser| parser.assignment_with(rules, Field::Argument));
        }
        self.finish_with(mark, Kind::YieldExpression, flags);
        self.function.last_suspension = Some(self.tree.last());
    }

    /// Whether `await` is an operator here. Where the goal is not known, `await a` at the top level decides it.
    pub(super) fn at_await(&mut self) -> bool {
        if self.at(T::Await) && self.goal == Goal::Detect && !self.context.has(Context::IN_FUNCTION | Context::AWAIT) {
            let next = self.peek_on_line();
            if next.is_word() && !matches!(next, T::In | T::Instanceof | T::Of | T::As | T::Satisfies) {
                self.evidence.has_module_syntax = true;
                return true;
            }
        }
        self.at(T::Await) && self.context.has(Context::AWAIT)
    }
}
