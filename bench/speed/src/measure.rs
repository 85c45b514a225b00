//! Rounds, in each of which all tools take turns at all jobs of an input.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use globset::{GlobBuilder, GlobMatcher};

use crate::builds::Build;
use crate::inputs::{self, Input, Written};
use crate::jobs::{self, Job, PEERS, Peer};
use crate::machine::Machine;
use crate::report::{self, Comparison, JobFacts, Measurement, Report};
use crate::summary;
use crate::tools::{self, Footprint, Launch, Running};
use crate::verdict::{self, Change, Verdict};

/// A turn that is longer needs no warming up and no second turn.
const LONG_TURN: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub struct Settings {
    /// Globs such as 'js/*,rust/huge' [default: all for `run`, and each language's corpus for `compare`]
    #[arg(short, long)]
    inputs: Option<String>,

    /// Globs such as 'scan,parse,out-*'
    #[arg(short, long, default_value = "*")]
    jobs: String,

    /// The samples of each measurement
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..=1000))]
    rounds: u16,

    /// While a comparison is unclear, it gets more rounds up to so many
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(..=1000))]
    max_rounds: u16,

    /// The report. Its page is written beside it
    #[arg(short, long, default_value_os_t = bench_corpus::bench_folder().join("target/report.json"))]
    pub out: PathBuf,
}

/// For globs with commas between them.
fn matcher(globs: &str) -> Result<GlobMatcher> {
    Ok(GlobBuilder::new(&format!("{{{globs}}}")).empty_alternates(true).build()?.compile_matcher())
}

/// Those of an input's jobs that are wanted.
pub fn jobs_of(input: &Input, wanted: &str) -> Result<Vec<Job>> {
    let (suited, wanted, language) = (matcher(&input.jobs)?, matcher(wanted)?, inputs::language_of(&input.name));
    Ok(jobs::all()
        .filter(|job| job.is_in(language) && suited.is_match(job.name) && wanted.is_match(job.name))
        .collect())
}

fn peers_of(input: &str, job: &Job) -> impl Iterator<Item = &'static Peer> {
    let matches = |globs, name| matcher(globs).expect("the table has globs").is_match(name);
    PEERS.iter().filter(move |peer| matches(peer.jobs, job.name) && matches(peer.inputs, input))
}

pub fn run(builds: &[Build], has_peers: bool, settings: &Settings, default_inputs: &str) -> Result<Report> {
    let globs = settings.inputs.as_deref().unwrap_or(default_inputs);
    let (wanted, mut plan) = (matcher(globs)?, Vec::new());
    for input in inputs::all(globs.contains("llvm") || globs.contains(".ll") || wanted.is_match("llvm/any.ll"))? {
        let jobs = jobs_of(&input, &settings.jobs)?;
        if wanted.is_match(&input.name) && !jobs.is_empty() {
            plan.push((input, jobs));
        }
    }
    ensure!(!plan.is_empty(), "no input has such a job; `jobs` lists them");

    let peers = plan.iter().flat_map(|(input, jobs)| jobs.iter().flat_map(|job| peers_of(&input.name, job)));
    let used = jobs::all().filter(|job| plan.iter().flat_map(|(_, jobs)| jobs).any(|planned| planned.name == job.name));
    let mut report = Report {
        date: report::now(),
        machine: Machine::this()?,
        builds: builds.iter().map(|build| build.facts.clone()).collect(),
        peers: if has_peers { tools::prepare(peers)? } else { BTreeMap::new() },
        jobs: used
            .map(|job| JobFacts { name: job.name.into(), about: job.about(), is_stage: job.is_stage() })
            .collect(),
        inputs: Vec::new(),
        measurements: Vec::new(),
        comparisons: Vec::new(),
        diffs: Vec::new(),
    };
    for (index, (input, jobs)) in plan.iter().enumerate() {
        let written = input.write().with_context(|| format!("cannot make {}", input.name))?;
        // Another corpus may have no minified file, for one.
        if written.facts.files == 0 {
            continue;
        }
        let mut races =
            jobs.iter().map(|job| Race::new(*job, &written, builds, has_peers)).collect::<Result<Vec<_>>>()?;
        for round in 0..settings.rounds.max(settings.max_rounds) {
            for race in races.iter_mut().filter(|race| round < settings.rounds || race.is_unclear()) {
                race.run_round(round.into()).with_context(|| format!("in {} of {}", race.job.name, input.name))?;
            }
        }
        races.into_iter().try_for_each(|race| race.finish(&input.name, &mut report))?;
        report.inputs.push(written.facts);
        // A later failure then loses nothing.
        report.write(&settings.out)?;
        summary::print(&format!("\n{}/{} {}", index + 1, plan.len(), summary::last_input(&report)));
    }
    Ok(report)
}

