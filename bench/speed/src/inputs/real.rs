//! The corpus, and slices of it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bench_corpus::{Corpus, Set, Source, files, load};
use plaice::clojure::{self, Clojure};
use plaice::js::{self, JavaScript, Syntax};
use plaice::rust::{self, Edition, Rust};

use super::Contents;

/// Files are joined into one of about this size.
const HUGE: usize = 5_000_000;

/// Those that the command would find, by their paths in the corpus.
fn sources<L: Corpus>() -> Result<Vec<Source<L::Options>>> {
    let folder = Set::Timed.packages::<L>()?;
    let mut sources = load::<L>(&folder)?;
    for source in &mut sources {
        source.path = source.path.strip_prefix(&folder)?.into();
    }
    let is_skipped = |path: &Path| path.iter().any(|name| name == "node_modules" || name.as_encoded_bytes()[0] == b'.');
    sources.retain(|source| !is_skipped(&source.path));
    Ok(sources)
}

fn slice<L: Corpus>(holds: impl Fn(&Source<L::Options>) -> bool) -> Result<Contents> {
    let (folder, mut contents) = (Set::Timed.packages::<L>()?, Contents::default());
    contents.sources = sources::<L>()?.into_iter().filter(holds).map(|source| (source.path, source.text)).collect();
    for path in files(&folder)? {
        let relative = path.strip_prefix(&folder)?;
        let has_sources = || contents.sources.iter().any(|(source, _)| source.starts_with(relative.with_file_name("")));
        if (path.ends_with("Cargo.toml") || path.ends_with("package.json")) && has_sources() {
            contents.manifests.push((relative.into(), fs::read_to_string(&path)?));
        }
    }
    Ok(contents)
}

pub fn all<L: Corpus>() -> Result<Contents> {
    slice::<L>(|_| true)
}

/// The JVM's readers would run the code in a `#=`.
pub fn clojure() -> Result<Contents> {
    slice::<Clojure>(|source| !source.text.contains("#=("))
}

pub fn small<L: Corpus>() -> Result<Contents> {
    slice::<L>(|source| source.text.len() < 2000)
}

pub fn typescript() -> Result<Contents> {
    slice::<JavaScript>(|source| matches!(source.options.syntax, Syntax::Ts | Syntax::Tsx))
}

pub fn minified() -> Result<Contents> {
    // Long lines that are dense with tokens, which those of an embedded image are not.
    slice::<JavaScript>(|Source { text, options, .. }| {
        text.len() > 200 * text.lines().count() && {
            let mut tokens = 0;
            js::Parser::new().tokenize(text, *options, |_| tokens += 1);
            text.len() < 20 * tokens
        }
    })
}

pub fn largest<L: Corpus>() -> Result<Contents> {
    let source = sources::<L>()?.into_iter().max_by_key(|source| source.text.len()).context("there is no file")?;
    Ok(Contents::one(&source.path.file_name().unwrap_or_default().to_string_lossy(), source.text))
}

/// Texts from all over a list.
fn join(name: &str, texts: &[String]) -> Contents {
    let step = (texts.iter().map(String::len).sum::<usize>() / HUGE).max(1);
    Contents::one(name, texts.iter().step_by(step).map(String::as_str).collect())
}

pub fn joined_rust() -> Result<Contents> {
    let modules =
        sources::<Rust>()?.into_iter().enumerate().map(|(index, it)| format!("mod m{index} {{\n{}\n}}\n", it.text));
    let is_valid = |text: &String| rust::parse(text, Edition::default()).errors().is_empty();
    Ok(join("huge.rs", &modules.filter(is_valid).collect::<Vec<_>>()))
}

pub fn joined_clojure() -> Result<Contents> {
    let texts = sources::<Clojure>()?.into_iter().map(|source| source.text + "\n");
    let is_valid = |text: &String| clojure::parse(text, clojure::Syntax::Cljc).errors().is_empty();
    Ok(join("huge.cljc", &texts.filter(is_valid).collect::<Vec<_>>()))
}

pub fn llvm_files() -> Result<Vec<PathBuf>> {
    Set::Timed.llvm_files()
}

pub fn llvm(files: &[PathBuf]) -> Result<Contents> {
    let read = |path: &PathBuf| anyhow::Ok((path.file_name().unwrap_or_default().into(), fs::read_to_string(path)?));
    Ok(Contents { sources: files.iter().map(read).collect::<Result<_>>()?, ..Contents::default() })
}
