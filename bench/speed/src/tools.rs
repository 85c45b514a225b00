//! Starting a build or a peer on a job, and giving it a turn.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench_corpus::{Corpus, bench_folder, load, run};
use bench_worker::{Facts, local_to_rename, mean_time, timed};
use plaice::clojure::Clojure;
use plaice::js::JavaScript;
use plaice::rust::Rust;
use plaice::{Analyzer, ColumnUnit};

use crate::builds::{self, Build};
use crate::inputs::Written;
use crate::jobs::{Harness, How, Job, Peer};
use crate::machine::Gauge;

/// Where Debian's `clojure` and `libtools-reader-clojure` put their jars.
const CLASS_PATH: &str = "/usr/share/java/clojure.jar:/usr/share/java/tools.reader.jar";

/// How to start a tool.
#[derive(Clone)]
pub struct Launch {
    words: Vec<OsString>,
    folder: PathBuf,
    kind: Kind,
    piped: Option<PathBuf>,
    /// The file that it writes.
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Worker,
    /// A worker that takes too long to warm up to be started for each round.
    Resident,
    Process,
    /// A process whose `--timings` give the time.
    Output,
}

macro_rules! words {
    ($($word:expr),*) => { vec![$(OsString::from(&$word)),*] };
}

impl Launch {
    fn new(kind: Kind, words: Vec<OsString>, input: &Written) -> Self {
        Self { words, folder: input.folder(), kind, piped: None, out: None }
    }

    pub fn of_build(build: &Build, job: &Job, input: &Written) -> Result<Self> {
        let (kind, arguments) = match job.how {
            How::Command(arguments) => (Kind::Process, arguments.to_owned()),
            How::Output(arguments) => (Kind::Output, format!("{arguments} --timings")),
            How::Library(_) | How::Stage(_) => {
                let words = words![build.folder.join(builds::WORKER), input.language(), job.name, input.folder()];
                return Ok(Self::new(Kind::Worker, words, input));
            }
        };
        Self::new(kind, words![build.folder.join(builds::COMMAND)], input).with_arguments(&arguments, input)
    }

    /// `ours` is the same job in Plaice.
    pub fn of_peer(peer: &Peer, job: &Job, input: &Written, ours: &Self) -> Result<Self> {
        let programs = bench_folder().join("target/release");
        let task = |folder: PathBuf| words![peer.name, input.language(), job.name, folder];
        let worker =
            |folder| Self::new(Kind::Worker, [words![programs.join("peer-worker")], task(folder)].concat(), input);
        let process = |words, arguments| Self::new(Kind::Process, words, input).with_arguments(arguments, input);
        match peer.harness {
            Harness::Crate => Ok(worker(input.folder())),
            Harness::Rewriter => {
                let folder = input.beside(job.name);
                fs::create_dir_all(&folder)?;
                ours.run(ours.command()?.stdout(File::create(folder.join("output"))?))?;
                Ok(worker(folder))
            }
            Harness::Jvm => {
                let java = words![
                    "java",
                    "-Xms2g",
                    "-XX:+AlwaysPreTouch",
                    "-XX:+UseParallelGC",
                    "-Dfile.encoding=UTF-8",
                    "-cp",
                    CLASS_PATH
                ];
                let script = words!["clojure.main", bench_folder().join("clojure/speed.clj")];
                Ok(Self::new(Kind::Resident, [java, script, task(input.folder())].concat(), input))
            }
            Harness::Opt => match input.twin() {
                Some(twin) => process(words!["opt-19", twin], "-passes=mem2reg -S -o OUT"),
                None => process(words!["opt-19"], "PATH -passes=mem2reg -S -o OUT"),
            },
            Harness::Esbuild => {
                let mut launch = process(words![esbuild()], "PATH --sourcemap --log-level=error")?;
                launch.words.push(format!("--outfile={}", input.beside("out.js").display()).into());
                Ok(launch)
            }
            Harness::EmptyProgram => Ok(Self::new(Kind::Process, words![programs.join("empty")], input)),
        }
    }

    fn with_arguments(mut self, arguments: &str, input: &Written) -> Result<Self> {
        let path = input.file.clone().unwrap_or(".".into());
        for argument in arguments.split(' ') {
            match argument {
                "PATH" => self.words.push(path.clone().into()),
                "PLACE" => self.words.push(place_to_rename(input)?.into()),
                "OUT" => self.words.push(self.out.insert(input.beside("out")).clone().into()),
                "-" => {
                    self.piped = Some(self.folder.join(&path));
                    self.words.extend(words!["-", "--lang", input.language()]);
                }
                _ => self.words.push(argument.into()),
            }
        }
        Ok(self)
    }

    fn command(&self) -> Result<Command> {
        self.command_under(Vec::new())
    }

