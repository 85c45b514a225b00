//! Lists, vectors, maps and sets.

use plaice_syntax::{Code, Diagnostic, Span};

use super::{Error, Read, Reader, handled, invalid};
use crate::grammar::{AUTO_RESOLVED, PLAIN};
use crate::literal::split_name;
use crate::parser::quoted;
use crate::value::first_repeat;
use crate::{Data, Kind, Name, Value};

/// What a key is in a map with this namespace, if it changes.
pub(crate) fn qualify(key: &str, namespace: &str) -> Option<String> {
    match split_name(key) {
        (None, name) => Some([namespace, "/", name].concat()),
        (Some("_"), name) => Some(name.into()),
        _ => None,
    }
}

impl<'t> Reader<'t, '_> {
    #[inline(never)]
    pub(super) fn collection(&mut self, node: u32, kind: Kind) -> Read<Value<'t>> {
        match kind {
            Kind::List => Ok(Data::List(self.items(node, |_| false)?.into()).into()),
            Kind::Vector => Ok(Data::Vector(self.items(node, |_| false)?.into()).into()),
            Kind::Map => self.map(node, None),
            _ => self.set(node),
        }
    }

    /// Makes a node the open collection, and returns the count of its children.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: u32) -> usize {
        self.context.floor = Some(self.unread.len());
        self.unread_children(node)
    }

    /// The values in a node. `is_key` says by its index whether one is compared with others.
    #[inline(always)]
    pub(super) fn items(&mut self, node: u32, is_key: impl Fn(usize) -> bool) -> Read<Vec<Value<'t>>> {
        let mut items = Vec::with_capacity(self.enter(node));
        let is_compared = self.context.is_compared;
        loop {
            if self.is_checking && !is_compared {
                self.context.is_compared = is_key(items.len());
                if !self.context.is_compared && self.skip_certain_value() {
                    items.push(Value::default());
                    continue;
                }
            }
            let Some(item) = self.next_value()? else { return Ok(items) };
            items.push(item);
        }
    }

    /// Passes over the next value, if it is certain to be there and to be right.
    pub(super) fn skip_certain_value(&mut self) -> bool {
        let is_certain = |&node: &u32| self.parser.tree.kind(node) != Kind::Discard && !self.has_doubt(node);
        let skips = !self.context.is_in_function
            && self.spliced.is_empty()
            && self.unread[self.context.floor.unwrap_or(0)..].last().is_some_and(is_certain);
        skips && self.unread.pop().is_some()
    }

    /// Whether the keys of a map or a set are still as the parser saw them, and so are distinct.
    fn has_distinct_keys(&self, node: u32) -> bool {
        let tree = &self.parser.tree;
        let may_shift =
            || self.has_doubt(node) && tree.children_reversed(node).any(|child| tree.kind(child) > Kind::Set);
        tree.flags(node) == PLAIN && self.options.postprocess.is_none() && !may_shift()
    }

    fn set(&mut self, node: u32) -> Read<Value<'t>> {
        let members = self.items(node, |_| true)?;
        if let Some(constructor) = &self.options.set {
            return handled(constructor(members), self.parser.tree.span(node));
        }
        if !self.has_distinct_keys(node) {
            self.refuse_repeats(members.len(), |index| &members[index], "the set has the member")?;
        }
        Ok(Data::Set(members.into()).into())
    }

    fn map(&mut self, node: u32, namespace: Option<&str>) -> Read<Value<'t>> {
        let (span, is_distinct) = (self.parser.tree.span(node), self.has_distinct_keys(node));
        let mut items = self.items(node, |index| index % 2 == 0 && !is_distinct)?;
        for (key, namespace) in items.iter_mut().step_by(2).map_while(|key| Some((key, namespace?))) {
            if let Data::Keyword(name) | Data::Symbol(name) = &mut key.data
                && let Some(qualified) = qualify(name, namespace)
            {
                // Clojure makes a new symbol, with no metadata.
                (*name, key.meta) = (Name(qualified.into()), None);
            }
        }
        if let Some(constructor) = &self.options.map {
            return handled(constructor(items), span);
        }
        if items.len() % 2 == 1 {
            let count = if items.len() == 1 { "1 form".into() } else { format!("{} forms", items.len()) };
            return Err(invalid(
                Span::new(span.start, span.start + 1),
                format!("a map needs a value for each key, and this one has {count}"),
            ));
        }
        if !is_distinct {
            self.refuse_repeats(items.len() / 2, |index| &items[2 * index], "the map has the key")?;
        }
        let (mut entries, mut items) = (Vec::with_capacity(items.len() / 2), items.into_iter());
        entries.extend(std::iter::from_fn(|| items.next().zip(items.next())));
        Ok(Data::Map(entries.into()).into())
    }

    pub(super) fn namespaced_map(&mut self, node: u32) -> Read<Value<'t>> {
        let (tree, text) = (&self.parser.tree, self.parser.text);
        let (map, head) = (node - 1, tree.first(node));
        let name = (head < tree.first(map)).then(|| &text[tree.span(head)]);
        let namespace = match name {
            Some(name) if tree.flags(node) != AUTO_RESOLVED => name.into(),
            alias => self.resolve_alias(alias, tree.span(node))?.into_owned(),
        };
        self.map(map, Some(&namespace))
    }

    fn refuse_repeats<'v>(&self, len: usize, key: impl Fn(usize) -> &'v Value<'v>, what: &str) -> Read<()> {
        let Some([first, second]) = first_repeat(len, &key).map(|pair| pair.map(|index| key(index).span)) else {
            return Ok(());
        };
        let spelling = quoted(self.parser.text.get(second.range()).unwrap_or_default());
        Err(Error::from(
            Diagnostic::new(Code::DuplicateKey, second, format!("{what} {spelling} twice"))
                .with_label(first, "first here"),
        ))
    }
}
