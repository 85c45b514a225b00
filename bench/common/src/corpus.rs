//! Real code to measure and test on.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use plaice::rust::Edition;
use plaice::{Dialect, Lang, Projects};

pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub edition: Edition,
}

/// The folder that `PLAICE_CORPUS` names, or else the pinned crates of `crates.txt`, which are fetched once.
pub fn folder() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os("PLAICE_CORPUS") {
        return Ok(folder.into());
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target").join("corpus/rust");
    fs::create_dir_all(&folder)?;
    for (name, version) in include_str!("../../crates.txt").lines().filter_map(|line| line.split_once(' ')) {
        if !folder.join(format!("{name}-{version}")).exists() {
            fetch(name, version, &folder).with_context(|| format!("cannot fetch {name} {version}"))?;
        }
    }
    Ok(folder)
}

/// Lets cargo download a crate, and unpacks it without its fuzzing and crash inputs.
fn fetch(name: &str, version: &str, into: &Path) -> Result<()> {
    // Outside any workspace, `cargo info` asks the registry.
    let info = Command::new("cargo")
        .args(["info", &format!("{name}@{version}")])
        .current_dir(std::env::temp_dir())
        .output()?;
    ensure!(info.status.success(), "{}", String::from_utf8_lossy(&info.stderr));
    let package = format!("{name}-{version}");
    let registries = fs::read_dir(home::cargo_home()?.join("registry/cache"))?;
    let archive =
        registries.flatten().find_map(|registry| File::open(registry.path().join(format!("{package}.crate"))).ok());

    let scratch = tempfile::tempdir_in(into)?;
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(archive.context("cargo kept no archive")?)).entries()? {
        let mut entry = entry?;
        let path = entry.path()?.to_string_lossy().into_owned();
        if !path.contains("fuzz") && !path.contains("crash") {
            entry.unpack_in(scratch.path())?;
        }
    }
    Ok(fs::rename(scratch.path().join(&package), into.join(&package))?)
}

/// All Rust files below a folder, in a fixed order.
pub fn load(folder: &Path) -> Result<Vec<Source>> {
    let (projects, mut sources) = (Projects::default(), Vec::new());
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if Lang::from_path(&path) == Some(Lang::Rust)
            && let Ok(Dialect::Rust(edition)) = projects.dialect(Lang::Rust, &path)
            && let Ok(text) = fs::read_to_string(&path)
        {
            sources.push(Source { path, text, edition });
        }
    }
    ensure!(!sources.is_empty(), "there is no Rust file in {}", folder.display());
    Ok(sources)
}
