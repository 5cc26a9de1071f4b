//! What is shown or played in place of things that a client is too old for.

use crate::{Registry, Version, names};

/// A stand-in may itself be too new, and need one.
const STEPS_MAX: usize = 3;

/// The number of a name or, for a version that lacks it, of its stand-in.
pub(crate) fn id(version: Version, registry: Registry, name: &str) -> Option<i32> {
    version.id(registry, &nearest(registry, name, &|name| version.id(registry, name).is_some())?)
}

/// The name, or else the stand-in for it that `is_known`.
pub(crate) fn nearest(registry: Registry, name: &str, is_known: &dyn Fn(&str) -> bool) -> Option<String> {
    let next = |name: &String| match registry {
        Registry::Item => item(name),
        Registry::Sound => sound(&name.replace('.', "_")).map(str::to_owned),
        Registry::Particle => particle(name).map(str::to_owned),
        Registry::TrimPattern | Registry::TrimMaterial => trim(name).map(str::to_owned),
        _ => None,
    };
    let found =
        std::iter::successors(Some(name.to_owned()), next).take(STEPS_MAX).find(|name| is_known(name));
    let is_block = || registry == Registry::Item && names::exists(Registry::Block, name);
    found.or_else(|| is_block().then(|| keyfall_anvil::stand_in(name, is_known)))
}

/// A part of a newer id, and what replaces it to name a similar item.
const ITEM_FAMILIES: &[(&str, &str)] = &[
    ("pale_oak_", "birch_"),
    ("poplar_", "birch_"),
    ("_cushion", "_carpet"),
    ("pale_moss_", "moss_"),
    ("polished_tuff", "polished_andesite"),
    ("tuff_brick", "stone_brick"),
    ("tuff_", "andesite_"),
    ("resin_brick", "brick"),
    ("copper_", "iron_"),
    ("_nautilus_armor", "_horse_armor"),
    ("_spear", "_sword"),
    ("_harness", "_carpet"),
    ("_shelf", "_planks"),
];

/// The start of a newer sound's constant, and the sound for all that start so. The first match counts.
const SOUND_FAMILIES: &[(&str, &str)] = &[
    ("block_vault_open", "block.ender_chest.open"),
    ("block_vault_close", "block.ender_chest.close"),
    ("block_vault_eject", "entity.item.pickup"),
    ("block_vault_activate", "block.beacon.activate"),
    ("block_vault_deactivate", "block.beacon.deactivate"),
    ("block_vault_insert_item_fail", "block.chest.locked"),
    ("block_vault_reject", "block.chest.locked"),
    ("block_vault_", "block.iron_trapdoor.open"),
    ("block_trial_spawner_eject", "entity.item.pickup"),
    ("block_trial_spawner_", "block.respawn_anchor.charge"),
    ("block_spawner_", "block.metal.hit"),
    ("block_crafter_fail", "block.dispenser.fail"),
    ("block_crafter_", "block.dispenser.dispense"),
    ("block_copper_chest_", "block.chest.open"),
    ("block_copper_bulb_turn", "block.lever.click"),
    ("block_copper_door_", "block.iron_door.open"),
    ("block_copper_trapdoor_", "block.iron_trapdoor.open"),
    ("block_copper_bulb_", "block.copper.place"),
    ("block_copper_grate_", "block.copper.place"),
    ("block_copper_golem_", "block.copper.place"),
    ("block_heavy_core_", "block.netherite_block.place"),
    ("block_polished_tuff_", "block.tuff.place"),
    ("block_tuff_bricks_", "block.tuff.place"),
    ("block_resin_", "block.honey_block.place"),
    ("block_creaking_heart_", "block.wood.hit"),
    ("block_eyeblossom_", "block.spore_blossom.place"),
    ("block_shelf_", "block.chiseled_bookshelf.insert"),
    ("block_decorated_pot_insert", "block.decorated_pot.hit"),
    ("block_cobweb_", "block.wool.place"),
    ("block_sponge_", "block.grass.place"),
    ("block_wet_sponge_", "block.wet_grass.place"),
    ("entity_breeze_", "entity.phantom.flap"),
    ("entity_wind_charge_", "entity.ender_dragon.flap"),
    ("entity_bogged_", "entity.stray.ambient"),
    ("entity_parched_", "entity.stray.ambient"),
    ("entity_armadillo_", "entity.turtle.shamble"),
    ("entity_creaking_", "block.wood.break"),
    ("entity_copper_golem_", "entity.iron_golem.step"),
    ("entity_happy_ghast_", "entity.ghast.ambient"),
    ("entity_ghastling_", "entity.ghast.ambient"),
    ("entity_player_teleport", "entity.enderman.teleport"),
    ("event_mob_effect_", "entity.elder_guardian.curse"),
    ("item_mace_", "block.anvil.land"),
    ("item_spear_", "item.trident.hit"),
    ("item_ominous_bottle_", "block.glass.break"),
    ("item_wolf_armor_", "item.armor.equip_leather"),
    ("item_armor_equip_copper", "item.armor.equip_iron"),
    ("music_disc_creator", "music_disc.otherside"),
    ("music_disc_precipice", "music_disc.relic"),
];

