//! Going on after an error, so that one mistake gives one message.

use crate::{Cursor, Mark, TokenKind};

/// What a parser knows of its errors.
pub struct Trouble<K> {
    /// The kind that the current token had before the parser stopped.
    pub(crate) stopped_kind: K,
    /// The closers of the groups that the parser left unfinished when it stopped, innermost first.
    pub owed: Vec<K>,
    /// Errors in a guess are not reported, and not recovered from.
    pub is_guessing: bool,
    /// The current guess has met syntax that is not allowed.
    pub(crate) has_failed_guess: bool,
    /// After too deep a nesting, the rest of the file is not parsed.
    pub(crate) is_abandoned: bool,
    /// A recovery has passed delimiters that do not pair up, so their balance says nothing new.
    pub is_unbalanced: bool,
    /// An error at the very token at which parsing went on would echo the last one.
    pub resumed_at: Option<u32>,
}

impl<K: TokenKind> Default for Trouble<K> {
    fn default() -> Self {
        Self {
            stopped_kind: K::END,
            owed: Vec::new(),
            is_guessing: false,
            has_failed_guess: false,
            is_abandoned: false,
            is_unbalanced: false,
            resumed_at: None,
        }
    }
}

impl<K: TokenKind> Trouble<K> {
    /// What still matters at the start of a later top-level item.
    pub fn lasting(&self) -> Self {
        Self { is_unbalanced: self.is_unbalanced, resumed_at: self.resumed_at, ..Self::default() }
    }

    /// The same, once the text before that item has been let go.
    pub fn after_pause(&self) -> Self {
        Self { resumed_at: self.resumed_at.and(Some(0)), ..self.lasting() }
    }
}

/// What a list holds, which decides where one of its elements can end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    /// What stands at the top of a file, where no `}` ends the list.
    TopLevel,
    /// An item in braces, or a member of a class.
    Member,
    /// A statement in braces.
    Statement,
    /// An arm, which ends in a comma.
    Arm,
}

/// A parser that can skip to the next element of a list. It goes by delimiters and by indentation.
pub trait Recover: Cursor {
    /// Takes any token that is not the end.
    fn skip_token(&mut self);

    /// Whether the current token continues an element, even at the start of a line or after a `}`.
    fn continues_element(&self) -> bool;

    /// Whether the current token starts an element, even in the middle of a line.
    fn starts_element(&self) -> bool;

    /// Makes an error node of what was skipped since `mark`.
    fn finish_skipped(&mut self, mark: Mark, element: Element);

    /// Whether the current token ends a list, apart from a `}` or the end of the file.
    #[inline(always)]
    fn ends_list(&self) -> bool {
        false
    }

    /// Gives the stopped parser its token back, if it may go on.
    fn resume(&mut self) -> bool {
        let parts = self.parts();
        let may_resume = !parts.trouble.is_guessing && !parts.trouble.is_abandoned;
        if may_resume {
            parts.token.kind = parts.trouble.stopped_kind;
        }
        may_resume
    }

    /// Parses the elements of a list in braces up to its end, and recovers after each faulty one.
    #[inline(always)]
    fn elements(&mut self, element: Element, mut parse: impl FnMut(&mut Self)) {
        let mut start = self.token().span.start;
        loop {
            if self.is_stopped() && !recover(self, element, start) {
                return;
            }
            if at_close_brace(self) || self.at(Self::Token::END) || self.ends_list() {
                return;
            }
            start = self.token().span.start;
            parse(self);
        }
    }
}

/// The width of the white space before `offset`, if nothing else is before it on its line.
pub fn indentation(text: &str, offset: u32) -> Option<usize> {
    let before = text[..offset as usize].trim_end_matches([' ', '\t']);
    let widths = text[before.len()..offset as usize].bytes().map(|byte| if byte == b'\t' { 4 } else { 1 });
    (before.ends_with(['\n', '\r']) || matches!(before, "" | "\u{FEFF}")).then(|| widths.sum())
}

#[inline(always)]
fn at_close_brace<P: Recover>(parser: &P) -> bool {
    parser.at(P::Token::DELIMITERS[2][1])
}

