//! What can stand before a file's first token. A shebang and a frontmatter are listed as comments.

use plaice_syntax::bom_len;
use plaice_syntax::stream::Wait;

use super::special::is_space;
use super::{Lexer, TokenKind, is_name_continue, is_name_start};

impl Lexer<'_> {
    /// Skips a byte order mark, a shebang and a script's frontmatter, and returns the offset after them.
    pub(super) fn prelude(&mut self) -> usize {
        self.reaches(0);
        let mut at = bom_len(self.text);
        // `#![attribute]` is no shebang.
        if self.text[at..].starts_with("#!")
            && let next = self.skip_trivia(at + 2)
            && self.byte(next) != b'['
        {
            let end = self.line_end(at);
            self.comments.push((at..end).into());
            at = end;
        }
        let first = self.skip_space(at);
        if self.text[first..].starts_with("---") && (first == at || self.byte(first - 1) == b'\n') {
            return self.frontmatter(first);
        }
        at
    }

    /// ```text
    /// ---cargo
    /// [dependencies]
    /// ---
    /// ```
    fn frontmatter(&mut self, start: usize) -> usize {
        let fence = &self.text[start..self.skip_while(start, |byte| byte == b'-')];
        let (opened, first_line) = (start + fence.len(), self.line_end(start));
        let info = self.text[opened..first_line].trim_matches([' ', '\t']);
        let is_word = info.starts_with(is_name_start) && info.chars().all(|c| is_name_continue(c) || "-.".contains(c));
        if !(info.is_empty() || is_word) || fence.len() > 255 {
            self.error(start, first_line, "a frontmatter opens with 3 to 255 dashes and at most one word");
        }
        let Some(close) = self.line_starting_with(fence, first_line) else {
            self.error(start, opened, "the frontmatter is never closed");
            return self.push(TokenKind::Invalid, start, self.text.len());
        };
        let end = self.line_end(close);
        if self.text[close..end].trim_end_matches([' ', '\t']) != fence {
            self.error(close, end, "a frontmatter closes with the dashes that opened it, alone on their line");
        }
        for at in memchr::memchr_iter(b'\r', &self.text.as_bytes()[start..end]) {
            self.carriage_return(start + at, "frontmatter");
        }
        self.comments.push((start..end).into());
        end
    }

    /// Skips white space, and comments that are not documentation.
    fn skip_trivia(&mut self, mut at: usize) -> usize {
        loop {
            at = self.skip_space(at);
            at = match [self.byte(at), self.byte(at + 1)] {
                [b'/', b'/'] if self.doc_kind(at).is_none() => self.line_end(at),
                [b'/', b'*'] if self.doc_kind(at).is_none() => self.block_comment_end(at).unwrap_or(self.text.len()),
                _ => return at,
            };
        }
    }

    fn skip_space(&mut self, at: usize) -> usize {
        self.find(at, |c| !is_space(c))
    }

    fn line_starting_with(&mut self, start: &str, mut at: usize) -> Option<usize> {
        loop {
            at = self.search(at, |rest| memchr::memchr(b'\n', rest))? + 1;
            if self.reaches(at) && self.text[at..].starts_with(start) {
                return Some(at);
            }
        }
    }

    fn line_end(&mut self, at: usize) -> usize {
        self.find(at, |c| c == '\n');
        at + self.text[at..].lines().next().map_or(0, str::len)
    }
}
