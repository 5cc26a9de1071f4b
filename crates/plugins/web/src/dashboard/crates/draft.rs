//! A crate's files as they are on disk, and as the editor would have them.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::ErrorKind;
use std::sync::Arc;

use axum::http::StatusCode;
use keyfall_config::{Context, Document, Edit, Yaml, decode, edit_yaml, encode_like};
use keyfall_core::CrateId;
use keyfall_host::files::Folder;
use keyfall_keycrate::{Crate, CrateFiles};
use maud::{Markup, html};
use similar::ChangeTag;

use super::{Sent, diff, failed};
use crate::dashboard::ui::Failure;
use crate::hub::Hub;

pub(super) const ID_RULE: &str = "An id is up to 64 letters, digits, - or _.";

pub(super) struct Draft {
    pub(super) id: CrateId,
    /// As the server runs it now.
    pub(super) live: Option<Arc<Crate>>,
    pub(super) layout: CrateFiles,
    pub(super) files: Vec<File>,
}

pub(super) struct File {
    pub(super) path: String,
    /// `None` for a crate that is yet to be made.
    pub(super) disk: Option<Vec<u8>>,
    /// `disk` as a browser can hold it: decoded, and with plain line breaks.
    pub(super) saved: String,
    pub(super) text: String,
    /// The fingerprint of what was saved when the editing began.
    base: String,
}

impl Draft {
    /// Paths come from the loaded crate, or else from an id that is one plain word.
    pub(super) fn open(id: &str, hub: &Hub, folder: &Folder) -> Result<Self, Failure> {
        let unknown = || Failure::new(StatusCode::NOT_FOUND, "There is no such crate", ID_RULE);
        let id: CrateId = id.parse().map_err(|_| unknown())?;
        let live = hub.find_crate(id.as_str()).ok();
        let layout = match &live {
            Some(live) if live.is_declared() => {
                let advice = "A script in plugins/ declares it. Change that script, and type \"reload\".";
                return Err(Failure::new(StatusCode::CONFLICT, "This crate cannot be edited here", advice));
            }
            Some(live) => live.files(folder),
            None => CrateFiles::for_new(&id).ok_or_else(unknown)?,
        };
        let read = |path: &String| File::read(path, folder).map_err(failed);
        Ok(Self { files: layout.paths.iter().map(read).collect::<Result<_, _>>()?, id, live, layout })
    }

    pub(super) fn is_new(&self) -> bool {
        self.live.is_none() && self.files[0].disk.is_none()
    }

    pub(super) fn url(&self) -> String {
        format!("/crates/{}", self.id)
    }

    pub(super) fn changed(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.text != file.saved)
    }

    /// For a trial.
    pub(super) fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        self.files.iter().map(|file| (file.path.clone(), file.bytes())).collect()
    }

    /// What a form carries to the next request. `with_texts` is false where they stand in the form already.
    pub(super) fn carried(&self, with_texts: bool) -> Markup {
        html! {
            @for file in &self.files {
                input type="hidden" name={ "base:" (file.path) } value=(file.base);
                @if with_texts { input type="hidden" name=(file.path) value=(file.text); }
            }
        }
    }

    /// Takes up what a form has [carried](Self::carried).
    pub(super) fn resume(&mut self, sent: &Sent) {
        for file in &mut self.files {
            if let Some((text, base)) = sent.get(&file.path).zip(sent.get(&format!("base:{}", file.path))) {
                (file.text, file.base) = (text.clone(), base.clone());
            }
        }
    }
}

