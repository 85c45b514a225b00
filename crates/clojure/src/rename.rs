//! What is particular to Clojure in renaming a local.

use foldhash::HashMap;

use plaice_scope::{Binding, RenameRules, Role, Scoping, Spelling};
use plaice_syntax::{Diagnostic, Edits, NodeId, Span};

use crate::literal::split_name;
use crate::scopes::is_list_of_names;
use crate::{Analysis, BindingKind, Clojure, Field, Kind, Node, Options, Syntax};

pub struct Rules<'a> {
    analysis: &'a Analysis<'a>,
    /// The symbols that a template puts into its caller's code as they are, as `~'it` does.
    anaphors: HashMap<&'a str, Node<'a>>,
}

/// Macros that give meaning to the spelling of the names that they bind: Compojure's routes.
const NAMING_MACROS: [&str; 9] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "ANY", "context"];

fn forms(node: Node<'_>) -> impl DoubleEndedIterator<Item = Node<'_>> {
    node.children().filter(|form| form.kind() != Kind::Discard)
}

fn head(form: Node<'_>) -> &str {
    forms(form).next().map_or("", |head| split_name(head.text()).1)
}

/// The part of a form that stands for a local. In a pattern `n/a` binds `a`, and in ClojureScript `a.b` uses it.
fn place_of(local: &str, form: Node<'_>) -> Option<Span> {
    let span = form.span();
    if Clojure::name(form) == local {
        return Some(span);
    }
    form.text().strip_prefix(local)?.starts_with('.').then(|| Span::new(span.start, span.start + local.len() as u32))
}

/// A name in the vector after `:keys`, `:strs` or `:syms`.
struct Listed<'a> {
    /// The name with its metadata.
    whole: Node<'a>,
    vector: Node<'a>,
    keyword: Node<'a>,
    map: Node<'a>,
}

impl<'a> Listed<'a> {
    fn of(name: Node<'a>) -> Option<Self> {
        let with_prefixes = |mut node: Node<'a>| {
            while let Some(outer) =
                node.parent().filter(|outer| outer.kind() == Kind::Meta && node.field() == Field::Form)
            {
                node = outer;
            }
            node
        };
        let whole = with_prefixes(name);
        // A conditional may stand for the vector, or for some of its names.
        let around =
            whole.ancestors().take(4).take_while(|outer| matches!(outer.kind(), Kind::Vector | Kind::Conditional));
        let value = around.last().map(with_prefixes)?;
        let (vector, map) = (whole.parent()?, value.parent().filter(|map| map.kind() == Kind::Map)?);
        let before = |form: &Node<'a>| {
            (form.first_id() > map.first_id()).then(|| map.tree().node(NodeId(form.first_id().0 - 1)))
        };
        let keyword = std::iter::successors(before(&value), before).find(|form| form.kind() != Kind::Discard)?;
        (keyword.kind() == Kind::Keyword && is_list_of_names(keyword.text())).then_some(Self {
            whole,
            vector,
            keyword,
            map,
        })
    }

    /// The key that the name stands for, if that can be written out.
    fn key(&self, name: Node<'a>) -> Option<String> {
        let (list, own) = (self.keyword.text(), name.text());
        let (qualifier, sort) = list.split_at(list.len() - "keys".len());
        let is_plain = self.vector.kind() == Kind::Vector
            && self.vector.parent() == Some(self.map)
            && self.map.parent().is_none_or(|outer| outer.kind() != Kind::NamespacedMap);
        let name = if qualifier == ":" { own.strip_prefix(':').unwrap_or(own) } else { &Clojure::name(name) };
        match sort {
            _ if !is_plain => None,
            "keys" => Some(format!("{qualifier}{name}")),
            "syms" if !qualifier.starts_with("::") && !own.starts_with("::") => {
                Some(format!("'{}{name}", &qualifier[1..]))
            }
            "strs" if !own.starts_with("::") => Some(format!("\"{own}\"")),
            _ => None,
        }
    }
}

