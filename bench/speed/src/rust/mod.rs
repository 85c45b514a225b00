//! Rust, against rust-analyzer's parser, syn and tree-sitter.

mod peers;
mod scaling;

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use bench_common::baseline::{self, Macros};
use bench_common::corpus::{self, Source};
use peers::Peers;
use plaice::Stage;
use plaice::rust::{self, Analyzer, Parser, Rust};

use crate::timing::Samples;
use crate::{Settings, memory};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Scan,
    Parse,
    ParseFresh,
    Scopes,
    Resolve,
    Analyze,
    RustAnalyzer,
    Syn,
    TreeSitter,
    Baseline,
}

impl Job {
    fn name(self) -> &'static str {
        match self {
            Self::Scan => "Plaice: scan",
            Self::Parse => "Plaice: scan and parse",
            Self::ParseFresh => "Plaice: the same, with a new parser for each file",
            Self::Scopes => "Plaice: scope building",
            Self::Resolve => "Plaice: resolution",
            Self::Analyze => "Plaice: from text to resolved locals",
            Self::RustAnalyzer => "ra_ap_syntax: parse",
            Self::Syn => "syn: parse",
            Self::TreeSitter => "tree-sitter: parse",
            Self::Baseline => "baseline resolver on syn's tree",
        }
    }
}

pub fn run(&Settings { rounds, alone, .. }: &Settings) -> Result<()> {
    let sources = corpus::load::<Rust>(&corpus::folder::<Rust>()?)?;
    let megabytes = sources.iter().map(|source| source.text.len()).sum::<usize>() as f64 / 1e6;
    println!("Rust: {} files, {megabytes:.1} MB, one thread, medians of {rounds} rounds\n", sources.len());

    let (mut samples, mut peers) = (Samples::default(), Peers::new()?);
    for _ in 0..rounds {
        time_plaice(&sources, &mut samples);
        if !alone {
            time_peers(&sources, &mut peers, &mut samples);
        }
    }
    println!("| Job | ms | MB/s |\n|---|--:|--:|");
    for job in samples.jobs() {
        let seconds = samples.seconds(job);
        println!("| {} | {:.1} | {:.0} |", job.name(), seconds * 1e3, megabytes / seconds);
    }
    if !alone {
        print_ratios(&samples);
        print_memory(&sources, &mut peers);
        scaling::print(&sources, rounds);
    }
    Ok(())
}

fn time_plaice(sources: &[Source], samples: &mut Samples<Job>) {
    let (mut parser, mut analyzer) = (Parser::new(), Analyzer::new());
    samples.time_each(Job::Scan, sources, |source| parser.tokenize(&source.text, source.options, |_| {}));
    samples.time_each(Job::Parse, sources, |source| {
        let tree = black_box(parser.parse(&source.text, source.options));
        parser.recycle(tree);
    });
    samples.time_each(Job::ParseFresh, sources, |source| drop(black_box(rust::parse(&source.text, source.options))));

    let (mut scopes, mut resolve) = (Duration::ZERO, Duration::ZERO);
    samples.time_each(Job::Analyze, sources, |source| {
        let mut last = Instant::now();
        let analysis = analyzer.analyze_in_stages(&source.text, source.options, |stage| {
            let lap = std::mem::replace(&mut last, Instant::now());
            match stage {
                Stage::Scopes => scopes += last - lap,
                Stage::Resolve => resolve += last - lap,
                _ => {}
            }
        });
        analyzer.recycle(black_box(analysis));
    });
    samples.add(Job::Scopes, scopes);
    samples.add(Job::Resolve, resolve);
}

/// Freeing a peer's tree is not counted.
fn time_peers(sources: &[Source], peers: &mut Peers, samples: &mut Samples<Job>) {
    fn parse_time<T>(total: &mut Duration, parse: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = black_box(parse());
        *total += start.elapsed();
        result
    }
    let [mut rust_analyzer, mut syn, mut tree_sitter, mut resolver] = [Duration::ZERO; 4];
    sources.iter().for_each(|source| drop(parse_time(&mut rust_analyzer, || peers::rust_analyzer(source))));
    sources.iter().for_each(|source| drop(parse_time(&mut tree_sitter, || peers.tree_sitter(source))));
    for source in sources {
        // As in Plaice, the tree is resolved while it is still in the cache.
        if let Ok(file) = parse_time(&mut syn, || syn::parse_file(&source.text)) {
            let macros = Macros::parse(&file, source.options);
            parse_time(&mut resolver, || baseline::resolve(&file, &macros));
        }
    }
    for (job, time) in
        [(Job::RustAnalyzer, rust_analyzer), (Job::Syn, syn), (Job::TreeSitter, tree_sitter), (Job::Baseline, resolver)]
    {
        samples.add(job, time);
    }
}

fn print_ratios(samples: &Samples<Job>) {
    let ratios: [(&str, Job, &[Job]); 6] = [
        ("Parsing, against ra_ap_syntax", Job::RustAnalyzer, &[Job::Parse]),
        ("Parsing, against syn", Job::Syn, &[Job::Parse]),
        ("Parsing, against tree-sitter", Job::TreeSitter, &[Job::Parse]),
        ("Parsing and resolving, against ra_ap_syntax's parsing", Job::RustAnalyzer, &[Job::Analyze]),
        ("Resolution, against the baseline", Job::Baseline, &[Job::Resolve]),
        ("Scope building and resolution, against the baseline", Job::Baseline, &[Job::Scopes, Job::Resolve]),
    ];
    println!("\n| Plaice | Times as fast |\n|---|--:|");
    for (name, peer, ours) in ratios {
        println!(
            "| {name} | {:.1} |",
            samples.seconds(peer) / ours.iter().map(|&job| samples.seconds(job)).sum::<f64>()
        );
    }
}

fn print_memory(sources: &[Source], peers: &mut Peers) {
    let size = sources.iter().map(|source| source.text.len()).sum::<usize>() as f64;
    let rows = [
        ("Plaice: tree", memory::held_by_all(sources, |source| rust::parse(&source.text, source.options))),
        (
            "Plaice: tree and scope tables",
            memory::held_by_all(sources, |source| rust::analyze(&source.text, source.options)),
        ),
        ("ra_ap_syntax", memory::held_by_all(sources, peers::rust_analyzer)),
        ("syn", memory::held_by_all(sources, |source| syn::parse_file(&source.text))),
        ("tree-sitter", memory::held_by_all(sources, |source| peers.tree_sitter(source))),
    ];
    println!("\n| Held in memory | Bytes for each source byte |\n|---|--:|");
    for (name, held) in rows {
        if let Some(held) = held {
            println!("| {name} | {:.2} |", held as f64 / size);
        }
    }
}
