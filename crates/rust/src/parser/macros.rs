//! Macro calls and definitions.
//!
//! The arguments of a standard macro are parsed as what they are. To rustc's parser any balanced tokens are valid
//! there, so that is a guess. Those of any other macro are parsed as code if they read as code, which finds the locals
//! that are declared in them. Where a guess fails, the tokens are kept as a tree of names and literals.

use plaice_syntax::{Cursor, Mark, Span, TokenKind as _, TopLevel};

use super::Parser;
use super::operands::literal_kind;
use super::paths::PathStyle;
use crate::grammar::REPEAT;
use crate::lexer::TokenKind as T;
use crate::literal::format_captures;
use crate::{Edition, Field, Kind};

/// What a standard macro takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Signature {
    /// So many expressions, then perhaps a format string and its arguments.
    Format(u8),
    /// The same, but before Rust 2021 a string with no arguments after it is plain text.
    Panic(u8),
    /// An expression, a pattern with any guard, and perhaps a format string and its arguments.
    Matches,
    /// `a, b` or `a; n`
    Elements,
    /// Tokens that use no local.
    Inert,
}

impl Signature {
    fn of(name: &str) -> Option<Self> {
        Some(match name {
            "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" | "todo" | "unimplemented" => {
                Self::Format(0)
            }
            "write" | "writeln" => Self::Format(1),
            "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => Self::Format(2),
            "panic" | "unreachable" => Self::Panic(0),
            "assert" | "debug_assert" => Self::Panic(1),
            "matches" | "assert_matches" | "debug_assert_matches" => Self::Matches,
            "vec" | "dbg" | "try" | "r#try" | "addr_of" | "addr_of_mut" | "pin" | "ready" => Self::Elements,
            "stringify" | "concat" | "cfg" | "env" | "option_env" | "include_str" | "include_bytes"
            | "compile_error" | "offset_of" => Self::Inert,
            _ => return None,
        })
    }
}

/// How the tokens in a macro's delimiters are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    /// No name is a use of a local.
    Inert,
    /// Any name may be one.
    Names,
    /// The same, except for `$name`.
    Definition,
    /// As `Names`, but inner braces are tried as code.
    Code,
}

#[derive(Default)]
pub(super) struct State {
    /// The names of standard macros that the file has defined or imported from elsewhere so far.
    replaced: Vec<Box<str>>,
    /// Whether the current `use` item has named a standard crate.
    pub imports_from_std: bool,
    /// Whether the parser is in an unknown macro, where any string may be a format string.
    pub in_code: bool,
}

fn is_standard_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}

