//! `names.txt`: what an owner may name in a config, over all releases.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::Result;

use crate::game::Game;
use crate::table::provenance;

/// The sections after `[item]`, in order.
const SECTIONS: [&str; 8] = [
    "block",
    "sound_event",
    "particle_type",
    "enchantment",
    "potion",
    "trim_pattern",
    "trim_material",
    "data_component_type",
];

/// The union of the releases so far. Where they disagree about a name, the oldest wins.
#[derive(Default)]
pub(crate) struct Names {
    sources: BTreeSet<String>,
    stack_sizes: BTreeMap<String, usize>,
    /// Whether each name is listed, by section. A particle that needs data is known but not listed.
    sections: BTreeMap<&'static str, BTreeMap<String, bool>>,
}

impl Names {
    /// Adds a release that is newer than those before.
    pub(crate) fn add(&mut self, game: &Game) -> Result<()> {
        self.sources.extend(game.sources.iter().cloned());
        for (item, &size) in game.names("item")?.iter().zip(&game.stack_sizes) {
            self.stack_sizes.entry(item.clone()).or_insert(size);
        }
        for section in SECTIONS {
            // 1.20.1 has no list of trims here, and needs none: later releases have all of them.
            for name in game.ids.get(section).into_iter().flatten() {
                let listed = section != "particle_type" || game.plain_particles.contains(name);
                self.sections.entry(section).or_default().entry(name.clone()).or_insert(listed);
            }
        }
        Ok(())
    }
}

impl fmt::Display for Names {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "# {}\n[item]", provenance(&self.sources))?;
        for (item, size) in &self.stack_sizes {
            writeln!(out, "{item} {size}")?;
        }
        for section in SECTIONS {
            writeln!(out, "[{section}]")?;
            for (name, _) in self.sections.get(section).into_iter().flatten().filter(|(_, listed)| **listed) {
                writeln!(out, "{name}")?;
            }
        }
        Ok(())
    }
}
