//! A JVM that reads files on request, and times itself.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use plaice::clojure::edn::{self, Keyword};

/// Where Debian's `clojure` and `libtools-reader-clojure` put their jars.
const CLASS_PATH: &str = "/usr/share/java/clojure.jar:/usr/share/java/tools.reader.jar";

pub struct Jvm {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Jvm {
    pub fn start() -> Result<Self> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("clojure").join("speed.clj");
        let mut command = Command::new("java");
        command
            .args(["-Xms2g", "-XX:+UseParallelGC", "-Dfile.encoding=UTF-8", "-cp", CLASS_PATH, "clojure.main"])
            .arg(script);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot run java")?;
        Ok(Self { answers: BufReader::new(process.stdout.take().context("java has no output")?).lines(), process })
    }

    fn ask(&mut self, request: &str, group: &str, argument: &str) -> Result<u64> {
        writeln!(
            self.process.stdin.as_mut().context("java has no input")?,
            "{}",
            edn::to_string(&(Keyword(request), group, argument))?
        )?;
        Ok(self
            .answers
            .next()
            .context("the JVM has ended; are clojure and libtools-reader-clojure installed?")??
            .parse()?)
    }

    /// Adds a file to a group, and returns how many forms it has.
    pub fn add(&mut self, group: &str, path: &Path) -> Result<u64> {
        self.ask("add", group, &path.to_string_lossy())
    }

    pub fn time(&mut self, group: &str, reader: &str) -> Result<Duration> {
        self.ask("time", group, reader).map(Duration::from_nanos)
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
