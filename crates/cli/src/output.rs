//! Writing a file, so that it is never seen half-written.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// The outer error is one of writing, and the inner one says that there is nothing to write after all.
pub type Written<E> = io::Result<Result<(), E>>;

/// Replaces the file that a path leads to, and keeps its mode. Unless `write` succeeds, the file stays as it was.
pub fn replace<E>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Written<E>) -> Written<E> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A pipe or a device cannot be replaced.
        let mut bytes = Vec::new();
        let result = write(&mut bytes)?;
        return if result.is_ok() { fs::write(path, bytes).map(Ok) } else { Ok(result) };
    }
    let path = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".plaice-").make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    let result = write(file.as_file_mut())?;
    if result.is_ok() {
        file.persist(path)?;
    }
    Ok(result)
}

/// The same, for contents that are at hand.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace::<!>(path, |out| out.write_all(bytes).map(Ok)).map(drop)
}
