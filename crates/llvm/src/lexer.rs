//! LLVM's tokens, whose starts and ends are read from bitmaps. Keywords, types and numbers are all words.

use std::hint::select_unpredictable;

use memchr::{memchr, memchr2, memmem};
use plaice_syntax::scan::{Bitmap, Block, ByteSet, Level, STRIDE, Simd, dispatch};
use plaice_syntax::{Span, bom_len};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Word,
    /// `%x`, `%1` or `%"x"`: a value, a block or a type.
    Local,
    Global,
    /// `!dbg`, `!1`, or the `!` of a node or a string.
    Metadata,
    /// `#0`
    AttributeGroup,
    /// `^0`
    Summary,
    /// `#dbg_value`
    Record,
    Label,
    String,
    Equals,
    Comma,
    Star,
    Separator,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    OpenAngle,
    CloseAngle,
    /// A foreign character, a sigil with no name, or a string or a comment that is never closed.
    Invalid,
    End,
}

impl Token {
    #[inline]
    pub fn closer(self) -> Option<Self> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            Self::OpenAngle => Some(Self::CloseAngle),
            _ => None,
        }
    }

    #[inline]
    pub fn is_closer(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBracket | Self::CloseBrace | Self::CloseAngle)
    }

    /// Whether name bytes go on after its first.
    #[inline]
    fn has_name(self) -> bool {
        self as u8 <= Self::Summary as u8
    }
}

/// With the `+` of an exponent, and the `\` of an escape in a name of metadata.
const NAME: ByteSet = ByteSet::WORD.and(b"-$.+\\");
const SIGILS: ByteSet = ByteSet::of(b"%@!^");
const SPACE: ByteSet = ByteSet::of(b" \t\r\n");

/// The token that each byte starts, as far as that byte tells.
const STARTS: [Token; 256] = {
    let (mut starts, mut byte) = ([Token::Invalid; 256], 0);
    while byte < 128 {
        starts[byte as usize] = match byte {
            b'%' => Token::Local,
            b'@' => Token::Global,
            b'!' => Token::Metadata,
            b'^' => Token::Summary,
            b'=' => Token::Equals,
            b',' => Token::Comma,
            b'*' => Token::Star,
            b'|' | b':' => Token::Separator,
            b'(' => Token::OpenParen,
            b')' => Token::CloseParen,
            b'[' => Token::OpenBracket,
            b']' => Token::CloseBracket,
            b'{' => Token::OpenBrace,
            b'}' => Token::CloseBrace,
            b'<' => Token::OpenAngle,
            b'>' => Token::CloseAngle,
            _ if byte != b'\\' && NAME.contains(byte) => Token::Word,
            _ => Token::Invalid,
        };
        byte += 1;
    }
    starts
};

pub(crate) struct Lexer<'t> {
    text: &'t str,
    /// Where tokens would start if there were no strings or comments.
    starts: Bitmap,
    not_name: Bitmap,
    /// The starts that are left in the stride from `base` on. With these, no token waits for the end of the last.
    ahead: u64,
    base: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut lexer = Self { text, starts: Bitmap::default(), not_name: Bitmap::default(), ahead: 0, base: 0 };
        dispatch!(Level::new(), simd => lexer.fill(simd));
        lexer.go_to(bom_len(text));
        lexer
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S) {
        self.starts.resize(self.text.len());
        self.not_name.resize(self.text.len());
        let mut carry = 0;
        for at in (0..self.text.len()).step_by(STRIDE) {
            let block = Block::load(simd, self.text.as_bytes(), at);
            let name = block.within(&NAME);
            let after_name = (name | block.within(&SIGILS)) << 1 | carry;
            carry = after_name >> STRIDE & 1;
            self.starts.write(at, !(block.within(&SPACE) | (after_name & (name | block.equal(b':')))));
            self.not_name.write(at, !name);
        }
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// Goes on at the first start from `at` on. The end of the text is one.
    #[inline]
    fn go_to(&mut self, at: usize) {
        self.base = self.starts.next(at);
        self.ahead = self.starts.read(self.base) & ((1 << STRIDE) - 1) | 1;
    }

    #[inline(always)]
    pub fn next(&mut self) -> (Token, Span) {
        if self.ahead == 0 {
            self.go_to(self.base + STRIDE);
        }
        let start = self.base + self.ahead.trailing_zeros() as usize;
        self.ahead &= self.ahead - 1;
        let token = STARTS[usize::from(self.byte(start))];
        let name_end = self.not_name.next(start + 1);
        let end = select_unpredictable(token.has_name(), name_end, start + 1);
        let has_colon = token.has_name() & (self.byte(end) == b':');
        let is_bare_sigil = (end == start + 1) & matches!(token, Token::Local | Token::Global | Token::Summary);
        if (token == Token::Invalid) | is_bare_sigil | (has_colon & (token != Token::Word)) {
            return self.rare(start);
        }
        (select_unpredictable(has_colon, Token::Label, token), (start..end + usize::from(has_colon)).into())
    }

    /// A token that its first byte does not settle, or the one after any comments.
    #[inline(never)]
    fn rare(&mut self, start: usize) -> (Token, Span) {
        let bytes = self.text.as_bytes();
        self.go_to(start);
        while let Some(length) = comment_length(&bytes[self.base..]) {
            self.go_to(self.base + length);
        }
        if self.base > start {
            return self.next();
        }
        // A quote in a string is written `\22`, so the next quote ends it.
        let string = |token, from: usize| {
            memchr(b'"', &bytes[from..]).map_or((Token::Invalid, bytes.len()), |at| (token, from + at + 1))
        };
        let (token, end) = match bytes[start..] {
            [] => (Token::End, start),
            [b'%', b'"', ..] => string(Token::Local, start + 2),
            [b'@', b'"', ..] => string(Token::Global, start + 2),
            [b'"', ..] => match string(Token::String, start + 1) {
                (Token::String, end) if self.byte(end) == b':' => (Token::Label, end + 1),
                other => other,
            },
            [b'#', b'0'..=b'9', ..] => (Token::AttributeGroup, self.not_name.next(start + 1)),
            [b'#', b'a'..=b'z', ..] => (Token::Record, self.not_name.next(start + 1)),
            // A label has no sigil.
            [sigil, next, ..] if SIGILS.contains(sigil) && NAME.contains(next) => {
                (Token::Separator, self.not_name.next(start + 1) + 1)
            }
            [b'/', b'*', ..] => (Token::Invalid, bytes.len()),
            _ => (Token::Invalid, start + self.text[start..].chars().next().map_or(0, char::len_utf8)),
        };
        self.go_to(end);
        (token, (start..end).into())
    }
}

fn comment_length(rest: &[u8]) -> Option<usize> {
    match rest {
        [b';', ..] => Some(memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())),
        [b'/', b'*', inner @ ..] => memmem::find(inner, b"*/").map(|at| at + 4),
        _ => None,
    }
}
