//! Patterns: those that are parsed as such, and expressions that turn out to be ones.

use plaice_syntax::{Code, Cursor, Diagnostic, Mark, Span};

use super::Parser;
use crate::grammar::{ASSIGNED, COMPUTED, GETTER, METHOD, SETTER, TRAILING_COMMA, UPDATED};
use crate::lexer::TokenKind as T;
use crate::{Field, Kind, Operator};

/// A fault in an object, such as the `=` in `{ a = 1 }`, that is none if the object becomes a pattern.
#[derive(Clone, Copy)]
pub(super) struct Covered {
    pub object: u32,
    pub span: Span,
    pub message: &'static str,
}

/// What a pattern does with its names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Bind,
    Assign,
}

impl Parser<'_> {
    /// `a`, `[a]`, `{ a }`
    #[inline(always)]
    pub(super) fn binding(&mut self, field: Field) {
        if matches!(self.token.kind, T::OpenBracket | T::OpenBrace) {
            self.destructuring(field)
        } else {
            self.binding_name(field)
        }
    }

    fn binding_with_default(&mut self, field: Field) {
        let mark = self.mark();
        self.binding(field);
        self.optional_default(mark, field);
    }

    /// `= value` after the pattern that began at `mark`.
    #[inline(always)]
    pub(super) fn optional_default(&mut self, mark: Mark, field: Field) {
        if self.eat(T::Equal) {
            self.label(Field::Left);
            self.assignment(Field::Right);
            self.finish_as(mark, Kind::AssignmentPattern, Operator::Assign as u8, field);
        }
    }

    #[inline(never)]
    fn destructuring(&mut self, field: Field) {
        let mark = self.mark();
        if self.at(T::OpenBrace) {
            self.list(T::OpenBrace, Self::binding_property);
            return self.finish_as(mark, Kind::ObjectPattern, 0, field);
        }
        self.list(T::OpenBracket, |parser| match parser.kind() {
            T::Comma => parser.tree.push_leaf(Kind::Elision, Field::Elements, parser.token.span),
            T::Ellipsis => {
                parser.rest(Self::binding, Field::Elements);
                parser.end_after_rest();
            }
            _ => parser.binding_with_default(Field::Elements),
        });
        self.finish_as(mark, Kind::ArrayPattern, 0, field);
    }

    fn binding_property(&mut self) {
        if self.at(T::Ellipsis) {
            self.rest(Self::binding_name, Field::Properties);
            return self.end_after_rest();
        }
        let mark = self.mark();
        let mut flags = 0;
        if !self.token.kind.is_name() || self.peek() == T::Colon {
            flags = if self.key(Field::Key) { COMPUTED } else { 0 };
            self.expect(T::Colon);
        }
        self.binding_with_default(Field::Value);
        self.finish_as(mark, Kind::Property, flags, Field::Properties);
    }

    /// `...a`
    pub(super) fn rest(&mut self, argument: fn(&mut Self, Field), field: Field) {
        let mark = self.mark();
        self.bump();
        argument(self, Field::Argument);
        self.finish_as(mark, Kind::RestElement, 0, field);
    }

    pub(super) fn end_after_rest(&mut self) {
        if self.at(T::Comma) {
            self.invalid(self.token.span, "nothing, not even a comma, can follow a rest element");
        }
    }

    /// Checks and marks the newest node as what stands before an assignment's operator.
    #[inline(always)]
    pub(super) fn assignment_target(&mut self, operator: Operator) {
        let node = self.tree.last();
        match self.tree.kind(node) {
            Kind::MemberExpression => {}
            Kind::ArrayExpression | Kind::ObjectExpression if operator == Operator::Assign => {
                self.make_pattern(node, Purpose::Assign)
            }
            _ => {
                let flag = if operator == Operator::Assign { ASSIGNED } else { UPDATED };
                self.simple_target(node, flag);
            }
        }
    }

    /// A name or a member, in any parentheses and casts.
    pub(super) fn simple_target(&mut self, outermost: u32, flag: u8) {
        let mut node = outermost;
        loop {
            node = match self.tree.kind(node) {
                Kind::ParenthesizedExpression | Kind::NonNullExpression | Kind::TypeAssertion => node - 1,
                Kind::AsExpression | Kind::SatisfiesExpression => self.tree.first(node - 1) - 1,
                Kind::Identifier => {
                    self.tree.set_flags(node, flag);
                    return self.check_target_name(node);
                }
                Kind::MemberExpression | Kind::Error => return,
                _ => return self.invalid(self.tree.span(outermost), "this cannot be assigned to"),
            };
        }
    }

    /// Turns an expression into a pattern, in place. It goes from the root down, with no recursion.
    pub(super) fn make_pattern(&mut self, root: u32, purpose: Purpose) {
        let mut node = root + 1;
        while node > self.tree.first(root) {
            node -= 1;
            let is_pattern =
                node == root || !matches!(self.tree.field(node), Field::Key | Field::Right | Field::TypeAnnotation);
            if !is_pattern || !self.convert(node, root, purpose) {
                node = self.tree.first(node);
            }
        }
    }

    /// Converts one node. Returns whether its children are to be converted too.
    fn convert(&mut self, node: u32, root: u32, purpose: Purpose) -> bool {
        let (span, flags) = (self.tree.span(node), self.tree.flags(node));
        match self.tree.kind(node) {
            Kind::Identifier if purpose == Purpose::Bind => {
                self.tree.set_kind(node, Kind::BindingIdentifier);
                self.tree.set_flags(node, 0);
                self.check_target_name(node);
            }
            Kind::ArrayExpression => self.tree.set_kind(node, Kind::ArrayPattern),
            Kind::ObjectExpression => self.tree.set_kind(node, Kind::ObjectPattern),
            Kind::Property if flags & (METHOD | GETTER | SETTER) != 0 => {
                self.invalid(span, "a pattern cannot have a method");
                return false;
            }
            Kind::AssignmentExpression if flags == Operator::Assign as u8 => {
                self.tree.set_kind(node, Kind::AssignmentPattern);
                // Its left side was checked as a target when its `=` was met.
                return purpose == Purpose::Bind;
            }
            Kind::SpreadElement | Kind::RestElement => {
                self.tree.set_kind(node, Kind::RestElement);
                self.check_rest(node, root);
            }
            Kind::ArrayPattern | Kind::ObjectPattern | Kind::AssignmentPattern | Kind::Property | Kind::Elision => {}
            Kind::TypedPattern | Kind::BindingIdentifier | Kind::Error => {}
            _ if purpose == Purpose::Bind => {
                self.invalid(span, "expected a name or a pattern as a parameter");
                return false;
            }
            _ => {
                self.simple_target(node, ASSIGNED);
                return false;
            }
        }
        true
    }

    fn check_rest(&mut self, node: u32, root: u32) {
        // A parent comes right after its last child.
        let is_last = || {
            self.tree.first(node + 1) < node
                && (self.tree.flags(node + 1) & TRAILING_COMMA == 0 || self.tree.kind(node + 1) == Kind::TypedPattern)
        };
        let is_in_object = self.tree.field(node) == Field::Properties;
        let message = match self.tree.kind(node - 1) {
            _ if node != root && self.tree.field(node) != Field::Pattern && !is_last() => {
                "nothing, not even a comma, can follow a rest element"
            }
            Kind::AssignmentExpression | Kind::AssignmentPattern => "a rest element cannot have a default value",
            Kind::ArrayExpression | Kind::ObjectExpression if is_in_object => {
                "the rest of an object cannot be a pattern"
            }
            _ => return,
        };
        self.invalid(self.tree.span(node), message);
    }

    #[inline]
    pub(super) fn report_covered_faults(&mut self) {
        while let Some(Covered { object, span, message }) = self.lists.covered.pop() {
            if self.tree.kind(object) == Kind::ObjectExpression {
                self.report(Diagnostic::new(Code::InvalidSyntax, span, message));
            }
        }
    }
}
