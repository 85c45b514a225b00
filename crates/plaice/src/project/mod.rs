//! What the files around a source file say about it.
#![cfg_attr(not(any(feature = "clojure", feature = "js", feature = "rust")), expect(unused))]

#[cfg(feature = "rust")]
mod cargo;
#[cfg(feature = "clojure")]
mod kondo;
#[cfg(feature = "js")]
mod npm;

use foldhash::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use plaice_syntax::{Code, Diagnostic};

use crate::{Dialect, Lang};

/// Reads the manifests and parent modules of source files, each once. Threads can share it.
#[derive(Default)]
pub struct Projects {
    /// Folders as they were named, with their real paths.
    folders: Cache<PathBuf>,
    #[cfg(feature = "rust")]
    cargo: cargo::Cargo,
    #[cfg(feature = "js")]
    npm: npm::Npm,
    #[cfg(feature = "clojure")]
    kondo: kondo::Kondo,
}

/// A manifest that cannot be read or understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ManifestError {
    /// The manifest.
    pub path: PathBuf,
    /// What is wrong with it, and where.
    pub message: String,
}

impl Projects {
    /// The dialect that a file's project sets. For Rust it is the edition in the nearest `Cargo.toml`, or the one that
    /// this inherits from its workspace. For JavaScript the extension sets the goal, or else the nearest `package.json`.
    /// For Clojure the nearest `.clj-kondo` says how macros bind. With no manifest it is the default.
    pub fn dialect(&self, lang: Lang, file: &Path) -> Result<Dialect, ManifestError> {
        match lang {
            #[cfg(feature = "rust")]
            Lang::Rust => self.cargo.edition(&self.real_path(file)).map(Dialect::Rust),
            #[cfg(feature = "js")]
            Lang::Js | Lang::Jsx | Lang::Ts | Lang::Tsx => self.npm.dialect(lang, &self.real_path(file)),
            #[cfg(feature = "clojure")]
            Lang::Clojure | Lang::Edn => self.kondo.dialect(lang, &self.real_path(file)),
        }
    }

    /// Drops the warnings that a file's project allows. For Rust that is by `[lints]` in `Cargo.toml`, or by the
    /// attributes of the file's parent modules.
    #[cfg_attr(all(any(feature = "clojure", feature = "js"), not(feature = "rust")), expect(unused_variables))]
    pub fn drop_allowed(&self, lang: Lang, file: &Path, diagnostics: &mut Vec<Diagnostic>) {
        let is_unused = |diagnostic: &Diagnostic| diagnostic.code == Code::UnusedLocal;
        let allows_unused = || match lang {
            #[cfg(feature = "rust")]
            Lang::Rust => self.cargo.allows_unused(&self.real_path(file)),
            #[cfg(feature = "js")]
            Lang::Js | Lang::Jsx | Lang::Ts | Lang::Tsx => false,
            #[cfg(feature = "clojure")]
            Lang::Clojure | Lang::Edn => false,
        };
        if diagnostics.iter().any(is_unused) && allows_unused() {
            diagnostics.retain(|diagnostic| !is_unused(diagnostic));
        }
    }

    /// The path from the root with no `..`, so that its ancestors are the folders that hold the file.
    fn real_path(&self, file: &Path) -> PathBuf {
        self.real_folder(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default())
    }

    /// Most folders cost one question to the system, since their parents are known.
    fn real_folder(&self, folder: &Path) -> PathBuf {
        self.folders.get(folder, || match (folder.parent(), folder.file_name()) {
            (Some(parent), Some(name)) if !parent.join(name).is_symlink() => self.real_folder(parent).join(name),
            _ => Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.to_owned()),
        })
    }
}

impl fmt::Display for ManifestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.message)
    }
}

impl std::error::Error for ManifestError {}

/// Answers by path. No lock is held while one is worked out.
struct Cache<T>(Mutex<HashMap<std::ffi::OsString, T>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Cache<T> {
    fn get(&self, path: &Path, compute: impl FnOnce() -> T) -> T {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(path.as_os_str()).cloned();
        known.unwrap_or_else(|| {
            let value = compute();
            lock().insert(path.into(), value.clone());
            value
        })
    }
}
