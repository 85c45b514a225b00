use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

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

/// The table takes bits from both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl NameTable {
    /// The number of the thing for which `has_name` holds.
    #[inline]
    pub fn find(&self, name: impl Hash, has_name: impl Fn(u32) -> bool) -> Option<u32> {
        let hash = self.hasher.hash_one(name) as u32;
        self.entries.find(widened(hash), |entry| entry.hash == hash && has_name(entry.number)).map(|entry| entry.number)
    }

    /// The same. If there is none, the name goes to `number`.
    #[inline]
    pub fn find_or_add(&mut self, name: impl Hash, has_name: impl Fn(u32) -> bool, number: u32) -> Option<u32> {
        let hash = self.hasher.hash_one(name) as u32;
        let found = self.entries.find(widened(hash), |entry| entry.hash == hash && has_name(entry.number));
        let found = found.map(|entry| entry.number);
        if found.is_none() {
            self.entries.insert_unique(widened(hash), Entry { hash, number }, |entry| widened(entry.hash));
        }
        found
    }

    /// Forgets all names, in a time that follows their count even if there once were many more.
    pub fn clear(&mut self) {
        if self.entries.capacity() > 1024 + 16 * self.entries.len() {
            self.entries = HashTable::new();
        }
        self.entries.clear();
    }
}
