//! What attributes, macros and imports may do to a local, which its scope does not show.

use std::cell::OnceCell;

use plaice_scope::{Binding, Name};
use plaice_syntax::NodeId;
use smallvec::SmallVec;

use super::context::{Context, Contexts};
use super::last_step;
use crate::grammar::REFUTABLE;
use crate::scopes::{Items, Meaning, is_capitalized, outermost_macro_code};
use crate::{Analysis, BindingKind, Field, Kind, Node, Rust, ast};

/// Each part is worked out when it is first needed.
pub(crate) struct Surroundings<'a> {
    analysis: &'a Analysis<'a>,
    macro_code: OnceCell<SmallVec<Node<'a>, 32>>,
    contexts: OnceCell<Contexts<'a>>,
    twins: OnceCell<Vec<(Name, NodeId)>>,
    includes: OnceCell<Vec<NodeId>>,
    items: OnceCell<Items<'a>>,
}

impl<'a> Surroundings<'a> {
    pub fn of(analysis: &'a Analysis<'a>) -> Self {
        let (macro_code, contexts, twins, includes, items) = Default::default();
        Self { analysis, macro_code, contexts, twins, includes, items }
    }

    /// Whether a node is in the code of an unknown macro.
    pub fn is_in_macro(&self, node: Node<'_>) -> bool {
        let code = self.macro_code.get_or_init(|| outermost_macro_code(self.analysis.tree()));
        code.get(code.partition_point(|code| code.id() < node.id())).is_some_and(|code| code.first_id() <= node.id())
    }

    pub(super) fn context(&self, node: Node<'_>) -> Context {
        self.contexts.get_or_init(|| Contexts::of(self.analysis.tree())).at(node)
    }

    /// Whether an attribute macro may look at the name of a binding.
    pub fn is_seen_by_attribute(&self, binding: Binding<'_, Rust>) -> bool {
        let context = self.context(binding.node());
        context.is_rewritten || (context.spares_parameters && binding.kind() == BindingKind::Parameter)
    }

    /// Whether `cfg` may remove a binding that is used, or a macro may not make it. Its uses would then mean another.
    pub fn is_conditional(&self, binding: Binding<'_, Rust>) -> bool {
        self.is_in_macro(binding.node())
            || (self.context(binding.node()).conditional < binding.scope().node().id()
                && binding.references().len() > 0)
    }

    /// Such a binding that shadows this one.
    pub fn later_twin(&self, binding: Binding<'_, Rust>) -> Option<Node<'a>> {
        let twins = self.twins.get_or_init(|| {
            let conditional = self.analysis.bindings().filter(|&other| self.is_conditional(other));
            let mut twins: Vec<_> = conditional.map(|other| (other.name_id(), other.node().id())).collect();
            twins.sort_unstable();
            twins
        });
        let [low, high] = [binding.node(), binding.scope().node()].map(|node| (binding.name_id(), node.id()));
        first_between(twins, low, high).map(|(_, twin)| self.analysis.tree().node(twin))
    }

    /// A macro in a binding's scope that can use locals whose names are not among its tokens.
    pub fn include_in_reach(&self, binding: Binding<'_, Rust>) -> Option<Node<'a>> {
        let tree = self.analysis.tree();
        let is_include =
            |call: &ast::MacroCall<'_>| matches!(last_step(*call.path()), "include" | "paste" | "concat_idents");
        let includes = self.includes.get_or_init(|| tree.all().filter(is_include).map(|call| call.id()).collect());
        first_between(includes, binding.node().id(), binding.scope().node().id()).map(|call| tree.node(call))
    }

    /// Whether a name in a pattern may be a constant from another file.
    pub fn may_be_constant(&self, node: Node<'a>) -> bool {
        let meaning = || self.items.get_or_init(|| Items::of(self.analysis.tree())).meaning(node);
        match node.field() {
            Field::Name => false,
            _ if is_capitalized(node.text()) => meaning() >= Meaning::Unknown,
            _ if node.parent().is_some_and(|parent| parent.kind() == Kind::MatchArm) => meaning() >= Meaning::Variant,
            _ => node.flags() & REFUTABLE != 0 && meaning() >= Meaning::Import,
        }
    }
}

/// The first element of a sorted list that is above `low` and up to `high`.
fn first_between<T: Ord + Copy>(sorted: &[T], low: T, high: T) -> Option<T> {
    sorted.get(sorted.partition_point(|element| *element <= low)).copied().filter(|element| *element <= high)
}
