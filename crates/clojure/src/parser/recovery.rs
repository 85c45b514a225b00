//! Top-level forms, and going on at the next one after an error. A new form is taken to start where a line starts with
//! an opening delimiter.

use std::borrow::Cow;
use std::ops::Range;

use plaice_syntax::stream::Wait;
use plaice_syntax::{Code, Diagnostic, Position, Span};

use super::frames::Frame;
use super::{Halt, Parser, Step};
use crate::Kind;

pub(super) struct Recovery {
    /// How many more bytes may be read twice, once any are. After that, no form is read past the start of the next.
    budget: Option<usize>,
    /// The collections that were given up on, whose closers may still come.
    pub owed: usize,
    /// Once the budget is spent, where the next form is taken to start.
    next_form: usize,
}

impl Recovery {
    pub fn new(owed: usize) -> Self {
        Self { budget: None, owed, next_form: 0 }
    }
}

/// A stream lets go of so much white space and comment, even with no form after it.
const MAX_GAP: usize = 1 << 20;

/// The delimiter that closes an opening one, such as `#(` or `"`.
pub(crate) fn closer_of(opener: &str) -> char {
    match opener.chars().next_back() {
        Some('(') => ')',
        Some('[') => ']',
        Some('{') => '}',
        _ => '"',
    }
}

