//! `.clj-kondo/config.edn`

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use plaice_clojure::{Config, Options, Syntax};

use super::{Cache, ManifestError};
use crate::{Dialect, Lang};

#[derive(Default)]
pub(super) struct Kondo {
    /// For each folder, the settings in the nearest `.clj-kondo`.
    configs: Cache<Result<Option<Arc<Config>>, ManifestError>>,
}

impl Kondo {
    pub fn dialect(&self, lang: Lang, file: &Path) -> Result<Dialect, ManifestError> {
        if lang == Lang::Edn {
            return Ok(lang.default_dialect());
        }
        let syntax = Syntax::from_path(file).filter(|&syntax| syntax != Syntax::Edn).unwrap_or_default();
        Ok(Dialect::Clojure(Options { syntax, config: self.nearest(file.parent())? }))
    }

    fn nearest(&self, folder: Option<&Path>) -> Result<Option<Arc<Config>>, ManifestError> {
        let Some(folder) = folder else { return Ok(None) };
        self.configs.get(folder, || {
            let own = folder.join(".clj-kondo");
            if own.is_dir() { read(&own).map(|config| Some(config.into())) } else { self.nearest(folder.parent()) }
        })
    }
}

/// Reads the settings that libraries have exported into `group/name` and `imports/group/name`, and then the project's.
fn read(folder: &Path) -> Result<Config, ManifestError> {
    let below = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders: Vec<_> =
        [folder.into(), folder.join("imports")].into_iter().flat_map(below).flat_map(below).collect();
    folders.sort();
    let mut config = Config::default();
    for path in folders
        .iter()
        .map(PathBuf::as_path)
        .chain([folder])
        .map(|folder| folder.join("config.edn"))
        .filter(|path| path.is_file())
    {
        let added = fs::read_to_string(&path)
            .map_err(|error| error.to_string())
            .and_then(|text| config.add(&text).map_err(|error| error.to_string()));
        added.map_err(|message| ManifestError { path, message })?;
    }
    Ok(config)
}
