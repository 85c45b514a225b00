//! `plaice build`

use std::io;
use std::path::{Path, PathBuf};

use percent_encoding::percent_encode;
use plaice::build::{self, Built, Source};
use plaice::{Diagnostic, Dialect, Projects, js};

use crate::console::{Console, Report, Status};
use crate::inputs::{Input, Options, Target};
use crate::language::Language;
use crate::output;
use crate::render::{self, Stream, sarif::URI_ESCAPES};
use crate::timings::{Step, Stopwatch};

#[derive(clap::Args)]
pub struct Build {
    /// The sources, in order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The file to write, or - for standard output. Its source map gets .map added to its name
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Keep the lines that have this tag
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    keep: Vec<String>,

    /// The word that marks line macros, as in `// #build TAG`
    #[arg(long, value_name = "WORD", default_value = "build")]
    marker: String,

    /// Leave a pass out
    #[arg(long, value_enum, value_name = "PASS", value_delimiter = ',')]
    skip: Vec<Pass>,

    /// Turn the members of this constructor function and its prototype into closure variables
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    closure: Vec<String>,

    /// Make a streaming build, in which this function asks for more input
    #[arg(long, value_name = "HOOK")]
    streaming: Option<String>,

    /// Write no source map
    #[arg(long)]
    no_source_map: bool,

    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Pass {
    /// Joining the sources. Without it, OUT is a folder that gets a file for each
    Concatenate,
    /// Line macros
    Macros,
    /// Stripping comments and white space
    Strip,
    /// Inlining constants
    Inline,
}

struct Loaded {
    input: Input,
    bytes: Vec<u8>,
    options: js::Options,
}

/// Why a build has ended early.
enum Failure {
    Usage(String),
    /// An error in the source of this index.
    Input(usize, Diagnostic),
}

impl Build {
    pub fn run(&self) -> Status {
        let (mut console, mut report, mut stopwatch) =
            (Console::new(""), Report::default(), Stopwatch::new(self.options.timings));
        let start = std::time::Instant::now();
        let loaded = self.load().inspect_err(|message| report.fail(message)).unwrap_or_default();
        (report.totals.files, report.totals.bytes) =
            (loaded.len() as u64, loaded.iter().map(|file| file.bytes.len() as u64).sum());
        stopwatch.lap(Step::Read);
        match self.build_all(&loaded, &mut report, &mut stopwatch) {
            Ok(()) => {}
            Err(Failure::Usage(message)) => report.fail(&message),
            Err(Failure::Input(index, error)) => {
                let Loaded { input, bytes, .. } = &loaded[index];
                let (path, text) = (input.shown_path(), bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
                render::errors(&mut report, &render::Source::new(&path, &input.path, text), &[error], Stream::Err);
            }
        }
        console.print(&mut report);
        if self.options.timings {
            console.note(stopwatch.table(console.totals.bytes, start.elapsed()).trim_end());
        }
        console.finish()
    }

    fn load(&self) -> Result<Vec<Loaded>, String> {
        let (projects, targets) = (Projects::default(), self.files.iter().map(Target::from).collect());
        let takes = |language| matches!(language, Language::Source(plaice::Lang::Js | plaice::Lang::Jsx));
        let load = |input: Result<Input, String>| {
            let (input, mut bytes) = (input?, Vec::new());
            let fault = |message: &dyn std::fmt::Display| format!("{}: {message}", input.shown_path());
            let dialect = match input.language {
                Language::Source(lang) if takes(input.language) => {
                    Some(self.options.dialect(&input, lang, &projects).unwrap_or(lang.default_dialect()))
                }
                _ => None,
            };
            let Some(Dialect::JavaScript(options)) = dialect else {
                return Err(fault(&"only JavaScript can be built"));
            };
            input.read(&mut bytes).map_err(|error| fault(&error))?.map_err(|error| fault(&error.message))?;
            Ok(Loaded { input, bytes, options })
        };
        self.options.inputs(targets, takes, Some(Language::Source(plaice::Lang::Js))).map(load).collect()
    }

    fn passes(&self) -> build::Options {
        let mut options = build::Options::default();
        [options.line_macros, options.strip, options.inline] =
            [Pass::Macros, Pass::Strip, Pass::Inline].map(|pass| !self.skip.contains(&pass));
        (options.marker, options.keep) = (self.marker.trim_start_matches('#').into(), self.keep.clone());
        (options.closures, options.streaming) = (self.closure.clone(), self.streaming.clone());
        options.source_map = !self.no_source_map && self.output != Path::new("-");
        options
    }

    /// Nothing is written unless all can be built.
    fn build_all(&self, loaded: &[Loaded], report: &mut Report, stopwatch: &mut Stopwatch) -> Result<(), Failure> {
        let is_joined = !self.skip.contains(&Pass::Concatenate);
        let size = if is_joined { loaded.len().max(1) } else { 1 };
        let mut outputs: Vec<(PathBuf, Built, &[Loaded])> = Vec::new();
        for (group, first) in loaded.chunks(size).zip((0..).step_by(size)) {
            let path = if is_joined {
                self.output.clone()
            } else {
                self.output.join(group[0].input.path.file_name().unwrap_or_default())
            };
            let is_input =
                |path: PathBuf| loaded.iter().any(|file| file.input.path.canonicalize().is_ok_and(|own| own == path));
            if path.canonicalize().is_ok_and(is_input) || outputs.iter().any(|(earlier, ..)| *earlier == path) {
                return Err(Failure::Usage(format!(
                    "{}: this would overwrite a source or another output",
                    path.display()
                )));
            }
            let mut sources = Vec::new();
            for (Loaded { bytes, options, .. }, index) in group.iter().zip(first..) {
                sources.push(Source {
                    text: plaice::decode(bytes).map_err(|error| Failure::Input(index, error))?,
                    options: *options,
                });
            }
            let built =
                build::build(&sources, &self.passes()).map_err(|build::Error { source, diagnostic }| match source {
                    Some(index) => Failure::Input(first + index, diagnostic),
                    None => Failure::Usage(diagnostic.message.into()),
                })?;
            outputs.push((path, built, group));
        }
        stopwatch.lap(Step::Edit);
        for (path, built, group) in outputs {
            if path == Path::new("-") {
                report.out.extend_from_slice(built.code().as_bytes());
            } else {
                self.write(&path, &built, group)
                    .map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))?;
            }
        }
        stopwatch.lap(Step::Output);
        Ok(())
    }

