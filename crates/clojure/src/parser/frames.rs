//! The nodes that have begun: collections, which wait for their closer, and prefixes, which wait for forms.

use plaice_syntax::{Diagnostic, MAX_DEPTH, Span};

use super::{Halt, Parser, Step};
use crate::grammar::PLAIN;
use crate::literal::tagged;
use crate::{Field, Kind};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub start: u32,
    /// The index of its first descendant.
    pub first: u32,
    pub kind: Kind,
    flags: u8,
    /// The byte that ends a collection, or 0.
    pub closer: u8,
    /// How many more forms a prefix needs, or 0. The file is read a form at a time, and so always needs one.
    pub needed: u8,
}

impl Frame {
    #[inline(always)]
    pub fn new(kind: Kind, flags: u8, start: usize, first: u32) -> Self {
        static ENDINGS: [(u8, u8); 32] = {
            let (mut endings, mut index) = ([(0, 0); 32], 0);
            while index < Kind::ALL.len() {
                endings[index] = match Kind::ALL[index] {
                    Kind::List | Kind::Function | Kind::Conditional => (b')', 0),
                    Kind::Vector => (b']', 0),
                    Kind::Map | Kind::Set => (b'}', 0),
                    Kind::Meta | Kind::Tagged => (0, 2),
                    _ => (0, 1),
                };
                index += 1;
            }
            endings
        };
        let (closer, needed) = ENDINGS[kind as usize];
        Self { start: start as u32, first, kind, flags, closer, needed }
    }

    /// Its first token. That of a conditional goes up to the parenthesis.
    pub fn opener(self, text: &str) -> Span {
        opener(self.kind, self.start, text)
    }
}

/// The first token of a node that has children.
pub(crate) fn opener(kind: Kind, start: u32, text: &str) -> Span {
    let rest = &text[start as usize..];
    let length = match kind {
        Kind::Conditional => rest.find('(').map_or(2, |open| open + 1),
        Kind::NamespacedMap if rest.starts_with("#::") => 3,
        Kind::Tagged => 1,
        Kind::UnquoteSplicing => 2,
        _ => 1 + usize::from(rest.starts_with('#')),
    };
    Span::new(start, start + length as u32)
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn top(&self) -> &Frame {
        self.scratch.frames.last().expect("the file is always open")
    }

    #[inline(always)]
    pub(super) fn open(&mut self, kind: Kind, flags: u8, start: usize) -> Step {
        if self.scratch.frames.len() > MAX_DEPTH as usize {
            return self.too_deep(kind, start);
        }
        self.scratch.frames.push(Frame::new(kind, flags, start, self.tree.next_index()));
        Ok(())
    }

    #[cold]
    fn too_deep(&mut self, kind: Kind, start: usize) -> Step {
        self.tree.errors.push(Diagnostic::too_deep(opener(kind, start as u32, self.text)));
        self.at = start;
        Err(Halt::Abandoned)
    }

    /// Ends the collection that the delimiter at `at` closes.
    #[inline(always)]
    pub(super) fn close(&mut self, at: usize) -> Step {
        if self.top().closer != self.text.as_bytes()[at] {
            return self.wrong_closer(at);
        }
        self.end_collection(at + 1);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn end_collection(&mut self, end: usize) {
        let Frame { kind, flags, start, first, .. } = self.scratch.frames.pop().expect("a collection is open");
        self.push(kind, flags, Span::new(start, end as u32), first);
        if kind > Kind::Vector {
            self.check_collection(kind);
        }
    }

    #[inline(always)]
    fn check_collection(&mut self, kind: Kind) {
        match kind {
            Kind::Function => self.functions -= 1,
            Kind::Map | Kind::Set if self.has_plain_keys(kind == Kind::Map) => {
                self.tree.set_flags(self.tree.last(), PLAIN)
            }
            _ => self.doubt(),
        }
    }

    /// Hands the newest node, which ends at `end`, to what is open.
    #[inline(always)]
    pub(super) fn end_form(&mut self, end: usize) -> Step {
        if self.top().needed == 0 { Ok(()) } else { self.end_prefixes(end) }
    }

    #[inline(never)]
    fn end_prefixes(&mut self, end: usize) -> Step {
        while let Some(frame) = self.scratch.frames.last_mut().filter(|frame| frame.needed > 0) {
            if frame.kind == Kind::File {
                self.at = end;
                return Err(Halt::Done);
            }
            let is_head = frame.needed == 2;
            if self.tree.kind(self.tree.last()) == Kind::Discard {
                self.tree.label(if is_head { Field::Skipped } else { Field::Discarded });
                break;
            }
            self.tree.label(if is_head { Field::Head } else { Field::Form });
            if is_head {
                frame.needed = 1;
                break;
            }
            let Frame { kind, flags, start, first, .. } = *frame;
            self.scratch.frames.pop();
            let is_certain = self.is_certainly_right(kind, first);
            self.push(kind, flags, Span::new(start, end as u32), first);
            if !is_certain {
                self.doubt();
            }
        }
        Ok(())
    }

    /// Whether the forms of a prefix, of which the last is the newest node, are plainly of a sort that it takes.
    fn is_certainly_right(&self, prefix: Kind, first: u32) -> bool {
        use Kind::*;
        let form = self.tree.last();
        let head = || self.tree.first(form) - 1;
        match prefix {
            Meta => {
                (matches!(self.tree.kind(head()), Symbol | Keyword | String | Map))
                    && matches!(
                        self.tree.kind(form),
                        Symbol | Argument | List | Vector | Map | Set | Function | Quote | Unquote | Deref | Var | Meta
                    )
            }
            Tagged if head() == first && self.tree.kind(first) == Symbol => {
                let Span { start, end } = self.tree.span(form);
                let string = || (self.tree.kind(form) == String).then(|| &self.text[Span::new(start + 1, end - 1)]);
                match &self.text[self.tree.span(first)] {
                    "inst" => string().and_then(tagged::inst).is_some(),
                    "uuid" => string().and_then(tagged::uuid).is_some(),
                    _ => true,
                }
            }
            Tagged => false,
            SyntaxQuote => !matches!(self.tree.kind(form), SyntaxQuote | UnquoteSplicing | Meta),
            _ => true,
        }
    }
}
