//! Destructuring, and the patterns of `core.match`.

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use plaice_syntax::recurse;

use super::BindingKind;
use super::walker::{Binder, Walker};
use crate::literal::split_name;
use crate::{Field, Kind, Node};

impl<'t> Walker<'t, '_> {
    pub fn pattern(&mut self, node: Node<'t>, binder: Binder) {
        let node = self.bare(node);
        match node.kind() {
            Kind::Symbol if node.text() != "&" && split_name(node.text()).0.is_none() => self.declare(node, binder),
            Kind::Vector => recurse(|| self.sequence(&self.forms(node), binder, |_| true)),
            Kind::Map => recurse(|| self.map(node, binder)),
            Kind::NamespacedMap => node.child(Field::Form).into_iter().for_each(|map| self.pattern(map, binder)),
            Kind::Symbol | Kind::Keyword => {}
            // It is no pattern, but a macro that is taken for another may make it an expression.
            _ => self.expression_in_pattern(node, binder),
        }
    }

    /// A function's plain parameters are bound before any is taken apart.
    pub fn parameters(&mut self, vector: Node<'t>, binder: Binder) {
        let forms = self.forms(self.bare(vector));
        self.sequence(&forms, binder, |kind| kind == Kind::Symbol);
        self.sequence(&forms, binder, |kind| kind != Kind::Symbol);
    }

    /// Those of the items of `[a & b :as c]` whose kind is wanted. Schema's `:-` and Compojure's `:<<` take an expression.
    fn sequence(&mut self, forms: &[Node<'t>], binder: Binder, is_wanted: fn(Kind) -> bool) {
        for (index, &form) in forms.iter().enumerate() {
            match index
                .checked_sub(1)
                .filter(|&before| forms[before].kind() == Kind::Keyword)
                .map(|before| forms[before].text())
            {
                _ if !is_wanted(self.bare(form).kind()) => {}
                Some(":-" | ":<<") => self.expression(form),
                Some(":as") => self.pattern(form, self.whole(binder)),
                _ => self.pattern(form, binder),
            }
        }
    }

    /// The binder for what follows `:as`.
    fn whole(&self, binder: Binder) -> Binder {
        Binder { is_spared: binder.is_spared || self.config.unused.spares_as, ..binder }
    }

    /// Clojure binds `:as`, then the keys that are spelled out, then those in `:keys`. It evaluates a default with its key.
    fn map(&mut self, map: Node<'t>, binder: Binder) {
        let forms = self.forms(map);
        let entries = || forms.as_chunks().0.iter().map(|&[key, value]| (key, value));
        let option = |name: &str| {
            entries().find(|entry| entry.0.kind() == Kind::Keyword && entry.0.text() == name).map(|entry| entry.1)
        };
        let or = option(":or").and_then(|or| self.inside(or, Kind::Map)).unwrap_or_default();
        let mut defaults = HashMap::<_, _, RandomState>::default();
        for &[key, default] in or.as_chunks().0 {
            match self.bare(key) {
                key if key.kind() == Kind::Symbol => _ = defaults.insert(self.declared_name(key), (key, default)),
                _ => self.expression(default),
            }
        }
        let mut name = |walker: &mut Self, node: Node<'t>, binder: Binder| {
            let default = defaults.remove(&walker.declared_name(node));
            default.inspect(|&(_, value)| walker.expression_in_pattern(value, binder));
            walker.declare(node, binder);
            default.inspect(|&(key, _)| walker.declare_again(key));
        };

        option(":as").into_iter().for_each(|whole| self.pattern(whole, self.whole(binder)));
        for (pattern, key) in entries().filter(|entry| entry.0.kind() != Kind::Keyword) {
            self.expression_in_pattern(key, binder);
            match self.bare(pattern) {
                symbol if symbol.kind() == Kind::Symbol => name(self, symbol, binder),
                _ => self.pattern(pattern, binder),
            }
        }
        let spares_keys = binder.kind == BindingKind::Parameter && self.config.unused.spares_keys_in_parameters;
        for (_, names) in entries().filter(|entry| entry.0.kind() == Kind::Keyword && is_list_of_names(entry.0.text()))
        {
            for node in self.forms(self.bare(names)) {
                let node = self.bare(node);
                if matches!(node.kind(), Kind::Symbol | Kind::Keyword) && node.text() != "&" {
                    name(self, node, Binder { is_spared: binder.is_spared || spares_keys, ..binder });
                }
            }
        }
        defaults.into_values().for_each(|(_, value)| self.expression_in_pattern(value, binder));
    }

    pub fn match_clause(&mut self, form: Node<'t>, pattern: Node<'t>, result: Node<'t>) {
        let binder = self.binder(BindingKind::Let, form);
        self.match_pattern(pattern, binder);
        self.finish_scope(binder, pattern, &[result]);
    }

    /// A symbol that is a local already is compared with. After `:guard` or `:when` comes an expression.
    fn match_pattern(&mut self, node: Node<'t>, binder: Binder) {
        let node = self.bare(node);
        match node.kind() {
            Kind::Symbol if self.is_local(node) && node.text() != "_" => self.expression_in_pattern(node, binder),
            Kind::Symbol if node.text() != "_" => self.pattern(node, binder),
            Kind::List | Kind::Vector | Kind::Map => {
                let forms = self.forms(node);
                for (index, &form) in
                    forms.iter().enumerate().filter(|(index, _)| node.kind() != Kind::Map || index % 2 == 1)
                {
                    match forms[index.saturating_sub(1)].text() {
                        ":guard" | ":when" | ":<<" if node.kind() != Kind::Map => {
                            self.expression_in_pattern(form, binder)
                        }
                        _ => recurse(|| self.match_pattern(form, binder)),
                    }
                }
            }
            _ => {}
        }
    }
}

/// `:keys`, `:a/keys`, `::syms`, `:strs`
pub(crate) fn is_list_of_names(keyword: &str) -> bool {
    matches!(split_name(keyword.trim_start_matches(':')).1, "keys" | "syms" | "strs")
}