    fn command_under(&self, wrapper: Vec<OsString>) -> Result<Command> {
        let words = [wrapper, self.words.clone()].concat();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&self.folder).stdout(Stdio::null()).stderr(Stdio::null());
        // Cargo sets this for what it runs, and each program would search those folders for its libraries.
        command.env_remove("LD_LIBRARY_PATH");
        if let Some(path) = &self.piped {
            command.stdin(File::open(path)?);
        }
        if let Some(out) = self.out.as_ref().filter(|out| out.exists()) {
            fs::remove_file(out)?;
        }
        Ok(command)
    }

    /// Status 1 says that the input has errors.
    fn run(&self, command: &mut Command) -> Result<Output> {
        let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
        ensure!(matches!(output.status.code(), Some(0 | 1)), "{:?} ended with {}", self.words, output.status);
        Ok(output)
    }

    fn time_process(&self) -> Result<Duration> {
        let mut command = self.command()?;
        if self.kind == Kind::Process {
            let (time, result) = timed(|| self.run(&mut command));
            return result.map(|_| time);
        }
        let timings = String::from_utf8(self.run(command.stderr(Stdio::piped()))?.stderr)?;
        let seconds = timings.lines().rev().find_map(|line| line.strip_prefix("output ")?.split_whitespace().next());
        Ok(Duration::from_secs_f64(seconds.context("--timings gave no time for the output")?.parse()?))
    }

    /// `None` if it is a worker that does not know the job.
    pub fn start(&self) -> Result<Option<Running>> {
        if matches!(self.kind, Kind::Process | Kind::Output) {
            return Ok(Some(Running::Process(self.clone())));
        }
        let mut command = self.command()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::inherit());
        let mut process = command.spawn().with_context(|| format!("cannot run {}", self.words[0].display()))?;
        let mut answers = BufReader::new(process.stdout.take().context("it has a pipe")?);
        if answers.read_line(&mut String::new())? == 0 {
            ensure!(process.wait()?.success(), "{:?} has failed", self.words);
            return Ok(None);
        }
        Ok(Some(Running::Worker(Worker { gauge: Gauge::start(process.id())?, process, answers })))
    }

    pub fn is_resident(&self) -> bool {
        self.kind == Kind::Resident
    }
}

fn place_to_rename(input: &Written) -> Result<String> {
    fn place<L: Corpus>(folder: &Path) -> Result<String> {
        let source = load::<L>(folder)?.remove(0);
        let analysis = Analyzer::<L>::new().analyze(&source.text, source.options.clone());
        let local = local_to_rename(&analysis, &source.options).context("no local can be renamed")?;
        let position = analysis.tree().position(local.span().start, ColumnUnit::Characters);
        Ok(format!("{}:{}:{}", source.path.strip_prefix(folder)?.display(), position.line, position.column))
    }
    match input.language() {
        "rust" => place::<Rust>(&input.folder()),
        "js" => place::<JavaScript>(&input.folder()),
        _ => place::<Clojure>(&input.folder()),
    }
}

pub struct Worker {
    process: Child,
    answers: BufReader<ChildStdout>,
    gauge: Gauge,
}

impl Worker {
    fn ask<T: serde::de::DeserializeOwned>(&mut self, request: &str) -> Result<T> {
        self.process.stdin.as_mut().context("it has a pipe")?.write_all(format!("{request}\n").as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        serde_json::from_str(&answer).context("a worker has ended")
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

pub enum Running {
    Worker(Worker),
    Process(Launch),
}

/// All but the time.
#[derive(Default)]
pub struct Footprint {
    pub peak_bytes: u64,
    pub output_bytes: Option<u64>,
    pub facts: Facts,
}

impl Running {
    pub fn take_turn(&mut self) -> Result<Duration> {
        match self {
            Self::Worker(worker) => worker.ask("time").map(Duration::from_nanos),
            Self::Process(launch) => mean_time(|| launch.time_process()),
        }
    }

    pub fn footprint(&mut self) -> Result<Footprint> {
        let launch = match self {
            Self::Worker(worker) => {
                return Ok(Footprint {
                    peak_bytes: worker.gauge.rise()?,
                    output_bytes: None,
                    facts: worker.ask("facts")?,
                });
            }
            Self::Process(launch) => launch,
        };
        // A child's peak starts at its parent's, so its parent is GNU time, which is small.
        let (peak, printed) = (tempfile::NamedTempFile::new()?, tempfile::NamedTempFile::new()?);
        launch.run(launch.command_under(words!["time", "-qf%M", "-o", peak.path()])?.stdout(printed.reopen()?))?;
        let output = launch.out.as_deref().unwrap_or(printed.path());
        Ok(Footprint {
            peak_bytes: fs::read_to_string(&peak)?.trim().parse::<u64>()? << 10,
            output_bytes: output.metadata().ok().map(|metadata| metadata.len()),
            facts: Facts::default(),
        })
    }
}

fn esbuild() -> PathBuf {
    bench_folder().join("node/node_modules/esbuild/bin/esbuild")
}

/// Makes some peers ready, and returns their versions.
pub fn prepare<'a>(peers: impl Iterator<Item = &'a Peer>) -> Result<BTreeMap<String, String>> {
    // Built alone, syn has none of the span tracking that the oracles turn on.
    builds::compile(bench_folder(), &["bench-peers", "--features", "worker"])?;
    let lock = fs::read_to_string(bench_folder().join("Cargo.lock"))?;
    let printed = |words: Vec<OsString>| run(Command::new(&words[0]).args(&words[1..]));
    let version = |peer: &Peer| {
        let text = match peer.harness {
            Harness::Crate | Harness::Rewriter => {
                lock.rsplit_once(&format!("name = \"{}\"\n", peer.name)).unwrap_or_default().1.into()
            }
            Harness::Jvm => {
                let package = if peer.name == "read" { "libclojure-java" } else { "libtools-reader-clojure" };
                printed(words!["dpkg-query", "--show", package])
                    .context("install clojure and libtools-reader-clojure")?
            }
            Harness::Opt => printed(words!["opt-19", "--version"])?,
            Harness::Esbuild => printed(words![esbuild(), "--version"]).context("run `npm install` in bench/node")?,
            Harness::EmptyProgram => String::new(),
        };
        let number = text.split(|c: char| !c.is_ascii_digit() && c != '.').find(|word| word.contains('.'));
        Ok((peer.name.into(), number.unwrap_or_default().into()))
    };
    peers.map(version).collect()
}