impl Parser<'_> {
    /// The rest of `path!(…)` as an expression, statement, pattern or type. The path is the newest node.
    #[inline(never)]
    pub(super) fn macro_call(&mut self, mark: Mark) {
        self.as_path();
        let signature = self.standard_signature(mark);
        let is_quote = self.text()[self.last_span()].ends_with("quote")
            || self.text()[self.last_span()].ends_with("quote_spanned");
        self.bump();
        let arguments = signature.filter(|&signature| signature != Signature::Inert);
        let flags = arguments.and_then(|signature| self.guess(|parser| parser.standard_arguments(signature)));
        match signature {
            Some(Signature::Inert) => self.token_tree(Reading::Inert, Field::Tokens),
            _ if flags.is_some() => {}
            // A quote is code for some other place.
            _ if is_quote => self.token_tree(Reading::Names, Field::Tokens),
            _ => self.code_or_tokens(),
        }
        self.finish_with(mark, Kind::MacroCall, flags.unwrap_or(0));
    }

    fn code_or_tokens(&mut self) {
        if self.guess(Self::code).is_none() {
            self.token_tree(Reading::Code, Field::Tokens);
        }
    }

    /// Items, statements and expressions in any delimiters, with or without commas between them.
    fn code(&mut self) {
        let (mark, open) = (self.mark(), self.token.kind);
        let Some(close) = open.closer() else { return self.stop() };
        let was_in_code = std::mem::replace(&mut self.macros.in_code, true);
        self.delimited(open, "", |parser| {
            while !parser.at(close) && !parser.is_stopped() {
                parser.macro_statement(close);
            }
        });
        self.macros.in_code = was_in_code;
        self.finish_as(mark, Kind::MacroCode, 0, Field::Tokens);
    }

    /// What the macro whose path is the newest node takes, if it is a standard one.
    fn standard_signature(&mut self, mark: Mark) -> Option<Signature> {
        let path = self.tree.last();
        let source = self.text();
        let text = |node| &source[self.tree.span(node)];
        if path == mark.first {
            let is_replaced = || self.macros.replaced.iter().any(|name| **name == *text(path));
            return Signature::of(text(path)).filter(|_| !is_replaced());
        }
        if self.text()[self.tree.span(path)].starts_with('<') {
            self.invalid(self.tree.span(path), "the path of a macro cannot start with a type");
            return None;
        }
        Signature::of(text(path - 1)).filter(|_| is_standard_crate(text(mark.first)))
    }

    /// Notes the path of a `use` tree, which is the newest node, since it may replace a standard macro.
    pub(super) fn note_import(&mut self, mark: Mark) {
        let last = self.tree.last() - u32::from(self.last_kind() == Kind::Path);
        self.macros.imports_from_std |=
            (mark.first..=last).any(|node| is_standard_crate(&self.text()[self.tree.span(node)]));
        if !self.macros.imports_from_std && !matches!(self.token.kind, T::PathSeparator | T::As) {
            self.replace_macro(self.tree.span(last));
        }
    }

    pub(super) fn replace_macro(&mut self, name: Span) {
        let text = &self.text()[name];
        if Signature::of(text).is_some() && !self.macros.replaced.iter().any(|known| **known == *text) {
            self.macros.replaced.push(text.into());
        }
    }

    /// Returns the call's flags.
    fn standard_arguments(&mut self, signature: Signature) -> u8 {
        let open = self.token.kind;
        let Some(close) = open.closer() else {
            self.stop();
            return 0;
        };
        self.delimited(open, "", |parser| {
            let leading = match signature {
                Signature::Format(count) | Signature::Panic(count) => count,
                Signature::Matches => 1,
                _ => return if parser.array_elements(close, [Field::Arguments; 3]) { REPEAT } else { 0 },
            };
            for _ in 0..leading {
                parser.expression(Field::Arguments);
                if !parser.eat(T::Comma) {
                    return 0;
                }
            }
            if signature == Signature::Matches {
                let arm = parser.mark();
                parser.pattern_and_guard();
                parser.finish_as(arm, Kind::MatchArm, 0, Field::Arguments);
                if !parser.eat(T::Comma) {
                    return 0;
                }
            }
            if !parser.at(close) {
                parser.format_arguments(signature, close);
            }
            0
        })
    }

    /// `"{a} {b} {}", value, b = value`
    fn format_arguments(&mut self, signature: Signature, close: T) {
        let is_alone = self.peek(1) == close || (self.peek(1), self.peek(2)) == (T::Comma, close);
        let is_plain_text = is_alone && matches!(signature, Signature::Panic(_)) && self.edition < Edition::E2021;
        let first_capture = self.tree.next_index();
        let mut captures = first_capture..first_capture;
        if self.at(T::String) && (is_alone || self.peek(1) == T::Comma) && !is_plain_text {
            let mark = self.captures(Kind::Identifier);
            captures.end = self.tree.next_index();
            self.finish_as(mark, Kind::FormatString, 0, Field::Arguments);
        } else {
            self.expression(Field::Arguments);
        }

        let mut named = Vec::new();
        while self.eat(T::Comma) && !self.at(close) {
            if !(self.token.kind.is_word() && self.peek(1) == T::Equal) {
                self.expression(Field::Arguments);
                continue;
            }
            if !captures.is_empty() {
                named.push(self.token_text().trim_start_matches("r#"));
            }
            let mark = self.mark();
            self.leaf(Kind::Name, Field::Name);
            self.bump();
            self.expression(Field::Value);
            self.finish_as(mark, Kind::NamedArgument, 0, Field::Arguments);
        }
        // A name that an argument supplies captures nothing.
        named.sort_unstable();
        for capture in captures {
            if named.binary_search(&&self.text()[self.tree.span(capture)]).is_ok() {
                self.tree.set_kind(capture, Kind::Name);
            }
        }
    }

    /// Eats a string, and pushes a node of `kind` for each name that it holds in braces.
    fn captures(&mut self, kind: Kind) -> Mark {
        let mark = self.mark();
        format_captures(self.token_text(), |name| {
            let span = Span::new(mark.start + name.start as u32, mark.start + name.end as u32);
            self.tree.push_leaf(kind, Field::Captures, span);
        });
        self.bump();
        mark
    }

    /// Balanced tokens in any delimiters.
    pub(super) fn token_tree(&mut self, reading: Reading, field: Field) {
        let (mark, open) = (self.mark(), self.token.kind);
        if open.closer().is_none() {
            self.expected("`(`, `[` or `{`");
        } else {
            self.delimited(open, "", |parser| {
                loop {
                    match parser.token.kind {
                        T::OpenBrace if reading == Reading::Code => parser.code_or_tokens(),
                        T::OpenParen | T::OpenBracket | T::OpenBrace => parser.token_tree(reading, Field::Tokens),
                        T::CloseParen | T::CloseBracket | T::CloseBrace | T::End | T::Stop => break,
                        _ => parser.macro_token(reading),
                    }
                }
            });
        }
        self.finish_as(mark, Kind::TokenTree, 0, field);
    }

    /// Eats one token, and keeps it if it is a name or a literal.
    #[inline(always)]
    pub(super) fn macro_token(&mut self, reading: Reading) {
        match self.kind() {
            T::Identifier | T::SelfValue => {
                self.leaf(if reading == Reading::Inert { Kind::Name } else { Kind::MacroName }, Field::Tokens);
            }
            T::Dollar if reading == Reading::Definition && self.peek(1) == T::Identifier => {
                self.bump();
                self.leaf(Kind::Name, Field::Tokens);
            }
            T::String if reading != Reading::Inert => self.string_in_macro(),
            kind => match literal_kind(kind) {
                Some(literal) => self.leaf(literal, Field::Tokens),
                None => self.bump(),
            },
        }
    }

    /// A string that an unknown macro may take as a format string.
    pub(super) fn string_in_macro(&mut self) {
        let mark = self.captures(Kind::MacroName);
        let kind = if mark.first == self.tree.next_index() { Kind::StringLiteral } else { Kind::FormatString };
        self.finish_as(mark, kind, 0, Field::Tokens);
    }

    /// `path! { … }` or `path!(…);` in place of an item.
    pub(super) fn macro_item(&mut self, mark: Mark) {
        if self.at(T::Identifier) && self.peek(1) == T::Identifier {
            self.expected_item();
            return self.finish(mark, Kind::Error);
        }
        self.path(PathStyle::Module, Field::Path);
        self.expect(T::Bang);
        self.item_tokens(Self::code_or_tokens);
        self.finish(mark, Kind::MacroCall);
    }

    /// The tokens of a macro that is an item, which end in `;` unless they are in braces.
    fn item_tokens(&mut self, tokens: impl FnOnce(&mut Self)) {
        let needs_semicolon = !self.at(T::OpenBrace);
        self.before_last_braces();
        tokens(self);
        if needs_semicolon {
            self.expect(T::Semicolon);
        }
    }

    /// `macro_rules! name { … }`
    pub(super) fn macro_rules(&mut self, mark: Mark) {
        self.bump();
        self.bump();
        self.replace_macro(self.token.span);
        self.name(Field::Name);
        self.item_tokens(|parser| parser.token_tree(Reading::Definition, Field::Body));
        self.finish(mark, Kind::MacroRules);
    }

    /// `macro name(…) { … }`
    pub(super) fn macro_definition(&mut self, mark: Mark) {
        self.bump();
        self.replace_macro(self.token.span);
        self.name(Field::Name);
        if self.at(T::OpenParen) {
            self.token_tree(Reading::Inert, Field::Parameters);
        }
        if !self.at(T::OpenBrace) {
            self.expected("`{`");
        }
        self.before_last_braces();
        self.token_tree(Reading::Definition, Field::Body);
        self.finish(mark, Kind::MacroDefinition);
    }

    #[inline(always)]
    pub(super) fn at_builtin(&mut self) -> bool {
        self.at_word("builtin") && self.peek(1) == T::Pound
    }

    /// `builtin # name(…)`
    pub(super) fn builtin(&mut self) {
        let mark = self.mark();
        self.bump();
        self.builtin_rest(mark);
    }

    #[cold]
    pub(super) fn builtin_rest(&mut self, mark: Mark) {
        const KNOWN: [&str; 5] = ["offset_of", "type_ascribe", "wrap_binder", "unwrap_binder", "deref"];
        self.bump();
        if !KNOWN.iter().any(|name| self.at_word(name)) || self.peek(1) != T::OpenParen {
            self.expected("the name of a built-in construct");
        }
        self.name(Field::Name);
        self.token_tree(Reading::Names, Field::Tokens);
        self.finish(mark, Kind::Builtin);
    }
}
