//! The tables of `docs/performance.md`.

use anyhow::{Context, Result, bail};

use super::{Entry, Figures};
use crate::summary::{duration, number};

type Row = Result<Vec<String>>;

/// The first column is of labels, and the others are of numbers.
fn table(headings: &str, rows: impl IntoIterator<Item = Row>) -> Result<String> {
    let mut text = format!("| {headings} |\n|---|{}\n", "--:|".repeat(headings.matches('|').count()));
    for row in rows {
        text += &format!("| {} |\n", row?.join(" | "));
    }
    Ok(text)
}

fn row(label: &str, cells: impl IntoIterator<Item = Result<f64>>) -> Row {
    [Ok(label.into())].into_iter().chain(cells.into_iter().map(|cell| cell.map(number))).collect()
}

/// The same, where a figure that the report lacks leaves its cell empty.
fn sparse_row(label: &str, cells: impl IntoIterator<Item = Result<String>>) -> Row {
    Ok([label.into()].into_iter().chain(cells.into_iter().map(Result::unwrap_or_default)).collect())
}

const SOURCES: [(&str, &str); 3] = [("rust", "Rust"), ("js", "JavaScript"), ("clojure", "Clojure")];

pub fn named(figures: &Figures<'_>, name: &str) -> Result<String> {
    match name.split_once(' ').unwrap_or((name, "")) {
        ("setting", _) => figures.setting(),
        ("inputs", _) => figures.inputs(),
        ("rust", _) => figures.versus(&[
            ("Parsing, against ra_ap_syntax", "rust/all", "parse", "parse ra_ap_syntax"),
            ("Parsing, against syn", "rust/all", "parse", "parse syn"),
            ("Parsing, against tree-sitter", "rust/all", "parse", "parse tree-sitter"),
            ("Parsing and resolving, against ra_ap_syntax's parsing", "rust/all", "analyze", "parse ra_ap_syntax"),
            ("Resolution, against the baseline", "rust/all", "resolve", "resolve baseline"),
            ("Scope building and resolution, against the baseline", "rust/all", "scopes+resolve", "resolve baseline"),
            ("Finding all calls in `rust/huge`, against syn's visitor", "rust/huge", "find-calls", "find-calls syn"),
            ("Walking all of that tree, against syn's visitor", "rust/huge", "walk", "walk syn"),
        ]),
        ("js", _) => figures.javascript(),
        ("clojure", _) => figures.versus(&[
            ("Checked tree, against `read`", "clojure/all", "parse", "values read"),
            ("Tree and locals, against `read`", "clojure/all", "analyze", "values read"),
            ("Values, against `read`", "clojure/all", "values", "values read"),
            ("Values, against tools.reader", "clojure/all", "values", "values tools.reader"),
            ("Values with locations, against `read`", "clojure/all", "located", "values read"),
            ("The same, against `read` with locations", "clojure/all", "located", "located read"),
            ("Checked tree of `edn/huge`, against clojure-reader", "edn/huge", "parse", "values clojure-reader"),
            ("Values, against clojure-reader", "edn/huge", "values", "values clojure-reader"),
            ("serde into structs, against clojure-reader", "edn/untagged", "deserialize", "deserialize clojure-reader"),
            ("serde from structs, against clojure-reader", "edn/untagged", "serialize", "serialize clojure-reader"),
            ("JSON as values, against serde_json", "json/lines", "values", "values serde_json"),
        ]),
        ("ir", _) => figures.ir(),
        ("build", _) => figures.processes("esbuild", "cmd-build", ["js/huge", "js/tiny"]),
        ("ir-library", _) => figures.versus(&[
            ("From text to verified SSA on `ir/loops`, against opt's run", "ir/loops", "promote", "cmd-ssa opt"),
            ("The same on `ir/slots`", "ir/slots", "promote", "cmd-ssa opt"),
        ]),
        ("stages", _) => figures.stages(),
        ("memory", _) => figures.memory(),
        ("command", _) => figures.command(),
        ("json", _) => figures.json(),
        ("streams", _) => figures.streams(),
        ("growth", _) => figures.growth(),
        ("interfaces", language) => figures.interfaces(language),
        _ => bail!("there is no table named {name}"),
    }
}

