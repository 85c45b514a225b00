//! Streams held against the whole-buffer parse. Each function takes a text and the chunks that it is cut into, and says
//! what differs.

use std::fmt::Debug;

use plaice::clojure::{self, Locations, ReadOptions, Syntax, Value, json};
use plaice::stream::{Excerpt, Items, Status, Stream, Streamed};
use plaice::{Analyzer, ColumnUnit, Diagnostic, Language, LineIndex, Scoping, Span, Tree, ir};

pub type Outcome = Result<(), String>;

fn same<T: PartialEq + Debug>(what: &str, streamed: &[T], whole: &[T]) -> Outcome {
    match (0..streamed.len().max(whole.len())).find(|&index| streamed.get(index) != whole.get(index)) {
        Some(index) => Err(format!("{what} {index} is {:?}, not {:?}", streamed.get(index), whole.get(index))),
        None => Ok(()),
    }
}

/// Feeds the chunks, and takes all items after each. `starved` is called whenever there are no more.
fn take_all<S: Streamed>(
    items: &mut Items<S>,
    chunks: &[&[u8]],
    mut each: impl FnMut(S::Item<'_>, Excerpt<'_>),
    mut starved: impl FnMut(&mut Items<S>),
) {
    for index in 0..=chunks.len() {
        match chunks.get(index) {
            Some(chunk) => items.feed(chunk),
            None => items.finish(),
        }
        while let Some((item, excerpt)) = items.next_item().unwrap() {
            each(item, excerpt);
        }
        starved(items);
    }
}

fn shifted(span: Span, by: u64) -> Span {
    Span::new(span.start + by as u32, span.end + by as u32)
}

/// An error at its place in the stream. Labels are left out, since one in an earlier item is dropped.
fn placed(error: &Diagnostic, by: u64) -> (Span, String) {
    (shifted(error.span, by), error.to_string())
}

/// A node's kind, field, flags, span and number of descendants.
type Row<L> = (<L as Language>::Kind, <L as Language>::Field, u8, Span, usize);

/// Trees one after the other, without their roots.
struct Flat<L: Language> {
    nodes: Vec<Row<L>>,
    comments: Vec<Span>,
    errors: Vec<(Span, String)>,
}

impl<L: Language> Flat<L> {
    fn new() -> Self {
        Self { nodes: Vec::new(), comments: Vec::new(), errors: Vec::new() }
    }

    fn add(&mut self, tree: &Tree<'_, L>, offset: u64) {
        let nodes = tree.root().descendants();
        self.nodes.extend(nodes.map(|node| {
            (node.kind(), node.field(), node.flags(), shifted(node.span(), offset), node.descendants().len())
        }));
        self.comments.extend(tree.comments().map(|comment| shifted(comment.span, offset)));
        self.errors.extend(tree.errors().iter().map(|error| placed(error, offset)));
    }

    fn of(tree: &Tree<'_, L>) -> Self {
        let mut flat = Self::new();
        flat.add(tree, 0);
        flat
    }

    fn same_as(mut self, mut whole: Self) -> Outcome {
        same("node", &self.nodes, &whole.nodes)?;
        same("comment", &self.comments, &whole.comments)?;
        self.errors.sort();
        whole.errors.sort();
        same("error", &self.errors, &whole.errors)
    }
}

/// Streams of a source language. They are used again and again, which must make no difference either.
pub struct Trees<L: Scoping> {
    analyzer: Analyzer<L>,
    stream: Stream<L>,
    items: Items<L>,
    observed: Items<L>,
}

impl<L: Scoping> Default for Trees<L> {
    fn default() -> Self {
        let options = L::Options::default;
        let (items, observed) = (Items::new(options()), Items::new(options()).with_tokens());
        Self { analyzer: Analyzer::new(), stream: Stream::new(options()), items, observed }
    }
}

impl<L: Scoping> Trees<L> {
    pub fn agree(&mut self, text: &str, chunks: &[&[u8]], options: &L::Options) -> Outcome {
        let whole = self.analyzer.parser().parse(text, options.clone());
        self.kept(&whole, chunks, options).map_err(|difference| format!("kept: {difference}"))?;
        self.taken(&whole, chunks, options).map_err(|difference| format!("items: {difference}"))?;
        self.tokens(&whole, chunks, options)
    }

    fn kept(&mut self, whole: &Tree<'_, L>, chunks: &[&[u8]], options: &L::Options) -> Outcome {
        self.stream.reset(options.clone());
        for chunk in chunks {
            self.stream.feed(chunk).unwrap();
            if let ([early, ..], []) = (self.stream.errors(), whole.errors()) {
                return Err(format!("{early} is reported for a valid text"));
            }
        }
        let status = self.stream.status();
        same("completeness", &[status == Status::Complete], &[whole.errors().is_empty()])?;
        let tree = self.stream.finish().unwrap();
        Flat::of(&tree).same_as(Flat::of(whole))?;
        let root = |tree: &Tree<'_, L>| [(tree.root().span(), tree.root().flags(), tree.text() == whole.text())];
        same("root", &root(&tree), &root(whole))?;
        same("reported error", &[self.stream.errors().len()], &[whole.errors().len()])?;

        let analyses = [self.analyzer.resolve(tree, options), self.analyzer.analyze(whole.text(), options.clone())];
        let [streamed, expected] = analyses.each_ref().map(|analysis| {
            let references = |binding: plaice::Binding<'_, L>| binding.references().map(|found| found.span()).collect();
            analysis.bindings().map(|binding| (binding.span(), references(binding))).collect::<Vec<(Span, Vec<Span>)>>()
        });
        same("local", &streamed, &expected)?;
        same("diagnostic", &analyses[0].diagnostics(), &analyses[1].diagnostics())
    }

