//! What attributes mean for the locals below them.

use plaice_syntax::NodeId;

use super::last_step;
use crate::{Field, Kind, Node, Tree, ast};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Warn,
    Allow,
    /// Allowed, whatever inner attributes say.
    Silence,
}

impl Level {
    /// The level after a later or inner attribute.
    pub fn then(self, next: Self) -> Self {
        if self == Self::Silence { self } else { next }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Effect {
    Level(Level),
    /// A macro that leaves bodies alone, but may use the parameters.
    SparesParameters,
    /// A macro that may do anything.
    Rewrites,
    /// `cfg`
    Conditional,
}

/// The compiler's own attributes that can stand on a function or around one, and that mean nothing for locals.
const INERT: &[&str] = &[
    "cold",
    "coverage",
    "debugger_visualizer",
    "deprecated",
    "doc",
    "export_name",
    "ignore",
    "inline",
    "instruction_set",
    "link_name",
    "link_section",
    "linkage",
    "macro_export",
    "macro_use",
    "must_use",
    "no_implicit_prelude",
    "no_mangle",
    "optimize",
    "panic_handler",
    "path",
    "proc_macro",
    "proc_macro_attribute",
    "proc_macro_derive",
    "should_panic",
    "stable",
    "target_feature",
    "track_caller",
    "unstable",
];
const TOOLS: &[&str] = &["clippy", "diagnostic", "miri", "rust_analyzer", "rustfmt"];
/// Macros that only wrap a function, by the last name of their path, as in `tokio::test`.
const WRAPPERS: &[&str] = &["test", "bench", "main"];
const BODY_PRESERVING: &[&str] = &["async_trait", "instrument", "pyfunction", "pymethods", "wasm_bindgen"];

/// Whether the attributes of a file or a module turn `unused-local` off for all that is inside it.
///
/// Warnings for one file follow the attributes in that file. This lets a caller follow those of its parent modules.
pub fn allows_unused(node: Node<'_>) -> bool {
    let mut level = Level::Warn;
    for attribute in node.children().filter_map(Node::cast) {
        each_effect(attribute, &mut |effect| {
            if let Effect::Level(next) = effect {
                level = level.then(next);
            }
        });
    }
    level != Level::Warn
}

/// The effect of each attribute, with the node that it applies to, in source order.
pub(super) fn effects(tree: &Tree<'_>) -> Vec<(NodeId, Effect)> {
    let mut effects = Vec::new();
    for attribute in tree.all::<ast::Attribute>() {
        let Some(parent) = attribute.parent() else { continue };
        // An inner attribute of a body applies to its function.
        let owner = (parent.field() == Field::Body).then(|| parent.parent()).flatten();
        let function = owner.filter(|owner| owner.kind() == Kind::Function);
        each_effect(attribute, &mut |effect| effects.push((function.unwrap_or(parent).id(), effect)));
    }
    effects
}

fn each_effect(attribute: ast::Attribute<'_>, found: &mut dyn FnMut(Effect)) {
    let path = *attribute.path();
    let first = path.children().next().unwrap_or(path).text();
    let owner = attribute.parent().map(Node::kind);
    let can_be_macro = matches!(owner, Some(Kind::Function | Kind::Impl | Kind::Trait | Kind::Module));
    let mut pending = vec![Meta { first, last: last_step(path), arguments: attribute.tokens() }];
    while let Some(meta) = pending.pop() {
        let names = |wanted: &[&str]| {
            meta.arguments.is_some_and(|list| list.tokens().any(|lint| wanted.contains(&lint.text())))
        };
        match meta.first {
            // Whatever the condition is, it may hold.
            "cfg_attr" => pending.extend(meta.arguments.map(Meta::list).unwrap_or_default().into_iter().skip(1).rev()),
            "cfg" => found(Effect::Conditional),
            "allow" | "expect" if names(&["warnings"]) => found(Effect::Level(Level::Silence)),
            "allow" | "expect" | "warn" | "deny" | "forbid" => {
                let is_allowed = matches!(meta.first, "allow" | "expect");
                let is_certain = first != "cfg_attr";
                if names(&["unused", "unused_variables"]) && (is_allowed || is_certain) {
                    found(Effect::Level(if is_allowed { Level::Allow } else { Level::Warn }));
                }
            }
            _ if !can_be_macro || INERT.contains(&meta.first) || TOOLS.contains(&meta.first) => {}
            _ if WRAPPERS.contains(&meta.last)
                || (meta.first.starts_with("rustc_") && meta.first != "rustc_intrinsic") => {}
            _ if BODY_PRESERVING.contains(&meta.last) => found(Effect::SparesParameters),
            // `naked`, `automatically_derived`, or a macro that may rewrite the item in any way.
            _ => [Effect::Level(Level::Silence), Effect::Rewrites].into_iter().for_each(&mut *found),
        }
    }
}

/// `first::last(arguments)`
#[derive(Clone, Copy)]
struct Meta<'t> {
    first: &'t str,
    last: &'t str,
    arguments: Option<ast::TokenTree<'t>>,
}

impl<'t> Meta<'t> {
    /// The parts of `(a, b::c(d), e = "f")`.
    fn list(tree: ast::TokenTree<'t>) -> Vec<Self> {
        let mut metas: Vec<Self> = Vec::new();
        let mut previous_end = tree.span().start;
        for token in tree.tokens() {
            let gap = &tree.tree().text()[previous_end as usize..token.span().start as usize];
            previous_end = token.span().end;
            match metas.last_mut().filter(|_| !gap.contains(',')) {
                None => metas.push(Self { first: token.text(), last: token.text(), arguments: None }),
                Some(meta) if token.kind() == Kind::Name => meta.last = token.text(),
                Some(meta) => meta.arguments = token.cast(),
            }
        }
        metas
    }
}
