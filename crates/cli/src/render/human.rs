//! Diagnostics with source snippets, laid out as rustc's are.

use std::io;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use plaice::{Diagnostic, Severity, Span, is_unprintable};
use unicode_width::UnicodeWidthChar;

use super::{Plain, Put, Source, put};
use crate::console::Report;

/// Where text is going, which decides whether it has colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

/// The codes that switch to each style.
#[derive(Default)]
struct Styles {
    error: &'static str,
    warning: &'static str,
    message: &'static str,
    /// The gutter, and labels.
    frame: &'static str,
    normal: &'static str,
}

impl Stream {
    fn styles(self) -> &'static Styles {
        fn styles(choice: ColorChoice) -> Styles {
            let (error, warning, frame) = ("\x1b[1;91m", "\x1b[1;33m", "\x1b[1;94m");
            let coloured = Styles { error, warning, frame, message: "\x1b[0;1m", normal: "\x1b[0m" };
            if choice == ColorChoice::Never { Styles::default() } else { coloured }
        }
        static OUT: LazyLock<Styles> = LazyLock::new(|| styles(AutoStream::choice(&io::stdout())));
        static ERR: LazyLock<Styles> = LazyLock::new(|| styles(AutoStream::choice(&io::stderr())));
        if self == Self::Out { &OUT } else { &ERR }
    }
}

/// Counts and prints the syntax errors of a file whose real output is something else.
pub fn errors(report: &mut Report, source: &Source<'_>, errors: &[Diagnostic], stream: Stream) {
    report.count(errors);
    let out = if stream == Stream::Out { &mut report.out } else { &mut report.err };
    errors.iter().for_each(|error| human(out, source, error, stream));
}

/// Each place gets a line of marks below its source line. One that spans lines is marked on its first.
pub fn human(out: &mut Vec<u8>, source: &Source<'_>, diagnostic: &Diagnostic, stream: Stream) {
    let Styles { error, warning, message, frame, normal } = *stream.styles();
    let (severity, position) = (diagnostic.severity(), source.position(diagnostic.span.start));
    let colour = if severity == Severity::Error { error } else { warning };
    let labels = diagnostic.labels.iter().map(|label| (label.span, Some(&*label.message)));
    let mut marks: Vec<_> = labels.chain([(diagnostic.span, None)]).collect();
    marks.sort_by_key(|(span, _)| span.start);
    let digits = |line: u64| line.ilog10() as usize + 1;
    let width = digits(source.position(marks[marks.len() - 1].0.start).line);
    let gutter = Repeat(b' ', width);

    put!(out, colour, severity.name(), "[", diagnostic.code.name(), "]", message, ": ", Plain(&diagnostic.message));
    put!(out, normal, "\n", gutter, frame, "--> ", normal, Plain(source.path), ":", position, "\n");
    put!(out, gutter, frame, " |", normal, "\n");
    let mut latest: Option<Snippet> = None;
    for (span, label) in marks {
        let snippet = latest.filter(|latest| latest.holds(span.start)).unwrap_or_else(|| {
            let snippet = Snippet::around(source, span.start);
            if latest.is_some_and(|latest| latest.line + 1 < snippet.line) {
                put!(out, frame, "...", normal, "\n");
            }
            put!(out, frame, Repeat(b' ', width - digits(snippet.line)), snippet.line, " |", normal);
            put!(
                out,
                if snippet.span.is_empty() { "" } else { " " },
                snippet.before,
                Code(&source.text[snippet.span]),
                snippet.after,
                "\n"
            );
            snippet
        });
        let [start, end] =
            [span.start, span.end].map(|at| boundary(source.text, at.clamp(snippet.span.start, snippet.span.end)));
        let columns = |from, to| Code(&source.text[Span::new(from, to)]).width();
        let (indent, length) = (snippet.before.len() + columns(snippet.span.start, start), columns(start, end).max(1));
        put!(out, gutter, frame, " | ", Repeat(b' ', indent));
        match label {
            Some(label) => put!(out, Repeat(b'-', length), " ", Plain(label), normal, "\n"),
            None => put!(out, colour, Repeat(b'^', length), normal, "\n"),
        }
        latest = Some(snippet);
    }
    put!(out, "\n");
}

/// A snippet depends on at most so many bytes on either side of its mark, so an endless line costs no more than others.
pub const REACH: u32 = 140;

/// The part of a line that is shown, with dots where it is cut.
#[derive(Clone, Copy)]
struct Snippet {
    line: u64,
    span: Span,
    before: &'static str,
    after: &'static str,
}

impl Snippet {
    fn around(source: &Source<'_>, offset: u32) -> Self {
        /// A mark further into its line than this has only half as many bytes before it.
        const FAR: u32 = 100;
        let (text, lines) = (source.text, source.lines());
        let whole = lines.line_span(text, lines.line(offset)).unwrap_or_default();
        let start =
            if offset > whole.start + FAR { boundary(text, (offset - FAR / 2).min(whole.end)) } else { whole.start };
        let end = boundary(text, whole.end.min(start + REACH));
        let dots = |is_cut| if is_cut { "..." } else { "" };
        let (line, span) = (source.position(offset).line, Span::new(start, end));
        Self { line, span, before: dots(start > whole.start), after: dots(end < whole.end) }
    }

    fn holds(&self, offset: u32) -> bool {
        offset < self.span.end + u32::from(self.after.is_empty())
    }
}

/// The start of the character that holds a byte.
fn boundary(text: &str, offset: u32) -> u32 {
    text.floor_char_boundary(offset as usize) as u32
}

#[derive(Clone, Copy)]
struct Repeat(u8, usize);

impl Put for Repeat {
    fn put(self, out: &mut Vec<u8>) {
        out.resize(out.len() + self.1, self.0);
    }
}

/// Source text, in which each character is shown at a known width.
struct Code<'a>(&'a str);

impl Code<'_> {
    fn is_plain(&self) -> bool {
        self.0.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        self.0.chars().flat_map(|c| match c {
            '\t' => std::iter::repeat_n(' ', 4),
            _ => std::iter::repeat_n(if is_unprintable(c) { char::REPLACEMENT_CHARACTER } else { c }, 1),
        })
    }

    fn width(&self) -> usize {
        if self.is_plain() { self.0.len() } else { self.characters().filter_map(char::width).sum() }
    }
}

impl Put for Code<'_> {
    fn put(self, out: &mut Vec<u8>) {
        if self.is_plain() {
            return self.0.put(out);
        }
        self.characters().for_each(|c| put!(out, &*c.encode_utf8(&mut [0; 4])));
    }
}
