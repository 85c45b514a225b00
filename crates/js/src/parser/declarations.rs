//! TypeScript's declarations.

use plaice_syntax::{Cursor, Mark, TopLevel};

use super::statements::Place;
use super::{Context, Parser};
use crate::grammar::{COMPUTED, CONST, DECLARE, EXPORTED, GLOBAL, LET, MODULE_KEYWORD};
use crate::lexer::TokenKind as T;
use crate::{Field, Kind};

impl Parser<'_> {
    /// Whether one of TypeScript's own declarations starts here.
    pub(super) fn at_type_declaration(&mut self) -> bool {
        match self.kind() {
            T::Enum | T::Const => true,
            T::Type | T::Interface | T::Namespace => self.peek_on_line().is_name() && !self.is_before_cast(),
            T::Module => {
                matches!(self.peek_on_line(), next if next.is_name() || next == T::String) && !self.is_before_cast()
            }
            T::Global => self.context.has(Context::AMBIENT) && self.peek() == T::OpenBrace,
            T::Abstract => self.peek_on_line() == T::Class,
            T::Declare => matches!(
                self.peek_on_line(),
                T::Var
                    | T::Let
                    | T::Const
                    | T::Function
                    | T::Async
                    | T::Class
                    | T::Abstract
                    | T::Enum
                    | T::Type
                    | T::Interface
                    | T::Namespace
                    | T::Module
                    | T::Global
            ),
            _ => false,
        }
    }

    /// `type as A` casts a variable, and `type as = A` declares a type.
    fn is_before_cast(&mut self) -> bool {
        matches!(self.peek_two(), (T::As | T::Satisfies, next) if !matches!(next, T::Equal | T::Less | T::OpenBrace | T::Extends | T::Dot))
    }

    pub(super) fn type_declaration(&mut self, mark: Mark, place: Place) {
        let declare = self.eat_flag(T::Declare, DECLARE);
        self.with_context(self.context | Context::AMBIENT.when(declare != 0), |parser| match parser.kind() {
            T::Var => parser.variable_statement(mark, 0, declare),
            T::Let => parser.variable_statement(mark, LET, declare),
            T::Const if parser.peek() != T::Enum => parser.variable_statement(mark, CONST, declare),
            T::Const | T::Enum => parser.enum_declaration(mark, declare),
            T::Function | T::Async => parser.function_declaration(mark, declare, true),
            T::Class | T::Abstract => parser.class_declaration(mark, declare, true),
            T::Type => parser.type_alias(mark, declare),
            T::Interface => parser.interface(mark, declare),
            _ => parser.module_declaration(mark, declare, place),
        });
    }

    /// In ambient code, the newest node must be a declaration.
    #[inline(always)]
    pub(super) fn check_ambient_statement(&mut self) {
        use Kind::*;
        // What is left over after an earlier mistake often reads as a statement.
        if !self.context.has(Context::AMBIENT) || self.trouble.resumed_at.is_some() {
            return;
        }
        if !matches!(
            self.last_kind(),
            VariableDeclaration
                | FunctionDeclaration
                | ClassDeclaration
                | ImportDeclaration
                | ExportNamedDeclaration
                | ExportDefaultDeclaration
                | ExportAllDeclaration
                | InterfaceDeclaration
                | TypeAliasDeclaration
                | EnumDeclaration
                | ModuleDeclaration
                | ImportEqualsDeclaration
                | ExportAssignment
                | NamespaceExportDeclaration
        ) {
            self.invalid(self.last_span(), "ambient code can have only declarations");
        }
    }

    /// The keyword, the name and the type parameters.
    fn type_head(&mut self) {
        self.bump();
        if self.is_on_new_line() {
            self.expected("a name on the line of its keyword");
        }
        self.binding_name(Field::Id);
        self.optional_type_parameters();
    }

    fn type_alias(&mut self, mark: Mark, flags: u8) {
        self.type_head();
        self.expect(T::Equal);
        if self.at_word("intrinsic") && self.peek() != T::Dot {
            self.leaf(Kind::KeywordType, Field::Ty)
        } else {
            self.ty(Field::Ty)
        }
        self.semicolon();
        self.finish_with(mark, Kind::TypeAliasDeclaration, flags);
    }

    fn interface(&mut self, mark: Mark, flags: u8) {
        self.type_head();
        if self.eat(T::Extends) {
            self.heritage(Field::Extends);
        }
        self.before_last_braces();
        self.type_literal();
        self.label(Field::Body);
        self.finish_with(mark, Kind::InterfaceDeclaration, flags);
    }

    /// The types after `implements`, or after an interface's `extends`.
    pub(super) fn heritage(&mut self, field: Field) {
        self.type_reference(field);
        while self.eat(T::Comma) {
            self.type_reference(field);
        }
    }

    fn enum_declaration(&mut self, mark: Mark, mut flags: u8) {
        flags |= self.eat_flag(T::Const, CONST);
        self.bump();
        self.binding_name(Field::Id);
        let body = self.mark();
        self.before_last_braces();
        self.list(T::OpenBrace, Self::enum_member);
        self.finish_as(body, Kind::EnumBody, 0, Field::Body);
        self.finish_with(mark, Kind::EnumDeclaration, flags);
    }

    fn enum_member(&mut self) {
        let mark = self.mark();
        let is_computed = self.eat(T::OpenBracket);
        match self.kind() {
            T::TemplateEnd if is_computed => {
                self.template(Kind::TemplateLiteral, false, |_| {});
                self.label(Field::Id);
            }
            kind if kind.is_word() && !is_computed => self.leaf(Kind::BindingIdentifier, Field::Id),
            _ => self.string(Field::Id),
        }
        if is_computed {
            self.expect(T::CloseBracket);
        }
        if self.eat(T::Equal) {
            self.assignment(Field::Init);
        }
        self.finish_as(mark, Kind::EnumMember, if is_computed { COMPUTED } else { 0 }, Field::Members);
    }

    /// `namespace A.B { … }`, `module "a";`, `global { … }`
    fn module_declaration(&mut self, mark: Mark, mut flags: u8, place: Place) {
        if place > Place::Namespace {
            self.invalid(self.token.span, "a namespace is allowed only at the top level or in another");
        }
        let mut may_lack_body = false;
        if self.at(T::Global) {
            flags |= GLOBAL;
            self.word(Field::Id);
        } else {
            flags |= if self.at(T::Module) { MODULE_KEYWORD } else { 0 };
            self.bump();
            may_lack_body = flags & MODULE_KEYWORD != 0 && self.at(T::String);
            let name = self.mark();
            if may_lack_body {
                if !self.context.has(Context::AMBIENT) {
                    self.invalid(self.token.span, "a module with a quoted name needs `declare`");
                }
                self.string(Field::Id);
            } else {
                self.binding_name(Field::Id);
                self.qualified_name(name, Field::Id);
            }
        }
        if may_lack_body && !self.at(T::OpenBrace) {
            self.semicolon();
        } else {
            let body = self.mark();
            let context = self.context.only(Context::STRICT | Context::AMBIENT) | Context::IN_FUNCTION;
            self.before_last_braces();
            self.in_function(context, |parser| parser.statements_in_braces(Place::Namespace));
            self.finish_as(body, Kind::ModuleBlock, 0, Field::Body);
        }
        self.finish_with(mark, Kind::ModuleDeclaration, flags);
    }

    /// The rest of `import a = b.c;` or `import a = require("b");`.
    pub(super) fn import_equals(&mut self, mark: Mark, flags: u8) {
        self.binding_name(Field::Id);
        self.expect(T::Equal);
        let value = self.mark();
        if self.at_word("require") && self.peek() == T::OpenParen {
            self.evidence.has_module_syntax |= !self.context.has(Context::IN_FUNCTION);
            self.bump();
            self.delimited(T::OpenParen, "`)`", |parser| parser.string(Field::Expression));
            self.finish_as(value, Kind::ExternalModuleReference, 0, Field::Value);
        } else {
            // Like an export, it can name a value or a type.
            self.name(Kind::Identifier, Field::Value);
            self.tree.add_flags(value.first, EXPORTED);
            self.qualified_name(value, Field::Value);
        }
        self.semicolon();
        self.finish_with(mark, Kind::ImportEqualsDeclaration, flags);
    }
}
