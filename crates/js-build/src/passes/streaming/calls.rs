//! Which calls can reach the hook. Variables go by their bindings, and members by their names alone.

use foldhash::{HashMap, HashSet};

use plaice_js::{Analysis, BindingKind, Field, Kind, Node, ast};
use plaice_scope::Role;
use plaice_syntax::{Diagnostic, NodeId, kinds};

use crate::nodes::{
    FUNCTIONS, bare, binds_this, descendants_outside, has_flag, is_accessor, is_function, key_name, named_member,
    plain_assignment, whole,
};

/// A place in which functions are kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    /// A variable, by the node of its declaration.
    Local(NodeId),
    Free(&'a str),
    Member(&'a str),
}

#[derive(Clone, Copy)]
struct Site<'a> {
    call: Node<'a>,
    key: Option<Key<'a>>,
    /// The callee is a variable or is reached from `this`, so its name is good evidence.
    is_certain: bool,
}

pub struct Calls<'a> {
    analysis: &'a Analysis<'a>,
    /// The last first.
    pub hooks: Vec<Node<'a>>,
    hook_name: &'a str,
    /// For each node, the function, field or static block that it is directly in, or else the root.
    owners: Vec<NodeId>,
    /// The root, and the functions that run once as the file is loaded.
    loaders: HashSet<NodeId>,
    /// The calls of a function that is written in place.
    immediate_calls: HashSet<NodeId>,
    functions: HashMap<Key<'a>, Vec<Node<'a>>>,
    sites: Vec<Site<'a>>,
    /// The members that are given values which may be any function.
    open_members: HashSet<&'a str>,
    /// The first link with a `?.` of each chain, by the offset at which all its links start.
    first_optionals: HashMap<u32, NodeId>,
}

/// The functions that become resumable, and the calls that may suspend them.
#[derive(Default)]
pub struct Reach<'a> {
    pub functions: Vec<Node<'a>>,
    pub calls: Vec<Node<'a>>,
    /// The calls that reach the hook but cannot suspend, each with the reason.
    obstacles: Vec<(Node<'a>, &'static str)>,
}

/// The methods of built-in objects that call a function.
const HIGHER_ORDER: [&str; 13] = [
    "every",
    "filter",
    "find",
    "findIndex",
    "flatMap",
    "forEach",
    "from",
    "map",
    "reduce",
    "replace",
    "replaceAll",
    "some",
    "sort",
];

pub fn is_async_or_generator(function: Node<'_>) -> bool {
    has_flag(function, "async") || has_flag(function, "generator")
}

