//! Expressions, and the forms that bind values.

use plaice_scope::Role;
use plaice_syntax::{NodeId, recurse};

use super::platforms::{self, Forms};
use super::walker::{Binder, Walker};
use super::{BindingKind, Shape};
use crate::{Field, Kind, Node};

/// What a threading macro puts into a form.
#[derive(Clone, Copy)]
enum Threaded {
    Nothing,
    First,
    /// The nodes that become its last argument.
    Last(NodeId, NodeId),
}

impl<'t> Walker<'t, '_> {
    pub fn expressions(&mut self, nodes: &[Node<'t>]) {
        nodes.iter().for_each(|&node| self.expression(node));
    }

    #[inline]
    pub fn expression(&mut self, node: Node<'t>) {
        match node.kind() {
            Kind::Symbol => self.refer(node, self.role),
            kind if kind < Kind::List => {}
            _ => recurse(|| self.compound(node)),
        }
    }

    fn compound(&mut self, node: Node<'t>) {
        match node.kind() {
            Kind::List | Kind::Function => self.list(node, Threaded::Nothing),
            Kind::Quote | Kind::Var | Kind::Eval | Kind::Discard => {}
            Kind::SyntaxQuote => self.template(node, 0),
            Kind::Meta => {
                self.metadata(node);
                self.expression(self.bare(node));
            }
            Kind::Conditional => Some(self.bare(node))
                .filter(|&branch| branch != node)
                .into_iter()
                .for_each(|branch| self.expression(branch)),
            Kind::Tagged | Kind::NamespacedMap => {
                node.child(Field::Form).into_iter().for_each(|form| self.expression(form))
            }
            _ => self.expressions(&self.forms(node)),
        }
    }

    /// Walks the maps before a form. Other metadata, such as a type, is not evaluated.
    pub fn metadata(&mut self, mut node: Node<'t>) {
        while let (Kind::Meta, Some(head), Some(form)) = (node.kind(), node.child(Field::Head), node.child(Field::Form))
        {
            if self.bare(head).kind() == Kind::Map {
                self.expression(head);
            }
            node = form;
        }
    }

    /// What stands in so many syntax-quotes.
    fn template(&mut self, node: Node<'t>, level: u32) {
        let level = match node.kind() {
            Kind::SyntaxQuote => level + 1,
            Kind::Unquote | Kind::UnquoteSplicing if level == 1 => return self.expression(node),
            Kind::Unquote | Kind::UnquoteSplicing => level - 1,
            kind if kind < Kind::List => return,
            _ => level,
        };
        recurse(|| self.forms(node).into_iter().for_each(|form| self.template(form, level)));
    }

    fn list(&mut self, form: Node<'t>, threaded: Threaded) {
        let mut forms = Forms::new();
        platforms::fill(form, self.features, &mut forms);
        let Some((&head, arguments)) = forms.split_first() else { return };
        if self.bare(head).kind() != Kind::Symbol {
            return self.expressions(&forms);
        }
        // The first argument, unless it is threaded in, and those after it.
        let (first, later) = arguments.split_at(usize::from(!matches!(threaded, Threaded::First)).min(arguments.len()));
        match (self.shape(self.bare(head)), arguments) {
            (Shape::Call, _) => self.expressions(arguments),
            (Shape::Data, _) => {}
            (Shape::Unknown, _) => {
                let role = std::mem::replace(&mut self.role, Role::Maybe);
                self.expressions(arguments);
                self.role = role;
            }
            (Shape::Ns, _) => self.follow(form),
            (Shape::Require, _) => {
                // Elsewhere it runs later, if at all.
                if self.is_at_top_level(form) {
                    self.follow(form);
                }
                self.expressions(arguments);
            }
            (Shape::Set, [place, value]) if place.kind() == Kind::Symbol && self.role == Role::Read => {
                self.refer(*place, Role::Write);
                self.expression(*value);
            }
            (Shape::New, [class, rest @ ..]) if class.kind() == Kind::Symbol && !self.has_dynamic_host() => {
                self.expressions(rest)
            }
            (Shape::Binding, [vars, body @ ..]) => {
                self.inside(*vars, Kind::Vector)
                    .iter()
                    .flatten()
                    .skip(1)
                    .step_by(2)
                    .for_each(|&value| self.expression(value));
                self.expressions(body);
            }
            (Shape::ThreadLast, [value, steps @ ..]) => {
                self.expression(*value);
                for (before, &step) in arguments.iter().zip(steps) {
                    self.step(step, Threaded::Last(value.first_id(), before.id()));
                }
            }
            (shape @ (Shape::Case | Shape::Dot | Shape::DotDot | Shape::ThreadFirst | Shape::CondThreadFirst), _) => {
                self.expressions(first);
                self.after_value(shape, later);
            }
            (Shape::Match, _) => {
                self.expressions(first);
                later.as_chunks().0.iter().for_each(|&[pattern, result]| self.match_clause(form, pattern, result));
            }
            (Shape::ValueThenPattern, _) if !later.is_empty() => {
                self.expressions(first);
                self.bind_in(self.binder(BindingKind::Let, form), &later[..1], later[0], &later[1..]);
            }
            (shape @ (Shape::Let | Shape::LetFirst | Shape::LetLater | Shape::IfLet), _) => {
                self.let_form(form, shape, arguments, threaded)
            }
            (shape, _) => self.other_form(form, shape, arguments),
        }
    }

    fn step(&mut self, step: Node<'t>, threaded: Threaded) {
        match self.bare(step) {
            list if list.kind() == Kind::List => recurse(|| self.list(list, threaded)),
            _ => self.expression(step),
        }
    }

    /// The arguments after the first, which is an expression.
    fn after_value(&mut self, shape: Shape, later: &[Node<'t>]) {
        for (index, &argument) in later.iter().enumerate() {
            match shape {
                Shape::Case if index % 2 == 0 && index + 1 < later.len() => {}
                Shape::Dot | Shape::DotDot if index == 0 || shape == Shape::DotDot => {
                    self.expressions(
                        self.inside(argument, Kind::List).unwrap_or_default().get(1..).unwrap_or_default(),
                    );
                }
                Shape::ThreadFirst => self.step(argument, Threaded::First),
                Shape::CondThreadFirst if index % 2 == 1 => self.step(argument, Threaded::First),
                _ => self.expression(argument),
            }
        }
    }

    #[inline(never)]
    fn let_form(&mut self, form: Node<'t>, shape: Shape, arguments: &[Node<'t>], threaded: Threaded) {
        let is_vector = |&node: &Node<'t>| self.bare(node).kind() == Kind::Vector;
        let Some(at) = arguments.iter().position(is_vector).filter(|&at| at == 0 || shape == Shape::LetLater) else {
            return self.expressions(arguments);
        };
        let (binder, pairs, rest) =
            (self.binder(BindingKind::Let, form), self.forms(self.bare(arguments[at])), &arguments[at + 1..]);
        self.expressions(&arguments[..at]);
        match (shape, &pairs[..]) {
            (Shape::LetFirst, [pattern, values @ ..]) => {
                self.expressions(values);
                self.pattern(*pattern, binder);
                self.show(binder, arguments[at]);
            }
            _ => self.pairs(form, &pairs),
        }
        let (body, outside) = rest.split_at(if shape == Shape::IfLet { rest.len().min(1) } else { rest.len() });
        self.expressions(body);
        if let Threaded::Last(from, to) = threaded
            && (shape != Shape::IfLet || body.is_empty())
        {
            self.show_in(binder, from, to);
        }
        self.close(binder, *body.last().unwrap_or(&arguments[at]));
        self.expressions(outside);
    }

    /// `pattern value`, `:let [pairs]` and `:when test`, of which each sees those before it.
    fn pairs(&mut self, form: Node<'t>, pairs: &[Node<'t>]) {
        for pair in pairs.chunks(2) {
            let (pattern, value) = (pair[0], pair.get(1).copied());
            match value.filter(|_| pattern.text() == ":let").and_then(|value| self.inside(value, Kind::Vector)) {
                Some(inner) => recurse(|| self.pairs(form, &inner)),
                None => {
                    self.expressions(&pair[1..]);
                    let binder = self.binder(BindingKind::Let, form);
                    self.pattern(pattern, binder);
                    self.show(binder, value.unwrap_or(pattern));
                }
            }
        }
    }

    /// Binds some patterns for a body, which comes after the node `before`.
    pub fn bind_in(&mut self, binder: Binder, patterns: &[Node<'t>], before: Node<'t>, body: &[Node<'t>]) {
        patterns.iter().for_each(|&pattern| self.pattern(pattern, binder));
        self.finish_scope(binder, before, body);
    }

    /// Makes a binder's names visible in a body alone.
    pub fn finish_scope(&mut self, binder: Binder, before: Node<'t>, body: &[Node<'t>]) {
        self.show(binder, before);
        self.expressions(body);
        self.close(binder, *body.last().unwrap_or(&before));
    }

    #[inline(never)]
    fn other_form(&mut self, form: Node<'t>, shape: Shape, arguments: &[Node<'t>]) {
        let binder = self.binder(BindingKind::Let, form);
        let spared = Binder { is_spared: true, ..binder };
        match (shape, arguments) {
            (Shape::Catch, [selector, pattern, body @ ..]) => {
                if self.bare(*selector).kind() != Kind::Symbol || self.is_local(self.bare(*selector)) {
                    self.expression(*selector);
                }
                self.bind_in(Binder { kind: BindingKind::Catch, ..binder }, &[*pattern], *pattern, body);
            }
            (Shape::ThisAs, [name, body @ ..]) => self.bind_in(binder, &[*name], *name, body),
            (Shape::Are, [names, template, values @ ..]) => {
                self.bind_in(Binder { kind: BindingKind::Parameter, ..spared }, &[*names], *names, &[*template]);
                self.expressions(values);
            }
            (Shape::Areduce, [array, index, result, initial, step]) => {
                self.expressions(&[*array, *initial]);
                self.bind_in(spared, &[*index, *result], *initial, &[*step]);
            }
            (Shape::Amap, [array, index, result, step]) => {
                self.expression(*array);
                self.bind_in(spared, &[*index, *result], *result, &[*step]);
            }
            (Shape::Alt, _) => {
                for (index, &argument) in arguments.iter().enumerate() {
                    match self
                        .inside(argument, Kind::List)
                        .filter(|forms| index % 2 == 1 && self.starts_with_vector(forms))
                    {
                        Some(forms) => self.arity(argument, &forms, false),
                        None => self.expression(argument),
                    }
                }
            }
            _ => self.definition(form, shape, arguments),
        }
    }
}
