//! From the tree to values, one top-level form at a time.
//!
//! The reader takes nodes from a stack as Clojure's takes characters from a stream. A prefix puts its children on the stack
//! and asks for the next value, so in `^:a #?(:cljs b) c` it gets `c`, though in the tree that is its sibling.

mod atoms;
mod collections;
mod conditionals;
mod error;
mod expand;
mod options;
mod positions;
mod prefixes;
mod stream;

use std::borrow::Cow;

pub(crate) use atoms::{data, lone_surrogate};
pub(crate) use collections::{check_namespace, qualify};
pub use error::{Delimiter, Error};
pub use options::{
    Conditionals, Constructor, DiscardHandler, Filter, Handled, Handler, Locations, Macro, ReadOptions, Resolver,
    TagHandler, handler,
};
use plaice_syntax::{Code, Diagnostic, MAX_DEPTH, Position, Span, TreeBuilder, check_size, recurse};
pub(crate) use positions::{Origin, Positions};
pub use stream::Values;

use crate::parser::{Parser, Scratch};
use crate::value::Place;
use crate::{Data, Kind, Namespace, Value};

type Read<T> = Result<T, Error>;

/// The first form of a text, if it has any. What follows is not looked at.
pub fn read<'t>(text: &'t str, options: &ReadOptions<'_>) -> Result<Option<Value<'t>>, Error> {
    Reader::new(text, options).next().transpose()
}

/// All forms of a text, or its first error.
pub fn read_all<'t>(text: &'t str, options: &ReadOptions<'_>) -> Result<Vec<Value<'t>>, Error> {
    Reader::new(text, options).collect()
}

/// An iterator over the forms of a text. After an error it goes on at the next top-level form.
pub struct Reader<'t, 'o> {
    parser: Parser<'t>,
    options: &'o ReadOptions<'o>,
    namespace: Cow<'o, Namespace>,
    /// Only doubts are looked into, and nothing is expanded. The values are of no use.
    is_checking: bool,
    /// The nodes that are yet to be read, the next last.
    unread: Vec<u32>,
    /// What a `#?@` has given and is yet to be read, the next last.
    spliced: Vec<Value<'t>>,
    /// How many of the unread nodes are outside the open collection, or else [`TOP_LEVEL`].
    floor: usize,
    depth: u32,
    context: Context,
    /// The end of the latest form.
    end: u32,
    positions: Positions,
    error_positions: Positions,
    expansion: expand::Expansion,
    /// The error of a text that is not read at all.
    refusal: Option<Diagnostic>,
    /// Its stream lets text go before it reads on.
    has_paused: bool,
}

const TOP_LEVEL: usize = usize::MAX;

/// What holds around the current form.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Context {
    /// It is in a branch that is not selected.
    is_suppressed: bool,
    /// It is in a `#(`, which has the parameters even of what is not read.
    is_in_function: bool,
    /// Its whole value matters even to a check, as that of a key does.
    is_compared: bool,
}

impl<'t, 'o> Reader<'t, 'o> {
    /// A reader at the start of a text.
    pub fn new(text: &'t str, options: &'o ReadOptions<'o>) -> Self {
        let refusal = check_size(text.len() as u64).err();
        let text = if refusal.is_some() { "" } else { text };
        Self {
            refusal,
            ..Self::on(Parser::new(text.into(), options.syntax, Scratch::default(), TreeBuilder::default()), options)
        }
    }

    fn on(parser: Parser<'t>, options: &'o ReadOptions<'o>) -> Self {
        Self {
            options,
            namespace: Cow::Borrowed(&options.namespace),
            is_checking: false,
            unread: Vec::new(),
            spliced: Vec::new(),
            floor: TOP_LEVEL,
            depth: 0,
            context: Context::default(),
            end: 0,
            positions: parser.positions(),
            error_positions: parser.positions(),
            expansion: expand::Expansion::default(),
            has_paused: false,
            refusal: None,
            parser,
        }
    }

    /// The next form with its source text.
    pub fn next_with_source(&mut self) -> Option<Result<(Value<'t>, &'t str), Error>> {
        let text = self.parser.text;
        Some(self.next()?.map(|value| {
            let source = text.get(value.span.range()).unwrap_or_default();
            (value, source)
        }))
    }

