//! The top level, where each item's errors are settled before the next item starts.

use plaice_syntax::{Diagnostic, TopLevel};

use super::Parser;
use super::items::Owner;
use crate::{Field, Kind};

#[derive(Default)]
pub(super) struct State {
    /// Whether anything but inner attributes has come.
    has_items: bool,
    /// After a lost quote, no later error means anything.
    has_lost_quote: bool,
    /// The index of the current item's first token.
    pub first_token: usize,
    /// The index of its first error.
    first_error: usize,
    /// The number of tokens that are no longer in the list.
    pub passed_tokens: u64,
}

impl TopLevel for Parser<'_> {
    #[inline(always)]
    fn top_level_item(&mut self) {
        if !self.file.has_items && self.at_inner_attribute() {
            self.attribute(Field::InnerAttributes);
        } else {
            self.file.has_items = true;
            self.attributed_item(Owner::File);
        }
    }

    #[inline(always)]
    fn end_item(&mut self) -> bool {
        if self.tree.errors.len() > self.file.first_error || !self.lexer.errors.is_empty() {
            self.settle_errors(self.previous_end);
        }
        self.file.first_token = self.index;
        if self.index > 8 * (self.lexer.tokens.len() - self.index) + 1024 {
            // The one before the current token is kept.
            self.pass_tokens(self.index - 1);
        }
        self.lexer.input.is_stream() && self.end_streamed_item()
    }
}

impl Parser<'_> {
    /// Returns whether to pause.
    fn end_streamed_item(&mut self) -> bool {
        self.cutter.end_item(&mut self.tree, &mut self.lexer.comments, (Kind::File, 0), self.previous_end);
        self.file.first_error = self.tree.errors.len();
        if self.file.has_lost_quote {
            self.lexer.input.mute();
        }
        !self.has_just_recovered() && self.lexer.input.pause().is_some()
    }

    /// Drops so many tokens of finished items.
    pub(super) fn pass_tokens(&mut self, count: usize) {
        self.lexer.tokens.drain(..count);
        self.file.passed_tokens += count as u64;
        self.index -= count;
        self.file.first_token = self.index;
    }

    pub(super) fn end_file(&mut self) {
        // After too deep a nesting, the rest is only lexed.
        self.lexer.run_to_end();
        self.index = self.lexer.tokens.len() - 1;
        self.settle_errors(u32::MAX);
        self.tree.comments = std::mem::take(&mut self.lexer.comments);
        let length = self.text().len();
        self.cutter.end_text(&mut self.tree, (Kind::File, 0), length);
    }

    /// Joins the parser's errors in the current item with the lexer's before `end`.
    #[cold]
    fn settle_errors(&mut self, end: u32) {
        let lexical = self.lexer.errors.iter().take_while(|error| error.span.start < end).count();
        let mut errors: Vec<Diagnostic> =
            self.lexer.errors.drain(..lexical).chain(self.tree.errors.drain(self.file.first_error..)).collect();
        if !self.file.has_lost_quote {
            errors.sort_by_key(|error| error.span.start);
            self.file.has_lost_quote = self.drop_echoes_of_a_lost_quote(&mut errors);
            self.tree.errors.append(&mut errors);
        }
        self.file.first_error = self.tree.errors.len();
    }
}
