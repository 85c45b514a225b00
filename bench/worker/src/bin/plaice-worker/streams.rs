//! Text that arrives in chunks. A stream is kept from file to file, as a parser is.

use std::hint::black_box;

use anyhow::Result;
use bench_corpus::Source;
use bench_worker::{each, serve};
use plaice::Parse;
use plaice::stream::{Items, Stream, Streamed};

pub const CHUNK: usize = 64 << 10;

pub fn trees<L: Parse>(job: &str, sources: &[Source<L::Options>]) -> Result<()> {
    if job != "stream" {
        return items::<L, _>(job, sources, |source| (&source.text, source.options.clone()));
    }
    let mut stream = Stream::<L>::new(L::Options::default());
    serve(each(sources, |source| {
        stream.reset(source.options.clone());
        source.text.as_bytes().chunks(CHUNK).for_each(|chunk| stream.feed(chunk).expect("it is text"));
        let tree = black_box(stream.finish().expect("it is text"));
        stream.recycle(tree);
    }))
}

pub fn items<'a, S: Streamed, I>(
    job: &str,
    inputs: &'a [I],
    open: impl Fn(&'a I) -> (&'a str, S::Options),
) -> Result<()> {
    let chunk = match job {
        "items" => CHUNK,
        "items-1k" => 1 << 10,
        _ => return Ok(()),
    };
    let mut items = Items::<S>::new(open(&inputs[0]).1);
    serve(each(inputs, |input| {
        let (text, options) = open(input);
        let mut chunks = text.as_bytes().chunks(chunk);
        items.reset(options);
        while !items.is_finished() {
            match chunks.next() {
                Some(chunk) => items.feed(chunk),
                None => items.finish(),
            }
            while black_box(items.next_item().expect("it is text")).is_some() {}
        }
    }))
}