/// The property or the member of a class that a function is written as the method of.
pub fn method_of(function: Node<'_>) -> Option<Node<'_>> {
    function.parent().filter(|_| function.kind() == Kind::FunctionExpression && function.text().starts_with('('))
}

pub fn is_class_constructor(function: Node<'_>) -> bool {
    method_of(function).and_then(Node::cast::<ast::MethodDefinition>).is_some_and(|method| method.is_constructor())
}

/// The `super(…)` among the statements of a constructor.
pub fn super_statement(body: Node<'_>) -> Option<Node<'_>> {
    body.children().find(|statement| {
        statement
            .child(Field::Expression)
            .and_then(|call| call.child(Field::Callee))
            .is_some_and(|callee| callee.kind() == Kind::Super)
    })
}

/// The first node of a function's body, or in a constructor the first after its `super(…)`.
fn start_of_own_code(function: Node<'_>) -> NodeId {
    let body = function.child(Field::Body).unwrap_or(function);
    let call = is_class_constructor(function).then(|| super_statement(body)).flatten();
    call.map_or(body.first_id(), |statement| statement.id().next())
}

/// What is called, beneath any `.call` or `.apply`.
fn callee_of(call: Node<'_>) -> Option<Node<'_>> {
    let callee = bare(call.child(Field::Callee).or(call.child(Field::Tag))?);
    Some(
        named_member(callee)
            .filter(|(_, name)| matches!(*name, "call" | "apply"))
            .map_or(callee, |(object, _)| bare(object)),
    )
}

impl<'a> Calls<'a> {
    pub fn of(analysis: &'a Analysis<'a>, hook_name: &'a str) -> Self {
        let (tree, (hooks, functions, sites, open_members, first_optionals)) = (analysis.tree(), Default::default());
        let (owners, loaders) = (vec![tree.root().id(); tree.nodes().len()], HashSet::from_iter([tree.root().id()]));
        let is_immediate = |&call: &Node<'a>| callee_of(call).is_some_and(is_function);
        let immediate_calls = tree.of_kind(Kind::CallExpression).filter(is_immediate).map(Node::id).collect();
        let mut calls = Self {
            analysis,
            hooks,
            hook_name,
            owners,
            loaders,
            immediate_calls,
            functions,
            sites,
            open_members,
            first_optionals,
        };
        for (node, parent) in tree.nodes().rev().filter_map(|node| Some((node, node.parent()?))) {
            let owner =
                if is_function(parent) || binds_this(parent) { parent.id() } else { calls.owners[parent.id().index()] };
            calls.owners[node.id().index()] = owner;
            if is_function(node) {
                calls.add_function(node);
            }
        }
        for call in
            tree.of_kinds(const { kinds!(ast::CallExpression, ast::NewExpression, ast::TaggedTemplateExpression) })
        {
            let Some(callee) = callee_of(call) else { continue };
            let root =
                std::iter::successors(Some(callee), |&node| Some(named_member(node)?.0)).last().unwrap_or(callee);
            let is_certain =
                callee.kind() == Kind::Identifier || matches!(root.kind(), Kind::ThisExpression | Kind::Super);
            calls.sites.push(Site { call, key: calls.key_of(callee), is_certain });
        }
        for node in tree.of_kinds(const { kinds!(ast::AssignmentExpression, ast::Property, ast::PropertyDefinition) }) {
            let name = node.child(Field::Left).map_or(key_name(node), |target| Some(named_member(target)?.1));
            let value = node.child(Field::Right).or(node.child(Field::Value)).map(bare);
            let is_known = |value: Node<'a>| is_function(value) || value.is::<ast::Literal>();
            calls.open_members.extend(name.filter(|_| !value.is_none_or(is_known)));
        }
        let links = tree.of_kinds(const { kinds!(ast::CallExpression, ast::MemberExpression) });
        for link in links.filter(|&link| has_flag(link, "optional")) {
            calls.first_optionals.entry(link.span().start).or_insert(link.id());
        }
        calls
    }

    /// Outer functions are added first.
    fn add_function(&mut self, function: Node<'a>) {
        let keys = self.keys_of(function);
        let name = |key: &Key<'a>| match *key {
            Key::Local(id) => function.tree().node(id).text(),
            Key::Free(name) | Key::Member(name) => name,
        };
        self.hooks.extend(keys.iter().any(|key| name(key) == self.hook_name).then_some(function));
        keys.into_iter().for_each(|key| self.functions.entry(key).or_default().push(function));
        // `(function () {})()`, and the factory that is passed to such a function.
        let call = whole(function).ancestors().take(2).find(|outer| outer.kind() == Kind::CallExpression);
        if self.is_loader(self.owner(function)) && call.is_some_and(|call| self.immediate_calls.contains(&call.id())) {
            self.loaders.insert(function.id());
        }
    }

    pub fn owner(&self, node: Node<'a>) -> Node<'a> {
        node.tree().node(self.owners[node.id().index()])
    }

    fn is_hook(&self, function: Node<'a>) -> bool {
        self.hooks.binary_search_by(|hook| function.id().cmp(&hook.id())).is_ok()
    }

    pub fn is_loader(&self, owner: Node<'a>) -> bool {
        self.loaders.contains(&owner.id())
    }

    fn key_of(&self, node: Node<'a>) -> Option<Key<'a>> {
        match node.kind() {
            Kind::Identifier | Kind::BindingIdentifier => Some(
                self.analysis.binding_of(node).map_or(Key::Free(node.text()), |found| Key::Local(found.node().id())),
            ),
            _ => named_member(node).map(|(_, name)| Key::Member(name)),
        }
    }

    /// The names that a function is given where it is written. A class stands for its constructor.
    fn keys_of(&self, function: Node<'a>) -> Vec<Key<'a>> {
        let mut value =
            if is_class_constructor(function) { function.ancestors().nth(2).unwrap_or(function) } else { function };
        let mut keys: Vec<_> = value.child(Field::Id).and_then(|id| self.key_of(id)).into_iter().collect();
        while let Some(assignment) = plain_assignment(whole(value)).filter(|_| whole(value).field() == Field::Right) {
            keys.extend(self.key_of(*assignment.left()));
            value = *assignment;
        }
        keys.extend(whole(value).parent().and_then(|parent| match whole(value).field() {
            Field::Init => self.key_of(parent.child(Field::Id)?),
            Field::Value => key_name(parent).map(Key::Member),
            _ => None,
        }));
        keys
    }

    /// Whether what is kept there may be a function that has not been written there.
    fn is_open(&self, key: Key<'a>) -> bool {
        match key {
            Key::Free(_) => false,
            Key::Member(name) => self.open_members.contains(name),
            Key::Local(id) => self.analysis.binding_of(self.analysis.tree().node(id)).is_some_and(|binding| {
                let is_declared = self.functions.contains_key(&key)
                    || matches!(binding.kind(), BindingKind::Class | BindingKind::Import);
                !is_declared || binding.references().any(|found| found.role() == Role::Write)
            }),
        }
    }

    /// Whether a function may be called by another name.
    fn escapes(&self, function: Node<'a>) -> bool {
        let is_only_called = |key: &Key<'a>| match *key {
            Key::Local(id) => self
                .analysis
                .binding_of(self.analysis.tree().node(id))
                .is_some_and(|binding| binding.references().all(|found| found.node().field() == Field::Callee)),
            _ => false,
        };
        let keys = self.keys_of(function);
        keys.is_empty()
            || !keys.iter().all(is_only_called)
            || (function.kind() != Kind::FunctionDeclaration && whole(function).field() != Field::Init)
    }

    /// Why a function cannot be made resumable, if it cannot.
    fn obstacle_in(&self, function: Node<'a>) -> Option<&'static str> {
        let (is_constructor, is_arrow) =
            (is_class_constructor(function), function.kind() == Kind::ArrowFunctionExpression);
        let own_code = start_of_own_code(function);
        let is_bound_to_it = |node: Node<'a>| match node.kind() {
            Kind::MetaProperty => node.text().starts_with("new"),
            Kind::Super => is_arrow || (is_constructor && node.id() >= own_code),
            Kind::Identifier => is_arrow && node.text() == "arguments",
            // The rest of a constructor goes into a function of its own.
            Kind::BindingIdentifier => {
                is_constructor
                    && self
                        .analysis
                        .binding_of(node)
                        .is_some_and(|found| found.node() != node && found.kind() == BindingKind::Parameter)
            }
            _ => false,
        };
        match method_of(function) {
            _ if is_async_or_generator(function) => Some("it is in a generator or an async function"),
            Some(method) if is_accessor(method) => Some("it is in a getter or a setter"),
            Some(method) if key_name(method).is_none() => Some("it is in a method with a computed name"),
            _ => descendants_outside(function, binds_this)
                .any(is_bound_to_it)
                .then_some("its function has a `new.target`, `super`, `arguments` or `var` that cannot be moved"),
        }
    }

    /// Why a call cannot suspend its function, whose own code starts at `own_code`, if it cannot.
    fn obstacle_at(&self, call: Node<'a>, own_code: NodeId) -> Option<&'static str> {
        if !is_function(self.owner(call)) || call.id() < own_code {
            return Some("it is in a default value or a field, or comes before the end of `super(…)`");
        }
        let follows_optional = self.first_optionals.get(&call.span().start).is_some_and(|&link| link <= call.id());
        (follows_optional && matches!(call.field(), Field::Callee | Field::Object))
            .then_some("it is in the middle of an optional chain")
    }

    /// Follows calls back from the hook: those whose names are good evidence, or all that could be.
    pub fn reach(&self, is_certain: bool) -> Reach<'a> {
        let (mut by_key, mut open) = (HashMap::<_, Vec<_>>::default(), Vec::new());
        for site in self.sites.iter().filter(|site| site.is_certain || !is_certain) {
            site.key.into_iter().for_each(|key| by_key.entry(key).or_default().push(site.call));
            open.extend((!is_certain && site.key.is_none()).then_some(site.call));
        }
        open.extend(by_key.iter().filter(|&(&key, _)| !is_certain && self.is_open(key)).flat_map(|(_, calls)| calls));

        let (mut reach, mut seen) = (Reach::default(), self.hooks.iter().map(|hook| hook.id()).collect::<HashSet<_>>());
        let (mut functions, mut calls) =
            (self.hooks.clone(), by_key.remove(&Key::Free(self.hook_name)).unwrap_or_default());
        let mut known = HashMap::default();
        while !functions.is_empty() || !calls.is_empty() {
            for function in functions.drain(..) {
                calls.extend(self.keys_of(function).iter().filter_map(|key| by_key.remove(key)).flatten());
                if !open.is_empty() && self.escapes(function) {
                    calls.append(&mut open);
                }
            }
            for call in calls.drain(..) {
                let owner = self.owner(call);
                if !seen.insert(call.id()) || self.is_loader(owner) || self.is_hook(owner) {
                    continue;
                }
                let &mut (own_code, obstacle) =
                    known.entry(owner.id()).or_insert_with(|| (start_of_own_code(owner), self.obstacle_in(owner)));
                if let Some(reason) = self.obstacle_at(call, own_code).or(obstacle) {
                    reach.obstacles.push((call, reason));
                    continue;
                }
                reach.calls.push(call);
                if seen.insert(owner.id()) {
                    functions.push(owner);
                    reach.functions.push(owner);
                }
            }
        }
        reach
    }

    /// Refuses the first place at which input is asked for, and that cannot be suspended.
    pub fn check(&self, certain: &Reach<'a>) -> Result<(), Diagnostic> {
        let resumable: HashSet<_> = certain.functions.iter().chain(&self.hooks).map(|function| function.id()).collect();
        let is_resumable = |value: &Node<'a>| {
            let named = self.key_of(*value).and_then(|key| self.functions.get(&key)).into_iter().flatten();
            named.chain([value]).any(|function| resumable.contains(&function.id()))
        };
        let is_built_in = |key: Key<'a>| {
            matches!(key, Key::Member(name) if HIGHER_ORDER.contains(&name)) && !self.functions.contains_key(&key)
        };
        let built_ins = self
            .sites
            .iter()
            .filter(|site| site.key.is_some_and(is_built_in) && !self.is_loader(self.owner(site.call)));
        let callbacks =
            built_ins.flat_map(|site| site.call.children_in(Field::Arguments)).map(bare).filter(is_resumable);
        let bases = self.analysis.tree().nodes().filter(|node| node.field() == Field::SuperClass).filter(is_resumable);
        let obstacles = (certain.obstacles.iter().copied())
            .chain(callbacks.map(|node| (node, "a built-in method calls it; write a loop")))
            .chain(bases.map(|node| (node, "it is the constructor of a base class")));
        match obstacles.min_by_key(|(node, _)| node.id()) {
            Some((node, reason)) => Err(Diagnostic::unsafe_edit(
                node.span(),
                format!("this can ask for input, but cannot be suspended: {reason}"),
            )),
            None => Ok(()),
        }
    }

    /// Some functions, and all that those hold or call.
    pub fn with_callees(&self, functions: &[Node<'a>], is_certain: bool) -> HashSet<NodeId> {
        let (mut called, mut held) = (HashMap::<_, Vec<_>>::default(), HashMap::<_, Vec<_>>::default());
        for site in self.sites.iter().filter(|site| site.is_certain || !is_certain) {
            called.entry(self.owner(site.call).id()).or_default().extend(site.key);
        }
        for inner in self.analysis.tree().of_kinds(FUNCTIONS) {
            held.entry(self.owner(inner).id()).or_default().push(inner);
        }
        let (mut found, mut followed, mut pending) = (HashSet::default(), HashSet::default(), functions.to_vec());
        while let Some(function) = pending.pop() {
            if !self.is_hook(function) && found.insert(function.id()) {
                let keys = called.remove(&function.id()).into_iter().flatten().filter(|&key| followed.insert(key));
                pending.extend(keys.filter_map(|key| self.functions.get(&key)).flatten());
                pending.extend(held.remove(&function.id()).unwrap_or_default());
            }
        }
        found
    }
}
