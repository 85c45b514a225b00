//! Runs a parser on what has been fed, and starts it again after each pause.

use std::io::{self, ErrorKind, Read};
use std::rc::Rc;

use super::coroutine::{Progress, Running, Stack};
use super::input::Shared;
use super::tokens::TokenLog;
use super::window::Window;
use super::{Error, Excerpt, Fault, Status, Streamed, Token};

/// So many bytes are asked of a reader at a time.
const CHUNK: usize = 64 << 10;

/// What [`Stream`](super::Stream) and [`Items`](super::Items) have in common.
#[doc(hidden)]
pub struct Driver<S: Streamed> {
    running: Option<Running<S>>,
    /// What the parser has left, while it is not running.
    state: Option<Box<S::State>>,
    stack: Option<Stack>,
    /// The parser has returned for good.
    has_ended: bool,
    shared: Rc<Shared>,
    options: Rc<S::Options>,
    faults: Vec<Fault>,
    /// The tokens that were last asked for.
    tokens: TokenLog,
    chunk: Vec<u8>,
    /// How its reader has failed. That reader may then seem to end, which must not pass for the end of the input.
    failure: Option<ErrorKind>,
}

impl<S: Streamed> Driver<S> {
    pub(super) fn new(options: S::Options, takes_items: bool) -> Self {
        Self {
            running: None,
            state: None,
            stack: None,
            has_ended: false,
            shared: Shared { takes_items, ..Shared::default() }.into(),
            options: options.into(),
            faults: Vec::new(),
            tokens: TokenLog::default(),
            chunk: Vec::new(),
            failure: None,
        }
    }

    fn shared_mut(&mut self) -> &mut Shared {
        Rc::get_mut(&mut self.shared).expect("only a parser that is running shares it")
    }

    pub(super) fn state(&mut self) -> &mut S::State {
        self.state.get_or_insert_default()
    }

    fn window(&self) -> &Window {
        &self.shared.window
    }

    /// Forgets the input, and keeps the memory. `spare` takes the place of the text's, if it is larger.
    pub(super) fn reset(&mut self, options: Option<S::Options>, spare: String) {
        if let Some((state, stack)) = self.running.take().and_then(|mut running| running.cancel()) {
            (self.state, self.stack) = (Some(state), Some(stack));
        }
        let shared = self.shared_mut();
        let window = Window::new(std::cmp::max_by_key(shared.window.take_text(), spare, String::capacity));
        let tokens = shared.tokens.as_ref().map(|_| Default::default());
        *shared = Shared { window, takes_items: shared.takes_items, tokens, ..Shared::default() };
        (self.has_ended, self.failure) = (false, None);
        self.faults.clear();
        if let Some(options) = options {
            *Rc::get_mut(&mut self.options).expect("only a parser that is running shares them") = options;
        }
    }

    pub(super) fn observe_tokens(&mut self) {
        self.reset(None, String::new());
        self.shared_mut().tokens = Some(Default::default());
    }

    pub(super) fn is_finished(&self) -> bool {
        self.window().is_finished()
    }

    /// Whether more input would be of no use.
    pub(super) fn is_over(&self) -> bool {
        self.is_finished() || self.has_ended
    }

    pub(super) fn is_blank(&self) -> bool {
        self.running.is_none() && !self.has_ended && self.window().is_empty()
    }

    pub(super) fn feed(&mut self, chunk: &[u8]) {
        if !self.has_ended {
            self.window().feed(chunk, &S::BARRIERS);
        }
    }

    pub(super) fn finish(&mut self) {
        if self.failure.is_none() && !self.has_ended {
            self.window().finish();
        }
    }

    /// Feeds what one read gives. Returns whether that was anything.
    pub(super) fn pull(&mut self, reader: &mut dyn Read) -> io::Result<bool> {
        self.check_reader()?;
        let mut chunk = std::mem::take(&mut self.chunk);
        chunk.resize(CHUNK, 0);
        let read = loop {
            match reader.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        match &read {
            Ok(length) => self.feed(&chunk[..*length]),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
            Err(error) => self.failure = Some(error.kind()),
        }
        self.chunk = chunk;
        Ok(read? > 0)
    }

    fn check_reader(&self) -> io::Result<()> {
        self.failure.map_or(Ok(()), |kind| Err(io::Error::new(kind, "the stream's reader has failed")))
    }

    /// Runs the parser until it has an item, which the result says, or needs more input, or ends.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool, Error> {
        while !self.has_ended {
            let running = match &mut self.running {
                Some(running) => running,
                None => self.start()?,
            };
            match running.resume() {
                Progress::Lending => {
                    self.faults.clear();
                    return Ok(true);
                }
                Progress::Starved => break,
                Progress::Returned(state, stack) => self.stop(state, stack),
            }
        }
        let mut faults = std::mem::take(&mut self.faults);
        self.shared.reports.borrow_mut().update(&mut faults, |error| self.excerpt().locate(error));
        self.faults = faults;
        self.check_reader()?;
        self.window().refusal().map_or(Ok(false), |refusal| Err(self.excerpt().locate(refusal).into()))
    }

    #[cold]
    fn start(&mut self) -> io::Result<&mut Running<S>> {
        let stack = self.stack.take().map_or_else(Stack::new, Ok)?;
        Ok(self.running.insert(Running::new(stack, &self.shared, &self.options, self.state.take().unwrap_or_default())))
    }

    #[cold]
    fn stop(&mut self, state: Box<S::State>, stack: Stack) {
        (self.running, self.state, self.stack) = (None, Some(state), Some(stack));
        let shared = self.shared_mut();
        let Some(done) = shared.pause.take() else { return self.has_ended = true };
        shared.window.drop_before(done);
        shared.reports.get_mut().after_pause();
    }

    /// The item that [`Driver::advance`] has come to.
    #[inline]
    pub(super) fn item(&mut self) -> Option<(S::Item<'_>, Excerpt<'_>)> {
        let (item, span) = self.running.as_mut()?.take_item()?;
        Some((item, self.shared.window.excerpt(span.start as usize, span.end as usize)))
    }

    /// Runs the parser up to its next item.
    pub fn next_item(&mut self) -> Result<Option<(S::Item<'_>, Excerpt<'_>)>, Error> {
        self.advance().map(|_| self.item())
    }

    /// The text of an input that has been parsed to its end.
    pub(super) fn take_text(&mut self) -> String {
        let text = self.shared_mut().window.take_text();
        self.window().finish();
        text
    }

    pub(super) fn excerpt(&self) -> Excerpt<'_> {
        self.window().excerpt(0, self.window().text().len())
    }

    pub(super) fn errors(&self) -> &[Fault] {
        &self.faults
    }

    pub(super) fn tokens(&mut self) -> impl Iterator<Item = Token<'_>> {
        self.shared.tokens.iter().for_each(|tokens| tokens.borrow_mut().move_to(&mut self.tokens));
        self.tokens.iter()
    }

    pub(super) fn status(&self) -> Status {
        let window = self.window();
        let start = if self.shared.takes_items { window.item_start.get() } else { 0 };
        if !self.faults.is_empty() || window.is_refused() {
            return Status::Wrong;
        }
        let is_first = start == 0 && window.dropped() == 0;
        let is_open = (self.shared.is_owing.get() && !is_first) || window.ends_within_character();
        if is_open || !S::is_complete(&window.text()[start..], is_first, &self.options) {
            return Status::Unfinished;
        }
        Status::Complete
    }
}
