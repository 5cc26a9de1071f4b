//! What any of the versions has. Knowing it unpacks no version's tables.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use keyfall_config::Names;

use crate::Registry;
use crate::item::parse_data;
use crate::tables::{bare, stored_name};

const LISTS: &str = include_str!("../data/names.txt");

/// For reading owners' files.
pub static NAMES: LazyLock<Arc<Names>> = LazyLock::new(|| {
    let stored = |registry| list(registry).filter(|name| stored_name(name) == *name).collect();
    let names = Names::new(STACK_SIZES.keys().copied(), list(Registry::Sound), list(Registry::Particle))
        .with_enchantments(stored(Registry::Enchantment))
        .with_trims(stored(Registry::TrimPattern), stored(Registry::TrimMaterial))
        .with_component_check(|written| parse_data(written).map(drop));
    Arc::new(names)
});

static STACK_SIZES: LazyLock<HashMap<&str, u8>> = LazyLock::new(|| {
    let sizes = list(Registry::Item).filter_map(|line| line.split_once(' '));
    sizes.filter_map(|(name, size)| Some((name, size.parse().ok()?))).collect()
});

/// The lines of a registry's section.
pub(crate) fn list(registry: Registry) -> impl Iterator<Item = &'static str> {
    let section = LISTS.split_once(&format!("\n[{}]\n", registry.name())).map_or("", |(_, rest)| rest);
    section.lines().take_while(|line| !line.starts_with('['))
}

/// Whether any version has the name.
pub fn exists(registry: Registry, name: &str) -> bool {
    list(registry).any(|known| known == bare(name))
}

/// As [`exists`] for a block, and quick enough to ask often.
pub fn is_block(name: &str) -> bool {
    static BLOCKS: LazyLock<HashSet<&str>> = LazyLock::new(|| list(Registry::Block).collect());
    BLOCKS.contains(bare(name))
}

/// How many of an item fit in one slot, or `None` if there is no such item.
pub fn stack_size(item: &str) -> Option<u8> {
    STACK_SIZES.get(item).copied()
}

#[cfg(test)]
mod tests {
    use keyfall_core::loot::Potion;
    use valence_protocol::ItemKind;

    use super::*;

    /// The size is part of a stored item, so another one would keep old and new ones from stacking.
    #[test]
    fn an_item_of_the_first_release_keeps_its_name_and_its_stack_size() {
        for kind in ItemKind::ALL.into_iter().filter(|kind| *kind != ItemKind::Air) {
            assert_eq!(NAMES.item(kind.to_str()), Some(kind.to_str()));
            assert_eq!(stack_size(kind.to_str()), Some(kind.max_stack()), "{kind:?}");
        }
    }

    #[test]
    fn an_owner_can_name_every_potion() {
        let unknown: Vec<_> = list(Registry::Potion).filter(|name| Potion::named(name).is_none()).collect();
        assert_eq!(unknown, ["empty"]);
    }
}
