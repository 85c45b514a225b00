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

/// The longest word that a [`WordTable`] can have.
const LONGEST: usize = 10;

/// How the key of a word of some length is made from its first eight bytes.
#[derive(Clone, Copy)]
struct Recipe {
    kept: u64,
    kept_if_short: u64,
    /// Top bits that tell words of more than eight bytes apart.
    added: u64,
    /// 1 if the key says all of the word.
    is_complete: u64,
}

/// By length. All words that are too long get the key 0.
static RECIPES: [Recipe; LONGEST + 2] = {
    let mut recipes = [Recipe { kept: 0, kept_if_short: 0, added: 0, is_complete: 1 }; LONGEST + 2];
    let mut length = 1;
    while length <= LONGEST {
        recipes[length] = if length <= 8 {
            let kept = u64::MAX >> (64 - 8 * length);
            Recipe { kept, kept_if_short: kept, added: 0, is_complete: 1 }
        } else {
            Recipe { kept: u64::MAX, kept_if_short: 0, added: 0x80 << (8 * (length - 9)), is_complete: 0 }
        };
        length += 1;
    }
    recipes
};

impl Recipe {
    #[inline(always)]
    const fn key(self, first_bytes: [u8; 8]) -> u64 {
        u64::from_le_bytes(first_bytes) & self.kept | self.added
    }
}

const SLOT_BITS: u32 = 10;
const SLOTS: usize = 1 << SLOT_BITS;

/// A perfect hash table of keywords and operators of up to ten bytes, built at compile time.
///
/// A table with no word of more than eight bytes says so by `HAS_LONG`, and is then quicker.
pub struct WordTable<T, const HAS_LONG: bool> {
    multiplier: u64,
    words: [u64; SLOTS],
    values: [T; SLOTS],
    /// The last two bytes of each word that has more than eight.
    tails: [[u8; 2]; SLOTS],
}

impl<T: Copy, const HAS_LONG: bool> WordTable<T, HAS_LONG> {
    /// A table of distinct words. It has room for about 130.
    pub const fn new(entries: &[(&str, T)]) -> Self {
        let mut packed = [0; 256];
        let mut index = 0;
        while index < entries.len() {
            let (mut bytes, word) = ([0; LONGEST], entries[index].0.as_bytes());
            assert!(HAS_LONG || word.len() <= 8);
            bytes.split_at_mut(word.len()).0.copy_from_slice(word);
            packed[index] = RECIPES[word.len()].key(*bytes.first_chunk().expect("eight bytes"));
            index += 1;
        }
        // No word is `u64::MAX`, since text is UTF-8.
        let multiplier = perfect_multiplier(packed.split_at(entries.len()).0);
        let mut table =
            Self { multiplier, words: [u64::MAX; SLOTS], values: [entries[0].1; SLOTS], tails: [[0; 2]; SLOTS] };
        while index > 0 {
            index -= 1;
            table.words[slot(packed[index], multiplier)] = packed[index];
            table.values[slot(packed[index], multiplier)] = entries[index].1;
            if let Some(tail) = entries[index].0.as_bytes().last_chunk() {
                table.tails[slot(packed[index], multiplier)] = *tail;
            }
        }
        table
    }

    /// The value of the word at `span`, or `otherwise` if that is no word of the table.
    #[inline(always)]
    pub fn get(&self, text: &[u8], span: Span, otherwise: impl FnOnce(u8) -> T) -> T {
        let first_bytes = load(text, span);
        let recipe = RECIPES[(span.len() as usize).min(LONGEST + 1)];
        let key =
            if HAS_LONG { recipe.key(first_bytes) } else { u64::from_le_bytes(first_bytes) & recipe.kept_if_short };
        let slot = slot(key, self.multiplier);
        let (difference, otherwise) = (self.words[slot] ^ key, otherwise(first_bytes[0]));
        // One test, which is rarely true, for a hit on a long word.
        if HAS_LONG && difference | recipe.is_complete == 0 && !self.has_tail(text, span, slot) {
            return otherwise;
        }
        std::hint::select_unpredictable(difference == 0, self.values[slot], otherwise)
    }

    #[cold]
    #[inline(never)]
    fn has_tail(&self, text: &[u8], span: Span, slot: usize) -> bool {
        text[span.range()].ends_with(&self.tails[slot])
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
