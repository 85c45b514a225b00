//! Real code, from pinned packages.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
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
    /// Its folder among those of a [`Set`].
    const FOLDER: &str;
    /// The file that has a package on each line, with any version after a space or an `@`.
    const LIST: &str;

    /// Lets the language's package manager download a package, and puts its files into the folder `into`.
    fn fetch(name: &str, version: &str, scratch: &Path, into: &Path) -> Result<()>;

    /// How to parse a file, if it is in this language.
    fn options_of(path: &Path, projects: &Projects) -> Option<Self::Options>;
}

impl Corpus for Rust {
    const FOLDER: &str = "rust";
    const LIST: &str = "crates.txt";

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
    const LIST: &str = "npm.txt";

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
    const LIST: &str = "debian.txt";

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

/// The packages of the differential tests, and others for the benchmark.
#[derive(Clone, Copy)]
pub enum Set {
    Tested,
    Timed,
}

impl Set {
    /// The folder that `PLAICE_CORPUS` names, or else the set's own. It has one for each language.
    fn folder(self, language: &str) -> Result<(PathBuf, bool)> {
        if let Some(folder) = std::env::var_os("PLAICE_CORPUS") {
            return Ok((Path::new(&folder).join(language), false));
        }
        let name = if matches!(self, Self::Tested) { "corpus" } else { "timed-corpus" };
        let folder = crate::bench_folder().join("target").join(name).join(language);
        fs::create_dir_all(&folder)?;
        Ok((folder, true))
    }

    fn list(self, name: &str) -> Result<String> {
        let folder = if matches!(self, Self::Tested) { "corpus/tested" } else { "corpus/timed" };
        Ok(fs::read_to_string(crate::bench_folder().join(folder).join(name))?)
    }

    /// The folder of a language's packages, which are fetched once.
    pub fn packages<L: Corpus>(self) -> Result<PathBuf> {
        let (folder, is_own) = self.folder(L::FOLDER)?;
        for line in self.list(L::LIST)?.lines().filter(|_| is_own) {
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

    /// What clang makes of C and C++ sources in crates, with no optimisation, and with and without debug information.
    pub fn llvm_files(self) -> Result<Vec<PathBuf>> {
        let (folder, is_own) = self.folder("llvm")?;
        for line in self.list("llvm.txt")?.lines().filter(|_| is_own) {
            let [name, package, version, source, flag] = line.split(' ').collect::<Vec<_>>()[..] else {
                bail!("expected a name, a crate, its version, a source and a flag: {line}");
            };
            for (extension, debug) in [("ll", "-g0"), ("g.ll", "-g")] {
                let file = folder.join(format!("{name}.{extension}"));
                if !file.exists() {
                    let scratch = tempfile::tempdir()?;
                    let unpacked = scratch.path().join(package);
                    Rust::fetch(package, version, scratch.path(), &unpacked)?;
                    let flags = ["-O0", "-Xclang", "-disable-O0-optnone", "-S", "-emit-llvm", "-w", debug, flag];
                    run(Command::new("clang-19").args(flags).args([source, "-o"]).arg(file).current_dir(unpacked))?;
                }
            }
        }
        let mut files = files(&folder)?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "ll"));
        ensure!(!files.is_empty(), "there is no .ll file in {}", folder.display());
        Ok(files)
    }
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

/// All files below a folder, in a fixed order.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<_, _>>()?;
    Ok(entries.into_iter().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect())
}

/// Those that are text in a language.
pub fn load<L: Corpus>(folder: &Path) -> Result<Vec<Source<L::Options>>> {
    let projects = Projects::default();
    let read = |path: PathBuf| {
        Some(Source { options: L::options_of(&path, &projects)?, text: fs::read_to_string(&path).ok()?, path })
    };
    let sources: Vec<_> = files(folder)?.into_iter().filter_map(read).collect();
    ensure!(!sources.is_empty(), "there is no {} file in {}", L::FOLDER, folder.display());
    Ok(sources)
}
