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
use clap::Parser as _;

/// Prints the table of limits. It needs GNU time and prlimit.
#[derive(clap::Parser)]
struct Arguments {
    /// A release build of plaice
    program: PathBuf,
}

const CAPS: [&str; 3] = ["--stack=2097152", "--as=4294967296", "--cpu=20"];
const MILLION: usize = 1_000_000;

type Language =
    (&'static str, &'static str, &'static [[&'static str; 5]], &'static [[&'static str; 3]], &'static [&'static str]);

/// The name, the `--lang`, the shapes, and the commands that only it has.
const LANGUAGES: [Language; 3] = [
    ("Rust", "rust", rust::NESTINGS, rust::CHAINS, &[]),
    ("TypeScript", "tsx", js::NESTINGS, js::CHAINS, &["parse FILE --format estree --loc", "parse - --format estree"]),
    (
        "Clojure",
        "clojure",
        clojure::NESTINGS,
        clojure::CHAINS,
        &["read FILE", "read - --to json", "read FILE --locations"],
    ),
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
    seconds: f64,
    megabytes: f64,
}

struct Runner {
    program: PathBuf,
    scratch: tempfile::TempDir,
}

impl Runner {
    /// Adds some commands on a text to a cost. Each must end with `status`.
    fn run(&self, cost: &mut Cost, language: &str, text: &str, commands: &[&str], status: i32) -> Result<()> {
        let [file, peak] = ["input", "peak"].map(|name| self.scratch.path().join(name));
        fs::write(&file, text)?;
        for arguments in commands {
            let mut command = Command::new("time");
            command.args(["-qf%M", "-o"]).arg(&peak).arg("prlimit").args(CAPS).arg(&self.program);
            command.args(arguments.replace("FILE", "input").split(' ')).args(["--lang", language]);
            command.current_dir(&self.scratch).stdin(File::open(&file)?).stdout(Stdio::null()).stderr(Stdio::null());
            let (start, ended) = (Instant::now(), command.status()?);
            ensure!(ended.code() == Some(status), "`{arguments}` has {ended} for {language}: {text:.70}");
            let (seconds, megabytes) =
                (start.elapsed().as_secs_f64(), fs::read_to_string(&peak)?.trim().parse::<f64>()? / 1e3);
            if seconds > 2.0 {
                eprintln!("`{arguments}` takes {seconds:.1} s for {language}: {text:.70}");
            }
            *cost = Cost {
                runs: cost.runs + 1,
                seconds: cost.seconds.max(seconds),
                megabytes: cost.megabytes.max(megabytes),
            };
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let runner = Runner { program: Arguments::parse().program.canonicalize()?, scratch: tempfile::tempdir()? };
    println!("| Input | Runs | Longest, s | Largest, MB |\n|---|--:|--:|--:|");
    for (name, language, nestings, chains, own) in LANGUAGES {
        let ([mut refused, mut deepest, mut longest], all) = ([Cost::default(); 3], [&COMMANDS[..], own].concat());
        for [before, open, core, close, after] in nestings {
            let nested = |depth| [before, &*open.repeat(depth), core, &close.repeat(depth), after].concat();
            runner.run(&mut refused, language, &nested(MILLION), &["check FILE", "parse - --format none"], 1)?;
            runner.run(&mut deepest, language, &nested(plaice::MAX_DEPTH as usize - 2), &all, 0)?;
        }
        for [before, link, after] in chains {
            let commands = [&["check FILE", "parse - --format json"], &own[..own.len().min(1)]].concat();
            runner.run(&mut longest, language, &[before, &*link.repeat(MILLION), after].concat(), &commands, 0)?;
        }
        let rows = [
            ("a million levels, refused", refused),
            ("1,998 levels, in each format", deepest),
            ("a million links", longest),
        ];
        for (what, Cost { runs, seconds, megabytes }) in rows {
            println!("| {name}: {what} | {runs} | {seconds:.2} | {megabytes:.0} |");
        }
    }
    println!("\n| `plaice check` | Language | 100,000, s | A million, s | A million, MB |\n|---|---|--:|--:|--:|");
    for (name, language, [before, item, after], is_valid) in WIDE {
        let mut costs = [Cost::default(); 2];
        for (cost, count) in costs.iter_mut().zip([MILLION / 10, MILLION]) {
            let items: String = (0..count).map(|index| item.replace("#N", &index.to_string())).collect();
            runner.run(cost, language, &[before, &items, after].concat(), &["check FILE"], (!is_valid).into())?;
        }
        let [usual, large] = costs;
        println!("| {name} | `{language}` | {:.3} | {:.2} | {:.0} |", usual.seconds, large.seconds, large.megabytes);
    }
    Ok(())
}
