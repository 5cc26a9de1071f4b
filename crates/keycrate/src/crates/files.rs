//! Where a crate is written, for whoever edits it.

use keyfall_core::{CrateId, RewardId};
use keyfall_host::files::Folder;

use super::Crate;
use crate::own;
use crate::plugin::DEFAULT_CONFIG;

/// The files that make one crate, by their paths in the server folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CrateFiles {
    /// The one with its `crate:` section comes first.
    pub paths: Vec<String>,
    /// Whether it is a file of `config/crates`, and no plugin's.
    pub is_owners: bool,
    /// The YAML from which keys come that the first file lacks. The first one that has a key counts.
    pub defaults: Vec<String>,
    /// For each reward of a plugin's crate, the index of its file and the keys that lead to its entry.
    pub entries: Vec<(RewardId, usize, Vec<String>)>,
}

impl CrateFiles {
    /// Those that an owner's crate would have. `None` unless the id can name a file: letters, digits, `-` and `_`.
    pub fn for_new(id: &CrateId) -> Option<Self> {
        own::is_file_name(id.as_str()).then(|| Self {
            paths: vec![format!("{}/{id}.yml", own::FOLDER)],
            is_owners: true,
            defaults: vec![DEFAULT_CONFIG.replace("CRATE_ID", id.as_str())],
            entries: Vec::new(),
        })
    }
}

impl Crate {
    /// Whether it is a file of `config/crates`, and no plugin's.
    pub fn is_owners(&self) -> bool {
        self.spec.own_file.is_some() && !self.is_declared()
    }

    /// Whether it was [declared](crate::declare_crates), as a script's is. Then it has no [files](Self::files) to edit.
    pub fn is_declared(&self) -> bool {
        self.spec.blocks_file.is_some()
    }

    /// Whether `enabled` lets it open.
    pub fn is_enabled(&self) -> bool {
        self.settings.enabled
    }

    /// Where it is written.
    pub fn files(&self, folder: &Folder) -> CrateFiles {
        let (mut paths, mut entries) = (vec![self.spec.config_path()], Vec::new());
        let shipped = folder.shipped(&paths[0]).filter(|_| !self.is_owners()).map(str::to_owned);
        for reward in &self.rewards {
            let Some((path, keys)) = &reward.address else { continue };
            let file = paths.iter().position(|known| known == path).unwrap_or_else(|| {
                paths.push(path.clone());
                paths.len() - 1
            });
            entries.push((reward.id.clone(), file, keys.clone()));
        }
        let defaults = shipped.into_iter().chain([self.spec.fill_in(DEFAULT_CONFIG)]).collect();
        CrateFiles { paths, is_owners: self.is_owners(), defaults, entries }
    }
}
