//! `import` and `export`.

use std::borrow::Cow;

use plaice_syntax::{Code, Cursor, Diagnostic, Mark, Span};

use super::statements::Place;
use super::{Context, Parser};
use crate::grammar::{DEFER, EXPORTED, SOURCE, TYPE_ONLY};
use crate::lexer::TokenKind as T;
use crate::literal::string_value;
use crate::{Field, Goal, Kind};

impl<'a> Parser<'a> {
    /// Notes syntax that only a module can have.
    pub(super) fn module_only(&mut self, span: Span, what: &str) {
        match self.goal {
            Goal::Module => {}
            Goal::Detect => self.evidence.has_module_syntax = true,
            Goal::Script | Goal::CommonJs => self.invalid(span, format!("{what} is allowed only in a module")),
        }
    }

    /// Eats the `import` or `export` of a declaration.
    fn module_keyword(&mut self, place: Place) {
        let (span, what) = (self.token.span, if self.at(T::Import) { "`import`" } else { "`export`" });
        match place {
            Place::Top => self.module_only(span, what),
            Place::Namespace => {}
            _ => self.invalid(span, format!("{what} is allowed only at the top level")),
        }
        if place == Place::Top && self.goal == Goal::Detect {
            // The rest is read as a module. What came before is read again only if that would change it.
            self.goal = Goal::Module;
            self.lexer.has_html_comments = false;
            self.context = self.context.only(Context::AMBIENT | Context::STRICT) | Context::AWAIT;
        }
        self.bump();
    }

    pub(super) fn import_declaration(&mut self, mark: Mark, place: Place) {
        // TypeScript allows `import a = b.c` in scripts too.
        if self.is_typescript && place <= Place::Namespace && self.peek_two().1 == T::Equal {
            self.bump();
            return self.import_equals(mark, 0);
        }
        self.module_keyword(place);
        let mut flags = 0;
        if !self.at(T::String) {
            flags = self.import_phase();
            if self.is_typescript && self.token.kind.is_name() && self.peek() == T::Equal {
                return self.import_equals(mark, flags & TYPE_ONLY);
            }
            self.import_specifiers(flags);
            self.expect(T::From);
        }
        self.source_and_attributes();
        self.finish_with(mark, Kind::ImportDeclaration, flags);
    }

    /// `type`, `defer` or `source` after `import`, unless that is the name of a default import.
    fn import_phase(&mut self) -> u8 {
        let flag = match self.token_text() {
            "type" if self.is_typescript => TYPE_ONLY,
            "defer" => DEFER,
            "source" => SOURCE,
            _ => return 0,
        };
        match self.peek_two() {
            (T::Comma | T::Equal, _) | (T::From, T::String) => 0,
            _ => self.eat_flag(self.token.kind, flag),
        }
    }

    fn import_specifiers(&mut self, flags: u8) {
        if flags == DEFER && !self.at(T::Star) {
            self.expected("`*`");
        }
        if flags == SOURCE || !matches!(self.token.kind, T::Star | T::OpenBrace) {
            let mark = self.mark();
            self.binding_name(Field::Local);
            self.finish_as(mark, Kind::ImportDefaultSpecifier, 0, Field::Specifiers);
            if flags != 0 || !self.eat(T::Comma) {
                return;
            }
        }
        let mark = self.mark();
        if self.eat(T::Star) {
            self.expect(T::As);
            self.binding_name(Field::Local);
            return self.finish_as(mark, Kind::ImportNamespaceSpecifier, 0, Field::Specifiers);
        }
        self.list(T::OpenBrace, |parser| {
            let mark = parser.mark();
            let own_flags = parser.type_modifier(flags);
            if parser.at(T::String) || parser.peek() == T::As {
                parser.export_name(Field::Imported);
                parser.expect(T::As);
            }
            parser.binding_name(Field::Local);
            parser.finish_as(mark, Kind::ImportSpecifier, own_flags, Field::Specifiers);
        });
    }

