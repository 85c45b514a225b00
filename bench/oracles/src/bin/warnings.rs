//! Holds `unused-local` against rustc's `unused_variables` on real crates.
//!
//! Published crates have hardly any unused locals, so this plants some in a copy: it adds `let`s to blocks, and gives
//! `_name` bindings and `_` parameters a name with no underscore. Each planted name is in camel case, and rustc is
//! forced to warn of that, which shows the ones that it compiles.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bench_corpus::{self as corpus, Set, Source};
use clap::Parser as _;
use plaice::rust::{self, Field, Kind, Rust, ast};
use plaice::{Lang, Projects, Span};
use serde_json::Value;

/// Compares warnings on crates of the pinned corpus, or of the folder that PLAICE_CORPUS names.
#[derive(clap::Parser)]
struct Arguments {
    /// The crates, by the starts of their folders' names
    #[arg(default_values = [
        "chrono", "clap_builder", "hashbrown", "image", "itertools", "num-bigint", "petgraph", "rayon", "nom",
        "pulldown-cmark", "serde_json", "sqlparser", "syn-",
    ])]
    crates: Vec<String>,
}

/// A file with the offset of a binding.
type Place = (PathBuf, usize);

fn plant(source: &Source) -> String {
    let analysis = rust::analyze(&source.text, source.options);
    let tree = analysis.tree();
    let is_plain = |node: rust::Node<'_>| node.ancestors().all(|outer| outer.kind() != Kind::MacroCode);
    let mut edits: Vec<(Span, String)> = Vec::new();
    let mut random = fastrand::Rng::with_seed(source.text.len() as u64);
    for statement in tree.nodes().filter(|node| matches!(node.field(), Field::Statements | Field::Tail)) {
        // A block under `cfg` may be the tail of its own block, and then nothing can follow it.
        let follows_block = source.text[..statement.span().start as usize].trim_end().ends_with('}')
            && statement.text().starts_with('#');
        let is_in_block = statement.parent().is_some_and(|parent| parent.kind() == Kind::Block);
        if is_in_block && !follows_block && is_plain(statement) && random.u8(..3) == 0 {
            let start = statement.span().start;
            edits.push((Span::new(start, start), format!("let plantedAt{start} = 0;")));
        }
    }
    let is_shorthand = |node: rust::Node<'_>| {
        node.parent().is_some_and(|parent| parent.span() == node.span() && parent.field() == Field::Fields)
    };
    for binding in
        analysis.bindings().filter(|binding| binding.name().starts_with('_') && binding.references().len() == 0)
    {
        if is_plain(binding.node()) && !is_shorthand(binding.node()) {
            edits.push((binding.span(), format!("plantedAt{}", binding.span().start)));
        }
    }
    for wildcard in tree.all::<ast::WildcardPattern>().filter(|&wildcard| is_plain(*wildcard)) {
        if wildcard.parent().is_some_and(|parent| parent.kind() == Kind::Parameter) {
            edits.push((wildcard.span(), format!("plantedAt{}", wildcard.span().start)));
        }
    }
    edits.sort();
    let mut text = source.text.clone();
    edits.iter().rev().for_each(|(span, new)| text.replace_range(span.range(), new));
    text
}

/// The planted bindings that rustc compiles, and the bindings that it calls unused.
fn ask_rustc(folder: &Path, target: &Path) -> Result<[BTreeSet<Place>; 2]> {
    let is_syn = folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("syn-"));
    let output = Command::new("cargo")
        .args(["rustc", "--lib", "--profile=check", "--message-format=json-diagnostic-short", "--ignore-rust-version"])
        .args(is_syn.then_some("--features=full"))
        .args(["--", "--cap-lints=warn", "--force-warn=non_snake_case"])
        .env("CARGO_TARGET_DIR", target)
        .current_dir(folder)
        .output()?;
    let messages = String::from_utf8(output.stdout)?;
    let first_error = messages.lines().find(|line| line.contains(r#""level":"error""#)).unwrap_or_default();
    ensure!(output.status.success(), "{}{first_error}", String::from_utf8_lossy(&output.stderr));
    let mut places = [BTreeSet::new(), BTreeSet::new()];
    for line in messages.lines() {
        let message = &serde_json::from_str::<Value>(line)?["message"];
        let Some(index) =
            ["non_snake_case", "unused_variables"].iter().position(|&lint| message["code"]["code"] == lint)
        else {
            continue;
        };
        for span in message["spans"].as_array().into_iter().flatten() {
            let file = folder.join(span["file_name"].as_str().unwrap_or_default()).canonicalize().unwrap_or_default();
            // rustc's span takes in any `mut` or `ref`, so the ends are compared.
            places[index].insert((file, span["byte_end"].as_u64().unwrap_or_default() as usize));
        }
    }
    Ok(places)
}

/// Plaice's warnings, each with whether it is about a planted binding.
fn ask_plaice(folder: &Path) -> Result<Vec<(Place, bool)>> {
    let (projects, mut places) = (Projects::default(), Vec::new());
    for source in corpus::load::<Rust>(&folder.join("src"))? {
        let mut warnings = rust::analyze(&source.text, source.options).diagnostics();
        projects.drop_allowed(Lang::Rust, &source.path, &mut warnings);
        let is_planted = |span: Span| source.text[span].starts_with("plantedAt");
        places.extend(
            warnings.iter().map(|warning| ((source.path.clone(), warning.span.end as usize), is_planted(warning.span))),
        );
    }
    Ok(places)
}

fn main() -> Result<()> {
    let (corpus, scratch) = (Set::Tested.packages::<Rust>()?, tempfile::tempdir()?);
    let mut false_warnings = 0;
    println!(
        "| Crate | Our warnings in compiled code | Of those, not rustc's | rustc's that we lack |\n|---|--:|--:|--:|"
    );
    for name in Arguments::parse().crates {
        let mut entries = fs::read_dir(&corpus)?.flatten();
        let original =
            entries.find(|entry| entry.file_name().to_string_lossy().starts_with(&name)).context("no such crate")?;
        let copy = scratch.path().canonicalize()?.join(original.file_name());
        for entry in walkdir::WalkDir::new(original.path()) {
            let entry = entry?;
            let path = copy.join(entry.path().strip_prefix(original.path())?);
            if entry.file_type().is_dir() { fs::create_dir(path)? } else { fs::copy(entry.path(), path).map(drop)? }
        }
        for source in corpus::load::<Rust>(&copy.join("src"))? {
            fs::write(&source.path, plant(&source))?;
        }

        let [compiled, theirs] =
            ask_rustc(&copy, &scratch.path().join("target")).with_context(|| format!("cannot check {name}"))?;
        let is_compiled = |(place, is_planted): &(Place, bool)| !is_planted || compiled.contains(place);
        let ours: BTreeSet<Place> =
            ask_plaice(&copy)?.into_iter().filter(is_compiled).map(|(place, _)| place).collect();
        for (path, end) in ours.difference(&theirs) {
            eprintln!("{}: {}", path.display(), bench_oracles::excerpt(&fs::read_to_string(path)?, *end));
            false_warnings += 1;
        }
        let counts = (ours.difference(&theirs).count(), theirs.difference(&ours).count());
        println!("| {} | {} | {} | {} |", original.file_name().display(), ours.len(), counts.0, counts.1);
    }
    ensure!(false_warnings == 0, "{false_warnings} warnings are not rustc's");
    Ok(())
}
