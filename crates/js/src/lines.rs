//! Lines as ECMAScript counts them, which U+2028 and U+2029 end too.

/// The length of the line end at the start of some bytes.
#[inline]
pub fn line_end(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\r', b'\n', ..] => Some(2),
        [b'\n' | b'\r', ..] => Some(1),
        [0xE2, 0x80, 0xA8 | 0xA9, ..] => Some(3),
        _ => None,
    }
}

/// The offset of each line but the first.
pub fn line_starts(text: &str) -> impl Iterator<Item = u32> {
    let bytes = text.as_bytes();
    // A CRLF is found at its LF.
    let ends = memchr::memchr3_iter(b'\n', b'\r', 0xE2, bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
    ends.filter_map(|at| Some((at + line_end(&bytes[at..])?) as u32))
}
