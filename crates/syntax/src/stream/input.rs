//! A parser's side of a stream.

use std::cell::{Cell, RefCell};

use super::coroutine::Link;
use super::reports::Reports;
use super::tokens::TokenLog;
use super::window::Window;
use crate::scan;
use crate::{Diagnostic, Token};

/// What a stream and its parser both see.
#[derive(Default)]
pub(super) struct Shared {
    pub window: Window,
    /// Whether items are handed out. If not, all text is kept.
    pub takes_items: bool,
    pub reports: RefCell<Reports>,
    /// There only if tokens are observed.
    pub tokens: Option<RefCell<TokenLog>>,
    /// The items so far cannot be the whole input.
    pub is_owing: Cell<bool>,
    /// The parser has returned so that this many bytes can be let go.
    pub pause: Cell<Option<usize>>,
    /// The parser is to end, and what it makes of that is of no use.
    pub is_cancelled: Cell<bool>,
}

impl Shared {
    #[inline(always)]
    pub fn end_item(&self, end: u32, errors: &[Diagnostic]) {
        self.window.item_start.set(end as usize);
        self.reports.borrow_mut().settle(end, (!self.takes_items).then_some(errors));
    }
}

/// Text is let go once so much of it is done with…
const MIN_RELEASE: usize = 128 << 10;
/// …and that is so many times what would have to be moved.
const RELEASE_RATIO: usize = 64;
/// The most white space that is kept before an item.
const MAX_CONTEXT: usize = 4096;

/// What a parser reads: a whole text, or as much of a stream as has arrived.
///
/// Until a stream ends, its text ends in one of the language's *barriers*: a byte, such as a space, that no name, number
/// or operator can hold or look past. So only a token that can enclose any byte, such as a string, has to ask for more.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    text: &'a str,
    link: Option<Link<'a>>,
}

impl<'a> From<&'a str> for Input<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self { text, link: None }
    }
}

impl<'a> Input<'a> {
    pub(super) fn of_stream(link: Link<'a>) -> Self {
        Self { text: link.shared.window.shown(), link: Some(link) }
    }

    #[inline(always)]
    fn shared(&self) -> Option<&'a Shared> {
        self.link.map(|link| link.shared)
    }

    /// The text so far.
    #[inline(always)]
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether it is a stream.
    #[inline(always)]
    pub fn is_stream(&self) -> bool {
        self.link.is_some()
    }

    /// Whether the text may still grow.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.shared()
            .is_some_and(|Shared { window, .. }| !window.is_finished() || window.text().len() > self.text.len())
    }

    /// Suspends the parser until the text has grown, and returns all of it. There is none if the input has ended.
    #[inline(always)]
    pub fn more(&mut self) -> Option<&'a str> {
        self.text = self.link?.wait(self.text.len())?;
        Some(self.text)
    }

    /// Waits for the end of the input, and returns all of its text.
    pub fn all(&mut self) -> &'a str {
        while self.more().is_some() {}
        self.text
    }

    /// Where to go on, if the parser has [paused](Input::pause) and the text before has been let go.
    #[inline]
    pub fn resumes_at(&self) -> Option<u32> {
        self.shared().filter(|shared| shared.window.dropped() > 0).map(|shared| shared.window.item_start.get() as u32)
    }

    /// Notes that a top-level item ends at `end`. `errors` are those of all items so far, unless items are handed out.
    #[inline]
    pub fn end_item(&self, end: u32, errors: &[Diagnostic]) {
        self.shared().inspect(|shared| shared.end_item(end, errors));
    }

    /// Asks, right after the end of an item, whether it is time to let go of text.
    ///
    /// If the result is a number, the parser must return at once, having put aside what it needs to go on. It is called
    /// again when that many bytes have been let go. The item's last character that is not white space is kept.
    #[inline]
    pub fn pause(&self) -> Option<u32> {
        let shared = self.shared().filter(|shared| shared.takes_items)?;
        let (text, end) = (shared.window.text(), shared.window.item_start.get());
        if end < MIN_RELEASE || (text.len() - end) * RELEASE_RATIO > end || shared.window.is_finished() {
            return None;
        }
        let (kept, _) = text[..end].char_indices().rfind(|&(at, c)| !c.is_whitespace() || end - at >= MAX_CONTEXT)?;
        shared.pause.set(Some(kept));
        Some(kept as u32)
    }

    /// Says whether the items so far lack something that only a later one can give.
    pub fn set_owing(&self, is_owing: bool) {
        self.shared().inspect(|shared| shared.is_owing.set(is_owing));
    }

    /// Makes an error known at once. More input may reword it, but cannot make the text valid.
    #[cold]
    pub fn report(&self, error: &Diagnostic) {
        self.shared().inspect(|shared| shared.reports.borrow_mut().add(error));
    }

    /// Reports those of a lexer's errors, which are in order, that are new.
    pub fn report_new<'e>(&self, errors: impl IntoIterator<Item = &'e Diagnostic, IntoIter: DoubleEndedIterator>) {
        self.shared().inspect(|shared| shared.reports.borrow_mut().add_new(errors.into_iter()));
    }

    /// Until the current item ends, no more errors are made known.
    pub fn mute(&self) {
        self.shared().inspect(|shared| shared.reports.borrow_mut().is_muted = true);
    }

    /// Whether tokens are to be given to [`Input::observe`].
    #[inline]
    pub fn is_observed(&self) -> bool {
        self.shared().is_some_and(|shared| shared.tokens.is_some())
    }

    /// Makes a token known, unless it starts before the end of the last one.
    pub fn observe(&self, token: Token) {
        if let Some(Shared { tokens: Some(tokens), window, .. }) = self.shared() {
            tokens.borrow_mut().push(token.kind, window.excerpt(token.span.start as usize, token.span.end as usize));
        }
    }
}

/// A lexer, whose searches wait for more input.
pub trait Wait<'a> {
    /// The text so far.
    fn text(&self) -> &'a str;

    /// Gets more text, if there is any.
    fn more(&mut self) -> bool;

    /// Whether the text has a byte at `at`, which is at most its length.
    #[inline(always)]
    fn reaches(&mut self, at: usize) -> bool {
        at < self.text().len() || self.more()
    }

    /// The first offset from `at` on that `search` finds in the text from a given offset on. No byte is searched twice, so
    /// what is looked for cannot go on after a barrier.
    #[inline(always)]
    fn search_with(&mut self, mut at: usize, search: impl Fn(&Self, usize) -> Option<usize>) -> Option<usize> {
        loop {
            if let Some(found) = search(self, at) {
                return Some(found);
            }
            at = at.max(self.text().len());
            if !self.more() {
                return None;
            }
        }
    }

    /// The same, for a search that gives an index into the bytes that it is given.
    #[inline(always)]
    fn search(&mut self, at: usize, search: impl Fn(&[u8]) -> Option<usize>) -> Option<usize> {
        self.search_with(at, |lexer, at| Some(at + search(lexer.text().as_bytes().get(at..)?)?))
    }

    /// The offset of the first of some bytes from `at` on, or else the end of the input.
    #[inline(always)]
    fn next_of<const N: usize>(&mut self, at: usize, bytes: [u8; N]) -> usize {
        self.search(at, |rest| scan::find(rest, bytes)).unwrap_or(self.text().len())
    }

    /// The offset of the first character from `at` on that passes a test, or else the end of the input.
    #[inline(always)]
    fn find(&mut self, at: usize, test: impl Fn(char) -> bool) -> usize {
        self.search_with(at, |lexer, at| Some(at + lexer.text()[at..].find(&test)?)).unwrap_or(self.text().len())
    }
}
