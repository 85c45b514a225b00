//! Damages real JavaScript and TypeScript files by one token, and holds Plaice's verdict on each against oxc's.
//!
//! oxc is not exact itself, so differences are listed by kind, to be settled by the standard or by TypeScript's
//! compiler. The program fails on a panic or a malformed tree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, panic};

use anyhow::{Context, Result, anyhow, ensure};
use bench_corpus::{self as corpus, Set};
use bench_oracles::damage::{damage, print_message_counts, tokens};
use bench_peers::oxc;
use clap::Parser as _;
use plaice::js::{self, JavaScript, Options};
use plaice::{Diagnostic, Severity};
use rayon::prelude::*;

type Source = corpus::Source<Options>;

/// Compares verdicts on damaged files of the pinned corpus, or of the folder that PLAICE_CORPUS names.
#[derive(clap::Parser)]
struct Arguments {
    /// How many damaged files to try
    #[arg(long, default_value_t = 20_000)]
    count: u64,

    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// How many examples of each kind to print
    #[arg(long, default_value_t = 3)]
    examples: usize,

    /// List the files that get more than one message, in place of those whose verdicts differ
    #[arg(long)]
    echoes: bool,

    /// Write each listed file into this folder, with its seed before its name
    #[arg(long)]
    save: Option<PathBuf>,
}

const VOCABULARY: &str = "( ) [ ] { } , ; : . ... ?. => ? ?? @ ~ ! + - ++ * ** / & && | || < > >> </ /> = == += x #x 1 1n 01 \"s\" \
    `t` /r/ abstract accessor arguments as asserts async await break case catch class const constructor continue declare \
    default delete do else enum eval export extends finally for from function get if implements import in infer instanceof \
    interface is keyof let namespace new null of override private readonly return satisfies set static super switch this \
    throw try type typeof unique using var void while with yield";

/// Larger files would take most of the time, and a mistake in them is no different.
const MAX_SIZE: usize = 100_000;

const FAULT: &str = "a fault in Plaice";

fn errors(text: &str, options: Options) -> Result<Vec<Diagnostic>> {
    let analysis = panic::catch_unwind(|| js::analyze(text, options)).map_err(|_| anyhow!("a panic"))?;
    analysis.tree().verify().map_err(|fault| anyhow!("{fault}"))?;
    Ok(analysis.diagnostics().into_iter().filter(|found| found.severity() == Severity::Error).collect())
}

/// The files that oxc accepts, by package and syntax. Drawing a group first keeps thousands of generated
/// files from crowding out the rest.
fn groups<'a>(sources: &'a [Source], folder: &Path) -> Vec<Vec<&'a Source>> {
    let is_useful = |Source { text, options, .. }: &&Source| {
        text.len() <= MAX_SIZE
            && oxc::first_error(text, *options).is_none()
            && !tokens::<JavaScript>(text, *options).is_empty()
    };
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for source in sources.par_iter().filter(is_useful).collect::<Vec<_>>() {
        let package = source.path.components().nth(folder.components().count());
        groups.entry((package, source.options.syntax as u8)).or_default().push(source);
    }
    groups.into_values().collect()
}

/// A message without the pieces of code that it quotes.
fn kind_of(message: &str) -> String {
    message.split(['`', '\'']).step_by(2).collect::<Vec<_>>().join("_")
}

/// The text around an offset, on one line.
fn surroundings(text: &str, offset: usize) -> String {
    let (start, end) = (text.floor_char_boundary(offset.saturating_sub(50)), text.floor_char_boundary(offset + 50));
    let marked = format!("{}‸{}", &text[start..offset], &text[offset..end]);
    marked.replace('\n', " ⏎ ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A file to list.
struct Finding {
    kind: String,
    example: String,
}

/// Damages one file. Returns how many errors Plaice finds in it.
fn try_one(groups: &[Vec<&Source>], seed: u64, arguments: &Arguments) -> Result<(usize, Option<Finding>)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let Source { path, text, options } =
        random.choice(groups).and_then(|group| random.choice(group)).context("no file is fit to damage")?;
    let (text, place) = damage(text, &tokens::<JavaScript>(text, *options), VOCABULARY, &mut random);

    let ours = errors(&text, *options);
    let language = if options.syntax.is_typescript() { "TypeScript" } else { "JavaScript" };
    let kind = match ours.as_deref() {
        Err(fault) => Some(format!("{FAULT}: {fault}")),
        Ok(ours) if arguments.echoes => ours.get(1).map(|second| format!("then: {}", kind_of(&second.message))),
        Ok(ours) => match (ours.first(), oxc::first_error(&text, *options)) {
            (Some(error), None) => Some(format!("only Plaice: {}", kind_of(&error.message))),
            (None, Some(error)) => Some(format!("only oxc: {}", kind_of(&error.message))),
            _ => None,
        },
    };
    let messages = ours.map_or(0, |ours| ours.len());
    let Some(kind) = kind else { return Ok((messages, None)) };
    let name = format!("{seed}-{}", path.file_name().unwrap_or_default().display());
    if let Some(folder) = &arguments.save {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(&name), &text)?;
    }
    let example = format!("{name}: {}", surroundings(&text, place));
    Ok((messages, Some(Finding { kind: format!("{language}, {kind}"), example })))
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let folder = Set::Tested.packages::<JavaScript>()?;
    let sources = corpus::load::<JavaScript>(&folder)?;
    let groups = groups(&sources, &folder);
    let seeds = arguments.seed..arguments.seed + arguments.count;
    let (messages, findings): (Vec<usize>, Vec<Option<Finding>>) =
        seeds.into_par_iter().map(|seed| try_one(&groups, seed, &arguments)).collect::<Result<_>>()?;

    let mut kinds = BTreeMap::<String, Vec<String>>::new();
    for Finding { kind, example } in findings.into_iter().flatten() {
        kinds.entry(kind).or_default().push(example);
    }
    for (kind, examples) in &kinds {
        println!("{} × {kind}", examples.len());
        examples.iter().take(arguments.examples).for_each(|example| println!("    {example}"));
    }
    print_message_counts("files", &messages);
    println!("{} listed, of {} kinds", kinds.values().map(Vec::len).sum::<usize>(), kinds.len());
    ensure!(!kinds.keys().any(|kind| kind.contains(FAULT)), "Plaice panicked, or built a malformed tree");
    Ok(())
}