    /// The text that has not been read yet.
    pub fn rest(&self) -> &'t str {
        &self.parser.text[self.parser.at..]
    }

    /// The namespace that the forms so far have led to.
    pub fn namespace(&self) -> &Namespace {
        &self.namespace
    }

    fn top_level_value(&mut self) -> Read<Option<Value<'t>>> {
        let value = self.next_value();
        // As in Clojure, what `'#?@(:clj [a b])` leaves over at the top level is dropped.
        self.spliced.clear();
        if value.is_err() {
            self.unread.clear();
        }
        value
    }

    #[inline(always)]
    fn next_node(&mut self) -> Read<Option<u32>> {
        if self.unread.len() > self.floor {
            return Ok(self.unread.pop());
        }
        if self.floor == TOP_LEVEL { self.top_level_node() } else { Ok(None) }
    }

    #[inline(never)]
    fn top_level_node(&mut self) -> Read<Option<u32>> {
        if let Some(node) = self.unread.pop() {
            return Ok(Some(node));
        }
        let parser = &mut self.parser;
        loop {
            if !self.is_checking && self.depth == 0 {
                parser.tree.clear();
                parser.scratch.doubts.clear();
                parser.input.end_item(parser.at as u32, &[]);
                self.has_paused = parser.pause();
            }
            let (nodes, errors) = (parser.tree.next_index(), parser.tree.errors.len());
            if self.has_paused || !parser.form() {
                return Ok(None);
            }
            if let Some(error) = parser.tree.errors.get(errors) {
                return Err(error.clone().into());
            }
            if parser.tree.next_index() > nodes && parser.tree.kind(parser.tree.last()) != Kind::Error {
                self.expansion.allow(parser.tree.span(parser.tree.last()));
                return Ok(Some(parser.tree.last()));
            }
        }
    }

    /// The next value in the open collection, or at the top level.
    #[inline(never)]
    fn next_value(&mut self) -> Read<Option<Value<'t>>> {
        let mut value = Value::default();
        Ok(self.read_into(&mut value)?.then_some(value))
    }

    /// The same, written over a `nil` where it is to stay, since moving values would take as long as making them. Returns
    /// whether there was one.
    #[inline(always)]
    fn read_into(&mut self, slot: &mut Value<'t>) -> Read<bool> {
        loop {
            if let Some(value) = self.spliced.pop() {
                *slot = value;
                return Ok(true);
            }
            let Some(node) = self.next_node()? else { return Ok(false) };
            let (kind, span) = (self.parser.tree.kind(node), self.parser.tree.span(node));
            if matches!(kind, Kind::Symbol | Kind::Keyword | Kind::String) & (self.parser.tree.flags(node) == 0) {
                slot.fill(atoms::plain_data(kind, &self.parser.text[span]));
                let start = self.start_location(span.start);
                return self.complete(slot, span, start).map(|()| true);
            }
            let mut start = self.start_location(span.start);
            match kind {
                Kind::List | Kind::Vector | Kind::Map | Kind::Set => {
                    self.deeper(span, |reader| reader.collection(node, kind, slot))?
                }
                _ if self.rarer(node, kind, slot)? => {
                    // As in edamame, the symbols that stand for `%` have no place.
                    start = start.filter(|_| !self.is_expanded_argument(node));
                }
                _ => continue,
            }
            if kind != Kind::Discard {
                self.complete(slot, span, start)?;
            }
            return Ok(true);
        }
    }

    /// Any other node. Returns whether it has a value, which a discard or a conditional may not.
    #[inline(never)]
    fn rarer(&mut self, node: u32, kind: Kind, slot: &mut Value<'t>) -> Read<bool> {
        let span = self.parser.tree.span(node);
        let value = match kind {
            _ if kind < Kind::List => return self.atom(node, kind, slot).map(|()| true),
            Kind::Discard => self.deeper(span, |reader| reader.discard(node))?,
            Kind::Conditional => self.deeper(span, |reader| reader.conditional(node))?,
            _ => Some(self.deeper(span, |reader| reader.prefixed(node, kind))?),
        };
        Ok(value.map(|value| *slot = value).is_some())
    }

    #[inline(always)]
    fn deeper<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let outer = (self.floor, self.context);
        if self.depth >= MAX_DEPTH {
            return Err(Diagnostic::too_deep(span).into());
        }
        self.depth += 1;
        let result = recurse(|| read(self));
        (self.floor, self.context) = outer;
        self.depth -= 1;
        result
    }

    /// Puts a node's children on the stack, and returns their count.
    #[inline(always)]
    fn unread_children(&mut self, node: u32) -> usize {
        let before = self.unread.len();
        self.unread.extend(self.parser.tree.children_reversed(node));
        self.unread.len() - before
    }

    #[inline(always)]
    fn start_location(&mut self, offset: u32) -> Option<Position> {
        self.options.locations.as_ref().map(|_| self.positions.of(self.parser.text, offset))
    }

    /// Gives a value its place, and hands it to the caller's hook.
    #[inline(always)]
    fn complete(&mut self, value: &mut Value<'t>, span: Span, start: Option<Position>) -> Read<()> {
        self.end = self.end.max(span.end);
        value.span = Span::new(span.start, self.end);
        if let (Some(wanted), Some(start)) = (&self.options.locations, start) {
            let is_wanted = wanted.filter.as_ref().map_or(value.takes_metadata(), |filter| filter(value));
            value.place =
                Place::new(start, wanted.ends.then(|| self.positions.of(self.parser.text, self.end)), is_wanted);
            if (wanted.source || wanted.keys.is_some()) && is_wanted {
                let meta = value.meta.get_or_insert_default();
                (meta.source, meta.keys) =
                    (wanted.source.then(|| self.parser.text[value.span].into()), wanted.keys.clone());
            }
        }
        self.options.postprocess.as_ref().map_or(Ok(()), |hook| postprocess(hook, value))
    }

    /// Whether the parser has doubts about a node or its descendants.
    fn has_doubt(&self, node: u32) -> bool {
        let (doubts, first) = (&self.parser.scratch.doubts, self.parser.tree.first(node));
        doubts.get(doubts.partition_point(|&doubt| doubt < first)).is_some_and(|&doubt| doubt <= node)
    }
}

