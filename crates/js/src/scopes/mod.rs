//! One scan over the tree that fills the scope tables.
//!
//! A declaration waits on a list until the node of its scope comes by. A `var` waits on a list of its own, which blocks
//! leave alone.

mod closing;
mod kinds;
mod merging;

use std::borrow::Cow;

pub use kinds::{BindingKind, ScopeKind};
use plaice_scope::{Name, Role, ScopeBuilder, Scoping};
use plaice_syntax::{Diagnostic, KindSet, NodeId, kinds};

use crate::grammar::{ANNEX_B, ASSIGNED, CATCH, CONST, EXPORTED, IN_TYPE, LET, MODULE, TYPESCRIPT, UPDATED, USING};
use crate::literal::decode_name;
use crate::{Analysis, Field, JavaScript, Kind, Node, Tree, ast};

/// The namespace of types. That of values is 0.
const TYPES: u32 = 1;

/// Names that every file needs, padded for a wide load.
const SPECIAL_NAMES: &str = "arguments eval                ";

/// A declaration whose scope has not closed yet.
#[derive(Clone, Copy)]
struct Declaration {
    name: Name,
    node: NodeId,
    binding: u32,
    kind: BindingKind,
    /// It is a plain function in sloppy code.
    is_annex_b: bool,
}

/// What the scan keeps from one file to the next.
#[derive(Default)]
pub struct Scratch {
    lexicals: Vec<Declaration>,
    /// Each with the `last_var` of its name before it.
    vars: Vec<(Declaration, Option<NodeId>)>,
    /// Functions in blocks of sloppy code, which may be visible in their whole function.
    annex_b: Vec<Declaration>,
    infers: Vec<Declaration>,
    /// References that are to a value or a type, whichever their module declares: their indices, names and nodes.
    exports: Vec<(usize, Name, NodeId)>,
    /// By name.
    slots: Vec<closing::Slot>,
    /// The declarations of the scope that is closing.
    closing: Vec<Declaration>,
    blocks: merging::Blocks,
}

impl Scoping for JavaScript {
    type BindingKind = BindingKind;
    type ScopeKind = ScopeKind;
    type ScopeScratch = Scratch;
    type RenameRules<'a> = crate::rename::Rules<'a>;
    const NAMESPACES: usize = 2;

    fn build_scopes(tree: &Tree<'_>, _: &Self::Options, scopes: &mut ScopeBuilder<Self>, lists: &mut Scratch) {
        lists.slots.clear();
        let [arguments, eval] =
            [0..9, 10..14].map(|name| scopes.names.intern(SPECIAL_NAMES, name.into(), Cow::Borrowed));
        let (is_module, is_typescript) = (tree.root().flags() & MODULE != 0, tree.root().flags() & TYPESCRIPT != 0);
        let mut scan =
            Scan { tree, text: tree.text(), scopes, lists, arguments, eval, is_module, is_typescript, serial: 0 };
        for node in tree.of_kinds(RELEVANT) {
            scan.visit(node);
        }
    }

    fn name(node: Node<'_>) -> Cow<'_, str> {
        decode_name(node.text())
    }

    fn lint(analysis: &Analysis<'_>, warnings: &mut Vec<Diagnostic>) {
        crate::lint::check(analysis, warnings);
    }
}

const RELEVANT: KindSet = {
    use ast::*;
    kinds!(Identifier, BindingIdentifier, JsxIdentifier, TypeIdentifier, VariableDeclaration, Program, BlockStatement)
        .union(kinds!(
            FunctionDeclaration,
            FunctionExpression,
            ArrowFunctionExpression,
            ClassDeclaration,
            ClassExpression
        ))
        .union(kinds!(
            StaticBlock,
            ForStatement,
            ForInStatement,
            ForOfStatement,
            SwitchStatement,
            CatchClause,
            WithStatement
        ))
        .union(kinds!(
            ImportDeclaration,
            ImportEqualsDeclaration,
            InterfaceDeclaration,
            TypeAliasDeclaration,
            EnumDeclaration
        ))
        .union(kinds!(
            ModuleDeclaration,
            ModuleBlock,
            TypeParameter,
            InferType,
            ConditionalType,
            MappedType,
            FunctionType
        ))
        .union(kinds!(ConstructorType, MethodSignature, CallSignature, ConstructSignature))
};

struct Scan<'t, 's> {
    tree: &'t Tree<'t>,
    text: &'t str,
    scopes: &'s mut ScopeBuilder<JavaScript>,
    lists: &'s mut Scratch,
    arguments: Name,
    eval: Name,
    is_module: bool,
    is_typescript: bool,
    /// Counts the scopes that have closed, and so tells which slots are of the current one.
    serial: u32,
}

impl<'t> Scan<'t, '_> {
    #[inline(always)]
    fn name(&mut self, node: Node<'t>) -> Name {
        self.scopes.names.intern(self.text, node.span(), decode_name)
    }