impl Parser<'_> {
    /// Pushes the next top-level form, and after an error a node for what is skipped. Returns `false` at the end.
    pub fn form(&mut self) -> bool {
        let start = self.at;
        self.observed = self.tree.next_index();
        let before =
            (self.tree.next_index(), self.tree.comments.len(), self.tree.errors.len(), self.scratch.doubts.len());
        if self.recovery.budget == Some(0) {
            let first = self.skip_space(start);
            if self.recovery.next_form <= first {
                self.recovery.next_form = self.next_form_at_margin(first);
            }
            self.text = &self.text[..self.recovery.next_form];
        }
        let mut halt = self.attempt();
        // If it never ends, all that follows was read as a part of it.
        if halt == Halt::End
            && let Some(next) = self.first_inner_form_at_margin()
        {
            self.tree.truncate(before.0);
            self.tree.comments.truncate(before.1);
            self.tree.errors.truncate(before.2);
            let text = self.input.text();
            let budget = self.recovery.budget.unwrap_or(8 * (text.len() - start) + (1 << 16));
            (self.recovery.budget, self.observed) = (Some(budget.saturating_sub(text.len() - next)), before.0);
            (self.text, self.at) = (&text[..next], start);
            halt = self.attempt();
        }
        let is_open = self.scratch.frames.len() > 1;
        if halt == Halt::End && is_open {
            self.report_end();
        }
        self.text = self.input.text();
        if is_open || matches!(halt, Halt::Lost | Halt::Abandoned) {
            // The first error may be the cause of the others, as a stray quote is.
            self.tree.errors.truncate(before.2 + 1);
            self.give_up(halt);
        }
        if self.tree.errors.len() > before.2 || halt != Halt::Done {
            self.scratch.doubts.truncate(before.3);
        }
        self.observe_tokens();
        halt == Halt::Done || self.tree.next_index() > before.0 || self.reaches(self.at)
    }

    fn attempt(&mut self) -> Halt {
        self.functions = 0;
        self.scratch.frames.clear();
        self.scratch.frames.push(Frame::new(Kind::File, 0, 0, 0));
        let start = self.at;
        loop {
            let halt = self.scan();
            if halt != Halt::End || !self.reaches(self.at) {
                return halt;
            }
            if self.at - start > MAX_GAP && self.scratch.frames.len() == 1 {
                return Halt::Done;
            }
        }
    }

    fn starts_form_at_margin(&self, at: usize) -> bool {
        matches!(self.text.as_bytes().get(at.wrapping_sub(1)..), Some([b'\n' | b'\r', b'(' | b'[' | b'{', ..]))
    }

    fn next_form_at_margin(&mut self, after: usize) -> usize {
        let search = |parser: &Self, from| (from..parser.text.len()).find(|&at| parser.starts_form_at_margin(at));
        self.search_with(after + 1, search).unwrap_or(self.text.len())
    }

    /// The first collection in the open form that looks like a top-level one.
    fn first_inner_form_at_margin(&self) -> Option<usize> {
        let frames = &self.scratch.frames[1..];
        let outermost = frames.iter().find(|frame| frame.closer != 0)?;
        let nodes = (outermost.first..self.tree.next_index()).map(|node| self.tree.span(node).start);
        let starts = nodes.chain(frames.iter().map(|frame| frame.start)).filter(|&start| start > outermost.start);
        starts.map(|start| start as usize).filter(|&start| self.starts_form_at_margin(start)).min()
    }

    /// Ends all that is open, and skips to where reading can go on.
    #[cold]
    fn give_up(&mut self, halt: Halt) {
        let last_end = (self.tree.next_index() > 0).then(|| self.tree.span(self.tree.last()).end);
        let end =
            last_end.unwrap_or(0).max(if self.scratch.frames.len() > 1 { self.top().opener(self.text).end } else { 0 })
                as usize;
        while self.scratch.frames.len() > 1 {
            if self.top().needed > 0 {
                self.push_leaf(Kind::Error, 0, end, end);
            } else {
                self.recovery.owed += usize::from(halt == Halt::Lost);
                self.end_collection(end);
            }
            let at = self.at;
            _ = self.end_form(end);
            self.at = at;
        }
        let next = match halt {
            Halt::Lost => self.next_form_at_margin(self.at),
            Halt::Abandoned => {
                while self.more() {}
                self.text.len()
            }
            Halt::Done | Halt::End => self.at,
        };
        if next > self.at {
            self.push_leaf(Kind::Error, 0, self.at, self.at + self.text[self.at..next].trim_end().len());
        }
        self.at = next;
    }

    /// Reports a fault after which it is not known where the current form ends.
    #[cold]
    pub(super) fn lose(&mut self, code: Code, span: Range<usize>, message: impl Into<Cow<'static, str>>) -> Step {
        self.at = span.start;
        self.error(code, span, message);
        Err(Halt::Lost)
    }

    fn report_end(&mut self) {
        let frame = *self.top();
        match frame.needed {
            0 => self.never_closed(frame.opener(self.text)),
            _ => self.lacks_form(frame, "the end of the file"),
        }
    }

    fn lacks_form(&mut self, prefix: Frame, found: &str) {
        let opener = prefix.opener(self.text);
        self.error(
            Code::UnexpectedToken,
            opener,
            format!("expected a form after this `{}`, found {found}", &self.text[opener]),
        );
    }

    /// "expected `)` to close the `(` at 1:2"
    fn expected_closer(&mut self, opener: Span) -> String {
        let (Position { line, column }, opener) = (self.openers.of(self.text, opener.start), &self.text[opener]);
        format!(
            "expected `{}` to close the `{}` at {line}:{column}",
            closer_of(opener),
            opener.split_whitespace().collect::<String>()
        )
    }

    #[cold]
    pub(super) fn never_closed(&mut self, opener: Span) {
        let message = format!("{}, but it is never closed", self.expected_closer(opener));
        self.error(Code::UnclosedDelimiter, opener, message);
    }

    #[cold]
    #[inline(never)]
    pub(super) fn wrong_closer(&mut self, at: usize) -> Step {
        let (frame, found) = (*self.top(), format!("`{}`", &self.text[at..at + 1]));
        self.at = at;
        match frame.kind {
            Kind::File if self.recovery.owed > 0 => self.recovery.owed -= 1,
            Kind::File => self.error(Code::UnexpectedToken, at..at + 1, format!("this {found} closes nothing")),
            _ if frame.needed > 0 => self.lacks_form(frame, &found),
            _ => {
                let opener = frame.opener(self.text);
                let message = format!("{}, found {found}", self.expected_closer(opener));
                self.tree.errors.push(
                    Diagnostic::new(Code::UnexpectedToken, at..at + 1, message).with_label(opener, "to close this"),
                );
            }
        }
        Err(Halt::Lost)
    }
}
