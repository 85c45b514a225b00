//! Whether a lone name in a pattern means a constant, as far as one file can tell.

use foldhash::{HashMap, HashSet};

use plaice_syntax::{Enclosing, KindSet, NodeId, kinds};

use crate::grammar::{GLOB, GROUP, UNIT};
use crate::{Field, Kind, Node, Rust, Tree, ast};

/// What a name means among the items that are in scope. Later variants say more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Meaning {
    /// No constant.
    Nothing,
    /// It might come from a `*` import of another file.
    Unknown,
    /// It might come from a `*` import of an enum that is declared elsewhere.
    Variant,
    /// It is imported by name from another file.
    Import,
    /// A constant, a static, a unit struct or a unit variant.
    Constant,
}

#[derive(Clone, Copy)]
enum Declaration<'t> {
    Constant,
    /// `use from::original`, perhaps under another name.
    Import {
        from: &'t str,
        original: &'t str,
    },
}

/// The constants and imports of a file. A *container* is the file, a module, a block or an enum.
pub(crate) struct Items<'t> {
    tree: &'t Tree<'t>,
    containers: Enclosing<'t, Rust>,
    declarations: HashMap<(NodeId, &'t str), Declaration<'t>>,
    /// For each container, the last step of each path that it imports `*` from.
    globs: HashMap<NodeId, Vec<&'t str>>,
    /// Modules and enums.
    named: HashMap<&'t str, NodeId>,
}

/// Imports can form cycles, so one question follows at most so many.
const MAX_IMPORTS_FOLLOWED: u32 = 64;

/// Whether a name looks like a constant's or a variant's.
pub(crate) fn is_capitalized(name: &str) -> bool {
    name.trim_start_matches("r#").trim_start_matches('_').starts_with(char::is_uppercase)
}

/// The name that a tree with no `*` or `{…}` brings into scope.
pub(super) fn imported_name(tree: ast::UseTree<'_>) -> Option<Node<'_>> {
    // It is the last name in the tree: the alias, or else the last step of the path.
    let last = tree.descendants().rev().take(2).find(|node| node.kind() == Kind::Name);
    last.filter(|name| tree.flags() & (GLOB | GROUP) == 0 && name.text() != "self")
}

fn declared_constant(node: Node<'_>) -> Option<Node<'_>> {
    let is_constant = matches!(node.kind(), Kind::Const | Kind::Static) || node.flags() & UNIT != 0;
    is_constant.then(|| node.child(Field::Name)).flatten()
}

/// Calls `found` with each name that does not look like a constant's, but that the file may declare or import as one.
pub(super) fn for_each_possible_constant<'t>(tree: &'t Tree<'t>, mut found: impl FnMut(Node<'t>)) {
    let is_upper =
        |name: Node<'_>| tree.text().as_bytes().get(name.span().start as usize).is_some_and(u8::is_ascii_uppercase);
    let mut consider = |name: Option<Node<'t>>| name.filter(|&name| !is_upper(name)).map(&mut found);
    for node in tree.of_kinds(const { kinds!(ast::Const, ast::Static, ast::Struct, ast::Variant, ast::Use) }) {
        if node.kind() != Kind::Use {
            consider(declared_constant(node));
            continue;
        }
        // An import can be such a constant under a new name, or a variant that follows the name of its enum.
        let mut follows_upper = false;
        for inner in node.descendants() {
            if inner.kind() == Kind::Name {
                follows_upper |=
                    is_upper(inner) && tree.text()[inner.span().end as usize..].trim_start().starts_with("::");
            } else if let Some(import) = inner.cast::<ast::UseTree>()
                && (follows_upper || import.children_reversed().next().is_some_and(|last| last.field() == Field::Alias))
            {
                consider(imported_name(import));
            }
        }
    }
}

fn bare(name: Node<'_>) -> &str {
    name.text().trim_start_matches("r#")
}

