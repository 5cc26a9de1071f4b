//! The ids that the old crates and their prizes get.
//!
//! A balance is imported once for each crate id, so a crate must get the same id in every run and every release.

use std::collections::{HashMap, HashSet};

use keyfall_config::{Report, quoted};
use keyfall_core::{CrateId, RewardId};

use super::Server;
use super::notes::Notes;

/// Leaves room for a number that tells two alike ids apart.
const REWARD_CHARS_MAX: usize = 56;

pub(crate) struct Ids<'a> {
    server: &'a Server,
    /// The path of each crate's old file.
    imported: HashMap<CrateId, String>,
}

impl<'a> Ids<'a> {
    /// Takes the name and the path of each crate.
    pub(crate) fn assign<'f>(
        files: impl IntoIterator<Item = (&'f str, &'f str)>,
        server: &'a Server,
        report: &Report,
    ) -> Self {
        let mut ids = Self { server, imported: HashMap::new() };
        for (name, path) in files {
            let problem = match ids.of(name) {
                None => "this name is too long for a crate's id".to_owned(),
                Some(id) => match ids.imported.insert(id.clone(), path.to_owned()) {
                    Some(other) => format!("this file and {other} would both be the crate \"{id}\""),
                    None => continue,
                },
            };
            report
                .error(path, format!("{problem}; rename it, and wherever the plugin's other files name it"));
        }
        ids
    }

    /// The id that a crate of this name gets. It does not depend on what else is imported.
    pub(crate) fn of(&self, name: &str) -> Option<CrateId> {
        let id = self.spell(name);
        if self.server.reserved.contains(id.as_str()) { format!("{id}-imported") } else { id }.parse().ok()
    }

    /// The id of a crate that is part of this import.
    pub(crate) fn imported(&self, name: &str) -> Option<CrateId> {
        self.of(name).filter(|id| self.imported.contains_key(id))
    }

    pub(super) fn is_imported(&self, id: &str) -> bool {
        self.imported.contains_key(id)
    }

    /// Whether the server has the crate once the import is done.
    pub(crate) fn exists(&self, id: &CrateId) -> bool {
        self.imported.contains_key(id) || self.server.crates.contains(id)
    }

    /// Says why a crate's id is not the one that its owner would expect.
    pub(crate) fn explain(&self, name: &str, notes: &mut Notes) {
        let Some(id) = self.of(name) else { return };
        let spelled = self.spell(name);
        if spelled != id.as_str() {
            notes
                .add(format_args!("Keyfall has its own crate {}, so this one is \"{id}\"", quoted(&spelled)));
        } else if !name.is_ascii() {
            notes.add(format_args!("an id has only a-z, digits and -, so {} is \"{id}\"", quoted(name)));
        }
    }

    fn spell(&self, name: &str) -> String {
        // Earlier releases gave every crate this id, and its keys may be stored under it.
        let dashed = dashed(name);
        let is_in_use =
            [&self.server.crates, &self.server.stored].iter().any(|it| it.contains(dashed.as_str()));
        if name.is_ascii() || is_in_use {
            return dashed;
        }
        let latin = self::dashed(&deunicode::deunicode(name));
        latin.split('-').filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
    }
}

fn dashed(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "-").to_ascii_lowercase()
}

/// The prize's own id if Keyfall allows it, or else the nearest that is free.
pub(super) fn reward_id(name: &str, taken: &mut HashSet<RewardId>, notes: &mut Notes) -> RewardId {
    if let Some(id) = name.parse().ok().filter(|id: &RewardId| taken.insert(id.clone())) {
        return id;
    }
    let dash = |c: char| if c.is_alphanumeric() { c } else { '-' };
    let stem: String = name.to_lowercase().chars().take(REWARD_CHARS_MAX).map(dash).collect();
    let numbered = (taken.len() + 1..).map(|number| format!("{stem}-{number}"));
    let mut free = [stem.clone()].into_iter().chain(numbered).filter_map(|id| id.parse::<RewardId>().ok());
    let id = free.find(|id| taken.insert(id.clone())).expect("the numbers never run out");
    notes.add(format_args!("prize {name}: its id is now \"{id}\""));
    id
}
