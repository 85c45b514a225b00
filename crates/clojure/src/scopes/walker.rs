//! The state of a walk: the bindings that are open, and what the heads of forms mean.

use foldhash::fast::RandomState;
use hashbrown::{HashMap, HashSet};
use plaice_scope::{Name, Names, Role};
use plaice_syntax::words::pack16;
use plaice_syntax::{NodeId, Span};

use super::platforms::{self, Forms};
use super::{BindingKind, Findings, Local, Shape};
use crate::literal::split_name;
use crate::{Conditionals, Config, Kind, Namespace, Node, ReadOptions, Refer, Syntax};

/// A name whose scope has not closed yet.
#[derive(Clone, Copy)]
struct Open {
    name: Name,
    /// `None` for a name that a macro binds without spelling it.
    node: Option<NodeId>,
    from: NodeId,
    /// The index of the open name that it hides.
    hidden: Option<u32>,
}

pub(super) struct Walker<'t, 'a> {
    syntax: Syntax,
    pub features: &'a [&'t str],
    platform: u32,
    pub config: &'a Config,
    names: &'a mut Names,
    findings: &'a mut Findings,
    open: Vec<Open>,
    /// For each name, the index of its latest open binding.
    latest: Vec<Option<u32>>,
    /// What a use of a name is where the walk is now.
    pub role: Role,
    top_level_form: NodeId,
    namespace: Namespace,
    own_macros: HashSet<&'t str, RandomState>,
    /// What has been looked up since the namespace last changed, and whether that is a special form.
    shapes: HashMap<Name, (Shape, bool), RandomState>,
}

/// How the names in a pattern are declared.
#[derive(Clone, Copy)]
pub(super) struct Binder {
    pub kind: BindingKind,
    /// The form that binds them.
    pub scope: NodeId,
    pub is_spared: bool,
    /// The index of the first open name that is the binder's own, and is not visible yet.
    pub first: usize,
}

