//! The reader on a stream.

use std::borrow::Cow;

use plaice_syntax::scan::ByteSet;
use plaice_syntax::stream::{Outlet, Streamed};
use plaice_syntax::{Parse, TreeBuilder};

use super::expand::Expansion;
use super::{Error, ReadOptions, Reader};
use crate::parser::{Parser, Scratch};
use crate::{Clojure, Namespace, Value};

/// What a [`Reader`] gives, for a [stream of items](plaice_syntax::stream::Items). The spans of a value or an error index
/// its excerpt, and its rows and columns are those in the stream.
pub enum Values {}

#[derive(Default)]
pub struct State {
    scratch: Scratch,
    tree: TreeBuilder<Clojure>,
    paused: Option<(Namespace, Expansion)>,
}

impl Streamed for Values {
    type Options = ReadOptions<'static>;
    type Item<'s> = Result<Value<'s>, Error>;
    type State = State;

    const BARRIERS: ByteSet = <Clojure as Parse>::BARRIERS;

    fn run(outlet: Outlet<'_, Self>, options: &Self::Options, state: &mut State) {
        let (input, State { scratch, mut tree, paused }) = (outlet.input(), std::mem::take(state));
        tree.clear();
        let mut reader = Reader::on(Parser::new(input, options.syntax, scratch, tree), options);
        if let Some((namespace, expansion)) = input.resumes_at().and(paused) {
            (reader.namespace, reader.expansion) = (Cow::Owned(namespace), expansion);
        }
        while let Some(read) = reader.next() {
            outlet.lend(read, (0..reader.parser.text.len()).into());
        }
        let paused = reader.has_paused.then(|| (reader.namespace.into_owned(), reader.expansion));
        *state = State { scratch: reader.parser.scratch, tree: reader.parser.tree, paused };
    }

    fn is_complete(rest: &str, _: bool, options: &Self::Options) -> bool {
        crate::parse(rest, options.syntax).errors().is_empty()
    }

    fn shorten<'long: 'short, 'short>(item: Self::Item<'long>) -> Self::Item<'short> {
        item
    }
}