impl<'t> Items<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        const RELEVANT: KindSet =
            kinds!(ast::Const, ast::Static, ast::Struct, ast::Variant, ast::Use, ast::Module, ast::Enum);
        // A block with no such item is left out, so that a question passes few containers.
        let blocks: HashSet<NodeId> = tree.of_kinds(RELEVANT).filter_map(|item| Some(item.parent()?.id())).collect();
        let is_container = |node: &Node<'_>| node.kind() != Kind::Block || blocks.contains(&node.id());
        let candidates = tree.of_kinds(const { kinds!(ast::Module, ast::Enum, ast::Block) });
        let mut items = Self {
            tree,
            containers: Enclosing::among(candidates.filter(is_container)),
            declarations: HashMap::default(),
            globs: HashMap::default(),
            named: HashMap::default(),
        };
        tree.of_kinds(RELEVANT).for_each(|node| items.add(node));
        items
    }

    fn add_imports(&mut self, item: ast::Use<'t>, container: NodeId) {
        // Each tree, with the last step of the path that leads to it.
        let mut pending = vec![(item.value(), "")];
        while let Some((tree, outer)) = pending.pop() {
            let path = tree.path().into_iter().flat_map(|path| std::iter::once(*path).chain(path.children_reversed()));
            let mut steps = path.filter(|step| step.kind() == Kind::Name).map(bare);
            let last = steps.next().unwrap_or(outer);
            if let Some(name) = imported_name(tree) {
                let import = Declaration::Import { from: steps.next().unwrap_or(outer), original: last };
                self.declarations.entry((container, bare(name))).or_insert(import);
            } else if tree.is_glob() {
                self.globs.entry(container).or_default().push(last);
            }
            pending.extend(tree.trees().map(|inner| (inner, last)));
        }
    }

    fn add(&mut self, node: Node<'t>) {
        let container = self.container_of(node.id());
        if let Some(item) = node.cast() {
            self.add_imports(item, container);
        } else if matches!(node.kind(), Kind::Module | Kind::Enum) {
            let is_elsewhere = node.cast::<ast::Module>().is_some_and(|module| !module.is_inline());
            self.named.extend(node.child(Field::Name).filter(|_| !is_elsewhere).map(|name| (bare(name), node.id())));
        } else if let Some(name) = declared_constant(node)
            && !node.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Impl | Kind::Trait))
        {
            self.declarations.insert((container, bare(name)), Declaration::Constant);
        }
    }

    /// What the name at a node means, by the blocks around it and its module.
    pub fn meaning(&self, name: Node<'t>) -> Meaning {
        let mut fuel = MAX_IMPORTS_FOLLOWED;
        let mut meaning = Meaning::Nothing;
        let mut container = name.id();
        while meaning < Meaning::Import && !self.is_module(container) {
            container = self.container_of(container);
            meaning = meaning.max(self.meaning_in(container, bare(name), &mut fuel));
        }
        meaning
    }

    fn meaning_in(&self, container: NodeId, name: &str, fuel: &mut u32) -> Meaning {
        let mut follow = |from: &str, name: &str| {
            *fuel = fuel.checked_sub(1)?;
            let unknown = if is_capitalized(from) { Meaning::Variant } else { Meaning::Unknown };
            Some(self.container_named(from, container).map_or(unknown, |source| self.meaning_in(source, name, fuel)))
        };
        match self.declarations.get(&(container, name)) {
            Some(Declaration::Constant) => Meaning::Constant,
            // Only variants can be imported from a type.
            Some(Declaration::Import { from, original }) if is_capitalized(from) || is_capitalized(original) => {
                Meaning::Constant
            }
            Some(Declaration::Import { from, original }) => match follow(from, original) {
                None | Some(Meaning::Unknown | Meaning::Variant) => Meaning::Import,
                Some(meaning) => meaning,
            },
            None => {
                let globs = self.globs.get(&container).into_iter().flatten();
                globs.map_while(|from| follow(from, name)).max().unwrap_or(Meaning::Nothing)
            }
        }
    }

    /// The module or enum of this file that a step of a path means.
    fn container_named(&self, step: &str, from: NodeId) -> Option<NodeId> {
        let module_around = |node| {
            std::iter::successors(Some(node), |&node: &NodeId| Some(self.container_of(node)))
                .find(|&container| self.is_module(container))
        };
        match step {
            "self" => module_around(from),
            "super" => module_around(from)
                .filter(|&module| module != self.tree.root().id())
                .and_then(|module| module_around(self.container_of(module))),
            _ => self.named.get(step).copied(),
        }
    }

    /// The nearest container above a node. The file is its own.
    fn container_of(&self, node: NodeId) -> NodeId {
        self.containers.around(self.tree.node(node)).next().unwrap_or(self.tree.root()).id()
    }

    fn is_module(&self, container: NodeId) -> bool {
        matches!(self.tree.node(container).kind(), Kind::File | Kind::Module)
    }
}
