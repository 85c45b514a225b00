//! From arguments to the files to work on.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap_lex::OsStrExt;
use plaice::js;
use plaice::rust::Edition;
use plaice::{Diagnostic, Dialect, Lang, ManifestError, Position, Projects};
use plaice_syntax::memory;

use crate::language::Language;
use crate::walk::Walk;

// The options that all commands share. As a doc comment, this would become their help.
#[derive(clap::Args)]
pub struct Options {
    /// The language of standard input, or of files whatever their extension
    #[arg(long, value_parser = PossibleValuesParser::new(Language::names()))]
    lang: Option<String>,

    /// The Rust edition: 2015, 2018, 2021 or 2024 [default: the nearest Cargo.toml's, or 2024]
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,

    /// Parse JavaScript strictly as this goal, with JSX only in .jsx and .tsx files
    ///
    /// By default the extension decides, then the nearest package.json, then the file's own syntax.
    #[arg(long, value_enum)]
    goal: Option<Goal>,

    /// Also walk hidden and ignored files, and node_modules
    #[arg(long)]
    no_ignore: bool,

    /// The number of threads [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Print the time and speed of each stage on standard error
    #[arg(long)]
    pub timings: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Goal {
    Script,
    Module,
}

/// A path as it was given, with the place in it that `FILE:LINE:COLUMN` picks.
pub struct Target {
    pub path: PathBuf,
    pub place: Option<Position>,
}

impl From<&PathBuf> for Target {
    fn from(path: &PathBuf) -> Self {
        Self { path: path.clone(), place: None }
    }
}

impl Target {
    /// `FILE:LINE:COLUMN`, unless a file has that very name.
    pub fn with_place(argument: &PathBuf) -> Self {
        let split = || {
            let parts: Vec<_> = argument.as_os_str().split(":").collect();
            let [path @ .., line, column] = &parts[..] else { return None };
            let (line, column) = (line.to_str()?.parse().ok()?, column.to_str()?.parse().ok()?);
            let place = Some(Position { line, column });
            (!path.is_empty()).then(|| Self { path: path.join(OsStr::new(":")).into(), place })
        };
        split().filter(|_| !argument.exists()).unwrap_or_else(|| argument.into())
    }
}

/// One file to work on.
pub struct Input {
    pub path: PathBuf,
    pub place: Option<Position>,
    pub language: Language,
    /// It was named outright, and not found in a folder.
    pub is_named: bool,
}

type Inputs<'a> = Box<dyn Iterator<Item = Result<Input, String>> + Send + 'a>;

/// Whether a command works on a language.
type Takes = fn(Language) -> bool;

impl Options {
    /// What `--lang` says.
    pub fn language(&self) -> Option<Language> {
        self.lang.as_deref().and_then(Language::from_name)
    }

    /// The files that the targets name or hold, in a fixed order. An error is a message about a path.
    /// `piped` is the default language of standard input.
    pub fn inputs(&self, targets: Vec<Target>, takes: Takes, piped: Option<Language>) -> Inputs<'_> {
        Box::new(targets.into_iter().flat_map(move |target| -> Inputs<'_> {
            match (target.path != Path::new("-")).then(|| target.path.metadata()) {
                Some(Ok(metadata)) if metadata.is_dir() && target.place.is_none() => self.walk(target.path, takes),
                Some(Err(error)) => Box::new(std::iter::once(Err(format!("{}: {error}", target.path.display())))),
                _ => Box::new(std::iter::once(self.named_file(target, piped))),
            }
        }))
    }

    fn named_file(&self, Target { path, place }: Target, piped: Option<Language>) -> Result<Input, String> {
        match self.language().or_else(|| Language::from_path(&path)).or(piped.filter(|_| path == Path::new("-"))) {
            Some(language) => Ok(Input { path, place, language, is_named: true }),
            None if path == Path::new("-") => Err("standard input needs --lang".into()),
            None => Err(format!("{}: the extension is of no supported language; name one with --lang", path.display())),
        }
    }

    fn walk(&self, root: PathBuf, takes: Takes) -> Inputs<'_> {
        let named = self.language();
        // Most JSON in a folder is not data, so it is read only on request.
        let is_wanted = move |&found: &Language| takes(found) && (found != Language::Json || named == Some(found));
        let walk = Walk::new(&root, !self.no_ignore, move |name: &Path| Language::from_path(name).filter(is_wanted));
        let input = move |(path, found)| Input { path, place: None, language: named.unwrap_or(found), is_named: false };
        Box::new(walk.map(move |found| found.map(input)))
    }

    pub fn dialect(&self, input: &Input, lang: Lang, projects: &Projects) -> Result<Dialect, ManifestError> {
        let mut dialect = match (lang, self.edition) {
            (Lang::Rust, Some(edition)) => Dialect::Rust(edition),
            _ if input.is_standard_input() => lang.default_dialect(),
            _ => projects.dialect(lang, &input.path)?,
        };
        if let (Dialect::JavaScript(options), Some(goal)) = (&mut dialect, self.goal) {
            options.goal = if matches!(goal, Goal::Script) { js::Goal::Script } else { js::Goal::Module };
            if lang == Lang::Js {
                options.syntax = js::Syntax::Js;
            }
        }
        Ok(dialect)
    }
}

impl Input {
    pub fn is_standard_input(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    pub fn shown_path(&self) -> Cow<'_, str> {
        if self.is_standard_input() { "<stdin>".into() } else { self.path.to_string_lossy() }
    }

    /// Replaces the contents of `bytes` with those of the file. The inner error refuses a file that is too large.
    pub fn read(&self, bytes: &mut Vec<u8>) -> io::Result<Result<(), Diagnostic>> {
        bytes.clear();
        if self.is_standard_input() {
            return io::stdin().lock().take(plaice::MAX_SIZE + 1).read_to_end(bytes).map(|_| Ok(()));
        }
        // Most files end before their size is worth asking for.
        let file = File::open(&self.path)?;
        bytes.reserve(SMALL_FILE as usize);
        if (&file).take(SMALL_FILE).read_to_end(bytes)? < SMALL_FILE as usize {
            return Ok(Ok(()));
        }
        let size = file.metadata()?.len();
        if let Err(error) = plaice::check_size(size) {
            bytes.clear();
            return Ok(Err(error));
        }
        prepare_heap(size);
        bytes.reserve(size.saturating_sub(SMALL_FILE) as usize + 1);
        // A pipe or a device has no size, and may never end.
        file.take(plaice::MAX_SIZE + 1 - SMALL_FILE).read_to_end(bytes).map(|_| Ok(()))
    }
}

const SMALL_FILE: u64 = 64 << 10;

/// Makes memory ready for the work on a file of this size.
pub fn prepare_heap(size: u64) {
    /// From this size on, that work fills some huge pages.
    const LARGE_FILE: u64 = 400 << 10;
    /// More than most work allocates.
    const HEAP_PER_BYTE: u64 = 16;
    if size > LARGE_FILE {
        memory::prepare_heap(size.saturating_mul(HEAP_PER_BYTE).try_into().unwrap_or(usize::MAX));
    }
}
