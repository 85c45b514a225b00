//! The tokens that a parser has read, until they are asked for.

use super::Excerpt;
use crate::{ColumnUnit, Position};

/// One token of a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'s> {
    /// The name of its kind in its language.
    pub kind: &'static str,
    /// The offset of its first byte in the stream.
    pub offset: u64,
    /// The line and column of that byte, in characters.
    pub position: Position,
    /// Its text.
    pub text: &'s str,
}

/// It has its own copy of their texts, since the window may move on before they are asked for.
#[derive(Default)]
pub(super) struct TokenLog {
    /// Each one's kind, offset, position and length.
    tokens: Vec<(&'static str, u64, Position, usize)>,
    texts: String,
    /// The offset after the last token.
    end: u64,
}

impl TokenLog {
    pub fn push(&mut self, kind: &'static str, token: Excerpt<'_>) {
        let (offset, text) = (token.offset(0), token.text());
        if offset >= self.end {
            self.tokens.push((kind, offset, token.position(0, ColumnUnit::Characters), text.len()));
            self.texts.push_str(text);
            self.end = offset + text.len() as u64;
        }
    }

    /// Moves its tokens to `other`, in place of those that it had.
    pub fn move_to(&mut self, other: &mut Self) {
        other.tokens.clear();
        other.texts.clear();
        other.end = self.end;
        std::mem::swap(self, other);
    }

    pub fn iter(&self) -> impl Iterator<Item = Token<'_>> {
        let mut rest = &*self.texts;
        self.tokens.iter().map(move |&(kind, offset, position, length)| {
            let text;
            (text, rest) = rest.split_at(length);
            Token { kind, offset, position, text }
        })
    }
}
