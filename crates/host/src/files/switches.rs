//! `plugins` in `config/server.yml`. It is read before any plugin is built, so only a start applies it.

use std::collections::BTreeMap;

use keyfall_config::{Context, Document, Node, suggest};
use valence::prelude::*;

use super::{Folder, Loader};
use crate::settings;

#[derive(Resource, Clone)]
pub(crate) struct Switches {
    /// The ids that the file turned off when the server started.
    off: Vec<String>,
    /// For each plugin that has a switch, the files and folders that are its own.
    known: BTreeMap<&'static str, &'static [&'static str]>,
}

impl Switches {
    /// What is wrong with the file is left for the load to report.
    pub(super) fn read(folder: &Folder) -> Self {
        let file = Document::parse(
            settings::PATH,
            &folder.read(settings::PATH).unwrap_or_default(),
            &Context::default(),
        );
        let off = switches(&file.root()).filter(|(_, node)| node.bool() == Some(false)).map(|(id, _)| id);
        Self { off: off.collect(), known: BTreeMap::new() }
    }

    /// Notes a plugin, and says whether it is on.
    pub(crate) fn offer(&mut self, id: &'static str, files: &'static [&'static str]) -> bool {
        self.known.insert(id, files);
        self.is_on(id)
    }

    fn is_on(&self, id: &str) -> bool {
        !self.off.iter().any(|off| off == id)
    }

    pub(super) fn check(&self, loader: &Loader<'_>) {
        let (file, mut wanted) = (loader.document(settings::PATH), BTreeMap::new());
        for (id, node) in switches(&file.root()) {
            let is_on = node.bool().unwrap_or(true);
            // A binary may be built without one of the shipped plugins.
            if !is_on && !self.known.contains_key(id.as_str()) {
                let known: Vec<&str> = self.known.keys().copied().collect();
                let hint = suggest(&id, known.iter().copied());
                node.error(format!(
                    "no plugin {id:?} can be turned off; there are {}{hint}",
                    known.join(", ")
                ));
            }
            wanted.insert(id, is_on);
        }
        for id in self.known.keys() {
            let is_on = wanted.get(*id).copied().unwrap_or(true);
            loader.until_restart(&format!("plugins.{id}"), is_on, Some(&self.is_on(id)));
        }
    }

    /// Whether a file belongs to a plugin that is off, so that nothing is meant to read it.
    pub(super) fn excuse(&self, path: &str) -> bool {
        let off = self.known.iter().filter(|(id, _)| !self.is_on(id));
        off.into_iter().any(|(id, others)| {
            let is_own = ["config", "menus"].iter().any(|top| path.starts_with(&format!("{top}/{id}/")));
            let is_messages = path.starts_with("messages/") && path.ends_with(&format!("/{id}.yml"));
            is_own || is_messages || others.iter().any(|other| path.starts_with(other))
        })
    }
}

/// Whether this server has the plugin that `plugins` in `config/server.yml` calls `id`, and has it on.
pub fn has_plugin(world: &World, id: &str) -> bool {
    let switches = world.resource::<Switches>();
    switches.known.contains_key(id) && switches.is_on(id)
}

fn switches<'a>(file: &Node<'a>) -> impl Iterator<Item = (String, Node<'a>)> + use<'a> {
    file.get("plugins").entries().into_iter().map(|(id, node)| (id.trim().to_lowercase(), node))
}
