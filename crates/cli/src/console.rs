//! Standard output, standard error and the progress line, and the exit status that follows from what was printed.

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use plaice::{Diagnostic, ManifestError, Severity};

use crate::render::{Plain, put};

/// The exit status. A later variant wins over an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Clean = 0,
    InputHasErrors = 1,
    Failed = 2,
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub files: u64,
    pub bytes: u64,
    pub errors: u64,
    pub warnings: u64,
    /// Paths that could not be worked on.
    pub failures: u64,
}

/// What there is to print for one file.
#[derive(Default)]
pub struct Report {
    pub out: Vec<u8>,
    pub err: Vec<u8>,
    pub totals: Totals,
    pub manifest_error: Option<ManifestError>,
}

impl Report {
    pub fn count(&mut self, diagnostics: &[Diagnostic]) {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error).count() as u64;
        self.totals.errors += errors;
        self.totals.warnings += diagnostics.len() as u64 - errors;
    }

    pub fn fail(&mut self, message: &str) {
        put!(&mut self.err, "plaice: ", Plain(message), "\n");
        self.totals.failures += 1;
    }

    pub fn size(&self) -> usize {
        size_of::<Self>() + self.out.capacity() + self.err.capacity()
    }
}

/// A run that takes longer shows its progress, if standard error is a terminal.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Console {
    out: BufWriter<Stdout>,
    is_interactive: bool,
    /// What goes between the output of two files, once there has been any.
    separator: &'static str,
    /// Whether there has been output, and whether the current file has had some.
    has_printed: bool,
    is_within_file: bool,
    write_error: Option<io::Error>,
    /// When the progress line is next drawn, and how wide it is on the screen now.
    progress_due: Option<Instant>,
    progress_width: usize,
    bad_manifests: HashSet<PathBuf>,
    pub totals: Totals,
}

impl Console {
    pub fn new(separator: &'static str) -> Self {
        Self {
            out: BufWriter::with_capacity(64 << 10, io::stdout()),
            is_interactive: io::stdout().is_terminal(),
            separator,
            has_printed: false,
            is_within_file: false,
            write_error: None,
            progress_due: io::stderr().is_terminal().then(|| Instant::now() + PROGRESS_DELAY),
            progress_width: 0,
            bad_manifests: HashSet::new(),
            totals: Totals::default(),
        }
    }

    /// Says what is wrong with the arguments, and gives the exit status for that.
    pub fn refuse(message: &str) -> Status {
        let mut console = Self::new("");
        console.fail(message);
        console.finish()
    }

    /// For a command that reads no file.
    pub fn only_print(bytes: &[u8]) -> Status {
        let mut console = Self::new("");
        console.write(bytes);
        console.close()
    }

    pub fn fail(&mut self, message: &str) {
        let mut report = Report::default();
        report.fail(message);
        self.print(&mut report);
    }

    /// Whether standard output can still be written to.
    pub fn is_open(&self) -> bool {
        self.write_error.is_none()
    }

    /// Prints some of the current file's output, and empties the buffer.
    pub fn print_output(&mut self, out: &mut Vec<u8>) {
        if !out.is_empty() {
            if std::mem::replace(&mut self.has_printed, true) && !self.is_within_file {
                self.write(self.separator.as_bytes());
            }
            self.write(out);
            self.is_within_file = true;
            out.clear();
        }
    }

    /// Prints the rest of a file's report, and empties it.
    pub fn print(&mut self, report: &mut Report) {
        self.print_part(report);
        self.is_within_file = false;
        self.show_progress();
    }

    /// The same, where more can follow.
    pub fn print_part(&mut self, report: &mut Report) {
        if let Some(error) = report.manifest_error.take().filter(|error| self.bad_manifests.insert(error.path.clone()))
        {
            let mut line = Vec::new();
            put!(&mut line, "plaice: ", Plain(&error.to_string()), "; its files are read with default settings\n");
            self.write_err(&line);
        }
        self.print_output(&mut report.out);
        if !report.err.is_empty() {
            self.write_err(&report.err);
        }
        let Totals { files, bytes, errors, warnings, failures } = std::mem::take(&mut report.totals);
        self.totals.files += files;
        self.totals.bytes += bytes;
        self.totals.errors += errors;
        self.totals.warnings += warnings;
        self.totals.failures += failures;
        report.err.clear();
    }

    pub fn write(&mut self, bytes: &[u8]) {
        if self.is_interactive {
            self.erase_progress();
        }
        if self.is_open() {
            self.write_error = self.out.write_all(bytes).err();
        }
        if self.is_interactive {
            self.flush();
        }
    }

    /// Prints a last remark on standard error, after all output.
    pub fn note(&mut self, line: &str) {
        self.write_err(format!("{line}\n").as_bytes());
    }

    /// Flushes the output and gives the exit status.
    pub fn finish(mut self) -> Status {
        if self.totals.files + self.totals.failures == 0 {
            self.note("plaice: found no file in a supported language");
        }
        self.close()
    }

    fn close(mut self) -> Status {
        self.erase_progress();
        self.flush();
        if let Some(error) = self.write_error.take_if(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            let _ = writeln!(io::stderr(), "plaice: cannot write the output: {error}");
            return Status::Failed;
        }
        match self.totals {
            Totals { failures: 1.., .. } => Status::Failed,
            Totals { errors: 1.., .. } => Status::InputHasErrors,
            _ => Status::Clean,
        }
    }

    pub fn flush(&mut self) {
        if self.is_open() {
            self.write_error = self.out.flush().err();
        }
    }

    /// Nothing more is said once the output has closed. If standard error fails, there is nowhere left to say so.
    fn write_err(&mut self, bytes: &[u8]) {
        self.flush();
        if self.is_open() {
            self.erase_progress();
            _ = io::stderr().write_all(bytes);
        }
    }

    fn show_progress(&mut self) {
        if self.progress_due.is_some_and(|due| due <= Instant::now()) {
            let line = format!("{} files\r", self.totals.files);
            _ = io::stderr().write_all(line.as_bytes());
            (self.progress_due, self.progress_width) = (Some(Instant::now() + PROGRESS_INTERVAL), line.len());
        }
    }

    fn erase_progress(&mut self) {
        if let width @ 1.. = std::mem::take(&mut self.progress_width) {
            _ = write!(io::stderr(), "{:width$}\r", "");
        }
    }
}
