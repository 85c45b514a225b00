//! Comments. All go to the side list, and doc comments are tokens too, because the grammar restricts where they stand.

use plaice_syntax::scan;
use plaice_syntax::stream::Wait;

use super::{Lexer, TokenKind};

impl Lexer<'_> {
    /// Reads a block comment, or a run of line comments of one kind, which for documentation is one token.
    #[inline(always)]
    pub(super) fn comments(&mut self, start: usize) -> usize {
        if self.byte(start + 1) == b'*' {
            return self.block_comment(start);
        }
        let (mut line, doc) = (start, self.doc_kind(start));
        loop {
            let mut end = line;
            loop {
                end = self.next_of(end, *b"\n\r");
                if self.byte(end) != b'\r' || self.byte(end + 1) == b'\n' {
                    break;
                }
                end = if doc.is_some() { self.carriage_return(end, "doc comment") } else { end + 1 };
            }
            self.comments.push((line..end).into());
            line = self.search(end, scan::find_non_space).unwrap_or(self.text.len());
            if !self.text.as_bytes()[line..].starts_with(b"//") || self.doc_kind(line) != doc {
                if let Some(kind) = doc {
                    self.push(kind, start, end);
                }
                return line;
            }
        }
    }

    #[inline(never)]
    fn block_comment(&mut self, start: usize) -> usize {
        let Some(end) = self.block_comment_end(start) else {
            return self.unclosed(start, start + 2, "the comment is never closed");
        };
        self.comments.push((start..end).into());
        let Some(kind) = self.doc_kind(start) else { return end };
        for at in memchr::memchr_iter(b'\r', &self.text.as_bytes()[start..end]) {
            self.carriage_return(start + at, "doc comment");
        }
        self.push(kind, start, end)
    }

    /// Block comments nest.
    pub(super) fn block_comment_end(&mut self, start: usize) -> Option<usize> {
        let (mut depth, mut at) = (1_usize, start + 2);
        while depth > 0 {
            let slash = self.search(at, |rest| memchr::memchr(b'/', rest))?;
            (depth, at) = if slash > at && self.byte(slash - 1) == b'*' {
                (depth - 1, slash + 1)
            } else if self.byte(slash + 1) == b'*' {
                (depth + 1, slash + 2)
            } else {
                (depth, slash + 1)
            };
        }
        Some(at)
    }

    /// Which documentation the comment at `start` is, if any.
    #[inline(always)]
    pub(super) fn doc_kind(&self, start: usize) -> Option<TokenKind> {
        match [self.byte(start + 1), self.byte(start + 2), self.byte(start + 3)] {
            [_, b'!', _] => Some(TokenKind::InnerDoc),
            [b'/', b'/', b'/'] | [b'*', b'*', b'*' | b'/'] => None,
            [b'/', b'/', _] | [b'*', b'*', _] => Some(TokenKind::OuterDoc),
            _ => None,
        }
    }
}
