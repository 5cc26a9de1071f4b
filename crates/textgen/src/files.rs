//! Reads a generator's file and those that it includes, each once.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use keyfall_config::{FILE_BYTES_MAX, decode_text, quoted};

use crate::limits::FILES_MAX;
use crate::problems::{Line, Problems};
use crate::sections::{self, Kind, Section};

pub(crate) struct File {
    /// As diagnostics show it.
    pub(crate) path: String,
    /// Its templates and tables.
    pub(crate) sections: Vec<Section>,
    /// The index of the file that each alias stands for.
    pub(crate) aliases: HashMap<String, usize>,
}

/// The file `name` of `folder`. A link that leads out of the folder is refused, as is a pipe or a device.
pub fn read_within(folder: &Path, name: &str) -> io::Result<Vec<u8>> {
    let path = folder.join(name).canonicalize()?;
    if !path.starts_with(folder.canonicalize()?) {
        return Err(io::Error::other("it leads out of the generator's folder; copy it in"));
    }
    if !path.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    read_bounded(&path)
}

/// Reads one byte past the limit, which is enough for the file to be refused by its size.
pub(crate) fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(FILE_BYTES_MAX as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

type Reader<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

/// The file at `path`, then its includes, nearest first.
pub(crate) fn load(path: &str, read: Reader<'_>, problems: &Problems<'_>) -> Option<Vec<File>> {
    let name = file_name(Path::new(path));
    let bytes = read(&name)
        .map_err(|error| problems.report.error(path, format!("cannot read this file: {error}")))
        .ok()?;
    let mut shelf = Shelf { read, problems, files: Vec::new(), indices: HashMap::new() };
    shelf.add(name, path.to_owned(), &bytes);

    let mut next = 0;
    while let Some(file) = shelf.files.get_mut(next) {
        let path = file.path.clone();
        let includes: Vec<_> = file.sections.extract_if(.., |it| it.kind == Kind::Includes).collect();
        for line in includes.iter().flat_map(|section| &section.lines) {
            if let Err(reason) = shelf.include(next, line) {
                problems.error(line.spot(&path), || reason);
            }
        }
        next += 1;
    }
    // Without one of its files, a generator would warn of every name that the file holds.
    (!problems.failed()).then_some(shelf.files)
}

struct Shelf<'a> {
    read: Reader<'a>,
    problems: &'a Problems<'a>,
    files: Vec<File>,
    indices: HashMap<String, usize>,
}

impl Shelf<'_> {
    fn add(&mut self, name: String, path: String, bytes: &[u8]) -> usize {
        let text = decode_text(&path, bytes, self.problems.report).unwrap_or_else(|| {
            self.problems.fail();
            String::new()
        });
        let sections = sections::split(&path, &text, self.problems);
        self.indices.insert(name, self.files.len());
        self.files.push(File { path, sections, aliases: HashMap::new() });
        self.files.len() - 1
    }

    fn include(&mut self, into: usize, line: &Line) -> Result<(), String> {
        let (alias, id) = line.text().split_once(':').unwrap_or((line.text(), line.text()));
        let [alias, id] = [alias, id].map(|word| word.trim().trim_end_matches(".txt"));
        if id.is_empty() || id.starts_with('.') || id.contains(['/', '\\', ':']) {
            return Err(format!(
                "{} is not a file of this folder; write alias:name for name.txt",
                quoted(id)
            ));
        }
        let name = format!("{id}.txt");
        let index = match self.indices.get(&name) {
            Some(&index) => index,
            None if self.files.len() == FILES_MAX => {
                return Err(format!("a generator has at most {FILES_MAX} files; join some"));
            }
            None => {
                let bytes = (self.read)(&name)
                    .map_err(|error| format!("cannot include {}: {error}", quoted(&name)))?;
                let path = Path::new(&self.files[into].path).with_file_name(&name);
                self.add(name, path.display().to_string(), &bytes)
            }
        };
        match self.files[into].aliases.insert(alias.to_owned(), index) {
            Some(earlier) if earlier != index => Err(format!("{} already names another file", quoted(alias))),
            _ => Ok(()),
        }
    }
}