    #[inline(always)]
    fn visit(&mut self, node: Node<'t>) {
        match node.kind() {
            Kind::Identifier => {
                let name = self.name(node);
                if node.flags() & !(ASSIGNED | UPDATED) != 0 || name == self.eval {
                    return self.special_reference(node, name);
                }
                const ROLES: [Role; 4] = [Role::Read, Role::Write, Role::Update, Role::Write];
                self.scopes.refer(name, node.id(), ROLES[usize::from(node.flags() & 3)]);
            }
            Kind::BindingIdentifier => {
                let (name, kind) = (self.name(node), BindingKind::Parameter);
                if !node.span().is_empty() {
                    let binding = self.scopes.add_binding(name, node.id(), kind);
                    self.lists.lexicals.push(Declaration { name, node: node.id(), binding, kind, is_annex_b: false });
                }
            }
            _ => self.structure(node),
        }
    }

    #[cold]
    fn special_reference(&mut self, node: Node<'t>, name: Name) {
        if name == self.eval && node.field() == Field::Callee {
            self.scopes.note_dynamic(node.id());
        }
        if node.flags() & EXPORTED != 0 {
            self.lists.exports.push((self.scopes.next_reference(), name, node.id()));
        }
        let role = match node.flags() {
            flags if flags & IN_TYPE != 0 => Role::Type,
            flags if flags & ASSIGNED != 0 => Role::Write,
            UPDATED => Role::Update,
            _ => Role::Read,
        };
        self.scopes.refer(name, node.id(), role);
    }

