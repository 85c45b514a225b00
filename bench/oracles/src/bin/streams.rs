//! Holds streams against the whole-buffer parse, on real code and on suites: one byte at a time, and in random chunks.

#[path = "../../../../crates/plaice/tests/streams/agreement.rs"]
#[allow(dead_code)]
mod agreement;
#[path = "../../../../crates/ir/tests/random/mod.rs"]
mod random;

use std::path::{Path, PathBuf};
use std::process::Command;

use agreement::{Outcome, Trees};
use anyhow::{Context, Result, ensure};
use bench_corpus::{self as corpus, Corpus, Set, Source};
use clap::Parser as _;
use plaice::clojure::{self, Clojure};
use plaice::js::{self, JavaScript};
use plaice::rust::Rust;
use plaice::{Dialect, Lang};
use rayon::prelude::*;

/// Compares streams with the whole-buffer parse on the pinned corpora, or on the folder that PLAICE_CORPUS names.
#[derive(clap::Parser)]
struct Arguments {
    /// Suites to use too: .jsonl.xz files with a `name`, an `ext` and a `source`, and any `goal` or `edition`, on each line
    suites: Vec<PathBuf>,

    /// Leave out the corpora's files that have more bytes
    #[arg(long, default_value_t = usize::MAX)]
    max_size: usize,
}

#[derive(Default)]
struct Streams {
    rust: Trees<Rust>,
    js: Trees<JavaScript>,
    clojure: Trees<Clojure>,
}

impl Streams {
    /// Plaice IR has no dialect.
    fn agree(&mut self, Source { text, options, .. }: &Source<Option<Dialect>>, chunks: &[&[u8]]) -> Outcome {
        match options {
            Some(Dialect::Rust(edition)) => self.rust.agree(text, chunks, edition),
            Some(Dialect::JavaScript(options)) => self.js.agree(text, chunks, options),
            Some(Dialect::Clojure(options)) => {
                self.clojure.agree(text, chunks, options).and_then(|()| agreement::values(text, chunks, options.syntax))
            }
            _ => agreement::ir(text, chunks),
        }
    }
}

/// Returns how many differ.
fn compare(name: &str, sources: &[Source<Option<Dialect>>]) -> usize {
    let one = |streams: &mut Streams, (seed, source): (usize, &Source<_>)| {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let mut with_chunks = |most| streams.agree(source, &agreement::cut(source.text.as_bytes(), most, &mut random));
        let difference = [1, 64, 1 << 17].into_iter().find_map(|most| Some((most, with_chunks(most).err()?)));
        difference.inspect(|(most, difference)| {
            println!("{} in chunks of up to {most}: {difference:.400}", source.path.display())
        })
    };
    let differing = sources.par_iter().enumerate().map_init(Streams::default, one).flatten().count();
    let megabytes = sources.iter().map(|source| source.text.len()).sum::<usize>() as f64 / 1e6;
    println!("{name}: {differing} of {} texts differ ({megabytes:.1} MB)", sources.len());
    differing
}

fn corpus<L: Corpus>(max_size: usize, dialect: fn(L::Options) -> Dialect) -> Result<usize> {
    let sources =
        corpus::load::<L>(&Set::Tested.packages::<L>()?)?.into_iter().filter(|source| source.text.len() <= max_size);
    let sources = sources.map(|Source { path, text, options }| Source { path, text, options: Some(dialect(options)) });
    Ok(compare(L::FOLDER, &sources.collect::<Vec<_>>()))
}

/// A case with a goal is also read with none.
fn suite(path: &Path) -> Result<usize> {
    let mut sources = Vec::new();
    for line in corpus::run(Command::new("xz").arg("-dc").arg(path))?.lines() {
        let case: serde_json::Value = serde_json::from_str(line)?;
        let field = |name: &str| case[name].as_str().with_context(|| format!("a case has no {name}"));
        let (file, text) = (PathBuf::from(format!("{}.{}", field("name")?, field("ext")?)), field("source")?);
        let mut add = |dialect| sources.push(Source { path: file.clone(), text: text.into(), options: Some(dialect) });
        if let Some(options) = js::Options::from_path(&file) {
            let goal = if case["goal"] == "module" { js::Goal::Module } else { js::Goal::Script };
            [options, js::Options { goal, ..options }].map(Dialect::JavaScript).into_iter().for_each(add);
        } else if let Some(syntax) = clojure::Syntax::from_path(&file) {
            add(Dialect::Clojure(syntax.into()));
        } else if Lang::from_path(&file) == Some(Lang::Rust) {
            add(Dialect::Rust(field("edition")?.parse()?));
        }
    }
    Ok(compare(&path.file_name().unwrap_or_default().to_string_lossy(), &sources))
}

fn main() -> Result<()> {
    let Arguments { suites, max_size } = Arguments::parse();
    let mut differing = suites.iter().map(|path| suite(path)).sum::<Result<usize>>()?;
    let program = |seed: u64| Source { path: seed.to_string().into(), text: random::program(seed), options: None };
    differing += compare("Plaice IR", &(0..500).map(program).collect::<Vec<_>>());
    differing += corpus::<Rust>(max_size, Dialect::Rust)?;
    differing += corpus::<JavaScript>(max_size, Dialect::JavaScript)?;
    differing += corpus::<Clojure>(max_size, Dialect::Clojure)?;
    ensure!(differing == 0, "{differing} texts differ");
    Ok(())
}
