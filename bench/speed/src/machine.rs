//! What Linux says of the machine and of a process.

use std::fs;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::report::fingerprint;

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub processor: String,
    pub cores: usize,
    /// Its widest vector instructions.
    pub vectors: String,
    pub memory_bytes: u64,
    pub system: String,
    /// Of those, and of all the processor's features.
    pub fingerprint: String,
}

/// From a file with a `name: value` on each line.
fn field(path: &str, name: &str) -> Result<String> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
    let found = text.lines().filter_map(|line| line.split_once(':')).find(|(key, _)| key.trim() == name);
    Ok(found.with_context(|| format!("{path} has no {name}"))?.1.trim().into())
}

fn bytes(path: &str, name: &str) -> Result<u64> {
    Ok(field(path, name)?.trim_end_matches(" kB").parse::<u64>()? << 10)
}

impl Machine {
    pub fn this() -> Result<Self> {
        let cpu = |name| field("/proc/cpuinfo", name).unwrap_or_default();
        let processor = format!("{} (family {}, model {})", cpu("model name"), cpu("cpu family"), cpu("model"));
        let features = cpu("flags") + &cpu("Features");
        let widths = [("avx512bw", "AVX-512"), ("avx2", "AVX2"), ("sse4_2", "SSE4.2"), ("asimd", "NEON")];
        let vectors = widths.into_iter().find(|(flag, _)| features.contains(flag)).map_or("none", |it| it.1).into();
        let (cores, memory_bytes) = (std::thread::available_parallelism()?.get(), bytes("/proc/meminfo", "MemTotal")?);
        let release = fs::read_to_string("/proc/sys/kernel/osrelease")?;
        let system = format!("Linux {}", release.split(['-', '+', '\n']).next().unwrap_or_default());
        let fingerprint = fingerprint([&processor, &features, &release, &format!("{cores} {memory_bytes}")]);
        Ok(Self { processor, cores, vectors, memory_bytes, system, fingerprint })
    }
}

/// Watches how far the resident memory of a process rises.
pub struct Gauge {
    status: String,
    start: u64,
}

impl Gauge {
    pub fn start(process: u32) -> Result<Self> {
        const RESET_PEAK: &str = "5";
        fs::write(format!("/proc/{process}/clear_refs"), RESET_PEAK)?;
        let status = format!("/proc/{process}/status");
        Ok(Self { start: bytes(&status, "VmRSS")?, status })
    }

    pub fn rise(&self) -> Result<u64> {
        Ok(bytes(&self.status, "VmHWM")?.saturating_sub(self.start))
    }
}
