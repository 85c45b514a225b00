//! JSON texts from a stream.

use std::io;

use plaice_syntax::bom_len;
use plaice_syntax::scan::ByteSet;
use plaice_syntax::stream::{Input, Outlet, Streamed};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Reader;
use crate::reader::{Origin, Positions};
use crate::{Error, Value};

/// What a [`Reader`] gives, for a [stream of items](plaice_syntax::stream::Items). It has no tokens.
pub enum Values {}

/// What the keys of objects become.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keys {
    /// They stay strings.
    #[default]
    Strings,
    /// Keywords, where a keyword can have their text.
    Keywords,
}

const SPACE: ByteSet = ByteSet::of(b" \t\r\n");

impl Streamed for Values {
    type Options = Keys;
    type Item<'s> = Result<Value<'s>, Error>;
    type State = Origin;

    const BARRIERS: ByteSet = ByteSet::of(b" \t\n[]{},:\"");

    fn run(outlet: Outlet<'_, Self>, keys: &Keys, origin: &mut Origin) {
        let mut input = outlet.input();
        if input.text().is_empty() {
            input.more();
        }
        let mut reader = Reader::new(input.text()).with_keywords(*keys == Keys::Keywords);
        reader.at = input.resumes_at().map_or(bom_len(input.text()), |at| at as usize);
        reader.positions = Positions::after(input.resumes_at().and(*origin));
        loop {
            reader.text = input.text();
            reader.at += reader.text[reader.at..].bytes().take_while(|&byte| SPACE.contains(byte)).count();
            input.end_item(reader.at as u32, &[]);
            if let Some(done) = input.pause() {
                return *origin = reader.positions.origin_at(reader.text, done);
            }
            if let Some(value) = reader.read_valid_collection() {
                outlet.lend(Ok(value), (0..reader.text.len()).into());
                continue;
            }
            let mut checked = reader.check_next();
            if matches!(&checked, Some(Err(error)) if error.is_eof()) {
                // This only waits until the text has ended or gone wrong.
                let arriving = Arriving { input: &mut input, at: reader.at };
                _ = IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(arriving));
                reader.text = input.text();
                checked = reader.check_next();
            }
            match checked {
                None if input.more().is_some() => {}
                None => return,
                Some(checked) => {
                    let (is_last, read) = (checked.is_err(), reader.read_checked(checked));
                    if let (true, Err(error)) = (is_last, &read) {
                        input.report(error.diagnostic());
                    }
                    outlet.lend(read, (0..reader.text.len()).into());
                    if is_last {
                        return;
                    }
                }
            }
        }
    }

    fn is_complete(rest: &str, _: bool, _: &Keys) -> bool {
        Reader::new(rest).all(|read| read.is_ok())
    }

    fn shorten<'long: 'short, 'short>(item: Self::Item<'long>) -> Self::Item<'short> {
        item
    }
}

/// The bytes of an input from `at` on.
struct Arriving<'i, 'a> {
    input: &'i mut Input<'a>,
    at: usize,
}

impl io::Read for Arriving<'_, '_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.at == self.input.text().len() {
            self.input.more();
        }
        (&self.input.text().as_bytes()[self.at..]).read(buffer).inspect(|length| self.at += length)
    }
}