    #[inline(always)]
    fn structure(&mut self, node: Node<'t>) {
        let (first, id) = (node.first_id(), node.id());
        match node.kind() {
            Kind::JsxIdentifier => {
                let name = self.name(node);
                self.scopes.refer(name, id, Role::Read);
            }
            Kind::TypeIdentifier => {
                let name = self.name(node).in_namespace(TYPES);
                self.scopes.refer(name, id, Role::Type);
            }
            Kind::VariableDeclaration => self.variables(node),
            Kind::BlockStatement if node.flags() & CATCH != 0 => {}
            Kind::BlockStatement => self.close_block(first, id, ScopeKind::Block),
            Kind::ForStatement | Kind::ForInStatement | Kind::ForOfStatement => {
                self.close_block(first, id, ScopeKind::For)
            }
            Kind::SwitchStatement => {
                if self.has_lexicals(first) {
                    let discriminant = node.child(Field::Discriminant).map_or(first, |value| value.id().next());
                    self.close_block(discriminant, id, ScopeKind::Switch);
                }
            }
            Kind::CatchClause => self.close_catch(node),
            Kind::WithStatement => self.scopes.note_dynamic(id),
            Kind::FunctionDeclaration => {
                if let Some(name) = self.named(first, BindingKind::Function) {
                    self.lists.lexicals[name].is_annex_b = node.flags() & ANNEX_B != 0 && !self.is_module;
                    self.close_function(node, first.next());
                } else {
                    self.close_function(node, first);
                }
                // `if (a) function b() {}` is as if in a block.
                if matches!(node.field(), Field::Consequent | Field::Alternate) {
                    self.close_block(first, id, ScopeKind::Block);
                }
            }
            Kind::FunctionExpression => {
                let is_named = self.named(first, BindingKind::Function).is_some();
                self.close_function(node, if is_named { first.next() } else { first });
                self.close_own(first, id, ScopeKind::Name);
            }
            Kind::ClassDeclaration | Kind::ClassExpression => {
                self.named_scope(node, BindingKind::Class, ScopeKind::Class)
            }
            Kind::InterfaceDeclaration => self.named_scope(node, BindingKind::Interface, ScopeKind::Type),
            Kind::TypeAliasDeclaration => self.named_scope(node, BindingKind::TypeAlias, ScopeKind::Type),
            Kind::EnumDeclaration => {
                self.set_kinds(first, BindingKind::EnumMember);
                self.lists.closing.clear();
                self.named_scope(node, BindingKind::Enum, ScopeKind::Enum);
                self.note_block(id);
            }
            Kind::ModuleDeclaration => self.set_kinds(first, BindingKind::Namespace),
            Kind::ImportDeclaration | Kind::ImportEqualsDeclaration => self.set_kinds(first, BindingKind::Import),
            Kind::TypeParameter => self.set_kinds(first, BindingKind::TypeParameter),
            Kind::MappedType => {
                self.set_kinds(first, BindingKind::TypeParameter);
                self.close_own(first, id, ScopeKind::Type);
            }
            Kind::InferType => {
                let start = self.lexicals_from(first);
                self.lists.infers.extend(self.lists.lexicals.drain(start..));
            }
            Kind::ConditionalType => self.close_conditional(node),
            Kind::StaticBlock => self.close_top(first, id, ScopeKind::StaticBlock),
            Kind::ModuleBlock => {
                self.close_top(first, id, ScopeKind::Namespace);
                self.note_block(id.next());
            }
            Kind::Program => {
                self.lists.lexicals.append(&mut self.lists.infers);
                self.close_top(first, id, ScopeKind::Program);
                self.merge_blocks();
            }
            _ => self.close_function(node, first),
        }
    }

    #[inline(always)]
    fn has_lexicals(&self, first: NodeId) -> bool {
        self.lists.lexicals.last().is_some_and(|last| last.node >= first)
    }

    /// The index of the first open declaration at the node `first` or later.
    #[inline(always)]
    fn lexicals_from(&self, first: NodeId) -> usize {
        self.lists.lexicals.iter().rposition(|open| open.node < first).map_or(0, |outer| outer + 1)
    }

    #[inline(always)]
    fn set_kinds(&mut self, first: NodeId, kind: BindingKind) {
        self.lists.lexicals.iter_mut().rev().take_while(|open| open.node >= first).for_each(|open| open.kind = kind);
    }

    #[inline(always)]
    fn variables(&mut self, node: Node<'t>) {
        let kind = match node.flags() & (LET | CONST | USING) {
            0 => return self.hoist_vars(node.first_id()),
            LET => BindingKind::Let,
            CONST => BindingKind::Const,
            _ => BindingKind::Using,
        };
        self.set_kinds(node.first_id(), kind);
    }

    /// Gives its kind to the name of the declaration whose nodes start at `first`, if it has one. Returns its index.
    #[inline(always)]
    fn named(&mut self, first: NodeId, kind: BindingKind) -> Option<usize> {
        let index = self.lexicals_from(first);
        let name = self.lists.lexicals.get_mut(index).filter(|open| self.tree.node(open.node).field() == Field::Id)?;
        // A function's name is its first node. Any other such name is of a variable in its body.
        if kind == BindingKind::Function && name.node != first
            || name.kind != BindingKind::Parameter && kind != BindingKind::Enum
        {
            return None;
        }
        name.kind = kind;
        Some(index)
    }

    /// A declaration with a name, and with a scope for its type parameters or members.
    fn named_scope(&mut self, node: Node<'t>, kind: BindingKind, scope: ScopeKind) {
        let inner =
            self.named(node.first_id(), kind).map_or(node.first_id(), |name| self.lists.lexicals[name].node.next());
        self.close_own(inner, node.id(), scope);
        if node.kind() == Kind::ClassExpression {
            self.close_own(node.first_id(), node.id(), ScopeKind::Name);
        }
    }
}
