//! JavaScript, JSX and TypeScript, against oxc.

use std::hint::black_box;

use anyhow::Result;
use bench_common::corpus;
use bench_common::oxc::{self, Allocator, Then};
use plaice::js::{self, Analyzer, JavaScript, Parser, Syntax, estree};

use crate::timing::Samples;
use crate::{Settings, memory};

type Source = corpus::Source<js::Options>;
type Filter = fn(&Source) -> bool;

const SLICES: [(&str, Filter); 5] = [
    ("Whole corpus", |_| true),
    ("typescript.js", |source| source.path.ends_with("lib/typescript.js")),
    ("Minified code", is_minified),
    ("TypeScript sources", |source| matches!(source.options.syntax, Syntax::Ts | Syntax::Tsx)),
    ("Files under 2 KB", |source| source.text.len() < 2000),
];

/// Long lines that are dense with tokens, which those of an embedded image are not.
fn is_minified(Source { text, options, .. }: &Source) -> bool {
    text.len() > 200 * text.lines().count() && {
        let mut tokens = 0;
        Parser::new().tokenize(text, *options, |_| tokens += 1);
        text.len() < 20 * tokens
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Parse,
    Scopes,
    Estree,
    OxcParse,
    OxcScopes,
    OxcEstree,
}

const COMPARISONS: [(&str, Job, Job); 3] = [
    ("Parsing", Job::Parse, Job::OxcParse),
    ("Parsing and scopes", Job::Scopes, Job::OxcScopes),
    ("Parsing and ESTree JSON", Job::Estree, Job::OxcEstree),
];

struct Slice<'a> {
    name: &'static str,
    sources: Vec<&'a Source>,
    samples: Samples<Job>,
}

impl Slice<'_> {
    fn bytes(&self) -> f64 {
        self.sources.iter().map(|source| source.text.len()).sum::<usize>() as f64
    }
}

/// What each side keeps from file to file and from round to round.
#[derive(Default)]
struct Kept {
    parser: Parser,
    analyzer: Analyzer,
    arena: Allocator,
}

pub fn run(&Settings { rounds, alone, .. }: &Settings) -> Result<()> {
    let sources = corpus::load::<JavaScript>(&corpus::folder::<JavaScript>()?)?;
    let slice = |(name, holds): (_, Filter)| Slice {
        name,
        sources: sources.iter().filter(|source| holds(source)).collect(),
        samples: Samples::default(),
    };
    let mut slices: Vec<_> = SLICES.into_iter().map(slice).filter(|slice| !slice.sources.is_empty()).collect();
    println!("JavaScript and TypeScript: one thread, medians of {rounds} rounds\n");
    print_slices(&slices, alone);

    let mut kept = Kept::default();
    for _ in 0..rounds {
        for slice in &mut slices {
            time_plaice(slice, &mut kept);
            if !alone {
                time_oxc(slice, &mut kept.arena);
            }
        }
    }
    print_speeds(&slices, alone);
    if !alone {
        print_memory(&slices);
    }
    Ok(())
}

fn time_plaice(Slice { sources, samples, .. }: &mut Slice<'_>, Kept { parser, analyzer, .. }: &mut Kept) {
    samples.time_each(Job::Parse, sources, |source| {
        let tree = black_box(parser.parse(&source.text, source.options));
        parser.recycle(tree);
    });
    samples.time_each(Job::Scopes, sources, |source| {
        let analysis = black_box(analyzer.analyze(&source.text, source.options));
        analyzer.recycle(analysis);
    });
    samples.time_each(Job::Estree, sources, |source| {
        let (tree, mut json) = (parser.parse(&source.text, source.options), Vec::new());
        estree::write(&tree, estree::Options::default(), &mut json);
        black_box(json);
        parser.recycle(tree);
    });
}

fn time_oxc(Slice { sources, samples, .. }: &mut Slice<'_>, arena: &mut Allocator) {
    samples.time_each(Job::OxcParse, sources, |source| {
        black_box(oxc::parse(arena, &source.text, source.options, Then::Nothing));
        arena.reset();
    });
    samples.time_each(Job::OxcScopes, sources, |source| {
        black_box(oxc::scopes(&oxc::parse(arena, &source.text, source.options, Then::Scopes).program));
        arena.reset();
    });
    samples.time_each(Job::OxcEstree, sources, |source| {
        black_box(oxc::estree(arena, &source.text, source.options));
        arena.reset();
    });
}

/// A side that rejects a file may have done less work on it, so those are counted.
fn print_slices(slices: &[Slice<'_>], alone: bool) {
    println!("| Slice | Files | MB | Rejected by Plaice | By oxc |\n|---|--:|--:|--:|--:|");
    for slice in slices {
        let count = |holds: Filter| slice.sources.iter().filter(|source| holds(source)).count().to_string();
        let ours = count(|source| !js::parse(&source.text, source.options).errors().is_empty());
        let theirs = (!alone).then(|| count(|source| oxc::first_error(&source.text, source.options).is_some()));
        let (files, megabytes) = (slice.sources.len(), slice.bytes() / 1e6);
        println!("| {} | {files} | {megabytes:.1} | {ours} | {} |", slice.name, theirs.unwrap_or_default());
    }
}

fn print_speeds(slices: &[Slice<'_>], alone: bool) {
    for (name, ours, theirs) in COMPARISONS {
        println!("\n| {name} | Plaice, MB/s | oxc, MB/s | Times as fast |\n|---|--:|--:|--:|");
        for slice in slices {
            let speed = |job| slice.bytes() / 1e6 / slice.samples.seconds(job);
            let beside =
                if alone { "|".into() } else { format!("{:.0} | {:.2}", speed(theirs), speed(ours) / speed(theirs)) };
            println!("| {} | {:.0} | {beside} |", slice.name, speed(ours));
        }
    }
}

fn print_memory(slices: &[Slice<'_>]) {
    println!(
        "\n| Bytes held for each source byte | Plaice's tree | oxc's arena | Share | With scopes: Plaice | oxc | Share |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for slice in slices {
        let Some(pairs) = held(&slice.sources) else { return };
        let cells = pairs.map(|pair| {
            let [ours, theirs] = pair.map(|bytes| bytes as f64 / slice.bytes());
            format!("{ours:.2} | {theirs:.2} | {:.2}", ours / theirs)
        });
        println!("| {} | {} |", slice.name, cells.join(" | "));
    }
}

/// Our bytes and oxc's, without and with scopes. All files share one arena, and only its used part counts.
fn held(sources: &[&Source]) -> Option<[[usize; 2]; 2]> {
    let trees = memory::held_by_all(sources, |source| js::parse(&source.text, source.options))?;
    let analyses = memory::held_by_all(sources, |source| js::analyze(&source.text, source.options))?;
    let arena = Allocator::new();
    let programs: Vec<_> =
        sources.iter().map(|source| oxc::parse(&arena, &source.text, source.options, Then::Scopes).program).collect();
    let semantics = memory::held_by_all(&programs, |program| oxc::scopes(program).semantic)?;
    Some([[trees, arena.used_bytes()], [analyses, arena.used_bytes() + semantics]])
}
