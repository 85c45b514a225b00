//! Names as small integers.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use plaice_syntax::Span;
use plaice_syntax::words::pack16;

/// A name's number in one file. Equal names have equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub(crate) u32);

impl Name {
    /// The name under which the resolver tracks boundaries. No text has it.
    pub(crate) const BOUNDARY: Self = Self(0);

    /// The same spelling in another namespace, counted from 0. The language declares how many it has.
    #[inline(always)]
    pub fn in_namespace(self, namespace: u32) -> Self {
        Self(self.0 + namespace)
    }

    /// The reverse of [`Name::in_namespace`].
    pub fn out_of_namespace(self, namespace: u32) -> Self {
        Self(self.0 - namespace)
    }

    /// The number, for side tables.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The names of one file.
#[derive(Default)]
pub struct Names {
    /// Names of up to 16 bytes, which are their own keys.
    short: HashTable<(u128, Name)>,
    /// The others, with their places in `long_text`.
    long: HashTable<(Span, Name)>,
    long_text: String,
    hasher: RandomState,
    /// Each spelling takes so many numbers.
    namespaces: usize,
}

impl Names {
    /// The number of the name that is spelled at `span` in `text`. When a spelling is new, `canonical` is asked what
    /// name it means.
    #[inline(always)]
    pub fn intern<'t>(&mut self, text: &'t str, span: Span, canonical: impl FnOnce(&'t str) -> Cow<'t, str>) -> Name {
        let key = pack16(text.as_bytes(), span);
        let hash = self.hasher.hash_one(key);
        match self.short.find(hash, |&(other, _)| other == key) {
            Some(&(_, name)) => name,
            None => self.intern_new(key, hash, &text[span], canonical),
        }
    }

    #[inline(never)]
    fn intern_new<'t>(
        &mut self,
        key: u128,
        hash: u64,
        spelling: &'t str,
        canonical: impl FnOnce(&'t str) -> Cow<'t, str>,
    ) -> Name {
        let next = Name(self.count() as u32);
        let canonical = canonical(spelling);
        if !std::ptr::eq(&*canonical, spelling) && canonical != spelling {
            return self.intern_text(&canonical);
        }
        if key == 0 {
            return self.intern_long(spelling, next);
        }
        self.short.insert_unique(hash, (key, next), |&(key, _)| self.hasher.hash_one(key));
        next
    }

    /// The number of a name in its canonical form.
    pub fn intern_text(&mut self, name: &str) -> Name {
        self.intern(name, (0..name.len()).into(), Cow::Borrowed)
    }

    #[inline(never)]
    fn intern_long(&mut self, name: &str, next: Name) -> Name {
        let (hasher, text) = (&self.hasher, self.long_text.as_str());
        let hash = hasher.hash_one(name);
        let entry = self.long.entry(hash, |&(span, _)| &text[span] == name, |&(span, _)| hasher.hash_one(&text[span]));
        let (_, number) = *entry.or_insert(((text.len()..text.len() + name.len()).into(), next)).get();
        if number == next {
            self.long_text.push_str(name);
        }
        number
    }

    /// One more than the highest number.
    #[inline(always)]
    pub fn count(&self) -> usize {
        1 + (self.short.len() + self.long.len()) * self.namespaces
    }

    pub(crate) fn clear(&mut self, namespaces: usize) {
        self.namespaces = namespaces;
        self.short.clear();
        self.long.clear();
        self.long_text.clear();
    }
}
