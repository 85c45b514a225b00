//! Plaice beside its peers, on the same files in the same run.

mod clojure;
mod ir;
mod js;
mod memory;
mod rust;
mod streams;
mod timing;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser as _;

/// Times Plaice and its peers on the pinned corpus, or on the folder that PLAICE_CORPUS names.
#[derive(clap::Parser)]
struct Arguments {
    /// The languages to time
    #[arg(default_values = ["rust", "js", "clojure", "ir", "streams"])]
    languages: Vec<Language>,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Rust,
    /// JavaScript, JSX and TypeScript
    Js,
    /// Clojure and EDN
    Clojure,
    /// Plaice IR and LLVM IR
    Ir,
    /// All of those but LLVM IR, as streams
    Streams,
}

#[derive(clap::Args)]
struct Settings {
    /// Each figure is the median of so many rounds, and each round runs everything once
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,

    /// Time only Plaice's own stages, as for profiling
    #[arg(long)]
    alone: bool,

    /// A vector of orders in EDN, in place of the generated one
    #[arg(long, value_name = "FILE")]
    edn: Option<PathBuf>,
}

fn main() -> Result<()> {
    let Arguments { languages, settings } = Arguments::parse();
    for language in languages {
        match language {
            Language::Rust => rust::run(&settings)?,
            Language::Js => js::run(&settings)?,
            Language::Clojure => clojure::run(&settings)?,
            Language::Streams => streams::run(&settings)?,
            Language::Ir => ir::run(&settings)?,
        }
        println!();
    }
    Ok(())
}
