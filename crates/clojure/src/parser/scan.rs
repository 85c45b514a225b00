//! The loop over tokens. A block of text is marked at once, and the marks give the edges of all its common tokens.

use std::hint::select_unpredictable;

use plaice_syntax::scan::{self, Block, ByteSet, Simd, WIDTH};
use plaice_syntax::words;

use super::{Halt, Parser};
use crate::Kind;
use crate::literal::{SPACE, TERMINATORS};

/// What a token's first byte says. Each is a bit, since a few tests of bits are predicted better than a jump by a table.
#[derive(Clone, Copy)]
enum Start {
    Word = 1,
    Open = 1 << 1,
    Close = 1 << 2,
    String = 1 << 3,
    Digit = 1 << 4,
    Other = 0,
}

impl Start {
    #[inline(always)]
    fn is(self, other: Self) -> bool {
        self as u8 & other as u8 != 0
    }
}

/// By the first byte: what to do, and the kind of the collection.
static STARTS: [(Start, Kind); 256] = {
    let (mut starts, mut byte) = ([(Start::Other, Kind::Error); 256], 0_u8);
    while byte.is_ascii() {
        starts[byte as usize] = match byte {
            b'(' => (Start::Open, Kind::List),
            b'[' => (Start::Open, Kind::Vector),
            b'{' => (Start::Open, Kind::Map),
            b')' | b']' | b'}' => (Start::Close, Kind::Error),
            b'"' => (Start::String, Kind::Error),
            b'0'..=b'9' => (Start::Digit, Kind::Error),
            _ if TERMINATORS.and(b"#'%").contains(byte) => (Start::Other, Kind::Error),
            _ => (Start::Word, Kind::Error),
        };
        byte += 1;
    }
    starts
};

/// The kind of a well-formed word.
#[inline(always)]
pub(super) fn kind_of_word(text: &[u8], start: usize, end: usize) -> Kind {
    const NIL: u64 = u64::from_le_bytes(*b"nil\0\0\0\0\0");
    const TRUE: u64 = u64::from_le_bytes(*b"true\0\0\0\0");
    const FALSE: u64 = u64::from_le_bytes(*b"false\0\0\0");
    let word = words::pack8(text, (start..end).into());
    let kind = select_unpredictable(word as u8 == b':', Kind::Keyword, Kind::Symbol);
    let kind = select_unpredictable(word == NIL, Kind::Nil, kind);
    select_unpredictable((word == TRUE) | (word == FALSE), Kind::Boolean, kind)
}

/// A bit for each byte of a block that starts between two tokens.
struct Marks {
    /// The first bytes of the tokens that end in the block.
    starts: u64,
    /// What is not part of a word.
    breaks: u64,
    /// What calls for a closer look at its word.
    odd: u64,
    digits: u64,
    string_stops: u64,
    /// The length of the part that `starts` covers.
    len: usize,
}

const STRING_STOPS: ByteSet = ByteSet::of(b"\"\\\r");

impl Marks {
    #[inline(always)]
    fn of<S: Simd>(block: Block<S>) -> Self {
        // In these masks, `x >> 1` reads "the next byte is an x".
        let (space, terminators) = (block.within(&SPACE), block.within(&TERMINATORS));
        let (breaks, digits) = (space | terminators, block.between(b'0', b'9'));
        let (colon, slash) = (block.equal(b':'), block.equal(b'/'));
        let firsts = !breaks & (breaks << 1 | 1);
        // ClojureCLR has `|a b|`, and in EDN `a@b` is one token.
        let by_dialect = block.within(&const { ByteSet::of(b"|@~`") });
        let odd = block.between(0x80, 0xFF)
            | (by_dialect | by_dialect >> 1)
            | (colon & (!firsts | (breaks | slash) >> 1))
            | (slash & (firsts | (breaks | digits) >> 1))
            | (block.within(&const { ByteSet::of(b"+-") }) & firsts & digits >> 1);
        // A word that fills the block is odd.
        let (cut, is_endless) = ((breaks | 1).leading_zeros(), u64::from(breaks == 0));
        let starts = (firsts | terminators) & u64::MAX >> cut;
        Self {
            starts,
            breaks,
            odd: odd | is_endless,
            digits,
            string_stops: block.within(&STRING_STOPS),
            len: WIDTH - cut as usize,
        }
    }

    /// The kind of the word at `offset`, if it is a number such as `10` or `-1.5`.
    #[inline(always)]
    fn number(&self, word: &[u8], offset: u32, first: Start) -> Option<Kind> {
        let (word, offset) = match word {
            _ if word.len() == WIDTH => return None,
            _ if first.is(Start::Digit) => (word, offset),
            [b'-', b'1'..=b'9', ..] => (&word[1..], offset + 1),
            _ => return None,
        };
        let own = |marks: u64| marks >> offset & !(!0 << word.len());
        match own(!self.digits) {
            _ if own(self.odd) != 0 => None,
            0 => (word[0] != b'0' || word.len() == 1).then_some(Kind::Integer),
            others => {
                (others.is_power_of_two() && word[others.trailing_zeros() as usize] == b'.').then_some(Kind::Float)
            }
        }
    }
}

