//! `plaice ssa`

use std::path::PathBuf;

use plaice::{Diagnostic, llvm};

use crate::console::Status;
use crate::inputs::Options;
use crate::language::Language;
use crate::output;
use crate::pipeline::{self, File, FileCommand};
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

    fn promote_ours(&self, file: &mut File<'_>) -> Result<String, Diagnostic> {
        let mut module = file.parse_ir()?;
        module.promote_in_stages(|stage| file.stopwatch.lap(stage))?;
        if self.emit == Some(Emit::Llvm) { module.to_llvm() } else { Ok(module.to_string()) }
    }
}

impl FileCommand for Ssa {
    const TAKES: &str = "`plaice ssa` takes Plaice IR and LLVM IR";

    fn takes(language: Language) -> bool {
        matches!(language, Language::PlaiceIr | Language::LlvmIr)
    }

    fn run_on_text(&self, file: &mut File<'_>) {
        let promoted = match file.input.language {
            Language::LlvmIr if self.emit == Some(Emit::Ir) => {
                return file.fail("LLVM IR cannot be written as Plaice IR");
            }
            Language::LlvmIr => llvm::promote_in_stages(file.source.text, |stage| file.stopwatch.lap(stage)),
            _ => self.promote_ours(file).map_err(|error| vec![error]),
        };
        match (promoted, self.output.as_deref().filter(|path| path.as_os_str() != "-")) {
            (Err(errors), _) => render::errors(file, &errors, Stream::Err),
            (Ok(text), None) => file.report.out = text.into_bytes(),
            (Ok(text), Some(path)) => {
                if let Err(error) = output::replace(path, text.as_bytes()) {
                    file.report.fail(&format!("cannot write {}: {error}", path.display()));
                }
            }
        }
    }
}
