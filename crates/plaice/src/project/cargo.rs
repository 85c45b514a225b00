//! Cargo's manifests, and the module tree of a crate.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use plaice_rust::{Edition, allows_unused, ast};
use plaice_syntax::LineIndex;
use serde::Deserialize;
use toml::{Table, Value};

use super::{Cache, ManifestError};

#[derive(Default)]
pub(super) struct Cargo {
    /// For each folder, the nearest manifest.
    manifests: Cache<Result<Option<Arc<Manifest>>, ManifestError>>,
    modules: Cache<Arc<Allowances>>,
}

#[derive(Deserialize)]
struct Manifest {
    #[serde(skip)]
    folder: PathBuf,
    #[serde(alias = "project")]
    package: Option<Package>,
    workspace: Option<Workspace>,
    lib: Option<Library>,
    lints: Option<Table>,
}

#[derive(Deserialize)]
struct Package {
    /// A year, or `{ workspace = true }`.
    edition: Option<Value>,
    workspace: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Workspace {
    package: Option<Package>,
    lints: Option<Table>,
}

#[derive(Deserialize)]
struct Library {
    path: Option<PathBuf>,
}

/// Where one module's file allows unused locals.
#[derive(Default)]
struct Allowances {
    everywhere: bool,
    /// The names of the modules that it declares with such an attribute.
    modules: Vec<String>,
}

impl Cargo {
    pub fn edition(&self, file: &Path) -> Result<Edition, ManifestError> {
        let Some(mut manifest) = self.nearest(file.parent())? else { return Ok(Edition::default()) };
        let edition = match manifest.package.as_ref().map(|package| &package.edition) {
            Some(None) => return Ok(Edition::E2015),
            Some(Some(year @ Value::String(_))) => Some(year),
            _ => {
                let Some(root) = self.workspace_root(&manifest)? else { return Ok(Edition::default()) };
                manifest = root;
                manifest.workspace.as_ref().and_then(|workspace| workspace.package.as_ref()?.edition.as_ref())
            }
        };
        let Some(year) = edition.and_then(Value::as_str) else { return Ok(Edition::default()) };
        year.parse().map_err(|error| ManifestError {
            path: manifest.folder.join("Cargo.toml"),
            message: format!("unknown edition {year:?}: {error}"),
        })
    }

    pub fn allows_unused(&self, file: &Path) -> bool {
        let manifest = self.nearest(file.parent()).ok().flatten();
        manifest.as_ref().is_some_and(|manifest| self.lints_allow_unused(manifest))
            || self.parents_allow_unused(file, manifest.as_deref())
    }

    fn nearest(&self, folder: Option<&Path>) -> Result<Option<Arc<Manifest>>, ManifestError> {
        let Some(folder) = folder else { return Ok(None) };
        self.manifests.get(folder, || {
            let path = folder.join("Cargo.toml");
            if !path.is_file() {
                return self.nearest(folder.parent());
            }
            let manifest = read_manifest(&path).map_err(|message| ManifestError { path, message })?;
            Ok(Some(Arc::new(Manifest { folder: folder.into(), ..manifest })))
        })
    }

    fn workspace_root(&self, member: &Manifest) -> Result<Option<Arc<Manifest>>, ManifestError> {
        let named = member
            .package
            .as_ref()
            .and_then(|package| member.folder.join(package.workspace.as_ref()?).canonicalize().ok());
        let mut candidate = self.nearest(Some(named.as_ref().unwrap_or(&member.folder)))?;
        while let Some(manifest) = candidate.as_ref().filter(|manifest| manifest.workspace.is_none()) {
            candidate = self.nearest(manifest.folder.parent())?;
        }
        Ok(candidate)
    }

    fn lints_allow_unused(&self, manifest: &Manifest) -> bool {
        let Some(lints) = &manifest.lints else { return false };
        if lints.get("workspace").and_then(Value::as_bool) != Some(true) {
            return table_allows_unused(lints);
        }
        let root = self.workspace_root(manifest).ok().flatten();
        root.is_some_and(|root| {
            root.workspace.as_ref().and_then(|workspace| workspace.lints.as_ref()).is_some_and(table_allows_unused)
        })
    }

    /// Follows the conventional places of modules up to the crate's root.
    fn parents_allow_unused(&self, file: &Path, manifest: Option<&Manifest>) -> bool {
        let library = manifest.and_then(|manifest| Some(manifest.folder.join(manifest.lib.as_ref()?.path.as_ref()?)));
        let mut module = match file.file_name().and_then(|name| name.to_str()) {
            Some("lib.rs" | "main.rs") => return false,
            Some("mod.rs") => file.parent().unwrap_or(file).to_owned(),
            _ => file.with_extension(""),
        };
        while let (Some(folder), Some(name)) = (module.parent(), module.file_name()) {
            let roots = [folder.join("lib.rs"), folder.join("main.rs")];
            let roots: Vec<_> =
                roots.into_iter().chain(library.clone().filter(|path| path.parent() == Some(folder))).collect();
            let allows = |parent: &PathBuf| {
                let allowances =
                    self.modules.get(parent, || Arc::new(self.read_allowances(parent).unwrap_or_default()));
                parent != file
                    && (allowances.everywhere || allowances.modules.iter().any(|allowed| name == allowed.as_str()))
            };
            if [folder.join("mod.rs"), folder.with_extension("rs")].iter().chain(&roots).any(allows) {
                return true;
            }
            let is_top = manifest.is_some_and(|manifest| manifest.folder == folder) || folder.ends_with("src/bin");
            if is_top || roots.iter().any(|root| root.is_file()) {
                break;
            }
            module.pop();
        }
        false
    }

    fn read_allowances(&self, file: &Path) -> Option<Allowances> {
        let text = file.is_file().then(|| fs::read_to_string(file).ok())??;
        let tree = plaice_rust::parse(&text, self.edition(file).unwrap_or_default());
        let modules = tree.all::<ast::Module>().filter(|&module| allows_unused(*module));
        let modules = modules.map(|module| module.name().text().trim_start_matches("r#").to_owned()).collect();
        Some(Allowances { everywhere: allows_unused(tree.root()), modules })
    }
}

fn read_manifest(path: &Path) -> Result<Manifest, String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    toml::from_str(&text).map_err(|error| {
        let line = error.span().map_or(1, |span| LineIndex::new(&text).line(span.start as u32));
        format!("line {line}: {}", error.message())
    })
}

/// `[lints.rust]`, where of two entries the one with the higher priority wins.
fn table_allows_unused(lints: &Table) -> bool {
    let entry = |name: &str| {
        let lint = lints.get("rust")?.get(name)?;
        let priority = lint.get("priority").and_then(Value::as_integer).unwrap_or(0);
        Some((priority, lint.get("level").unwrap_or(lint).as_str() == Some("allow")))
    };
    let strongest = ["unused", "unused_variables", "unused-variables"].into_iter().filter_map(entry).max();
    [entry("warnings"), strongest].into_iter().flatten().any(|(_, is_allowed)| is_allowed)
}
