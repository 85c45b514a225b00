//! The formats that give a diagnostic one line.

use plaice::Diagnostic;

use super::{Json, Plain, Put, Shifted, Source, json_array, put};

pub fn short(out: &mut Vec<u8>, source: &Source<'_>, diagnostic: &Diagnostic) {
    put!(out, Plain(source.path), ":", source.position(diagnostic.span.start), ": ");
    put!(out, diagnostic.severity().name(), "[", diagnostic.code.name(), "]: ", Plain(&diagnostic.message), "\n");
}

pub fn json(out: &mut Vec<u8>, source: &Source<'_>, diagnostic: &Diagnostic) {
    let place = |out: &mut Vec<u8>, message: &str, span: plaice::Span| {
        let position = source.position(span.start);
        put!(
            out,
            "\"message\":",
            Json(message),
            ",",
            Shifted(span, source.start),
            ",\"line\":",
            position.line,
            ",\"column\":",
            position.column
        );
    };
    put!(out, "{\"path\":", Json(source.path), ",\"severity\":\"", diagnostic.severity().name());
    put!(out, "\",\"code\":\"", diagnostic.code.name(), "\",");
    place(out, &diagnostic.message, diagnostic.span);
    if !diagnostic.labels.is_empty() {
        put!(out, ",\"labels\":");
        json_array(out, &diagnostic.labels, |out, label| {
            put!(out, "{");
            place(out, &label.message, label.span);
            put!(out, "}");
        });
    }
    put!(out, "}");
}

pub fn json_line(out: &mut Vec<u8>, source: &Source<'_>, diagnostic: &Diagnostic) {
    json(out, source, diagnostic);
    put!(out, "\n");
}

/// A workflow command of GitHub Actions.
pub fn github(out: &mut Vec<u8>, source: &Source<'_>, diagnostic: &Diagnostic) {
    let (start, end) = (source.position(diagnostic.span.start), source.position(diagnostic.span.end));
    put!(out, "::", diagnostic.severity().name(), " file=", Percent(source.path, &['%', '\r', '\n', ':', ',']));
    put!(out, ",line=", start.line, ",col=", start.column, ",endLine=", end.line);
    if end.line == start.line {
        put!(out, ",endColumn=", end.column);
    }
    put!(out, ",title=", diagnostic.code.name(), "::", Percent(&diagnostic.message, &['%', '\r', '\n']), "\n");
}

/// Text in which some ASCII characters are written as `%XX`.
struct Percent<'a>(&'a str, &'static [char]);

impl Put for Percent<'_> {
    fn put(self, out: &mut Vec<u8>) {
        let is_reserved = |c| self.1.contains(&c);
        for piece in self.0.split_inclusive(is_reserved) {
            match piece.strip_suffix(is_reserved) {
                Some(text) => put!(out, Plain(text), format!("%{:02X}", piece.as_bytes()[text.len()]).as_str()),
                None => Plain(piece).put(out),
            }
        }
    }
}
