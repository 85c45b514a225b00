//! All that a run has found, as it is kept in JSON.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use bench_worker::Facts;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::machine::Machine;
use crate::verdict::Change;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub date: String,
    pub machine: Machine,
    pub builds: Vec<BuildFacts>,
    /// Their names and versions.
    pub peers: BTreeMap<String, String>,
    pub inputs: Vec<InputFacts>,
    pub jobs: Vec<JobFacts>,
    pub measurements: Vec<Measurement>,
    pub comparisons: Vec<Comparison>,
    pub diffs: Vec<Diff>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BuildFacts {
    pub name: String,
    pub built: String,
    pub commit: Option<String>,
    /// The git hash of the tree of all its files.
    pub source: String,
    /// The fingerprint of what was compiled.
    pub programs: String,
    pub compiler: String,
}

#[derive(Serialize, Deserialize)]
pub struct InputFacts {
    pub name: String,
    /// The name of the same shape at all sizes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<String>,
    pub files: usize,
    pub bytes: usize,
    pub fingerprint: String,
}

#[derive(Serialize, Deserialize)]
pub struct JobFacts {
    pub name: String,
    pub about: String,
    /// It is one step of other jobs, timed alone.
    pub is_stage: bool,
}

/// One tool at one job on one input.
#[derive(Serialize, Deserialize)]
pub struct Measurement {
    pub input: String,
    pub job: String,
    /// A build or a peer.
    pub tool: String,
    /// In nanoseconds, one for each round.
    pub samples: Vec<u64>,
    pub median: u64,
    /// Resident memory: all of a command's, and of a worker's what the job adds to the loaded input.
    pub peak_bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_bytes: Option<u64>,
    #[serde(flatten)]
    pub facts: Facts,
}

#[derive(Serialize, Deserialize)]
pub struct Comparison {
    pub input: String,
    pub job: String,
    pub old: String,
    pub new: String,
    #[serde(flatten)]
    pub change: Change,
}

#[derive(Serialize, Deserialize)]
pub struct Diff {
    pub old: String,
    pub new: String,
    pub patch: String,
}

impl Report {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        fs::write(path, serde_json::to_string(self)? + "\n").with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn input(&self, name: &str) -> Result<&InputFacts> {
        self.inputs.iter().find(|input| input.name == name).with_context(|| format!("the report has no input {name}"))
    }

    pub fn measurement(&self, input: &str, job: &str, tool: &str) -> Result<&Measurement> {
        let found = self.measurements.iter().find(|it| it.input == input && it.job == job && it.tool == tool);
        found.with_context(|| format!("the report has no {job} of {input} by {tool}"))
    }
}

pub fn now() -> String {
    chrono::Utc::now().format("%Y-%m-%d %H:%M UTC").to_string()
}

/// The start of a SHA-256 hash.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let hash = parts.into_iter().fold(Sha256::new(), |hash, part| {
        hash.chain_update((part.as_ref().len() as u64).to_le_bytes()).chain_update(part)
    });
    hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
