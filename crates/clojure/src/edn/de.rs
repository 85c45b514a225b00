//! Deserializing straight from the checked tree.

use std::borrow::Cow;

use bigdecimal::ToPrimitive;
use plaice_syntax::stream::Cutter;
use plaice_syntax::{Code, Parse, Span, TreeBuilder, check_size, recurse};
use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{self, DeserializeSeed, Error as _, IntoDeserializer, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use crate::parser::Scratch;
use crate::reader::{self, Positions, check_namespace, qualify};
use crate::{Clojure, Data, Error, Field, Kind, Name, Syntax};

type Result<T> = std::result::Result<T, Error>;

/// Reads a text that holds one form. Strings without escapes, keywords and symbols can be borrowed from it.
pub fn from_str<'de, T: Deserialize<'de>>(text: &'de str) -> Result<T> {
    let read = || {
        check_size(text.len() as u64)?;
        let mut tree = TreeBuilder::default();
        Clojure::parse(text.into(), Cutter::NONE, Syntax::Edn.into(), &mut Scratch::default(), &mut tree);
        if !tree.errors.is_empty() {
            return Err(tree.errors.swap_remove(0).into());
        }
        let mut document = Document { text, tree: &tree, unread: Vec::new() };
        document.unread_forms(0..tree.last());
        match document.unread[..] {
            [node] => document.read(node, None, std::marker::PhantomData),
            [] => Err(Error::new(
                Code::UnexpectedToken,
                (text.len()..text.len()).into(),
                "expected a form, found the end of the text",
            )),
            [.., second, _] => {
                Err(Error::new(Code::UnexpectedToken, tree.span(second), "expected the end of the text after one form"))
            }
        }
    };
    read().map_err(|error: Error| error.locate(text, &mut Positions::after(None)))
}

struct Document<'de, 'a> {
    text: &'de str,
    tree: &'a TreeBuilder<Clojure>,
    /// The forms that are yet to be read of the open collections, the next last.
    unread: Vec<u32>,
}

impl<'de> Document<'de, '_> {
    #[inline(always)]
    fn unread_forms(&mut self, nodes: std::ops::Range<u32>) {
        let tree = self.tree;
        self.unread.extend(tree.roots(nodes).filter(|&node| tree.kind(node) != Kind::Discard));
    }

    /// `namespace` is that of the map in which the node is a key.
    #[inline(always)]
    fn read<T: DeserializeSeed<'de>>(&mut self, node: u32, namespace: Option<&'de str>, seed: T) -> Result<T::Value> {
        let tree = self.tree;
        seed.deserialize(Form { document: self, node, namespace }).map_err(|error| error.or_at(tree.span(node)))
    }

    /// The text of the tag or the namespace in a node.
    fn head(&self, node: u32) -> &'de str {
        let mut head =
            self.tree.children_reversed(node).find(|&child| self.tree.field(child) == Field::Head).unwrap_or(node);
        while self.tree.kind(head) == Kind::Meta {
            head -= 1;
        }
        &self.text[self.tree.span(head)]
    }
}

struct Form<'de, 'a, 'd> {
    document: &'d mut Document<'de, 'a>,
    node: u32,
    namespace: Option<&'de str>,
}

impl<'de, 'a, 'd> Form<'de, 'a, 'd> {
    /// Moves on to what metadata, and on request tags, stand before. Returns its kind.
    #[inline(always)]
    fn unwrap(&mut self, passes_tags: bool) -> Kind {
        loop {
            match self.document.tree.kind(self.node) {
                Kind::Meta => self.node -= 1,
                Kind::Tagged if passes_tags => self.node -= 1,
                kind => return kind,
            }
        }
    }

    #[inline(always)]
    fn span(&self) -> Span {
        self.document.tree.span(self.node)
    }

    #[inline(always)]
    fn data(&self, kind: Kind) -> Result<Data<'de>> {
        reader::data(kind, self.document.tree.flags(self.node), self.span(), &self.document.text[self.span()], true)
    }

    /// Lets a visitor take the forms of a collection, and sees that it leaves none.
    fn visit<T>(self, kind: Kind, visit: impl FnOnce(&mut Forms<'de, 'a, 'd>) -> Result<T>) -> Result<T> {
        let Self { document, node, .. } = self;
        let (namespace, node) =
            if kind == Kind::NamespacedMap { (Some(document.head(node)), node - 1) } else { (None, node) };
        check_namespace(namespace.unwrap_or_default(), document.tree.span(node))?;
        let floor = document.unread.len();
        document.unread_forms(document.tree.first(node)..node);
        let mut forms = Forms { document, floor, namespace };
        let value = recurse(|| visit(&mut forms));
        let extra = forms.next().map(|extra| forms.document.tree.span(extra));
        forms.document.unread.truncate(floor);
        extra
            .filter(|_| value.is_ok())
            .map_or(value, |extra| Err(Error::custom("the type has no room for this form").or_at(extra)))
    }

    #[inline(always)]
    fn atom<V: Visitor<'de>>(self, kind: Kind, visitor: V) -> Result<V::Value> {
        let text = match self.data(kind)? {
            Data::Keyword(Name(name)) | Data::Symbol(Name(name)) => {
                match self.namespace.and_then(|namespace| qualify(&name, namespace)) {
                    Some(qualified) => qualified.into(),
                    None => name,
                }
            }
            Data::String(text) => text,
            Data::Integer(value) => return visitor.visit_i64(value),
            Data::Float(value) => return visitor.visit_f64(value),
            Data::Boolean(value) => return visitor.visit_bool(value),
            Data::Nil => return visitor.visit_unit(),
            Data::Character(c) => return visitor.visit_char(c),
            Data::BigInt(value) => match (value.to_i64(), value.to_u64(), value.to_i128(), value.to_u128()) {
                (Some(value), ..) => return visitor.visit_i64(value),
                (_, Some(value), ..) => return visitor.visit_u64(value),
                (.., Some(value), _) => return visitor.visit_i128(value),
                (.., Some(value)) => return visitor.visit_u128(value),
                _ => value.to_string().into(),
            },
            _ => self.document.text[self.span()].trim_end_matches('M').into(),
        };
        match text {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }
}