    fn taken(&mut self, whole: &Tree<'_, L>, chunks: &[&[u8]], options: &L::Options) -> Outcome {
        let (mut flat, mut outcome, mut early) = (Flat::new(), Ok(()), None);
        self.items.reset(options.clone());
        let each = |item: &Tree<'_, L>, excerpt: Excerpt<'_>| {
            flat.add(item, excerpt.offset(0));
            let (end, unit) = (item.root().span().end, ColumnUnit::Utf16);
            let expected = whole.position(excerpt.offset(end) as u32, unit);
            let is_placed = same("position", &[excerpt.position(end, unit)], &[expected]);
            outcome = outcome.clone().and(item.verify()).and(is_placed);
        };
        take_all(&mut self.items, chunks, each, |items| early = items.errors().first().cloned().or(early.take()));
        same("early error", early.filter(|_| whole.errors().is_empty()).as_slice(), &[])?;
        outcome.and(flat.same_as(Flat::of(whole)))
    }

    /// Which tokens the skipped parts of a wrong text have is not defined.
    fn tokens(&mut self, whole: &Tree<'_, L>, chunks: &[&[u8]], options: &L::Options) -> Outcome {
        let (mut streamed, mut expected) = (Vec::new(), Vec::new());
        self.observed.reset(options.clone());
        let observe = |items: &mut Items<L>| {
            streamed.extend(items.tokens().map(|token| (token.kind, token.offset, token.text.len(), token.position)));
        };
        take_all(&mut self.observed, chunks, |_, _| {}, observe);
        self.analyzer.parser().tokenize(whole.text(), options.clone(), |token| {
            let position = whole.position(token.span.start, ColumnUnit::Characters);
            expected.push((token.kind, token.span.start.into(), token.span.len() as usize, position));
        });
        if whole.errors().is_empty() { same("token", &streamed, &expected) } else { Ok(()) }
    }
}

/// A value with its metadata and its place, or an error with its place.
fn shown(read: Result<Value<'_>, clojure::Error>, offset: u64) -> String {
    match read {
        Ok(value) => format!("{:?} {value:?}", shifted(value.span, offset)),
        Err(error) => format!("{:?} {error} {:?}", placed(error.diagnostic(), offset), error.delimiter()),
    }
}

pub fn values(text: &str, chunks: &[&[u8]], syntax: Syntax) -> Outcome {
    let options = || {
        let mut options = ReadOptions::new(syntax);
        (options.locations, options.keeps_unknown_aliases) = (Some(Locations::default()), true);
        options
    };
    let whole: Vec<_> = clojure::Reader::new(text, &options()).map(|read| shown(read, 0)).collect();
    let (mut items, mut streamed) = (Items::<clojure::Values>::new(options()), Vec::new());
    take_all(&mut items, chunks, |read, excerpt| streamed.push(shown(read, excerpt.offset(0))), |_| {});
    same("value", &streamed, &whole)
}

pub fn json(text: &str, chunks: &[&[u8]]) -> Outcome {
    let whole: Vec<_> = json::Reader::new(text).map(|read| shown(read, 0)).collect();
    let (mut items, mut streamed) = (Items::<json::Values>::new(json::Keys::Strings), Vec::new());
    take_all(&mut items, chunks, |read, excerpt| streamed.push(shown(read, excerpt.offset(0))), |_| {});
    same("value", &streamed, &whole)
}

pub fn ir(text: &str, chunks: &[&[u8]]) -> Outcome {
    let promoted = |mut module: ir::Module<'_>| module.promote().map(|()| module.to_string()).unwrap();
    let whole = ir::parse(text).map(promoted);
    let mut stream = Stream::<ir::Ir>::new(());
    chunks.iter().for_each(|chunk| stream.feed(chunk).unwrap());
    let kept = stream.finish().map(promoted).map_err(|error| match error {
        plaice::stream::Error::Input(fault) => fault.diagnostic,
        other => panic!("{other}"),
    });
    same("module", &[&kept], &[&whole])?;

    let (mut printed, mut error) = (String::new(), None);
    let each = |part: Result<ir::Part<'_>, Diagnostic>, excerpt: Excerpt<'_>| match part {
        Ok(mut part) => printed += &part.promote().map(|()| part.to_string()).unwrap(),
        Err(found) => error = Some((placed(&found, excerpt.offset(0)), excerpt.locate(found).position)),
    };
    take_all(&mut Items::<ir::Ir>::new(()), chunks, each, |_| {});
    let position = |error: &Diagnostic| LineIndex::new(text).position(text, error.span.start, ColumnUnit::Characters);
    same("parts", &[error.map_or(Ok(printed), Err)], &[whole.map_err(|error| (placed(&error, 0), position(&error)))])
}

/// Pieces of up to `most` bytes, each as likely to be short as long.
pub fn cut<'t>(mut bytes: &'t [u8], most: usize, random: &mut fastrand::Rng) -> Vec<&'t [u8]> {
    let next = || {
        let longest = (most >> random.u32(..=most.ilog2())).min(bytes.len());
        bytes.split_off(..random.usize(longest.min(1)..=longest)).filter(|piece| !piece.is_empty())
    };
    std::iter::from_fn(next).collect()
}
