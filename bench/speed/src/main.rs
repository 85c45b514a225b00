//! Plaice beside its peers, on the same files in the same run.

mod memory;
mod peers;
mod scaling;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use bench_common::baseline::{self, Macros};
use bench_common::corpus::{self, Source};
use clap::Parser as _;
use peers::Peers;
use plaice::Stage;
use plaice::rust::{self, Analyzer, Parser};

/// Times Plaice and its peers on the pinned corpus, or on the folder that PLAICE_CORPUS names.
#[derive(clap::Parser)]
struct Arguments {
    /// Each figure is the median of so many rounds, and each round runs everything once
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,

    /// Time only Plaice's own stages, as for profiling
    #[arg(long)]
    alone: bool,
}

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

#[derive(Default)]
struct Samples(BTreeMap<Job, Vec<Duration>>);

impl Samples {
    fn add(&mut self, job: Job, time: Duration) {
        self.0.entry(job).or_default().push(time);
    }

    fn time_each(&mut self, job: Job, sources: &[Source], work: impl FnMut(&Source)) {
        self.add(job, timed(|| sources.iter().for_each(work)));
    }

    fn seconds(&self, job: Job) -> f64 {
        median(self.0[&job].clone())
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64()
}

fn main() -> Result<()> {
    let Arguments { rounds, alone } = Arguments::parse();
    let sources = corpus::load(&corpus::folder()?)?;
    let megabytes = sources.iter().map(|source| source.text.len()).sum::<usize>() as f64 / 1e6;
    println!("{} files, {megabytes:.1} MB, one thread, medians of {rounds} rounds\n", sources.len());

    let (mut samples, mut peers) = (Samples::default(), Peers::new()?);
    for _ in 0..rounds {
        time_plaice(&sources, &mut samples);
        if !alone {
            time_peers(&sources, &mut peers, &mut samples);
        }
    }
    println!("| Job | ms | MB/s |\n|---|--:|--:|");
    for &job in samples.0.keys() {
        let seconds = samples.seconds(job);
        println!("| {} | {:.1} | {:.0} |", job.name(), seconds * 1e3, megabytes / seconds);
    }
    if !alone {
        print_ratios(&samples);
        memory::print(&sources, &mut peers);
        scaling::print(&sources, rounds);
    }
    Ok(())
}

fn time_plaice(sources: &[Source], samples: &mut Samples) {
    let (mut parser, mut analyzer) = (Parser::new(), Analyzer::new());
    samples.time_each(Job::Scan, sources, |source| parser.tokenize(&source.text, source.edition, |_| {}));
    samples.time_each(Job::Parse, sources, |source| {
        let tree = black_box(parser.parse(&source.text, source.edition));
        parser.recycle(tree);
    });
    samples.time_each(Job::ParseFresh, sources, |source| drop(black_box(rust::parse(&source.text, source.edition))));

    let (mut scopes, mut resolve) = (Duration::ZERO, Duration::ZERO);
    samples.time_each(Job::Analyze, sources, |source| {
        let mut last = Instant::now();
        let analysis = analyzer.analyze_in_stages(&source.text, source.edition, |stage| {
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
fn time_peers(sources: &[Source], peers: &mut Peers, samples: &mut Samples) {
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
            let macros = Macros::parse(&file, source.edition);
            parse_time(&mut resolver, || baseline::resolve(&file, &macros));
        }
    }
    for (job, time) in
        [(Job::RustAnalyzer, rust_analyzer), (Job::Syn, syn), (Job::TreeSitter, tree_sitter), (Job::Baseline, resolver)]
    {
        samples.add(job, time);
    }
}

fn print_ratios(samples: &Samples) {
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