impl<'t, 'a> Walker<'t, 'a> {
    pub fn new(
        syntax: Syntax,
        features: &'a [&'t str],
        platform: u32,
        config: &'a Config,
        names: &'a mut Names,
        findings: &'a mut Findings,
    ) -> Self {
        let (open, latest, namespace, own_macros, shapes) = Default::default();
        Self {
            syntax,
            features,
            platform,
            config,
            names,
            findings,
            open,
            latest,
            role: Role::Read,
            top_level_form: NodeId(0),
            namespace,
            own_macros,
            shapes,
        }
    }

    pub fn file(&mut self, root: Node<'t>) {
        for form in self.forms(root) {
            self.top_level_form = form.id();
            self.expression(form);
        }
    }

    pub fn is_at_top_level(&self, form: Node<'t>) -> bool {
        form.id() == self.top_level_form
    }

    #[inline]
    pub fn forms(&self, node: Node<'t>) -> Forms<'t> {
        platforms::forms(node, self.features)
    }

    #[inline]
    pub fn bare(&self, node: Node<'t>) -> Node<'t> {
        platforms::bare(node, self.features)
    }

    /// The forms in a node, if beneath its metadata it is of this kind.
    pub fn inside(&self, node: Node<'t>, kind: Kind) -> Option<Forms<'t>> {
        Some(self.bare(node)).filter(|node| node.kind() == kind).map(|node| self.forms(node))
    }

    /// Whether this is a platform on which `a.b` and `(new a)` can use a local.
    pub fn has_dynamic_host(&self) -> bool {
        matches!(self.syntax, Syntax::Cljs | Syntax::Cljc)
    }

    #[inline(always)]
    fn intern(&mut self, node: Node<'t>, span: Span) -> Name {
        self.names.intern(node.tree().text(), span, Into::into)
    }

    /// The name of the local that a symbol or a keyword declares.
    pub fn declared_name(&mut self, node: Node<'t>) -> Name {
        let is_plain = node.kind() == Kind::Symbol && first_separator(node).is_none();
        let length = if is_plain {
            node.span().len()
        } else {
            <crate::Clojure as plaice_scope::Scoping>::name(node).len() as u32
        };
        self.intern(node, Span::new(node.span().end - length, node.span().end))
    }

    pub fn is_local(&mut self, symbol: Node<'t>) -> bool {
        let name = self.intern(symbol, symbol.span());
        self.latest_open(name).is_some()
    }

    fn latest_open(&self, name: Name) -> Option<usize> {
        self.latest.get(name.index()).copied().flatten().map(|index| index as usize)
    }

    /// Notes a use of a symbol, unless it is qualified or names a member or a class.
    #[inline]
    pub fn refer(&mut self, symbol: Node<'t>, role: Role) {
        let mut span = symbol.span();
        match first_separator(symbol) {
            None => {}
            _ if self.is_local(symbol) => {}
            Some(dot @ 1..) if self.has_dynamic_host() && split_name(symbol.text()).0.is_none() => {
                span.end = span.start + dot as u32
            }
            _ => return,
        }
        let name = self.intern(symbol, span).in_namespace(self.platform);
        self.findings.references.push((symbol.id(), name, role));
    }

    /// Notes that a macro uses a name which it does not spell. The node stands for that use.
    pub fn refer_implicitly(&mut self, node: Node<'t>, name: &str) {
        let name = self.names.intern_text(name).in_namespace(self.platform);
        self.findings.references.push((node.id(), name, Role::Maybe));
    }

    pub fn binder(&self, kind: BindingKind, scope: Node<'t>) -> Binder {
        Binder { kind, scope: scope.id(), is_spared: false, first: self.open.len() }
    }

    /// Opens a binding, which [`Walker::show`] must then make visible.
    pub fn declare(&mut self, node: Node<'t>, Binder { kind, scope, is_spared, .. }: Binder) {
        let name = self.declared_name(node);
        self.findings.bindings.push(Local { node: node.id(), name, kind, scope, is_spared });
        self.push_open(name, Some(node.id()));
    }

    /// The same for a name that is no binding, but hides those outside.
    pub fn hide(&mut self, name: &str) {
        let name = self.names.intern_text(name);
        self.push_open(name, None);
    }

    fn push_open(&mut self, name: Name, node: Option<NodeId>) {
        self.latest.resize(self.names.count(), None);
        let hidden = self.latest[name.index()].replace(self.open.len() as u32);
        self.open.push(Open { name, node, from: NodeId(0), hidden });
    }

    /// Makes a binder's names visible after a node.
    pub fn show(&mut self, binder: Binder, after: Node<'t>) {
        self.show_from(binder, after.id().next());
    }

    pub fn show_from(&mut self, binder: Binder, first: NodeId) {
        self.open[binder.first..].iter_mut().for_each(|open| open.from = first);
    }

    /// Makes them visible in some earlier nodes too.
    pub fn show_in(&mut self, binder: Binder, from: NodeId, to: NodeId) {
        let regions = self.open[binder.first..]
            .iter()
            .rev()
            .map(|open| (open.name.in_namespace(self.platform), from, to, open.node));
        self.findings.regions.extend(regions);
    }

    /// Ends the scope of all names from a binder's on with a node.
    pub fn close(&mut self, binder: Binder, last: Node<'t>) {
        for open in self.open.drain(binder.first..).rev() {
            self.latest[open.name.index()] = open.hidden;
            self.findings.regions.push((open.name.in_namespace(self.platform), open.from, last.id(), open.node));
        }
    }

    /// Walks an expression in a pattern. It sees the names that have been bound before it, wherever they stand.
    pub fn expression_in_pattern(&mut self, node: Node<'t>, binder: Binder) {
        let earlier = self.findings.references.len();
        self.expression(node);
        for index in earlier..self.findings.references.len() {
            let name = self.findings.references[index].1;
            if let Some(open) =
                self.latest_open(name.out_of_namespace(self.platform)).filter(|&open| open >= binder.first)
            {
                self.findings.regions.push((name, node.first_id(), node.id(), self.open[open].node));
            }
        }
    }

    /// Makes a key of `:or` a second declaration of the newest binding.
    pub fn declare_again(&mut self, key: Node<'t>) {
        if let Some(open) = self.open.last() {
            let name = open.name.in_namespace(self.platform);
            self.findings.references.push((key.id(), name, Role::Declare));
            self.findings.regions.push((name, key.id(), key.id(), open.node));
        }
    }

    /// What a symbol at the head of a form makes of it. If that is a call, the symbol is a use.
    pub fn shape(&mut self, head: Node<'t>) -> Shape {
        let name = self.intern(head, head.span());
        let (shape, is_special) = self.shapes.get(&name).copied().unwrap_or_else(|| {
            let special = Shape::of_special_form(head.text());
            let found = (special.unwrap_or_else(|| self.look_up(head.text())), special.is_some());
            self.shapes.insert(name, found);
            found
        });
        if is_special {
            return shape;
        }
        let shape = if self.latest_open(name).is_some() { Shape::Call } else { shape };
        if matches!(shape, Shape::Call | Shape::Unknown) {
            self.refer(head, self.role);
        }
        shape
    }

    fn look_up(&self, symbol: &str) -> Shape {
        let (home, name) = self.namespace.var(symbol);
        let of = |library: &str| self.config.shape(library, name).or_else(|| Shape::of_macro(library, name));
        let is_own = home == self.namespace.name;
        let used = self.namespace.requires.iter().rev().take(MOST_USED).filter(|require| require.refer == Refer::All);
        let otherwise = || match name {
            _ if self.own_macros.contains(name) => Some(Shape::Unknown),
            // `clojure.core` of the JVM lacks these.
            "this-as" | "specify" | "specify!" | "goog-define" => Shape::of_macro("cljs.core", name),
            _ => used.clone().find_map(|require| of(&require.library)),
        };
        of(home).or_else(|| is_own.then(otherwise).flatten()).unwrap_or(Shape::Call)
    }

    /// Notes that the file defines a var.
    pub fn define(&mut self, name: Node<'t>, is_macro: bool) {
        let name = self.bare(name);
        if name.kind() == Kind::Symbol {
            self.namespace.define(name.text());
            if is_macro {
                self.own_macros.insert(name.text());
            }
            let key = self.intern(name, name.span());
            self.shapes.remove(&key);
        }
    }

    /// Takes in a form such as `ns` or `require`.
    pub fn follow(&mut self, form: Node<'t>) {
        let mut options = ReadOptions::new(self.syntax);
        options.conditionals = Conditionals::Allow(self.features.iter().map(|&feature| feature.into()).collect());
        (options.keeps_unknown_aliases, options.follows_namespace) = (true, false);
        if let Ok(Some(form)) = crate::read(form.text(), &options) {
            self.namespace.follow(&form);
            self.shapes = HashMap::with_capacity_and_hasher(100, RandomState::default());
        }
    }
}

/// The index of a symbol's first `.` or `/`.
#[inline(always)]
fn first_separator(symbol: Node<'_>) -> Option<usize> {
    const ONES: u128 = u128::MAX / 0xFF;
    let word = pack16(symbol.tree().text().as_bytes(), symbol.span());
    if word == 0 {
        return symbol.text().bytes().position(|byte| matches!(byte, b'.' | b'/'));
    }
    // The two differ in their lowest bit alone.
    let differences = (word | ONES) ^ (ONES * u128::from(b'/'));
    let found = differences.wrapping_sub(ONES) & !differences & ONES << 7;
    (found != 0).then(|| found.trailing_zeros() as usize / 8)
}

/// A name is looked for among so many of the latest libraries.
const MOST_USED: usize = 200;
