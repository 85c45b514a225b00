//! Runs a command on all files, on all cores.

use std::any::Any;
use std::collections::VecDeque;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use plaice::{Analyzer, Analyzers, Diagnostic, Job, Projects, Scoping};

use crate::console::{Console, Report, Status};
use crate::feed::Feed;
use crate::file::File;
use crate::inputs::{Input, Options, Target};
use crate::language::Language;
use crate::render::{self, Source, Spill, Stream};
use crate::timings::{Step, Stopwatch};
use crate::turns::{Turns, lock};

/// What a command does with each file.
pub trait FileCommand: Sync {
    /// What it says of a file in a language that it does not take.
    const TAKES: &str;

    /// The language of standard input, unless another is named.
    const PIPED: Option<Language> = None;

    /// Whether it works on a language.
    fn takes(language: Language) -> bool;

    /// Works on a file in a source language.
    fn run<L: Scoping>(&self, file: &mut File<'_>, _: &mut Analyzer<L>, _: L::Options) {
        self.run_on_text(file);
    }

    /// Works on one in any other.
    fn run_on_text(&self, file: &mut File<'_>) {
        file.fail(Self::TAKES);
    }

    /// Whether it works on a file as that arrives, and not on its whole text.
    fn streams(&self, _: &Input) -> bool {
        false
    }

    /// Works on such a file.
    fn run_on_stream(&self, _: &mut Feed<'_>) -> io::Result<()> {
        Ok(())
    }

    /// Reports a file that is not text. Its source is the part before the fault.
    fn refuse(&self, file: &mut File<'_>, error: Diagnostic) {
        render::errors(file.report, &file.source, &[error], Stream::Err);
    }
}

struct FileJob<'a, 'f, C>(&'a C, &'a mut File<'f>);

impl<C: FileCommand> Job for FileJob<'_, '_, C> {
    type Output = ();

    fn run<L: Scoping>(self, analyzer: &mut Analyzer<L>, options: L::Options) {
        self.0.run(self.1, analyzer, options);
    }
}

/// An input with its place in the order of the output.
type Numbered = (usize, Result<Input, String>);

/// So many files are found at a time.
const WALK_AHEAD: usize = 32;

struct Pipeline<'a, C, I> {
    command: &'a C,
    options: &'a Options,
    projects: Projects,
    /// The walk, which the threads take in turns.
    inputs: Mutex<I>,
    /// Files that have been found ahead, so that no thread waits while another reads a folder.
    found: Mutex<VecDeque<Numbered>>,
    turns: Turns<'a>,
}

pub fn run<C: FileCommand>(command: &C, targets: Vec<Target>, options: &Options, console: &mut Console) {
    if options.language().is_some_and(|language| !C::takes(language)) {
        return console.fail(C::TAKES);
    }
    let start = Instant::now();
    let is_one_file = matches!(&targets[..], [target] if !target.path.is_dir());
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = if is_one_file { 1 } else { options.threads.map_or_else(cores, NonZeroUsize::get) };
    let pipeline = Pipeline {
        command,
        options,
        projects: Projects::default(),
        inputs: Mutex::new(options.inputs(targets, C::takes, C::PIPED).fuse().enumerate()),
        found: Mutex::default(),
        turns: Turns::new(console),
    };
    let stopwatch = thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || pipeline.work()).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut stopwatch = pipeline.work();
        for helper in helpers {
            stopwatch.add(&helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        stopwatch
    });
    drop(pipeline);
    if options.timings {
        console.note(stopwatch.table(console.totals.bytes, start.elapsed()).trim_end());
    }
}

/// Runs a command that takes one file.
pub fn run_one(command: &impl FileCommand, path: &PathBuf, options: &Options) -> Status {
    if path.is_dir() {
        return Console::refuse(&format!("{}: this is a folder; name one file", path.display()));
    }
    let mut console = Console::new("");
    run(command, vec![path.into()], options, &mut console);
    console.finish()
}

/// What one thread keeps from file to file.
#[derive(Default)]
struct Worker {
    analyzers: Analyzers,
    bytes: Vec<u8>,
    stream: Option<Box<dyn Any>>,
    report: Report,
    stopwatch: Stopwatch,
}

impl<C: FileCommand, I: Iterator<Item = Numbered>> Pipeline<'_, C, I> {
    fn work(&self) -> Stopwatch {
        let mut worker = Worker { stopwatch: Stopwatch::new(self.options.timings), ..Worker::default() };
        while let Some((index, input)) = self.next_input() {
            if let Err(message) = input.and_then(|input| self.process(index, &input, &mut worker)) {
                worker.report.fail(&message);
            }
            let goes_on = self.turns.deliver(index, &mut worker.report);
            worker.stopwatch.lap(Step::Output);
            if !goes_on {
                break;
            }
        }
        worker.stopwatch
    }

    fn next_input(&self) -> Option<Numbered> {
        loop {
            let ahead = lock(&self.found).len();
            let walk = match ahead {
                0 => Some(lock(&self.inputs)),
                1..WALK_AHEAD => self.inputs.try_lock().ok(),
                _ => None,
            };
            let mut is_over = false;
            if let Some(mut walk) = walk {
                let more: Vec<_> = walk.by_ref().take(WALK_AHEAD).collect();
                is_over = more.is_empty();
                lock(&self.found).extend(more);
            }
            let input = lock(&self.found).pop_front();
            if input.is_some() || is_over {
                return input;
            }
        }
    }

    fn process(&self, index: usize, input: &Input, worker: &mut Worker) -> Result<(), String> {
        let Worker { analyzers, bytes, stream, report, stopwatch } = worker;
        let path = input.shown_path();
        let dialect = match input.language {
            language if !C::takes(language) => return Err(format!("{path}: {}", C::TAKES)),
            Language::Source(lang) => Some(self.options.dialect(input, lang, &self.projects).unwrap_or_else(|error| {
                report.manifest_error = Some(error);
                lang.default_dialect()
            })),
            _ => None,
        };
        stopwatch.lap(Step::Find);

        if self.command.streams(input) {
            let print = |report: &mut Report, urgency| self.turns.deliver_part(index, report, urgency);
            let mut feed = Feed { input, path: &path, dialect, report, stopwatch, spare: stream, print: &print };
            return self.command.run_on_stream(&mut feed).map_err(|error| format!("{path}: {error}"));
        }
        let read = input.read(bytes).map_err(|error| format!("{path}: {error}"))?;
        let decoded = read.and_then(|()| plaice::decode(bytes));
        (report.totals.files, report.totals.bytes) = (1, bytes.len() as u64);
        stopwatch.lap(Step::Read);

        let before = |error: &Diagnostic| plaice::decode(&bytes[..error.span.start as usize]).unwrap_or_default();
        let source = Source::new(&path, &input.path, decoded.as_ref().copied().unwrap_or_else(before));
        let print = |out: &mut Vec<u8>| self.turns.offer(index, out);
        let (projects, spill) = (&self.projects, Spill::to(&print));
        let mut file = File { input, dialect: dialect.clone(), source, projects, report, spill, stopwatch };
        match (decoded, dialect) {
            (Ok(_), Some(dialect)) => analyzers.run(dialect, FileJob(self.command, &mut file)),
            (Ok(_), None) => self.command.run_on_text(&mut file),
            (Err(error), _) => self.command.refuse(&mut file, error),
        }
        Ok(())
    }
}
