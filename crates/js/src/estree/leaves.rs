//! The nodes that have a name or a value, and comments.

use plaice_syntax::Span;

use super::Writer;
use super::forms::Form;
use super::json::{Burst, short_and_plain};
use crate::ast::Ast;
use crate::literal::{Encoding, unquoted};
use crate::{Kind, Node};

impl<'t> Writer<'t> {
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
        match short_and_plain(self.text, span) {
            Some(chunk) => self.out.burst().prefix(chunk, span.len() as usize),
            None => _ = self.out.decoded(&self.text[span], Encoding::String),
        }
        self.out.raw("\"");
    }

    /// An identifier with no type and no decorators, which is the commonest node.
    #[inline(always)]
    pub(super) fn identifier(&mut self, span: Span) {
        let is_plain =
            self.plain_names.start <= span.start && span.end <= self.plain_names.end || self.find_plain(span);
        let chunk = self.text.as_bytes()[span.start as usize..].first_chunk::<32>();
        let Some(chunk) = chunk.filter(|chunk| is_plain && span.len() as usize <= chunk.len()) else {
            return self.other_identifier(span);
        };
        let is_typescript = self.is_typescript;
        let mut out = self.head_with(span, |out| out.raw(r#"{"type":"Identifier","start":"#));
        out.raw(r#","name":""#);
        out.prefix(chunk, span.len() as usize);
        if is_typescript { out.raw(r#"","optional":false,"decorators":[]}"#) } else { out.raw("\"}") }
    }

    /// Moves `plain_names` to start at a name, and says whether it holds the name. Only after an error can a name have
    /// anything but a backslash that JSON would mind.
    #[cold]
    fn find_plain(&mut self, name: Span) -> bool {
        /// Names are written nearly in order, but each step back starts a search.
        const REACH: usize = 4096;
        let rest = &self.text.as_bytes()[name.start as usize..];
        let ahead = if self.tree.errors().is_empty() { &rest[..rest.len().min(REACH)] } else { &[] };
        self.plain_names =
            Span::new(name.start, name.start + memchr::memchr(b'\\', ahead).unwrap_or(ahead.len()) as u32);
        name.end <= self.plain_names.end
    }

    #[inline(never)]
    fn other_identifier(&mut self, span: Span) {
        self.open(Form::Identifier, span, 0);
        self.name(span);
        self.schedule(Form::Identifier, std::iter::empty());
    }

    /// A private name or a name in JSX.
    pub(super) fn other_name(&mut self, node: Node<'t>) {
        self.head(Form::of(node.kind()), node.span());
        let Span { start, end } = node.span();
        self.name(Span::new(start + u32::from(node.text().starts_with('#')), end));
        self.out.raw("}");
    }

    #[inline(always)]
    fn literal_head(&mut self, span: Span) -> Burst<'_> {
        let mut out = self.head_with(span, |out| out.raw(r#"{"type":"Literal","start":"#));
        out.raw(r#","value":"#);
        out
    }

    /// Writes the property `raw`, and ends the node.
    fn close_with_raw(&mut self, span: Span) {
        self.out.raw(r#","raw":""#);
        self.out.escaped_part(self.text, span);
        self.out.raw("\"}");
    }

    #[inline(always)]
    pub(super) fn string(&mut self, span: Span) {
        let literal = &self.text[span];
        let value = unquoted(literal);
        let inside = (value.len() + 2 == literal.len()).then(|| Span::new(span.start + 1, span.end - 1));
        let plain = inside.and_then(|inside| short_and_plain(self.text, inside));
        let mut out = self.literal_head(span);
        out.raw("\"");
        if let Some(chunk) = plain {
            let is_double = literal.starts_with('"');
            out.prefix(chunk, value.len());
            if is_double {
                out.raw(r#"","raw":"\""#)
            } else {
                out.raw(r#"","raw":"'"#)
            }
            out.prefix(chunk, value.len());
            if is_double { out.raw(r#"\""}"#) } else { out.raw(r#"'"}"#) }
        } else {
            drop(out);
            self.long_string(span, inside);
        }
    }

    /// A string from its value on.
    fn long_string(&mut self, span: Span, inside: Option<Span>) {
        let value = self.out.len();
        if !inside.is_some_and(|inside| self.out.escaped_part(self.text, inside)) {
            self.out.truncate(value);
            self.out.decoded(unquoted(&self.text[span]), Encoding::String);
        }
        self.out.raw("\"");
        self.close_with_raw(span);
    }

    #[inline(always)]
    pub(super) fn number(&mut self, node: Node<'t>) {
        /// A number of so many digits is printed as it is spelled, unless it has a needless zero or is tiny.
        const EXACT_DIGITS: usize = 15;
        let (span, digits) = (node.span(), node.text().as_bytes());
        let is_plain = digits.len() <= EXACT_DIGITS
            && matches!(digits, [b'0'] | [b'1'..=b'9', ..] | [b'0', b'.', b'1'..=b'9', ..])
            && match &digits[digits.iter().take_while(|digit| digit.is_ascii_digit()).count()..] {
                [b'.', fraction @ .., b'1'..=b'9'] => fraction.iter().all(u8::is_ascii_digit),
                rest => rest.is_empty(),
            };
        let chunk = self.text.as_bytes()[span.start as usize..].first_chunk::<EXACT_DIGITS>().filter(|_| is_plain);
        let mut out = self.literal_head(span);
        if let Some(chunk) = chunk {
            out.prefix(chunk, digits.len());
            out.raw(r#","raw":""#);
            out.prefix(chunk, digits.len());
            out.raw("\"}");
        } else {
            drop(out);
            self.out.number(node.cast().and_then(crate::ast::NumberLiteral::value));
            self.close_with_raw(span);
        }
    }

    pub(super) fn other_literal(&mut self, node: Node<'t>) {
        self.head(Form::Literal, node.span());
        match node.view() {
            Ast::BooleanLiteral(literal) if literal.value() => self.out.raw(r#","value":true"#),
            Ast::BooleanLiteral(_) => self.out.raw(r#","value":false"#),
            Ast::BigIntLiteral(literal) => {
                self.out.raw(r#","value":null,"bigint":""#);
                self.out.escaped(&literal.digits().unwrap_or_default());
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
        if node.kind() == Kind::JsxString && memchr::memchr2(b'&', b'\\', node.text().as_bytes()).is_none() {
            return self.string(node.span());
        }
        self.head(Form::of(node.kind()), node.span());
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
        self.head(Form::TemplateElement, span);
        self.out.raw(r#","value":{"raw":""#);
        if self.is_typescript {
            self.out.escaped(node.text());
        } else {
            self.out.decoded(node.text(), Encoding::RawTemplate);
        }
        self.out.raw(r#"","cooked":"#);
        let cooked = self.out.len();
        self.out.raw("\"");
        if self.out.decoded(node.text(), Encoding::Template) {
            self.out.raw("\"");
        } else {
            self.out.truncate(cooked);
            self.out.raw("null");
        }
        self.out.raw(if is_tail { r#"},"tail":true}"# } else { r#"},"tail":false}"# });
    }

    /// Writes the comments, with `separator` before the first. A hashbang is a comment only to acorn.
    pub(super) fn comments(&mut self, mut separator: &str) {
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
            self.head(form, comment.span);
            self.out.raw(r#","value":""#);
            self.out.escaped_part(self.text, self.inside(comment.span, open, close));
            self.out.raw("\"}");
        }
    }
}
