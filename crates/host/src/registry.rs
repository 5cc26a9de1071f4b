//! The names of the game's items, sounds and particles.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use keyfall_config::Names;
use valence::prelude::*;
use valence::protocol::Sound;

/// Particle names in the order of their protocol ids. Valence has no table of them.
const PARTICLES: &str = "\
    ambient_entity_effect angry_villager block block_marker bubble cloud crit damage_indicator \
    dragon_breath dripping_lava falling_lava landing_lava dripping_water falling_water dust \
    dust_color_transition effect elder_guardian enchanted_hit enchant end_rod entity_effect \
    explosion_emitter explosion sonic_boom falling_dust firework fishing flame cherry_leaves sculk_soul \
    sculk_charge sculk_charge_pop soul_fire_flame soul flash happy_villager composter heart \
    instant_effect item vibration item_slime item_snowball large_smoke lava mycelium note poof portal \
    rain smoke sneeze spit squid_ink sweep_attack totem_of_undying underwater splash witch bubble_pop \
    current_down bubble_column_up nautilus dolphin campfire_cosy_smoke campfire_signal_smoke \
    dripping_honey falling_honey landing_honey falling_nectar falling_spore_blossom ash crimson_spore \
    warped_spore spore_blossom_air dripping_obsidian_tear falling_obsidian_tear landing_obsidian_tear \
    reverse_portal white_ash small_flame snowflake dripping_dripstone_lava falling_dripstone_lava \
    dripping_dripstone_water falling_dripstone_water glow_squid_ink glow wax_on wax_off electric_spark \
    scrape shriek egg_crack";

/// The client fails on these unless they come with a block, a colour or other data.
const PARTICLES_WITH_DATA: [&str; 9] = [
    "block",
    "block_marker",
    "dust",
    "dust_color_transition",
    "falling_dust",
    "item",
    "sculk_charge",
    "shriek",
    "vibration",
];

pub(crate) static NAMES: LazyLock<Arc<Names>> = LazyLock::new(|| {
    Arc::new(Names::new(
        ItemKind::ALL.map(ItemKind::to_str),
        Sound::ALL.map(|sound| sound.to_ident().path().to_owned()),
        PARTICLES.split(' ').filter(|name| !PARTICLES_WITH_DATA.contains(name)),
    ))
});

pub(crate) fn sound_id(name: &str) -> Option<i32> {
    static IDS: LazyLock<HashMap<&str, u16>> = LazyLock::new(|| {
        Sound::ALL.map(|sound| (bare(sound.to_ident().into_inner()), sound.to_raw())).into()
    });
    IDS.get(bare(name)).copied().map(i32::from)
}

fn bare(id: &str) -> &str {
    id.strip_prefix("minecraft:").unwrap_or(id)
}

pub(crate) fn particle_id(name: &str) -> Option<i32> {
    let id = PARTICLES.split(' ').position(|known| known == name)?;
    (!PARTICLES_WITH_DATA.contains(&name)).then_some(id as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn particle_ids_are_the_ones_valence_decodes() {
        for name in PARTICLES.split(' ') {
            let Some(id) = particle_id(name) else { continue };
            let particle = Particle::decode_with_id(id, &mut &[][..]).unwrap();
            assert_eq!(format!("{particle:?}").to_lowercase(), name.replace('_', ""));
        }
    }
}