impl<'a> RenameRules<'a, Clojure> for Rules<'a> {
    fn of(analysis: &'a Analysis<'a>, _: &Options) -> Self {
        let quoted = analysis.tree().of_kind(Kind::Unquote).filter_map(|unquote| unquote.child(Field::Form));
        let symbols = quoted.filter(|form| form.kind() == Kind::Quote).filter_map(|quote| quote.child(Field::Form));
        Self { analysis, anaphors: symbols.map(|symbol| (symbol.text(), symbol)).collect() }
    }

    fn check_name(&self, name: &str) -> Result<(), &'static str> {
        let tree = crate::parse(name, Syntax::Clj);
        let is_symbol = tree.errors().is_empty()
            && tree.nodes().next().is_some_and(|form| form.kind() == Kind::Symbol && form.text() == name);
        let is_special = name.contains(['.', '/']) || name.starts_with(['%', '&']) || name.ends_with('#');
        (is_symbol && !is_special).then_some(()).ok_or("it is no plain symbol")
    }

    fn check_binding(&self, binding: Binding<'a, Clojure>) -> Result<(), Diagnostic> {
        let (node, name, scope) = (binding.node(), binding.name(), binding.scope().node());
        let is_named_by_route =
            NAMING_MACROS.contains(&head(scope)) && node.parent().and_then(Node::parent) == Some(scope);
        let unspelled = binding.references().map(|found| found.node()).find(|&found| place_of(&name, found).is_none());
        // `are` replaces its names even where they are quoted, and a branch for no known platform has not been resolved.
        let replaces_names = matches!(head(scope), "are" | "do-template");
        let is_unresolved = |other: &Node<'a>| {
            other.kind() == Kind::Symbol
                && other.text() == name
                && self.analysis.binding_of(*other).is_none()
                && self.analysis.reference_of(*other).is_none()
                && (replaces_names || other.ancestors().any(|outer| outer.kind() == Kind::Conditional))
        };
        let (place, reason) = match (self.anaphors.get(&*name), unspelled) {
            _ if binding.kind() == BindingKind::Field => (node, "the name of a field can be seen from other files"),
            _ if is_named_by_route => (node, "this name says which parameter of the request is meant"),
            (Some(&anaphor), _) if !scope.contains(anaphor) => {
                (anaphor, "a macro puts this name into the code that calls it")
            }
            (_, Some(node)) => (node, "this uses the local without naming it"),
            _ => match scope.descendants().find(is_unresolved) {
                Some(other) => (other, "it is not known whether this means the local"),
                None => return Ok(()),
            },
        };
        Err(Diagnostic::unsafe_edit(place.span(), reason))
    }

    fn spell(&self, node: Node<'a>, name: &str, edits: &mut Edits) -> Result<Spelling, Diagnostic> {
        let (span, text) = (node.span(), node.tree().text());
        let Some(listed) = Listed::of(node) else {
            let old = self.analysis.binding_of(node).and_then(|binding| place_of(&binding.name(), node));
            return Ok(Spelling::new(old.unwrap_or(span), "", name, ""));
        };
        let refusal = |reason| Err(Diagnostic::unsafe_edit(span, reason));
        let Listed { whole, vector, keyword, map } = listed;
        let mut uses = map.descendants().filter_map(|inner| self.analysis.reference_of(inner));
        if uses.any(|found| {
            found.role() != Role::Declare && found.binding().is_some_and(|bound| map.contains(bound.node()))
        }) {
            return refusal("a default in this map uses another of its names, so their order matters");
        }
        let Some(key) = listed.key(node).filter(|_| self.analysis.reference_of(node).is_none()) else {
            return refusal("this name is a key too, which cannot be written out here");
        };
        let metadata = &text[Span::new(whole.span().start, span.start)];
        let entry = Span::new(keyword.span().start, vector.span().end);
        if vector.children().len() == 1 && !text[entry].contains(';') {
            return Ok(Spelling::new(entry, metadata, name, &format!(" {key}")));
        }
        // It goes with the spaces after it, or if it is the last on its line with those before.
        let (before, after) = (&text[..whole.span().start as usize], &text[span.end as usize..]);
        let trimmed = after.trim_start_matches([' ', ',']);
        let start = if trimmed.starts_with([']', '\r', '\n']) {
            before.trim_end_matches([' ', ',']).len()
        } else {
            before.len()
        };
        edits.remove((start..text.len() - trimmed.len()).into());
        Ok(Spelling::new(Span::new(entry.start, entry.start), metadata, name, &format!(" {key} ")))
    }
}
