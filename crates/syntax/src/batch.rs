//! Finding tokens in bulk, with no branch for any one of them.

use crate::scan::{self, Block, Simd, WIDTH};
use crate::words::{WordTable, short_length};
use crate::{Lexeme, Span, TokenKind, memory};

/// A batch is full at so many tokens.
pub const BATCH: usize = 512;

/// The last step can overshoot.
const CAPACITY: usize = BATCH + 2 * WIDTH;

/// The marks of a block's last bytes depend on the bytes after it, so only those before this one count.
const LIMIT: u32 = WIDTH as u32 - 2;

/// So many bytes ahead are brought into the cache, since the processor starts late with that, and stops at each page.
const PREFETCH: usize = 1024;

/// A bit for each byte of a block that starts between two tokens.
///
/// A language marks the block as if it were all *plain* tokens: words, small integers and operators. It reads the
/// others, which are *special*, one at a time.
pub struct Marks {
    /// The block's offset.
    pub base: usize,
    /// The first byte of each token.
    pub firsts: u64,
    /// The last byte of each token.
    pub lasts: u64,
    /// Bytes that show that their token is special.
    pub specials: u64,
    /// What opens or closes a string, and what needs a closer look in one, which includes a backslash.
    pub string_stops: u64,
}

impl Marks {
    /// The block at `at`, and the one that starts a byte later.
    #[inline(always)]
    pub fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> (Block<S>, Block<S>) {
        memory::prefetch(bytes.get(at + PREFETCH..=at + PREFETCH).unwrap_or_default());
        match bytes[at..].first_chunk::<{ WIDTH + 1 }>() {
            Some(whole) => (Block::load(simd, whole, 0), Block::load(simd, whole, 1)),
            None => (Block::load(simd, bytes, at), Block::load(simd, bytes, at + 1)),
        }
    }

    /// Drops the marks before `at`, where a special token has ended. Returns whether the others are of any use.
    #[inline(always)]
    pub fn skip_to(&mut self, at: usize) -> bool {
        let offset = at - self.base;
        if offset >= LIMIT as usize || (self.firsts | self.lasts << 1) >> offset & 1 == 0 {
            return false;
        }
        self.clear(!(!0 << offset));
        true
    }

    #[inline(always)]
    fn clear(&mut self, bits: u64) {
        (self.firsts, self.lasts, self.specials) = (self.firsts & !bits, self.lasts & !bits, self.specials & !bits);
    }

    /// The first byte that is special or past the limit. Each simple string before it becomes one plain token.
    #[inline(always)]
    fn first_doubt(&mut self, bytes: &[u8]) -> u32 {
        loop {
            let open = (self.specials | 1 << LIMIT).trailing_zeros();
            if (self.string_stops & self.firsts & !(!0 << LIMIT)) >> open & 1 == 0 {
                return open;
            }
            let close = (self.string_stops & !1 << open | 1 << LIMIT).trailing_zeros();
            let byte = |offset: u32| bytes[self.base + offset as usize];
            if (self.lasts & !(!0 << LIMIT)) >> close & 1 == 0 || byte(open) != byte(close) || byte(open) == b'\\' {
                return open;
            }
            self.clear((2 << close) - (1 << open));
            (self.firsts, self.lasts) = (self.firsts | 1 << open, self.lasts | 1 << close);
        }
    }
}

/// Starts to bring the top of a text into the cache. [`Marks::load`] does so for the rest.
#[inline(always)]
pub fn prefetch_top(bytes: &[u8]) {
    memory::prefetch(&bytes[..bytes.len().min(PREFETCH)]);
}

/// Gathers the edges of tokens, and then looks up their kinds.
pub struct Batch<K> {
    starts: [u32; CAPACITY],
    ends: [u32; CAPACITY],
    lengths: [u8; CAPACITY],
    kinds: [K; CAPACITY],
    count: usize,
    /// The tokens, by their index in the batch, whose kinds no table knows.
    known: Vec<(usize, K)>,
}

impl<K: TokenKind> Default for Batch<K> {
    fn default() -> Self {
        let (starts, ends, lengths, kinds) = ([0; _], [0; _], [0; _], [K::STOP; _]);
        Self { starts, ends, lengths, kinds, count: 0, known: Vec::new() }
    }
}

