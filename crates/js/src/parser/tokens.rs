//! The tokens that the parser takes. Only it knows where regular expressions, templates and JSX are.

use super::Parser;
use crate::lexer::Token;

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn note_token(&mut self, token: Token) {
        if self.notes_tokens {
            self.list_token(token);
        }
    }

    /// It takes the place of any that were taken in vain, as in a guess.
    #[cold]
    fn list_token(&mut self, token: Token) {
        while self.lists.tokens.pop_if(|earlier| earlier.span.end > token.span.start).is_some() {}
        self.lists.tokens.push(token);
        if !self.trouble.is_guessing && !self.may_be_misread() {
            self.hand_out_tokens();
        }
    }

    pub(super) fn hand_out_tokens(&mut self) {
        if self.lexer.input.is_observed() {
            self.lists.tokens.drain(..).for_each(|token| self.lexer.input.observe(token.into()));
        }
    }
}
