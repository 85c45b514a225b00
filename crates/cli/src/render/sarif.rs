//! SARIF 2.1.0: one log, whose results are written as the files finish.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use plaice::{Code, Diagnostic, Span};

use super::{Json, Source, json_array, put};

pub const SEPARATOR: &str = ",\n";
pub const FOOTER: &str = "\n]}]}\n";

pub fn header() -> Vec<u8> {
    let mut out = Vec::new();
    put!(&mut out, r#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"#);
    put!(&mut out, r#""tool":{"driver":{"name":"plaice","version":""#, env!("CARGO_PKG_VERSION"), r#"","rules":"#);
    json_array(&mut out, Code::ALL, |out, code| {
        put!(out, r#"{"id":""#, code.name(), r#"","shortDescription":{"text":"#, Json(code.summary()));
        put!(out, r#"},"defaultConfiguration":{"level":""#, code.severity().name(), r#""}}"#);
    });
    put!(&mut out, r#"}},"columnKind":"unicodeCodePoints","results":["#, "\n");
    out
}

pub fn result(out: &mut Vec<u8>, source: &Source<'_>, diagnostic: &Diagnostic) {
    put!(out, r#"{"ruleId":""#, diagnostic.code.name(), r#"","level":""#, diagnostic.severity().name(), r#"","#);
    message(out, &diagnostic.message);
    put!(out, r#","locations":[{"#);
    location(out, source, diagnostic.span);
    put!(out, "}]");
    if !diagnostic.labels.is_empty() {
        put!(out, r#","relatedLocations":"#);
        json_array(out, &diagnostic.labels, |out, label| {
            put!(out, "{");
            message(out, &label.message);
            put!(out, ",");
            location(out, source, label.span);
            put!(out, "}");
        });
    }
    put!(out, "}");
}

/// In SARIF, braces make a placeholder, and `[a](b)` makes a link.
fn message(out: &mut Vec<u8>, text: &str) {
    let mut text = Cow::Borrowed(text);
    if text.contains(['{', '}']) {
        text = text.replace('{', "{{").replace('}', "}}").into();
    }
    if text.contains("](") {
        text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").into();
    }
    put!(out, r#""message":{"text":"#, Json(&text), "}");
}

/// What is escaped in a path that stands in a URI.
pub const URI_ESCAPES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

fn location(out: &mut Vec<u8>, source: &Source<'_>, span: Span) {
    let path = source.exact_path;
    put!(out, r#""physicalLocation":{"artifactLocation":{"uri":""#, if path.has_root() { "file://" } else { "" });
    for piece in percent_encode(path.as_os_str().as_encoded_bytes(), URI_ESCAPES) {
        put!(out, if cfg!(windows) && piece == "%5C" { "/" } else { piece });
    }
    let (start, end) = (source.position(span.start), source.position(span.end));
    put!(out, r#""},"region":{"startLine":"#, start.line, r#","startColumn":"#, start.column);
    put!(out, r#","endLine":"#, end.line, r#","endColumn":"#, end.column);
    put!(out, r#","byteOffset":"#, span.start, r#","byteLength":"#, span.len(), "}}");
}
