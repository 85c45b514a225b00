//! Values, as the reader makes them.

mod collections;
mod equality;
mod meta;
pub(crate) mod print;

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use bigdecimal::BigDecimal;
use chrono::{DateTime, Utc};
pub use collections::{Items, Map};
pub(crate) use equality::first_repeat;
pub(crate) use meta::Place;
pub use meta::{Location, LocationKeys, Meta};
use num_bigint::BigInt;
use num_rational::BigRational;
use plaice_syntax::{Span, recurse};
pub use print::Printer;
use uuid::Uuid;

use crate::literal::split_name;

/// A value with its metadata. It borrows from the text that it was read from.
///
/// Values compare and hash by their data alone, as in Clojure: `1` equals `1N`, a list equals a vector, and maps and sets
/// have no order. So that each equals itself, `##NaN` does, and regular expressions compare as text. `Display` prints it.
#[derive(Default)]
pub struct Value<'t> {
    /// What it is.
    pub data: Data<'t>,
    /// Its metadata, if it has any beside its location.
    pub meta: Option<Box<Meta<'t>>>,
    /// The text that it was read from. It is empty if the value was made in another way.
    pub span: Span,
    pub(crate) place: Place,
}

/// What a value is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Data<'t> {
    /// `nil`
    #[default]
    Nil,
    /// `true`
    Boolean(bool),
    /// `1`
    Integer(i64),
    /// `1N`, or an integer that is too large for 64 bits.
    BigInt(Box<BigInt>),
    /// `1/2`
    Ratio(Box<BigRational>),
    /// `1.5`, `##Inf`
    Float(f64),
    /// `1.5M`
    Decimal(Box<BigDecimal>),
    /// `\a`
    Character(char),
    /// `"a"`
    String(Cow<'t, str>),
    /// `:a/b`, without its colon.
    Keyword(Name<'t>),
    /// `a/b`
    Symbol(Name<'t>),
    /// `#"a+"`, as the text of its pattern.
    Regex(Cow<'t, str>),
    /// `#inst "2020-01-01"`
    Inst(DateTime<Utc>),
    /// `#uuid "…"`
    Uuid(Uuid),
    /// `(a b)`
    List(Items<'t>),
    /// `[a b]`
    Vector(Items<'t>),
    /// `#{a b}`, in source order.
    Set(Items<'t>),
    /// `{a b}`, in source order.
    Map(Map<'t>),
    /// `#tag form`, where nothing reads that tag.
    Tagged(Box<(Name<'t>, Value<'t>)>),
    /// `#?(…)` or `#?@(…)`, where those are preserved.
    Conditional {
        /// Its features and branches.
        forms: Items<'t>,
        /// Whether it has the `@`.
        is_splicing: bool,
    },
}

/// The text of a symbol or a keyword, with any namespace.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name<'t>(pub Cow<'t, str>);

impl Name<'_> {
    /// `a` in `a/b`.
    pub fn namespace(&self) -> Option<&str> {
        split_name(self).0
    }

    /// `b` in `a/b`.
    pub fn name(&self) -> &str {
        split_name(self).1
    }

    fn into_owned(self) -> Name<'static> {
        Name(self.0.into_owned().into())
    }
}

impl Deref for Name<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl<'t> From<Data<'t>> for Value<'t> {
    #[inline]
    fn from(data: Data<'t>) -> Self {
        Self { data, meta: None, span: Span::default(), place: Place::default() }
    }
}

impl<'t> Value<'t> {
    pub(crate) const NIL: Self = Self { data: Data::Nil, meta: None, span: Span::new(0, 0), place: Place::NONE };

    /// A value that has only the span of its text.
    pub(crate) fn at(data: Data<'t>, span: Span) -> Self {
        Self { span, ..data.into() }
    }

    /// Replaces a `nil`, with no call to drop it.
    #[inline(always)]
    pub(crate) fn fill(&mut self, data: Data<'t>) {
        debug_assert!(matches!(self.data, Data::Nil));
        std::mem::forget(std::mem::replace(&mut self.data, data));
    }

    /// A symbol.
    pub fn symbol(name: impl Into<Cow<'t, str>>) -> Self {
        Data::Symbol(Name(name.into())).into()
    }

    /// A keyword, from its text after the colon.
    pub fn keyword(name: impl Into<Cow<'t, str>>) -> Self {
        Data::Keyword(Name(name.into())).into()
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Data::List(items.into_iter().collect()).into()
    }

    /// The text of a symbol.
    pub fn as_symbol(&self) -> Option<&str> {
        if let Data::Symbol(name) = &self.data { Some(name) } else { None }
    }

    /// The text of a keyword, after its colon.
    pub fn as_keyword(&self) -> Option<&str> {
        if let Data::Keyword(name) = &self.data { Some(name) } else { None }
    }

    /// The value of a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Data::String(text) = &self.data { Some(text) } else { None }
    }

    /// The items of a list or a vector.
    pub fn as_sequence(&self) -> Option<&[Self]> {
        if let Data::List(items) | Data::Vector(items) = &self.data { Some(items) } else { None }
    }

    /// The entries of a map.
    pub fn as_map(&self) -> Option<&Map<'t>> {
        if let Data::Map(map) = &self.data { Some(map) } else { None }
    }

    /// The value of a keyword in a map. The keyword is given without its colon.
    pub fn get(&self, keyword: &str) -> Option<&Self> {
        self.as_map()?.get(&Value::keyword(keyword))
    }

    /// Whether Clojure lets it have metadata: whether it is a symbol or a collection.
    #[inline]
    pub fn takes_metadata(&self) -> bool {
        matches!(self.data, Data::Symbol(_) | Data::List(_) | Data::Vector(_) | Data::Set(_) | Data::Map(_))
    }

    /// The same value with its own copy of all text.
    pub fn into_owned(self) -> Value<'static> {
        let text = |text: Cow<'t, str>| Cow::Owned(text.into_owned());
        let items = |items: Items<'t>| items.into_iter().map(Self::into_owned).collect();
        recurse(|| Value {
            data: match self.data {
                Data::Nil => Data::Nil,
                Data::Boolean(value) => Data::Boolean(value),
                Data::Integer(value) => Data::Integer(value),
                Data::BigInt(value) => Data::BigInt(value),
                Data::Ratio(value) => Data::Ratio(value),
                Data::Float(value) => Data::Float(value),
                Data::Decimal(value) => Data::Decimal(value),
                Data::Character(value) => Data::Character(value),
                Data::String(value) => Data::String(text(value)),
                Data::Keyword(name) => Data::Keyword(name.into_owned()),
                Data::Symbol(name) => Data::Symbol(name.into_owned()),
                Data::Regex(pattern) => Data::Regex(text(pattern)),
                Data::Inst(value) => Data::Inst(value),
                Data::Uuid(value) => Data::Uuid(value),
                Data::List(list) => Data::List(items(list)),
                Data::Vector(vector) => Data::Vector(items(vector)),
                Data::Set(set) => Data::Set(items(set)),
                Data::Map(map) => Data::Map(map.into_owned()),
                Data::Tagged(tagged) => Data::Tagged(Box::new((tagged.0.into_owned(), tagged.1.into_owned()))),
                Data::Conditional { forms, is_splicing } => Data::Conditional { forms: items(forms), is_splicing },
            },
            meta: self.meta.map(|meta| Box::new(meta.into_owned())),
            span: self.span,
            place: self.place,
        })
    }
}

impl Clone for Value<'_> {
    fn clone(&self) -> Self {
        recurse(|| Self { data: self.data.clone(), meta: self.meta.clone(), ..*self })
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer::default().to_string(self))
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer { metadata: true, ..Printer::default() }.to_string(self))
    }
}