impl Figures<'_> {
    fn setting(&self) -> Result<String> {
        let (report, machine) = (self.0, &self.0.machine);
        let build = report.builds.last().context("the report has no build")?;
        let peers = report.peers.iter().filter(|(_, version)| !version.is_empty());
        Ok(format!(
            "| | |\n|---|---|\n| Machine | {}, {} cores, {}, {} |\n| Build | {}, with the release profile |\n| Peers | {} |\n",
            machine.processor,
            machine.cores,
            machine.vectors,
            machine.system,
            build.compiler,
            peers.map(|(name, version)| format!("{name} {version}")).collect::<Vec<_>>().join(", "),
        ))
    }

    fn inputs(&self) -> Result<String> {
        let rows = ["all", "small", "huge", "errors", "minified", "typescript", "lines"].map(|name| {
            let cell = |language| {
                let input = self.0.input(&format!("{language}/{name}"))?;
                let files = if input.files > 1 { format!(" in {}", input.files) } else { String::new() };
                Ok(number(input.bytes as f64 / 1e6) + &files)
            };
            sparse_row(&format!("`{name}`"), ["rust", "js", "clojure", "edn", "ir", "llvm"].map(cell))
        });
        table("MB, in so many files | `rust` | `js` | `clojure` | `edn` | `ir` | `llvm`", rows)
    }

    fn versus(&self, rows: &[(&str, &str, Entry<'_>, Entry<'_>)]) -> Result<String> {
        let rows = rows.iter().map(|&(label, input, ours, theirs)| {
            row(label, [self.speed(input, theirs), self.ratio(input, theirs, ours)])
        });
        table("Job | The peer, MB/s | Plaice, times as fast", rows)
    }

    fn javascript(&self) -> Result<String> {
        let rows = ["all", "huge", "minified", "typescript", "small", "tiny"].map(|name| {
            let ratio = |job| self.ratio(&format!("js/{name}"), &format!("{job} oxc"), job).map(number);
            sparse_row(&format!("`js/{name}`"), ["parse", "analyze", "estree", "find-calls", "walk"].map(ratio))
        });
        table("Times as fast as oxc | Parsing | With scopes | With ESTree JSON | Finding all calls | Walking all", rows)
    }

    fn ir(&self) -> Result<String> {
        let is_raced = |input: &&str| self.get(input, "cmd-ssa opt").is_ok();
        self.processes("opt", "cmd-ssa", self.0.inputs.iter().map(|input| &*input.name).filter(is_raced))
    }

    fn processes<'i>(&self, peer: &str, job: &str, inputs: impl IntoIterator<Item = &'i str>) -> Result<String> {
        let theirs = &format!("{job} {peer}");
        let rows = inputs.into_iter().map(|input| {
            let peak = |entry| Ok(self.get(input, entry)?.peak_bytes as f64 / 1e6);
            let milliseconds = self.time(input, theirs).map(|time| time / 1e6);
            row(&format!("`{input}`"), [milliseconds, self.ratio(input, theirs, job), peak(theirs), peak(job)])
        });
        table(&format!("Input | {peer}, ms | Plaice, times as fast | {peer}, peak MB | Plaice, peak MB"), rows)
    }

    fn stages(&self) -> Result<String> {
        let inputs = ["rust/all", "js/all", "clojure/all", "ir/huge", "llvm/all"];
        let jobs =
            "scan parse parse-anew scopes resolve analyze lint instructions assignment promotion verification print";
        let rows = jobs.split(' ').map(|job| {
            let about = &self.0.jobs.iter().find(|it| it.name == job).context("a stage is missing")?.about;
            sparse_row(&format!("`{job}`: {about}"), inputs.map(|input| self.speed(input, job).map(number)))
        });
        table(&format!("MB/s | `{}`", inputs.join("` | `")), rows)
    }

    fn memory(&self) -> Result<String> {
        let tools = [("rust", ""), ("rust", " ra_ap_syntax"), ("rust", " syn"), ("rust", " tree-sitter")];
        let rows = tools.into_iter().chain([("js", ""), ("js", " oxc"), ("clojure", "")]).map(|(language, peer)| {
            let input = format!("{language}/all");
            let facts = |job| self.get(&input, &format!("{job}{peer}")).map(|it| it.facts);
            let held =
                |job| Ok(number(facts(job)?.held_bytes.context("none")? as f64 / self.0.input(&input)?.bytes as f64));
            let rejected = facts("parse")?.rejected.context("none").map(|count| count.to_string());
            sparse_row(
                &format!("`{input}`,{}", if peer.is_empty() { " Plaice" } else { peer }),
                [held("parse"), held("analyze"), rejected],
            )
        });
        table("Bytes held for each source byte | Trees | With scopes | Files rejected", rows)
    }

    fn command(&self) -> Result<String> {
        let each = |label, name, figure: &dyn Fn(&str) -> Result<f64>| {
            row(label, SOURCES.map(|(language, _)| figure(&format!("{language}/{name}"))))
        };
        let peak = |input: &str| Ok(self.get(input, "cmd-check")?.peak_bytes as f64 / 1e6);
        let with_listing = |input: &str| self.ratio(input, "cmd-check", "diagnose+read-files+list-files");
        let rows = [
            each("`tiny`: time over an empty Rust program's", "tiny", &|it| {
                self.ratio(it, "cmd-check", "cmd-check empty program")
            }),
            each("`all`: ms on one thread", "all", &|it| Ok(self.time(it, "cmd-check")? / 1e6)),
            each("That over the library's work plus reading the files", "all", &|it| {
                self.ratio(it, "cmd-check", "diagnose+read-files")
            }),
            each("The same, if reading includes listing the folders", "all", &with_listing),
            each("That for `small`", "small", &with_listing),
            each("`all`: speed of two threads over one", "all", &|it| {
                self.ratio(it, "cmd-check", "cmd-check-2-threads")
            }),
            each("The same in the library", "all", &|it| self.ratio(it, "diagnose", "diagnose-2-threads")),
            each("`all`: peak MB", "all", &peak),
            each("`small`: peak MB", "small", &peak),
            each("`tiny`: peak MB", "tiny", &peak),
        ];
        table(&format!("`plaice check` | {}", SOURCES.map(|(_, name)| name).join(" | ")), rows)
    }

    fn json(&self) -> Result<String> {
        let raced = self.0.measurements.iter().filter(|it| it.tool == "serde_json" && it.job.starts_with("out-"));
        let rows = raced.map(|theirs| {
            let ours = self.get(&theirs.input, &theirs.job)?;
            let speed = 1e3 * ours.output_bytes.context("no output")? as f64 / ours.median as f64;
            row(
                &format!("`{}` of `{}`", ours.job, ours.input),
                [Ok(speed), self.ratio(&ours.input, &format!("{} serde_json", ours.job), &ours.job)],
            )
        });
        table("Output | MB/s written | Times as fast as serde_json", rows)
    }

    fn streams(&self) -> Result<String> {
        let trees = ["rust/all", "js/all", "js/huge", "js/small", "clojure/all", "ir/functions", "ir/huge"];
        let trees = trees.map(|input| (input, "", "parse", "items"));
        let values = ["clojure/all", "edn/lines"].map(|input| (input, ", as values", "values", "value-items"));
        let rows = trees.into_iter().chain(values).map(|(input, remark, whole, items)| {
            let share = |job| Ok(format!("{:.0}%", 100.0 * self.ratio(input, whole, job)?));
            let kept = if remark.is_empty() { share("stream") } else { Ok(String::new()) };
            sparse_row(&format!("`{input}`{remark}"), [kept, share(items)])
        });
        table("Share of the whole-buffer speed | Kept whole | Item by item", rows)
    }

    fn growth(&self) -> Result<String> {
        let mut rows = Vec::new();
        for sizes in self.0.inputs.chunk_by(|a, b| a.series == b.series) {
            let (Some(series), [.., middle, large]) = (&sizes[0].series, sizes) else { continue };
            let job = &self.0.measurements.iter().find(|it| it.input == large.name).context("it has no job")?.job;
            let [before, time] = [self.time(&middle.name, job)?, self.time(&large.name, job)?];
            let count = large.name.rsplit('-').next().unwrap_or_default();
            rows.push(Ok(vec![format!("`{series}`, `{job}`"), count.into(), duration(time), number(time / before)]));
        }
        table("Input and job | Size | Time | Over that of a tenth of the size", rows)
    }

    /// Each feature through each interface.
    fn interfaces(&self, language: &str) -> Result<String> {
        let tiny = format!("{language}/tiny");
        let jobs = self.0.jobs.iter().filter(|job| self.get(&tiny, &job.name).is_ok());
        let rows = jobs.map(|job| {
            let speed = |name| self.speed(&format!("{language}/{name}"), &job.name).map(number);
            let label = if job.name.starts_with("cmd-") {
                job.about.replace(" -j1", "")
            } else {
                format!("`{}`: {}", job.name, job.about)
            };
            sparse_row(
                &label,
                [self.time(&tiny, &job.name).map(duration), speed("small"), speed("huge"), speed("errors")],
            )
        });
        table("Job | `tiny` | `small`, MB/s | `huge`, MB/s | `errors`, MB/s", rows)
    }
}
