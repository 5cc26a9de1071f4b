//! The files on disk, and the shipped ones that stand in for those that are missing.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use keyfall_config::{Report, read_bounded, write_atomically};
use valence::prelude::*;

use crate::error::StartError;

const EXAMPLES_NOTE: &str =
    "You may delete the examples in this folder. While this file is here, they are not written again.\n";

/// The server folder. Paths inside it are written with `/`, like `config/server.yml`.
#[derive(Resource, Clone)]
pub struct Folder {
    path: PathBuf,
    shipped: BTreeMap<String, Cow<'static, [u8]>>,
    /// The shipped files that are written again when they differ.
    generated: BTreeSet<String>,
    /// The shipped files that stay away once the owner has deleted them.
    examples: BTreeSet<String>,
    /// What a [trial](super::Trial) reads in place of the disk.
    drafts: BTreeMap<String, Vec<u8>>,
}

impl Folder {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            shipped: BTreeMap::new(),
            generated: BTreeSet::new(),
            examples: BTreeSet::new(),
            drafts: BTreeMap::new(),
        }
    }

    pub(super) fn with_drafts(&self, drafts: BTreeMap<String, Vec<u8>>) -> Self {
        Self { drafts, ..self.clone() }
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the server keeps what it writes for itself.
    #[doc(hidden)]
    pub fn data(&self) -> PathBuf {
        self.path.join("data")
    }

    /// The owner's file, or the shipped one if they have none.
    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if let Some(draft) = self.drafts.get(path) {
            return Ok(draft.clone());
        }
        match (read_bounded(&self.path.join(path)), self.shipped.get(path).filter(|_| self.is_wanted(path))) {
            (Err(error), Some(shipped)) if error.kind() == io::ErrorKind::NotFound => Ok(shipped.to_vec()),
            (read, _) => read,
        }
    }

    /// Replaces a file in one step, so that a crash leaves the old one or the new one.
    pub fn write(&self, path: &str, contents: &[u8]) -> io::Result<()> {
        let path = self.path.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_atomically(&path, contents)
    }

    /// Sets the contents that stand in for a file while it is missing.
    #[doc(hidden)]
    pub fn ship(&mut self, path: &str, contents: Cow<'static, str>) {
        let bytes = match contents {
            Cow::Borrowed(text) => text.as_bytes().into(),
            Cow::Owned(text) => text.into_bytes().into(),
        };
        self.ship_bytes(path, bytes);
    }

    pub(crate) fn ship_bytes(&mut self, path: &str, contents: Cow<'static, [u8]>) {
        self.shipped.insert(path.to_owned(), contents);
    }

    /// The contents that stand in for a file while it is missing.
    #[doc(hidden)]
    pub fn shipped(&self, path: &str) -> Option<&str> {
        std::str::from_utf8(self.shipped.get(path)?).ok()
    }

    /// The path of each shipped file, whether or not the owner has kept it.
    #[doc(hidden)]
    pub fn shipped_paths(&self) -> impl Iterator<Item = &str> {
        self.shipped.keys().map(String::as_str)
    }

    pub(crate) fn mark_example(&mut self, path: &str) {
        self.examples.insert(path.to_owned());
        self.ship(&note_beside(path), EXAMPLES_NOTE.into());
    }

    pub(crate) fn mark_generated(&mut self, path: &str) {
        self.generated.insert(path.to_owned());
    }

    fn is_stale(&self, path: &str, shipped: &[u8]) -> bool {
        self.generated.contains(path) && self.read(path).is_ok_and(|written| written != shipped)
    }

    /// Whether a shipped file is to stand in for a missing one.
    fn is_wanted(&self, path: &str) -> bool {
        !self.examples.contains(path) || !self.has(&note_beside(path))
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.path.join(path).symlink_metadata().is_ok()
    }

    pub(crate) fn write_missing(&self) -> Result<Vec<String>, StartError> {
        let is_due = |path, shipped| !self.has(path) && self.is_wanted(path) || self.is_stale(path, shipped);
        let missing: Vec<_> = self.shipped.iter().filter(|(path, shipped)| is_due(path, shipped)).collect();
        missing
            .into_iter()
            .map(|(path, contents)| match self.write_new(path, contents) {
                Ok(()) => Ok(path.clone()),
                Err(error) => Err(StartError::Folder(self.path.join(path), error)),
            })
            .collect()
    }

    fn write_new(&self, path: &str, contents: &[u8]) -> io::Result<()> {
        self.write(path, contents)?;
        // The owner will put passwords into this one.
        #[cfg(unix)]
        if path == crate::settings::PATH {
            use std::os::unix::fs::PermissionsExt;
            // Some mounted file systems have no permissions to set.
            if let Err(error) = fs::set_permissions(self.path.join(path), fs::Permissions::from_mode(0o600)) {
                tracing::warn!("Cannot keep other users from reading {path}: {error}");
            }
        }
        Ok(())
    }

    pub(super) fn files_in(&self, folder: &str, report: &Report) -> Vec<String> {
        let shipped = self
            .shipped
            .keys()
            .filter(|path| self.is_wanted(path))
            .chain(self.drafts.keys())
            .filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/'));
        let listed = fs::read_dir(self.path.join(folder)).inspect_err(|error| {
            if error.kind() != io::ErrorKind::NotFound {
                report.error(folder, format!("cannot read this folder: {error}"));
            }
        });
        let owners = listed.into_iter().flatten().flatten();
        let owners = owners
            .filter(|entry| !entry.path().is_dir())
            .map(|entry| entry.file_name().to_string_lossy().into());
        let names: BTreeSet<String> =
            shipped.filter(|name| !name.contains('/')).map(str::to_owned).chain(owners).collect();
        names.into_iter().collect()
    }

    /// The names of the folders under `messages/`, shipped or not.
    pub(crate) fn languages(&self) -> Vec<String> {
        let shipped =
            self.shipped.keys().filter_map(|path| path.strip_prefix("messages/")?.split('/').next());
        let owners = fs::read_dir(self.path.join("messages")).into_iter().flatten().flatten();
        let owners = owners
            .filter(|entry| entry.path().is_dir())
            .filter_map(|entry| entry.file_name().into_string().ok());
        let mut languages: Vec<String> = shipped.map(str::to_owned).chain(owners).collect();
        languages.sort();
        languages.dedup();
        languages
    }
}

/// The file whose presence says that an example has been written before.
fn note_beside(example: &str) -> String {
    format!("{}README.txt", example.trim_end_matches(|c| c != '/'))
}
