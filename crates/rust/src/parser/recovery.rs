//! What is particular to Rust in going on after an error.

use plaice_syntax::{Code, Cursor, Diagnostic, Element, Label, Mark, Recover, Span, TokenKind as _};

use super::Parser;
use super::macros::Reading;
use crate::lexer::{TokenKind as T, TokenSet};
use crate::{Field, Kind};

/// What failed guesses have cost.
#[derive(Default)]
pub(super) struct Guesses {
    /// How many tokens they have read in vain.
    tokens_undone: u64,
    /// The number of the last token that one has reached.
    furthest: u64,
}

/// Tokens that start a statement or item, and continue nothing.
static FRESH_START: TokenSet =
    TokenSet::of(&[T::Let, T::Struct, T::Enum, T::Trait, T::Mod, T::Use, T::Pub, T::OuterDoc, T::Type]);

/// Tokens that continue a statement or item, even at the start of a line or after a `}`.
static CONTINUATION: TokenSet = TokenSet::of(&[T::Semicolon, T::Comma, T::Dot, T::Question, T::Else, T::Where]).and(&[
    T::OpenBrace,
    T::CloseParen,
    T::CloseBracket,
    T::Greater,
    T::ShiftRight,
    T::FatArrow,
    T::Equal,
    T::Or,
]);

impl Recover for Parser<'_> {
    fn skip_token(&mut self) {
        self.macro_token(Reading::Names);
    }

    fn continues_element(&self) -> bool {
        self.at_any(&CONTINUATION)
    }

    fn starts_element(&self) -> bool {
        // A `let` after these is part of a condition.
        self.at_any(&FRESH_START) && !matches!(self.previous(), T::If | T::While | T::AndAnd | T::OrOr | T::Bang)
    }

    fn finish_skipped(&mut self, mark: Mark, element: Element) {
        let field = match element {
            Element::TopLevel | Element::Member => Field::Items,
            Element::Statement => Field::Statements,
            Element::Arm => Field::Arms,
        };
        self.finish_as(mark, Kind::Error, 0, field);
    }
}

impl Parser<'_> {
    #[cold]
    pub(super) fn expected_item(&mut self) {
        if self.trouble.is_unbalanced && self.at(T::CloseBrace) {
            self.stop();
        }
        self.expected("an item");
    }

    /// The error for a group that is open at the end of the file, unless its cause has been reported.
    ///
    /// Where a `}` is missing, the next one takes its place, and so on outwards. The first `}` that is indented less
    /// than the line of its `{` shows where that began.
    pub(super) fn find_lost_brace(&self, opener: Span) -> Option<Diagnostic> {
        let error = |span| Diagnostic::never_closed(self.text(), span);
        let (mut open, mut line) = (Vec::new(), 0);
        for token in &self.lexer.tokens[self.file.first_token..] {
            let own = self.indentation(token.span.start);
            line = own.unwrap_or(line);
            if token.kind == T::OpenBrace {
                open.push((token.span, line));
            } else if token.kind == T::CloseBrace
                && let Some((suspect, indentation)) = open.pop()
                && suspect > opener
                && own.is_some_and(|own| own < indentation)
            {
                let mut errors = self.tree.errors.iter().chain(&self.lexer.errors);
                let is_reported = errors.any(|error| (suspect..=token.span).contains(&error.span));
                return (!is_reported)
                    .then(|| error(suspect).with_label(token.span, "this is indented to close an outer one"));
            }
        }
        Some(error(opener))
    }

    /// Runs `parse` on trial. If it meets any error, all that it did is undone, and the result is `None`.
    pub(super) fn guess<R>(&mut self, parse: impl FnOnce(&mut Self) -> R) -> Option<R> {
        if self.is_stopped() || self.is_out_of_guesses() {
            return None;
        }
        let index = self.index;
        let result = self.on_trial(parse);
        if result.is_none() {
            self.guesses.tokens_undone += (self.index - index) as u64;
            self.guesses.furthest = self.guesses.furthest.max(self.token_number());
            self.index = index;
            self.is_out_of_guesses();
        }
        result
    }

    /// Failed guesses inside failed guesses read tokens again and again. A budget keeps the total linear: while it
    /// is spent no guess starts, and those under way fail.
    fn is_out_of_guesses(&mut self) -> bool {
        let is_spent = self.guesses.tokens_undone > 16 * self.guesses.furthest.max(self.token_number());
        if is_spent && self.trouble.is_guessing {
            self.stop();
        }
        is_spent
    }

    fn token_number(&self) -> u64 {
        self.file.passed_tokens + self.index as u64
    }

    fn indentation(&self, offset: u32) -> Option<usize> {
        plaice_syntax::indentation(self.text(), offset)
    }

    /// After an error in a function's signature, skips to its body, if it has one, so that its locals are found.
    #[cold]
    pub(super) fn skip_to_body(&mut self) {
        const REACH: usize = 200;
        let is_end = |kind| matches!(kind, T::OpenBrace | T::CloseBrace | T::Semicolon | T::Fn | T::End);
        let Some(distance) = (0..REACH).find(|&distance| is_end(self.peek(distance))) else { return };
        // A body's `{` follows the parameters or a type, never a `:` or a `,` in an unfinished list.
        let closes = (0..distance).filter(|&before| self.peek(before).is_closer()).count();
        let opens = (0..distance).filter(|&before| self.peek(before).closer().is_some()).count();
        let is_inside = self.trouble.owed.len() + opens > closes;
        if self.peek(distance) == T::OpenBrace
            && let next = self.token_ahead(distance + 1)
            && (!is_inside || self.indentation(next.span.start).is_some())
            && !self.trouble.owed.contains(&T::CloseBrace)
            && self.resume()
        {
            (0..distance).for_each(|_| self.bump());
            self.trouble.owed.clear();
            self.trouble.resumed_at = Some(self.token.span.start);
        }
    }

    /// With one quote missing, all later strings are read as code and all code as strings. Keeps only the first such
    /// error among those of the current item, which are in order. Returns whether there was one.
    pub(super) fn drop_echoes_of_a_lost_quote(&self, errors: &mut Vec<Diagnostic>) -> bool {
        if matches!(&errors[..], [] | [Diagnostic { code: Code::TooDeep, .. }]) {
            return false;
        }
        let (tokens, mut from) = (&self.lexer.tokens, 0);
        for index in (self.file.first_token..self.index).filter(|&index| tokens[index].kind == T::String) {
            let (string, next) = (tokens[index].span, tokens[index + 1].span);
            from += errors[from..].iter().take_while(|error| error.span.start < string.end).count();
            let is_touched = errors.get(from).is_some_and(|error| error.span.start <= next.end);
            if is_touched && self.text()[string].contains('\n') && !self.text()[string].starts_with('r') {
                let quote = Span::new(string.start, string.start + 1);
                errors.truncate(from + 1);
                errors[from]
                    .labels
                    .push(Label { span: quote, message: "this string may lack its closing quote".into() });
                return true;
            }
        }
        false
    }
}
