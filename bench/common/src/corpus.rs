//! Real code to measure and test on.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use plaice::clojure::{self, Clojure};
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
    /// A name on each line, and any version after a space or an `@`.
    const PACKAGES: &str;

    /// Lets the language's package manager download a package, and puts its files into the folder `into`.
    fn fetch(name: &str, version: &str, scratch: &Path, into: &Path) -> Result<()>;

    /// How to parse a file, if it is in this language.
    fn options_of(path: &Path, projects: &Projects) -> Option<Self::Options>;
}

impl Corpus for Rust {
    const FOLDER: &str = "rust";
    const PACKAGES: &str = include_str!("../../crates.txt");

    fn fetch(name: &str, version: &str, scratch: &Path, into: &Path) -> Result<()> {
        // Outside any workspace, `cargo info` asks the registry.
        run(Command::new("cargo").args(["info", &format!("{name}@{version}")]).current_dir(scratch))?;
        let mut registries = fs::read_dir(home::cargo_home()?.join("registry/cache"))?.flatten();
        let archive = registries
            .find_map(|registry| File::open(registry.path().join(format!("{name}-{version}.crate"))).ok())
            .context("cargo kept no archive")?;
        unpack(archive, into)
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

    fn fetch(name: &str, version: &str, scratch: &Path, into: &Path) -> Result<()> {
        let archive = run(Command::new("npm").args(["pack", &format!("{name}@{version}")]).current_dir(scratch))?;
        unpack(File::open(scratch.join(archive.trim()))?, into)
    }

    fn options_of(path: &Path, _: &Projects) -> Option<js::Options> {
        js::Options::from_path(path)
    }
}

/// The sources in the jars of Debian's packages.
impl Corpus for Clojure {
    const FOLDER: &str = "clojure";
    const PACKAGES: &str = include_str!("../../debian.txt");

    fn fetch(name: &str, _: &str, scratch: &Path, into: &Path) -> Result<()> {
        run(Command::new("apt-get").args(["-o", "APT::Sandbox::User=root", "download", name]).current_dir(scratch))?;
        let package = fs::read_dir(scratch)?.next().context("apt-get kept no package")??.path();
        run(Command::new("dpkg-deb").arg("-x").args([&package, scratch]))?;
        for entry in walkdir::WalkDir::new(scratch) {
            let entry = entry?;
            if entry.file_type().is_file() && entry.path().extension().is_some_and(|extension| extension == "jar") {
                let mut jar = zip::ZipArchive::new(File::open(entry.path())?)?;
                for index in 0..jar.len() {
                    let mut file = jar.by_index(index)?;
                    let is_source =
                        |path: &PathBuf| clojure::Syntax::from_path(path).is_some() && !path.starts_with("META-INF");
                    if let Some(path) = file.enclosed_name().filter(is_source).map(|path| into.join(path)) {
                        fs::create_dir_all(path.parent().unwrap_or(into))?;
                        std::io::copy(&mut file, &mut File::create(path)?)?;
                    }
                }
            }
        }
        Ok(fs::create_dir_all(into)?)
    }

    fn options_of(path: &Path, _: &Projects) -> Option<clojure::Options> {
        clojure::Syntax::from_path(path).map(Into::into)
    }
}

/// What a command prints, if it succeeds.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// The folder that `PLAICE_CORPUS` names, or else that of the language's pinned packages, which are fetched once.
pub fn folder<L: Corpus>() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os("PLAICE_CORPUS") {
        return Ok(folder.into());
    }
    let folder = own_folder(L::FOLDER)?;
    for line in L::PACKAGES.lines() {
        let (name, version) = line.rsplit_once([' ', '@']).unwrap_or((line, ""));
        let package = format!("{}-{version}", name.trim_start_matches('@').replace('/', "-"));
        let package = folder.join(package.trim_end_matches('-'));
        if !package.exists() {
            let (scratch, unfinished) = (tempfile::tempdir()?, tempfile::tempdir_in(&folder)?);
            let files = unfinished.path().join("files");
            L::fetch(name, version, scratch.path(), &files).with_context(|| format!("cannot fetch {line}"))?;
            fs::rename(files, package)?;
        }
    }
    Ok(folder)
}

fn own_folder(name: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target").join("corpus").join(name);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The `.ll` files in the folder that `PLAICE_CORPUS` names. Else those that clang makes of SQLite and of Ada, the URL
/// parser, with no optimisation, and with and without debug information.
pub fn llvm_files() -> Result<Vec<PathBuf>> {
    const SOURCES: [[&str; 5]; 2] = [
        ["sqlite3", "libsqlite3-sys", "0.41.0", "sqlite3/sqlite3.c", "-std=gnu17"],
        ["ada", "ada-url", "4.0.0", "deps/ada.cpp", "-std=c++20"],
    ];
    let named = std::env::var_os("PLAICE_CORPUS").map(PathBuf::from);
    let folder = named.clone().map_or_else(|| own_folder("llvm"), Ok)?;
    for [name, package, version, source, standard] in SOURCES {
        for (extension, debug) in [("ll", "-g0"), ("g.ll", "-g")] {
            let file = folder.join(format!("{name}.{extension}"));
            if named.is_none() && !file.exists() {
                let scratch = tempfile::tempdir()?;
                Rust::fetch(package, version, scratch.path(), &scratch.path().join(package))?;
                let flags =
                    ["-O0", "-Xclang", "-disable-O0-optnone", "-S", "-emit-llvm", "-w", debug, standard, source, "-o"];
                run(Command::new("clang-19").args(flags).arg(file).current_dir(scratch.path().join(package)))?;
            }
        }
    }
    let mut files: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "ll"));
    files.sort();
    ensure!(!files.is_empty(), "there is no .ll file");
    Ok(files)
}

/// Unpacks an archive's one top folder under a new name, without its fuzzing and crash inputs.
fn unpack(archive: File, into: &Path) -> Result<()> {
    let scratch = tempfile::tempdir_in(into.parent().unwrap_or(into))?;
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(archive)).entries()? {
        let mut entry = entry?;
        let path = entry.path()?.to_string_lossy().into_owned();
        if !path.contains("fuzz") && !path.contains("crash") {
            entry.unpack_in(scratch.path())?;
        }
    }
    let top = fs::read_dir(scratch.path())?.next().context("the archive is empty")??;
    Ok(fs::rename(top.path(), into)?)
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