/// Skips to the end of the element that began at `start`. Returns whether the list goes on.
#[cold]
#[inline(never)]
pub(crate) fn recover<P: Recover>(parser: &mut P, element: Element, start: u32) -> bool {
    if !parser.resume() {
        return false;
    }
    let mark = parser.mark();
    let mut owed = std::mem::take(&mut parser.parts().trouble.owed);
    owed.reverse();
    let indentation = indentation(parser.input().text(), start);
    let mut skipped = Skipped { inherited: owed.len(), owed, element, indentation, is_unbalanced: false };
    while !parser.at(P::Token::END) && (parser.token().span.start == start || !skipped.is_before_next_element(parser)) {
        let kind = parser.token().kind;
        if let Some(close) = kind.closer() {
            skipped.owed.push(close);
        } else if kind.is_closer() && !skipped.pay(kind) {
            // It matches nothing in the element, so it may be the list's own.
            if at_close_brace(parser) && element != Element::TopLevel && !skipped.holds_line(parser, 0) {
                break;
            }
            skipped.is_unbalanced = true;
        }
        parser.skip_token();
        if skipped.ends_with(kind, parser) {
            break;
        }
    }
    let (next, is_at_end) = (parser.token().span.start, parser.at(P::Token::END));
    let trouble = parser.parts().trouble;
    trouble.is_unbalanced |= skipped.is_unbalanced || !skipped.owed.is_empty() || is_at_end;
    trouble.resumed_at = Some(next);
    if next > mark.start {
        parser.finish_skipped(mark, element);
    }
    true
}

/// What a recovery knows of the element that it is skipping.
struct Skipped<K> {
    element: Element,
    /// That of the element's first token, if it starts a line.
    indentation: Option<usize>,
    /// The closers of its open groups, innermost last.
    owed: Vec<K>,
    /// How many of those were opened before the error.
    inherited: usize,
    is_unbalanced: bool,
}

/// Only so many open groups are looked at for each token, which keeps skipping linear.
const NEARBY: usize = 8;

impl<K: TokenKind> Skipped<K> {
    /// Closes the nearest open group that `close` matches, if there is one.
    fn pay(&mut self, close: K) -> bool {
        let Some(inner) = self.owed.iter().rev().take(NEARBY).position(|&owed| owed == close) else { return false };
        self.owed.truncate(self.owed.len() - inner - 1);
        self.inherited = self.inherited.min(self.owed.len());
        self.is_unbalanced |= inner > 0;
        true
    }

    /// Whether the current token is better read as the start of the next element.
    fn is_before_next_element(&self, parser: &impl Recover<Token = K>) -> bool {
        if parser.continues_element() || parser.token().kind.is_closer() {
            return false;
        }
        match (self.indentation, indentation(parser.input().text(), parser.token().span.start)) {
            (Some(element), Some(line)) if line != element => line < element,
            // At one indentation a new element begins, unless all code stands at the margin.
            (Some(_), Some(line)) => line > 0 || self.element == Element::TopLevel || self.owed.is_empty(),
            (Some(_), None) => false,
            (None, _) => self.owed.is_empty() && self.element != Element::Arm && parser.starts_element(),
        }
    }

    /// Whether the token just skipped was the element's last.
    fn ends_with(&self, kind: K, parser: &impl Recover<Token = K>) -> bool {
        let [[_, close_paren], _, [_, close_brace]] = K::DELIMITERS;
        let is_last = if kind == close_brace {
            self.owed.is_empty() && !parser.continues_element()
        } else if self.element == Element::Arm {
            kind == K::COMMA && self.owed.is_empty()
        } else {
            // A `(` that was open at the error may be the mistake.
            let are_parens = || self.owed.iter().rev().take(NEARBY).all(|&close| close == close_paren);
            kind == K::SEMICOLON && self.owed.len() <= self.inherited && are_parens()
        };
        is_last && !self.holds_line(parser, usize::from(!parser.token().kind.is_closer()))
    }

    /// Whether the current token starts a line that is indented at least `more` deeper than the element.
    fn holds_line(&self, parser: &impl Recover<Token = K>, more: usize) -> bool {
        let both = self.indentation.zip(indentation(parser.input().text(), parser.token().span.start));
        both.is_some_and(|(element, line)| line >= element + more && (element > 0 || self.element == Element::TopLevel))
    }
}
