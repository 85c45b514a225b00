//! `unused-local`, which warns only where rustc's `unused_variables` would.

mod attributes;
mod guards;
mod reachability;

use std::cell::LazyCell;

pub use attributes::allows_unused;
use attributes::{Effect, Level};
use plaice_scope::{Binding, Name, Role};
use plaice_syntax::{Diagnostic, NodeId};

use crate::grammar::{ASYNC, GEN, REFUTABLE};
use crate::scopes::{Items, Meaning, is_capitalized, outermost_macro_code};
use crate::{Analysis, BindingKind, Field, Kind, Node, Rust, Tree, ast};

pub(crate) fn unused_locals(analysis: &Analysis<'_>, warnings: &mut Vec<Diagnostic>) {
    let tree = analysis.tree();
    let macro_code = LazyCell::new(|| outermost_macro_code(tree));
    let is_in_macro = |node: Node<'_>| {
        macro_code
            .get(macro_code.partition_point(|code| code.id() < node.id()))
            .is_some_and(|code| code.first_id() <= node.id())
    };
    let unread = analysis.unread_bindings();
    let mut candidates = unread.filter(|&binding| !is_exempt(binding) && !is_in_macro(binding.node())).peekable();
    if candidates.peek().is_none() {
        return;
    }
    let contexts = Context::of_each_node(tree);
    let context = |node: Node<'_>| contexts[node.id().index()];
    let unreachable = reachability::unreachable_nodes(tree);
    let twins = conditional_bindings(analysis, &contexts, is_in_macro);
    // These macros can use locals whose names are not among their tokens.
    let is_include =
        |call: &ast::MacroCall<'_>| matches!(last_step(*call.path()), "include" | "paste" | "concat_idents");
    let includes: Vec<NodeId> = tree.all::<ast::MacroCall>().filter(is_include).map(|call| call.id()).collect();
    let items = LazyCell::new(|| Items::of(tree));

    let is_unused = |binding: &Binding<'_, Rust>| {
        let (node, end) = (binding.node(), binding.scope().node().id());
        let here = context(node);
        let is_allowed =
            here.level != Level::Warn || (here.spares_parameters && binding.kind() == BindingKind::Parameter);
        // A closure that assigns to a local borrows it, and that is a use.
        let is_captured = || {
            binding.references().any(|used| used.role() == Role::Write && context(used.node()).closure != here.closure)
        };
        let has_twin = || has_between(&twins, (binding.name_id(), node.id()), (binding.name_id(), end));
        let may_be_constant = || match node.field() {
            Field::Name => false,
            _ if is_capitalized(node.text()) => items.meaning(node) >= Meaning::Unknown,
            _ if node.parent().is_some_and(|parent| parent.kind() == Kind::MatchArm) => {
                items.meaning(node) >= Meaning::Variant
            }
            _ => node.flags() & REFUTABLE != 0 && items.meaning(node) >= Meaning::Import,
        };
        !(is_allowed
            || unreachable[node.id().index()]
            || guards::may_borrow(analysis, *binding)
            || is_captured()
            || has_twin()
            || has_between(&includes, node.id(), end)
            || may_be_constant())
    };
    warnings.extend(candidates.filter(is_unused).map(Binding::unused_warning));
}

/// `self`, `_name`, and the parameters of a function with no body.
fn is_exempt(binding: Binding<'_, Rust>) -> bool {
    let lacks_body =
        |function: Node<'_>| function.children_reversed().next().is_none_or(|last| last.field() != Field::Body);
    binding.kind() == BindingKind::SelfParameter
        || binding.name().starts_with('_')
        || (binding.kind() == BindingKind::Parameter && lacks_body(binding.scope().node()))
}

/// Whether a sorted list has an element above `low` and up to `high`.
fn has_between<T: Ord>(sorted: &[T], low: T, high: T) -> bool {
    sorted.get(sorted.partition_point(|element| *element <= low)).is_some_and(|element| *element <= high)
}

/// The bindings that `cfg` may remove, or that a macro may not make, in order. Their uses would then mean an earlier
/// binding of the same name.
fn conditional_bindings(
    analysis: &Analysis<'_>,
    contexts: &[Context],
    is_in_macro: impl Fn(Node<'_>) -> bool,
) -> Vec<(Name, NodeId)> {
    let is_conditional = |binding: &Binding<'_, Rust>| {
        let context = contexts[binding.node().id().index()];
        is_in_macro(binding.node())
            || (context.conditional < binding.scope().node().id() && binding.references().len() > 0)
    };
    let mut twins: Vec<_> =
        analysis.bindings().filter(is_conditional).map(|binding| (binding.name_id(), binding.node().id())).collect();
    twins.sort_unstable();
    twins
}

/// The last name of a path.
fn last_step(path: Node<'_>) -> &str {
    path.child(Field::Segments).unwrap_or(path).text()
}

/// What the nodes around a node mean for it.
#[derive(Clone, Copy)]
struct Context {
    level: Level,
    spares_parameters: bool,
    /// The nearest node with a `cfg` attribute, or the root.
    conditional: NodeId,
    /// The nearest closure or async block, or the root.
    closure: NodeId,
}

impl Context {
    fn of_each_node(tree: &Tree<'_>) -> Vec<Self> {
        let mut effects = attributes::effects(tree);
        effects.sort_by_key(|&(owner, _)| owner);
        let root = tree.root().id();
        let outermost = Self { level: Level::Warn, spares_parameters: false, conditional: root, closure: root };
        let mut contexts = vec![outermost; tree.nodes().len()];
        for node in tree.nodes().rev() {
            let mut context = node.parent().map_or(outermost, |parent| contexts[parent.id().index()]);
            if node.kind() == Kind::Closure || (node.kind() == Kind::Block && node.flags() & (ASYNC | GEN) != 0) {
                context.closure = node.id();
            }
            let others = effects.iter().rposition(|&(owner, _)| owner != node.id()).map_or(0, |last| last + 1);
            for (_, effect) in effects.drain(others..) {
                match effect {
                    Effect::Level(level) => context.level = context.level.then(level),
                    Effect::SparesParameters => context.spares_parameters = true,
                    Effect::Conditional => context.conditional = node.id(),
                }
            }
            contexts[node.id().index()] = context;
        }
        contexts
    }
}
