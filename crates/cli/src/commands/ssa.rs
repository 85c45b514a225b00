//! `plaice ssa`

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use plaice::{Diagnostic, llvm};

use crate::console::Status;
use crate::file::File;
use crate::inputs::Options;
use crate::language::Language;
use crate::output::{self, Written};
use crate::pipeline::{self, FileCommand};
use crate::render::{self, Stream};

#[derive(clap::Args)]
pub struct Ssa {
    /// A file of Plaice IR or LLVM IR, or - for standard input
    file: PathBuf,

    /// Write to this file, which can be the input [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// What to write [default: what the input is]
    #[arg(long, value_enum)]
    emit: Option<Emit>,

    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Emit {
    /// Plaice IR
    Ir,
    /// LLVM IR, which clang can compile
    Llvm,
}

impl Ssa {
    pub fn run(&self) -> Status {
        pipeline::run_one(self, &self.file, &self.options)
    }

    fn write(&self, file: &mut File<'_>, out: &mut dyn Write) -> Written<Vec<Diagnostic>> {
        if file.input.language == Language::LlvmIr {
            return llvm::promote_to(file.source.text, out, |stage| file.stopwatch.lap(stage));
        }
        let mut out = BufWriter::new(out);
        let written = file.parse_ir().and_then(|mut module| {
            module.promote_in_stages(|stage| file.stopwatch.lap(stage))?;
            Ok(if self.emit == Some(Emit::Llvm) {
                out.write_all(module.to_llvm()?.as_bytes())
            } else {
                write!(out, "{module}")
            })
        });
        written.map_or_else(|error| Ok(Err(vec![error])), |written| written.and_then(|()| out.flush()).map(Ok))
    }
}

impl FileCommand for Ssa {
    const TAKES: &str = "`plaice ssa` takes Plaice IR and LLVM IR";

    fn takes(language: Language) -> bool {
        matches!(language, Language::PlaiceIr | Language::LlvmIr)
    }

    fn run_on_text(&self, file: &mut File<'_>) {
        if file.input.language == Language::LlvmIr && self.emit == Some(Emit::Ir) {
            return file.fail("LLVM IR cannot be written as Plaice IR");
        }
        let (path, mut printed) = (self.output.as_deref().unwrap_or(Path::new("-")), Vec::new());
        let written = if path == Path::new("-") {
            self.write(file, &mut printed)
        } else {
            output::replace(path, |out| self.write(file, out))
        };
        match written {
            Ok(Ok(())) => file.report.out = printed,
            Ok(Err(errors)) => render::errors(file.report, &file.source, &errors, Stream::Err),
            Err(error) => file.report.fail(&format!("cannot write {}: {error}", path.display())),
        }
    }
}
