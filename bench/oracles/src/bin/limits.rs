//! Runs the command on the deepest, longest and widest inputs, under caps on its stack, memory and time.

#[path = "../../../../crates/clojure/tests/limits/shapes.rs"]
mod clojure;
#[path = "../../../../crates/js/tests/limits/shapes.rs"]
mod js;
#[path = "../../../../crates/rust/tests/limits/shapes.rs"]
mod rust;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use bench_corpus::shapes::{self, Notation, SHAPES, Shape};
use clap::Parser as _;

/// Prints the table of limits. It needs GNU time and prlimit.
#[derive(clap::Parser)]
struct Arguments {
    /// A release build of plaice
    program: PathBuf,
}

const CAPS: [&str; 3] = ["--stack=2097152", "--as=4294967296", "--cpu=20"];
const MILLION: usize = 1_000_000;

struct Language {
    name: &'static str,
    /// For `--lang`.
    flag: &'static str,
    nestings: &'static [[&'static str; 5]],
    chains: &'static [[&'static str; 3]],
    /// Those that only it has.
    commands: &'static [&'static str],
    /// Declares `a` around a text, for the commands that edit.
    with_local: fn(&str) -> String,
    edits: &'static [&'static str],
}

const LANGUAGES: [Language; 3] = [
    Language {
        name: "Rust",
        flag: "rust",
        nestings: rust::NESTINGS,
        chains: rust::CHAINS,
        commands: &[],
        with_local: |text| format!("fn g(a: A) {{\n{}\n}}", text.strip_prefix("fn f()").unwrap_or(text)),
        edits: &["rename FILE:1:6 fresh --maybe rename"],
    },
    Language {
        name: "TypeScript",
        flag: "tsx",
        nestings: js::NESTINGS,
        chains: js::CHAINS,
        commands: &["parse FILE --format estree --loc", "parse - --format estree"],
        with_local: |text| format!("const a = 1; export {{}};\n{text}"),
        edits: &["rename FILE:1:7 fresh", "build FILE -o built --lang jsx"],
    },
    Language {
        name: "Clojure",
        flag: "clojure",
        nestings: clojure::NESTINGS,
        chains: clojure::CHAINS,
        commands: &["read FILE", "read - --to json", "read FILE --locations"],
        with_local: |text| format!("(fn [a]\n{text})"),
        edits: &["rename FILE:1:6 fresh --maybe rename"],
    },
];

const COMMANDS: [&str; 12] = [
    "check FILE",
    "check FILE --format short",
    "check FILE --format json",
    "check FILE --format sarif",
    "check FILE --format github",
    "parse FILE",
    "parse FILE --format json",
    "parse FILE --format tokens",
    "parse - --format json",
    "parse - --format tokens",
    "locals FILE",
    "locals FILE --format json",
];

/// A name, the `--lang`, what goes before all items, one in which `#N` is its number, what goes after, and whether it is valid.
const WIDE: [(&str, &str, [&str; 3], bool); 17] = [
    ("Names in one scope", "rust", ["fn f() {", "let a#N = a0;\n", "}"], true),
    ("Names in one scope", "js", ["export {};", "let a#N = a0;\n", ""], true),
    ("Names in one scope", "clojure", ["(let [", "a#N a0\n", "])"], true),
    ("Parameters", "js", ["export function f(", "a#N,", ") {}"], true),
    ("Shadowing", "rust", ["fn f(a: A) {", "let a = a;\n", "}"], true),
    ("Redeclaring", "js", ["function f() {", "var a = a; { let a; }\n", "}"], true),
    ("Map keys", "edn", ["{", "[#N] 1\n", "}"], true),
    ("Private names", "js", ["class A {", "#a#N = this.#a0;\n", "}"], true),
    ("Exports", "js", ["", "export const a#N = 1;\n", ""], true),
    ("Failed guesses", "ts", ["", "a < b > [0]; async (a = <T>(b));\n", ""], true),
    ("Failed guesses", "rust", ["fn f() {", "m!(m!(a, m!(b =>)));\n", "}"], true),
    ("Errors", "rust", ["fn f() {", "let = (#N;\n", "}"], false),
    ("Errors", "js", ["", "let = (#N;\n", ""], false),
    ("Errors", "clojure", ["", "(a #N]\n", ""], false),
    ("Errors on one line", "rust", ["fn f() {", "let é = ;", "}"], false),
    ("Errors on one line", "js", ["", "é = ;", ""], false),
    ("Errors on one line", "edn", ["", "{é} ", ""], false),
];

/// The worst of some runs.
#[derive(Clone, Copy, Default)]
struct Cost {
    runs: usize,
    refusals: usize,
    seconds: f64,
    megabytes: f64,
}

struct Runner {
    program: PathBuf,
    scratch: tempfile::TempDir,
}

