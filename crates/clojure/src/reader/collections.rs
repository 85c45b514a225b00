//! Lists, vectors, maps and sets.

use plaice_syntax::{Code, Diagnostic, Span, quoted};

use super::{Error, Read, Reader, handled, invalid};
use crate::grammar::{AUTO_RESOLVED, PLAIN};
use crate::literal::split_name;
use crate::value::{Place, first_repeat};
use crate::{Data, Items, Kind, Map, Name, Value};

/// Refuses a namespace that is too long to be copied into any number of names.
pub(crate) fn check_namespace(namespace: &str, span: Span) -> Read<()> {
    const MAX_LENGTH: usize = 1000;
    if namespace.len() > MAX_LENGTH {
        return Err(Error::new(Code::TooCostly, span, format!("the namespace has more than {MAX_LENGTH} bytes")));
    }
    Ok(())
}

/// What a key is in a map with this namespace, if it changes.
pub(crate) fn qualify(key: &str, namespace: &str) -> Option<String> {
    match split_name(key) {
        (None, name) => Some([namespace, "/", name].concat()),
        (Some("_"), name) => Some(name.into()),
        _ => None,
    }
}

/// Which items of a collection are compared with each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keys {
    None,
    Even,
    All,
}

impl<'t> Reader<'t, '_> {
    #[inline(never)]
    pub(super) fn collection(&mut self, node: u32, kind: Kind, slot: &mut Value<'t>) -> Read<()> {
        match kind {
            Kind::List => slot.fill(Data::List(Items::default())),
            Kind::Vector => slot.fill(Data::Vector(Items::default())),
            Kind::Map => return self.map(node, None, slot),
            _ => return self.set(node, slot),
        }
        let (Data::List(items) | Data::Vector(items)) = &mut slot.data else { unreachable!("it has just been filled") };
        self.items(node, Keys::None, items)
    }

    /// Makes a node the open collection, and returns the count of its children.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: u32) -> usize {
        self.floor = self.unread.len();
        self.unread_children(node)
    }

    /// Puts the values in a node into a vector that has no capacity yet.
    #[inline(always)]
    pub(super) fn items(&mut self, node: u32, keys: Keys, items: &mut Vec<Value<'t>>) -> Read<()> {
        let (floor, is_compared) = (self.unread.len(), self.context.is_compared);
        std::mem::forget(std::mem::replace(items, Vec::with_capacity(self.enter(node))));
        while self.unread.len() > floor || !self.spliced.is_empty() {
            let index = items.len();
            // A `push` would write it to the stack first.
            items.extend(std::iter::once_with(|| Value::NIL));
            if self.is_checking && !is_compared {
                self.context.is_compared = keys == Keys::All || (keys == Keys::Even && index.is_multiple_of(2));
                if !self.context.is_compared && self.skip_certain_value() {
                    continue;
                }
            }
            if !self.read_into(&mut items[index])? {
                items.pop();
            }
        }
        Ok(())
    }

    /// The values in a node whose kind is rare.
    #[inline(never)]
    pub(super) fn forms(&mut self, node: u32, keys: Keys) -> Read<Vec<Value<'t>>> {
        let mut items = Vec::new();
        self.items(node, keys, &mut items).map(|()| items)
    }

    /// Passes over the next value, if it is certain to be there and to be right.
    pub(super) fn skip_certain_value(&mut self) -> bool {
        let is_certain = |&node: &u32| self.parser.tree.kind(node) != Kind::Discard && !self.has_doubt(node);
        let skips = !self.context.is_in_function
            && self.spliced.is_empty()
            && self.unread[self.floor..].last().is_some_and(is_certain);
        skips && self.unread.pop().is_some()
    }

    /// Whether the keys of a map or a set are still as the parser saw them, and so are distinct.
    fn has_distinct_keys(&self, node: u32) -> bool {
        let tree = &self.parser.tree;
        let may_shift =
            || self.has_doubt(node) && tree.children_reversed(node).any(|child| tree.kind(child) > Kind::Set);
        tree.flags(node) == PLAIN && self.options.postprocess.is_none() && !may_shift()
    }

    fn set(&mut self, node: u32, slot: &mut Value<'t>) -> Read<()> {
        let members = self.forms(node, Keys::All)?;
        if let Some(constructor) = &self.options.set {
            return handled(constructor(members), self.parser.tree.span(node)).map(|value| *slot = value);
        }
        if !self.has_distinct_keys(node) {
            self.refuse_repeats(members.len(), |index| &members[index], "the set has the member")?;
        }
        slot.fill(Data::Set(members.into()));
        Ok(())
    }

    #[inline(never)]
    fn map(&mut self, node: u32, namespace: Option<&str>, slot: &mut Value<'t>) -> Read<()> {
        let (span, is_distinct) = (self.parser.tree.span(node), self.has_distinct_keys(node));
        let mut items = Vec::new();
        self.items(node, if is_distinct { Keys::None } else { Keys::Even }, &mut items)?;
        for (key, namespace) in items.iter_mut().step_by(2).map_while(|key| Some((key, namespace?))) {
            if let Data::Keyword(name) | Data::Symbol(name) = &mut key.data
                && let Some(qualified) = qualify(name, namespace)
            {
                // Clojure makes a new symbol, with no metadata.
                (*name, key.meta, key.place) = (Name(qualified.into()), None, Place::default());
            }
        }
        if let Some(constructor) = &self.options.map {
            return handled(constructor(items), span).map(|value| *slot = value);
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
        slot.fill(Data::Map(Map(items.into())));
        Ok(())
    }

    pub(super) fn namespaced_map(&mut self, node: u32) -> Read<Value<'t>> {
        let (tree, text) = (&self.parser.tree, self.parser.text);
        let (map, head) = (node - 1, tree.first(node));
        let name = (head < tree.first(map)).then(|| &text[tree.span(head)]);
        let namespace = match name {
            Some(name) if tree.flags(node) != AUTO_RESOLVED => name.into(),
            alias => self.resolve_alias(alias, tree.span(node))?.into_owned(),
        };
        check_namespace(&namespace, tree.span(node))?;
        let mut value = Value::default();
        self.map(map, Some(&namespace), &mut value).map(|()| value)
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
