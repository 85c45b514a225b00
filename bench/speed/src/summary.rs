//! What the benchmark prints.

use std::fmt::Write;

use anyhow::Result;

use crate::builds::Build;
use crate::report::{Measurement, Report};
use crate::verdict::{Verdict, judge};
use crate::{inputs, jobs, measure};

pub fn builds(builds: &[Build]) -> String {
    let line = |build: &Build| {
        let commit = build.facts.commit.as_deref().unwrap_or_default();
        format!("{:40} source {:.12}  {commit}\n", build.id(), build.facts.source)
    };
    builds.iter().map(line).collect()
}

pub fn catalogue() -> Result<String> {
    let mut text: String = jobs::all().map(|job| format!("{:20} {}\n", job.name, job.about())).collect();
    for input in inputs::all(false)? {
        let jobs: Vec<_> = measure::jobs_of(&input, "*")?.iter().map(|job| job.name).collect();
        write!(text, "\n{}: {}", input.name, jobs.join(" "))?;
    }
    Ok(text + "\nllvm/FILE.ll: cmd-ssa\n")
}

/// With three digits or so.
pub fn number(value: f64) -> String {
    format!("{value:.*}", [10.0, 100.0].iter().filter(|&&limit| value < 0.9995 * limit).count())
}

pub fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| nanoseconds >= size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", number(nanoseconds / size))
}

/// The reader may have seen enough, and closed the pipe.
pub fn print(text: &str) {
    _ = std::io::Write::write_all(&mut std::io::stdout(), text.as_bytes());
}

pub fn last_input(report: &Report) -> String {
    let Some(input) = report.inputs.last() else { return String::new() };
    let mut text = format!("{}: {} files, {} MB\n", input.name, input.files, number(input.bytes as f64 / 1e6));
    for it in report.measurements.iter().filter(|it| it.input == input.name) {
        let (time, peak) = (duration(it.median as f64), it.peak_bytes as f64 / 1e6);
        let (speed, remark) = (number(1e3 * input.bytes as f64 / it.median as f64), remark(report, it));
        let line = format!("  {:20} {:16} {time:>9} {speed:>7} MB/s {peak:>7.1} MB  {remark}", it.job, it.tool);
        _ = writeln!(text, "{}", line.trim_end());
    }
    text
}

pub fn verdicts(report: &Report) -> String {
    let count = |verdict| report.comparisons.iter().filter(|it| it.change.verdict == verdict).count();
    let [slower, faster, same, unclear] =
        [Verdict::Slower, Verdict::Faster, Verdict::Same, Verdict::Unclear].map(count);
    format!("{slower} slower, {faster} faster, {same} the same, {unclear} unclear\n")
}

/// A build against the one before, or a peer against the last build.
fn remark(report: &Report, it: &Measurement) -> String {
    let comparison = report
        .comparisons
        .iter()
        .find(|other| (&other.input, &other.job, &other.new) == (&it.input, &it.job, &it.tool));
    if let Some(change) = comparison.map(|comparison| comparison.change) {
        let [ratio, low, high] = [change.ratio, change.low, change.high].map(|ratio| 100.0 * (ratio - 1.0));
        let verdict = match change.verdict {
            Verdict::Slower => "SLOWER",
            Verdict::Faster => "faster",
            Verdict::Same => "the same",
            Verdict::Unclear => "unclear",
        };
        return format!("{verdict}: {ratio:+.1}% ({low:+.1} to {high:+.1}, {} rounds)", it.samples.len());
    }
    let ours = report.builds.last().and_then(|build| report.measurement(&it.input, &it.job, &build.name).ok());
    let ours = ours.filter(|_| report.peers.contains_key(&it.tool));
    ours.map_or(String::new(), |ours| format!("{} times as long", number(judge(&ours.samples, &it.samples).ratio)))
}
