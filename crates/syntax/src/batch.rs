//! Finding tokens in bulk, with no branch for any one of them.

use crate::scan::{self, Bitmap, STRIDE, Simd, WIDTH};
use crate::words::WordTable;
use crate::{Lexeme, Span, TokenKind, memory};

/// A batch is full at so many tokens.
pub const BATCH: usize = 512;

/// The last step can overshoot.
const CAPACITY: usize = BATCH + 2 * WIDTH;

/// Gathers the edges of tokens, and then looks up their kinds.
///
/// A language's vector pass marks the text as if it were all *plain* tokens: words, small integers and operators. It
/// reads the others, which are *special*, one at a time.
pub struct Batch<K> {
    /// The first byte of each token.
    pub firsts: Bitmap,
    /// The last byte of each token.
    pub lasts: Bitmap,
    /// Bytes that show that their token is special.
    pub specials: Bitmap,
    starts: [u32; CAPACITY],
    ends: [u32; CAPACITY],
    kinds: [K; CAPACITY],
    count: usize,
    /// The tokens, by their index in the batch, whose kinds no table knows.
    known: Vec<(usize, K)>,
}

impl<K: TokenKind> Default for Batch<K> {
    fn default() -> Self {
        let (starts, ends, kinds) = ([0; CAPACITY], [0; CAPACITY], [K::STOP; CAPACITY]);
        let [firsts, lasts, specials] = Default::default();
        Self { firsts, lasts, specials, starts, ends, kinds, count: 0, known: Vec::new() }
    }
}

impl<K: TokenKind> Batch<K> {
    /// The number of tokens so far. It must be below [`BATCH`] before each step that adds any.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Where a vector pass starts if the text was `known` bytes long at the last one, and 1 if a token may run on there.
    #[inline(always)]
    pub fn refill_from(&self, known: usize) -> (usize, u64) {
        let at = known.saturating_sub(1) / STRIDE * STRIDE;
        (at, u64::from(at > 0 && !self.starts_at(at)))
    }

    /// Whether the bitmaps have a token start at `at`.
    #[inline(always)]
    pub fn starts_at(&self, at: usize) -> bool {
        self.firsts.read(at) & 1 != 0
    }

    /// Adds the plain tokens of one stride from `at`, which is between two tokens. Returns where they end, and whether
    /// a special token starts there.
    #[inline(always)]
    pub fn take_plain<S: Simd>(&mut self, simd: S, at: usize) -> (usize, bool) {
        let (firsts, lasts, specials) = (self.firsts.read(at), self.lasts.read(at), self.specials.read(at));
        // They are taken up to the start of the token that is special or runs out of the stride.
        let doubtful = (specials | 1 << STRIDE).trailing_zeros();
        let before = !(!0 << doubtful);
        let is_open = (firsts & before).count_ones() > (lasts & before).count_ones();
        let taken = std::hint::select_unpredictable(is_open, (firsts & before | 1).ilog2(), doubtful);
        let plain = !(!0 << taken);
        scan::write_offsets(simd, firsts & plain, at as u32, room(&mut self.starts, self.count));
        scan::write_offsets(simd, lasts & plain, at as u32 + 1, room(&mut self.ends, self.count));
        self.count += (firsts & plain).count_ones() as usize;
        (at + taken as usize, doubtful < STRIDE as u32 || taken == 0)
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

    /// Gives the tokens their kinds and moves them to `list`. `unlisted` goes by a token's first byte.
    #[inline(never)]
    pub fn flush<const HAS_LONG: bool>(
        &mut self,
        text: &[u8],
        table: &WordTable<K, HAS_LONG>,
        unlisted: impl Fn(u8) -> K,
        list: &mut Vec<Lexeme<K>>,
    ) {
        let base = list.len();
        list.extend(
            spans(&self.starts, &self.ends, self.count)
                .map(|span| Lexeme { span, kind: table.get(text, span, &unlisted) }),
        );
        for (index, kind) in self.known.drain(..) {
            list[base + index].kind = kind;
        }
        self.count = 0;
    }

    /// The same, but the tokens stay here for [`Batch::get`] until the next are added.
    #[inline(never)]
    pub fn settle<const HAS_LONG: bool>(
        &mut self,
        text: &[u8],
        table: &WordTable<K, HAS_LONG>,
        unlisted: impl Fn(u8) -> K,
    ) {
        for (span, kind) in spans(&self.starts, &self.ends, self.count).zip(&mut self.kinds) {
            *kind = table.get(text, span, &unlisted);
        }
        for (index, kind) in self.known.drain(..).chain([(self.count, K::STOP)]) {
            self.kinds[index] = kind;
        }
        self.count = 0;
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
    offsets[count..].first_chunk_mut().expect("a batch has room for one more stride")
}

#[inline(always)]
fn spans(starts: &[u32], ends: &[u32], count: usize) -> impl Iterator<Item = Span> {
    starts[..count].iter().zip(&ends[..count]).map(|(&start, &end)| Span::new(start, end))
}

/// The offsets of the strides of a text from `from` on. Text that is soon to come is brought into the cache, since the
/// processor starts late with that, and stops at each page.
#[inline(always)]
pub fn strides(bytes: &[u8], from: usize) -> impl Iterator<Item = usize> {
    const AHEAD: usize = 2048;
    memory::prefetch(&bytes[from..bytes.len().min(from + AHEAD)]);
    (from..bytes.len())
        .step_by(STRIDE)
        .inspect(|at| memory::prefetch(bytes.get(at + AHEAD..=at + AHEAD).unwrap_or_default()))
}

/// Marks the digits that a token starts with. `carry` is 1 if such a run goes on from the stride before.
#[inline(always)]
pub fn leading_digits(digits: u64, firsts: u64, carry: u64) -> u64 {
    // Adding a one at the start of a run carries it to the byte after the run.
    digits & !digits.wrapping_add(digits & (firsts | carry))
}
