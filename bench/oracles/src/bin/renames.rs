//! Gives a fresh name to every local that Plaice agrees to rename, and checks that real programs still do what they did.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, anyhow, ensure};
use bench_corpus::{self as corpus, Corpus, Set, Source, run};
use clap::Parser as _;
use plaice::clojure::Clojure;
use plaice::js::JavaScript;
use plaice::rust::Rust;
use plaice::{Analyzer, Maybes, Renamer, Scoping};

/// Prints the share of locals that are refused in each corpus, and why.
#[derive(clap::Parser)]
struct Arguments {
    /// Also run some renamed packages. That needs cargo, node and clojure
    #[arg(long)]
    run: bool,
}

const CRATES: [&str; 5] = ["semver-1.0.28", "smallvec-1.15.1", "globset-0.4.22", "anyhow-1.0.105", "cgmath-0.17.0"];

/// Each library with a program whose output must not change.
const LIBRARIES: [(&str, &str); 4] = [
    (
        "libmath-combinatorics-clojure",
        "(use 'clojure.math.combinatorics) (prn (partitions [1 1 2 3] :min 2) (nth-permutation (range 9) 999) (count-combinations [1 1 2 2 3] 3) (subsets [1 2 2]))",
    ),
    (
        "libtools-cli-clojure",
        r#"(use 'clojure.tools.cli) (prn (parse-opts ["-vvp" "x" "--no-d" "a" "-q"] [["-p" "--port N" "Port" :default 80 :parse-fn #(Long. %)] ["-v" nil :id :v :default 0 :update-fn inc] [nil "--[no-]d"]]))"#,
    ),
    (
        "libinstaparse-clojure",
        r#"(require '[instaparse.core :as i]) (let [p (i/parser "S = S '+' S | <'('> S <')'> | #'[0-9]+'")] (prn (i/parses p "1+(2+3)+4") (p "1+" :total true) (p "1+)")))"#,
    ),
    (
        "libcore-match-clojure",
        "(use '[clojure.core.match :only [match]]) (prn (for [x [[1 2] {:a [3]} '(4 5) 6]] (match [x] [[1 y]] y [{:a [z & _]}] z [([h & t] :seq)] t [(n :guard even?)] [n])))",
    ),
];

/// The number of locals for each reason of refusal. Those that are renamed have an empty one.
type Counts = BTreeMap<String, usize>;

fn renamed<L: Scoping>(Source { path, text, options }: &Source<L::Options>, counts: &mut Counts) -> Result<String> {
    let analysis = Analyzer::<L>::new().analyze(text, options.clone());
    if !analysis.tree().errors().is_empty() {
        return Ok(text.clone());
    }
    let mut renamer = Renamer::new(&analysis, options.clone());
    for binding in analysis.bindings() {
        // A JSX tag needs a capital, and an underscore keeps a warning away.
        let start = match binding.name() {
            name if name.starts_with('_') => "_",
            name if L::NAME == "javascript" && !name.starts_with(char::is_lowercase) => "Fresh",
            _ => "fresh",
        };
        let refusal = renamer.add(binding, &format!("{start}_{}_", binding.index()), Maybes::Refuse).err();
        let reason = refusal.map(|error| error.message.rsplit("` ").next().unwrap_or_default().to_owned());
        *counts.entry(reason.unwrap_or_default()).or_default() += 1;
    }
    let edits = renamer
        .finish()
        .map_err(|error| anyhow!("{}:{}: {error}", path.display(), analysis.tree().lines().line(error.span.start)))?;
    Ok(edits.apply(text))
}

fn print_share<L: Corpus>(name: &str, is_wanted: impl Fn(&Path) -> bool) -> Result<()> {
    let mut counts = Counts::new();
    for source in corpus::load::<L>(&Set::Tested.packages::<L>()?)?.iter().filter(|source| is_wanted(&source.path)) {
        renamed::<L>(source, &mut counts)?;
    }
    let total: usize = counts.values().sum();
    let refused = total - counts.remove("").unwrap_or(0);
    println!("{name}: {refused} of {total} locals are refused, {:.2}%", 100.0 * refused as f64 / total as f64);
    counts.iter().for_each(|(reason, count)| println!("  {count}: {reason}"));
    Ok(())
}

/// Compares what `observe` sees of a copy of a package before and after its locals are renamed.
fn compare<L: Corpus>(package: &str, observe: impl Fn(&Path) -> Result<String>) -> Result<()> {
    let (scratch, mut counts) = (tempfile::tempdir()?, Counts::new());
    let copy = scratch.path().join(package);
    run(Command::new("cp").arg("-r").args([&Set::Tested.packages::<L>()?.join(package), &copy]))?;
    let before = observe(&copy)?;
    for source in corpus::load::<L>(&copy)? {
        fs::write(&source.path, renamed::<L>(&source, &mut counts)?)?;
    }
    ensure!(!before.is_empty() && observe(&copy)? == before, "{package} has changed");
    println!("{package}: as before, in {} lines of output, with {} locals renamed", before.lines().count(), counts[""]);
    Ok(())
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let is_typescript =
        |path: &Path| path.extension().is_some_and(|extension| extension.to_string_lossy().contains("ts"));
    print_share::<JavaScript>("typescript.js", |path| path.ends_with("lib/typescript.js"))?;
    print_share::<JavaScript>("JavaScript", |path| !is_typescript(path))?;
    print_share::<JavaScript>("TypeScript", is_typescript)?;
    print_share::<Rust>("Rust", |_| true)?;
    print_share::<Clojure>("Clojure", |_| true)?;
    if !arguments.run {
        return Ok(());
    }
    let program = Set::Tested.packages::<JavaScript>()?.join("rxjs-7.8.2/src/index.ts");
    compare::<JavaScript>("typescript-5.9.3", |package| {
        let script = "const ts = require(process.argv[1]), program = ts.createProgram([process.argv[2]], { declaration: true, strict: true });
            for (const found of ts.getPreEmitDiagnostics(program)) console.log(found.code, found.start);
            program.emit(undefined, (_, text) => console.log(text));";
        run(Command::new("node").args(["-e", script]).args([&package.join("lib/typescript.js"), &program]))
    })?;
    for (library, program) in LIBRARIES {
        compare::<Clojure>(library, |package| {
            run(Command::new("clojure").arg("-cp").arg(package).args(["-e", program]))
        })?;
    }
    let target = tempfile::tempdir()?;
    CRATES.into_iter().try_for_each(|package| {
        compare::<Rust>(package, |package| {
            let arguments = ["test", "--lib", "--tests", "--", "--test-threads", "1"];
            let mut cargo = Command::new("cargo");
            // Some tests compare the text of an error.
            cargo.env("CARGO_TARGET_DIR", target.path()).env_remove("RUST_BACKTRACE");
            let output = run(cargo.args(arguments).current_dir(package))?;
            Ok(output.lines().filter(|line| line.ends_with("... ok")).collect::<Vec<_>>().join("\n"))
        })
    })
}