impl Runner {
    /// Adds some commands on a text to a cost. Each must end with one of `statuses`.
    fn run(&self, cost: &mut Cost, language: &str, text: &str, commands: &[&str], statuses: &[i32]) -> Result<()> {
        let [file, peak] = ["input", "peak"].map(|name| self.scratch.path().join(name));
        fs::write(&file, text)?;
        for arguments in commands {
            let mut command = Command::new("time");
            command.args(["-qf%M", "-o"]).arg(&peak).arg("prlimit").args(CAPS).arg(&self.program);
            command.args(arguments.replace("FILE", "input").split(' '));
            command.args(["--lang", language].iter().filter(|_| !arguments.contains("--lang")));
            command.current_dir(&self.scratch).stdin(File::open(&file)?).stdout(Stdio::null()).stderr(Stdio::null());
            let (start, ended) = (Instant::now(), command.status()?);
            ensure!(
                ended.code().is_some_and(|code| statuses.contains(&code)),
                "`{arguments}` has {ended} for {language}: {text:.70}"
            );
            let (seconds, megabytes) =
                (start.elapsed().as_secs_f64(), fs::read_to_string(&peak)?.trim().parse::<f64>()? / 1e3);
            if seconds > 2.0 {
                eprintln!("`{arguments}` takes {seconds:.1} s for {language}: {text:.70}");
            }
            *cost = Cost {
                runs: cost.runs + 1,
                refusals: cost.refusals + usize::from(!ended.success()),
                seconds: cost.seconds.max(seconds),
                megabytes: cost.megabytes.max(megabytes),
            };
        }
        Ok(())
    }
}

impl Cost {
    fn print(self, name: &str, what: &str) {
        let Self { runs, refusals, seconds, megabytes } = self;
        println!("| {name}: {what} | {runs} | {refusals} | {seconds:.2} | {megabytes:.0} |");
    }
}

fn deep_and_long(runner: &Runner, language: &Language) -> Result<()> {
    let Language { name, flag, nestings, chains, commands, with_local, edits } = *language;
    let [mut refused, mut deepest, mut longest, mut edited] = [Cost::default(); 4];
    let limit = plaice::MAX_DEPTH as usize;
    for [before, open, core, close, after] in nestings {
        let nested = |depth| [before, &*open.repeat(depth), core, &close.repeat(depth), after].concat();
        runner.run(&mut refused, flag, &nested(MILLION), &["check FILE", "parse - --format none"], &[1])?;
        runner.run(&mut deepest, flag, &nested(limit - 2), &[&COMMANDS[..], commands].concat(), &[0])?;
        // An edit may be unsafe, as where the shape declares `a` again.
        runner.run(&mut edited, flag, &with_local(&nested(limit - 4)), edits, &[0, 1])?;
    }
    for [before, link, after] in chains {
        let text = [before, &*link.repeat(MILLION), after].concat();
        let commands = [&["check FILE", "parse - --format json"], &commands[..commands.len().min(1)]].concat();
        runner.run(&mut longest, flag, &text, &commands, &[0])?;
        runner.run(&mut edited, flag, &with_local(&text), edits, &[0, 1])?;
    }
    refused.print(name, "a million levels");
    deepest.print(name, "1,998 levels, in each format");
    longest.print(name, "a million links");
    edited.print(name, "edits of 1,996 levels, and of a million links");
    Ok(())
}

fn large_ir(runner: &Runner) -> Result<()> {
    let nested_type = format!("{}i8{}", "[1 x ".repeat(MILLION), "]".repeat(MILLION));
    let (text, mut deep) = (format!("define void @f() {{\n%a = alloca {nested_type}\nret void\n}}"), Cost::default());
    runner.run(&mut deep, "llvm", &text, &["check FILE", "ssa FILE"], &[0])?;
    deep.print("LLVM IR", "a type of a million levels");

    let own = ["parse FILE", "locals FILE --format json", "ssa FILE --emit llvm"];
    for (name, flag, notation, own) in
        [("LLVM IR", "llvm", Notation::Llvm, &[][..]), ("Plaice IR", "ir", Notation::Locals, &own)]
    {
        let (mut cost, commands) = (Cost::default(), [&["check FILE", "ssa FILE"], own].concat());
        for (shape, _) in SHAPES {
            let status = matches!(shape, Shape::Malformed).into();
            runner.run(&mut cost, flag, &shapes::program(shape, notation, MILLION), &commands, &[status])?;
        }
        cost.print(name, "a million instructions, in each shape");
    }
    Ok(())
}

fn main() -> Result<()> {
    let runner = Runner { program: Arguments::parse().program.canonicalize()?, scratch: tempfile::tempdir()? };
    println!("| Input | Runs | Refused | Longest, s | Largest, MB |\n|---|--:|--:|--:|--:|");
    LANGUAGES.iter().try_for_each(|language| deep_and_long(&runner, language))?;
    large_ir(&runner)?;

    println!("\n| `plaice check` | Language | 100,000, s | A million, s | A million, MB |\n|---|---|--:|--:|--:|");
    for (name, language, [before, item, after], is_valid) in WIDE {
        let mut costs = [Cost::default(); 2];
        for (cost, count) in costs.iter_mut().zip([MILLION / 10, MILLION]) {
            let items: String = (0..count).map(|index| item.replace("#N", &index.to_string())).collect();
            let mut tries = [Cost::default(); 3];
            for one in &mut tries {
                runner.run(one, language, &[before, &items, after].concat(), &["check FILE"], &[(!is_valid).into()])?;
            }
            tries.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            *cost = tries[1];
        }
        let [usual, large] = costs;
        println!("| {name} | `{language}` | {:.3} | {:.2} | {:.0} |", usual.seconds, large.seconds, large.megabytes);
    }
    Ok(())
}
