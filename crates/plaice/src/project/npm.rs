//! `package.json`

use std::fs;
use std::path::Path;

use plaice_js::{Goal, Options, Syntax};
use serde::Deserialize;

use super::{Cache, ManifestError};
use crate::{Dialect, Lang};

#[derive(Default)]
pub(super) struct Npm {
    /// For each folder, whether the nearest manifest says that its files are modules.
    is_module: Cache<Result<bool, ManifestError>>,
}

#[derive(Deserialize)]
struct Manifest {
    r#type: Option<String>,
}

impl Npm {
    /// Without `"type": "module"` the goal is left to the file's syntax, since sources for bundlers use both forms.
    pub fn dialect(&self, lang: Lang, file: &Path) -> Result<Dialect, ManifestError> {
        let Some(mut options) = Options::from_path(file).filter(|_| Lang::from_path(file) == Some(lang)) else {
            return Ok(lang.default_dialect());
        };
        let is_commonjs = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cts"));
        // To TypeScript, only its own syntax makes a module of a declaration file.
        let is_open = options.goal == Goal::Detect && options.syntax != Syntax::Declarations;
        if is_open && !is_commonjs && self.is_module(file.parent())? {
            options.goal = Goal::Module;
        }
        Ok(Dialect::JavaScript(options))
    }

    fn is_module(&self, folder: Option<&Path>) -> Result<bool, ManifestError> {
        let Some(folder) = folder.filter(|folder| !folder.ends_with("node_modules")) else { return Ok(false) };
        self.is_module.get(folder, || {
            let path = folder.join("package.json");
            if !path.is_file() {
                return self.is_module(folder.parent());
            }
            let manifest = read_manifest(&path).map_err(|error| ManifestError { path, message: error.to_string() })?;
            Ok(manifest.r#type.as_deref() == Some("module"))
        })
    }
}

fn read_manifest(path: &Path) -> std::io::Result<Manifest> {
    let text = fs::read_to_string(path)?;
    Ok(serde_json::from_str(&text[plaice_syntax::bom_len(&text)..])?)
}
