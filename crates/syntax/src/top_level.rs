//! The loop over a file's top-level items, between which a stream hands them out.

use crate::recovery::recover;
use crate::{Element, Recover, TokenKind};

/// Which token certainly ends the current top-level item, so that a stream need not wait for the one after it.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    /// A `;` at this depth does.
    depth: Option<u32>,
    /// Whether a `}` there does too.
    takes_brace: bool,
}

/// A parser of a whole file.
pub trait TopLevel: Recover {
    /// Parses one item.
    fn top_level_item(&mut self);

    /// Is called after each item and any recovery from it. Returns whether to [pause](crate::stream::Input::pause).
    fn end_item(&mut self) -> bool;

    /// Parses items until the input ends or is abandoned. Returns whether it has paused instead.
    #[inline(always)]
    fn top_level_items(&mut self) -> bool {
        loop {
            self.settle();
            if self.at(Self::Token::END) {
                return false;
            }
            let start = self.token().span.start;
            *self.parts().ending = Ending { depth: Some(0), takes_brace: false };
            self.top_level_item();
            *self.parts().ending = Ending::default();
            if self.is_stopped() && !recover(self, Element::TopLevel, start) {
                return false;
            }
            if self.end_item() {
                return true;
            }
        }
    }

    /// Whether the last item ended in a recovery. The next token then depends on how that went, and must not be read anew.
    fn has_just_recovered(&mut self) -> bool {
        Some(self.token().span.start) == self.parts().trouble.resumed_at
    }

    /// Says that the braces which come next end the current statement or item.
    #[inline(always)]
    fn before_last_braces(&mut self) {
        let (depth, ending) = (self.nesting().depth(), self.parts().ending);
        ending.takes_brace |= ending.depth == Some(depth);
    }

    /// Says that the statement which comes next, one level deeper, ends the current one.
    #[inline(always)]
    fn before_last_statement(&mut self) {
        let (depth, ending) = (self.nesting().depth(), self.parts().ending);
        if ending.depth == Some(depth) {
            ending.depth = Some(depth + 1);
        }
    }

    /// Moves on to [`TokenKind::PENDING`] if the current token ends a top-level item of a stream, and says so.
    #[inline]
    fn leave_pending(&mut self) -> bool {
        let (is_stream, depth, parts) = (self.input().is_stream(), self.nesting().depth(), self.parts());
        let is_brace = parts.ending.takes_brace && parts.token.kind == Self::Token::DELIMITERS[2][1];
        let is_last =
            is_stream && parts.ending.depth == Some(depth) && (is_brace || parts.token.kind == Self::Token::SEMICOLON);
        if is_last {
            (parts.token.kind, parts.token.span.start) = (Self::Token::PENDING, parts.token.span.end);
        }
        is_last
    }
}
