//! The nodes that have a name or a value, and comments.

use plaice_syntax::Span;

use super::Writer;
use super::forms::Form;
use crate::ast::Ast;
use crate::literal::{Encoding, unquoted};
use crate::{Kind, Node};

impl<'t> Writer<'t> {
    /// Writes a node up to its own properties, for a form that has no choices.
    #[inline(always)]
    fn open_leaf(&mut self, form: Form, span: Span) {
        self.constant(self.layouts.get(form).head);
        self.place(span);
    }

    /// The part of a span within two delimiters, either of which may be missing after an error.
    pub(super) fn inside(&self, mut span: Span, open: &str, close: &str) -> Span {
        span.start += if self.text[span].starts_with(open) { open.len() as u32 } else { 0 };
        span.end -= if self.text[span].ends_with(close) { close.len() as u32 } else { 0 };
        span
    }

    /// Writes the property `name`.
    #[inline(always)]
    pub(super) fn name(&mut self, span: Span) {
        self.out.raw(r#","name":""#);
        if !self.out.try_plain(self.text, span) {
            self.out.decoded(&self.text[span], Encoding::String);
        }
        self.out.raw("\"");
    }

    /// An identifier with no type and no decorators, which is two nodes in five.
    #[inline(always)]
    pub(super) fn identifier(&mut self, span: Span) {
        self.out.raw(r#"{"type":"Identifier","start":"#);
        self.place(span);
        self.name(span);
        if self.is_typescript { self.out.raw(r#","optional":false,"decorators":[]}"#) } else { self.out.raw("}") }
    }

    /// A private name or a name in JSX.
    pub(super) fn other_name(&mut self, node: Node<'t>) {
        self.open_leaf(Form::of(node.kind()), node.span());
        self.name(self.inside(node.span(), "#", ""));
        self.out.raw("}");
    }

    /// Writes the property `raw`, and ends the node.
    fn close_with_raw(&mut self, span: Span) {
        self.out.raw(r#","raw":""#);
        if !self.out.try_plain(self.text, span) {
            self.out.escaped(&self.text[span]);
        }
        self.out.raw("\"}");
    }

    pub(super) fn string(&mut self, span: Span) {
        self.open_leaf(Form::Literal, span);
        self.out.raw(r#","value":""#);
        let literal = &self.text[span];
        let value = unquoted(literal);
        if value.len() + 2 == literal.len() && self.out.try_plain(self.text, Span::new(span.start + 1, span.end - 1)) {
            let is_double = literal.starts_with('"');
            if is_double {
                self.out.raw(r#"","raw":"\""#)
            } else {
                self.out.raw(r#"","raw":"'"#)
            }
            self.out.prefix::<32>(&self.text.as_bytes()[span.start as usize + 1..], value.len());
            if is_double { self.out.raw(r#"\""}"#) } else { self.out.raw(r#"'"}"#) }
        } else {
            self.out.decoded(value, Encoding::String);
            self.out.raw("\"");
            self.close_with_raw(span);
        }
    }

    pub(super) fn number(&mut self, node: Node<'t>) {
        /// An integer of so many digits is exact.
        const EXACT_DIGITS: usize = 15;
        self.open_leaf(Form::Literal, node.span());
        self.out.raw(r#","value":"#);
        match node.text().as_bytes() {
            digits @ ([b'0'] | [b'1'..=b'9', ..])
                if digits.len() <= EXACT_DIGITS && digits.iter().all(u8::is_ascii_digit) =>
            {
                self.out.prefix::<16>(&self.text.as_bytes()[node.span().start as usize..], digits.len());
            }
            _ => self.out.number(node.cast().and_then(crate::ast::NumberLiteral::value)),
        }
        self.close_with_raw(node.span());
    }

    pub(super) fn other_literal(&mut self, node: Node<'t>) {
        self.open_leaf(Form::Literal, node.span());
        match node.view() {
            Ast::BooleanLiteral(literal) if literal.value() => self.out.raw(r#","value":true"#),
            Ast::BooleanLiteral(_) => self.out.raw(r#","value":false"#),
            Ast::BigIntLiteral(literal) => {
                self.out.raw(r#","value":null,"bigint":""#);
                self.out.raw(&literal.digits().unwrap_or_default());
                self.out.raw("\"");
            }
            Ast::RegExpLiteral(literal) => {
                self.out.raw(r#","value":null,"regex":{"pattern":""#);
                self.out.escaped(literal.pattern());
                self.out.raw(r#"","flags":""#);
                self.out.escaped(literal.flag_letters());
                self.out.raw("\"}");
            }
            _ => self.out.raw(r#","value":null"#),
        }
        self.close_with_raw(node.span());
    }

    /// Text between tags, in which typescript-estree keeps a CRLF, or the string of an attribute.
    pub(super) fn jsx_text(&mut self, node: Node<'t>) {
        self.open_leaf(Form::of(node.kind()), node.span());
        self.out.raw(r#","value":""#);
        match node.kind() {
            Kind::JsxString => self.out.decoded(unquoted(node.text()), Encoding::JsxString),
            _ if self.is_typescript => self.out.decoded(node.text(), Encoding::JsxString),
            _ => self.out.decoded(node.text(), Encoding::JsxText),
        };
        self.out.raw("\"");
        self.close_with_raw(node.span());
    }

    /// The text of a template. In typescript-estree it spans its delimiters, and `raw` keeps a CR.
    pub(super) fn template_element(&mut self, node: Node<'t>) {
        let mut span = node.span();
        let after = &self.text[span.end as usize..];
        let is_tail = !after.starts_with("${");
        if self.is_typescript {
            span.start -= u32::from(self.text[..span.start as usize].ends_with(['`', '}']));
            span.end += if is_tail { after.starts_with('`').into() } else { 2 };
        }
        self.open_leaf(Form::TemplateElement, span);
        self.out.raw(r#","value":{"raw":""#);
        if self.is_typescript {
            self.out.escaped(node.text());
        } else {
            self.out.decoded(node.text(), Encoding::RawTemplate);
        }
        self.out.raw(r#"","cooked":"#);
        let cooked = self.out.0.len();
        self.out.raw("\"");
        if self.out.decoded(node.text(), Encoding::Template) {
            self.out.raw("\"");
        } else {
            self.out.0.truncate(cooked);
            self.out.raw("null");
        }
        self.out.raw(if is_tail { r#"},"tail":true}"# } else { r#"},"tail":false}"# });
    }

    /// Adds `comments` to the program that has just been written. A hashbang is a comment only to acorn.
    pub(super) fn append_comments(&mut self) {
        self.out.0.pop();
        self.out.raw(r#","comments":["#);
        let mut separator = "";
        for comment in self.tree.comments() {
            let (form, open, close) = match comment.text.as_bytes() {
                [b'/', b'*', ..] => (Form::Block, "/*", "*/"),
                [b'#', ..] if self.is_typescript => continue,
                [b'#', ..] => (Form::Line, "#!", ""),
                [b'<', ..] => (Form::Line, "<!--", ""),
                [b'-', ..] => (Form::Line, "-->", ""),
                _ => (Form::Line, "//", ""),
            };
            self.out.raw(std::mem::replace(&mut separator, ","));
            self.open_leaf(form, comment.span);
            self.out.raw(r#","value":""#);
            self.out.escaped(&self.text[self.inside(comment.span, open, close)]);
            self.out.raw("\"}");
        }
        self.out.raw("]}");
    }
}
