//! Short words as integers, so that looking one up takes no loop and no branch on its letters.

use crate::Span;
use crate::scan::ByteSet;

/// The `N` bytes from `start` on, with zeros for those past the end of the text.
#[inline(always)]
fn load<const N: usize>(text: &[u8], start: u32) -> [u8; N] {
    #[cold]
    fn near_the_end<const N: usize>(tail: &[u8]) -> [u8; N] {
        std::array::from_fn(|index| tail.get(index).copied().unwrap_or(0))
    }
    let start = start as usize;
    match text.get(start..start + N) {
        Some(bytes) => bytes.try_into().expect("the slice has N bytes"),
        None => near_the_end(&text[start..]),
    }
}

/// For each length up to `N`, a mask that keeps so many bytes. The entry after those keeps none.
const fn masks<const N: usize, const ENTRIES: usize>() -> [[u8; N]; ENTRIES] {
    let mut masks = [[0; N]; ENTRIES];
    let mut cell = 0;
    while cell < (N + 1) * N {
        if cell % N < cell / N {
            masks[cell / N][cell % N] = 0xFF;
        }
        cell += 1;
    }
    masks
}

/// The word at `span` as an integer, or 0 if it has more than 16 bytes.
#[inline(always)]
pub fn pack16(text: &[u8], span: Span) -> u128 {
    const MASKS: &[[u8; 16]; 18] = &masks();
    u128::from_le_bytes(load(text, span.start)) & u128::from_le_bytes(MASKS[span.len().min(17) as usize])
}

/// The first eight bytes of the word at `span` as an integer, with zeros for those that it lacks.
#[inline(always)]
pub fn pack8(text: &[u8], span: Span) -> u64 {
    u64::from_le_bytes(load(text, span.start)) & !u64::MAX.unbounded_shl(8 * span.len().min(8))
}

/// The longest word that a [`WordTable`] can have.
const LONGEST: usize = 10;

/// By length, the part of a word's first eight bytes that is its key. Each of the long words lacks another byte, and all
/// that are too long get the key 0.
static KEPT: [u64; 256] = {
    let (mut kept, mut length) = ([0; 256], 1);
    while length <= LONGEST {
        kept[length] = if length <= 8 { u64::MAX >> (64 - 8 * length) } else { !(0xFF << (8 * (length - 9))) };
        length += 1;
    }
    kept
};

/// As much of a word's length as a table needs.
#[inline(always)]
pub(crate) fn short_length(length: u32) -> u8 {
    length.min(LONGEST as u32 + 1) as u8
}

const SLOT_BITS: u32 = 10;
const SLOTS: usize = 1 << SLOT_BITS;

/// A perfect hash table of keywords and operators, built at compile time.
///
/// A word of nine or ten bytes is told only by its length and seven of them, so a hit on one needs a closer look.
pub struct WordTable<T> {
    multiplier: u64,
    keys: [u64; SLOTS],
    /// One for each slot, and then one for each first byte of a word that has no slot.
    values: [T; SLOTS + 256],
}

impl<T: Copy> WordTable<T> {
    /// A table of distinct words. It has room for about 130. Any other word has a value by its first byte: that of the
    /// first set in `others` that holds it, or else `rest`.
    pub const fn new(entries: &[(&str, T)], mut others: &[(ByteSet, T)], rest: T) -> Self {
        let mut keys = [0; 256];
        let mut index = 0;
        while index < entries.len() {
            let (mut bytes, word) = ([0; LONGEST], entries[index].0.as_bytes());
            bytes.split_at_mut(word.len()).0.copy_from_slice(word);
            keys[index] = u64::from_le_bytes(*bytes.first_chunk().expect("eight bytes")) & KEPT[word.len()];
            index += 1;
        }
        // No key is `u64::MAX`, since text is UTF-8.
        let multiplier = perfect_multiplier(keys.split_at(entries.len()).0);
        let mut table = Self { multiplier, keys: [u64::MAX; SLOTS], values: [rest; SLOTS + 256] };
        while index > 0 {
            index -= 1;
            table.keys[slot(keys[index], multiplier)] = keys[index];
            table.values[slot(keys[index], multiplier)] = entries[index].1;
        }
        while let [earlier @ .., (set, value)] = others {
            let mut byte = 0_u8;
            while byte.is_ascii() {
                if set.contains(byte) {
                    table.values[SLOTS + byte as usize] = *value;
                }
                byte += 1;
            }
            others = earlier;
        }
        table
    }

    /// The value of the word at `span`.
    #[inline(always)]
    pub fn get(&self, text: &[u8], span: Span) -> T {
        self.get_at(text, span.start, short_length(span.len()))
    }

    /// The same, for a word's start and its [`short_length`].
    #[inline(always)]
    pub(crate) fn get_at(&self, text: &[u8], start: u32, length: u8) -> T {
        let first_bytes = load(text, start);
        let key = u64::from_le_bytes(first_bytes) & KEPT[usize::from(length)];
        let slot = slot(key, self.multiplier);
        self.values[std::hint::select_unpredictable(self.keys[slot] == key, slot, SLOTS + usize::from(first_bytes[0]))]
    }
}

#[inline(always)]
const fn slot(word: u64, multiplier: u64) -> usize {
    (word.wrapping_mul(multiplier) >> (u64::BITS - SLOT_BITS)) as usize
}

/// Tries pseudo-random multipliers until one gives each word a slot of its own.
const fn perfect_multiplier(words: &[u64]) -> u64 {
    let mut taken_by = [0; SLOTS];
    let mut multiplier: u64 = 1;
    loop {
        multiplier = multiplier.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
        let mut index = 0;
        while index < words.len() && taken_by[slot(words[index], multiplier)] != multiplier {
            taken_by[slot(words[index], multiplier)] = multiplier;
            index += 1;
        }
        if index == words.len() {
            return multiplier;
        }
    }
}
