//! A worker is a process that does one job on one input, whenever the benchmark asks.
//!
//! It is started as `PROGRAM LANGUAGE JOB FOLDER`, loads the folder and prints `ready`. If it does not know the job, it
//! prints nothing. It then answers each line of its standard input with one line:
//!
//! | Request | Answer |
//! |---|---|
//! | `time` | The nanoseconds of one pass over the input |
//! | `facts` | [`Facts`], as JSON |

use std::hint::black_box;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use plaice::{Analysis, Binding, Edits, Maybes, Renamer, Scoping};
use serde::{Deserialize, Serialize};

/// A quick job is repeated for so long, and its mean is the answer.
pub const SHORTEST_TURN: Duration = Duration::from_millis(10);

/// What is known of a job apart from its time.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Facts {
    /// The heap that the results for all files take while they are held at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_bytes: Option<usize>,
    /// Files with an error, on which a tool may have done less work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejected: Option<usize>,
    /// The values that were read or the nodes that were found, on which all tools must agree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<usize>,
}

impl Facts {
    /// Of a parser, whose results `is_valid` tells apart.
    pub fn of_parser<I: IntoIterator, T>(
        inputs: I,
        parse: impl FnMut(I::Item) -> T,
        is_valid: impl Fn(&T) -> bool,
    ) -> Self {
        let before = heap_in_use();
        let results: Vec<T> = inputs.into_iter().map(parse).collect();
        let held_bytes = heap_in_use().zip(before).map(|(after, before)| after.saturating_sub(before));
        Self { held_bytes, rejected: Some(results.iter().filter(|result| !is_valid(result)).count()), results: None }
    }

    pub fn results(count: usize) -> Self {
        Self { results: Some(count), ..Self::default() }
    }
}

/// As the allocator counts it, which covers tree-sitter's C code too.
fn heap_in_use() -> Option<usize> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: `mallinfo2` only reads the allocator's counters.
        let info = unsafe { libc::mallinfo2() };
        Some(info.uordblks + info.hblkhd)
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    None
}

/// The last three arguments of a worker.
pub struct Task {
    pub language: String,
    pub job: String,
    pub folder: PathBuf,
}

impl Task {
    pub fn from_arguments() -> Result<Self> {
        let mut arguments = std::env::args().rev();
        let mut next = || arguments.next().context("expected LANGUAGE JOB FOLDER");
        Ok(Self { folder: next()?.into(), job: next()?, language: next()? })
    }

    /// The texts of all files in the folder.
    pub fn texts(&self) -> Result<Vec<String>> {
        Ok(bench_corpus::files(&self.folder)?.iter().map(std::fs::read_to_string).collect::<Result<_, _>>()?)
    }
}

/// Answers requests. A pass returns as much of its time as counts.
pub fn serve_with(mut pass: impl FnMut() -> Duration, facts: impl Fn() -> Facts) -> Result<()> {
    println!("ready");
    for request in io::stdin().lines() {
        match &*request? {
            "time" => println!("{}", mean_time(|| Ok(pass()))?.as_nanos()),
            _ => println!("{}", serde_json::to_string(&facts())?),
        }
    }
    Ok(())
}

pub fn serve(pass: impl FnMut() -> Duration) -> Result<()> {
    serve_with(pass, Facts::default)
}

/// Of as many passes as fill the shortest turn.
pub fn mean_time(mut pass: impl FnMut() -> Result<Duration>) -> Result<Duration> {
    let (start, mut total, mut passes) = (Instant::now(), Duration::ZERO, 0);
    while start.elapsed() < SHORTEST_TURN || passes == 0 {
        (total, passes) = (total + pass()?, passes + 1);
    }
    Ok(total / passes)
}

/// A pass that works on each input, and frees each result.
pub fn each<'a, I, T>(inputs: &'a [I], mut work: impl FnMut(&'a I) -> T) -> impl FnMut() -> Duration {
    move || timed(|| inputs.iter().for_each(|input| _ = black_box(work(input)))).0
}

/// The same, but freeing is not timed.
pub fn making<'a, I, T>(inputs: &'a [I], mut work: impl FnMut(&'a I) -> T) -> impl FnMut() -> Duration {
    move || inputs.iter().map(|input| timed(|| work(input)).0).sum()
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

/// The name that the benchmark gives to locals.
pub const NEW_NAME: &str = "renamed_local";

pub fn rename<'a, L: Scoping>(
    analysis: &'a Analysis<'a, L>,
    local: Binding<'a, L>,
    options: L::Options,
) -> Option<Edits> {
    let mut renamer = Renamer::new(analysis, options);
    renamer.add(local, NEW_NAME, Maybes::Refuse).and_then(|()| renamer.finish()).ok()
}

/// One near the middle of its file, with a reference, that can be renamed.
pub fn local_to_rename<'a, L: Scoping>(analysis: &'a Analysis<'a, L>, options: &L::Options) -> Option<Binding<'a, L>> {
    let later = analysis.bindings().skip(analysis.bindings().len() / 2);
    let mut used = later.filter(|local| local.references().len() > 0).take(10);
    used.find(|&local| rename(analysis, local, options.clone()).is_some())
}
