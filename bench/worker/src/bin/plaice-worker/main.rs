//! The library's jobs. A saved build keeps this program beside the command.

mod data;
mod ir;
mod source;
mod streams;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use bench_worker::{Task, each, serve};

fn main() -> Result<()> {
    let task = Task::from_arguments()?;
    match &*task.language {
        _ if task.job == "read-files" => read_files(&task),
        _ if task.job == "list-files" => serve(each(&[&task.folder], |folder| count_files(folder))),
        "rust" => source::rust(&task),
        "js" => source::javascript(&task),
        "clojure" | "edn" => data::clojure(&task),
        "json" => data::json(&task),
        "ir" => ir::plaice(&task),
        "llvm" => ir::llvm(&task),
        _ => Ok(()),
    }
}

/// The least that a command must add to the library's work. The paths are known, and one buffer serves all.
fn read_files(task: &Task) -> Result<()> {
    std::env::set_current_dir(&task.folder)?;
    let (mut paths, mut bytes) = (bench_corpus::files(".".as_ref())?, Vec::new());
    paths.retain(|path| plaice::Lang::from_path(path).is_some());
    serve(each(&paths, |path| {
        bytes.clear();
        File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).expect("it is there");
        plaice::decode(&bytes).is_ok()
    }))
}

/// Nothing is sorted, matched or kept.
fn count_files(folder: &Path) -> usize {
    let entries = folder.read_dir().expect("it is there").flatten();
    entries
        .map(|entry| if entry.file_type().is_ok_and(|kind| kind.is_dir()) { count_files(&entry.path()) } else { 1 })
        .sum()
}

/// Adds up the time of one stage, from the calls that end each.
struct StageTimer<S> {
    wanted: S,
    last: Instant,
    total: Duration,
}

impl<S: PartialEq> StageTimer<S> {
    fn start(wanted: S) -> Self {
        Self { wanted, last: Instant::now(), total: Duration::ZERO }
    }

    fn finished(&mut self, stage: S) {
        let now = Instant::now();
        let start = std::mem::replace(&mut self.last, now);
        if stage == self.wanted {
            self.total += now - start;
        }
    }
}
