//! Vectors of values that can be dropped at any depth.

use std::ops::{Deref, DerefMut};

use plaice_syntax::recurse;

use super::Value;

macro_rules! collection {
    ($(#[$doc:meta])* $name:ident of $item:ty) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        pub struct $name<'t>(Vec<$item>);

        impl<'t> Deref for $name<'t> {
            type Target = Vec<$item>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl DerefMut for $name<'_> {
            #[inline]
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        impl<'t> From<Vec<$item>> for $name<'t> {
            #[inline]
            fn from(items: Vec<$item>) -> Self {
                Self(items)
            }
        }

        impl<'t> FromIterator<$item> for $name<'t> {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                Self(items.into_iter().collect())
            }
        }

        impl<'t> IntoIterator for $name<'t> {
            type Item = $item;
            type IntoIter = std::vec::IntoIter<$item>;

            fn into_iter(mut self) -> Self::IntoIter {
                std::mem::take(&mut self.0).into_iter()
            }
        }

        impl<'a, 't> IntoIterator for &'a $name<'t> {
            type Item = &'a $item;
            type IntoIter = std::slice::Iter<'a, $item>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }

        impl Drop for $name<'_> {
            #[inline]
            fn drop(&mut self) {
                if !self.0.is_empty() {
                    recurse(|| self.0.clear());
                }
            }
        }
    };
}

collection! {
    /// The items of a list, a vector or a set. It dereferences to a `Vec`.
    Items of Value<'t>
}

collection! {
    /// The entries of a map. It dereferences to a `Vec`. For many look-ups in a large one, collect it into a `HashMap`.
    Map of (Value<'t>, Value<'t>)
}

impl<'t> Map<'t> {
    /// The value of a key, which is searched for entry by entry.
    pub fn get(&self, key: &Value<'_>) -> Option<&Value<'t>> {
        self.iter().find(|entry| entry.0.data == key.data).map(|entry| &entry.1)
    }

    /// Adds the entries of another map, whose values replace those of equal keys.
    pub fn merge(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
            return;
        }
        let index = super::equality::Index::new(other.len(), |entry| &other[entry].0);
        let replaced: Vec<_> = self.iter().map(|entry| index.find(&entry.0)).collect();
        drop(index);
        let mut new: Vec<_> = other.into_iter().map(Some).collect();
        for (entry, replacement) in self.iter_mut().zip(replaced) {
            if let Some(replacement) = replacement.and_then(|index| new[index].take()) {
                entry.1 = replacement.1;
            }
        }
        self.extend(new.into_iter().flatten());
    }

    pub(super) fn into_owned(self) -> Map<'static> {
        self.into_iter().map(|(key, value)| (key.into_owned(), value.into_owned())).collect()
    }
}
