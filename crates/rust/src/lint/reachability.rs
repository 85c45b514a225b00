//! Code that can never run. rustc says nothing of the locals that are declared there.

use foldhash::HashSet;
use plaice_syntax::Enclosing;

use super::last_step;
use crate::grammar::{ASYNC, GEN};
use crate::{Field, Kind, Node, Operator, Rust, Tree, ast};

/// How control can leave a node.
#[derive(Clone, Copy, Default)]
struct Exits {
    /// It never reaches its end.
    diverges: bool,
    /// It holds a `break` for the nearest loop around it.
    breaks: bool,
    breaks_to_label: bool,
}

/// Looks only into the functions that it is asked about.
pub(super) struct Reachability<'t> {
    tree: &'t Tree<'t>,
    never_returning: HashSet<&'t str>,
    /// Those in no other function.
    functions: Enclosing<'t, Rust>,
    /// For each node, whether it is such a function, or the file, and has been looked into.
    is_marked: Vec<bool>,
    is_unreachable: Vec<bool>,
}

impl<'t> Reachability<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        let (mut never_returning, mut outermost) = (HashSet::default(), Vec::<Node<'t>>::new());
        for function in tree.all::<ast::Function>() {
            if function.return_type().is_some_and(|ty| ty.kind() == Kind::NeverType) {
                never_returning.insert(function.name().text());
            }
            while outermost.pop_if(|inner| function.contains(*inner)).is_some() {}
            outermost.push(*function);
        }
        let (is_marked, is_unreachable) = (vec![false; tree.nodes().len()], vec![false; tree.nodes().len()]);
        Self { tree, never_returning, functions: Enclosing::among(outermost), is_marked, is_unreachable }
    }

    /// Whether nothing that never returns comes before a node.
    pub fn reaches(&mut self, node: Node<'t>) -> bool {
        let top = self.functions.around(node).next().unwrap_or(self.tree.root());
        if !std::mem::replace(&mut self.is_marked[top.id().index()], true) {
            let subtree = &mut self.is_unreachable[top.first_id().index()..=top.id().index()];
            mark_unreachable(top, &self.never_returning, subtree);
        }
        !self.is_unreachable[node.id().index()]
    }
}

/// Notes for each node of a subtree whether something that never returns comes before it.
fn mark_unreachable(top: Node<'_>, never_returning: &HashSet<&str>, unreachable: &mut [bool]) {
    let first = top.first_id().index();
    let index = |node: Node<'_>| node.id().index() - first;
    let mut exits: Vec<Exits> = Vec::with_capacity(unreachable.len());
    for node in top.descendants().chain([top]) {
        let mut own = Exits::default();
        let mut first_diverging = None;
        for child in node.children_reversed() {
            let inner = exits[index(child)];
            own.breaks |= inner.breaks;
            own.breaks_to_label |= inner.breaks_to_label;
            if inner.diverges && always_runs(child, node) {
                first_diverging = Some(child.id());
            }
        }
        if let Some(last_reached) = first_diverging {
            node.children_reversed()
                .take_while(|child| child.id() > last_reached)
                .for_each(|child| unreachable[index(child)] = true);
        }

        let diverges = |child: Node<'_>| exits[index(child)].diverges;
        own.diverges = first_diverging.is_some();
        match node.kind() {
            Kind::Return | Kind::Continue | Kind::Become | Kind::Yeet => own.diverges = true,
            Kind::Break => {
                own.diverges = true;
                *if node.child(Field::Label).is_some() { &mut own.breaks_to_label } else { &mut own.breaks } = true;
            }
            Kind::Loop => own.diverges = !std::mem::take(&mut own.breaks) && !own.breaks_to_label,
            // An unknown macro, such as `select!`, may hold a `break`.
            Kind::TokenTree => {
                own.breaks |= node.field() == Field::Tokens
                    && node.parent().is_some_and(|call| call.kind() == Kind::MacroCall)
                    && node.text().contains("break")
            }
            Kind::While | Kind::For => own.breaks = false,
            Kind::Block => {
                own.diverges &=
                    node.flags() & (ASYNC | GEN) == 0 && !(own.breaks_to_label && node.child(Field::Label).is_some())
            }
            Kind::If => {
                own.diverges |= [Field::ThenBranch, Field::ElseBranch]
                    .iter()
                    .all(|&branch| node.child(branch).is_some_and(diverges))
            }
            Kind::Match => {
                own.diverges |= node.children_reversed().filter(|child| child.field() == Field::Arms).all(diverges)
            }
            Kind::Call | Kind::MethodCall | Kind::MacroCall => own.diverges |= never_returns(node, never_returning),
            Kind::MacroCode => own.diverges = false,
            _ if node.kind() == Kind::Closure || node.is::<ast::Item>() => own = Exits::default(),
            _ => {}
        }
        exits.push(own);
    }

    for parent in top.descendants().rev() {
        let own = &mut unreachable[index(parent)];
        *own &= parent.kind() != Kind::Function;
        if *own {
            parent.children_reversed().for_each(|child| unreachable[index(child)] = true);
        }
    }
}

/// Whether a child is evaluated whenever its parent is.
fn always_runs(child: Node<'_>, parent: Node<'_>) -> bool {
    match child.field() {
        Field::ThenBranch | Field::ElseBranch | Field::Arms | Field::Guard => false,
        Field::Body => !matches!(parent.kind(), Kind::While | Kind::For),
        Field::Right => !parent
            .cast::<ast::Binary>()
            .is_some_and(|binary| matches!(binary.operator(), Operator::And | Operator::Or)),
        Field::Arguments => parent.kind() != Kind::MacroCall,
        _ => true,
    }
}

fn never_returns(call: Node<'_>, never_returning: &HashSet<&str>) -> bool {
    let Some(callee) =
        call.children_reversed().find(|child| matches!(child.field(), Field::Callee | Field::Name | Field::Path))
    else {
        return false;
    };
    match (call.kind(), last_step(callee)) {
        (Kind::MacroCall, name) => matches!(name, "panic" | "todo" | "unimplemented" | "unreachable" | "bail"),
        (Kind::Call, "exit" | "abort" | "unreachable_unchecked" | "resume_unwind" | "panic_any") => true,
        (_, name) => never_returning.contains(name),
    }
}
