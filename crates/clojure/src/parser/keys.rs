//! Showing from their spelling alone that the keys of a map, or the members of a set, are distinct.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use plaice_syntax::{Span, TreeBuilder};

use super::Parser;
use crate::{Clojure, Kind};

const SLOT_BITS: u32 = 10;

#[derive(Default)]
pub(super) struct Keys {
    /// For each quick hash, the latest collection that had a key with it.
    stamps: Vec<u32>,
    stamp: u32,
    /// For the collections in which two quick hashes meet.
    exact: HashTable<Span>,
    hasher: RandomState,
}

/// Calls `each` with the keys of the newest node, the last first. Returns whether all are atoms with one spelling, all
/// have a value if they need one, and `each` held for all.
#[inline(always)]
fn all_keys(tree: &TreeBuilder<Clojure>, is_map: bool, mut each: impl FnMut(Span) -> bool) -> bool {
    let (first, mut after) = (tree.first(tree.last()), tree.last());
    while after > first {
        if is_map {
            // A prefix before a conditional can take the next form instead, but then the reader looks at the map anyway.
            if matches!(tree.kind(after - 1), Kind::Discard | Kind::Conditional) || tree.first(after - 1) == first {
                return false;
            }
            after = tree.first(after - 1);
        }
        after -= 1;
        if tree.kind(after) > Kind::String || tree.flags(after) != 0 || !each(tree.span(after)) {
            return false;
        }
    }
    true
}

/// A slot for a key, by its length and its last eight bytes.
#[inline(always)]
fn quick_hash(text: &[u8], key: Span) -> usize {
    let tail = text[..key.end as usize]
        .last_chunk()
        .map_or_else(|| near_the_start(text, key), |tail| u64::from_le_bytes(*tail));
    let own = tail >> (64 - 8 * key.len().min(8));
    ((own ^ u64::from(key.len())).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOT_BITS)) as usize
}

#[cold]
fn near_the_start(text: &[u8], key: Span) -> u64 {
    text[key.range()].iter().fold(0, |tail, &byte| tail >> 8 | u64::from(byte) << 56)
}

impl Parser<'_> {
    /// Whether the newest node is a plain map or set.
    #[inline(always)]
    pub(super) fn has_plain_keys(&mut self, is_map: bool) -> bool {
        let (tree, text) = (&self.tree, self.text.as_bytes());
        // In `#:a{:b 1 :a/b 2}`, two spellings are one key.
        if self.top().kind == Kind::NamespacedMap && !all_keys(tree, is_map, |key| !text[key.range()].contains(&b'/')) {
            return false;
        }
        let Keys { stamps, stamp, exact, hasher } = &mut self.scratch.keys;
        stamps.resize(1 << SLOT_BITS, 0);
        *stamp = stamp.wrapping_add(1);
        let (stamps, stamp) = (&mut stamps[..1 << SLOT_BITS], *stamp);
        all_keys(tree, is_map, |key| std::mem::replace(&mut stamps[quick_hash(text, key)], stamp) != stamp) || {
            let hash = |key: &Span| hasher.hash_one(&text[key.range()]);
            let are_distinct = all_keys(tree, is_map, |key| {
                let is_new = exact.find(hash(&key), |other| text[other.range()] == text[key.range()]).is_none();
                exact.insert_unique(hash(&key), key, hash);
                is_new
            });
            // Clearing takes time by the capacity.
            exact.clear();
            exact.shrink_to(200, hash);
            are_distinct
        }
    }
}
