//! The platforms of a file, and its forms as one of them sees them.

use plaice_syntax::recurse;
use smallvec::SmallVec;

use crate::grammar::SPLICING;
use crate::{Field, Kind, Node, Syntax, Tree};

/// A file is walked for so many at most.
pub(super) const MOST: usize = 8;

pub(super) type Forms<'t> = SmallVec<Node<'t>, 8>;

/// The features of a conditional, without their colons, with their branches.
fn branches(conditional: Node<'_>) -> impl Iterator<Item = (&str, Node<'_>)> {
    let mut forms = conditional.children().filter(|form| form.kind() != Kind::Discard);
    std::iter::from_fn(move || Some((forms.next()?.text().trim_start_matches(':'), forms.next()?)))
}

/// The features of each platform. Code for several has one for each feature that it names, and more than [`MOST`] if it
/// names too many.
pub(super) fn of<'t>(tree: &'t Tree<'t>, syntax: Syntax) -> Vec<Vec<&'t str>> {
    let mut platforms = vec![syntax.features().to_vec()];
    for conditional in tree.of_kind(Kind::Conditional).filter(|_| syntax == Syntax::Cljc) {
        add(&mut platforms, "cljs");
        for (feature, _) in branches(conditional).filter(|&(feature, _)| feature != "default") {
            add(&mut platforms, feature);
        }
        let default = selected(conditional, &[]);
        if default.is_some() && platforms.iter().all(|features| selected(conditional, features) != default) {
            add(&mut platforms, "default");
        }
    }
    platforms
}

/// Babashka and ClojureDart take `:clj` too.
fn add<'t>(platforms: &mut Vec<Vec<&'t str>>, feature: &'t str) {
    if platforms.len() <= MOST && platforms.iter().all(|features| features[0] != feature) {
        platforms.push([feature].into_iter().chain(matches!(feature, "bb" | "cljd").then_some("clj")).collect());
    }
}

fn selected<'t>(conditional: Node<'t>, features: &[&str]) -> Option<Node<'t>> {
    branches(conditional)
        .find(|(feature, _)| *feature == "default" || features.contains(feature))
        .map(|(_, branch)| branch)
}

/// The forms in a node, with no discards, and with conditionals replaced by what they select.
#[inline]
pub(super) fn forms<'t>(node: Node<'t>, features: &[&str]) -> Forms<'t> {
    let mut forms = Forms::new();
    fill(node, features, &mut forms);
    forms
}

/// The same, into an empty list, which then need not be moved.
#[inline(always)]
pub(super) fn fill<'t>(node: Node<'t>, features: &[&str], forms: &mut Forms<'t>) {
    node.children_reversed().for_each(|child| push_reversed(child, features, forms));
    forms.reverse();
}

#[inline(always)]
fn push_reversed<'t>(node: Node<'t>, features: &[&str], forms: &mut Forms<'t>) {
    match node.kind() {
        Kind::Discard => {}
        Kind::Conditional => push_selected(node, features, forms),
        _ => forms.push(node),
    }
}

fn push_selected<'t>(conditional: Node<'t>, features: &[&str], forms: &mut Forms<'t>) {
    recurse(|| match selected(conditional, features) {
        Some(branch) if conditional.flags() == SPLICING => {
            bare(branch, features).children_reversed().for_each(|child| push_reversed(child, features, forms));
        }
        Some(branch) => push_reversed(branch, features, forms),
        None => {}
    });
}

/// What a form is beneath its metadata and conditionals.
#[inline]
pub(super) fn bare<'t>(mut node: Node<'t>, features: &[&str]) -> Node<'t> {
    loop {
        let inner = match node.kind() {
            Kind::Meta => node.child(Field::Form),
            Kind::Conditional => selected(node, features),
            _ => None,
        };
        let Some(inner) = inner else { return node };
        node = inner;
    }
}
