//! Flattens a data pack's tags to lists of ids.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::game::{IdLists, bare};
use crate::releases::OldTag;
use crate::table::RegistryTags;

/// The game's tags nest a few levels deep. Beyond this, one includes itself.
const MAX_DEPTH: usize = 32;

/// The members of tags, by registry and tag.
#[derive(Default)]
pub(crate) struct Tags(BTreeMap<String, BTreeMap<String, Vec<String>>>);

impl Tags {
    /// Flattens the tags of the registries in `ids`. The others exist only on a server.
    pub(crate) fn flatten(files: &BTreeMap<String, Vec<String>>, ids: &IdLists) -> Result<Self> {
        let mut tags = Self::default();
        for registry in ids.keys() {
            let folder = format!("{registry}/");
            for (path, values) in files {
                if let Some(name) = path.strip_prefix(&folder) {
                    tags.insert(registry, name, members(files, registry, values, 0)?);
                }
            }
        }
        Ok(tags)
    }

    /// Like [`Self::flatten`], for a release that is older than the data pack.
    pub(crate) fn backdate(
        files: &BTreeMap<String, Vec<String>>,
        ids: &IdLists,
        old_tags: &[OldTag],
    ) -> Result<Self> {
        let mut tags = Self::flatten(files, ids)?;
        for old in old_tags {
            let later = members(files, old.registry, old.without, 0)?;
            let mut kept = members(files, old.registry, old.with, 0)?;
            kept.retain(|member| !later.contains(member));
            tags.insert(old.registry, old.name, kept);
        }
        for (registry, known) in ids {
            for members in tags.0.get_mut(registry).into_iter().flat_map(BTreeMap::values_mut) {
                members.retain(|member| known.contains(member));
            }
        }
        Ok(tags)
    }

    /// Replaces each member by its id.
    pub(crate) fn number(self, ids: &IdLists) -> Result<Vec<RegistryTags>> {
        let mut numbered = Vec::new();
        for (registry, named) in self.0 {
            let known = ids.get(&registry).with_context(|| format!("no ids for {registry}"))?;
            let mut tags = Vec::new();
            for (tag, members) in named {
                let id = |member: &String| {
                    let id = known.iter().position(|name| name == member);
                    id.with_context(|| format!("{member}, in the {registry} tag {tag}, has no id"))
                };
                let members = members.iter().map(id).collect::<Result<_>>()?;
                tags.push((tag, members));
            }
            numbered.push(RegistryTags { name: registry, tags });
        }
        Ok(numbered)
    }

    fn insert(&mut self, registry: &str, name: &str, members: Vec<String>) {
        self.0.entry(registry.to_owned()).or_default().insert(name.to_owned(), members);
    }
}

/// Expands `#tags`. As in the game, a member keeps the place where it first appears.
fn members(
    files: &BTreeMap<String, Vec<String>>,
    registry: &str,
    values: &[impl AsRef<str>],
    depth: usize,
) -> Result<Vec<String>> {
    let mut all = Vec::new();
    for value in values {
        let found = match value.as_ref().strip_prefix('#') {
            Some(tag) => {
                let path = format!("{registry}/{}", bare(tag));
                ensure!(depth < MAX_DEPTH, "the tag {path} includes itself");
                let nested = files.get(&path).with_context(|| format!("no tag {path}"))?;
                members(files, registry, nested, depth + 1)?
            }
            None => vec![bare(value.as_ref()).to_owned()],
        };
        for member in found {
            if !all.contains(&member) {
                all.push(member);
            }
        }
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;

    fn numbered(files: Value) -> Result<Value> {
        let ids = from_value(json!({"block": ["air", "oak", "birch"]}))?;
        Ok(json!(Tags::flatten(&from_value(files)?, &ids)?.number(&ids)?))
    }

    #[test]
    fn nested_tags_are_flattened_in_order_without_repeats() {
        let files = json!({
            "block/a": ["minecraft:birch", "#minecraft:b/c"],
            "block/b/c": ["minecraft:oak", "minecraft:birch"],
            "worldgen/structure/village": ["minecraft:village_plains"],
        });
        let expected = json!([{"name": "block", "tags": [["a", [2, 1]], ["b/c", [1, 2]]]}]);
        assert_eq!(numbered(files).unwrap(), expected);
    }

    #[test]
    fn an_unknown_member_a_missing_tag_and_a_cycle_are_refused() {
        for member in ["spruce", "#b", "#a"] {
            assert!(numbered(json!({"block/a": [member]})).is_err(), "{member}");
        }
    }
}