    /// The `type` of `{ type A }`, `{ type as }` and `{ type as as b }`, but not of `{ type }` and `{ type as b }`.
    fn type_modifier(&mut self, outer_flags: u8) -> u8 {
        if !self.is_typescript || !self.at(T::Type) {
            return 0;
        }
        let is_name = |kind: T| kind.is_word() || kind == T::String;
        let first = self.after(self.token);
        let second = self.after(first);
        let is_modifier = match (first.kind, second.kind) {
            (T::As, T::As) => is_name(self.after(second).kind),
            (T::As, next) => !is_name(next),
            (next, _) => is_name(next),
        };
        if is_modifier && outer_flags == TYPE_ONLY {
            self.invalid(self.token.span, "the whole list is of types already");
        }
        if is_modifier { self.eat_flag(T::Type, TYPE_ONLY) } else { 0 }
    }

    /// The name under which another module knows something.
    fn export_name(&mut self, field: Field) {
        if !self.at(T::String) {
            return self.word(field);
        }
        // A lone surrogate is decoded as a replacement character that the string does not spell.
        let (text, count) = (self.token_text(), |text: &str| text.matches(char::REPLACEMENT_CHARACTER).count());
        if count(&string_value(text)) > count(text) + text.to_ascii_lowercase().matches("fffd").count() {
            self.invalid(self.token.span, "the name of an export cannot have a lone surrogate");
        }
        self.string(field);
    }

    /// `"a" with { type: "json" };`
    fn source_and_attributes(&mut self) {
        self.string(Field::Source);
        if self.eat(T::With) || (self.is_typescript && !self.is_on_new_line() && self.eat_word("assert")) {
            let mut keys = Vec::new();
            self.list(T::OpenBrace, |parser| {
                let mark = parser.mark();
                if parser.at(T::String) {
                    parser.string(Field::Key)
                } else {
                    parser.word(Field::Key)
                }
                keys.push(parser.last_span());
                parser.expect(T::Colon);
                parser.string(Field::Value);
                parser.finish_as(mark, Kind::ImportAttribute, 0, Field::Attributes);
            });
            self.report_repeated_keys(&keys);
        }
        self.semicolon();
    }

    /// Any decorators began at `mark`.
    pub(super) fn export_declaration(&mut self, mark: Mark, place: Place) {
        let is_decorated = self.tree.next_index() > mark.first;
        self.module_keyword(place);
        let is_default = self.at(T::Default);
        if is_default {
            self.note_export(self.token.span);
            self.bump();
        }
        if is_decorated && !matches!(self.token.kind, T::Class | T::Abstract | T::Declare) {
            self.expected("a class after the decorators");
        }
        if is_default {
            self.default_export();
            return self.finish(mark, Kind::ExportDefaultDeclaration);
        }
        let is_type_only = self.is_typescript && self.at(T::Type) && matches!(self.peek(), T::OpenBrace | T::Star);
        let flags = if is_type_only { self.eat_flag(T::Type, TYPE_ONLY) } else { 0 };
        let kind = match self.kind() {
            T::Star => {
                self.bump();
                if self.eat(T::As) {
                    self.export_name(Field::Exported);
                    self.note_export(self.last_span());
                }
                self.expect(T::From);
                self.source_and_attributes();
                Kind::ExportAllDeclaration
            }
            T::OpenBrace => {
                self.export_list(flags);
                Kind::ExportNamedDeclaration
            }
            T::Equal if self.is_typescript => {
                self.bump();
                self.exported_value(Field::Expression);
                Kind::ExportAssignment
            }
            T::As if self.is_typescript => {
                self.bump();
                self.expect(T::Namespace);
                self.word(Field::Id);
                self.semicolon();
                Kind::NamespaceExportDeclaration
            }
            _ => {
                self.exported_declaration(place);
                Kind::ExportNamedDeclaration
            }
        };
        self.finish_with(mark, kind, flags);
    }

    fn default_export(&mut self) {
        let mark = self.mark();
        match self.kind() {
            T::Function => self.function_declaration(mark, 0, false),
            T::Async if self.peek_on_line() == T::Function => self.function_declaration(mark, 0, false),
            T::Interface if self.is_typescript => self.type_declaration(mark, Place::Top),
            T::Abstract if self.is_typescript && self.peek_on_line() == T::Class => {
                self.class_declaration(mark, 0, false)
            }
            T::Class | T::At => {
                self.decorators();
                self.class_declaration(mark, 0, false);
            }
            _ => return self.exported_value(Field::Declaration),
        }
        self.label(Field::Declaration);
        self.mark_exported_names(mark, false);
    }

