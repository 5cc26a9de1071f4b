//! Saves a table into its list in an owner's file, and changes no line that it need not.

use std::collections::{HashMap, VecDeque};

use keyfall_config::{Node, Values};
use valence::prelude::*;

use crate::files::Folder;
use crate::loot::Table;
use crate::loot::lines::LootLines;

/// Where a table is written.
#[derive(Clone, PartialEq)]
pub(super) struct Place {
    pub(super) path: String,
    pub(super) keys: Vec<String>,
}

pub(super) enum Failure {
    /// The list is not the one that was opened.
    Changed,
    Other(String),
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Other(cause)
    }
}

impl Failure {
    pub(super) fn explain(self, place: &Place) -> (&'static str, Values) {
        let values = Values::new().with("file", &place.path);
        match self {
            Self::Changed => ("file-changed", values),
            Self::Other(cause) => ("file-failed", values.with("cause", cause)),
        }
    }
}

impl Place {
    pub(super) fn write(&self, world: &World, opened: &Table, draft: &Table) -> Result<(), Failure> {
        let keys: Vec<&str> = self.keys.iter().map(String::as_str).collect();
        world
            .resource::<Folder>()
            .edit_list(&self.path, &keys, |list| Ok(Written::read(list, opened)?.rewrite(draft)))
    }
}

/// A list as the owner wrote it.
#[derive(Default)]
struct Written {
    /// The owner's spellings of each line, by ours.
    spellings: HashMap<String, VecDeque<String>>,
    /// The lines that a load skips, each with its place.
    unreadable: Vec<(usize, String)>,
}

impl Written {
    fn read(list: &Node<'_>, opened: &Table) -> Result<Self, Failure> {
        let (mut written, mut found, report) = (Self::default(), Vec::new(), &list.context().report);
        for (at, node) in list.items().iter().enumerate() {
            let warnings = report.warnings();
            let lines = opened.rules.read(node, LootLines::Weighted).written();
            let is_whole = report.warnings() == warnings;
            match (&lines[..], (!node.is_map()).then(|| node.string()).flatten()) {
                ([], Some(text)) => written.unreadable.push((at, text)),
                ([line], Some(text)) => written.spellings.entry(line.clone()).or_default().push_back(text),
                _ if is_whole => {}
                _ => {
                    return Err(
                        format!("entry {} of the list cannot be read and would be lost", at + 1).into()
                    );
                }
            }
            found.extend(lines);
        }
        if found == opened.written() { Ok(written) } else { Err(Failure::Changed) }
    }

    fn rewrite(mut self, draft: &Table) -> Vec<String> {
        let respell =
            |line: String| self.spellings.get_mut(&line).and_then(VecDeque::pop_front).unwrap_or(line);
        let mut lines: Vec<String> = draft.written().into_iter().map(respell).collect();
        self.unreadable.into_iter().for_each(|(at, text)| lines.insert(at.min(lines.len()), text));
        lines
    }
}
