//! A compiled generator, and the places where a text can start.

use std::io;
use std::path::Path;
use std::sync::Arc;

use keyfall_config::Report;
use rand::Rng;
use unicode_normalization::UnicodeNormalization;

use crate::compiler::Compiler;
use crate::draw::{DrawError, draw};
use crate::files::{self, file_name, read_bounded, read_within};
use crate::marker::Origin;
use crate::names::{Names, ROOT};
use crate::problems::Problems;
use crate::sections::{Kind, Section};
use crate::table::Table;

/// A file of templates and tables, with those that it includes. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Generator(Arc<Compiled>);

#[derive(Debug)]
pub(crate) struct Compiled {
    pub(crate) paths: Vec<String>,
    pub(crate) names: Names,
    pub(crate) tables: Vec<Table>,
    headers: Vec<Origin>,
    default: usize,
}

/// A template or table that texts are drawn from. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Entry {
    compiled: Arc<Compiled>,
    section: usize,
}

/// A generator has no template or table of some name. The message suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownEntry(String);

impl Generator {
    /// Compiles the file at `path`, with includes from its folder. Gives nothing after reporting an error.
    pub fn open(path: &Path, report: &Report) -> Option<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let read =
            |name: &str| if name == file_name(path) { read_bounded(path) } else { read_within(folder, name) };
        Self::compile(&path.display().to_string(), read, report)
    }

    /// Like [`open`](Self::open), for files that are kept elsewhere. `read` is given bare file names, starting
    /// with that of `path`.
    pub fn compile(path: &str, read: impl Fn(&str) -> io::Result<Vec<u8>>, report: &Report) -> Option<Self> {
        let problems = Problems::new(report);
        let files = files::load(path, &read, &problems)?;
        let Some(default) = default_section(&files[ROOT].sections) else {
            report.error(path, "there is no template or table; start one with ;@tpl|main");
            return None;
        };
        let names = Names::new(&files, &problems);
        let (mut tables, mut headers) = (Vec::new(), Vec::new());
        for (index, file) in files.iter().enumerate() {
            let compiler = Compiler { file: index, path: &file.path, names: &names, problems: &problems };
            for section in &file.sections {
                tables.push(compiler.section(section));
                headers.push(Origin { file: index, line: section.header.number });
            }
        }
        let paths = files.into_iter().map(|file| file.path).collect();
        (!problems.failed()).then(|| Self(Arc::new(Compiled { paths, names, tables, headers, default })))
    }

    /// The template `main`, else `principal`, else the first. Without templates, such a table.
    pub fn default_entry(&self) -> Entry {
        Entry { compiled: Arc::clone(&self.0), section: self.0.default }
    }

    /// The template or table that a marker with this name would draw.
    pub fn entry(&self, name: &str) -> Result<Entry, UnknownEntry> {
        let name: String = name.trim().nfc().collect();
        let section =
            self.0.names.find(ROOT, &name).ok_or_else(|| UnknownEntry(self.0.names.missing(&name)))?;
        Ok(Entry { compiled: Arc::clone(&self.0), section })
    }
}

impl Entry {
    /// Draws one text.
    pub fn generate(&self, rng: &mut impl Rng) -> Result<String, DrawError> {
        draw(&self.compiled, self.section, self.compiled.headers[self.section], rng)
    }
}

fn default_section(sections: &[Section]) -> Option<usize> {
    let rank = |it: &Section| (it.kind != Kind::Template, it.name != "main", it.name != "principal");
    sections.iter().enumerate().min_by_key(|(_, section)| rank(section)).map(|(index, _)| index)
}
