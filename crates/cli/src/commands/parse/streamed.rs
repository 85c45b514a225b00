//! `plaice parse -`, which prints what it would for a file, an item at a time.

use std::io::{self, Write};

use plaice::ir::{Ir, Part};
use plaice::js::{JavaScript, estree};
use plaice::stream::{Excerpt, Items};
use plaice::{Analyzer, Analyzers, Diagnostic, Dialect, Job, Language, Scoping, Tree};

use super::{Format, Parse, start_json, token_line};
use crate::feed::{Consumer, Feed};
use crate::render::{self, Plain, Shifted, Source, Spill, Stream, put, tree};

pub fn run(command: &Parse, feed: &mut Feed<'_>) -> io::Result<()> {
    match (feed.dialect.clone(), command.format) {
        (Some(Dialect::JavaScript(options)), Format::Estree) => {
            let writer = Some(estree::ItemWriter::new(command.estree_options(), options.goal));
            feed.run(options, &mut Estree { writer, end: 0 })
        }
        (Some(dialect), _) => Analyzers::default().run(dialect, Trees(command, feed)),
        (None, format) => {
            if format == Format::Tree {
                put!(&mut feed.report.out, "; ", Plain(feed.path), "\n");
            }
            feed.run((), &mut IrText(command))
        }
    }
}

struct Trees<'a, 'f>(&'a Parse, &'a mut Feed<'f>);

impl Job for Trees<'_, '_> {
    type Output = io::Result<()>;

    fn run<L: Scoping>(self, analyzer: &mut Analyzer<L>, options: L::Options) -> io::Result<()> {
        let Self(command, feed) = self;
        let (empty, out) = (analyzer.parser().parse("", options.clone()), &mut feed.report.out);
        let (mut items, mut json) = (Items::<L>::new(options), None);
        match command.format {
            Format::Tree => put!(out, Plain(feed.path), "\n", empty.root().shape().name, " 0..\n"),
            Format::Json => {
                start_json(out, feed.path, L::NAME);
                let root = tree::Object::open_root(out, empty.root().shape());
                json = Some(Document { root, flags: empty.root().flags(), comments: Vec::new(), errors: Vec::new() });
            }
            Format::Tokens => {
                put!(out, Plain(feed.path), "\n");
                items = items.with_tokens();
            }
            Format::Estree | Format::None => {}
        }
        feed.run_items(&mut items, &mut Printer { command, json })
    }
}

struct Printer<'a, L: Language> {
    command: &'a Parse,
    json: Option<Document<L>>,
}

/// A file's JSON object, with what comes after its tree. Each element of those lists has a comma before it.
struct Document<L: Language> {
    root: tree::Object<L>,
    flags: u8,
    comments: Vec<u8>,
    errors: Vec<u8>,
}

impl<L: Scoping> Consumer<L> for Printer<'_, L> {
    fn error_stream(&self) -> Stream {
        self.command.error_stream()
    }

    fn item(&mut self, item: &Tree<'_, L>, excerpt: Excerpt<'_>, errors: &mut Vec<Diagnostic>, out: &mut Vec<u8>) {
        errors.extend_from_slice(item.errors());
        if let Some(Document { root, flags, comments, .. }) = &mut self.json {
            root.add_children(out, &mut Spill::never(), item, excerpt.offset(0));
            *flags = item.root().flags();
            item.comments().for_each(|comment| put!(comments, ",{", Shifted(comment.span, excerpt.offset(0)), "}"));
        } else if self.command.format == Format::Tree {
            tree::item_outline(out, item, excerpt.offset(0));
        }
    }

    fn error(&mut self, source: &Source<'_>, error: &Diagnostic) {
        if let Some(Document { errors, .. }) = &mut self.json {
            put!(errors, ",");
            render::json(errors, source, error);
        }
    }

    fn progress(&mut self, items: &mut Items<L>, out: &mut Vec<u8>) {
        items.tokens().for_each(|token| token_line(out, token));
    }

    fn finish(&mut self, window: Excerpt<'_>, out: &mut Vec<u8>) {
        if let Some(Document { root, flags, comments, errors }) = self.json.take() {
            root.close_root(out, window.offset(window.text().len() as u32), flags);
            for (name, list) in [("comments", comments), ("errors", errors)] {
                put!(out, ",\"", name, "\":[");
                out.extend_from_slice(list.get(1..).unwrap_or_default());
                put!(out, "]");
            }
            put!(out, "}\n");
        }
    }
}

struct Estree {
    writer: Option<estree::ItemWriter>,
    /// The offset after the last item.
    end: u64,
}

impl Consumer<JavaScript> for Estree {
    fn item(
        &mut self,
        item: &Tree<'_, JavaScript>,
        excerpt: Excerpt<'_>,
        errors: &mut Vec<Diagnostic>,
        out: &mut Vec<u8>,
    ) {
        errors.extend_from_slice(item.errors());
        self.writer.iter_mut().for_each(|writer| writer.write(item, out));
        self.end = excerpt.offset(item.root().span().end);
    }

    fn finish(&mut self, window: Excerpt<'_>, out: &mut Vec<u8>) {
        let rest = &window.text()[(self.end - window.offset(0)) as usize..];
        self.writer.take().into_iter().for_each(|writer| writer.finish(rest, out));
        put!(out, "\n");
    }
}

struct IrText<'a>(&'a Parse);

impl Consumer<Ir> for IrText<'_> {
    fn error_stream(&self) -> Stream {
        self.0.error_stream()
    }

    fn item(
        &mut self,
        part: Result<Part<'_>, Diagnostic>,
        _: Excerpt<'_>,
        errors: &mut Vec<Diagnostic>,
        out: &mut Vec<u8>,
    ) {
        match part {
            Ok(part) if self.0.format == Format::Tree => write!(out, "{part}").expect("a vector takes any text"),
            part => errors.extend(part.err()),
        }
    }
}