    fn exported_value(&mut self, field: Field) {
        self.assignment(field);
        if self.last_kind() == Kind::Identifier && self.is_typescript {
            self.tree.add_flags(self.tree.last(), EXPORTED);
        }
        self.semicolon();
    }

    fn exported_declaration(&mut self, place: Place) {
        let mark = self.mark();
        let is_declaration = match self.kind() {
            T::Var | T::Const | T::Function | T::Class | T::At => true,
            T::Let => self.lexical_keyword(false, false).is_some(),
            T::Async => self.peek_on_line() == T::Function,
            T::Import => self.is_typescript && matches!(self.peek_two(), (T::Type, _) | (_, T::Equal)),
            _ => self.is_typescript && self.at_type_declaration(),
        };
        if !is_declaration {
            return self.expected("a declaration, `{`, `*` or `default`");
        }
        self.statement(place, Field::Declaration);
        if matches!(
            self.last_kind(),
            Kind::ImportDeclaration | Kind::ExportNamedDeclaration | Kind::ExportDefaultDeclaration
        ) {
            self.invalid(self.last_span(), "this cannot be exported");
        }
        self.mark_exported_names(mark, true);
    }

    /// Flags the names that the newest node, a declaration, declares.
    fn mark_exported_names(&mut self, mark: Mark, keeps_names: bool) {
        let export = |parser: &mut Self, node| {
            parser.tree.add_flags(node, EXPORTED);
            if keeps_names {
                parser.note_export(parser.tree.span(node));
            }
        };
        let mut child = self.tree.last();
        if self.last_kind() == Kind::VariableDeclaration {
            return self.for_each_bound_name(mark.first, child, export);
        }
        while child > mark.first {
            let first = self.tree.first(child - 1);
            if self.tree.field(child - 1) == Field::Id && self.tree.kind(first) == Kind::BindingIdentifier {
                export(self, first);
            }
            child = first;
        }
    }

    /// `{ a, b as c } from "d";`
    fn export_list(&mut self, flags: u8) {
        let first = self.tree.next_index();
        self.list(T::OpenBrace, |parser| {
            let mark = parser.mark();
            let own_flags = parser.type_modifier(flags);
            parser.export_name(Field::Local);
            if parser.eat(T::As) {
                parser.export_name(Field::Exported);
            }
            parser.note_export(parser.last_span());
            parser.finish_as(mark, Kind::ExportSpecifier, own_flags, Field::Specifiers);
        });
        if self.eat(T::From) {
            return self.source_and_attributes();
        }
        // With no `from`, the names are of this module's variables.
        for node in first..self.tree.next_index() {
            match (self.tree.field(node), self.tree.kind(node)) {
                (Field::Local, Kind::Name) => {
                    self.tree.set_kind(node, Kind::Identifier);
                    self.tree.add_flags(node, EXPORTED);
                    self.check_name(node);
                }
                (Field::Local, _) => {
                    self.invalid(self.tree.span(node), "a string can be exported only `from` another module")
                }
                _ => {}
            }
        }
        self.semicolon();
    }

    /// What a name or a string stands for.
    pub(super) fn meaning(&self, span: Span) -> Cow<'a, str> {
        if self.text()[span].starts_with(['"', '\'']) { string_value(&self.text()[span]) } else { self.name_at(span) }
    }

    /// Reports each key of an import's attributes that means the same as an earlier one.
    fn report_repeated_keys(&mut self, keys: &[Span]) {
        let mut keys: Vec<_> =
            keys.iter().filter(|span| !span.is_empty()).map(|&span| (self.meaning(span), span)).collect();
        keys.sort_unstable();
        for [(_, first), (key, again)] in keys.array_windows().filter(|[first, next]| first.0 == next.0) {
            let error = Diagnostic::new(Code::Redeclaration, *again, format!("`{key}` is given twice"));
            self.report(error.with_label(*first, "first here"));
        }
    }
}