impl Parser<'_> {
    /// Reads tokens from `at` on, until something halts the parser.
    pub(super) fn scan(&mut self) -> Halt {
        let Err(halt) = scan::dispatch!(self.level, simd => self.scan_with(simd));
        halt
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&mut self, simd: S) -> Result<!, Halt> {
        let (bytes, mut next_block) = (self.text.as_bytes(), self.at);
        while next_block < bytes.len() {
            let (base, marks) = (next_block, Marks::of(Block::load(simd, bytes, next_block)));
            let mut starts = marks.starts;
            next_block += marks.len;
            while starts != 0 {
                let offset = starts.trailing_zeros();
                starts &= starts - 1;
                let start = base + offset as usize;
                let length = (marks.breaks >> offset).trailing_zeros();
                let is_plain = (marks.odd >> offset).trailing_zeros() >= length.max(1);
                let word_end = start + length as usize;
                let (first, kind) = STARTS[usize::from(bytes[start])];
                let end = if first.is(Start::Word) && is_plain {
                    self.push_leaf(kind_of_word(bytes, start, word_end), 0, start, word_end);
                    word_end
                } else if first.is(Start::Open) {
                    self.open(kind, 0, start)?;
                    continue;
                } else if first.is(Start::Close) {
                    self.close(start)?;
                    start + 1
                } else if first.is(Start::String) {
                    let stop = match marks.string_stops >> offset >> 1 {
                        0 => next_stop(simd, bytes, base + WIDTH),
                        stops => start + 1 + stops.trailing_zeros() as usize,
                    };
                    let end = self.string(start, stop)?;
                    starts &= u64::MAX.unbounded_shl((end - base).min(WIDTH) as u32);
                    next_block = next_block.max(end);
                    end
                } else if let Some(kind) = marks.number(&bytes[start..word_end], offset, first) {
                    self.push_leaf(kind, 0, start, word_end);
                    word_end
                } else if is_plain && matches!(bytes[start..], [b'#', b'a'..=b'z', ..]) {
                    self.open(Kind::Tagged, 0, start)?;
                    starts |= 2 << offset;
                    continue;
                } else {
                    self.other_token(start)?;
                    next_block = self.at;
                    break;
                };
                self.end_form(end)?;
            }
        }
        // A token that had to wait for its end has moved it further.
        self.at = self.at.max(bytes.len());
        Err(Halt::End)
    }
}

/// The first quote, backslash or CR from `at` on, or else the end of the text.
#[inline(always)]
fn next_stop<S: Simd>(simd: S, bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() {
        match Block::load(simd, bytes, at).within(&STRING_STOPS) {
            0 => at += WIDTH,
            stops => return at + stops.trailing_zeros() as usize,
        }
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Syntax;
    use crate::parser::frames::Frame;

    fn piece() -> impl Strategy<Value = String> {
        prop_oneof![
            6 => "[ ,\n]{1,3}| {50,70}",
            6 => "nil|true|false|nils|:?[a-z]{1,9}(/[a-z])?|x{60,130}|-?[0-9]{1,3}(\\.[0-9]?)?",
            4 => "#[a-z]{1,4} |-[0-9]{1,2}@|[-+:/.a01|%é\u{2003}]{1,4}",
            2 => "\"[a-z ;(]{0,90}\"|\"a\\\\n\"|\\\\[a;]|;[a\"]{0,70}\n",
        ]
    }

    /// The reference, which marks no block.
    fn one_at_a_time(parser: &mut Parser<'_>) -> crate::parser::Step {
        while let start = parser.skip_space(parser.at)
            && start < parser.text.len()
        {
            match parser.text[start..].strip_prefix('"') {
                Some(inside) => {
                    let stop = start + 1 + inside.find(['"', '\\']).unwrap_or(inside.len());
                    parser.at = parser.string(start, stop)?;
                    parser.end_form(parser.at)?;
                }
                None => parser.other_token(start)?,
            }
        }
        Ok(())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

        #[test]
        fn every_vector_level_agrees_with_reading_one_token_at_a_time(pieces in prop::collection::vec(piece(), 0..60)) {
            let text = pieces.concat();
            let read = |level: Option<scan::Level>| {
                let mut parser = Parser::new(text.as_str().into(), Syntax::Clj, Default::default(), Default::default());
                parser.scratch.frames.push(Frame::new(Kind::List, 0, 0, 0));
                match level {
                    Some(level) => _ = scan::dispatch!(level, simd => parser.scan_with(simd)),
                    None => _ = one_at_a_time(&mut parser),
                }
                let tree = parser.tree;
                let nodes: Vec<_> = (0..tree.next_index()).map(|node| (tree.kind(node), tree.flags(node), tree.span(node))).collect();
                (nodes, tree.comments, tree.errors)
            };
            for level in scan::supported_levels() {
                prop_assert_eq!(read(Some(level)), read(None), "{:?}", text);
            }
        }
    }
}
