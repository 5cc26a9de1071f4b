//! Which names a release has, and how it spells them.
//!
//! The generated tables answer from 1.21.11 on. The lists here date what came before. What first came as an
//! experiment has the date at which an ordinary world got it.

use anyhow::{Result, bail, ensure};
use keyfall_anvil::is_id;
use valence_protocol::ItemKind;

use super::version::{ServerVersion, v1};
use crate::Registry;
use crate::tables::{bare, newer_name, stored_name};

/// Releases from the newest down, each with words for the names that it brought.
type Arrivals = &'static [(ServerVersion, &'static str)];

/// The items that 1.20.1 has, by parts of their names. `^` and `$` mark a name's start and end.
const OLD_ITEMS: Arrivals = &[
    (
        v1(20, 0),
        "bamboo_ brush calibrated camel cherry chiseled_bookshelf decorated_pot hanging_sign piglin_head \
         pink_petals pitcher relic sherd sniffer suspicious_gravel suspicious_sand template torchflower",
    ),
    (v1(19, 3), "dragon_spawn golem_spawn wither_spawn"),
    (
        v1(19, 0),
        "_5$ allay catalyst chest_boat echo frog goat_horn mangrove mud recovery reinforced sculk$ sculk_vein \
         shrieker tadpole warden",
    ),
    (v1(18, 0), "otherside"),
    (
        v1(17, 0),
        "amethyst axolotl azalea bundle calcite candle copper deepslate dripleaf dripstone glow_ goat \
         hanging_roots ^light$ lightning moss_ powder_snow raw_ rooted sculk smooth_basalt spore spyglass tinted \
         tuff",
    ),
    (v1(16, 2), "brute"),
];

/// The same for the items that it lacks.
const NEW_ITEMS: Arrivals = &[
    (v1(21, 11), "camel_husk nautilus netherite_horse parched spear"),
    (
        v1(21, 9),
        "_axe _bars _boots _chain copper_chest _golem _helmet _hoe _horse _lantern _leggings _nugget _pickaxe lightning \
         _shelf _shovel _sword _torch",
    ),
    (v1(21, 7), "lava_chicken"),
    (v1(21, 6), "ghast harness tears"),
    (v1(21, 5), "^blue_egg ^brown_egg bush cactus dry_grass litter test_ wildflowers"),
    (v1(21, 4), "creaking eyeblossom pale_ resin"),
    (v1(21, 2), "bordure bundle masoned"),
    (
        v1(21, 0),
        "bogged bolt breeze copper crafter creator flow guster heavy mace ominous precipice scrape trial tuff \
         vault wind",
    ),
    (v1(20, 5), "armadillo wolf"),
];

const ENCHANTMENTS: Arrivals =
    &[(v1(21, 11), "lunge"), (v1(21, 0), "breach density wind_burst"), (v1(19, 0), "swift_sneak")];
const POTIONS: Arrivals = &[(v1(21, 0), "infested oozing weaving wind_charged")];
const TRIM_PATTERNS: Arrivals = &[(v1(21, 0), "bolt flow")];
const TRIM_MATERIALS: Arrivals = &[(v1(21, 4), "resin")];
const BANNER_PATTERNS: Arrivals = &[(v1(21, 0), "^flow$ guster")];

const ATTRIBUTES: Arrivals = &[
    (v1(21, 6), "camera_distance waypoint"),
    (v1(21, 2), "tempt_range"),
    (v1(21, 0), "burning_time efficiency explosion oxygen sneaking submerged sweeping"),
    (v1(20, 5), "block_break fall_ gravity interaction jump_strength scale step_height"),
    (v1(20, 2), "max_absorption"),
];

const COMPONENTS: Arrivals = &[
    (v1(21, 11), "attack_charge attack_range damage_type nautilus swing_animation use_effects _weapon"),
    (v1(21, 5), "/ blocks_attacks break_sound duration_scale provides_ weapon"),
    (
        v1(21, 2),
        "consumable damage_resistant death_protection enchantable equippable glider item_model repairable \
         tooltip_style use_cooldown use_remainder",
    ),
    (v1(21, 0), "jukebox_playable"),
];

/// When each name that is stored in its old spelling got its new one.
const RENAMED: [(&str, ServerVersion); 4] =
    [("grass", v1(20, 3)), ("scute", v1(20, 5)), ("sweeping", v1(20, 5)), ("chain", v1(21, 9))];

/// The shortest way to write a name for the version, or else that it lacks it.
pub(super) fn of(registry: Registry, id: &str, version: ServerVersion) -> Result<String> {
    let kind = registry.name().replace("data_component_type", "component").replace('_', " ");
    ensure!(is_id(id), "{id:?} is not the id of any {kind}");
    let name = stored_name(bare(id));
    // Only that server knows what its data packs and mods add.
    if name.contains(':') {
        return Ok(name.to_owned());
    }
    if let Some(since) = arrival(registry, name).filter(|since| version < *since) {
        bail!("Minecraft {version} has no {kind} {name}, which came with {since}");
    }
    ensure!(version.tables().id(registry, name).is_some(), "Minecraft {version} has no {kind} {name}");
    Ok(spelled(name, version).to_owned())
}

/// A name as the version spells it, without asking whether it has it.
pub(super) fn spelled(id: &str, version: ServerVersion) -> &str {
    match stored_name(bare(id)) {
        "dirt_path" if version < v1(17, 0) => "grass_path",
        name if RENAMED.iter().any(|(old, since)| *old == name && version < *since) => name,
        name => newer_name(name),
    }
}

fn arrival(registry: Registry, name: &str) -> Option<ServerVersion> {
    let arrivals = match registry {
        Registry::Item if ItemKind::from_str(name).is_some() => OLD_ITEMS,
        Registry::Item => NEW_ITEMS,
        Registry::Attribute => ATTRIBUTES,
        Registry::BannerPattern => BANNER_PATTERNS,
        Registry::Component => COMPONENTS,
        Registry::Enchantment => ENCHANTMENTS,
        Registry::Potion => POTIONS,
        Registry::TrimMaterial => TRIM_MATERIALS,
        Registry::TrimPattern => TRIM_PATTERNS,
        _ => return None,
    };
    let marked = format!("^{name}$");
    let brought = arrivals.iter().find(|(_, words)| words.split(' ').any(|word| marked.contains(word)));
    brought.map(|(since, _)| *since)
}
