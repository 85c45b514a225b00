//! What the jobs run on. An input is named `language/name`, and is written into a folder when its turn comes.

mod generated;
mod real;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use bench_corpus::shapes::{self, Notation, SHAPES, Shape};
use plaice::clojure::Clojure;
use plaice::js::JavaScript;
use plaice::rust::Rust;

use crate::report::{InputFacts, fingerprint};

/// What builds are compared on, unless other inputs are named.
pub const HEADLINE: &str = "{rust/all,js/all,clojure/all,edn/lines,ir/huge,llvm/all}";

// Globs of the jobs that suit each sort of input.
const CORPUS: &str = "{scan,parse*,scopes,resolve,lint,analyze,diagnose*,*-files,estree,values,located,stream,items,\
                      value-items,cmd-check,cmd-check-2-threads}";
const FEATURES: &str = "parse,analyze,diagnose,find-calls,walk,estree,build,values,promote,stream,items,value-items";
const FORMATS: &str =
    "cmd-check,cmd-check-{short,json,sarif,github},cmd-parse-{none,tree,json,tokens,estree},cmd-locals*,cmd-read-*";
const ONE_FILE: &str = "cmd-parse-piped,cmd-build,cmd-ssa*";
const IR_STAGES: &str = "scan,instructions,assignment,promotion,verification,print*";

type File = (PathBuf, String);

#[derive(Default)]
pub struct Contents {
    sources: Vec<File>,
    manifests: Vec<File>,
    /// The same program in LLVM's notation, for opt.
    twin: Option<String>,
}

impl Contents {
    fn one(name: &str, text: String) -> Self {
        Self { sources: vec![(name.into(), text)], ..Self::default() }
    }

    fn many(extension: &str, texts: impl Iterator<Item = String>) -> Self {
        let file = |(index, text)| (format!("{}/{index}.{extension}", index / 20).into(), text);
        Self { sources: texts.enumerate().map(file).collect(), ..Self::default() }
    }
}

pub struct Input {
    pub name: String,
    pub series: Option<String>,
    /// A glob.
    pub jobs: String,
    contents: Box<dyn Fn() -> Result<Contents>>,
}

/// An input on disk.
pub struct Written {
    pub facts: InputFacts,
    scratch: tempfile::TempDir,
    /// If there is just one source.
    pub file: Option<PathBuf>,
}

impl Written {
    pub fn folder(&self) -> PathBuf {
        self.beside("input")
    }

    /// A path that is removed with the input.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn twin(&self) -> Option<PathBuf> {
        Some(self.beside("twin.ll")).filter(|path| path.exists())
    }

    pub fn language(&self) -> &str {
        language_of(&self.facts.name)
    }
}

pub fn language_of(input: &str) -> &str {
    input.split('/').next().unwrap_or(input)
}

impl Input {
    pub fn write(&self) -> Result<Written> {
        let (Contents { sources, manifests, twin }, scratch) = ((self.contents)()?, tempfile::tempdir()?);
        let folder = scratch.path().join("input");
        // As in a repository, the command then looks for `.gitignore` files.
        fs::create_dir_all(folder.join(".git"))?;
        for (path, text) in sources.iter().chain(&manifests) {
            fs::create_dir_all(folder.join(path).parent().unwrap_or(&folder))?;
            fs::write(folder.join(path), text)?;
        }
        twin.map(|twin| fs::write(scratch.path().join("twin.ll"), twin)).transpose()?;
        let facts = InputFacts {
            name: self.name.clone(),
            series: self.series.clone(),
            files: sources.len(),
            bytes: sources.iter().map(|(_, text)| text.len()).sum(),
            fingerprint: fingerprint(sources.iter().map(|(_, text)| text)),
        };
        let file = (sources.len() == 1).then(|| sources[0].0.clone());
        Ok(Written { facts, scratch, file })
    }
}

#[derive(Default)]
struct Catalogue(Vec<Input>);

impl Catalogue {
    fn add(&mut self, name: &str, jobs: &str, contents: impl Fn() -> Result<Contents> + 'static) {
        self.0.push(Input { name: name.into(), series: None, jobs: jobs.into(), contents: Box::new(contents) });
    }

    fn series(
        &mut self,
        name: &str,
        jobs: &str,
        sizes: [usize; 3],
        contents: impl Fn(usize) -> Contents + Copy + 'static,
    ) {
        for size in sizes {
            let contents = Box::new(move || Ok(contents(size)));
            self.0.push(Input {
                name: format!("{name}-{size}"),
                series: Some(name.into()),
                jobs: jobs.into(),
                contents,
            });
        }
    }

