//! Appending to an output buffer without the cost of `format!`.

use plaice::{Position, Span, is_unprintable};
use plaice_syntax::text::{push_decimal, push_if_plain, push_json_string};

/// Appends each piece in turn.
macro_rules! put {
    ($out:expr, $($piece:expr),+ $(,)?) => {{
        let out: &mut Vec<u8> = $out;
        $($crate::render::Put::put($piece, out);)+
    }};
}
pub(crate) use put;

pub trait Put {
    fn put(self, out: &mut Vec<u8>);
}

/// Our own text, as it is.
impl Put for &str {
    #[inline(always)]
    fn put(self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.as_bytes());
    }
}

impl Put for u32 {
    #[inline(always)]
    fn put(self, out: &mut Vec<u8>) {
        push_decimal(out, self.into());
    }
}

impl Put for u64 {
    #[inline(always)]
    fn put(self, out: &mut Vec<u8>) {
        push_decimal(out, self);
    }
}

/// `line:column`
impl Put for Position {
    fn put(self, out: &mut Vec<u8>) {
        put!(out, self.line, ":", self.column);
    }
}

/// Two members of a JSON object.
impl Put for Span {
    #[inline]
    fn put(self, out: &mut Vec<u8>) {
        Shifted(self, 0).put(out);
    }
}

/// The same, for a span in a text that starts at this offset of its file.
pub struct Shifted(pub Span, pub u64);

impl Put for Shifted {
    #[inline]
    fn put(self, out: &mut Vec<u8>) {
        put!(out, "\"start\":", self.1 + u64::from(self.0.start), ",\"end\":", self.1 + u64::from(self.0.end));
    }
}

/// A JSON string.
pub struct Json<'a>(pub &'a str);

impl Put for Json<'_> {
    fn put(self, out: &mut Vec<u8>) {
        push_json_string(out, self.0);
    }
}

pub fn json_array<T>(out: &mut Vec<u8>, items: impl IntoIterator<Item = T>, mut each: impl FnMut(&mut Vec<u8>, T)) {
    out.push(b'[');
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        each(out, item);
    }
    out.push(b']');
}

/// Text for one line of a terminal.
#[derive(Clone, Copy)]
pub struct Plain<'a>(pub &'a str);

impl Put for Plain<'_> {
    fn put(self, out: &mut Vec<u8>) {
        escape(self.0, out, false);
    }
}

/// The same in quotes.
pub struct Quoted<'a>(pub &'a str);

impl Put for Quoted<'_> {
    fn put(self, out: &mut Vec<u8>) {
        out.push(b'"');
        escape(self.0, out, true);
        out.push(b'"');
    }
}

fn escape(text: &str, out: &mut Vec<u8>, is_quoted: bool) {
    if push_if_plain(out, text) {
        return;
    }
    let mut done = 0;
    for (at, c) in text.char_indices().filter(|&(_, c)| is_unprintable(c) || (is_quoted && matches!(c, '"' | '\\'))) {
        text[done..at].put(out);
        out.extend(c.escape_default().map(|ascii| ascii as u8));
        done = at + c.len_utf8();
    }
    text[done..].put(out);
}
