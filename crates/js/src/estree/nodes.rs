//! Which form a node takes, and where ESTree's children are not the tree's.

use plaice_syntax::{KindSet, NodeId, Span, kinds};

use super::forms::{Form, Role, traits};
use super::layout::Text;
use super::{Child, Pending, Writer};
use crate::grammar::{ACCESSOR, DECLARE, DEFINITE, DIRECTIVE, OPTIONAL, TYPE_ONLY};
use crate::{Field, Kind, Node, ast};

impl<'t> Writer<'t> {
    /// The form and the traits of a node that keeps its children. Any other node is begun and scheduled here.
    #[inline(always)]
    pub(super) fn choose_or_write(&mut self, node: Node<'t>) -> Option<(Form, u32)> {
        let form = Form::of(node.kind());
        match node.kind() {
            Kind::ParenthesizedExpression | Kind::ParenthesizedType => self.next(last_child(node), Role::Plain),
            Kind::StringLiteral => self.string(node.span()),
            Kind::NumberLiteral => self.number(node),
            Kind::PrivateName | Kind::JsxName | Kind::JsxIdentifier => self.other_name(node),
            Kind::BigIntLiteral | Kind::BooleanLiteral | Kind::NullLiteral | Kind::RegExpLiteral => {
                self.other_literal(node);
            }
            Kind::JsxText | Kind::JsxString => self.jsx_text(node),
            Kind::TemplateElement => self.template_element(node),
            Kind::Elision => self.out.raw("null"),

            Kind::ExpressionStatement if node.flags() & DIRECTIVE != 0 => self.directive(node),
            Kind::ModuleBlock | Kind::StaticBlock if self.is_typescript => self.block_with_directives(node),
            Kind::TemplateLiteral | Kind::TemplateLiteralType => self.template(node),
            Kind::TypedPattern => self.pattern(node, None),
            Kind::Parameter if modifiers(node) == 0 => self.pattern(last_child(node), Some(node)),
            Kind::ExportNamedDeclaration | Kind::ExportDefaultDeclaration => self.export(node),
            Kind::Property if has_one_child(node) => self.shorthand(node, Field::Key, Field::Value),
            Kind::ImportSpecifier if has_one_child(node) => self.shorthand(node, Field::Imported, Field::Local),
            Kind::ExportSpecifier if has_one_child(node) => self.shorthand(node, Field::Local, Field::Exported),
            Kind::ChainExpression if last_child(node).kind() == Kind::InstantiationExpression => {
                let in_chain = |child: Child| (child.field == Field::Expression).then_some(Role::Chain);
                let mut parts = children(last_child(node)).map(|child| Child { role: in_chain(child), ..child });
                self.compose(Form::TSInstantiationExpression, node.span(), 0, &mut parts);
            }
            Kind::JsxExpressionContainer if node.first_id() == node.id() => {
                let empty = Child { field: Field::Expression, node: node.id(), role: Some(Role::EmptyExpression) };
                self.compose(form, node.span(), 0, &mut [empty].into_iter());
            }
            _ => return Some(self.choose(node)),
        }
        None
    }

