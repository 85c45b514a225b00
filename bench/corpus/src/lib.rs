//! What the benchmark and the differential tests run on: real packages, and generated programs and data.

mod packages;
pub mod records;
pub mod shapes;

use std::path::Path;

pub use packages::{Corpus, Set, Source, files, load, run};

/// `bench/` in the checkout.
pub fn bench_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("a crate lies in its workspace")
}
