//! Diagnostics with source snippets.

use std::io;
use std::sync::LazyLock;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use plaice::{Diagnostic, Position, Severity, Span, is_unprintable};

use super::{Plain, Source, put};
use crate::console::Report;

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
pub fn errors(report: &mut Report, source: &Source<'_>, errors: &[Diagnostic], stream: Stream) {
    report.count(errors);
    let out = if stream == Stream::Out { &mut report.out } else { &mut report.err };
    errors.iter().for_each(|error| human(out, source, error, stream));
}

pub fn human(out: &mut Vec<u8>, source: &Source<'_>, diagnostic: &Diagnostic, stream: Stream) {
    let level = if diagnostic.severity() == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(plain(&diagnostic.message)).id(diagnostic.code.name());
    let labels = diagnostic.labels.iter().map(|label| (label.span, Some(&*label.message)));
    let (mut near, far): (Vec<Mark<'_>>, Vec<_>) =
        labels.partition(|(span, _)| span.start.abs_diff(diagnostic.span.start) <= 4 * REACH);
    near.push((diagnostic.span, None));
    near.sort_by_key(|(span, _)| span.start);

    let group = add_snippet(Group::with_title(title), source, diagnostic.span, &near);
    let group = far.into_iter().fold(group, |group, label| add_snippet(group, source, label.0, &[label]));
    // After a heading of ours, the renderer gives the snippet an empty one.
    let is_empty_heading = |line: &str| line.contains(":::") && strip_str(line).to_string().trim() == ":::";
    let rendered = stream.renderer().render(&[group]);
    for line in rendered.split('\n').filter(|line| !is_empty_heading(line)) {
        put!(out, line, "\n");
    }
    put!(out, "\n");
}

/// A place with its label. The diagnostic's own place has none.
type Mark<'a> = (Span, Option<&'a str>);

/// A snippet holds at most so many bytes on either side of its marks, so that an endless line costs no more than others.
pub const REACH: u32 = 250;

/// Adds the lines around some marks, which are in order, under the heading of `place`.
fn add_snippet<'a>(group: Group<'a>, source: &Source<'_>, place: Span, marks: &[Mark<'a>]) -> Group<'a> {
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
    let snippet = Snippet::source(shown).line_start(source.position(first).line as usize).annotations(annotations);
    let line_start = line_around(place.start).start;
    if start <= line_start as usize && source.position(line_start).column == 1 {
        return group.element(snippet.path(plain(source.path)));
    }
    // The renderer cannot count the columns of a line that has been cut.
    let Position { line, column } = source.position(place.start);
    group.element(Origin::path(plain(source.path)).line(line as usize).char_column(column as usize)).element(snippet)
}

fn plain(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    put!(&mut bytes, Plain(text));
    String::from_utf8(bytes).expect("escaping keeps text valid")
}
