//! Saved builds. Each is a folder with the command and the library's worker, and its sources are a tree in a git
//! repository of the store's own, so the checkout's history and index stay as they are.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bench_corpus::{bench_folder, run};

use crate::report::{self, BuildFacts, Diff};

pub const COMMAND: &str = "plaice";
pub const WORKER: &str = "plaice-worker";
const FACTS: &str = "build.json";

#[derive(Clone)]
pub struct Build {
    pub facts: BuildFacts,
    pub folder: PathBuf,
}

impl Build {
    /// Its time and name.
    pub fn id(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

pub struct Store {
    folder: PathBuf,
    checkout: PathBuf,
}

/// Builds a package in the release profile, and returns the folder of its programs.
pub fn compile(workspace: &Path, arguments: &[&str]) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--target-dir", "target", "--package"]).args(arguments).current_dir(workspace);
    ensure!(cargo.status()?.success(), "cannot build {}", arguments[0]);
    Ok(workspace.join("target/release"))
}

impl Store {
    pub fn new(folder: PathBuf, checkout: PathBuf) -> Self {
        Self { folder, checkout }
    }

    fn programs(&self) -> Result<[PathBuf; 2]> {
        std::thread::scope(|scope| {
            let command = scope.spawn(|| compile(&self.checkout, &["plaice-cli"]));
            let worker = compile(bench_folder(), &["bench-worker"])?;
            Ok([command.join().expect("it does not panic")?.join(COMMAND), worker.join(WORKER)])
        })
    }

    pub fn build_unsaved(&self) -> Result<Build> {
        self.fill(self.folder.join("unsaved"), "plaice", &self.snapshot()?, &self.programs()?)
    }

    pub fn save(&self, name: &str, keep: usize) -> Result<Build> {
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        ensure!(is_plain && !name.is_empty(), "a name can have letters, digits, `-`, `_` and `.`");
        self.add(name, keep, &self.snapshot()?, &self.programs()?)
    }

    fn add(&self, name: &str, keep: usize, source: &str, programs: &[PathBuf]) -> Result<Build> {
        let id = format!("{}-{name}", chrono::Utc::now().format("%Y%m%d-%H%M%S%.3f"));
        let build = self.fill(self.folder.join(&id), name, source, programs)?;
        run(self.git().args(["update-ref", &format!("refs/builds/{}", id.replace('.', "_")), source]))?;
        // From here on it is listed.
        fs::write(build.folder.join(FACTS), serde_json::to_string(&build.facts)?)?;
        for old in self.list()?.iter().rev().skip(keep) {
            fs::remove_dir_all(&old.folder)?;
            run(self.git().args(["update-ref", "-d", &format!("refs/builds/{}", old.id().replace('.', "_"))]))?;
        }
        run(self.git().args(["gc", "--auto", "--quiet"]))?;
        Ok(build)
    }

    fn fill(&self, folder: PathBuf, name: &str, source: &str, programs: &[PathBuf]) -> Result<Build> {
        fs::create_dir_all(&folder)?;
        for program in programs {
            fs::copy(program, folder.join(program.file_name().unwrap_or_default()))?;
        }
        let output = |program, arguments: &[&str]| {
            run(Command::new(program).args(arguments).current_dir(&self.checkout)).map(|text| text.trim().to_owned())
        };
        let facts = BuildFacts {
            name: name.into(),
            built: report::now(),
            commit: output("git", &["describe", "--always", "--dirty"]).ok(),
            source: source.into(),
            programs: report::fingerprint(programs.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?),
            compiler: output("rustc", &["--version"])?,
        };
        Ok(Build { facts, folder })
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.arg("--git-dir").arg(self.folder.join("sources.git")).arg("--work-tree=.").current_dir(&self.checkout);
        git
    }

    /// Stores all files that git does not ignore, committed or not, and returns the hash of that tree.
    fn snapshot(&self) -> Result<String> {
        run(Command::new("git").args(["init", "--quiet", "--bare"]).arg(self.folder.join("sources.git")))?;
        run(self.git().args(["add", "--all", "--", ".", ":!bench/report.json"]))?;
        Ok(run(self.git().arg("write-tree"))?.trim().into())
    }

    /// The oldest first.
    pub fn list(&self) -> Result<Vec<Build>> {
        let mut builds = Vec::new();
        for folder in fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if let Ok(facts) = fs::read_to_string(folder.join(FACTS)) {
                builds.push(Build { facts: serde_json::from_str(&facts)?, folder });
            }
        }
        builds.sort_by_key(Build::id);
        Ok(builds)
    }

    /// The latest with this name.
    pub fn find(&self, name: &str) -> Result<Build> {
        let found = self.list()?.into_iter().rfind(|build| build.facts.name == name || build.id() == name);
        found.with_context(|| format!("no build is named {name}; `list` shows them"))
    }

    /// The named builds, or else the last ones. Any that share a name get a number after it.
    pub fn pick(&self, names: &[String], last: usize) -> Result<Vec<Build>> {
        let mut builds = names.iter().map(|name| self.find(name)).collect::<Result<Vec<_>>>()?;
        if names.is_empty() {
            builds = self.list()?;
            builds.drain(..builds.len().saturating_sub(last));
        }
        let names: Vec<_> = builds.iter().map(|build| build.facts.name.clone()).collect();
        for (index, build) in builds.iter_mut().enumerate() {
            let earlier = names[..index].iter().filter(|&name| *name == build.facts.name).count();
            if earlier > 0 {
                build.facts.name += &format!(" ({})", earlier + 1);
            }
        }
        Ok(builds)
    }

    pub fn diff(&self, old: &Build, new: &Build) -> Result<String> {
        run(self.git().args(["diff-tree", "--patch", "--find-renames", &old.facts.source, &new.facts.source]))
    }

    /// From each build to each later one.
    pub fn diffs(&self, builds: &[Build]) -> Result<Vec<Diff>> {
        let pairs =
            builds.iter().enumerate().flat_map(|(index, old)| builds[index + 1..].iter().map(move |new| (old, new)));
        let diff = |(old, new): (&Build, &Build)| {
            Ok(Diff { old: old.facts.name.clone(), new: new.facts.name.clone(), patch: self.diff(old, new)? })
        };
        pairs.map(diff).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_builds_are_kept_with_their_sources() -> Result<()> {
        let (folder, checkout) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let (store, file) = (Store::new(folder.path().into(), checkout.path().into()), checkout.path().join("a.rs"));
        for (name, text) in [("gone", "0\n"), ("one", "1\n"), ("two", "2\n"), ("two", "2\n")] {
            fs::write(&file, text)?;
            store.add(name, 3, &store.snapshot()?, std::slice::from_ref(&file))?;
        }
        let builds = store.pick(&[], 5)?;
        assert_eq!(builds.iter().map(|build| &*build.facts.name).collect::<Vec<_>>(), ["one", "two", "two (2)"]);
        assert_eq!(store.pick(&[], 2)?[0].id(), builds[1].id());
        assert_eq!(store.find("two")?.id(), builds[2].id());
        assert!(store.find("gone").is_err());

        let diffs = store.diffs(&builds)?;
        assert!(diffs[1].patch.ends_with("-1\n+2\n") && diffs[2].patch.is_empty());
        assert_eq!(builds[1].facts.programs, builds[2].facts.programs);
        assert_ne!(builds[0].facts.programs, builds[1].facts.programs);
        Ok(())
    }
}
