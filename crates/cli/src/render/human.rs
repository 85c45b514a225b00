//! Diagnostics with source snippets.

use std::io;
use std::sync::LazyLock;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use plaice::{Diagnostic, Severity, Span};

use super::text::is_unprintable;
use super::{Plain, Source, put};
use crate::pipeline::File;

/// Where text is going, which decides whether it has colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

impl Stream {
    fn renderer(self) -> &'static Renderer {
        fn renderer(choice: ColorChoice) -> Renderer {
            if choice == ColorChoice::Never { Renderer::plain() } else { Renderer::styled() }
        }
        static OUT: LazyLock<Renderer> = LazyLock::new(|| renderer(AutoStream::choice(&io::stdout())));
        static ERR: LazyLock<Renderer> = LazyLock::new(|| renderer(AutoStream::choice(&io::stderr())));
        if self == Self::Out { &OUT } else { &ERR }
    }
}

/// Counts and prints the syntax errors of a file whose real output is something else.
pub fn errors(file: &mut File<'_>, errors: &[Diagnostic], stream: Stream) {
    file.report.count(errors);
    let out = if stream == Stream::Out { &mut file.report.out } else { &mut file.report.err };
    errors.iter().for_each(|error| human(out, &file.source, error, stream));
}

pub fn human(out: &mut Vec<u8>, source: &Source<'_>, diagnostic: &Diagnostic, stream: Stream) {
    let level = if diagnostic.severity() == Severity::Error { Level::ERROR } else { Level::WARNING };
    let position = source.position(diagnostic.span.start);
    let origin = Origin::path(plain(source.path)).line(position.line as usize).char_column(position.column as usize);
    let title = level.primary_title(plain(&diagnostic.message)).id(diagnostic.code.name());

    let mut marks = vec![(diagnostic.span, None)];
    marks.extend(diagnostic.labels.iter().map(|label| (label.span, Some(&*label.message))));
    marks.sort_by_key(|(span, _)| span.start);
    let is_near = |(a, _): &(Span, _), (b, _): &(Span, _)| b.start - a.start <= REACH;
    let snippets = marks.chunk_by(is_near).map(|marks| snippet(source, marks));
    let group = Group::with_title(title).element(origin).elements(snippets);
    put!(out, stream.renderer().render(&[group]).as_str(), "\n\n");
}

/// A snippet shows at most so many bytes on either side of a mark, so that an endless line costs no more than others.
const REACH: u32 = 120;

/// The lines around some marks, each of which is a label or else the diagnostic's own place.
fn snippet<'a>(source: &Source<'_>, marks: &[(Span, Option<&'a str>)]) -> Snippet<'a, Annotation<'a>> {
    let (text, lines) = (source.text, source.lines());
    let line_around = |offset| lines.line_span(text, lines.line(offset)).unwrap_or_default();
    let (first, last) = (marks[0].0.start, marks[marks.len() - 1].0.start);
    let boundary = |offset: u32| (0..=offset as usize).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let start = boundary(line_around(first).start.max(first.saturating_sub(REACH)));
    let end = boundary(line_around(last).end.min(last + REACH)).max(start);

    // Each replacement is as long as what it replaces, so offsets stay true.
    let mut shown = String::with_capacity(end - start);
    for c in text[start..end].chars() {
        match c {
            _ if c.is_ascii() || !is_unprintable(c) => shown.push(c),
            _ if c.len_utf8() == 2 => shown.push('¿'),
            _ => shown.push(char::REPLACEMENT_CHARACTER),
        }
    }
    let local = |offset: u32| (offset as usize).clamp(start, end) - start;
    let annotations = marks.iter().map(|&(span, label)| {
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        kind.span(local(span.start)..local(span.end)).label(label)
    });
    Snippet::source(shown).line_start(lines.line(first) as usize).annotations(annotations)
}

fn plain(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    put!(&mut bytes, Plain(text));
    String::from_utf8(bytes).expect("escaping keeps text valid")
}
