//! A crate's files as they were before each save, in `data/crate-versions/<crate>/<milliseconds>/`.

use std::path::PathBuf;
use std::{fs, io};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use keyfall_host::files::Folder;
use maud::{Markup, html};

use super::draft::{Draft, text_of};
use crate::dashboard::ui::{empty, time};

const FOLDER: &str = "data/crate-versions";
const VERSIONS_MAX: usize = 50;

fn home(draft: &Draft, folder: &Folder) -> PathBuf {
    folder.path().join(FOLDER).join(draft.id.as_str())
}

fn path(draft: &Draft, version: i64, file: &str) -> String {
    format!("{FOLDER}/{}/{version}/{file}", draft.id)
}

/// Newest first.
fn all(draft: &Draft, folder: &Folder) -> Vec<i64> {
    let entries = fs::read_dir(home(draft, folder)).into_iter().flatten().flatten();
    let mut versions: Vec<i64> = entries.filter_map(|it| it.file_name().to_str()?.parse().ok()).collect();
    versions.sort_unstable_by(|a, b| b.cmp(a));
    versions
}

/// Keeps what is on disk, and forgets the oldest versions beyond the limit.
pub(super) fn keep(draft: &Draft, folder: &Folder) -> io::Result<()> {
    let earlier = all(draft, folder);
    // The order holds even if the clock is set back.
    let version = Timestamp::now().as_millisecond().max(earlier.first().map_or(0, |it| it.saturating_add(1)));
    for file in &draft.files {
        if let Some(contents) = &file.disk {
            folder.write(&path(draft, version, &file.path), contents)?;
        }
    }
    let mut surplus = earlier.iter().skip(VERSIONS_MAX - 1);
    surplus.try_for_each(|old| fs::remove_dir_all(home(draft, folder).join(old.to_string())))
}

/// Makes a version the draft.
pub(super) fn restore(draft: &mut Draft, version: &str, folder: &Folder) -> Result<(), String> {
    let version = version.parse().ok().filter(|version| all(draft, folder).contains(version));
    let version = version.ok_or("That version is no longer kept.")?;
    for index in 0..draft.files.len() {
        match folder.read(&path(draft, version, &draft.files[index].path)) {
            Ok(contents) => draft.files[index].text = text_of(&contents)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(format!("That version cannot be read: {error}")),
        }
    }
    Ok(())
}

pub(super) fn show(draft: &Draft, folder: &Folder, zone: &TimeZone) -> Markup {
    let versions = all(draft, folder);
    html! {
        section #versions .card {
            div {
                h2 { "Earlier versions" }
                p.muted { "Each save here keeps the version that it replaces, up to " (VERSIONS_MAX) ". You see the difference before one is restored." }
            }
            @if versions.is_empty() { (empty("No earlier version yet", "The first one appears when you save a change.")) } @else {
                table { tbody {
                    @for (index, version) in versions.into_iter().enumerate() {
                        tr {
                            td { "In use until " (time(version, zone)) " " @if index == 0 { span.badge { "Before the last save" } } }
                            td.number { button name="do" value={ "restore:" (version) } { "Restore…" } }
                        }
                    }
                } }
            }
        }
    }
}
