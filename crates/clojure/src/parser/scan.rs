//! The loop over tokens. A block of text is marked at once, and the marks give the edges of all its common tokens.

use plaice_syntax::scan::{self, Block, ByteSet, Simd, WIDTH};
use plaice_syntax::words::WordTable;

use super::{Halt, Parser};
use crate::Kind;
use crate::literal::{SPACE, TERMINATORS};

/// What a token's first byte says.
#[derive(Clone, Copy)]
enum Start {
    Word,
    Digit,
    Open,
    Close,
    String,
    Other,
}

/// By the first byte: what to do, and the kind of the word or collection.
static STARTS: [(Start, Kind); 256] = {
    let (mut starts, mut byte) = ([(Start::Other, Kind::Error); 256], 0_u8);
    while byte.is_ascii() {
        starts[byte as usize] = match byte {
            b'(' => (Start::Open, Kind::List),
            b'[' => (Start::Open, Kind::Vector),
            b'{' => (Start::Open, Kind::Map),
            b')' | b']' | b'}' => (Start::Close, Kind::Error),
            b'"' => (Start::String, Kind::String),
            b'0'..=b'9' => (Start::Digit, Kind::Integer),
            b':' => (Start::Word, Kind::Keyword),
            _ if TERMINATORS.and(b"#'%").contains(byte) => (Start::Other, Kind::Error),
            _ => (Start::Word, Kind::Symbol),
        };
        byte += 1;
    }
    starts
};

static CONSTANTS: WordTable<Kind> = WordTable::new(
    &[("nil", Kind::Nil), ("true", Kind::Boolean), ("false", Kind::Boolean)],
    &[(ByteSet::of(b":"), Kind::Keyword)],
    Kind::Symbol,
);

/// The kind of a well-formed word.
#[inline(always)]
pub(super) fn kind_of_word(text: &[u8], start: usize, end: usize) -> Kind {
    CONSTANTS.get(text, (start..end).into())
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
                let end = match STARTS[usize::from(bytes[start])] {
                    (Start::Word, _) if is_plain => {
                        self.push_leaf(kind_of_word(bytes, start, word_end), 0, start, word_end);
                        word_end
                    }
                    (Start::Open, kind) => {
                        self.open(kind, 0, start)?;
                        continue;
                    }
                    (Start::Close, _) => {
                        self.close(start)?;
                        start + 1
                    }
                    (Start::String, _) => {
                        let stops = marks.string_stops >> offset >> 1;
                        let stop = match stops {
                            0 => next_stop(simd, bytes, base + WIDTH),
                            _ => start + 1 + stops.trailing_zeros() as usize,
                        };
                        let end = self.string(start, stop)?;
                        starts &= u64::MAX.unbounded_shl((end - base).min(WIDTH) as u32);
                        next_block = next_block.max(end);
                        end
                    }
                    (Start::Digit, _)
                        if is_plain
                            && self.plain_number(start, word_end, !marks.digits >> offset & !(!0 << length)) =>
                    {
                        word_end
                    }
                    _ => {
                        self.other_token(start)?;
                        next_block = self.at;
                        break;
                    }
                };
                self.end_form(end)?;
            }
        }
        // A token that had to wait for its end has moved it further.
        self.at = self.at.max(bytes.len());
        Err(Halt::End)
    }

    /// Pushes a number such as `10` or `1.5`, if that is what it is. `others` marks the bytes that are no digits.
    #[inline(always)]
    fn plain_number(&mut self, start: usize, end: usize, others: u64) -> bool {
        let bytes = self.text.as_bytes();
        let is_plain = match others {
            0 => bytes[start] != b'0' || end == start + 1,
            _ => others.is_power_of_two() && bytes[start + others.trailing_zeros() as usize] == b'.',
        };
        if is_plain {
            self.push_leaf(if others == 0 { Kind::Integer } else { Kind::Float }, 0, start, end);
        }
        is_plain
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
            4 => "[-+:/.a01|%é\u{2003}]{1,4}",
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