fn item(name: &str) -> Option<String> {
    let unweathered = ["waxed_", "exposed_", "weathered_", "oxidized_"]
        .iter()
        .fold(name, |name, state| name.strip_prefix(state).unwrap_or(name));
    if let Some(id) = single_item(unweathered) {
        return Some(id.to_owned());
    }
    if name.ends_with("_bundle") {
        return Some("bundle".to_owned());
    }
    if name.ends_with("_map") {
        return Some("filled_map".to_owned());
    }
    let (part, replacement) = ITEM_FAMILIES.iter().find(|(part, _)| unweathered.contains(part))?;
    Some(unweathered.replacen(part, replacement, 1))
}

fn sound(constant: &str) -> Option<&'static str> {
    SOUND_FAMILIES.iter().find(|(start, _)| constant.starts_with(start)).map(|&(_, id)| id)
}

fn single_item(name: &str) -> Option<&'static str> {
    Some(match name {
        "trial_key" | "ominous_trial_key" => "tripwire_hook",
        "vault" | "trial_spawner" => "spawner",
        "mace" => "netherite_axe",
        "heavy_core" => "netherite_block",
        "wind_charge" => "snowball",
        "breeze_rod" => "blaze_rod",
        "ominous_bottle" => "dragon_breath",
        "pale_oak_shelf" => "birch_planks",
        "crafter" => "crafting_table",
        "bolt_armor_trim_smithing_template" => "wayfinder_armor_trim_smithing_template",
        "flow_armor_trim_smithing_template" => "tide_armor_trim_smithing_template",
        "resin_brick" => "copper_ingot",
        "resin_clump" => "honeycomb",
        "resin_block" => "honeycomb_block",
        "chiseled_resin_bricks" => "bricks",
        "chiseled_tuff" | "chiseled_tuff_bricks" => "chiseled_stone_bricks",
        "polished_tuff_wall" => "andesite_wall",
        "chiseled_copper" | "copper_grate" | "copper_golem_statue" => "cut_copper",
        "copper_bulb" => "redstone_lamp",
        "copper_chest" => "chest",
        "copper_torch" => "torch",
        "copper_lantern" => "lantern",
        "copper_chain" => "chain",
        "copper_spear" => "iron_sword",
        "lightning_rod" => "lightning_rod",
        "copper_nautilus_armor" => "iron_horse_armor",
        "netherite_horse_armor" | "netherite_nautilus_armor" => "diamond_horse_armor",
        "wolf_armor" => "leather_horse_armor",
        "armadillo_scute" => "scute",
        "creaking_heart" => "dark_oak_log",
        "pale_hanging_moss" => "hanging_roots",
        "open_eyeblossom" => "oxeye_daisy",
        "closed_eyeblossom" => "azure_bluet",
        "bush" | "firefly_bush" => "fern",
        "short_dry_grass" | "tall_dry_grass" | "leaf_litter" => "dead_bush",
        "wildflowers" | "cactus_flower" => "pink_petals",
        "dried_ghast" => "bone_block",
        "sulfur_cube_bucket" => "pufferfish_bucket",
        "sulfur_cube_spawn_egg" => "slime_spawn_egg",
        "blue_egg" | "brown_egg" => "egg",
        "test_block" | "test_instance_block" => "structure_block",
        "breeze_spawn_egg" => "vex_spawn_egg",
        "bogged_spawn_egg" | "parched_spawn_egg" => "stray_spawn_egg",
        "armadillo_spawn_egg" => "rabbit_spawn_egg",
        "creaking_spawn_egg" => "warden_spawn_egg",
        "happy_ghast_spawn_egg" => "ghast_spawn_egg",
        "camel_husk_spawn_egg" => "camel_spawn_egg",
        "nautilus_spawn_egg" | "zombie_nautilus_spawn_egg" => "squid_spawn_egg",
        "music_disc_creator" | "music_disc_creator_music_box" | "music_disc_precipice" => {
            "music_disc_otherside"
        }
        "music_disc_lava_chicken" | "music_disc_tears" | "music_disc_bounce" => "music_disc_pigstep",
        "flow_banner_pattern" | "guster_banner_pattern" => "globe_banner_pattern",
        "field_masoned_banner_pattern" | "bordure_indented_banner_pattern" => "flower_banner_pattern",
        "flow_pottery_sherd" | "guster_pottery_sherd" | "scrape_pottery_sherd" => "prize_pottery_sherd",
        _ => return None,
    })
}