    fn write(&self, path: &Path, built: &Built, sources: &[Loaded]) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)?;
        let url = |path: &Path| percent_encode(path.as_os_str().as_encoded_bytes(), URI_ESCAPES).to_string();
        let folder = folder.canonicalize()?;
        let relative =
            |source: &Path| source.canonicalize().ok().and_then(|source| pathdiff::diff_paths(source, &folder));
        let urls: Vec<_> = sources
            .iter()
            .map(|Loaded { input, .. }| url(relative(&input.path).as_ref().unwrap_or(&input.path)))
            .collect();
        // A device such as /dev/null has no map beside it.
        let has_room = path.metadata().ok().is_none_or(|existing| existing.is_file());
        let map = built.source_map(&urls).filter(|_| has_room);
        let mut map_name = path.file_name().unwrap_or_default().to_owned();
        map_name.push(".map");
        // The map is replaced only once all the code has been written.
        let write = |out: &mut dyn io::Write| {
            out.write_all(built.code().as_bytes())?;
            if let Some(map) = map {
                let line_end = if built.code().ends_with('\n') { "" } else { "\n" };
                out.write_all(format!("{line_end}//# sourceMappingURL={}\n", url(map_name.as_ref())).as_bytes())?;
                output::write(&folder.join(&map_name), map.as_bytes())?;
            }
            Ok(Ok(()))
        };
        output::replace::<!>(&path, write).map(drop)
    }
}
