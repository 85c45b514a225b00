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

/// Whether a key is that of a short spelling in ASCII with no `\` and no `#`. It tests all bytes at once.
#[inline(always)]
fn is_plain(key: u128) -> bool {
    const ONES: u128 = u128::MAX / 0xFF;
    let borrows = |byte: u8| (key ^ (ONES * u128::from(byte))).wrapping_sub(ONES);
    key != 0 && (key | borrows(b'\\') | borrows(b'#')) & (ONES * 0x80) == 0
}

/// The names of one file.
#[derive(Default)]
pub struct Names {
    /// Each name in the order of arrival: its bytes if it has up to 16, or else 0.
    keys: Vec<u128>,
    /// Indices into `keys`. With so small an entry, the table of a huge file still fits the cache.
    short: HashTable<u32>,
    /// The other names, with their places in `long_text`.
    long: HashTable<(Span, Name)>,
    long_text: String,
    hasher: RandomState,
    /// Each spelling takes so many numbers.
    namespaces: u32,
}

impl Names {
    /// The number of the name that is spelled at `span` in `text`. When a spelling is new, `canonical` may be asked what
    /// name it means. One in ASCII with no `\` and no `#` must mean itself.
    #[inline(always)]
    pub fn intern<'t>(&mut self, text: &'t str, span: Span, canonical: impl FnOnce(&'t str) -> Cow<'t, str>) -> Name {
        let key = pack16(text.as_bytes(), span);
        let hash = self.hasher.hash_one(key);
        match self.short.find(hash, |&index| self.keys[index as usize] == key) {
            Some(&index) => self.name(index),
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
        let next = self.keys.len() as u32;
        if !is_plain(key)
            && let canonical = canonical(spelling)
            && !std::ptr::eq(&*canonical, spelling)
            && canonical != spelling
        {
            return self.intern_text(&canonical);
        }
        if key == 0 {
            return self.intern_long(spelling, self.name(next));
        }
        self.keys.push(key);
        self.short.insert_unique(hash, next, |&index| self.hasher.hash_one(self.keys[index as usize]));
        self.name(next)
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
            self.keys.push(0);
            self.long_text.push_str(name);
        }
        number
    }

    #[inline(always)]
    fn name(&self, index: u32) -> Name {
        Name(1 + index * self.namespaces)
    }

    /// One more than the highest number.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.name(self.keys.len() as u32).index()
    }

    pub(crate) fn clear(&mut self, namespaces: usize) {
        self.namespaces = namespaces as u32;
        self.keys.clear();
        self.short.clear();
        self.long.clear();
        self.long_text.clear();
    }
}
