//! Builds readable JavaScript into one specialised file, with a source map.
//!
//! Each pass looks at a tree with its scopes, and gives a list of text edits. What it makes is parsed again for the next,
//! and so is the result. Where a pass cannot show an edit to be safe, the build fails with the place and the reason.
//!
//! ```
//! use plaice_js_build::{Options, Source, build};
//!
//! let text = "const COMMA = 44; // ,\nfunction isComma(c) {\n  check(c); // #build debug\n  return c === COMMA;\n}\n";
//! let built = build(&[Source { text, options: Default::default() }], &Options::default()).unwrap();
//! assert_eq!(built.code(), "function isComma(c) {\n  return c === 44;\n}\n");
//! ```
#![forbid(unsafe_code)]

mod draft;
mod nodes;
mod passes;
mod source_map;

use std::fmt;

use plaice_js::{Analysis, Analyzer, Goal, Syntax, Tree};
use plaice_syntax::{Code, Diagnostic, Edits, Span, check_size};

use crate::draft::Draft;
use crate::passes::{closure, concatenate, constants, line_macros, streaming, strip};

/// One file to build from.
#[derive(Clone, Copy, Debug)]
pub struct Source<'t> {
    /// Its text.
    pub text: &'t str,
    /// How that is parsed.
    pub options: plaice_js::Options,
}

/// Which passes run. Start from the default, which has all that need no name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether comments such as `// #build debug` are obeyed.
    pub line_macros: bool,
    /// The word after their `#`.
    pub marker: String,
    /// The tags whose lines stay.
    pub keep: Vec<String>,
    /// Whether comments are stripped and white space is tidied.
    pub strip: bool,
    /// Whether constants are inlined.
    pub inline: bool,
    /// The constructors whose members become closure variables.
    pub closures: Vec<String>,
    /// For a streaming build, the function that asks for more input.
    pub streaming: Option<String>,
    /// Whether a source map is made. For a large build, that takes a second thread.
    pub source_map: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (keep, closures, streaming) = Default::default();
        let marker = "build".into();
        Self { line_macros: true, marker, keep, strip: true, inline: true, closures, streaming, source_map: true }
    }
}

/// Why a build has failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The index of the source that the diagnostic's spans are in. There is none if the fault is in the options.
    pub source: Option<usize>,
    /// What is wrong.
    pub diagnostic: Diagnostic,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl std::error::Error for Error {}

/// The result of a build.
#[derive(Clone, Debug)]
pub struct Built {
    code: String,
    mappings: Option<String>,
}

