//! Damages real items by one token, and holds Plaice's verdict on each against that of rustc's parser.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use bench_common::corpus::{self, Source};
use clap::Parser as _;
use plaice::Span;
use plaice::rust::{self, Edition, Kind, Parser};
use rayon::prelude::*;

/// Compares verdicts on damaged items of the pinned corpus, or of the folder that PLAICE_CORPUS names.
#[derive(clap::Parser)]
struct Arguments {
    /// How many damaged items to try
    #[arg(long, default_value_t = 5000)]
    count: u64,

    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Print the items that get more than one message, and do not ask rustc
    #[arg(long)]
    echoes: bool,
}

const VOCABULARY: &str = "( ) [ ] { } , ; : :: . .. ..= ... -> => # $ ? @ ~ ! + - * & && | || < > << >> = == += _ x 1 1.0 \"s\" 'a \
    as async await box break const continue crate default dyn else enum extern fn for if impl in let loop match mod move mut pub \
    ref return self Self static struct super trait true try type union unsafe use where while yield #[a] #![a] /**d*/";

/// A valid item with one token removed, replaced, added or swapped with the next.
fn damaged(items: &[(&Source, Span)], seed: u64) -> (String, Edition) {
    let mut random = fastrand::Rng::with_seed(seed);
    let (source, span) = items[random.usize(..items.len())];
    let mut text = source.text[span].to_owned();
    let mut tokens = Vec::new();
    Parser::new().tokenize(&text, source.edition, |token| tokens.push(token.span));
    let index = random.usize(..tokens.len());
    let (token, next) = (tokens[index], tokens[(index + 1).min(tokens.len() - 1)]);
    let word = random.choice(VOCABULARY.split_whitespace().collect::<Vec<_>>()).unwrap_or_default();
    match random.u8(..4) {
        0 => text.replace_range(token.range(), " "),
        1 => text.replace_range(token.range(), &format!(" {word} ")),
        2 => text.insert_str(token.start as usize, &format!("{word} ")),
        _ => text.replace_range(token.start as usize..next.end as usize, &format!("{} {} ", &text[next], &text[token])),
    }
    (text, source.edition)
}

/// rustc's first error. The option that stops it after parsing is unstable, hence the variable.
fn rustc_error(rustc: &PathBuf, text: &str, edition: Edition) -> Result<Option<String>> {
    let year = format!("--edition={}", &format!("{edition:?}")[1..]);
    let mut child = Command::new(rustc)
        .args(["-Zparse-crate-root-only", "--error-format=short", "--cap-lints=allow", &year, "-"])
        .env("RUSTC_BOOTSTRAP", "1")
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    child.stdin.take().map(|mut input| input.write_all(text.as_bytes())).transpose()?;
    let output = child.wait_with_output()?;
    Ok((!output.status.success())
        .then(|| String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().to_owned()))
}

fn main() -> Result<()> {
    let Arguments { count, seed, echoes } = Arguments::parse();
    let sysroot = Command::new("rustc").arg("--print=sysroot").output()?.stdout;
    let rustc = PathBuf::from(String::from_utf8(sysroot)?.trim()).join("bin/rustc");
    let sources = corpus::load(&corpus::folder()?)?;
    let mut items = Vec::new();
    for source in &sources {
        let tree = rust::parse(&source.text, source.edition);
        let is_useful = |item: &rust::Node<'_>| {
            item.is::<rust::ast::Item>() && item.kind() != Kind::Use && (30..2000).contains(&item.span().len())
        };
        items.extend(
            tree.root()
                .children()
                .filter(|item| tree.errors().is_empty() && is_useful(item))
                .map(|item| (source, item.span())),
        );
    }

    let one = |seed| -> Result<(usize, bool)> {
        let (text, edition) = damaged(&items, seed);
        let analysis = rust::analyze(&text, edition);
        let tree = analysis.tree();
        tree.verify().map_err(|fault| anyhow::anyhow!("{fault} in\n{text}"))?;
        let ours = || {
            tree.errors()
                .iter()
                .map(|error| format!("{}: {error}\n", tree.lines().line(error.span.start)))
                .collect::<String>()
        };
        if echoes {
            if tree.errors().len() > 1 {
                println!("--- seed {seed}\n{text}\n{}", ours());
            }
            return Ok((tree.errors().len(), true));
        }
        let theirs = rustc_error(&rustc, &text, edition)?;
        let agrees = theirs.is_none() == tree.errors().is_empty();
        if !agrees {
            println!(
                "--- seed {seed}, {edition:?}\n{text}\nPlaice: {}\nrustc: {}",
                ours().trim(),
                theirs.unwrap_or_default()
            );
        }
        Ok((tree.errors().len(), agrees))
    };
    let results = (seed..seed + count).into_par_iter().map(one).collect::<Result<Vec<_>>>()?;
    let how_many = |test: fn(&(usize, bool)) -> bool| results.iter().filter(|result| test(result)).count();
    println!(
        "{count} items: {} rejected, {} of them with one message",
        how_many(|result| result.0 > 0),
        how_many(|result| result.0 == 1)
    );
    let differences = how_many(|result| !result.1);
    ensure!(differences == 0, "{differences} verdicts differ from rustc's");
    Ok(())
}
