//! Blocks and statements.

use plaice_syntax::{Cursor, Element, Mark, Recover};

use super::Parser;
use super::expressions::Rules;
use super::items::Owner;
use crate::grammar::{REFUTABLE, SUPER, TERMINATED};
use crate::lexer::TokenKind as T;
use crate::{Field, Kind, Operator};

impl Parser<'_> {
    /// `{ … }`
    pub(super) fn block(&mut self, field: Field) {
        self.finish_block(self.mark(), 0, field);
    }

    /// The block of an `if` or an `else`, which takes no inner attributes.
    pub(super) fn branch(&mut self, field: Field) {
        if self.at(T::OpenBrace) && (self.peek(1) == T::InnerDoc || (self.peek(1), self.peek(2)) == (T::Pound, T::Bang))
        {
            let attribute = self.token_ahead(1);
            self.invalid(attribute.span, "this block cannot have inner attributes");
        }
        self.block(field);
    }

    /// The braces of a block whose label or keywords began at `mark`.
    #[inline(never)]
    pub(super) fn finish_block(&mut self, mark: Mark, flags: u8, field: Field) {
        self.delimited(T::OpenBrace, "`}`", |parser| {
            parser.inner_attributes();
            parser.elements(Element::Statement, |parser| parser.statement(Self::expression_statement));
        });
        self.finish_as(mark, Kind::Block, flags, field);
    }

    #[inline(always)]
    fn statement(&mut self, expression_statement: impl FnOnce(&mut Self, Mark, bool)) {
        let mark = self.mark();
        let has_attributes = self.outer_attributes();
        match self.kind() {
            T::Let => self.let_statement(mark, 0),
            T::Super if self.peek(1) == T::Let => {
                self.bump();
                self.let_statement(mark, SUPER);
            }
            T::Semicolon if !has_attributes => self.bump(),
            _ if self.at_item() => {
                self.item(mark, Owner::Block);
                self.label(Field::Statements);
            }
            _ => expression_statement(self, mark, has_attributes),
        }
    }

    /// A statement in an unknown macro, where an expression can also end at a `,` or at the macro's `close`.
    pub(super) fn macro_statement(&mut self, close: T) {
        self.statement(|parser, mark, has_attributes| {
            let is_complete = parser.expression_with(Rules::STATEMENT, Field::Expression);
            if has_attributes {
                parser.finish(mark, Kind::Attributed);
            }
            parser.label(Field::Statements);
            if !(parser.eat(T::Comma) || parser.eat(T::Semicolon) || is_complete || parser.at(close)) {
                parser.stop();
            }
        });
    }

    #[inline(always)]
    fn expression_statement(&mut self, mark: Mark, has_attributes: bool) {
        if has_attributes {
            self.refuse_attributed_range(mark);
        }
        let is_complete = self.expression_with(Rules::STATEMENT, Field::Expression);
        if self.eat(T::Semicolon) {
            self.finish_as(mark, Kind::ExpressionStatement, TERMINATED, Field::Statements);
        } else if matches!(self.token.kind, T::CloseBrace | T::End) {
            if has_attributes {
                self.finish(mark, Kind::Attributed);
            }
            self.label(Field::Tail);
        } else {
            if !is_complete {
                self.expected("`;` or `}`");
            }
            self.finish_as(mark, Kind::ExpressionStatement, 0, Field::Statements);
        }
    }

    /// `let pattern: T = value else { … };`
    fn let_statement(&mut self, mark: Mark, flags: u8) {
        self.bump();
        self.irrefutable_pattern();
        let pattern = self.tree.last();
        if self.eat(T::Colon) {
            self.ty(Field::Ty);
        }
        if self.eat(T::Equal) {
            self.expression(Field::Value);
            if self.at(T::Else) {
                self.let_else(pattern);
            }
            self.expect(T::Semicolon);
        } else if !self.eat(T::Semicolon) {
            self.expected("`=` or `;`");
        }
        self.finish_as(mark, Kind::Let, flags, Field::Statements);
    }

    fn let_else(&mut self, pattern: u32) {
        let operator = self.tree.flags(self.tree.last());
        let is_lazy = self.last_kind() == Kind::Binary && [Operator::And as u8, Operator::Or as u8].contains(&operator);
        if is_lazy || self.previous() == T::CloseBrace {
            self.invalid(self.last_span(), "this value needs parentheses before the `else` of a `let`");
        }
        let mut node = pattern + 1;
        while node > self.tree.first(pattern) {
            node -= 1;
            match self.tree.kind(node) {
                Kind::NamePattern => self.tree.add_flags(node, REFUTABLE),
                // The names in a block or a closure belong to other patterns.
                Kind::Block | Kind::Closure => node = self.tree.first(node),
                _ => {}
            }
        }
        self.bump();
        self.branch(Field::ElseBranch);
    }
}
