//! Locals. Only macros say what binds in Clojure, so the tree is walked from the top, once for each platform. Each platform
//! has a namespace of its own in the resolver.

mod forms;
mod functions;
mod macros;
mod patterns;
mod platforms;
mod walker;

use std::borrow::Cow;

pub(crate) use macros::Shape;
pub(crate) use patterns::is_list_of_names;
use plaice_scope::{Name, Role, ScopeBuilder, Scoping};
use plaice_syntax::{Diagnostic, NodeId};

use self::walker::Walker;
use crate::literal::split_name;
use crate::{Analysis, Clojure, Config, Kind, Node, Options, Syntax, Tree};

/// What declares a local.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindingKind {
    /// `let`, or any other macro that gives a name a value.
    Let,
    /// A parameter of a function, a method or a template.
    Parameter,
    /// The name of a `fn`, or of a function in `letfn`.
    Function,
    /// The exception of a `catch`.
    Catch,
    /// A field of a type or a record.
    Field,
}

impl From<BindingKind> for &'static str {
    fn from(kind: BindingKind) -> Self {
        match kind {
            BindingKind::Let => "let",
            BindingKind::Parameter => "parameter",
            BindingKind::Function => "function",
            BindingKind::Catch => "catch",
            BindingKind::Field => "field",
        }
    }
}

/// What makes a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScopeKind {
    /// A form that binds names, or one arity of a function.
    Form,
}

/// What the walks find, in no order.
#[derive(Default)]
pub struct Findings {
    bindings: Vec<Local>,
    references: Vec<(NodeId, Name, Role)>,
    /// Each with the node of its binding, if it means one.
    regions: Vec<(Name, NodeId, NodeId, Option<NodeId>)>,
}

#[derive(Clone, Copy)]
struct Local {
    node: NodeId,
    name: Name,
    kind: BindingKind,
    /// The form that binds it.
    scope: NodeId,
    /// It is no fault if nothing uses it.
    is_spared: bool,
}

impl Scoping for Clojure {
    type BindingKind = BindingKind;
    type ScopeKind = ScopeKind;
    type ScopeScratch = Findings;
    type RenameRules<'a> = crate::rename::Rules<'a>;
    const NAMESPACES: usize = platforms::MOST;

    fn build_scopes(tree: &Tree<'_>, options: &Options, scopes: &mut ScopeBuilder<Self>, findings: &mut Findings) {
        if options.syntax == Syntax::Edn {
            return;
        }
        let default = Config::default();
        let config = options.config.as_deref().unwrap_or(&default).for_file(tree);
        let platforms = platforms::of(tree, options.syntax);
        for (index, features) in platforms.iter().take(platforms::MOST).enumerate() {
            Walker::new(options.syntax, features, index as u32, &config, &mut scopes.names, findings).file(tree.root());
        }
        // A use may stand in a branch that no walk has reached.
        let spares_all = platforms.len() > platforms::MOST || !config.unused.is_on;
        findings.move_into(tree, scopes, spares_all);
    }

    /// In `:keys`, `:a` and `b/a` declare `a`.
    fn name(node: Node<'_>) -> Cow<'_, str> {
        split_name(if node.kind() == Kind::Keyword { node.text().trim_start_matches(':') } else { node.text() })
            .1
            .into()
    }

    fn lint(analysis: &Analysis<'_>, warnings: &mut Vec<Diagnostic>) {
        crate::lint::check(analysis, warnings);
    }
}

impl Findings {
    /// The tables want source order, and a binding that several platforms have only once.
    fn move_into(&mut self, tree: &Tree<'_>, tables: &mut ScopeBuilder<Clojure>, spares_all: bool) {
        self.bindings.sort_by_key(|local| local.node);
        self.bindings.dedup_by_key(|local| local.node);
        let mut scopes: Vec<_> = self.bindings.iter().map(|local| local.scope).collect();
        scopes.sort_unstable();
        scopes.dedup();
        for &scope in &scopes {
            tables.add_scope(tree.node(scope).first_id(), scope, ScopeKind::Form);
        }
        for local in &self.bindings {
            let binding = tables.add_binding(local.name, local.node, local.kind);
            tables.place_binding(binding, scopes.partition_point(|&scope| scope < local.scope) as u32, local.kind);
            if local.is_spared || spares_all {
                tables.spare(binding);
            }
        }
        for (name, from, to, node) in self.regions.drain(..) {
            tables.add_region(
                name,
                from,
                to,
                node.map(|node| self.bindings.partition_point(|local| local.node < node) as u32),
            );
        }
        self.references.sort_by_key(|reference| reference.0);
        if self.references.array_windows().any(|[first, next]| first.0 == next.0) {
            tables.note_repeated_references();
        }
        self.references.drain(..).for_each(|(node, name, role)| tables.refer(name, node, role));
        self.bindings.clear();
    }
}
