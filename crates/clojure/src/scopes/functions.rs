//! Definitions, functions and methods.

use super::walker::{Binder, Walker};
use super::{BindingKind, Shape};
use crate::{Kind, Node};

impl<'t> Walker<'t, '_> {
    pub fn definition(&mut self, form: Node<'t>, shape: Shape, arguments: &[Node<'t>]) {
        let named = self.binder(BindingKind::Function, form);
        match (shape, arguments) {
            (Shape::Fn, _) => self.function(form, arguments, false),
            (Shape::Def | Shape::Defn | Shape::Defmacro | Shape::Defmulti, [name, rest @ ..]) => {
                self.define(*name, shape == Shape::Defmacro);
                self.metadata(*name);
                match shape {
                    Shape::Def => self.expressions(rest),
                    Shape::Defmulti => rest.iter().for_each(|&argument| self.dispatch_function(argument)),
                    _ => self.arities(form, rest, false),
                }
            }
            (Shape::Defmethod, [multimethod, value, rest @ ..]) => {
                self.expressions(&[*multimethod, *value]);
                self.function(form, rest, false);
            }
            (Shape::Letfn | Shape::LetRecursive, [functions, body @ ..]) => {
                let forms = self.inside(*functions, Kind::Vector).unwrap_or_default();
                if shape == Shape::Letfn {
                    let lists: Vec<_> = forms
                        .iter()
                        .filter_map(|&list| {
                            Some((list, self.inside(list, Kind::List).filter(|forms| !forms.is_empty())?))
                        })
                        .collect();
                    lists.iter().for_each(|(_, forms)| self.pattern(forms[0], named));
                    lists.iter().for_each(|(list, forms)| self.arities(*list, &forms[1..], false));
                } else {
                    forms.iter().step_by(2).for_each(|&name| self.pattern(name, named));
                    forms.iter().skip(1).step_by(2).for_each(|&function| self.expression(function));
                }
                self.show_from(named, functions.first_id());
                self.expressions(body);
                self.close(named, form);
            }
            (Shape::Deftype, [_, fields, methods @ ..]) => {
                let binder = Binder { kind: BindingKind::Field, is_spared: true, ..named };
                self.pattern(*fields, binder);
                self.show(binder, *fields);
                self.methods(methods);
                self.close(binder, form);
            }
            (Shape::ProxySuper, [method, rest @ ..]) => {
                self.refer_implicitly(*method, "this");
                self.expressions(rest);
            }
            (Shape::Methods, _) => self.methods(arguments),
            (Shape::Specify, [value, methods @ ..]) => {
                self.expression(*value);
                self.methods(methods);
            }
            (Shape::Proxy, [_, constructor_arguments, methods @ ..]) => {
                self.expression(*constructor_arguments);
                self.hide("this");
                self.show(named, *constructor_arguments);
                self.methods(methods);
                self.close(named, form);
            }
            _ => self.expressions(arguments),
        }
    }

    /// An argument of `defmulti`. A project can allow a `fn` there to leave parameters unused.
    fn dispatch_function(&mut self, argument: Node<'t>) {
        match self.inside(argument, Kind::List).filter(|_| self.config.unused.spares_dispatch_parameters) {
            Some(forms) if forms.first().is_some_and(|head| head.text() == "fn") => {
                self.function(argument, &forms[1..], true)
            }
            _ => self.expression(argument),
        }
    }

    /// What follows `fn`.
    fn function(&mut self, form: Node<'t>, arguments: &[Node<'t>], is_spared: bool) {
        let binder = Binder { is_spared: true, ..self.binder(BindingKind::Function, form) };
        let (name, rest) = arguments
            .split_at(usize::from(arguments.first().is_some_and(|&name| self.bare(name).kind() == Kind::Symbol)));
        for &name in name {
            self.pattern(name, binder);
            self.show(binder, name);
        }
        self.arities(form, rest, is_spared);
        self.close(binder, form);
    }

    pub fn starts_with_vector(&self, forms: &[Node<'t>]) -> bool {
        forms.first().is_some_and(|&first| self.bare(first).kind() == Kind::Vector)
    }

    /// `[a] …` or `([a] …) …`, among documentation, attributes, and schemas such as `:- [A]`.
    fn arities(&mut self, form: Node<'t>, mut rest: &[Node<'t>], is_spared: bool) {
        while let [first, later @ ..] = rest {
            if self.starts_with_vector(rest) {
                return self.arity(form, rest, is_spared);
            }
            let schema = usize::from(first.text() == ":-").min(later.len());
            match self.inside(*first, Kind::List).filter(|forms| self.starts_with_vector(forms)) {
                Some(forms) => self.arity(*first, &forms, is_spared),
                None => self.expressions(&rest[..=schema]),
            }
            rest = &later[schema..];
        }
    }

    /// Parameters and a body.
    pub fn arity(&mut self, form: Node<'t>, forms: &[Node<'t>], is_spared: bool) {
        let binder = Binder { is_spared, ..self.binder(BindingKind::Parameter, form) };
        self.parameters(forms[0], binder);
        self.finish_scope(binder, forms[0], &forms[1..]);
    }

    /// `(name [a] …)` or `(name ([a] …) …)`, among the names of types and options.
    fn methods(&mut self, methods: &[Node<'t>]) {
        for &method in methods {
            let has_parameters =
                |node: Node<'t>| self.inside(node, Kind::List).is_some_and(|forms| self.starts_with_vector(&forms));
            match self.inside(method, Kind::List) {
                Some(forms)
                    if forms.len() > 1 && (self.starts_with_vector(&forms[1..]) || has_parameters(forms[1])) =>
                {
                    self.arities(method, &forms[1..], false);
                }
                _ if self.bare(method).kind() == Kind::Symbol && !self.is_local(self.bare(method)) => {}
                _ => self.expression(method),
            }
        }
    }
}
