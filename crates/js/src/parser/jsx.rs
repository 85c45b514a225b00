//! JSX. Tags and the text between them have tokens of their own, so each step says how the next token is read.

use plaice_syntax::{Cursor, Nested, Span};

use super::Parser;
use crate::grammar::SELF_CLOSING;
use crate::lexer::TokenKind as T;
use crate::{Field, Kind};

/// How a token is read.
#[derive(Clone, Copy)]
enum Mode {
    Code,
    Tag,
    Children,
}

impl Parser<'_> {
    pub(super) fn jsx_operand(&mut self) {
        self.jsx_element(Mode::Code, Field::Expression);
    }

    #[inline(always)]
    fn bump_into(&mut self, mode: Mode) {
        self.previous_end = self.token.span.end;
        self.note_token(self.token);
        match mode {
            Mode::Code => self.bump(),
            Mode::Tag => self.read_in_tag(),
            Mode::Children => self.token.set(self.lexer.next_in_children(self.previous_end as usize)),
        }
    }

    /// Reads the token after the previous one as part of a tag.
    #[inline(never)]
    fn read_in_tag(&mut self) {
        self.token.set(self.lexer.next_in_tag(self.previous_end as usize));
    }

    #[inline(always)]
    fn eat_into(&mut self, kind: T, mode: Mode) -> bool {
        let found = self.at(kind);
        if found {
            self.bump_into(mode);
        }
        found
    }

    #[inline(always)]
    fn expect_into(&mut self, kind: T, mode: Mode, what: &str) {
        if !self.eat_into(kind, mode) {
            self.expected(what);
        }
    }

    #[inline(always)]
    fn leaf_into(&mut self, kind: Kind, field: Field, mode: Mode) {
        self.tree.push_leaf(kind, field, self.token.span);
        self.bump_into(mode);
    }

    /// An element or a fragment, after which tokens are read in the mode `after`.
    fn jsx_element(&mut self, after: Mode, field: Field) {
        let mark = self.mark();
        self.bump_into(Mode::Tag);
        let name = self.nested(|parser| {
            let name = parser.optional_tag_name();
            if name.is_some() {
                parser.jsx_attributes();
            }
            let is_self_closing = name.is_some() && parser.eat_into(T::Slash, Mode::Tag);
            parser.expect_into(
                T::Greater,
                if is_self_closing { after } else { Mode::Children },
                "an attribute, `/>` or `>`",
            );
            parser.finish_as(
                mark,
                Kind::JsxOpeningElement,
                if is_self_closing { SELF_CLOSING } else { 0 },
                Field::OpeningElement,
            );
            if !is_self_closing {
                parser.jsx_children(parser.last_span(), name, after);
            }
            name
        });
        self.finish_as(mark, if name.is_some() { Kind::JsxElement } else { Kind::JsxFragment }, 0, field);
    }

    /// The children and the closing tag.
    fn jsx_children(&mut self, opening: Span, name: Option<Span>, after: Mode) {
        loop {
            match self.kind() {
                T::JsxText => self.leaf_into(Kind::JsxText, Field::Children, Mode::Children),
                T::OpenBrace => self.jsx_container(Mode::Children, Field::Children),
                T::Less if self.at_closing_tag() => break,
                T::Less => self.jsx_element(Mode::Children, Field::Children),
                T::End => {
                    self.invalid(opening, "this element is never closed");
                    return self.stop();
                }
                _ => return self.stop(),
            }
        }
        let mark = self.mark();
        self.bump_into(Mode::Tag);
        self.bump_into(Mode::Tag);
        let closed = self.optional_tag_name();
        let [opened_text, closed_text] = [name, closed].map(|name| name.map_or("", |name| &self.text()[name]));
        let letters = |text: &str| text.split_whitespace().collect::<String>();
        if opened_text != closed_text && letters(opened_text) != letters(closed_text) {
            self.invalid(closed.unwrap_or(self.token.span), format!("expected `</{}>`", letters(opened_text)));
            self.stop();
        }
        self.expect_into(T::Greater, after, "`>`");
        self.finish_as(mark, Kind::JsxClosingElement, 0, Field::ClosingElement);
    }

    fn at_closing_tag(&mut self) -> bool {
        let at = self.token.span.end;
        match self.text().as_bytes()[at as usize..] {
            [b'/', b'a'..=b'z' | b'A'..=b'Z' | b'>', ..] => true,
            [b'a'..=b'z' | b'A'..=b'Z', ..] => false,
            _ => {
                let next = self.lexer.next_in_tag(at as usize);
                self.lexer.rewind(at);
                next.kind == T::Slash
            }
        }
    }

    fn jsx_name(&mut self, field: Field) {
        if self.at(T::Identifier) {
            self.leaf_into(Kind::JsxName, field, Mode::Tag)
        } else {
            self.missing(Kind::JsxName, field, "a name")
        }
    }

    /// `a` or `a:b`
    fn namespaced_name(&mut self) {
        let mark = self.mark();
        self.jsx_name(Field::Name);
        if self.eat_into(T::Colon, Mode::Tag) {
            self.label(Field::Namespace);
            self.jsx_name(Field::Name);
            self.finish_as(mark, Kind::JsxNamespacedName, 0, Field::Name);
        }
    }

    /// `a`, `A`, `a:b`, `a.b.c`, or nothing in a fragment.
    fn optional_tag_name(&mut self) -> Option<Span> {
        if self.at(T::Greater) {
            return None;
        }
        let (mark, first) = (self.mark(), self.token_text());
        self.namespaced_name();
        if self.last_kind() == Kind::JsxName && !self.is_stopped() {
            let is_variable = (self.at(T::Dot) || !first.starts_with(|c: char| c.is_ascii_lowercase()))
                && first != "this"
                && !first.contains('-');
            if is_variable {
                self.tree.set_kind(mark.first, Kind::JsxIdentifier);
            }
            while self.eat_into(T::Dot, Mode::Tag) {
                self.label(Field::Object);
                self.jsx_name(Field::Property);
                self.finish_as(mark, Kind::JsxMemberExpression, 0, Field::Name);
            }
        }
        Some(self.last_span())
    }

    fn jsx_attributes(&mut self) {
        if self.is_typescript && matches!(self.token.kind, T::Less | T::ShiftLeft) {
            self.type_arguments();
            if !self.is_stopped() {
                self.read_in_tag();
            }
        }
        loop {
            let mark = self.mark();
            if self.eat(T::OpenBrace) {
                self.expect(T::Ellipsis);
                self.assignment(Field::Argument);
                self.expect_into(T::CloseBrace, Mode::Tag, "`}`");
                self.finish_as(mark, Kind::JsxSpreadAttribute, 0, Field::Attributes);
            } else if self.at(T::Identifier) {
                self.namespaced_name();
                if self.eat_into(T::Equal, Mode::Tag) {
                    self.jsx_attribute_value();
                }
                self.finish_as(mark, Kind::JsxAttribute, 0, Field::Attributes);
            } else {
                return;
            }
        }
    }

    fn jsx_attribute_value(&mut self) {
        match self.kind() {
            T::String => self.leaf_into(Kind::JsxString, Field::Value, Mode::Tag),
            T::Less => self.jsx_element(Mode::Tag, Field::Value),
            T::OpenBrace => {
                let first = self.tree.next_index();
                self.jsx_container(Mode::Tag, Field::Value);
                if self.tree.last() == first || self.last_kind() == Kind::JsxSpreadChild {
                    self.invalid(self.last_span(), "the value of an attribute must be one expression");
                }
            }
            _ => self.expected("a string, `{` or an element"),
        }
    }

    /// `{a}`, `{}`, `{...a}`
    fn jsx_container(&mut self, after: Mode, field: Field) {
        let mark = self.mark();
        self.bump();
        let is_spread = self.eat(T::Ellipsis);
        if is_spread || !self.at(T::CloseBrace) {
            self.expression(Field::Expression);
        }
        if self.reach_close_brace() {
            self.bump_into(after);
        }
        self.finish_as(mark, if is_spread { Kind::JsxSpreadChild } else { Kind::JsxExpressionContainer }, 0, field);
    }
}
