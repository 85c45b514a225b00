//! Short words as integers, so that looking one up takes no loop and no branch on its letters.

use crate::Span;

/// The `N` bytes at the start of `span`, with zeros for those past the end of the text.
#[inline(always)]
fn load<const N: usize>(text: &[u8], span: Span) -> [u8; N] {
    #[cold]
    fn near_the_end<const N: usize>(tail: &[u8]) -> [u8; N] {
        std::array::from_fn(|index| tail.get(index).copied().unwrap_or(0))
    }
    let start = span.start as usize;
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
    u128::from_le_bytes(load(text, span)) & u128::from_le_bytes(MASKS[span.len().min(17) as usize])
}

/// The word at `span` as an integer, or 0 if it has more than 8 bytes.
#[inline(always)]
fn pack8(text: &[u8], span: Span) -> u64 {
    const MASKS: &[[u8; 8]; 10] = &masks();
    u64::from_le_bytes(load(text, span)) & u64::from_le_bytes(MASKS[span.len().min(9) as usize])
}

const SLOT_BITS: u32 = 10;
const SLOTS: usize = 1 << SLOT_BITS;

/// A perfect hash table of keywords and operators of up to eight bytes, built at compile time.
pub struct WordTable<T> {
    multiplier: u64,
    words: [u64; SLOTS],
    values: [T; SLOTS],
}

impl<T: Copy> WordTable<T> {
    /// A table of distinct words. It has room for about 130. Those of more than eight bytes are never found.
    pub const fn new(entries: &[(&str, T)]) -> Self {
        let mut packed = [0; 256];
        let mut index = 0;
        while index < entries.len() {
            // A longer word gets a key that no text has.
            let (mut bytes, word) = ([0; 8], entries[index].0.as_bytes());
            match bytes.split_at_mut_checked(word.len()) {
                Some((room, _)) => room.copy_from_slice(word),
                None => bytes = [index as u8, 0xFF, 0, 0, 0, 0, 0, 0],
            }
            packed[index] = u64::from_le_bytes(bytes);
            index += 1;
        }
        // No word is `u64::MAX`, since text is UTF-8.
        let multiplier = perfect_multiplier(packed.split_at(entries.len()).0);
        let mut table = Self { multiplier, words: [u64::MAX; SLOTS], values: [entries[0].1; SLOTS] };
        while index > 0 {
            index -= 1;
            table.words[slot(packed[index], multiplier)] = packed[index];
            table.values[slot(packed[index], multiplier)] = entries[index].1;
        }
        table
    }

    /// The value of the word at `span`, or `otherwise` if that is no word of the table.
    #[inline(always)]
    pub fn get(&self, text: &[u8], span: Span, otherwise: impl FnOnce(u8) -> T) -> T {
        let word = pack8(text, span);
        let slot = slot(word, self.multiplier);
        let first_byte = load::<8>(text, span)[0];
        std::hint::select_unpredictable(self.words[slot] == word, self.values[slot], otherwise(first_byte))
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
