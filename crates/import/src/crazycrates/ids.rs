//! The ids that the old crates get.

use std::collections::HashMap;

use keyfall_config::Report;
use keyfall_core::CrateId;

use super::Server;
use super::files::CrateFile;

pub(crate) struct Ids<'a> {
    server: &'a Server,
    imported: HashMap<CrateId, &'a CrateFile>,
}

impl<'a> Ids<'a> {
    pub(crate) fn assign(files: &'a [CrateFile], server: &'a Server, report: &Report) -> Self {
        let mut ids = Self { server, imported: HashMap::new() };
        for file in files {
            let problem = match ids.of(&file.name) {
                None => "this name is too long for a crate's id".to_owned(),
                Some(id) => match ids.imported.insert(id.clone(), file) {
                    Some(other) => format!("this file and {} would both be the crate \"{id}\"", other.path),
                    None => continue,
                },
            };
            report.error(&file.path, format!("{problem}; rename it, in data.yml and locations.yml too"));
        }
        ids
    }

    /// The id that a crate of this name gets. It does not depend on what else is imported, or was.
    pub(crate) fn of(&self, name: &str) -> Option<CrateId> {
        let id = plain(name);
        if self.is_reserved(name) { format!("{id}-imported") } else { id }.parse().ok()
    }

    pub(crate) fn is_reserved(&self, name: &str) -> bool {
        self.server.reserved.contains(plain(name).as_str())
    }

    /// The id of a crate that is part of this import.
    pub(crate) fn imported(&self, name: &str) -> Option<CrateId> {
        self.of(name).filter(|id| self.imported.contains_key(id))
    }

    /// Whether the server has the crate once the import is done.
    pub(crate) fn exists(&self, id: &CrateId) -> bool {
        self.imported.contains_key(id) || self.server.crates.contains(id)
    }
}

fn plain(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "-").to_ascii_lowercase()
}
