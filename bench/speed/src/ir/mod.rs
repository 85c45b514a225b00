//! Promotion against `opt -passes=mem2reg`, as whole processes.

pub mod shapes;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use bench_common::corpus::{self, run as output_of};

use self::shapes::{Notation, SHAPES, Shape};
use crate::Settings;
use crate::timing::{Samples, timed};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tool {
    Plaice,
    Opt,
}

struct Runner<'a> {
    settings: &'a Settings,
    plaice: PathBuf,
    scratch: tempfile::TempDir,
}

pub fn run(settings: &Settings) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    output_of(Command::new(env!("CARGO")).args(["build", "--release", "--target-dir", "target"]).current_dir(&root))?;
    let runner = Runner { settings, plaice: root.join("target/release/plaice"), scratch: tempfile::tempdir()? };
    println!("IR: whole processes, medians of {} rounds\n", settings.rounds);
    if !settings.alone {
        runner.against_opt()?;
    }
    runner.growth()
}

impl Runner<'_> {
    /// The program and its arguments.
    fn words(&self, tool: Tool, input: &Path) -> Vec<PathBuf> {
        let tool = match tool {
            Tool::Plaice => vec![self.plaice.clone(), "ssa".into()],
            Tool::Opt => ["opt-19", "-passes=mem2reg", "-S"].map(PathBuf::from).into(),
        };
        [tool, vec![input.into(), "-o".into(), self.scratch.path().join("out")]].concat()
    }

    /// The seconds of each job, which take turns.
    fn seconds<const N: usize>(&self, jobs: [(Tool, &Path); N], succeeds: bool) -> Result<[f64; N]> {
        let mut samples = Samples::default();
        for _ in 0..self.settings.rounds {
            for (index, (tool, input)) in jobs.into_iter().enumerate() {
                let (words, mut status) = (self.words(tool, input), None);
                _ = fs::remove_file(self.scratch.path().join("out"));
                samples.add(
                    index,
                    timed(|| status = Some(Command::new(&words[0]).args(&words[1..]).stderr(Stdio::null()).status())),
                );
                ensure!(
                    status.transpose()?.is_some_and(|status| status.code() == Some((!succeeds).into())),
                    "{words:?} ended otherwise"
                );
            }
        }
        Ok(std::array::from_fn(|index| samples.seconds(index)))
    }

    /// By GNU time.
    fn peak_megabytes(&self, tool: Tool, input: &Path) -> Result<f64> {
        let kilobytes =
            output_of(Command::new("time").args(["-f", "%M", "-o", "/dev/stdout"]).args(self.words(tool, input)))?;
        Ok(kilobytes.trim().parse::<f64>()? / 1000.0)
    }

    fn generated(&self, shape: Shape, notation: Notation, instructions: usize) -> Result<PathBuf> {
        let extension = if notation == Notation::Llvm { "ll" } else { "plir" };
        let path = self.scratch.path().join(format!("{instructions}-{}.{extension}", notation as u8));
        fs::write(&path, shapes::program(shape, notation, instructions))?;
        Ok(path)
    }

    fn against_opt(&self) -> Result<()> {
        println!(
            "| Input | MB | Plaice, ms | opt, ms | Times as fast | Plaice, peak MB | opt, peak MB |\n|---|--:|--:|--:|--:|--:|--:|"
        );
        let row = |name: &str, ours: &Path, theirs: &Path| -> Result<()> {
            let [fast, slow] =
                self.seconds([(Tool::Plaice, ours), (Tool::Opt, theirs)], true)?.map(|seconds| seconds * 1e3);
            let (small, large) = (self.peak_megabytes(Tool::Plaice, ours)?, self.peak_megabytes(Tool::Opt, theirs)?);
            let size = ours.metadata()?.len() as f64 / 1e6;
            println!("| {name} | {size:.1} | {fast:.1} | {slow:.0} | {:.1} | {small:.0} | {large:.0} |", slow / fast);
            Ok(())
        };
        for file in corpus::llvm_files()? {
            row(&file.file_name().unwrap_or_default().to_string_lossy(), &file, &file)?;
        }
        let loops = self.generated(Shape::Loops, Notation::Llvm, 200_000)?;
        row("Loops, 200,000 instructions", &loops, &loops)?;
        let twin = self.generated(Shape::Loops, Notation::Llvm, 20_000)?;
        for (notation, name) in [(Notation::Slots, "slots"), (Notation::Locals, "locals")] {
            row(
                &format!("Loops, 20,000 instructions, in Plaice IR with {name}"),
                &self.generated(Shape::Loops, notation, 20_000)?,
                &twin,
            )?;
        }
        println!();
        self.library(&twin)
    }

    /// The calls of the library, with no process to start and nothing to print.
    fn library(&self, twin: &Path) -> Result<()> {
        println!(
            "| From text to verified SSA, on those loops | Plaice, ms | opt, ms | Times as fast |\n|---|--:|--:|--:|"
        );
        for (notation, name) in [(Notation::Slots, "Slots"), (Notation::Locals, "Locals")] {
            let (text, words, mut samples) =
                (shapes::program(Shape::Loops, notation, 20_000), self.words(Tool::Opt, twin), Samples::default());
            for _ in 0..self.settings.rounds {
                samples.time_making(Tool::Plaice, || {
                    let mut module = plaice::ir::parse(&text).expect("it is valid");
                    module.promote().map(|()| module).expect("it stays valid")
                });
                samples
                    .time_making(Tool::Opt, || output_of(Command::new(&words[0]).args(&words[1..])).expect("opt runs"));
            }
            let [fast, slow] = [Tool::Plaice, Tool::Opt].map(|tool| samples.seconds(tool) * 1e3);
            println!("| {name} | {fast:.1} | {slow:.0} | {:.1} |", slow / fast);
        }
        println!();
        Ok(())
    }

    fn growth(&self) -> Result<()> {
        println!(
            "| Time of 200,000 instructions over 20,000, and of 2 million over 200,000 | LLVM | Slots | Locals |\n|---|--:|--:|--:|"
        );
        for (shape, name) in SHAPES {
            print!("| {name} |");
            for notation in [Notation::Llvm, Notation::Slots, Notation::Locals] {
                let [small, medium, large] =
                    [20_000, 200_000, 2_000_000].map(|size| self.generated(shape, notation, size));
                let (small, medium, large) = (small?, medium?, large?);
                let jobs = [&small, &medium, &large].map(|input| (Tool::Plaice, input.as_path()));
                let [small, medium, large] = self.seconds(jobs, shape != Shape::Malformed)?;
                print!(" {:.1}, {:.1} |", medium / small, large / medium);
            }
            println!();
        }
        Ok(())
    }
}