impl<'de> de::Deserializer<'de> for Form<'de, '_, '_> {
    type Error = Error;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        match self.unwrap(true) {
            kind @ (Kind::List | Kind::Vector | Kind::Set) => self.visit(kind, |forms| visitor.visit_seq(forms)),
            kind @ (Kind::Map | Kind::NamespacedMap) => self.visit(kind, |forms| visitor.visit_map(forms)),
            kind => self.atom(kind, visitor),
        }
    }

    #[inline]
    fn deserialize_identifier<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        match self.unwrap(true) {
            Kind::Keyword if self.namespace.is_none() => {
                visitor.visit_borrowed_str(&self.document.text[self.span()][1..])
            }
            // serde would take a number for the index of a field.
            Kind::Integer => visitor.visit_borrowed_str(&self.document.text[self.span()]),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        let kind = self.unwrap(true);
        let nearest = match Some(kind)
            .filter(|kind| matches!(kind, Kind::Integer | Kind::Decimal | Kind::Ratio))
            .map(|kind| self.data(kind))
            .transpose()?
        {
            Some(Data::BigInt(value)) => value.to_f64(),
            Some(Data::Ratio(value)) => value.to_f64(),
            Some(Data::Decimal(_)) => self.document.text[self.span()].trim_end_matches('M').parse().ok(),
            _ => None,
        };
        match nearest {
            Some(value) => visitor.visit_f64(value),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_f64(visitor)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        if self.unwrap(false) == Kind::Nil { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        mut self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.unwrap(false) {
            Kind::Tagged => {
                let entry = TaggedEntry { tag: Some(self.document.head(self.node)), form: self };
                recurse(|| visitor.visit_enum(MapAccessDeserializer::new(entry)))
            }
            kind @ (Kind::Map | Kind::NamespacedMap) => {
                self.visit(kind, |forms| visitor.visit_enum(MapAccessDeserializer::new(forms)))
            }
            kind @ (Kind::Keyword | Kind::Symbol | Kind::String) => match self.data(kind)? {
                Data::Keyword(Name(name)) | Data::Symbol(Name(name)) | Data::String(name) => {
                    let qualified =
                        self.namespace.filter(|_| kind != Kind::String).and_then(|namespace| qualify(&name, namespace));
                    visitor.visit_enum(qualified.map_or(name, Cow::Owned).into_deserializer())
                }
                _ => self.deserialize_any(visitor),
            },
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct
    }
}

/// The forms of an open collection.
struct Forms<'de, 'a, 'd> {
    document: &'d mut Document<'de, 'a>,
    /// How many of the unread forms are outside it.
    floor: usize,
    namespace: Option<&'de str>,
}

impl Forms<'_, '_, '_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.document.unread.len() - self.floor
    }

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.len() > 0 { self.document.unread.pop() } else { None }
    }
}

impl<'de> de::SeqAccess<'de> for Forms<'de, '_, '_> {
    type Error = Error;

    #[inline]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        self.next().map(|node| self.document.read(node, None, seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.len())
    }
}

impl<'de> de::MapAccess<'de> for Forms<'de, '_, '_> {
    type Error = Error;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.next().map(|node| self.document.read(node, self.namespace, seed)).transpose()
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let node = self.next().ok_or_else(|| Error::custom("a value is asked for before its key"))?;
        self.document.read(node, None, seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.len() / 2)
    }
}

/// `#variant value`, as a map of one entry.
struct TaggedEntry<'de, 'a, 'd> {
    tag: Option<&'de str>,
    form: Form<'de, 'a, 'd>,
}

impl<'de> de::MapAccess<'de> for TaggedEntry<'de, '_, '_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.tag.take().map(|tag| seed.deserialize(BorrowedStrDeserializer::new(tag))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        self.form.document.read(self.form.node - 1, None, seed)
    }
}