    #[inline(always)]
    fn choose(&self, node: Node<'t>) -> (Form, u32) {
        let (mut form, mut traits) = (Form::of(node.kind()), u32::from(node.flags()));
        match node.kind() {
            Kind::FunctionDeclaration if !has_body(node) => form = Form::TSDeclareFunction,
            Kind::FunctionExpression if !has_body(node) => form = Form::TSEmptyBodyFunctionExpression,
            Kind::MethodDefinition | Kind::PropertyDefinition => {
                traits |= modifiers(node);
                form = class_member_form(form, traits);
            }
            Kind::JsxOpeningElement if node.first_id() == node.id() => form = Form::JSXOpeningFragment,
            Kind::JsxClosingElement if node.first_id() == node.id() => form = Form::JSXClosingFragment,
            Kind::KeywordType => form = keyword_form(node.text()),
            Kind::TypeLiteral if node.field() == Field::Body => form = Form::TSInterfaceBody,
            Kind::TypeReference if node.field() == Field::Implements => form = Form::TSClassImplements,
            Kind::TypeReference if node.field() == Field::Extends => form = Form::TSInterfaceHeritage,

            Kind::ArrowFunctionExpression if last_child(node).kind() != Kind::FunctionBody => {
                traits |= traits::EXPRESSION_BODY;
            }
            Kind::VariableDeclarator if self.is_typescript => {
                let id = node.child(Field::Id).filter(|id| id.kind() == Kind::TypedPattern);
                traits |= id.map_or(0, |id| u32::from(id.flags() & DEFINITE));
            }
            Kind::ModuleDeclaration if node.child(Field::Id).is_some_and(|id| id.kind() == Kind::StringLiteral) => {
                traits |= traits::QUOTED_NAME;
            }
            Kind::Parameter
            | Kind::TypeParameter
            | Kind::MappedType
            | Kind::PropertySignature
            | Kind::MethodSignature
            | Kind::IndexSignature => traits |= modifiers(node),
            _ => {}
        }
        (form, traits)
    }

    /// Makes a node the next thing to be written.
    fn next(&mut self, node: Node<'t>, role: Role) {
        self.pending.push(Pending::new(Text::default(), node.id(), role));
    }

    /// A whole node of a rarer sort, for which one copy of the code will do.
    #[inline(never)]
    fn compose(&mut self, form: Form, span: Span, traits: u32, reversed: &mut dyn Iterator<Item = Child>) {
        self.open(form, span, traits);
        self.schedule(form, reversed);
    }

    /// Writes a node as its role says.
    #[inline(never)]
    pub(super) fn in_role(&mut self, node: Node<'t>, role: Role) {
        let span = node.span();
        match (role, node.kind()) {
            (_, Kind::ParenthesizedExpression | Kind::ParenthesizedType) => self.next(last_child(node), role),
            (Role::Heritage, Kind::QualifiedName) => self.compose(Form::HeritageMember, span, 0, &mut children(node)),
            (Role::Chain, _) => {
                self.compose(Form::ChainExpression, span, 0, &mut [moved(node, Field::Expression)].into_iter());
            }
            (Role::Annotation, _) => {
                self.compose(Form::TSTypeAnnotation, span, 0, &mut [moved(node, Field::Ty)].into_iter());
            }
            (Role::Literal, Kind::LiteralType) if last_child(node).kind() == Kind::StringLiteral => self.string(span),
            (Role::EmptyExpression, _) => {
                let inside = self.inside(span, "{", "}");
                self.compose(Form::JSXEmptyExpression, inside, 0, &mut std::iter::empty());
            }
            (Role::Directive, _) => self.directive(node),
            (Role::Decorated, Kind::ClassDeclaration) => {
                let export = self.tree.node(node.id().next());
                let mut all = children(node).chain(children(export).skip(1));
                self.compose(Form::ClassDeclaration, span, node.flags().into(), &mut all);
            }
            _ => self.next(node, Role::Plain),
        }
    }

    /// A node whose one name fills two slots.
    fn shorthand(&mut self, node: Node<'t>, first: Field, second: Field) {
        let value = last_child(node);
        let name = if value.kind() == Kind::AssignmentPattern { value.child(Field::Left) } else { None };
        let mut both = [moved(value, second), moved(name.filter(|name| is_name(name.kind())).unwrap_or(value), first)];
        // After an error the value can be anything. Writing that twice would double the output at each level.
        if self.tree.node(both[1].node).first_id() != both[1].node {
            both[1].field = Field::Root;
        }
        let traits = u32::from(node.flags()) | traits::SHORTHAND;
        self.compose(Form::of(node.kind()), node.span(), traits, &mut both.into_iter());
    }