    /// The four inputs on which every feature of a language is timed.
    fn table(
        &mut self,
        language: &'static str,
        small: impl Fn() -> Result<Contents> + 'static,
        huge: impl Fn() -> Result<Contents> + 'static,
    ) {
        let ir_stages = if matches!(language, "ir" | "llvm") { IR_STAGES } else { "" };
        let mut add = |name, more: String, contents: Box<dyn Fn() -> _>| {
            self.add(&format!("{language}/{name}"), &format!("{{{FEATURES},{FORMATS},{more}}}"), contents);
        };
        add("tiny", format!("{ONE_FILE},*rename"), Box::new(move || Ok(generated::tiny(language))));
        add("small", "rename,*-files".into(), Box::new(small));
        add("huge", format!("{ONE_FILE},*rename,out-{{parse,locals}}*,{ir_stages}"), Box::new(huge));
        add(
            "errors",
            format!("{ONE_FILE},out-check*"),
            Box::new(move || Ok(generated::errors(language, 20_000, false))),
        );
    }
}

fn program(shape: Shape, notation: Notation, size: usize) -> Contents {
    let name = if notation == Notation::Llvm { "program.ll" } else { "program.plir" };
    Contents::one(name, shapes::program(shape, notation, size))
}

/// `has_llvm` is whether to compile the corpus of LLVM IR, whose files are inputs with names of their own.
pub fn all(has_llvm: bool) -> Result<Vec<Input>> {
    let mut all = Catalogue::default();
    all.add("rust/all", CORPUS, real::all::<Rust>);
    all.table("rust", real::small::<Rust>, real::joined_rust);
    all.add("js/all", CORPUS, real::all::<JavaScript>);
    all.add("js/minified", "{parse,analyze,estree}", real::minified);
    all.add("js/typescript", "{parse,analyze,estree}", real::typescript);
    all.table("js", real::small::<JavaScript>, real::largest::<JavaScript>);
    all.add("clojure/all", CORPUS, real::clojure);
    all.table("clojure", real::small::<Clojure>, real::joined_clojure);

    all.table("edn", generated::order_files, || generated::order_vector(true));
    all.add("edn/untagged", "*serialize", || generated::order_vector(false));
    all.add("edn/lines", "{parse,values,value-items,*-read-*}", || generated::order_lines("edn"));
    all.add("json/lines", "{values,items,cmd-read-*}", || generated::order_lines("json"));

    for (language, notation, extension) in [("ir", Notation::Locals, "plir"), ("llvm", Notation::Llvm, "ll")] {
        let small = move || (0..2000).map(move |index| shapes::program(Shape::Loops, notation, 19 * (1 + index % 3)));
        all.table(
            language,
            move || Ok(Contents::many(extension, small())),
            move || Ok(program(Shape::Loops, notation, 200_000)),
        );
        for (shape, name) in SHAPES {
            let sizes = [20_000, 200_000, 2_000_000];
            all.series(&format!("{language}/{name}"), "cmd-ssa", sizes, move |size| program(shape, notation, size));
        }
    }
    all.add("ir/functions", "{parse,stream,items}", || Ok(program(Shape::Functions, Notation::Locals, 200_000)));
    for (name, notation) in [("ir/loops", Notation::Locals), ("ir/slots", Notation::Slots)] {
        let twin = || Some(shapes::program(Shape::Loops, Notation::Llvm, 20_000));
        all.add(name, "{promote,cmd-ssa}", move || {
            Ok(Contents { twin: twin(), ..program(Shape::Loops, notation, 20_000) })
        });
    }
    all.add("llvm/all", &format!("{{parse,promote,{IR_STAGES}}}"), || real::llvm(&real::llvm_files()?));
    for file in if has_llvm { real::llvm_files()? } else { Vec::new() } {
        let name = format!("llvm/{}", file.file_name().unwrap_or_default().display());
        all.add(&name, "cmd-ssa", move || real::llvm(std::slice::from_ref(&file)));
    }

    let counts = [1000, 10_000, 100_000];
    for language in ["rust", "js", "clojure"] {
        for (layout, is_minified) in [("", false), ("-one-line", true)] {
            for (what, contents) in
                [("errors", generated::errors as fn(_, _, _) -> _), ("warnings", generated::warnings)]
            {
                let name = format!("{language}/{what}{layout}");
                all.series(&name, "cmd-check{,-json}", counts, move |count| contents(language, count, is_minified));
            }
        }
    }
    for (name, is_shadowing) in [("rust/distinct-lets", false), ("rust/shadowing-lets", true)] {
        all.series(name, "analyze", [2000, 20_000, 200_000], move |count| generated::lets(count, is_shadowing));
    }
    for language in ["rust", "js", "edn", "json", "ir"] {
        let sizes = [500_000, 5_000_000, 50_000_000];
        all.series(&format!("{language}/string"), "items-1k", sizes, move |size| generated::string(language, size));
    }
    Ok(all.0)
}
