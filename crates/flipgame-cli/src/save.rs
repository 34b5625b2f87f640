//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Fails now if [`save`] plainly would, so that long work is not done in vain.
pub fn check(path: &Path) -> Result<()> {
    let check = || match fs::metadata(path) {
        Ok(about) if about.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(about) if !about.is_file() => Ok(()),
        _ => draft_beside(path).map(drop),
    };
    check().with_context(|| cannot_write(path))
}

/// Replaces the file only once all of `bytes` are on disk.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let save = || {
        // A link is kept, and the file behind it replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|about| !about.is_file()) {
            return fs::write(&path, bytes);
        }
        let mut draft = draft_beside(&path)?;
        if let Some(about) = existing {
            draft.as_file().set_permissions(about.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    save().with_context(|| cannot_write(path))
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Unlike the builder's own, this file gets the permissions of any other new one.
    tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
