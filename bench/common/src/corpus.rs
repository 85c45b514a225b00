//! Real code to measure and test on.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use plaice::js::{self, JavaScript};
use plaice::rust::{Edition, Rust};
use plaice::{Dialect, Lang, Projects, Scoping};

pub struct Source<Options = Edition> {
    pub path: PathBuf,
    pub text: String,
    pub options: Options,
}

/// A language with a list of pinned packages.
pub trait Corpus: Scoping {
    /// Its folder in `target/corpus`.
    const FOLDER: &str;
    /// A name and a version on each line, with a space or an `@` between them.
    const PACKAGES: &str;

    /// Lets the language's package manager download a package, and opens the `.tar.gz`.
    fn download(name: &str, version: &str, scratch: &Path) -> Result<File>;

    /// How to parse a file, if it is in this language.
    fn options_of(path: &Path, projects: &Projects) -> Option<Self::Options>;
}

impl Corpus for Rust {
    const FOLDER: &str = "rust";
    const PACKAGES: &str = include_str!("../../crates.txt");

    fn download(name: &str, version: &str, scratch: &Path) -> Result<File> {
        // Outside any workspace, `cargo info` asks the registry.
        run(Command::new("cargo").args(["info", &format!("{name}@{version}")]).current_dir(scratch))?;
        let mut registries = fs::read_dir(home::cargo_home()?.join("registry/cache"))?.flatten();
        registries
            .find_map(|registry| File::open(registry.path().join(format!("{name}-{version}.crate"))).ok())
            .context("cargo kept no archive")
    }

    fn options_of(path: &Path, projects: &Projects) -> Option<Edition> {
        let lang = Lang::from_path(path).filter(|&lang| lang == Lang::Rust)?;
        let Ok(Dialect::Rust(edition)) = projects.dialect(lang, path) else { return None };
        Some(edition)
    }
}

impl Corpus for JavaScript {
    const FOLDER: &str = "js";
    const PACKAGES: &str = include_str!("../../npm.txt");

    fn download(name: &str, version: &str, scratch: &Path) -> Result<File> {
        let archive = run(Command::new("npm").args(["pack", &format!("{name}@{version}")]).current_dir(scratch))?;
        Ok(File::open(scratch.join(archive.trim()))?)
    }

    fn options_of(path: &Path, _: &Projects) -> Option<js::Options> {
        js::Options::from_path(path)
    }
}

fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// The folder that `PLAICE_CORPUS` names, or else that of the language's pinned packages, which are fetched once.
pub fn folder<L: Corpus>() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os("PLAICE_CORPUS") {
        return Ok(folder.into());
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target").join("corpus").join(L::FOLDER);
    fs::create_dir_all(&folder)?;
    for (name, version) in L::PACKAGES.lines().filter_map(|line| line.rsplit_once([' ', '@'])) {
        let package = format!("{}-{version}", name.trim_start_matches('@').replace('/', "-"));
        if !folder.join(&package).exists() {
            let scratch = tempfile::tempdir()?;
            L::download(name, version, scratch.path())
                .and_then(|archive| unpack(archive, &folder, &package))
                .with_context(|| format!("cannot fetch {name} {version}"))?;
        }
    }
    Ok(folder)
}

/// Unpacks an archive's one top folder under a new name, without its fuzzing and crash inputs.
fn unpack(archive: File, into: &Path, name: &str) -> Result<()> {
    let scratch = tempfile::tempdir_in(into)?;
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(archive)).entries()? {
        let mut entry = entry?;
        let path = entry.path()?.to_string_lossy().into_owned();
        if !path.contains("fuzz") && !path.contains("crash") {
            entry.unpack_in(scratch.path())?;
        }
    }
    let top = fs::read_dir(scratch.path())?.next().context("the archive is empty")??;
    Ok(fs::rename(top.path(), into.join(name))?)
}

/// All of a language's files below a folder, in a fixed order.
pub fn load<L: Corpus>(folder: &Path) -> Result<Vec<Source<L::Options>>> {
    let (projects, mut sources) = (Projects::default(), Vec::new());
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if let Some(options) = L::options_of(&path, &projects)
            && let Ok(text) = fs::read_to_string(&path)
        {
            sources.push(Source { path, text, options });
        }
    }
    ensure!(!sources.is_empty(), "there is no {} file in {}", L::FOLDER, folder.display());
    Ok(sources)
}
