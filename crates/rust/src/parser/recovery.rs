//! Reporting errors, and going on after them so that one mistake gives one message.

use std::borrow::Cow;

use plaice_syntax::{Code, Diagnostic, MAX_DEPTH, Span};

use super::Parser;
use super::macros::Reading;
use crate::lexer::{TokenKind as T, TokenSet};
use crate::{Field, Kind};

#[derive(Default)]
pub(super) struct State {
    /// The kind that the current token had before it became `Stop`.
    stopped_kind: Option<T>,
    /// The closers of the groups that the parser left unfinished when it stopped, innermost first.
    owed: Vec<T>,
    /// Errors in a guess are not reported, and not recovered from.
    is_guessing: bool,
    /// The current guess has met syntax that is not allowed.
    has_failed_guess: bool,
    /// How many tokens failed guesses have read in vain.
    tokens_undone: usize,
    /// The index of the last token that one has reached.
    furthest_guess: usize,
    /// After too deep a nesting, the rest of the file is not parsed.
    is_abandoned: bool,
    /// A recovery has passed delimiters that do not pair up, so their balance at the end says nothing new.
    is_unbalanced: bool,
    /// No error is reported before the token with this index, since it would echo the last one.
    quiet_until: usize,
}

/// What a list holds, which decides where one of its elements can end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Element {
    FileItem,
    Item,
    Statement,
    Arm,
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

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn is_stopped(&self) -> bool {
        self.at(T::Stop)
    }

    /// Stops with the error that the current token is not `what`.
    #[cold]
    #[inline(never)]
    pub(super) fn expected(&mut self, what: &str) {
        if self.would_report() {
            let error = self.unexpected_token(what);
            self.tree.errors.push(error);
        }
        self.stop();
    }

    #[cold]
    pub(super) fn expected_item(&mut self) {
        if self.trouble.is_unbalanced && self.at(T::CloseBrace) {
            self.stop();
        }
        self.expected("an item");
    }

    /// Stops with the error that the group that began with `opener` does not end here.
    #[cold]
    #[inline(never)]
    pub(super) fn unclosed(&mut self, opener: Span, close: T, what: &str) {
        if self.would_report() {
            let error = match self.token.kind {
                T::End => self.never_closed(opener),
                kind if kind.is_closer() => {
                    Some(self.unexpected_token(close.description()).with_label(opener, "to close this"))
                }
                _ => Some(self.unexpected_token(what)),
            };
            self.tree.errors.extend(error);
        }
        self.stop();
        self.trouble.owed.push(close);
    }

    /// The error for a group that is open at the end of the file, unless its cause has been reported.
    ///
    /// Where a `}` is missing, the next one takes its place, and so on outwards. The first `}` that is indented less
    /// than the line of its `{` shows where that began.
    fn never_closed(&self, opener: Span) -> Option<Diagnostic> {
        let error = |span| {
            Diagnostic::new(Code::UnclosedDelimiter, span, format!("this `{}` is never closed", &self.text[span]))
        };
        let (mut open, mut line) = (Vec::new(), 0);
        for token in self.tokens {
            let own = self.indentation(token.span.start);
            line = own.unwrap_or(line);
            if token.kind == T::OpenBrace {
                open.push((token.span, line));
            } else if token.kind == T::CloseBrace
                && let Some((suspect, indentation)) = open.pop()
                && suspect > opener
                && own.is_some_and(|own| own < indentation)
            {
                let is_reported = self.tree.errors.iter().any(|error| (suspect..=token.span).contains(&error.span));
                return (!is_reported)
                    .then(|| error(suspect).with_label(token.span, "this is indented to close an outer one"));
            }
        }
        Some(error(opener))
    }

    /// Reports syntax that is understood but not allowed. Parsing goes on.
    #[cold]
    #[inline(never)]
    pub(super) fn invalid(&mut self, span: Span, message: impl Into<Cow<'static, str>>) {
        if self.would_report() {
            self.tree.errors.push(Diagnostic::new(Code::InvalidSyntax, span, message));
        }
        self.trouble.has_failed_guess |= self.trouble.is_guessing;
    }

    #[cold]
    pub(super) fn too_deep(&mut self) {
        if !self.is_stopped() && !self.trouble.is_guessing {
            let message = format!("the code is nested more than {MAX_DEPTH} levels deep");
            self.tree.errors.push(Diagnostic::new(Code::TooDeep, self.token.span, message));
            self.trouble.is_abandoned = true;
        }
        self.stop();
    }

    /// Runs `parse` on trial. If it meets any error, all that it did is undone, and the result is `None`.
    pub(super) fn guess<R>(&mut self, parse: impl FnOnce(&mut Self) -> R) -> Option<R> {
        if self.is_stopped() || self.is_out_of_guesses() {
            return None;
        }
        let (index, token, previous_end, first) = (self.index, self.token, self.previous_end, self.tree.next_index());
        let was_guessing = std::mem::replace(&mut self.trouble.is_guessing, true);
        let had_failed = std::mem::take(&mut self.trouble.has_failed_guess);
        let result = parse(self);
        self.trouble.is_guessing = was_guessing;
        if !std::mem::replace(&mut self.trouble.has_failed_guess, had_failed) && !self.is_stopped() {
            return Some(result);
        }
        self.trouble.tokens_undone += self.index - index;
        self.trouble.furthest_guess = self.trouble.furthest_guess.max(self.index);
        (self.index, self.token, self.previous_end) = (index, token, previous_end);
        self.tree.truncate(first);
        self.trouble.owed.clear();
        self.is_out_of_guesses();
        None
    }

    /// Failed guesses inside failed guesses read tokens again and again. A budget keeps the total linear: while it
    /// is spent no guess starts, and those under way fail.
    fn is_out_of_guesses(&mut self) -> bool {
        let is_spent = self.trouble.tokens_undone > 16 * self.trouble.furthest_guess.max(self.index);
        if is_spent && self.trouble.is_guessing {
            self.stop();
        }
        is_spent
    }

    fn would_report(&self) -> bool {
        let State { is_guessing, is_unbalanced, quiet_until, .. } = self.trouble;
        // The lexer has reported an invalid token.
        let is_echo = self.at(T::Invalid) || self.previous() == T::Invalid || self.index < quiet_until;
        !(self.is_stopped() || is_guessing || is_echo || (is_unbalanced && self.at(T::End)))
    }

    fn unexpected_token(&self, what: &str) -> Diagnostic {
        let found = match self.token.kind {
            T::Identifier | T::Lifetime if self.token.span.len() <= 40 => format!("`{}`", self.token_text()),
            kind if kind.is_keyword() => format!("the keyword {}", kind.description()),
            kind => kind.description().into(),
        };
        let error = |span| Diagnostic::new(Code::UnexpectedToken, span, format!("expected {what}, found {found}"));
        let after_previous = Span::new(self.previous_end, self.previous_end);
        if self.at(T::End) {
            error(after_previous)
        } else if what.starts_with("`;`") && self.indentation(self.token.span.start).is_some() {
            error(after_previous).with_label(self.token.span, "found here")
        } else {
            error(self.token.span)
        }
    }

    pub(super) fn stop(&mut self) {
        if !self.is_stopped() {
            self.trouble.stopped_kind = Some(std::mem::replace(&mut self.token.kind, T::Stop));
            // Nodes that have begun and hold nothing become empty ones here.
            self.previous_end = self.token.span.start;
        }
    }

    /// Gives the stopped parser its token back, if it may go on.
    fn resume(&mut self) -> bool {
        let may_resume = !self.trouble.is_guessing && !self.trouble.is_abandoned;
        if may_resume && let Some(kind) = self.trouble.stopped_kind {
            self.token.kind = kind;
        }
        may_resume
    }

    /// Parses the elements of a list up to its `}`, or to the end of the file, and recovers after each faulty one.
    #[inline(always)]
    pub(super) fn elements(&mut self, element: Element, mut parse: impl FnMut(&mut Self)) {
        let mut first = self.index;
        loop {
            if self.is_stopped() && !self.recover(element, first) {
                return;
            }
            if self.at(T::End) || (self.at(T::CloseBrace) && element != Element::FileItem) {
                return;
            }
            first = self.index;
            parse(self);
        }
    }

    /// Skips to the end of the element that began at the token `first`, and leaves an error node for what was
    /// skipped. Returns whether the list goes on.
    #[cold]
    #[inline(never)]
    fn recover(&mut self, element: Element, first: usize) -> bool {
        if !self.resume() {
            return false;
        }
        let mark = self.mark();
        let indentation = self.indentation(self.tokens[first].span.start);
        let mut owed = std::mem::take(&mut self.trouble.owed);
        owed.reverse();
        let mut skipped = Skipped { inherited: owed.len(), owed, element, indentation, is_unbalanced: false };
        let failed_at = self.index;
        while !self.at(T::End) && (self.index == first || !self.starts_next_element(&skipped)) {
            let kind = self.token.kind;
            if let Some(close) = kind.closer() {
                skipped.owed.push(close);
            } else if kind.is_closer() && !skipped.pay(kind) {
                if self.closes_list(&skipped) {
                    break;
                }
                skipped.is_unbalanced = true;
            }
            self.macro_token(Reading::Names);
            if self.ends_element(kind, &skipped) {
                break;
            }
        }
        self.trouble.is_unbalanced |= skipped.is_unbalanced || !skipped.owed.is_empty() || self.at(T::End);
        self.trouble.quiet_until = self.index + 1;
        if self.index > failed_at {
            let field = match element {
                Element::FileItem | Element::Item => Field::Items,
                Element::Statement => Field::Statements,
                Element::Arm => Field::Arms,
            };
            self.finish_as(mark, Kind::Error, 0, field);
        }
        true
    }

    /// Whether the current token is better read as the start of the next element.
    fn starts_next_element(&self, skipped: &Skipped) -> bool {
        if self.at_any(&CONTINUATION) || self.token.kind.is_closer() {
            return false;
        }
        match (skipped.indentation, self.indentation(self.token.span.start)) {
            (Some(element), Some(line)) if line != element => line < element,
            // At one indentation a new element begins, unless all code stands at the margin.
            (Some(_), Some(line)) => line > 0 || skipped.element == Element::FileItem || skipped.owed.is_empty(),
            (Some(_), None) => false,
            // A `let` after these is part of a condition.
            (None, _) if matches!(self.previous(), T::If | T::While | T::AndAnd | T::OrOr | T::Bang) => false,
            (None, _) => skipped.owed.is_empty() && skipped.element != Element::Arm && self.at_any(&FRESH_START),
        }
    }

    /// Whether the current closer, which matches nothing in the element, is the list's own `}`.
    fn closes_list(&self, skipped: &Skipped) -> bool {
        self.at(T::CloseBrace) && skipped.element != Element::FileItem && !self.is_within(skipped, 0)
    }

    /// Whether the token just skipped was the last of its element.
    fn ends_element(&self, kind: T, skipped: &Skipped) -> bool {
        let is_last = match kind {
            // A `(` that was open at the error may be the mistake.
            T::Semicolon if skipped.element != Element::Arm => {
                skipped.owed.len() <= skipped.inherited
                    && skipped.owed.iter().rev().take(8).all(|&close| close == T::CloseParen)
            }
            T::Comma => skipped.element == Element::Arm && skipped.owed.is_empty(),
            T::CloseBrace => skipped.owed.is_empty() && !self.at_any(&CONTINUATION),
            _ => false,
        };
        is_last && !self.is_within(skipped, usize::from(!self.token.kind.is_closer()))
    }

    /// Whether the current token starts a line that is indented at least `more` deeper than the element.
    fn is_within(&self, skipped: &Skipped, more: usize) -> bool {
        let both = skipped.indentation.zip(self.indentation(self.token.span.start));
        both.is_some_and(|(element, line)| {
            line >= element + more && (element > 0 || skipped.element == Element::FileItem)
        })
    }

    /// The width of the white space before `offset`, if nothing else is before it on its line.
    fn indentation(&self, offset: u32) -> Option<usize> {
        let before = self.text[..offset as usize].trim_end_matches([' ', '\t']);
        let width = self.text[before.len()..offset as usize].bytes().map(|byte| if byte == b'\t' { 4 } else { 1 });
        (before.ends_with('\n') || matches!(before, "" | "\u{FEFF}")).then(|| width.sum())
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
        let ends_line =
            self.tokens.get(self.index + distance + 1).is_some_and(|next| self.indentation(next.span.start).is_some());
        if self.peek(distance) == T::OpenBrace
            && (!is_inside || ends_line)
            && !self.trouble.owed.contains(&T::CloseBrace)
            && self.resume()
        {
            (0..distance).for_each(|_| self.bump());
            self.trouble.owed.clear();
            self.trouble.quiet_until = self.index + 4;
        }
    }

    /// With one quote missing, all later strings are read as code and all code as strings. Keeps the first such error.
    pub(super) fn drop_echoes_of_a_lost_quote(&mut self) {
        if self.tree.errors.len() < 2 && self.tree.errors.first().is_none_or(|error| error.code == Code::TooDeep) {
            return;
        }
        self.tree.errors.sort_by_key(|error| error.span.start);
        let mut from = 0;
        for token in self.tokens.windows(2).filter(|pair| pair[0].kind == T::String) {
            let (string, next) = (token[0].span, token[1].span);
            from += self.tree.errors[from..].iter().take_while(|error| error.span.start < string.end).count();
            let is_touched = self.tree.errors.get(from).is_some_and(|error| error.span.start <= next.end);
            if is_touched && self.text[string].contains('\n') && !self.text[string].starts_with('r') {
                let quote = Span::new(string.start, string.start + 1);
                let label =
                    plaice_syntax::Label { span: quote, message: "this string may lack its closing quote".into() };
                self.tree.errors.truncate(from + 1);
                self.tree.errors[from].labels.push(label);
                return;
            }
        }
    }
}

/// What a recovery knows of the element that it is skipping.
struct Skipped {
    element: Element,
    /// That of the element's first token, if it starts a line.
    indentation: Option<usize>,
    /// The closers of its open groups, innermost last.
    owed: Vec<T>,
    /// How many of those were opened before the error.
    inherited: usize,
    is_unbalanced: bool,
}

impl Skipped {
    /// Closes the nearest open group that `close` matches, if there is one close by.
    fn pay(&mut self, close: T) -> bool {
        let Some(inner) = self.owed.iter().rev().take(8).position(|&owed| owed == close) else { return false };
        self.owed.truncate(self.owed.len() - inner - 1);
        self.inherited = self.inherited.min(self.owed.len());
        self.is_unbalanced |= inner > 0;
        true
    }
}