    /// A template, whose text and expressions are two lists.
    fn template(&mut self, node: Node<'t>) {
        let parts =
            |is_text| node.children_reversed().filter(move |part| (part.kind() == Kind::TemplateElement) == is_text);
        let expressions = parts(false).map(|part| moved(part, Field::Expressions));
        self.compose(Form::of(node.kind()), node.span(), 0, &mut expressions.chain(parts(true).map(Child::from)));
    }

    /// A pattern that takes in its `?`, its type, and the decorators of the parameter that it is.
    fn pattern(&mut self, outer: Node<'t>, parameter: Option<Node<'t>>) {
        let (mut inner, mut annotation, mut traits, mut span) = (outer, None, 0, outer.span());
        while matches!(inner.kind(), Kind::TypedPattern | Kind::ParenthesizedExpression) {
            if inner.kind() == Kind::TypedPattern && inner.flags() & OPTIONAL != 0 {
                traits = traits::QUESTION;
            }
            annotation = annotation.or(inner.child(Field::TypeAnnotation));
            inner = inner.children_reversed().last().expect("the parser fills this field");
        }
        let form = match Form::of(inner.kind()) {
            form @ (Form::Identifier | Form::ObjectPattern | Form::ArrayPattern | Form::AssignmentPattern) => form,
            Form::RestElement => {
                span = parameter.map_or(span, Node::span);
                Form::RestElement
            }
            _ => Form::Error,
        };
        self.open(form, span, traits);
        if form == Form::Identifier {
            self.name(inner.span());
        }
        let decorators = parameter.into_iter().flat_map(|parameter| children(parameter).skip(1));
        self.schedule(form, annotation.map(Child::from).into_iter().chain(children(inner)).chain(decorators));
    }

    /// An export, which hands the decorators before it to its class, and starts after them.
    fn export(&mut self, node: Node<'t>) {
        let (mut span, mut flags) = (node.span(), node.flags());
        let declaration = node.children_reversed().next().filter(|last| last.field() == Field::Declaration);
        if declaration.is_some_and(declares_only_types) {
            flags |= TYPE_ONLY;
        }
        let decorator = node.child(Field::Decorators);
        if let Some(decorator) = decorator {
            span.start = self.next_token(decorator.span().end).min(span.end);
        }
        let role = decorator.and(declaration).map(|_| Role::Decorated);
        let mut all = children(node).map(|child| Child { role, ..child });
        self.compose(Form::of(node.kind()), span, flags.into(), &mut all);
    }

    /// The offset of the first token from `offset` on.
    fn next_token(&self, offset: u32) -> u32 {
        let mut rest = &self.text[offset as usize..];
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
            rest = match rest.as_bytes() {
                [b'/', b'*', ..] => rest[2..].split_once("*/").map_or("", |(_, after)| after),
                [b'/', b'/', ..] => rest.trim_start_matches(|c| !matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')),
                _ => return (self.text.len() - rest.len()) as u32,
            };
        }
    }

