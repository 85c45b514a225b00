//! The current report, and the figures in the manual that come from it.

mod chart;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bench_corpus::bench_folder;

use crate::report::{Measurement, Report};
use crate::verdict::{judge, median};

/// A report of one build, which the tables and the chart ask for figures.
struct Figures<'a>(&'a Report);

/// A job, which is the last build's or else that of the peer after a space.
type Entry<'a> = &'a str;

impl Figures<'_> {
    fn get(&self, input: &str, entry: Entry<'_>) -> Result<&Measurement> {
        let ours = &self.0.builds.last().context("the report has no build")?.name;
        let (job, tool) = entry.split_once(' ').unwrap_or((entry, ours));
        self.0.measurement(input, job, tool)
    }

    /// The nanoseconds of each round. Entries with `+` between them are added up.
    fn samples(&self, input: &str, entries: Entry<'_>) -> Result<Vec<u64>> {
        let parts = entries.split('+').map(|entry| self.get(input, entry)).collect::<Result<Vec<_>>>()?;
        let rounds = parts.iter().map(|part| part.samples.len()).min().unwrap_or(0);
        Ok((0..rounds).map(|round| parts.iter().map(|part| part.samples[round]).sum()).collect())
    }

    fn time(&self, input: &str, entries: Entry<'_>) -> Result<f64> {
        Ok(median(&self.samples(input, entries)?) as f64)
    }

    /// In MB/s.
    fn speed(&self, input: &str, entry: Entry<'_>) -> Result<f64> {
        Ok(1e3 * self.0.input(input)?.bytes as f64 / self.time(input, entry)?)
    }

    /// The median of the rounds' ratios, since the machine's speed changes less within a round.
    fn ratio(&self, input: &str, slow: Entry<'_>, fast: Entry<'_>) -> Result<f64> {
        Ok(judge(&self.samples(input, fast)?, &self.samples(input, slow)?).ratio)
    }
}

fn current() -> PathBuf {
    bench_folder().join("report.json")
}

/// Each file that has figures, with what it should hold.
fn generated(report: &Report) -> Result<[(PathBuf, String); 2]> {
    let (figures, docs) = (Figures(report), bench_folder().join("../docs"));
    let page = docs.join("performance.md");
    let text = fill(&fs::read_to_string(&page)?, |name| tables::named(&figures, name))?;
    Ok([(page, text), (docs.join("speed.svg"), chart::render(&figures)?)])
}

/// Replaces what stands between each `<!-- generated: NAME -->` and the next `<!-- end -->`.
fn fill(page: &str, table: impl Fn(&str) -> Result<String>) -> Result<String> {
    const START: &str = "<!-- generated: ";
    const END: &str = "<!-- end -->";
    let mut parts = page.split(START);
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once(" -->").context("a comment is not closed")?;
        let (_, after) = rest.split_once(END).with_context(|| format!("the table {name} has no end"))?;
        filled += &format!("{START}{name} -->\n{}{END}{after}", table(name)?);
    }
    Ok(filled)
}

pub fn run(path: Option<&Path>) -> Result<()> {
    let report = Report::read(path.unwrap_or(&current()))?;
    ensure!(report.measurements.iter().all(|it| it.samples.len() >= 7), "a report needs seven rounds to be published");
    for (path, text) in generated(&report)? {
        fs::write(path, text)?;
    }
    report.write(&current())
}

#[test]
fn the_manual_has_the_figures_of_the_current_report() -> Result<()> {
    for (path, text) in generated(&Report::read(&current())?)? {
        assert!(fs::read_to_string(&path)? == text, "{} is out of date; run `publish`", path.display());
    }
    Ok(())
}
