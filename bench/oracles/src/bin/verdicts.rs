//! Damages real items by one token, and holds Plaice's verdict on each against that of rustc's parser.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use bench_corpus::{self as corpus, Set, Source};
use bench_oracles::damage::{damage, print_message_counts, tokens};
use clap::Parser as _;
use plaice::Span;
use plaice::rust::{self, Edition, Field, Kind, Rust, ast};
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

/// A valid item with one mistake.
fn damaged(items: &[(&Source, Span)], seed: u64) -> (String, Edition) {
    let mut random = fastrand::Rng::with_seed(seed);
    let (source, span) = items[random.usize(..items.len())];
    let text = &source.text[span];
    (damage(text, &tokens::<Rust>(text, source.options), VOCABULARY, &mut random).0, source.options)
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

/// Unstable syntax that only older compilers have, and that Plaice parses for their sake.
fn is_dropped_syntax(node: rust::Node<'_>) -> bool {
    match node.kind() {
        Kind::BoxPattern => true,
        Kind::Predicate => node.child(Field::Right).is_some(),
        Kind::Const => node.text().split_whitespace().take_while(|&word| word != "const").last() == Some("type"),
        Kind::Impl => node.cast::<ast::Impl>().is_some_and(|it| it.is_const() && !it.text().contains("const impl")),
        _ => false,
    }
}

fn main() -> Result<()> {
    let Arguments { count, seed, echoes } = Arguments::parse();
    let sysroot = Command::new("rustc").arg("--print=sysroot").output()?.stdout;
    let rustc = PathBuf::from(String::from_utf8(sysroot)?.trim()).join("bin/rustc");
    let sources = corpus::load::<Rust>(&Set::Tested.packages::<Rust>()?)?;
    let mut items = Vec::new();
    for source in &sources {
        let tree = rust::parse(&source.text, source.options);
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
        if theirs.is_some() && tree.errors().is_empty() && tree.nodes().any(is_dropped_syntax) {
            println!("--- seed {seed} has syntax that rustc has dropped");
            return Ok((0, true));
        }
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
    let (messages, agreements): (Vec<usize>, Vec<bool>) =
        (seed..seed + count).into_par_iter().map(one).collect::<Result<_>>()?;
    print_message_counts("items", &messages);
    let differences = agreements.iter().filter(|&&agrees| !agrees).count();
    ensure!(differences == 0, "{differences} verdicts differ from rustc's");
    Ok(())
}
