//! Stripping comments, blank lines and white space at the ends of lines. Indentation stays.

use plaice_js::{Tree, ast};
use plaice_syntax::{Edits, Span, kinds};

fn is_kept(comment: &str) -> bool {
    const LICENCES: [&str; 5] = ["@license", "@preserve", "@copyright", "Copyright", "SPDX-License-Identifier"];
    let may_be_licence = comment.bytes().any(|byte| matches!(byte, b'@' | b'C' | b'X'));
    ["#!", "/*!", "//!"].iter().any(|start| comment.starts_with(start))
        || (may_be_licence && LICENCES.iter().any(|word| comment.contains(word)))
}

pub fn edits(tree: &Tree<'_>) -> Edits {
    let (text, bytes, mut edits) = (tree.text(), tree.text().as_bytes(), Edits::default());
    let (kept, dropped): (Vec<_>, Vec<_>) = tree.comments().partition(|comment| is_kept(comment.text));
    // White space in these is text.
    let literals =
        tree.of_kinds(const { kinds!(ast::TemplateElement, ast::StringLiteral, ast::JsxText, ast::JsxString) });
    let mut verbatim: Vec<Span> =
        literals.map(|node| node.span()).chain(kept.iter().map(|comment| comment.span)).collect();
    verbatim.sort();

    let (mut verbatim, mut comments) =
        (verbatim.into_iter().peekable(), dropped.iter().map(|comment| comment.span).peekable());
    let mut at = 0;
    loop {
        // Each gap that has a line end or a comment is looked at as a whole.
        let limit = comments.peek().map_or(bytes.len(), |next| next.start as usize);
        let next_line_end = || memchr::memchr(b'\n', &bytes[at..limit]).map_or(limit, |skipped| at + skipped);
        let found = if at == 0 && text.starts_with([' ', '\t']) { 0 } else { next_line_end() };
        while verbatim.next_if(|span| span.end as usize <= found).is_some() {}
        if let Some(span) = verbatim.peek().filter(|span| span.contains(found as u32)) {
            at = span.end as usize;
            continue;
        }
        let start = at + bytes[at..found].trim_ascii_end().len();
        let (mut end, mut has_comment) = (found, false);
        loop {
            end = bytes.len() - bytes[end..].trim_ascii_start().len();
            let Some(comment) = comments.next_if(|next| next.start as usize == end) else { break };
            (end, has_comment) = (comment.end as usize, true);
        }
        let gap = &text[start..end];
        let tidy = match gap.rfind(['\n', '\r', '\u{2028}', '\u{2029}']) {
            _ if start == 0 => "".into(),
            _ if end == bytes.len() => "\n".into(),
            Some(0) if !has_comment => gap.into(),
            Some(_) => {
                let last_line = &gap[gap.rfind('\n').map_or(gap.len(), |line_end| line_end + 1)..];
                ["\n", &last_line[..last_line.len() - last_line.trim_start_matches([' ', '\t']).len()]].concat().into()
            }
            None if matches!(bytes[start - 1], b'(' | b'[') || matches!(bytes[end], b',' | b';' | b')' | b']') => {
                "".into()
            }
            None => std::borrow::Cow::from(" "),
        };
        if tidy != gap {
            edits.replace((start..end).into(), tidy.into_owned());
        }
        if end == bytes.len() {
            return edits;
        }
        at = end;
    }
}
