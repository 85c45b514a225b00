//! Streams, against the whole-buffer parse of the same text.

use std::hint::black_box;

use anyhow::Result;
use bench_common::corpus::{self, Corpus, Source};
use plaice::clojure::{self, Clojure, ReadOptions, Values, edn, json};
use plaice::ir::{self, Ir};
use plaice::js::{self, JavaScript};
use plaice::rust::{Edition, Rust};
use plaice::stream::{Items, Stream, Streamed};
use plaice::{Parse, Parser};

use crate::Settings;
use crate::clojure::records;
use crate::ir::shapes::{self, Notation, Shape};
use crate::timing::{Samples, median, timed};

const CHUNK: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Whole,
    Kept,
    Items,
}

pub fn run(&Settings { rounds, .. }: &Settings) -> Result<()> {
    println!("Streams in chunks of 64 KiB: one thread, medians of {rounds} rounds\n");
    println!("| Input | Whole buffer, MB/s | Kept whole | Item by item |\n|---|---:|---:|---:|");
    trees::<Rust>("Rust corpus", &load::<Rust>()?, rounds);
    let mut sources = load::<JavaScript>()?;
    trees::<JavaScript>("JavaScript and TypeScript corpus", &sources, rounds);
    sources.retain(|source| source.path.ends_with("lib/typescript.js"));
    trees::<JavaScript>("typescript.js, which is one function", &sources, rounds);
    trees::<Clojure>("Clojure corpus", &load::<Clojure>()?, rounds);

    let mut random = fastrand::Rng::with_seed(1);
    let lines: Vec<_> = (0..30_000).map(|_| edn::to_string(&records::order(&mut random))).collect::<Result<_, _>>()?;
    values(&lines.join("\n"), rounds);
    for (shape, name) in [(Shape::Functions, "Plaice IR, many functions"), (Shape::Loops, "Plaice IR, one function")] {
        modules(name, &shapes::program(shape, Notation::Locals, 400_000), rounds);
    }

    println!(
        "\nOne string in chunks of 1 KiB\n\n| Language | 25 MB, ms | 50 MB, ms | 100 MB, ms |\n|---|---:|---:|---:|"
    );
    long_string::<Rust>("Rust", "const A: &str = \"", "\";", || Edition::E2024, rounds);
    long_string::<JavaScript>("JavaScript", "a = \"", "\";", || js::Syntax::Js.into(), rounds);
    long_string::<JavaScript>("JavaScript template", "a = `", "`;", || js::Syntax::Js.into(), rounds);
    long_string::<Values>("EDN", "\"", "\"", || clojure::Syntax::Edn.into(), rounds);
    long_string::<json::Values>("JSON", "\"", "\"", json::Keys::default, rounds);
    long_string::<Ir>("Plaice IR", "plaice 1\nconst @a = \"", "\"", || (), rounds);
    Ok(())
}

fn load<L: Corpus>() -> Result<Vec<Source<L::Options>>> {
    corpus::load::<L>(&corpus::folder::<L>()?)
}

/// Returns the number of items.
fn take_all<S: Streamed>(items: &mut Items<S>, text: &str, chunk: usize) -> usize {
    let (mut chunks, mut count) = (text.as_bytes().chunks(chunk), 0);
    while !items.is_finished() {
        match chunks.next() {
            Some(chunk) => items.feed(chunk),
            None => items.finish(),
        }
        while black_box(items.next_item().expect("it is text")).is_some() {
            count += 1;
        }
    }
    count
}

fn print_row(name: &str, bytes: usize, samples: &Samples<Job>) {
    let share = |job| match samples.jobs().any(|timed| timed == job) {
        true => format!("{:.0}%", 100.0 * samples.seconds(Job::Whole) / samples.seconds(job)),
        false => "-".into(),
    };
    let speed = bytes as f64 / samples.seconds(Job::Whole) / 1e6;
    println!("| {name} | {speed:.0} | {} | {} |", share(Job::Kept), share(Job::Items));
}

/// Each side is kept from file to file, and is given its trees back.
fn trees<L: Parse>(name: &str, sources: &[Source<L::Options>], rounds: u32) {
    let (mut parser, mut samples) = (Parser::<L>::new(), Samples::default());
    let (mut stream, mut items) = (Stream::<L>::new(L::Options::default()), Items::<L>::new(L::Options::default()));
    for _ in 0..rounds {
        samples.time_each(Job::Whole, sources, |source| {
            let tree = black_box(parser.parse(&source.text, source.options.clone()));
            parser.recycle(tree);
        });
        samples.time_each(Job::Kept, sources, |source| {
            stream.reset(source.options.clone());
            source.text.as_bytes().chunks(CHUNK).for_each(|chunk| stream.feed(chunk).expect("it is text"));
            let tree = black_box(stream.finish().expect("it is text"));
            stream.recycle(tree);
        });
        samples.time_each(Job::Items, sources, |source| {
            items.reset(source.options.clone());
            take_all(&mut items, &source.text, CHUNK);
        });
    }
    print_row(name, sources.iter().map(|source| source.text.len()).sum(), &samples);
}

fn values(text: &str, rounds: u32) {
    let (options, mut samples) = (|| ReadOptions::new(clojure::Syntax::Edn), Samples::default());
    for _ in 0..rounds {
        samples.time_making(Job::Whole, || clojure::Reader::new(text, &options()).map(black_box).count());
        samples.time_making(Job::Items, || take_all(&mut Items::<Values>::new(options()), text, CHUNK));
    }
    print_row("EDN records, as values", text.len(), &samples);
}

fn modules(name: &str, text: &str, rounds: u32) {
    let (mut stream, mut items, mut samples) = (Stream::<Ir>::new(()), Items::<Ir>::new(()), Samples::default());
    for _ in 0..rounds {
        samples.time_making(Job::Whole, || drop(black_box(ir::parse(text).expect("it is valid"))));
        samples.time_making(Job::Kept, || {
            text.as_bytes().chunks(CHUNK).for_each(|chunk| stream.feed(chunk).expect("it is text"));
            black_box(stream.finish().expect("it is valid"));
        });
        items.reset(());
        samples.time_making(Job::Items, || take_all(&mut items, text, CHUNK));
    }
    print_row(name, text.len(), &samples);
}

fn long_string<S: Streamed>(name: &str, before: &str, after: &str, options: impl Fn() -> S::Options, rounds: u32) {
    const WORDS: &str = "a few words, (and) an escape:\\n ";
    let [short, middle, long] = [25_000_000, 50_000_000, 100_000_000].map(|size| {
        let text = [before, &WORDS.repeat(size / WORDS.len()), after].concat();
        let round = |_| timed(|| assert!(take_all(&mut Items::<S>::new(options()), &text, 1 << 10) > 0));
        1e3 * median((0..rounds).map(round).collect())
    });
    println!("| {name} | {short:.0} | {middle:.0} | {long:.0} |");
}
