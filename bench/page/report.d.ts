// What the page reads of a report. `speed/src/report.rs` has the meanings.

interface Measurement {
  input: string;
  job: string;
  tool: string;
  samples: number[];
  median: number;
  peak_bytes: number;
}

interface BenchmarkReport {
  date: string;
  machine: { processor: string; cores: number; vectors: string; system: string; fingerprint: string };
  builds: { name: string; built: string; commit: string | null; source: string; programs: string; compiler: string }[];
  peers: Record<string, string>;
  inputs: { name: string; series?: string; files: number; bytes: number; fingerprint: string }[];
  jobs: { name: string; about: string; is_stage: boolean }[];
  measurements: Measurement[];
  comparisons: { input: string; job: string; old: string; new: string; ratio: number; low: number; high: number; verdict: string }[];
  diffs: { old: string; new: string; patch: string }[];
}
