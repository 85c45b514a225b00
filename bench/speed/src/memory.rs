//! The heap that each parser's results take, as the allocator counts it. That covers tree-sitter's C code too.

use bench_common::corpus::Source;
use plaice::rust;

use crate::peers::{self, Peers};

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn heap_in_use() -> Option<usize> {
    // SAFETY: `mallinfo2` only reads the allocator's counters.
    let info = unsafe { libc::mallinfo2() };
    Some(info.uordblks + info.hblkhd)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn heap_in_use() -> Option<usize> {
    None
}

/// Holds the results for all files at once.
fn row<'s, T>(name: &str, sources: &'s [Source], parse: impl FnMut(&'s Source) -> T) -> Option<()> {
    let before = heap_in_use()?;
    let results: Vec<T> = std::hint::black_box(sources.iter().map(parse).collect());
    let held = heap_in_use()?.saturating_sub(before);
    drop(results);
    println!("| {name} | {:.2} |", held as f64 / sources.iter().map(|source| source.text.len()).sum::<usize>() as f64);
    Some(())
}

pub fn print(sources: &[Source], peers: &mut Peers) {
    println!("\n| Held in memory | Bytes for each source byte |\n|---|--:|");
    row("Plaice: tree", sources, |source| rust::parse(&source.text, source.edition));
    row("Plaice: tree and scope tables", sources, |source| rust::analyze(&source.text, source.edition));
    row("ra_ap_syntax", sources, peers::rust_analyzer);
    row("syn", sources, |source| syn::parse_file(&source.text));
    row("tree-sitter", sources, |source| peers.tree_sitter(source));
}
