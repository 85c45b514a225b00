use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// A table of so many names grows fourfold, since moving them misses the cache.
const LARGE: usize = 4096;

/// Finds things by their names. It holds only their numbers and hashes, and so asks the caller to compare names.
#[derive(Default)]
pub struct NameTable {
    entries: HashTable<Entry>,
    hasher: RandomState,
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    number: u32,
}

/// The table takes a place from the low bits of a hash, and a tag from the high ones.
fn widened(hash: u32) -> u64 {
    u64::from(hash.wrapping_mul(0x9E37_79B9)) << 32 | u64::from(hash)
}

impl NameTable {
    /// Generated names come in runs such as `t100` to `t199`. Those get places near each other, so that a table which is
    /// larger than the cache misses it a few times for each run. Every other place stays free, for runs that overlap.
    #[inline]
    fn hash(&self, name: &[u8]) -> u32 {
        let (stem, place) = match *name {
            [ref stem @ .., tens @ b'0'..=b'9', last] => (stem, 10 * u32::from(tens) + u32::from(last)),
            [ref stem @ .., last] => (stem, last.into()),
            [] => (name, 0),
        };
        (self.hasher.hash_one(stem) as u32).wrapping_add(2 * place)
    }

    /// The number of the thing for which `has_name` holds.
    #[inline]
    pub fn find(&self, name: &[u8], has_name: impl Fn(u32) -> bool) -> Option<u32> {
        self.find_by(self.hash(name), has_name)
    }

    #[inline(always)]
    fn find_by(&self, hash: u32, has_name: impl Fn(u32) -> bool) -> Option<u32> {
        self.entries.find(widened(hash), |entry| entry.hash == hash && has_name(entry.number)).map(|entry| entry.number)
    }

    /// The same. If there is none, the name goes to `number`.
    #[inline(always)]
    pub fn find_or_add(&mut self, name: &[u8], has_name: impl Fn(u32) -> bool, number: u32) -> Option<u32> {
        let hash = self.hash(name);
        let found = self.find_by(hash, has_name);
        if found.is_none() {
            if self.entries.len() >= self.entries.capacity().max(LARGE) {
                self.reserve(3 * self.entries.len());
            }
            self.entries.insert_unique(widened(hash), Entry { hash, number }, |entry| widened(entry.hash));
        }
        found
    }

    /// Makes room for so many more.
    pub fn reserve(&mut self, names: usize) {
        self.entries.reserve(names, |entry| widened(entry.hash));
    }

    /// Forgets all names, in a time that follows their count even if there once were many more.
    pub fn clear(&mut self) {
        if self.entries.capacity() > 1024 + 16 * self.entries.len() {
            self.entries = HashTable::new();
        }
        self.entries.clear();
    }
}
