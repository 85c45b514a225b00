//! Conditions, loops, `match` and jumps.

use plaice_syntax::{Cursor, Element, Mark, Nested, Recover};

use super::Parser;
use super::expressions::{Precedence, Rules};
use crate::grammar::{ASYNC, EARLY_ARM};
use crate::lexer::TokenKind as T;
use crate::{Edition, Field, Kind};

impl Parser<'_> {
    /// `if a { … } else if b { … } else { … }`. It is a loop, so that a chain of any length fits.
    pub(super) fn if_chain(&mut self) {
        let outer_links = self.chain.len();
        loop {
            self.chain.push((self.mark(), 0));
            self.bump();
            self.condition(Rules::CONDITION, Field::Condition);
            self.branch(Field::ThenBranch);
            if !self.eat(T::Else) {
                break;
            }
            if !self.at(T::If) {
                if !self.at(T::OpenBrace) {
                    self.expected("`{` or `if`");
                }
                self.branch(Field::ElseBranch);
                break;
            }
        }
        self.finish_chain(outer_links, Kind::If, Field::ElseBranch);
    }

    /// The condition of an `if`, a `while` or an arm, where `let` is an operand.
    fn condition(&mut self, rules: Rules, field: Field) {
        let outer = std::mem::take(&mut self.has_let);
        self.nested(|parser| parser.expression_with(rules, field));
        let has_let = std::mem::replace(&mut self.has_let, outer);
        if has_let && self.last_kind() == Kind::Binary && field != Field::Guard && self.edition < Edition::E2024 {
            self.invalid(self.last_span(), "a `let` can be chained with `&&` only since Rust 2024");
        }
    }

    /// `let pattern = scrutinee`
    pub(super) fn let_condition(&mut self, mark: Mark, rules: Rules) {
        self.bump();
        self.refutable_pattern();
        self.expect(T::Equal);
        self.expression_above(Precedence::And, rules.inner(), Field::Scrutinee);
        self.finish(mark, Kind::LetCondition);
        self.has_let = true;
    }

    /// A loop with or without a label, or a block with one.
    pub(super) fn labelled(&mut self, mark: Mark) {
        if self.at(T::Lifetime) {
            self.lifetime(Field::Label);
            self.expect(T::Colon);
        }
        let (kind, flags) = if self.eat(T::For) {
            let flags = self.eat_flag(T::Await, ASYNC);
            self.nested(|parser| {
                parser.loop_pattern();
                parser.expect(T::In);
                parser.expression_with(Rules::NO_STRUCT, Field::Iterable);
            });
            (Kind::For, flags)
        } else if self.eat(T::While) {
            self.condition(Rules::CONDITION, Field::Condition);
            (Kind::While, 0)
        } else if self.eat(T::Loop) {
            (Kind::Loop, 0)
        } else {
            if !self.at(T::OpenBrace) {
                self.expected("a loop or a block after the label");
            }
            return self.finish_block(mark, 0, Field::Body);
        };
        self.block(Field::Body);
        self.finish_with(mark, kind, flags);
    }

    pub(super) fn match_expression(&mut self, mark: Mark) {
        self.bump();
        self.nested(|parser| parser.expression_with(Rules::NO_STRUCT, Field::Scrutinee));
        self.match_arms(mark, 0);
    }

    pub(super) fn match_arms(&mut self, mark: Mark, flags: u8) {
        self.delimited(T::OpenBrace, "`}`", |parser| {
            parser.inner_attributes();
            parser.elements(Element::Arm, Self::match_arm);
        });
        self.finish_with(mark, Kind::Match, flags);
    }

    /// `pattern if guard`
    pub(super) fn pattern_and_guard(&mut self) {
        self.refutable_pattern();
        if self.last_kind() == Kind::ParenthesizedPattern && self.tree.kind(self.tree.last() - 1) == Kind::GuardPattern
        {
            self.invalid(self.last_span(), "the pattern and guard of an arm take no parentheses");
        }
        if self.eat(T::If) {
            self.condition(Rules::LET, Field::Guard);
        }
    }

    fn match_arm(&mut self) {
        let mark = self.mark();
        self.outer_attributes();
        self.pattern_and_guard();
        let is_lone_name = self.tree.last() == mark.first && self.last_kind() == Kind::NamePattern;
        let mut is_complete = false;
        if self.eat(T::FatArrow) {
            is_complete = self.expression_with(Rules::ARM, Field::Body);
        } else if !self.may_lack_body(mark) {
            self.expected("`=>`");
        }
        self.finish_as(mark, Kind::MatchArm, 0, Field::Arms);
        if !self.eat(T::Comma) && !is_complete && !matches!(self.token.kind, T::CloseBrace | T::End) {
            self.expected("`,` or `}`");
        }
        if is_lone_name && !self.at(T::CloseBrace) {
            self.tree.add_flags(mark.first, EARLY_ARM);
        }
    }

    /// An arm whose pattern may hold the unstable `!` needs no body.
    #[cold]
    fn may_lack_body(&self, arm: Mark) -> bool {
        let could_be_never = |node| matches!(self.tree.kind(node), Kind::NeverPattern | Kind::MacroCall);
        self.at(T::CloseBrace) || (self.at(T::Comma) && (arm.first..self.tree.next_index()).any(could_be_never))
    }

    /// `return a`, `break 'label a`, `continue 'label`, and their unstable relatives.
    pub(super) fn jump(&mut self, mark: Mark, rules: Rules) {
        let kind = match self.kind() {
            T::Return => Kind::Return,
            T::Break => Kind::Break,
            T::Continue => Kind::Continue,
            T::Yield => Kind::Yield,
            T::Become => Kind::Become,
            _ => {
                self.bump();
                Kind::Yeet
            }
        };
        self.bump();
        if matches!(kind, Kind::Break | Kind::Continue) && self.at(T::Lifetime) {
            self.lifetime(Field::Label);
        }
        let has_value = match kind {
            Kind::Continue => false,
            Kind::Become => true,
            Kind::Break => self.at_value(rules),
            _ => self.at_value(Rules::NONE),
        };
        if has_value {
            self.nested(|parser| parser.expression(Field::Value));
        }
        self.finish(mark, kind);
    }
}
