//! Plaice held against other tools. The tests ask syn, and the programs in `bin/` ask rustc and oxc.

pub mod damage;

use bench_corpus::{self as corpus, Set, Source};
use plaice::rust::Rust;
use rayon::prelude::*;

/// Runs `compare` on each file of the corpus that syn can read, and fails with the differences that it returns.
/// It also returns how many things it compared.
pub fn hold_against_syn(compare: impl Fn(&Source, &syn::File) -> (usize, Option<String>) + Sync) {
    let sources = corpus::load::<Rust>(&Set::Tested.packages::<Rust>().unwrap()).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().stack_size(64 << 20).build().unwrap();
    let one = |source: &Source| {
        // syn's offsets leave out a byte order mark and a shebang.
        let file = syn::parse_file(&source.text)
            .ok()
            .filter(|file| file.shebang.is_none() && !source.text.starts_with('\u{FEFF}'))?;
        let (count, difference) = compare(source, &file);
        proc_macro2::extra::invalidate_current_thread_spans();
        Some((count, difference.map(|difference| format!("{}: {difference}", source.path.display()))))
    };
    let (counts, differences): (Vec<usize>, Vec<Option<String>>) =
        pool.install(|| sources.par_iter().filter_map(one).unzip());
    let differences: Vec<String> = differences.into_iter().flatten().collect();
    println!("{} compared in {} of {} files", counts.iter().sum::<usize>(), counts.len(), sources.len());
    assert!(
        differences.is_empty(),
        "{} files differ:\n{}",
        differences.len(),
        differences[..differences.len().min(20)].join("\n")
    );
    assert!(counts.len() * 10 > sources.len() * 9, "syn read too few of the files");
}

/// The line around an offset, to show with a difference.
pub fn excerpt(text: &str, offset: usize) -> String {
    let line = text[..offset].matches('\n').count();
    format!("line {}: {}", line + 1, text.lines().nth(line).unwrap_or_default().trim())
}
