//! The benchmark: builds of Plaice beside each other and beside their peers, on the same files in the same run.
//!
//! `inputs` and `jobs` say what there is to time, `measure` has the `tools` take turns at it, and all that is shown
//! comes from the `report`.

mod builds;
mod inputs;
mod jobs;
mod machine;
mod measure;
mod page;
mod publish;
mod report;
mod summary;
mod tools;
mod verdict;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bench_corpus::bench_folder;
use clap::Parser;

use crate::builds::Store;
use crate::measure::Settings;
use crate::report::Report;
use crate::verdict::Verdict;

/// Times Plaice on pinned packages, or on the folders rust, js, clojure and llvm in the one that PLAICE_CORPUS names.
#[derive(Parser)]
#[command(name = "bench")]
enum Command {
    /// Time the checkout as it is, beside the peers
    Run {
        /// Leave the peers out
        #[arg(long)]
        alone: bool,
        #[command(flatten)]
        settings: Settings,
    },
    /// Build the checkout, and keep that build with its sources
    Save {
        name: String,
        /// How many builds are kept
        #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
        keep: u16,
    },
    /// List the saved builds, the oldest first
    List,
    /// Time saved builds in turns, and judge each against the one before. It fails if the last is slower
    Compare {
        /// Names, or times with names as `list` prints them [default: the latest builds]
        builds: Vec<String>,
        /// How many of the latest builds to take
        #[arg(long, default_value_t = 5, conflicts_with = "builds")]
        last: usize,
        /// Time the peers too
        #[arg(long)]
        peers: bool,
        #[command(flatten)]
        settings: Settings,
    },
    /// Show how the sources of two saved builds differ
    Diff { old: String, new: String },
    /// List the jobs, and the inputs with the jobs that each has
    Jobs,
    /// Make the page of a report
    Page { report: PathBuf, page: PathBuf },
    /// Make a report the current one, and generate the manual's tables and chart from it
    Publish {
        /// [default: the current one]
        report: Option<PathBuf>,
    },
}

fn main() -> Result<ExitCode> {
    let store = Store::new(bench_folder().join("builds"), bench_folder().join(".."));
    let (mut text, mut status) = (String::new(), ExitCode::SUCCESS);
    match Command::parse() {
        Command::Run { alone, settings } => {
            let build = store.build_unsaved()?;
            text = deliver(&measure::run(&[build], !alone, &settings, "*")?, &settings.out)?;
        }
        Command::Save { name, keep } => text = summary::builds(&[store.save(&name, keep.into())?]),
        Command::List => text = summary::builds(&store.list()?),
        Command::Compare { builds, last, peers, settings } => {
            let builds = store.pick(&builds, last)?;
            ensure!(builds.len() > 1, "two builds are needed; make them with `save`");
            let mut report = measure::run(&builds, peers, &settings, inputs::HEADLINE)?;
            report.diffs = store.diffs(&builds)?;
            text = deliver(&report, &settings.out)? + &summary::verdicts(&report);
            let last = &builds[builds.len() - 1].facts.name;
            if report.comparisons.iter().any(|it| it.new == *last && it.change.verdict == Verdict::Slower) {
                status = ExitCode::FAILURE;
            }
        }
        Command::Diff { old, new } => text = store.diff(&store.find(&old)?, &store.find(&new)?)?,
        Command::Jobs => text = summary::catalogue()?,
        Command::Page { report, page } => std::fs::write(page, page::render(&Report::read(&report)?)?)?,
        Command::Publish { report } => publish::run(report.as_deref())?,
    }
    summary::print(&text);
    Ok(status)
}

/// Writes a report with its page, and returns what to print of it.
fn deliver(report: &Report, path: &Path) -> Result<String> {
    report.write(path)?;
    let page = path.with_extension("html");
    std::fs::write(&page, page::render(report)?)?;
    Ok(format!("\nWrote {} and {}\n", path.display(), page.display()))
}
