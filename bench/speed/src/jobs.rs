//! Each feature through each interface, and the peers that do the same.

use self::How::{Command, Library, Output, Stage};

#[derive(Clone, Copy)]
pub enum How {
    /// A call of the library, in a worker.
    Library(&'static str),
    /// One step of such a call.
    Stage(&'static str),
    /// A whole process with these arguments. `PATH` is the input's one file or else its folder, `PLACE` is that of a local,
    /// and `OUT` is a new file. With `-`, the file is piped in.
    Command(&'static str),
    /// The step `output` of such a process, by its `--timings`.
    Output(&'static str),
}

#[derive(Clone, Copy)]
pub struct Job {
    pub name: &'static str,
    pub how: How,
    /// The languages that have it.
    languages: &'static str,
}

const SOURCE: &str = "rust js clojure";
const TREES: &str = "rust js clojure edn";
const DATA: &str = "clojure edn json";

const JOBS: &[(&str, &str, How)] = &[
    ("scan", "rust js clojure ir", Stage("Tokens alone")),
    ("parse", "rust js clojure edn ir llvm", Library("From text to a checked tree or module, with a kept parser")),
    ("parse-anew", SOURCE, Library("The same, with a new parser for each file")),
    ("scopes", SOURCE, Stage("From the tree to scope tables")),
    ("resolve", SOURCE, Stage("From each reference to its binding")),
    ("lint", SOURCE, Stage("From resolved locals to warnings")),
    ("instructions", "ir llvm", Stage("From text to instructions")),
    ("assignment", "ir", Stage("Definite assignment")),
    ("promotion", "ir llvm", Stage("From locals and slots to SSA")),
    ("verification", "ir", Stage("Types, edges and dominance, before and after promotion")),
    ("print", "ir llvm", Stage("From instructions to text")),
    ("print-llvm", "ir", Stage("From Plaice IR to LLVM's text")),
    ("analyze", SOURCE, Library("From text to resolved locals")),
    ("diagnose", SOURCE, Library("From text to diagnostics")),
    ("diagnose-2-threads", SOURCE, Library("The same on two threads")),
    ("list-files", SOURCE, Library("Listing the folders")),
    ("read-files", SOURCE, Library("Reading files whose paths are known, as text")),
    ("find-calls", SOURCE, Library("Each call's callee in a tree, by `all`")),
    ("walk", SOURCE, Library("Each node's typed view in a tree, by `walk`")),
    ("rename", SOURCE, Library("One local in each analysed file")),
    ("estree", "js", Library("From text to ESTree JSON")),
    ("build", "js", Library("The first four passes on each file, with a source map")),
    ("values", DATA, Library("From text to values")),
    ("located", "clojure", Library("The same, with locations")),
    ("deserialize", "edn", Library("From text to structs, by serde")),
    ("serialize", "edn", Library("From structs to text, by serde")),
    ("promote", "ir llvm", Library("From text to verified SSA, or to promoted LLVM text")),
    ("stream", "rust js clojure ir", Library("Parsing chunks of 64 KiB into one result")),
    ("items", "rust js clojure json ir", Library("Parsing chunks of 64 KiB item by item")),
    ("value-items", "clojure edn", Library("Reading chunks of 64 KiB as values")),
    ("items-1k", "rust js edn json ir", Library("Parsing chunks of 1 KiB item by item")),
    ("cmd-check", "rust js clojure edn ir llvm", Command("check -j1 PATH")),
    ("cmd-check-2-threads", SOURCE, Command("check -j2 PATH")),
    ("cmd-check-short", SOURCE, Command("check -j1 --format short PATH")),
    ("cmd-check-json", SOURCE, Command("check -j1 --format json PATH")),
    ("cmd-check-sarif", SOURCE, Command("check -j1 --format sarif PATH")),
    ("cmd-check-github", SOURCE, Command("check -j1 --format github PATH")),
    ("cmd-parse-none", TREES, Command("parse -j1 --format none PATH")),
    ("cmd-parse-tree", "rust js clojure edn ir", Command("parse -j1 --format tree PATH")),
    ("cmd-parse-json", TREES, Command("parse -j1 --format json PATH")),
    ("cmd-parse-tokens", TREES, Command("parse -j1 --format tokens PATH")),
    ("cmd-parse-estree", "js", Command("parse -j1 --format estree PATH")),
    ("cmd-parse-piped", "rust js clojure edn ir", Command("parse --format none -")),
    ("cmd-locals", "rust js clojure ir", Command("locals -j1 PATH")),
    ("cmd-locals-json", "rust js clojure ir", Command("locals -j1 --format json PATH")),
    ("cmd-read-edn", DATA, Command("read -j1 --to edn PATH")),
    ("cmd-read-json", "edn json", Command("read -j1 --to json PATH")),
    ("cmd-rename", SOURCE, Command("rename PLACE renamed_local")),
    ("cmd-build", "js", Command("build PATH -o OUT")),
    ("cmd-ssa", "ir llvm", Command("ssa PATH -o OUT")),
    ("cmd-ssa-llvm", "ir", Command("ssa PATH --emit llvm -o OUT")),
    ("out-check", SOURCE, Output("check -j1 PATH")),
    ("out-check-short", SOURCE, Output("check -j1 --format short PATH")),
    ("out-check-json", SOURCE, Output("check -j1 --format json PATH")),
    ("out-check-sarif", SOURCE, Output("check -j1 --format sarif PATH")),
    ("out-check-github", SOURCE, Output("check -j1 --format github PATH")),
    ("out-parse-tree", SOURCE, Output("parse -j1 --format tree PATH")),
    ("out-parse-json", SOURCE, Output("parse -j1 --format json PATH")),
    ("out-parse-tokens", SOURCE, Output("parse -j1 --format tokens PATH")),
    ("out-parse-estree", "js", Output("parse -j1 --format estree PATH")),
    ("out-locals", SOURCE, Output("locals -j1 PATH")),
    ("out-locals-json", SOURCE, Output("locals -j1 --format json PATH")),
    ("out-read-edn", "edn", Output("read -j1 --to edn PATH")),
    ("out-read-json", "edn", Output("read -j1 --to json PATH")),
];

pub fn all() -> impl Iterator<Item = Job> {
    JOBS.iter().map(|&(name, languages, how)| Job { name, how, languages })
}

impl Job {
    pub fn is_in(&self, language: &str) -> bool {
        self.languages.split(' ').any(|own| own == language)
    }

    pub fn about(&self) -> String {
        match self.how {
            Library(about) | Stage(about) => about.into(),
            Command(arguments) => format!("`plaice {arguments}`"),
            Output(arguments) => format!("The output of `plaice {arguments}`"),
        }
    }

    pub fn is_stage(&self) -> bool {
        matches!(self.how, Stage(_) | Output(_))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Harness {
    /// A crate in the peers' worker.
    Crate,
    /// The same, given Plaice's output in place of the input.
    Rewriter,
    Jvm,
    Opt,
    Esbuild,
    EmptyProgram,
}

#[derive(Clone, Copy)]
pub struct Peer {
    pub name: &'static str,
    pub harness: Harness,
    /// Globs.
    pub inputs: &'static str,
    pub jobs: &'static str,
}

pub const PEERS: &[Peer] = {
    use Harness::*;
    const fn peer(name: &'static str, harness: Harness, inputs: &'static str, jobs: &'static str) -> Peer {
        Peer { name, harness, inputs, jobs }
    }
    &[
        peer("ra_ap_syntax", Crate, "rust/{all,tiny,small,huge,errors}", "parse"),
        peer("syn", Crate, "rust/{all,tiny,small,huge}", "{parse,walk,find-calls}"),
        peer("tree-sitter", Crate, "rust/{all,tiny,small,huge}", "parse"),
        peer("baseline", Crate, "rust/all", "resolve"),
        peer("oxc", Crate, "js/{all,tiny,small,huge,minified,typescript}", "{parse,analyze,estree,walk,find-calls}"),
        peer("esbuild", Esbuild, "js/{tiny,huge}", "cmd-build"),
        peer("read", Jvm, "clojure/all", "{values,located}"),
        peer("tools.reader", Jvm, "clojure/all", "values"),
        peer("clojure-reader", Crate, "edn/{tiny,small,huge}", "values"),
        peer("clojure-reader", Crate, "edn/untagged", "{deserialize,serialize}"),
        peer("opt", Opt, "{llvm/*.ll,llvm/tiny,llvm/loops-200000,ir/loops,ir/slots}", "cmd-ssa"),
        peer("serde_json", Crate, "json/*", "values"),
        peer("serde_json", Rewriter, "*/{huge,errors,lines}", "out-*-{json,sarif,estree}"),
        peer("empty program", EmptyProgram, "*/tiny", "cmd-check"),
    ]
};
