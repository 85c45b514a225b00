//! The edits that make functions resumable, and have their calls yield.

use std::collections::BTreeMap;

use foldhash::HashSet;
use plaice_js::{Analysis, Field, Kind, Node, ast};
use plaice_syntax::{Edits, NodeId, Span};

use super::calls::{Reach, is_class_constructor, method_of, super_statement};
use crate::nodes::{binds_this, close_previous, comment_at, descendants_outside, directives, is_open, key_name};

struct Rewriter<'a, 'e> {
    analysis: &'a Analysis<'a>,
    comments: Vec<Span>,
    /// The offset of what follows each `new`.
    constructed: HashSet<u32>,
    prefix: &'e str,
    edits: &'e mut Edits,
    /// The texts that go round some nodes.
    wrappers: Vec<(Node<'a>, String, String)>,
    /// The generator methods of each object or class, with whether they are static.
    methods: BTreeMap<(NodeId, bool), Vec<Node<'a>>>,
}

pub fn make_resumable<'a>(analysis: &'a Analysis<'a>, reach: &Reach<'a>, prefix: &str, edits: &mut Edits) {
    let comments = analysis.tree().comments().map(|comment| comment.span).collect();
    let constructed = analysis.tree().all::<ast::NewExpression>().map(|new| new.callee().span().start).collect();
    let mut rewriter =
        Rewriter { analysis, comments, constructed, prefix, edits, wrappers: Vec::new(), methods: BTreeMap::new() };
    for &call in &reach.calls {
        let whole = call.parent().filter(|outer| outer.kind() == Kind::ChainExpression).unwrap_or(call);
        rewriter.wrap(whole, format!("{prefix}result({prefix}isPaused("), ") && (yield))".into());
    }
    reach.functions.iter().for_each(|&function| rewriter.function(function));
    rewriter.finish();
}

impl<'a> Rewriter<'a, '_> {
    /// Makes a node a part of a call.
    fn wrap(&mut self, node: Node<'a>, before: String, after: String) {
        let is_constructed = self.constructed.contains(&node.span().start);
        self.wrappers.push(if is_constructed {
            (node, format!("({before}"), after + ")")
        } else {
            (node, before, after)
        });
    }

    fn function(&mut self, function: Node<'a>) {
        let (prefix, id) = (self.prefix, function.child(Field::Id));
        let after_keyword = function.span().start + "function".len() as u32;
        match (method_of(function), function.kind(), id) {
            (Some(_), ..) if is_class_constructor(function) => self.constructor(function),
            (Some(method), ..) => self.method(method),
            (_, Kind::ArrowFunctionExpression, _) => self.arrow(function),
            (_, Kind::FunctionDeclaration, Some(id)) => {
                let (name, body) = (id.text(), format!("{prefix}{}{prefix}", id.text()));
                let start =
                    format!("\"use strict\"; return {prefix}start({body}.apply(this, arguments), new.target && this);");
                self.edits.replace(id.span(), format!("{name}() {{ {start} }} function* {body}"));
            }
            (_, _, Some(id)) if self.analysis.binding_of(id).is_some_and(|own| own.references().len() > 0) => {
                let name = id.text();
                self.edits.replace(id.span(), "*");
                self.wrap(
                    function,
                    format!("(() => {{ const {name} = {prefix}resumable("),
                    format!("); return {name}; }})()"),
                );
            }
            (_, kind, _) => {
                self.edits.insert(after_keyword, "*");
                self.wrap(
                    function,
                    format!("{prefix}resumable("),
                    if kind == Kind::FunctionDeclaration { ");" } else { ")" }.into(),
                );
            }
        }
    }

    fn arrow(&mut self, arrow: Node<'a>) {
        let Some(body) = arrow.child(Field::Body) else { return };
        let head = &arrow.tree().text()[..body.span().start as usize];
        let mut signs = head.rmatch_indices("=>").map(|(at, _)| at as u32);
        let at = signs.find(|&at| comment_at(&self.comments, at).is_none()).unwrap_or(body.span().start);
        let (open, close) = if arrow.text().starts_with('(') { ("", "") } else { ("(", ") ") };
        let (before, after) = if body.kind() == Kind::FunctionBody { ("", "") } else { ("{ return (", "); }") };
        self.edits.replace(Span::new(at, at + 2), format!("{close}{before}"));
        let has_this = descendants_outside(arrow, binds_this).any(|node| node.kind() == Kind::ThisExpression);
        self.wrap(
            arrow,
            format!("{}resumable(function* {open}", self.prefix),
            format!("{after}{})", if has_this { ".bind(this)" } else { "" }),
        );
    }

    fn method(&mut self, method: Node<'a>) {
        let (Some(key), Some(name), Some(owner), prefix) =
            (method.child(Field::Key), key_name(method), method.parent(), self.prefix)
        else {
            return;
        };
        let is_static = method.cast::<ast::MethodDefinition>().is_some_and(|method| method.is_static());
        if key.kind() == Kind::PrivateName {
            let (body, keyword) = (format!("#{prefix}{}", &name[1..]), if is_static { "static " } else { "" });
            let start = format!("return {prefix}start(this.{body}(...arguments));");
            return self.edits.replace(key.span(), format!("{name}() {{ {start} }} {keyword}*{body}"));
        }
        self.methods.entry((owner.id(), is_static)).or_default().push(method);
    }

    /// All after its `super(…)` goes into a generator.
    fn constructor(&mut self, function: Node<'a>) {
        let Some(body) = function.child(Field::Body) else { return };
        let first = super_statement(body).or(directives(body).last().map(|last| *last));
        let separator = if first.is_some_and(is_open) { ";" } else { "" };
        let at = first.map_or(body.span().start + 1, |statement| statement.span().end);
        self.edits.insert(at, format!("{separator} return {}start(function* () {{ ", self.prefix));
        self.edits.replace(Span::new(body.span().end - 1, body.span().end), "}.apply(this, arguments), this); }");
    }

    fn finish(mut self) {
        let methods = std::mem::take(&mut self.methods);
        for (&(owner, is_static), methods) in &methods {
            let mut names: Vec<_> = methods.iter().filter_map(|&method| key_name(method)).collect();
            names.sort_unstable();
            names.dedup();
            let (owner, prefix, names) = (self.analysis.tree().node(owner), self.prefix, serde_json::json!(names));
            if owner.kind() == Kind::ClassBody {
                let holder = if is_static { "this" } else { "this.prototype" };
                self.edits.insert(owner.span().start + 1, format!(" static {{ {prefix}methods({holder}, {names}); }}"));
            } else {
                self.wrap(owner, format!("{prefix}methods("), format!(", {names})"));
            }
        }
        // At one offset, inner nodes end first and start last.
        self.wrappers.sort_by_key(|(node, ..)| node.id());
        self.wrappers.iter().for_each(|(node, _, after)| self.edits.insert(node.span().end, after.clone()));
        self.wrappers.into_iter().rev().for_each(|(node, before, _)| self.edits.insert(node.span().start, before));
        // These come after all else at their offsets.
        for method in methods.into_values().flatten() {
            if method.kind() == Kind::MethodDefinition {
                close_previous(method, |_| true, self.edits);
            }
            self.edits.insert(method.child(Field::Key).unwrap_or(method).span().start, "*");
        }
    }
}
