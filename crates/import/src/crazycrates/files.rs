//! Finds the plugin's files.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use keyfall_config::{Context, Document, FILE_BYTES_MAX, Report};
use walkdir::WalkDir;

use crate::crates::CRATES_MAX;
use crate::crates::notes::Notes;

const ENTRIES_MAX: usize = 10_000;

pub(crate) struct CrateFile {
    /// The file's stem, by which the plugin's other files know the crate.
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) document: Document,
}

impl CrateFile {
    pub(crate) fn report(&self) -> &Report {
        &self.document.root().context().report
    }
}

#[derive(Default)]
pub(crate) struct Files {
    pub(crate) crates: Vec<CrateFile>,
    pub(crate) data: Option<PathBuf>,
    pub(crate) locations: Option<Document>,
    /// `use-required-keys`, if there is a `config.yml` to tell.
    pub(crate) takes_required_keys: Option<bool>,
    /// The mistakes of each file that is left out for them.
    pub(crate) mistakes: Vec<Report>,
}

impl Files {
    pub(crate) fn find(path: &Path, cx: &Context, notes: &mut Notes) -> Self {
        let mut files = Self::default();
        if path.is_dir() {
            files.add_folder(path, cx, notes);
        } else {
            files.add_crate(path, cx, notes);
        }
        files
    }

    fn add_folder(&mut self, folder: &Path, cx: &Context, notes: &mut Notes) {
        let top = list(folder, 1, &cx.report);
        // Old versions capitalise these names.
        let find =
            |name| top.iter().find(|it| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)));
        let (crates, data, locations) = (find("crates"), find("data.yml"), find("locations.yml"));
        self.data = data.cloned();
        self.locations = locations.and_then(|path| parse(path, cx));
        self.takes_required_keys = find("config.yml").and_then(|path| takes_required_keys(path));
        if data.is_none() {
            notes.add(format_args!("{} has no data.yml, so no keys were read", folder.display()));
        }

        let is_other = |path: &&PathBuf| ![crates, data, locations].contains(&Some(path));
        let inside = list(crates.map_or(folder, PathBuf::as_path), usize::MAX, &cx.report);
        let (yaml, mut unread): (Vec<_>, Vec<_>) =
            inside.iter().filter(is_other).filter(|path| path.is_file()).partition(|path| is_yaml(path));
        if yaml.len() > CRATES_MAX {
            let problem = format!("there are more than {CRATES_MAX} crate files; move some away");
            return cx.report.error(&folder.display().to_string(), problem);
        }
        yaml.into_iter().for_each(|path| self.add_crate(path, cx, notes));
        unread.extend(top.iter().filter(is_other).filter(|_| crates.is_some()));
        let relative = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).display().to_string();
        notes.leave_out(unread.into_iter().map(relative).collect());
    }

    fn add_crate(&mut self, file: &Path, cx: &Context, notes: &mut Notes) {
        // A report of its own keeps one file's mistakes from stopping the rest.
        let cx = Context { report: Report::default(), ..cx.clone() };
        let Some(document) = parse(file, &cx).filter(|document| !document.is_broken()) else {
            return self.mistakes.push(cx.report);
        };
        let (path, root) = (file.display().to_string(), document.root().get("Crate"));
        if !root.is_map() {
            notes.add(format_args!("left out {path}, which has no \"Crate:\""));
        } else if root.get("CrateType").string().is_some_and(|kind| kind.eq_ignore_ascii_case("menu")) {
            notes.add(format_args!("left out {path}, which is a menu of crates"));
        } else {
            let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            self.crates.push(CrateFile { name, path, document });
        }
    }
}

fn takes_required_keys(config: &Path) -> Option<bool> {
    let document = parse(config, &Context::default()).filter(|document| !document.is_broken())?;
    Some(document.root().get("crate").get("use-required-keys").bool() == Some(true))
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("yml") || it.eq_ignore_ascii_case("yaml"))
}

/// What a folder holds, in order, without hidden files.
fn list(folder: &Path, depth: usize, report: &Report) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).sort_by_file_name();
    let visible = walk.into_iter().filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let problem = match visible.take(ENTRIES_MAX + 1).collect::<Result<Vec<_>, _>>() {
        Ok(found) if found.len() <= ENTRIES_MAX => {
            return found.into_iter().map(|it| it.into_path()).collect();
        }
        Ok(_) => format!("there are more than {ENTRIES_MAX} files; give the plugin's own folder"),
        Err(error) => format!("cannot read this folder: {error}"),
    };
    report.error(&folder.display().to_string(), problem);
    Vec::new()
}

fn parse(path: &Path, cx: &Context) -> Option<Document> {
    let bytes = read(path, FILE_BYTES_MAX, &cx.report)?;
    Some(Document::parse(&path.display().to_string(), &bytes, cx))
}

pub(crate) fn read(path: &Path, bytes_max: usize, report: &Report) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let problem = match File::open(path).and_then(|it| it.take(bytes_max as u64 + 1).read_to_end(&mut bytes))
    {
        Ok(size) if size <= bytes_max => return Some(bytes),
        Ok(_) => format!("the file is larger than {} MiB", bytes_max >> 20),
        Err(error) => format!("cannot read this file: {error}"),
    };
    report.error(&path.display().to_string(), problem);
    None
}