impl<'t> Iterator for Reader<'t, '_> {
    type Item = Result<Value<'t>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let read =
            self.refusal.take().map_or_else(|| self.top_level_value(), |refusal| Err(refusal.into())).transpose()?;
        if let Ok(form @ Value { data: Data::List(_), .. }) = &read
            && self.options.follows_namespace
        {
            self.namespace.to_mut().follow(form);
        }
        Some(read.map_err(|error| error.locate(self.parser.text, &mut self.error_positions)))
    }
}

#[inline(never)]
fn postprocess(hook: &Handler<'_>, value: &mut Value<'_>) -> Read<()> {
    let span = value.span;
    *value = Value { span, ..handled(hook(std::mem::take(value)), span)? };
    Ok(())
}

/// What a handler has given for the form at `span`.
fn handled<T>(result: Result<T, String>, span: Span) -> Read<T> {
    result.map_err(|message| invalid(span, message))
}

#[cold]
fn invalid(span: Span, message: impl Into<Cow<'static, str>>) -> Error {
    Error::new(Code::InvalidSyntax, span, message)
}

/// Adds the error that the doubts about the newest form turn out to be, if any.
pub(crate) fn check<'t>(parser: Parser<'t>, options: &ReadOptions<'_>) -> Parser<'t> {
    let form = parser.tree.last();
    let mut reader = Reader { is_checking: true, unread: vec![form], ..Reader::on(parser, options) };
    reader.expansion.allow(reader.parser.tree.span(form));
    let error = reader.top_level_value().err().map(Diagnostic::from);
    // The reader may have had more forms parsed, and met their error.
    let errors = &mut reader.parser.tree.errors;
    let is_new = |error: &Diagnostic| {
        !errors.iter().rev().take_while(|other| other.span >= error.span).any(|other| other == error)
    };
    let error = error.filter(is_new);
    errors.extend(error);
    reader.parser
}
