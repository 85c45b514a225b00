//! The items of collections.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use plaice_syntax::recurse;

use super::equality::Index;
use super::{Data, Name, Value};

/// The items of a list, a vector or a set. It dereferences to a `Vec`, and can be dropped at any depth.
#[derive(Clone, Debug, Default)]
pub struct Items<'t>(Vec<Value<'t>>);

impl<'t> Deref for Items<'t> {
    type Target = Vec<Value<'t>>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Items<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<'t> From<Vec<Value<'t>>> for Items<'t> {
    #[inline]
    fn from(items: Vec<Value<'t>>) -> Self {
        Self(items)
    }
}

impl<'t> FromIterator<Value<'t>> for Items<'t> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Value<'t>>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<'t> IntoIterator for Items<'t> {
    type Item = Value<'t>;
    type IntoIter = std::vec::IntoIter<Value<'t>>;

    fn into_iter(mut self) -> Self::IntoIter {
        std::mem::take(&mut self.0).into_iter()
    }
}

impl<'a, 't> IntoIterator for &'a Items<'t> {
    type Item = &'a Value<'t>;
    type IntoIter = std::slice::Iter<'a, Value<'t>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl Drop for Items<'_> {
    #[inline]
    fn drop(&mut self) {
        recurse(|| {
            // Most items own nothing, and one test of that is quicker than dropping them. The allocator prefers the newest first.
            while let Some(item) = self.0.pop() {
                let is_borrowed =
                    matches!(item.data, Data::Symbol(Name(Cow::Borrowed(_))) | Data::Keyword(Name(Cow::Borrowed(_))));
                match item.data {
                    _ if is_borrowed & item.meta.is_none() => std::mem::forget(item),
                    Data::List(items) | Data::Vector(items) => drop(items),
                    _ => {}
                }
            }
        });
    }
}

/// The entries of a map. It dereferences to a slice of `[key, value]`. For many look-ups in a large one, collect
/// [`Map::into_entries`] into a `HashMap`.
#[derive(Clone, Debug, Default)]
pub struct Map<'t>(pub(crate) Items<'t>);

impl<'t> Deref for Map<'t> {
    type Target = [[Value<'t>; 2]];

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.0.as_chunks().0
    }
}

impl DerefMut for Map<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0.as_chunks_mut().0
    }
}

/// The keys must be distinct.
impl<'t> FromIterator<(Value<'t>, Value<'t>)> for Map<'t> {
    fn from_iter<I: IntoIterator<Item = (Value<'t>, Value<'t>)>>(entries: I) -> Self {
        Self(entries.into_iter().flat_map(<[_; 2]>::from).collect())
    }
}

impl<'t> Map<'t> {
    /// The value of a key, which is searched for entry by entry.
    pub fn get(&self, key: &Value<'_>) -> Option<&Value<'t>> {
        self.iter().find(|[other, _]| other == key).map(|[_, value]| value)
    }

    /// Its keys with their values.
    pub fn into_entries(self) -> impl Iterator<Item = (Value<'t>, Value<'t>)> {
        let mut items = self.0.into_iter();
        std::iter::from_fn(move || items.next().zip(items.next()))
    }

    /// Adds the entries of another map, whose values replace those of equal keys.
    pub fn merge(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
            return;
        }
        let mut replaced = vec![None; other.len()];
        let index = Index::new(other.len(), |entry| &other[entry][0]);
        for (own, entry) in self.iter().enumerate().filter_map(|(own, [key, _])| Some((own, index.find(key)?))) {
            replaced[entry] = Some(own);
        }
        drop(index);
        for ((key, value), own) in other.into_entries().zip(replaced) {
            match own {
                Some(own) => self[own][1] = value,
                None => self.0.extend([key, value]),
            }
        }
    }

    pub(super) fn into_owned(self) -> Map<'static> {
        Map(self.0.into_iter().map(Value::into_owned).collect())
    }
}
