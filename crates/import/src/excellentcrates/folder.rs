//! Finds the plugin's files. Each has a report of its own, so that a mistake in one costs no other.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use keyfall_config::{Context, Document, FILE_BYTES_MAX, Node, Report};

use crate::crates::notes::Notes;
use crate::crates::{CRATES_MAX, Server};

const ENTRIES_MAX: usize = 10_000;
/// The folders that have held openings, from the newest version to the oldest.
const OPENINGS: [(&str, Stage); 6] = [
    ("openings/inventory", Stage::Window),
    ("openings/selectable", Stage::Selection),
    ("openings/simple_roll", Stage::World),
    ("openings/world", Stage::World),
    ("openingsv2", Stage::Window),
    ("openings", Stage::Window),
];

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Window,
    Selection,
    World,
}

pub(super) struct File {
    /// The stem in lower case, by which the plugin's other files know it.
    pub(super) id: String,
    pub(super) path: String,
    document: Document,
}

impl File {
    /// One that cannot be read is empty, and has the reason among its problems.
    pub(super) fn open(path: &Path, server: &Server) -> Self {
        let cx = Context { names: server.names.clone(), ..Context::default() };
        let label = path.display().to_string();
        let bytes = read(path, FILE_BYTES_MAX).inspect_err(|why| cx.report.error(&label, why.clone()));
        let document = Document::parse(&label, &bytes.unwrap_or_default(), &cx);
        Self { id: stem(path), path: label, document }
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.document.root()
    }

    /// What was wrong with the values that have been read so far.
    pub(super) fn problems(&self) -> &Report {
        &self.root().context().report
    }

    pub(super) fn note_problems(&self, notes: &mut Notes) {
        self.problems().diagnostics().iter().for_each(|problem| notes.ask(problem));
    }
}

pub(super) struct Folder {
    path: PathBuf,
    pub(super) crates: Vec<File>,
    pub(super) keys: Vec<File>,
    /// `engine.yml`, `config.yml` and `rarity.yml`, as far as they exist.
    pub(super) settings: Vec<File>,
    empty: Document,
}

impl Folder {
    pub(super) fn open(path: &Path, server: &Server, notes: &mut Notes) -> Result<Self, String> {
        if !path.is_dir() {
            return Err(
                "this is not a folder; give the plugin's own, which holds crates and config.yml".to_owned()
            );
        }
        let is_7 = "these are the files of ExcellentCrates 7.x, and Keyfall imports those of 5.x and 6.x";
        if ["objects", "engine.modules.yml"].iter().any(|name| find(path, name).is_some()) {
            return Err(is_7.to_owned());
        }
        let crate_files = yaml_files(path, "crates");
        if crate_files.len() > CRATES_MAX {
            return Err(format!("there are more than {CRATES_MAX} crate files; move some away"));
        }
        let mut crates = Vec::new();
        for file in crate_files.iter().map(|path| File::open(path, server)) {
            let root = file.root();
            if root.is_map() && ["base", "display"].iter().all(|key| root.keys().any(|it| it == *key)) {
                return Err(is_7.to_owned());
            }
            if root.get("Rewards").get("List").keys().next().is_some() {
                crates.push(file);
            } else {
                file.note_problems(notes);
                notes.ask(format_args!("left out {}, in which no rewards could be read", file.path));
            }
        }
        let open = |path: PathBuf| File::open(&path, server);
        let settings = ["engine.yml", "config.yml", "rarity.yml"].iter().filter_map(|name| find(path, name));
        Ok(Self {
            path: path.to_owned(),
            crates,
            keys: yaml_files(path, "keys").into_iter().map(open).collect(),
            settings: settings.map(open).collect(),
            empty: Document::parse("", b"", &Context::default()),
        })
    }

    /// A section of the settings. 6.x moved some from `config.yml` to `engine.yml`.
    pub(super) fn setting(&self, section: &str) -> Node<'_> {
        let mut found = self.settings.iter().map(|file| file.root().get(section));
        found.find(Node::exists).unwrap_or_else(|| self.empty.root())
    }

    pub(super) fn find(&self, name: &str) -> Option<PathBuf> {
        find(&self.path, name)
    }

    pub(super) fn opening(&self, id: &str) -> Option<(PathBuf, Stage)> {
        let id = id.trim().to_lowercase();
        OPENINGS.into_iter().find_map(|(folder, stage)| {
            Some((yaml_files(&self.path, folder).into_iter().find(|path| stem(path) == id)?, stage))
        })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(ENTRIES_MAX);
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// What lies at a path below the folder, in any letter case.
fn find(folder: &Path, below: &str) -> Option<PathBuf> {
    below.split('/').try_fold(folder.to_owned(), |folder, name| {
        list(&folder)
            .into_iter()
            .find(|path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)))
    })
}

/// The plugin reads no subfolder, and keeps backups in one.
fn yaml_files(folder: &Path, below: &str) -> Vec<PathBuf> {
    let mut paths = find(folder, below).map(|folder| list(&folder)).unwrap_or_default();
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("yml")));
    paths
}

pub(super) fn read(path: &Path, bytes_max: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match fs::File::open(path).and_then(|file| file.take(bytes_max as u64 + 1).read_to_end(&mut bytes)) {
        Ok(size) if size <= bytes_max => Ok(bytes),
        Ok(_) => Err(format!("the file is larger than {} MiB", bytes_max >> 20)),
        Err(error) => Err(format!("cannot read this file: {error}")),
    }
}
