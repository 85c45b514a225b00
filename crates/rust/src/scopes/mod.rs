//! One scan over the tree that fills the scope tables.

mod items;

use foldhash::HashSet;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

pub(crate) use items::{Items, Meaning, is_capitalized};
use plaice_scope::{Name, Role, ScopeBuilder, Scoping};
use plaice_syntax::{Diagnostic, KindSet, NodeId, kinds};
use smallvec::SmallVec;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::grammar::{ALTERNATIVE, ASSIGNED, EARLY_ARM, REFUTABLE, TUPLE, UNIT, UPDATED};
use crate::{Analysis, Field, Kind, Node, Rust, Tree, ast};

/// What declares a local.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindingKind {
    /// A parameter of a function or a closure.
    Parameter,
    /// `self`
    SelfParameter,
    /// A `let` statement.
    Let,
    /// The `let` of an `if`, a `while` or a guard.
    Condition,
    /// The pattern of a `for`.
    For,
    /// The pattern of a `match` arm, or of `matches!`.
    Arm,
}

impl From<BindingKind> for &'static str {
    fn from(kind: BindingKind) -> Self {
        match kind {
            BindingKind::Parameter => "parameter",
            BindingKind::SelfParameter => "self",
            BindingKind::Let => "let",
            BindingKind::Condition => "condition",
            BindingKind::For => "for",
            BindingKind::Arm => "arm",
        }
    }
}

/// What makes a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScopeKind {
    /// The parameters of a function, with its body.
    Function,
    /// The parameters of a closure, with its body.
    Closure,
    /// A block.
    Block,
    /// The condition of an `if` or a `while`, with the block that it guards.
    Condition,
    /// A `for` loop.
    For,
    /// A `match` arm.
    Arm,
    /// The file. Only a pattern in a place that rustc rejects after parsing can bind a name here.
    File,
}

impl Scoping for Rust {
    type BindingKind = BindingKind;
    type ScopeKind = ScopeKind;
    type ScopeScratch = ();
    type RenameRules<'a> = crate::rename::Rules<'a>;

    fn build_scopes(tree: &Tree<'_>, _: &Self::Options, scopes: &mut ScopeBuilder<Self>, (): &mut ()) {
        let self_name = scopes.names.intern_text("self");
        Scan {
            place: Place::Outside,
            text: tree.text(),
            scopes,
            self_name,
            items: OnceCell::new(),
            qualifiers: OnceCell::new(),
        }
        .run(tree);
    }

    /// `r#name` is `name`, and names are compared in Unicode's normal form C.
    fn name(node: Node<'_>) -> Cow<'_, str> {
        let text = node.text();
        let name = text.strip_prefix("r#").unwrap_or(text);
        if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect::<String>().into() }
    }

    fn lint(analysis: &Analysis<'_>, warnings: &mut Vec<Diagnostic>) {
        crate::lint::unused_locals(analysis, warnings);
    }
}

/// The code of unknown macros, without that which is inside other such code, in source order.
pub(crate) fn outermost_macro_code<'t>(tree: &'t Tree<'t>) -> SmallVec<Node<'t>, 32> {
    let mut outermost = SmallVec::<Node<'t>, 32>::new();
    for code in tree.of_kind(Kind::MacroCode) {
        while outermost.last().is_some_and(|&inner| code.contains(inner)) {
            outermost.pop();
        }
        outermost.push(code);
    }
    outermost
}

/// Where the scan is, with regard to the code of unknown macros.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Outside,
    /// In such code, where every reference is uncertain.
    Macro,
    /// The same with locals around the macro, which it may use by a name in any position.
    MacroAmongLocals,
}

struct Scan<'t, 's> {
    place: Place,
    text: &'t str,
    scopes: &'s mut ScopeBuilder<Rust>,
    self_name: Name,
    items: OnceCell<Items<'t>>,
    /// The names that the file uses as `name::` or `name!`.
    qualifiers: OnceCell<HashSet<&'t str>>,
}

