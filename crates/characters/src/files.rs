//! The files of a framework's folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use keyfall_config::FILE_BYTES_MAX;

/// The folders that are read, each with the ending of its files.
const FOLDERS: [(&str, &str); 4] =
    [("schemas", ".json"), ("rules", ".ts"), ("layouts", ".json"), ("scenarios", ".json")];
/// The most files in each of them.
const FILES_MAX: usize = 256;

/// The bytes of a folder's files, by paths such as `schemas/keeper.json`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Files {
    folder: String,
    files: BTreeMap<String, Vec<u8>>,
}

impl Files {
    /// Takes files from memory. `folder` only labels diagnostics.
    pub fn new(
        folder: &str,
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        Self { folder: folder.trim_end_matches(['/', '\\']).to_owned(), files }
    }

    /// Reads `schemas/`, `rules/`, `layouts/` and `scenarios/` of `dir`, which diagnostics call `folder`.
    /// An error names the file that could not be read.
    pub fn read(dir: &Path, folder: &str) -> io::Result<Self> {
        let named = |path: &Path, error: io::Error| {
            io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
        };
        fs::read_dir(dir).map_err(|error| named(dir, error))?;
        let mut files = Vec::new();
        for (subfolder, ending) in FOLDERS {
            let dir = dir.join(subfolder);
            for name in names(&dir, ending).map_err(|error| named(&dir, error))? {
                let (path, mut bytes) = (dir.join(&name), Vec::new());
                // One byte over the limit is enough for the file to be refused.
                File::open(&path)
                    .and_then(|file| file.take(FILE_BYTES_MAX as u64 + 1).read_to_end(&mut bytes))
                    .map_err(|error| named(&path, error))?;
                files.push((format!("{subfolder}/{name}"), bytes));
            }
        }
        Ok(Self::new(folder, files))
    }

    /// The folders that are read, by their names in the framework's folder.
    pub fn folders() -> impl Iterator<Item = &'static str> {
        FOLDERS.into_iter().map(|(folder, _)| folder)
    }

    /// The path of each file, like `schemas/keeper.json`.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// What diagnostics call the file at `path`.
    pub(crate) fn label(&self, path: &str) -> String {
        if self.folder.is_empty() { path.to_owned() } else { format!("{}/{path}", self.folder) }
    }

    pub(crate) fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// The paths in one of the four folders, in order.
    pub(crate) fn within(&self, subfolder: &str) -> impl Iterator<Item = &str> {
        let ending = FOLDERS.iter().find(|it| it.0 == subfolder).map_or("", |it| it.1);
        self.files.keys().map(String::as_str).filter(move |path| {
            path.split_once('/').is_some_and(|(folder, name)| folder == subfolder && is_read(name, ending))
        })
    }
}

/// Hidden files are an editor's or a Mac's, and `.d.ts` files only tell an editor about types.
fn is_read(name: &str, ending: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(ending) && !name.starts_with('.') && !name.ends_with(".d.ts")
}

fn names(dir: &Path, ending: &str) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(dir) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut names = Vec::new();
    for entry in entries {
        names
            .extend(Some(entry?.file_name().to_string_lossy().into_owned()).filter(|it| is_read(it, ending)));
        if names.len() > FILES_MAX {
            return Err(io::Error::other(format!("it holds more than {FILES_MAX} {ending} files")));
        }
    }
    Ok(names)
}
