use plaice::{Analysis, Analyzer, Diagnostic, Dialect, Position, Projects, Scoping, ir, llvm};

use crate::console::Report;
use crate::inputs::Input;
use crate::language::Language;
use crate::render::{Source, Spill};
use crate::timings::{Step, Stopwatch};

/// A file that is being worked on.
pub struct File<'a> {
    pub input: &'a Input,
    /// Only a source language has one.
    pub dialect: Option<Dialect>,
    pub source: Source<'a>,
    pub projects: &'a Projects,
    pub report: &'a mut Report,
    pub spill: Spill<'a>,
    pub stopwatch: &'a mut Stopwatch,
}

impl<'a> File<'a> {
    pub fn analyze<L: Scoping>(&mut self, analyzer: &mut Analyzer<L>, options: L::Options) -> Analysis<'a, L> {
        analyzer.analyze_in_stages(self.source.text, options, |stage| self.stopwatch.lap(stage))
    }

    pub fn parse_ir(&mut self) -> Result<ir::Module<'a>, Diagnostic> {
        // The parser scans as it builds, so scanning alone is timed in a pass of its own.
        if self.stopwatch.is_on() {
            std::hint::black_box(ir::count_tokens(self.source.text));
            self.stopwatch.lap(Step::Scan);
        }
        ir::parse_in_stages(self.source.text, |stage| self.stopwatch.lap(stage))
    }

    /// The errors in IR of either sort.
    pub fn check_ir(&mut self) -> Vec<Diagnostic> {
        if self.input.language == Language::PlaiceIr {
            return self.parse_ir().err().into_iter().collect();
        }
        let mut errors = llvm::check(self.source.text);
        self.stopwatch.lap(Step::Build);
        // The scanners of Flex have LLVM's extension, and this line between their sections.
        if !errors.is_empty() && !self.input.is_named && self.source.text.lines().any(|line| line.starts_with("%%")) {
            errors.clear();
            self.report.totals.files = 0;
        }
        errors
    }

    /// The local at the input's place, which `pick` finds by its offset. If there is none, that has been said.
    pub fn pick_local<T>(&mut self, pick: impl FnOnce(u32) -> Option<T>) -> Option<T> {
        let place @ Position { line, column } = self.input.place?;
        let offset = self.source.offset(place).ok_or("the file has no such place");
        let local = offset.and_then(|offset| pick(offset).ok_or("no local is named there"));
        local.inspect_err(|fault| self.report.fail(&format!("{}:{line}:{column}: {fault}", self.source.path))).ok()
    }

    /// Says that the file cannot be worked on.
    pub fn fail(&mut self, message: &str) {
        self.report.fail(&format!("{}: {message}", self.source.path));
    }
}
