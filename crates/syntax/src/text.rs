//! Numbers and JSON strings, a word at a time.

/// The first number that has more digits than a word has bytes.
const NINE_DIGITS: u64 = 100_000_000;

/// The four digits of each number below 10,000, a byte each, the first lowest.
static DIGITS: [u32; 10_000] = {
    let (mut table, mut n) = ([0; 10_000], 0);
    while n < 10_000 {
        table[n as usize] = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        n += 1;
    }
    table
};

/// The digits of a number and their count, if it has at most eight. Copying all eight needs no call and no branch.
#[inline(always)]
pub fn short_decimal(value: u64) -> Option<([u8; 8], usize)> {
    Myriad::of(value).map(|myriad| myriad.decimal(value % Myriad::LEN))
}

/// The first digits of ten thousand numbers in a row, of at most eight digits each. With those known, each is one load.
#[derive(Clone, Copy, Default)]
pub struct Myriad(u32);

impl Myriad {
    /// How many numbers it has. The first is a multiple of that.
    pub const LEN: u64 = 10_000;

    /// The one that holds a number, if any does.
    #[inline(always)]
    pub fn of(value: u64) -> Option<Self> {
        (value < NINE_DIGITS).then(|| Self(DIGITS[(value / Self::LEN) as usize]))
    }

    /// As [`short_decimal`], for its number at an index.
    #[inline(always)]
    pub fn decimal(self, index: u64) -> ([u8; 8], usize) {
        let digits = u64::from(self.0) | u64::from(DIGITS[index as usize]) << 32;
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        (((digits | 0x3030_3030_3030_3030) >> (zeros * 8)).to_le_bytes(), 8 - zeros as usize)
    }
}

/// Appends a number.
#[inline(always)]
pub fn push_decimal(out: &mut Vec<u8>, value: u64) {
    let Some((digits, count)) = short_decimal(value) else { return push_long_decimal(out, value) };
    let end = out.len() + count;
    out.extend_from_slice(&digits);
    out.truncate(end);
}

#[cold]
fn push_long_decimal(out: &mut Vec<u8>, value: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

const ONES: u64 = u64::MAX / 0xFF;
const HIGH_BITS: u64 = ONES * 0x80;

/// Its lowest bit is in the first of eight bytes that is below a space, a quote or a backslash.
#[inline(always)]
fn json_stops(word: u64) -> u64 {
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
    let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    (below(word, b' ') | equal(b'"') | equal(b'\\')) & HIGH_BITS
}

/// How many bytes come before the first that cannot stand for itself in a JSON string.
#[inline(always)]
pub fn plain_json_length(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        if let stops @ 1.. = json_stops(u64::from_le_bytes(word)) {
            return 8 * index + stops.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().take_while(|byte| !matches!(byte, ..b' ' | b'"' | b'\\')).count()
}

/// Appends a text if it is all printable ASCII, with no quote or backslash. Such a text needs no escape in any format, and
/// most are such. Returns whether it was.
#[inline(always)]
pub fn push_if_plain(out: &mut Vec<u8>, text: &str) -> bool {
    // The second term has the high bit of DEL.
    let faults = |word: u64| json_stops(word) | word.wrapping_add(ONES) | word;
    let (bytes, end) = (text.as_bytes(), out.len() + text.len());
    let is_plain = |faults: u64| faults & HIGH_BITS == 0;
    if let Some(&last) = bytes.last_chunk::<8>() {
        let words = bytes.as_chunks::<8>().0.iter().chain([&last]);
        let is_plain = is_plain(words.fold(0, |all, &word| all | faults(u64::from_le_bytes(word))));
        if is_plain {
            out.extend_from_slice(bytes);
        }
        return is_plain;
    }
    // Overlapping loads gather a short text in one word, with no loop.
    let length = bytes.len();
    let word = match (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        (Some(&first), Some(&last)) => {
            u64::from(u32::from_le_bytes(first)) | u64::from(u32::from_le_bytes(last)) << (8 * (length - 4))
        }
        _ if length == 0 => 0,
        _ => [0, length / 2, length - 1].into_iter().fold(0, |word, at| word | u64::from(bytes[at]) << (8 * at)),
    };
    let is_plain = is_plain(faults(word | (ONES * u64::from(b'a')) << (8 * length)));
    if is_plain {
        out.extend_from_slice(&word.to_le_bytes());
        out.truncate(end);
    }
    is_plain
}

/// Appends a JSON string. Beside what JSON demands, it escapes all that a terminal would act on.
#[inline]
pub fn push_json_string(out: &mut Vec<u8>, text: &str) {
    out.push(b'"');
    if !push_if_plain(out, text) {
        push_json_escaped(out, text);
    }
    out.push(b'"');
}

fn push_json_escaped(out: &mut Vec<u8>, mut text: &str) {
    while let Some(at) = text.bytes().position(|byte| matches!(byte, ..b' ' | b'"' | b'\\' | 0x7F | 0xC2 | 0xE2)) {
        let c = text[at..].chars().next().unwrap_or_default();
        let (bytes, length) = json_character(c.into());
        out.extend_from_slice(&text.as_bytes()[..at]);
        out.extend_from_slice(&bytes[..length]);
        text = &text[at + c.len_utf8()..];
    }
    out.extend_from_slice(text.as_bytes());
}

/// How a code point, which can be a lone surrogate, is written in a JSON string: some bytes and their count.
#[inline]
pub fn json_character(code: u32) -> ([u8; 6], usize) {
    let short = |letter| ([b'\\', letter, 0, 0, 0, 0], 2);
    match char::from_u32(code) {
        Some(c @ ('"' | '\\')) => short(c as u8),
        Some('\n') => short(b'n'),
        Some('\r') => short(b'r'),
        Some('\t') => short(b't'),
        Some(c) if !crate::is_unprintable(c) => {
            let mut bytes = [0; 6];
            let length = c.encode_utf8(&mut bytes).len();
            (bytes, length)
        }
        _ => {
            let digit = |shift: u32| b"0123456789abcdef"[(code >> shift) as usize % 16];
            ([b'\\', b'u', digit(12), digit(8), digit(4), digit(0)], 6)
        }
    }
}