fn particle(name: &str) -> Option<&'static str> {
    Some(match name {
        "gust" | "small_gust" | "gust_emitter_large" | "gust_emitter_small" => "cloud",
        "white_smoke" | "dust_plume" => "poof",
        "trial_spawner_detection" => "flame",
        "trial_spawner_detection_ominous" | "ominous_spawning" | "copper_fire_flame" => "soul_fire_flame",
        "vault_connection" => "enchant",
        "raid_omen" | "trial_omen" | "infested" => "witch",
        "firefly" => "glow",
        "item_cobweb" => "item_snowball",
        "pause_mob_growth" | "reset_mob_growth" => "happy_villager",
        "noxious_gas" | "noxious_gas_cloud" => "sneeze",
        "sulfur_bubbles" => "bubble_pop",
        "sulfur_cube_goo" => "item_slime",
        "ambient_entity_effect" => "entity_effect",
        leaves if leaves.ends_with("_leaves") => "cherry_leaves",
        _ => return None,
    })
}

fn trim(name: &str) -> Option<&'static str> {
    Some(match name {
        "bolt" => "wayfinder",
        "flow" => "tide",
        "resin" => "copper",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_version_can_show_every_item_and_particle() {
        for (version, registry) in
            Version::ALL.into_iter().flat_map(|it| [(it, Registry::Item), (it, Registry::Particle)])
        {
            let names = names::list(registry).filter_map(|line| line.split(' ').next());
            let missing: Vec<_> = names.filter(|name| id(version, registry, name).is_none()).collect();
            assert_eq!(missing, [""; 0], "{version:?}");
        }
    }

    #[test]
    fn only_a_version_that_lacks_a_thing_gets_its_stand_in() {
        for (registry, name, old, new) in [
            (Registry::Item, "mace", "netherite_axe", "mace"),
            (Registry::Item, "waxed_exposed_copper_door", "iron_door", "waxed_exposed_copper_door"),
            (Registry::Item, "poplar_shelf", "birch_planks", "birch_shelf"),
            (
                Registry::Sound,
                "block.vault.open_shutter",
                "block.ender_chest.open",
                "block.vault.open_shutter",
            ),
        ] {
            let shown =
                |version: Version| version.name(registry, id(version, registry, name).unwrap()).unwrap();
            assert_eq!([Version::V1_20_1, Version::V26_2].map(shown), [old, new]);
        }
    }
}
