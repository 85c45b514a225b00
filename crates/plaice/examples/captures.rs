//! A small indexer: lists the locals that each closure captures, and marks those that it assigns to.
//!
//! ```sh
//! cargo run --example captures -- src/*.rs
//! ```

use std::collections::BTreeMap;
use std::{env, fs, io};

use plaice::Role;
use plaice::rust::{Analyzer, Edition, ast};

fn main() -> io::Result<()> {
    let mut analyzer = Analyzer::new();
    for path in env::args().skip(1) {
        let text = fs::read_to_string(&path)?;
        let analysis = analyzer.analyze(&text, Edition::E2024);
        for closure in analysis.tree().all::<ast::Closure>() {
            let mut captures = BTreeMap::new();
            for reference in closure.descendants().filter_map(|node| analysis.reference_of(node)) {
                if let Some(binding) = reference.binding().filter(|binding| !closure.contains(binding.node())) {
                    *captures.entry(binding.name()).or_default() |=
                        matches!(reference.role(), Role::Write | Role::Update);
                }
            }
            let describe =
                |(name, &is_assigned): (_, &bool)| format!("{name}{}", if is_assigned { " (assigned)" } else { "" });
            if !captures.is_empty() {
                let line = analysis.tree().lines().line(closure.span().start);
                println!("{path}:{line}: {}", captures.iter().map(describe).collect::<Vec<_>>().join(", "));
            }
        }
        analyzer.recycle(analysis);
    }
    Ok(())
}