impl Built {
    /// The JavaScript.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Its source map, as JSON, if the options ask for one. `urls` has one for each source, relative to where the map is kept.
    pub fn source_map(&self, urls: &[String]) -> Option<String> {
        let (urls, mappings) = (serde_json::json!(urls), self.mappings.as_ref()?);
        Some(format!(r#"{{"version":3,"sources":{urls},"names":[],"mappings":"{mappings}"}}"#))
    }
}

/// Builds some sources, in order, into one file.
pub fn build(sources: &[Source<'_>], options: &Options) -> Result<Built, Error> {
    let total = sources.iter().map(|source| source.text.len() as u64).sum();
    check_size(total).map_err(|diagnostic| Error { source: None, diagnostic })?;
    let mut build = Build { analyzer: Analyzer::new(), dialect: Default::default(), last_pass: None };
    let mut parts = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        parts.push(build.part(Draft::of(index, source.text), source.options, options)?);
    }
    let (mut draft, dialect) = concatenate::join(&parts, build.analyzer.parser())?;
    build.dialect = dialect;
    if options.inline {
        draft = build.run("inlining", draft, |analysis| Ok(constants::edits(analysis)))?;
    }
    for name in &options.closures {
        draft = build.run("making a closure", draft, |analysis| closure::edits(analysis, name))?;
    }
    if let Some(hook) = &options.streaming {
        draft = build.run("the streaming pass", draft, |analysis| streaming::edits(analysis, hook))?;
    }
    if options.strip {
        draft = build.strip(&draft)?;
    }
    let map = || options.source_map.then(|| source_map::mappings(&draft, sources));
    let (analysis, mappings) = std::thread::scope(|scope| {
        let is_worth_a_thread = options.source_map && draft.text.len() > 32 << 10;
        let helper = is_worth_a_thread.then(|| std::thread::Builder::new().spawn_scoped(scope, map).ok()).flatten();
        let analysis = build.analyzer.analyze(&draft.text, dialect);
        (
            analysis,
            helper.map_or_else(map, |helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
        )
    });
    build.check(&draft, analysis.tree())?;
    drop(analysis);
    Ok(Built { code: draft.text.into_owned(), mappings })
}

/// Why a pass refuses.
enum Refusal {
    At(Diagnostic),
    /// An option names nothing that the pass can work on.
    Option(String),
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::At(diagnostic)
    }
}

struct Build {
    analyzer: Analyzer,
    /// That of the joined text.
    dialect: plaice_js::Options,
    last_pass: Option<&'static str>,
}

impl Build {
    /// One source, after its line macros.
    fn part<'t>(
        &mut self,
        draft: Draft<'t>,
        dialect: plaice_js::Options,
        options: &Options,
    ) -> Result<concatenate::Part<'t>, Error> {
        if !matches!(dialect.syntax, Syntax::Js | Syntax::Jsx) {
            let message = "only JavaScript can be built; compile TypeScript first";
            return Err(draft.locate(Diagnostic::new(Code::UnsupportedSyntax, Span::default(), message)));
        }
        let parser = self.analyzer.parser();
        let tree = parser.parse(&draft.text, dialect);
        if let Some(error) = tree.errors().first() {
            return Err(draft.locate(error.clone()));
        }
        let macros = line_macros::LineMacros::of(&tree, options).map_err(|error| draft.locate(error))?;
        let is_module = dialect.goal == Goal::Module || nodes::is_module(&tree);
        let edited = (!macros.edits.is_empty()).then(|| draft.edited(&macros.edits));
        if let Some(edited) = &edited
            && let Some(error) = parser.parse(&edited.text, dialect).errors().first()
        {
            return Err(draft.locate(macros.blame(&edited.locate(error.clone()).diagnostic)));
        }
        parser.recycle(tree);
        Ok(concatenate::Part { draft: edited.unwrap_or(draft), dialect, is_module })
    }

    /// Fails if the draft, whose tree this is, has an error.
    fn check(&self, draft: &Draft<'_>, tree: &Tree<'_>) -> Result<(), Error> {
        let Some(error) = tree.errors().first() else { return Ok(()) };
        Err(draft.locate(match self.last_pass {
            Some(earlier) => Diagnostic::unsafe_edit(error.span, format!("after {earlier}, {}", error.message)),
            None => error.clone(),
        }))
    }

    /// This pass needs no scopes. It cannot cause an error of theirs, so the blame for one stays where it is.
    fn strip<'t>(&mut self, draft: &Draft<'t>) -> Result<Draft<'t>, Error> {
        let tree = self.analyzer.parser().parse(&draft.text, self.dialect);
        self.check(draft, &tree)?;
        let edits = strip::edits(&tree);
        self.analyzer.parser().recycle(tree);
        Ok(draft.edited(&edits))
    }

    fn run<'t>(
        &mut self,
        name: &'static str,
        draft: Draft<'t>,
        pass: impl FnOnce(&Analysis<'_>) -> Result<Edits, Refusal>,
    ) -> Result<Draft<'t>, Error> {
        let analysis = self.analyzer.analyze(&draft.text, self.dialect);
        self.check(&draft, analysis.tree())?;
        let edits = pass(&analysis).map_err(|refusal| match refusal {
            Refusal::At(diagnostic) => draft.locate(diagnostic),
            Refusal::Option(message) => {
                Error { source: None, diagnostic: Diagnostic::unsafe_edit(Span::default(), message) }
            }
        })?;
        self.analyzer.recycle(analysis);
        self.last_pass = Some(name);
        Ok(if edits.is_empty() { draft } else { draft.edited(&edits) })
    }
}