impl<K: TokenKind> Batch<K> {
    /// The number of tokens so far. It must be below [`BATCH`] before each step that adds any.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Adds the plain tokens at the front of a block. Returns where they end, and whether a special token starts there.
    #[inline(always)]
    pub fn take_plain<S: Simd>(&mut self, simd: S, bytes: &[u8], marks: &mut Marks) -> (usize, bool) {
        let doubtful = marks.first_doubt(bytes);
        let Marks { base, firsts, lasts, .. } = *marks;
        // They are taken up to the start of the token that is special or runs past the limit.
        let before = !(!0 << doubtful);
        let is_open = (firsts & before).count_ones() > (lasts & before).count_ones();
        let taken = std::hint::select_unpredictable(is_open, (firsts & before | 1).ilog2(), doubtful);
        let plain = !(!0 << taken);
        scan::write_offsets(simd, firsts & plain, base as u32, room(&mut self.starts, self.count));
        scan::write_offsets(simd, (lasts & plain) << 1, base as u32, room(&mut self.ends, self.count));
        self.count += (firsts & plain).count_ones() as usize;
        (base + taken as usize, doubtful < LIMIT || taken == 0)
    }

    /// Adds a word or an operator, whose kind is looked up later.
    #[inline(always)]
    pub fn push_word(&mut self, span: Span) {
        (self.starts[self.count], self.ends[self.count]) = (span.start, span.end);
        self.count += 1;
    }

    /// Adds a token of a known kind.
    #[inline(always)]
    pub fn push(&mut self, kind: K, span: Span) {
        self.known.push((self.count, kind));
        self.push_word(span);
    }

    /// Gives the tokens their kinds and moves them to `list`.
    #[inline(never)]
    pub fn flush(&mut self, text: &[u8], table: &WordTable<K>, list: &mut Vec<Lexeme<K>>) {
        let (base, count) = (list.len(), std::mem::take(&mut self.count));
        let spans = self.starts[..count].iter().zip(&self.ends).map(|(&start, &end)| Span::new(start, end));
        list.extend(spans.map(|span| Lexeme { span, kind: table.get(text, span) }));
        for (index, kind) in self.known.drain(..) {
            list[base + index].kind = kind;
        }
    }

    /// The same, but they stay here for [`Batch::get`] until the next are added. Returns how many there are.
    #[inline(always)]
    pub fn settle(&mut self, text: &[u8], table: &WordTable<K>) -> usize {
        let (count, lengths) = (std::mem::take(&mut self.count), &mut self.lengths);
        // These are a few vector instructions for many tokens, and so keep the loop after them short.
        for ((length, start), end) in lengths[..count.next_multiple_of(32)].iter_mut().zip(&self.starts).zip(&self.ends)
        {
            *length = short_length(end.wrapping_sub(*start));
        }
        look_up(text, table, &self.starts, lengths, &mut self.kinds[..count]);
        for (index, kind) in self.known.drain(..).chain([(count, K::STOP)]) {
            self.kinds[index] = kind;
        }
        count
    }

    /// Gives another kind to each of so many settled tokens that is of a `rare` one.
    #[inline(always)]
    pub fn revise(&mut self, count: usize, rare: K, kind_of: impl Fn(Span) -> K) {
        const CHUNK: usize = 32;
        for (chunk, kinds) in self.kinds.as_chunks_mut::<CHUNK>().0[..count.div_ceil(CHUNK)].iter_mut().enumerate() {
            if kinds.iter().fold(false, |any, &kind| any | (kind == rare)) {
                for (index, kind) in (chunk * CHUNK..count).zip(kinds).filter(|(_, kind)| **kind == rare) {
                    *kind = kind_of(Span::new(self.starts[index], self.ends[index]));
                }
            }
        }
    }

    /// A settled token. After the last comes one of the kind [`TokenKind::STOP`], for which the result is `None`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Lexeme<K>> {
        let kind = *self.kinds.get(index).filter(|&&kind| kind != K::STOP)?;
        Some(Lexeme { kind, span: Span::new(self.starts[index], self.ends[index]) })
    }
}

#[inline(always)]
fn room(offsets: &mut [u32], count: usize) -> &mut [u32; WIDTH] {
    offsets[count..].first_chunk_mut().expect("a batch has room for one more block")
}

#[inline(never)]
fn look_up<K: Copy>(
    text: &[u8],
    table: &WordTable<K>,
    starts: &[u32; CAPACITY],
    lengths: &[u8; CAPACITY],
    kinds: &mut [K],
) {
    for ((kind, &start), &length) in kinds.iter_mut().zip(starts).zip(lengths) {
        *kind = table.get_at(text, start, length);
    }
}

/// Marks the digits that a token starts with.
#[inline(always)]
pub fn leading_digits(digits: u64, firsts: u64) -> u64 {
    // Adding a one at the start of a run carries it to the byte after the run.
    digits & !digits.wrapping_add(digits & firsts)
}