impl<'t> Scan<'t, '_> {
    fn run(&mut self, tree: &'t Tree<'t>) {
        items::for_each_possible_constant(tree, |name| {
            let name = self.name(name);
            self.scopes.mark(name);
        });
        // The ids are split into stretches outside and inside the code of unknown macros.
        let mut from = NodeId(0);
        for code in outermost_macro_code(tree) {
            self.visit_all(tree, from..code.first_id(), Place::Outside);
            from = code.id().next();
            let place = if self.scopes.has_open_declarations() { Place::MacroAmongLocals } else { Place::Macro };
            self.visit_all(tree, code.first_id()..from, place);
        }
        self.visit_all(tree, from..tree.root().id().next(), Place::Outside);
    }

    fn visit_all(&mut self, tree: &'t Tree<'t>, ids: Range<NodeId>, place: Place) {
        use ast::*;
        const RELEVANT: KindSet =
            kinds!(Identifier, MacroName, NamePattern, Let, LetCondition, Block, While, For, MatchArm)
                .union(kinds!(
                    Closure, MacroCode, File, Function, Struct, Enum, Union, Trait, Impl, TypeAlias, Const, Static
                ))
                .union(kinds!(Module, ExternBlock, Use));
        const WITH_ALL_NAMES: KindSet = RELEVANT.union(kinds!(Name, TypeName));
        self.place = place;
        for node in tree.search(ids, if place == Place::MacroAmongLocals { WITH_ALL_NAMES } else { RELEVANT }) {
            self.visit(node);
        }
    }

    #[inline(always)]
    fn visit(&mut self, node: Node<'t>) {
        let (first, id) = (node.first_id(), node.id());
        match node.kind() {
            Kind::Identifier if self.place == Place::Outside => {
                let role = match node.flags() {
                    ASSIGNED => Role::Write,
                    UPDATED => Role::Update,
                    _ => Role::Read,
                };
                let name = self.name(node);
                self.scopes.refer(name, id, role);
            }
            Kind::Identifier | Kind::MacroName | Kind::Name | Kind::TypeName => {
                if self.scopes.has_open_declarations() {
                    self.maybe_refer(node);
                }
            }
            Kind::NamePattern => self.pattern_name(node),
            Kind::Let => self.scopes.postpone(first, id, BindingKind::Let),
            Kind::LetCondition => self.scopes.postpone(first, id, BindingKind::Condition),
            Kind::Block => {
                self.scopes.close(first, id, ScopeKind::Block);
                // What the condition of an `if` binds ends here, before any `else`.
                if node.field() == Field::ThenBranch {
                    let condition = node.tree().node(NodeId(first.0 - 1));
                    self.scopes.close(condition.first_id(), id, ScopeKind::Condition);
                }
            }
            Kind::While => self.scopes.close(first, id, ScopeKind::Condition),
            Kind::For => {
                let body = node.tree().node(NodeId(id.0 - 1));
                self.scopes.postpone(first, body.first_id(), BindingKind::For);
                self.scopes.close(first, id, ScopeKind::For);
            }
            Kind::MatchArm => self.scopes.close(first, id, ScopeKind::Arm),
            Kind::Closure => self.scopes.close(first, id, ScopeKind::Closure),
            Kind::MacroCode => self.scopes.close(first, id, ScopeKind::Block),
            Kind::File => self.scopes.close(first, id, ScopeKind::File),
            _ => {
                self.scopes.close(first, id, ScopeKind::Function);
                if node.field() == Field::Statements
                    && self.place == Place::Outside
                    && self.scopes.has_open_declarations()
                {
                    self.scopes.seal(first, id);
                    self.hide_locals_behind(node);
                }
            }
        }
    }

    #[inline(always)]
    fn name(&mut self, node: Node<'t>) -> Name {
        self.scopes.names.intern(self.text, node.span(), |_| Rust::name(node))
    }

    /// Most words in macros are no local's name, and need no row.
    fn maybe_refer(&mut self, node: Node<'t>) {
        let name = self.name(node);
        if self.scopes.is_bound(name) {
            self.scopes.refer(name, node.id(), Role::Maybe);
        }
    }

    #[inline(always)]
    fn pattern_name(&mut self, node: Node<'t>) {
        let (name, flags) = (self.name(node), node.flags());
        let is_plain = self.text.as_bytes().get(node.span().start as usize).is_some_and(u8::is_ascii_lowercase);
        let is_special = flags & (ALTERNATIVE | EARLY_ARM) != 0 || node.field() == Field::Alternatives;
        if (!is_plain || is_special || self.scopes.is_marked(name)) && !self.doubtful_name_binds(node, name) {
            return;
        }
        let kind = if name == self.self_name {
            BindingKind::SelfParameter
        } else if flags & REFUTABLE != 0 {
            BindingKind::Arm
        } else {
            BindingKind::Parameter
        };
        self.scopes.declare(name, node.id(), kind);
    }

    /// Whether a name in a pattern is a new binding. If it is a reference instead, this adds it.
    #[inline(never)]
    fn doubtful_name_binds(&mut self, node: Node<'t>, name: Name) -> bool {
        if node.span().is_empty() {
            return false;
        }
        if !self.is_constant(node, name) {
            if node.flags() & ALTERNATIVE == 0 {
                return true;
            }
            // All alternatives bind the same names, so one that the first lacks is a constant too.
            if self.scopes.declare_again(name, node.id()) {
                return false;
            }
        }
        self.scopes.refer(name, node.id(), if self.place == Place::Outside { Role::Read } else { Role::Maybe });
        false
    }

    fn is_constant(&mut self, node: Node<'t>, name: Name) -> bool {
        let (is_refutable, is_capitalized) = (node.flags() & REFUTABLE != 0, is_capitalized(node.text()));
        // As a binding, it would match everything and leave nothing to the other arms or alternatives.
        let cuts_off_others = node.flags() & EARLY_ARM != 0 || node.field() == Field::Alternatives;
        // After `ref` or `mut`, or before `@`, a name always binds.
        if node.field() == Field::Name || !(is_capitalized || cuts_off_others || self.scopes.is_marked(name)) {
            return false;
        }
        if is_refutable && is_capitalized {
            return true;
        }
        match self.items.get_or_init(|| Items::of(node.tree())).meaning(node) {
            Meaning::Constant => true,
            Meaning::Nothing => false,
            _ => cuts_off_others,
        }
    }

    /// An item in a block hides the locals of outer blocks, if it is a value.
    #[inline(never)]
    fn hide_locals_behind(&mut self, item: Node<'t>) {
        match item.kind() {
            Kind::Struct if item.flags() & (TUPLE | UNIT) == 0 => {}
            Kind::Function | Kind::Const | Kind::Static | Kind::Struct => {
                if let Some(name) = item.child(Field::Name) {
                    let name = self.name(name);
                    self.scopes.hide(name, item.id());
                }
            }
            Kind::ExternBlock => item
                .children_in(Field::Items)
                .filter(|inner| inner.kind() != Kind::ExternBlock)
                .for_each(|inner| self.hide_locals_behind(inner)),
            Kind::Use => {
                for imported in item.all::<ast::UseTree>().filter_map(items::imported_name) {
                    let name = self.name(imported);
                    // An import does not say what it is. One that is a module or a macro is used as such.
                    if self.scopes.is_bound(name) && !self.qualifiers(item.tree()).contains(imported.text()) {
                        self.scopes.hide(name, item.id());
                    }
                }
            }
            _ => {}
        }
    }

    fn qualifiers(&self, tree: &'t Tree<'t>) -> &HashSet<&'t str> {
        self.qualifiers.get_or_init(|| {
            let modules = tree.all::<ast::Path>().filter_map(|path| path.segments().next());
            let macros = tree.all::<ast::MacroCall>().map(|call| call.path().text());
            modules.map(|segment| segment.text()).chain(macros).collect()
        })
    }
}
