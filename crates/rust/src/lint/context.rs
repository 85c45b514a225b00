//! The attributes and closures around a node.

use foldhash::HashMap;
use plaice_syntax::{Enclosing, NodeId, kinds};

use super::attributes::{self, Effect, Level};
use crate::grammar::{ASYNC, GEN};
use crate::{Kind, Node, Rust, Tree, ast};

/// What the nodes around a node mean for it.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub level: Level,
    pub spares_parameters: bool,
    /// It is under an attribute macro that may do anything.
    pub is_rewritten: bool,
    /// The nearest node with a `cfg` attribute, or the root.
    pub conditional: NodeId,
    /// The nearest closure or async block, or the root.
    pub closure: NodeId,
}

pub(super) struct Contexts<'t> {
    outermost: Context,
    /// The few nodes that change the context, and what each makes it.
    changers: Enclosing<'t, Rust>,
    changed: HashMap<NodeId, Context>,
}

fn captures(node: Node<'_>) -> bool {
    node.kind() == Kind::Closure || (node.kind() == Kind::Block && node.flags() & (ASYNC | GEN) != 0)
}

impl<'t> Contexts<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        let mut effects = attributes::effects(tree);
        effects.sort_by_key(|&(owner, _)| owner);
        let closures = tree.of_kinds(const { kinds!(ast::Closure, ast::Block) }).filter(|&node| captures(node));
        let mut changers: Vec<_> = closures.chain(effects.iter().map(|&(owner, _)| tree.node(owner))).collect();
        changers.sort_by_key(|node| node.id());
        changers.dedup_by_key(|node| node.id());

        let root = tree.root().id();
        let outermost = Context {
            level: Level::Warn,
            spares_parameters: false,
            is_rewritten: false,
            conditional: root,
            closure: root,
        };
        let mut all = Self { outermost, changers: Enclosing::among(changers.clone()), changed: HashMap::default() };
        for node in changers.into_iter().rev() {
            let mut context = all.at(node);
            if captures(node) {
                context.closure = node.id();
            }
            let others = effects.iter().rposition(|&(owner, _)| owner != node.id()).map_or(0, |last| last + 1);
            for (_, effect) in effects.drain(others..) {
                match effect {
                    Effect::Level(level) => context.level = context.level.then(level),
                    Effect::SparesParameters => context.spares_parameters = true,
                    Effect::Rewrites => context.is_rewritten = true,
                    Effect::Conditional => context.conditional = node.id(),
                }
            }
            all.changed.insert(node.id(), context);
        }
        all
    }

    /// By the node's ancestors alone.
    pub fn at(&self, node: Node<'t>) -> Context {
        self.changers.around(node).next().map_or(self.outermost, |changer| self.changed[&changer.id()])
    }
}
