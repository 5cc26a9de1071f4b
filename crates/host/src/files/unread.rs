//! Finds the files in the server folder that a load did not read.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use keyfall_config::{Report, is_near_miss};

use super::Folder;

const FOLDERS: [&str; 3] = ["config", "menus", "messages"];
const DEPTH_MAX: usize = 6;
const ENTRIES_MAX: usize = 20_000;
/// Endings by which an owner, an editor or a file manager says that a file is not in use.
const SPARE: [&str; 10] =
    ["~", ".bak", ".old", ".orig", ".disabled", ".md", ".swp", ".d.ts", "thumbs.db", "desktop.ini"];
/// Endings that settings have in other servers.
const SETTINGS: [&str; 7] = ["yml", "yaml", "json", "toml", "conf", "properties", "txt"];

/// What one load has used, by paths in the server folder.
#[derive(Default)]
pub(super) struct Used {
    pub(super) files: BTreeSet<String>,
    /// The folders in which every file is meant to be read.
    pub(super) folders: BTreeSet<String>,
}

impl Used {
    pub(super) fn warn_of_the_rest(&self, root: &Path, is_excused: &dyn Fn(&str) -> bool, report: &Report) {
        let on_disk = files_below(root);
        for path in on_disk
            .iter()
            .filter(|path| !self.files.contains(*path) && self.seems_meant(path) && !is_excused(path))
        {
            let meant = self.files.iter().filter(|read| is_misnamed(path, read));
            let meant = meant.max_by_key(|read| stem(read) == stem(path));
            let advice = match meant {
                // A file system that ignores letter case has read this very file under the other spelling.
                Some(read) if !on_disk.contains(read) && root.join(read).exists() => continue,
                Some(read) => format!("its place is taken by {read}"),
                None => "check its name, its ending and its folder".to_owned(),
            };
            report.warn(path, format!("nothing reads this file; {advice}"));
        }
    }

    /// Secrets and a plugin's own data lie under `config` too, so not every file there is a mistake.
    fn seems_meant(&self, path: &str) -> bool {
        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
        let name = name.to_lowercase();
        if SPARE.iter().any(|ending| name.ends_with(ending)) {
            return false;
        }
        let endings: Vec<&str> = name.split('.').skip(1).collect();
        let is_yaml = endings.iter().any(|ending| ["yml", "yaml"].contains(ending));
        let has_wrong_ending = endings.iter().all(|ending| SETTINGS.contains(ending))
            && self.files.iter().any(|read| stem(read) == stem(path));
        !path.starts_with("config/") || self.folders.contains(folder) || is_yaml || has_wrong_ending
    }
}

/// A file that differs from a shipped one only in its letter case or its ending is a slip, and none of these.
pub(super) fn owners_menus(folder: &Folder) -> impl Iterator<Item = String> {
    let is_plugins = |path: &str| {
        let below = path.match_indices('/').nth(1).map(|(at, _)| path[..=at].to_lowercase());
        folder.shipped_paths().any(|shipped| {
            stem(shipped) == stem(path) || below.as_ref().is_some_and(|below| shipped.starts_with(below))
        })
    };
    let is_yaml = |path: &str| [".yml", ".yaml"].iter().any(|ending| path.to_lowercase().ends_with(ending));
    let all = files_below(folder.path()).into_iter();
    all.filter(move |path| path.starts_with("menus/") && is_yaml(path) && !is_plugins(path))
}

/// Whether `path` is another spelling of `read`, or the same name with another ending.
fn is_misnamed(path: &str, read: &str) -> bool {
    let (path, read) = (stem(path), stem(read));
    let (parts, read_parts): (Vec<_>, Vec<_>) = (path.split('/').collect(), read.split('/').collect());
    parts.len() == read_parts.len()
        && parts.iter().zip(read_parts).all(|(part, read)| is_near_miss(part, read))
}

/// A path in lower case, up to the first dot.
fn stem(path: &str) -> String {
    path.split('.').next().unwrap_or_default().to_lowercase()
}

/// Hidden files and folders are an editor's or a version control's.
fn files_below(root: &Path) -> BTreeSet<String> {
    let (mut files, mut folders, mut seen) = (BTreeSet::new(), FOLDERS.map(str::to_owned).to_vec(), 0);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder)).into_iter().flatten().flatten().take(ENTRIES_MAX - seen)
        {
            seen += 1;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') {
                continue;
            }
            let path = format!("{folder}/{name}");
            if !entry.path().is_dir() {
                files.insert(path);
            } else if path.matches('/').count() < DEPTH_MAX {
                folders.push(path);
            }
        }
    }
    files
}
