//! Clojure against the JVM's readers, and EDN against the clojure-reader crate.

mod data;
mod jvm;
pub mod records;

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bench_common::corpus;
use plaice::clojure::{self, Analyzer, Clojure, Locations, ReadOptions, Reader, Syntax};

use self::jvm::Jvm;
use crate::Settings;
use crate::timing::Samples;

type Source = corpus::Source<clojure::Options>;

/// The JVM runs each of its jobs for so long before it is timed.
const WARM_UP: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Tree,
    Locals,
    Values,
    Located,
    Core,
    Numbering,
    Tools,
}

const JOBS: [(Job, &str); 7] = [
    (Job::Tree, "Plaice: checked tree"),
    (Job::Locals, "Plaice: tree and locals"),
    (Job::Values, "Plaice: values"),
    (Job::Located, "Plaice: values with locations"),
    (Job::Core, "`clojure.core/read`"),
    (Job::Numbering, "`clojure.core/read` with locations"),
    (Job::Tools, "tools.reader"),
];

const PEERS: [(Job, &str); 3] = [(Job::Core, "core"), (Job::Numbering, "numbering"), (Job::Tools, "tools")];

struct Group<'a> {
    name: &'static str,
    sources: Vec<&'a Source>,
    samples: Samples<Job>,
}

/// The options of a file, as the JVM's side has them.
fn read_options(source: &Source, has_locations: bool) -> ReadOptions<'static> {
    let mut options = ReadOptions::new(if source.options.syntax == Syntax::Edn { Syntax::Edn } else { Syntax::Cljc });
    (options.keeps_unknown_aliases, options.locations) = (true, has_locations.then(Locations::default));
    options
}

pub fn run(settings: &Settings) -> Result<()> {
    let sources = corpus::load::<Clojure>(&corpus::folder::<Clojure>()?)?;
    let group = |name, suffix| Group {
        name,
        sources: sources.iter().filter(|source| source.path.ends_with(suffix)).collect(),
        samples: Samples::default(),
    };
    let mut groups = vec![group("Whole corpus", ""), group("`clojure/core.clj`", "clojure/core.clj")];
    groups.retain(|group| !group.sources.is_empty());
    let mut jvm = (!settings.alone).then(|| warm_jvm(&groups)).transpose()?;

    let mut analyzer = Analyzer::new();
    for _ in 0..settings.rounds {
        for group in &mut groups {
            time_plaice(group, &mut analyzer);
            let Some(jvm) = &mut jvm else { continue };
            for (job, reader) in PEERS {
                group.samples.add(job, jvm.time(group.name, reader)?);
            }
        }
    }
    drop(jvm);
    println!("Clojure: one thread, medians of {} rounds", settings.rounds);
    groups.iter().for_each(|group| print(group, settings.alone));
    data::run(settings)
}

fn warm_jvm(groups: &[Group<'_>]) -> Result<Jvm> {
    let mut jvm = Jvm::start()?;
    for group in groups {
        for source in &group.sources {
            let ours = clojure::read_all(&source.text, &read_options(source, false))?.len() as u64;
            ensure!(
                jvm.add(group.name, &source.path)? == ours,
                "the sides read other counts of forms in {}",
                source.path.display()
            );
        }
        for (_, reader) in PEERS {
            let start = Instant::now();
            while start.elapsed() < WARM_UP {
                jvm.time(group.name, reader)?;
            }
        }
    }
    Ok(jvm)
}

/// Each form is dropped when it has been read, as the JVM's side drops it.
fn time_plaice(Group { sources, samples, .. }: &mut Group<'_>, analyzer: &mut Analyzer) {
    samples.time_each(Job::Tree, sources, |source| {
        let tree = black_box(analyzer.parser().parse(&source.text, source.options.clone()));
        analyzer.parser().recycle(tree);
    });
    samples.time_each(Job::Locals, sources, |source| {
        let analysis = black_box(analyzer.analyze(&source.text, source.options.clone()));
        analyzer.recycle(analysis);
    });
    for job in [Job::Values, Job::Located] {
        samples.time_each(job, sources, |source| {
            Reader::new(&source.text, &read_options(source, job == Job::Located)).for_each(|form| _ = black_box(form));
        });
    }
}

fn print(Group { name, sources, samples }: &Group<'_>, alone: bool) {
    let megabytes = sources.iter().map(|source| source.text.len()).sum::<usize>() as f64 / 1e6;
    println!("\n| {name}, {megabytes:.2} MB | MB/s | Times `read` | Times `read` with locations |\n|---|--:|--:|--:|");
    for (job, name) in JOBS.into_iter().filter(|&(job, _)| !alone || job < Job::Core) {
        let ratio =
            |peer| if alone { String::new() } else { format!("{:.1}", samples.seconds(peer) / samples.seconds(job)) };
        println!(
            "| {name} | {:.0} | {} | {} |",
            megabytes / samples.seconds(job),
            ratio(Job::Core),
            ratio(Job::Numbering)
        );
    }
}