    fn directive(&mut self, node: Node<'t>) {
        self.open(Form::ExpressionStatement, node.span(), 0);
        self.out.raw(r#","directive":""#);
        self.out.escaped(crate::literal::unquoted(last_child(node).text()));
        self.out.raw("\"");
        self.schedule(Form::ExpressionStatement, children(node));
    }

    /// A namespace or a static block, whose leading strings typescript-estree takes for directives.
    fn block_with_directives(&mut self, node: Node<'t>) {
        let is_string =
            |it: Node<'_>| it.kind() == Kind::ExpressionStatement && last_child(it).kind() == Kind::StringLiteral;
        let first_other = node.children_reversed().filter(|&child| !is_string(child)).last().unwrap_or(node).id();
        let mut statements =
            children(node).map(|child| Child { role: (child.node < first_other).then_some(Role::Directive), ..child });
        self.compose(Form::of(node.kind()), node.span(), 0, &mut statements);
    }
}

/// Whether a kind is frequent, and always takes its usual form. Such nodes pass by all other cases.
#[inline(always)]
pub(super) fn is_common_and_regular(kind: Kind) -> bool {
    const KINDS: KindSet = kinds![
        ast::MemberExpression,
        ast::CallExpression,
        ast::NewExpression,
        ast::UnaryExpression,
        ast::BinaryExpression,
        ast::LogicalExpression,
        ast::AssignmentExpression,
        ast::ConditionalExpression,
        ast::ArrayExpression,
        ast::ObjectExpression,
        ast::ThisExpression,
        ast::BlockStatement,
        ast::FunctionBody,
        ast::IfStatement,
        ast::ReturnStatement,
        ast::VariableDeclaration,
        ast::TypeAnnotation,
        ast::TypeArguments,
        ast::JsxAttribute,
        ast::JsxElement,
        ast::ImportDeclaration,
    ];
    const TABLE: &[bool; 256] = &KINDS.to_table();
    TABLE[kind as usize]
}

#[inline(always)]
pub(super) fn is_name(kind: Kind) -> bool {
    matches!(kind, Kind::Identifier | Kind::BindingIdentifier | Kind::Name | Kind::TypeIdentifier)
}

/// A node's children, from the last to the first.
#[inline(always)]
fn children(node: Node<'_>) -> impl Iterator<Item = Child> {
    node.children_reversed().map(Child::from)
}

/// A node as a child in another field than its own.
fn moved(node: Node<'_>, field: Field) -> Child {
    Child { field, ..node.into() }
}

/// The last child of a node whose kind always has one.
#[inline(always)]
fn last_child(node: Node<'_>) -> Node<'_> {
    node.tree().node(NodeId(node.id().0 - 1))
}

#[inline(always)]
fn has_one_child(node: Node<'_>) -> bool {
    last_child(node).first_id() == node.first_id()
}

#[inline(always)]
fn has_body(function: Node<'_>) -> bool {
    function.children_reversed().next().is_some_and(|last| last.field() == Field::Body)
}

/// The traits that a node's modifiers give it.
fn modifiers(node: Node<'_>) -> u32 {
    let modifiers = node.children_reversed().filter(|child| child.kind() == Kind::Modifier);
    modifiers.fold(0, |all, modifier| all | traits::of_modifier(modifier.text()))
}

/// Whether exporting a declaration leaves nothing at run time.
fn declares_only_types(declaration: Node<'_>) -> bool {
    matches!(declaration.kind(), Kind::InterfaceDeclaration | Kind::TypeAliasDeclaration)
        || declaration.flags() & DECLARE != 0
}

fn class_member_form(usual: Form, traits: u32) -> Form {
    let (is_abstract, is_accessor) = (traits & traits::ABSTRACT_MODIFIER != 0, traits & u32::from(ACCESSOR) != 0);
    match (usual, is_abstract, is_accessor) {
        (Form::MethodDefinition, true, _) => Form::TSAbstractMethodDefinition,
        (Form::PropertyDefinition, true, true) => Form::TSAbstractAccessorProperty,
        (Form::PropertyDefinition, true, false) => Form::TSAbstractPropertyDefinition,
        (Form::PropertyDefinition, false, true) => Form::AccessorProperty,
        _ => usual,
    }
}

fn keyword_form(keyword: &str) -> Form {
    match keyword {
        "any" => Form::TSAnyKeyword,
        "bigint" => Form::TSBigIntKeyword,
        "boolean" => Form::TSBooleanKeyword,
        "intrinsic" => Form::TSIntrinsicKeyword,
        "never" => Form::TSNeverKeyword,
        "null" => Form::TSNullKeyword,
        "number" => Form::TSNumberKeyword,
        "object" => Form::TSObjectKeyword,
        "string" => Form::TSStringKeyword,
        "symbol" => Form::TSSymbolKeyword,
        "undefined" => Form::TSUndefinedKeyword,
        "unknown" => Form::TSUnknownKeyword,
        "void" => Form::TSVoidKeyword,
        _ => Form::Error,
    }
}