/// All tools at one job on one input.
struct Race {
    job: Job,
    /// The builds come first, in their order.
    entrants: Vec<Entrant>,
}

struct Entrant {
    name: String,
    is_build: bool,
    launch: Launch,
    running: Option<Running>,
    samples: Vec<u64>,
    footprint: Footprint,
}

impl Race {
    fn new(job: Job, input: &Written, builds: &[Build], has_peers: bool) -> Result<Self> {
        let entrant = |name: &str, is_build, launch| {
            let (running, samples, footprint) = Default::default();
            Entrant { name: name.into(), is_build, launch, running, samples, footprint }
        };
        let mut entrants = Vec::new();
        for build in builds {
            entrants.push(entrant(&build.facts.name, true, Launch::of_build(build, &job, input)?));
        }
        for peer in peers_of(&input.facts.name, &job).filter(|_| has_peers) {
            let launch = Launch::of_peer(peer, &job, input, &entrants[builds.len() - 1].launch)?;
            entrants.push(entrant(peer.name, false, launch));
        }
        Ok(Self { job, entrants })
    }

    /// Each worker is a new process, so that no lucky layout of memory lasts. After a turn to warm up, the tools go in one
    /// order and then in the reverse, so that a drift of the machine's speed falls on all alike.
    fn run_round(&mut self, round: usize) -> Result<()> {
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.running.is_none()) {
            entrant.running = entrant.launch.start()?;
        }
        // An older build may not have the job.
        self.entrants.retain(|entrant| entrant.running.is_some());
        let count = self.entrants.len();
        let order = || (0..count).map(|index| (index + round) % count);
        let mut turns = vec![Vec::new(); count];
        for index in order().chain(order()).chain(order().rev()) {
            let (running, turns) = (self.entrants[index].running.as_mut(), &mut turns[index]);
            if let Some(running) = running.filter(|_| turns.first().is_none_or(|&first| first < LONG_TURN)) {
                turns.push(running.take_turn()?);
            }
        }
        for (entrant, turns) in self.entrants.iter_mut().zip(turns) {
            let counted = &turns[usize::from(turns.len() > 1)..];
            entrant.samples.push((counted.iter().sum::<Duration>() / counted.len() as u32).as_nanos() as u64);
            if let Some(running) = entrant.running.as_mut().filter(|_| round == 0) {
                entrant.footprint = running.footprint()?;
            }
            entrant.running.take_if(|_| !entrant.launch.is_resident());
        }
        Ok(())
    }

    /// Each build against the one before.
    fn changes(&self) -> impl Iterator<Item = (&Entrant, &Entrant, Change)> {
        let pairs = self.entrants.windows(2).filter(|pair| pair[1].is_build);
        pairs.map(|pair| (&pair[0], &pair[1], verdict::judge(&pair[0].samples, &pair[1].samples)))
    }

    fn is_unclear(&self) -> bool {
        self.changes().any(|(.., change)| change.verdict == Verdict::Unclear)
    }

    fn finish(self, input: &str, report: &mut Report) -> Result<()> {
        let job = self.job.name;
        let results: Vec<_> = self.entrants.iter().filter_map(|entrant| entrant.footprint.facts.results).collect();
        ensure!(
            results.iter().all(|&count| count == results[0]),
            "in {job} of {input}, the tools find {results:?} results"
        );
        report.comparisons.extend(self.changes().map(|(old, new, change)| Comparison {
            input: input.into(),
            job: job.into(),
            old: old.name.clone(),
            new: new.name.clone(),
            change,
        }));
        for Entrant { name: tool, samples, footprint, .. } in self.entrants {
            let (Footprint { peak_bytes, output_bytes, facts }, median) = (footprint, verdict::median(&samples));
            let (input, job) = (input.into(), job.into());
            report.measurements.push(Measurement {
                input,
                job,
                tool,
                samples,
                median,
                peak_bytes,
                output_bytes,
                facts,
            });
        }
        Ok(())
    }
}