impl File {
    fn read(path: &str, folder: &Folder) -> Result<Self, String> {
        match folder.read(path) {
            Ok(bytes) => Self::new(path, Some(bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Self::new(path, None),
            Err(error) => Err(format!("{path} cannot be read: {error}")),
        }
    }

    pub(super) fn new(path: &str, disk: Option<Vec<u8>>) -> Result<Self, String> {
        let saved = text_of(disk.as_deref().unwrap_or_default()).map_err(|why| format!("{path}: {why}"))?;
        Ok(Self { path: path.to_owned(), disk, text: saved.clone(), base: fingerprint(&saved), saved })
    }

    /// What it holds, or why it is not YAML.
    pub(super) fn parse(&self) -> Result<Yaml, String> {
        let context = Context::default();
        let contents = Document::parse(&self.path, self.text.as_bytes(), &context).root().to_yaml();
        match context.report.diagnostics().iter().find(|it| it.is_error()) {
            Some(error) => Err(error.to_string()),
            None => Ok(contents),
        }
    }

    /// Its text with `edits` made.
    pub(super) fn edited(&self, edits: &[Edit]) -> Result<String, String> {
        if edits.is_empty() {
            return Ok(self.text.clone());
        }
        text_of(&edit_yaml(self.text.as_bytes(), edits).map_err(|error| format!("{}: {error}", self.path))?)
    }

    /// A file that has not been edited here has no conflict: it becomes whatever is on disk now.
    pub(super) fn follow_disk(&mut self) {
        if fingerprint(&self.text) == self.base {
            self.text.clone_from(&self.saved);
        }
        if self.text == self.saved {
            self.rebase();
        }
    }

    /// Whether saving would undo what somebody else has written.
    pub(super) fn is_in_conflict(&self) -> bool {
        self.base != fingerprint(&self.saved)
    }

    pub(super) fn rebase(&mut self) {
        self.base = fingerprint(&self.saved);
    }

    /// What to write: the encoding of the file on disk, and every byte of the lines that stay.
    pub(super) fn bytes(&self) -> Vec<u8> {
        let disk = self.disk.as_deref().unwrap_or_default();
        let original = decode(disk).unwrap_or_default();
        if !original.contains('\r') {
            return encode_like(disk, &self.text);
        }
        let lines = similar::DiffableStr::tokenize_lines(&*original);
        let ending = ["\r\n", "\r"].into_iter().find(|ending| lines[0].ends_with(ending)).unwrap_or("\n");
        let mut text = String::new();
        for change in diff::between(&self.saved, &self.text).iter_all_changes() {
            match (change.tag(), change.old_index().and_then(|index| lines.get(index))) {
                (ChangeTag::Equal, Some(line)) => text += line,
                (ChangeTag::Delete, _) => {}
                _ => text += &change.value().replace('\n', ending),
            }
        }
        encode_like(disk, &text)
    }
}

pub(super) fn text_of(bytes: &[u8]) -> Result<String, String> {
    Ok(with_plain_breaks(&decode(bytes)?))
}

pub(super) fn with_plain_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn fingerprint(text: &str) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(contents: &str) -> File {
        File::new("a.yml", Some(contents.into())).unwrap()
    }

    #[test]
    fn a_file_keeps_its_mark_and_the_breaks_of_the_lines_that_stay() {
        let written = "\u{feff}a: 1 # one\r\nb: 2\nc: 3\r\n";
        let mut file = file(written);
        assert_eq!(file.bytes(), written.as_bytes());
        file.text = file.edited(&[Edit::set(&["c"], 4), Edit::set(&["d"], 5)]).unwrap();
        assert_eq!(file.bytes(), "\u{feff}a: 1 # one\r\nb: 2\nc: 4\r\nd: 5\r\n".as_bytes());
    }

    #[test]
    fn only_a_file_that_both_have_changed_is_in_conflict() {
        let after = |mine: &str| {
            let mut file = File { text: mine.to_owned(), base: fingerprint("old"), ..file("theirs") };
            file.follow_disk();
            (file.is_in_conflict(), file.text)
        };
        assert_eq!(after("old"), (false, "theirs".to_owned()));
        assert_eq!(after("theirs"), (false, "theirs".to_owned()));
        assert_eq!(after("mine"), (true, "mine".to_owned()));
    }
}
