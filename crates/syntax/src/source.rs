//! From a file's bytes to text.

use crate::{Code, Diagnostic, Span};

/// The size of the largest source, in bytes.
pub const MAX_SIZE: u64 = 1 << 31;

/// Refuses a source of more than [`MAX_SIZE`] bytes. It needs only the size, so it can come before reading.
pub fn check_size(size: u64) -> Result<(), Diagnostic> {
    if size > MAX_SIZE {
        return Err(Diagnostic::new(Code::TooLarge, Span::default(), "the file is larger than 2 GiB"));
    }
    Ok(())
}

/// Views bytes as text. The error is at the first byte that is not UTF-8.
pub fn decode(bytes: &[u8]) -> Result<&str, Diagnostic> {
    check_size(bytes.len() as u64)?;
    simdutf8::compat::from_utf8(bytes).map_err(|error| not_utf8(error.valid_up_to(), bytes[error.valid_up_to()]))
}

pub(crate) fn not_utf8(at: usize, byte: u8) -> Diagnostic {
    let message = format!("the file is not UTF-8 text: found the byte 0x{byte:02X}; save it as UTF-8");
    Diagnostic::new(Code::NotUtf8, at..at + 1, message)
}

/// The length of the byte order mark that the text starts with, or 0.
pub fn bom_len(text: &str) -> usize {
    if text.starts_with('\u{FEFF}') { '\u{FEFF}'.len_utf8() } else { 0 }
}

/// Whether a terminal would act on the character, or reorder the text around it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
