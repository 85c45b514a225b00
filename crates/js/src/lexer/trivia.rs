//! Comments, and white space outside ASCII.

use plaice_syntax::bom_len;
use plaice_syntax::scan::{self, Block, Simd, WIDTH};
use plaice_syntax::stream::Wait;

use super::{Lexer, SPACE};
use crate::lines::line_end;

/// Whether the text between two tokens holds a line break.
#[inline(always)]
pub(crate) fn has_line_break(gap: &[u8]) -> bool {
    match gap {
        [] | [b' '] => false,
        [b'\n' | b'\r', ..] => true,
        _ => (0..gap.len()).any(|at| line_end(&gap[at..]).is_some()),
    }
}

/// The length of the text up to the end of its first line.
#[inline(always)]
pub(super) fn line_comment_rest(rest: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += scan::find(&rest[at..], [b'\n', b'\r', 0xE2])?;
        if line_end(&rest[at..]).is_some() {
            return Some(at);
        }
        at += 1;
    }
}

/// The length of the text up to the end of its first `*/`.
#[inline(always)]
pub(super) fn block_comment_rest<S: Simd>(simd: S, rest: &[u8]) -> Option<usize> {
    let mut at = 0;
    while at < rest.len() {
        let block = Block::load(simd, rest, at);
        match block.equal(b'*') << 1 & block.equal(b'/') {
            0 => at += WIDTH - 1,
            slashes => return Some(at + slashes.trailing_zeros() as usize + 1),
        }
    }
    None
}

impl Lexer<'_> {
    /// Skips a byte order mark and a hashbang, which is listed as a comment.
    pub fn prelude(&mut self) -> usize {
        self.reaches(0);
        let start = bom_len(self.text);
        if self.text[start..].starts_with("#!") { self.line_comment(start) } else { start }
    }

    #[inline(always)]
    pub(super) fn skip_trivia(&mut self, mut at: usize) -> usize {
        loop {
            at = self.skip_while(at, &SPACE);
            match self.trivia(at) {
                Some(end) => at = end,
                None if at == self.text.len() && self.more() => {}
                None => return at,
            }
        }
    }

    /// The end of the comment or unusual space at `start`, if there is one.
    #[inline(always)]
    pub(super) fn trivia(&mut self, start: usize) -> Option<usize> {
        match self.text.as_bytes()[start..] {
            [b'/', b'/', ..] => Some(self.line_comment(start)),
            [b'/', b'*', ..] => self.block_comment(start),
            [b'<', b'!', b'-', b'-', ..] => self.html_comment(start),
            [0x80..=0xFF, ..] => {
                let is_space = |&c: &char| (c.is_whitespace() && c != '\u{85}') || c == '\u{FEFF}';
                self.text[start..].chars().next().filter(is_space).map(|space| start + space.len_utf8())
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn block_comment(&mut self, start: usize) -> Option<usize> {
        let level = self.buffers.level;
        let end = self.search(start + 2, |rest| scan::dispatch!(level, simd => block_comment_rest(simd, rest)))?;
        self.comments.push((start..end).into());
        Some(end)
    }

    #[inline(never)]
    fn line_comment(&mut self, start: usize) -> usize {
        let end = self.search(start, line_comment_rest).unwrap_or(self.text.len());
        self.comments.push((start..end).into());
        end
    }

    #[cold]
    fn html_comment(&mut self, start: usize) -> Option<usize> {
        if !self.has_html_comments {
            return None;
        }
        // If the text turns out to be a module, it is read in another way.
        self.met_html_comment = true;
        self.input.mute();
        Some(self.line_comment(start))
    }

    /// A `-->` starts a comment only if no token is before it on its line. The last token ended at `from`.
    #[cold]
    pub(super) fn html_close_comment(&mut self, from: usize, start: usize) -> Option<usize> {
        let is_first = from == bom_len(self.text) || has_line_break(&self.text.as_bytes()[from..start]);
        if is_first { self.html_comment(start) } else { None }
    }

    /// Whether a line ends at `at`.
    pub(super) fn ends_line(&self, at: usize) -> bool {
        line_end(&self.text.as_bytes()[at..]).is_some()
    }
}
