//! The errors that a parser has made known before its input has ended.

use crate::Diagnostic;

#[derive(Default)]
pub(super) struct Reports {
    /// Those of finished items, if they are kept, and then those of the unfinished one.
    errors: Vec<Diagnostic>,
    /// How many are of finished items.
    settled: usize,
    /// How many have not changed since they were last asked for.
    unchanged: usize,
    /// The lexer's errors before this offset have been added.
    lexed_up_to: u32,
    pub is_muted: bool,
}

impl Reports {
    pub fn add(&mut self, error: &Diagnostic) {
        if !self.is_muted {
            self.errors.push(error.clone());
        }
    }

    pub fn add_new<'e>(&mut self, errors: impl DoubleEndedIterator<Item = &'e Diagnostic>) {
        let new: Vec<_> = errors.rev().take_while(|error| error.span.start >= self.lexed_up_to).collect();
        for error in new.into_iter().rev() {
            self.lexed_up_to = self.lexed_up_to.max(error.span.start + 1);
            self.add(error);
        }
    }

    /// Ends an item. What was said of it gives way to the final errors of all items, or to nothing if those are not kept.
    #[inline]
    pub fn settle(&mut self, end: u32, kept: Option<&[Diagnostic]>) {
        self.errors.truncate(self.settled);
        self.unchanged = self.unchanged.min(self.settled);
        if let Some(new @ [_, ..]) = kept.and_then(|kept| kept.get(self.settled..)) {
            self.errors.extend_from_slice(new);
        }
        (self.settled, self.lexed_up_to, self.is_muted) = (self.errors.len(), end, false);
    }

    /// The text before the unfinished item has been let go.
    pub fn after_pause(&mut self) {
        self.lexed_up_to = 0;
    }

    /// Brings a copy up to date.
    #[inline]
    pub fn update<T>(&mut self, copy: &mut Vec<T>, convert: impl FnMut(Diagnostic) -> T) {
        copy.truncate(self.unchanged);
        copy.extend(self.errors[self.unchanged..].iter().cloned().map(convert));
        self.unchanged = self.errors.len();
    }
}
