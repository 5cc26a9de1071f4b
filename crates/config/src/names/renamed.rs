//! Things that Bukkit or a later version of the game calls by another name than the one that is stored.

pub(super) fn item(name: &str) -> Option<&'static str> {
    Some(match name {
        "short_grass" => "grass",
        "turtle_scute" => "scute",
        "iron_chain" => "chain",
        "cave_air" | "void_air" => "air",
        "grass_path" => "dirt_path",
        _ => return None,
    })
}

pub(super) fn particle(name: &str) -> Option<&'static str> {
    Some(match name {
        "explosion_normal" => "poof",
        "explosion_large" => "explosion",
        "explosion_huge" => "explosion_emitter",
        "fireworks_spark" => "firework",
        "water_bubble" => "bubble",
        "water_splash" => "splash",
        "water_wake" => "fishing",
        "water_drop" => "rain",
        "suspended" | "suspended_depth" => "underwater",
        "crit_magic" => "enchanted_hit",
        "smoke_normal" => "smoke",
        "smoke_large" => "large_smoke",
        "spell" => "effect",
        "spell_instant" => "instant_effect",
        "spell_mob" => "entity_effect",
        "spell_mob_ambient" => "ambient_entity_effect",
        "spell_witch" => "witch",
        "drip_water" => "dripping_water",
        "drip_lava" => "dripping_lava",
        "villager_angry" => "angry_villager",
        "villager_happy" => "happy_villager",
        "town_aura" => "mycelium",
        "enchantment_table" => "enchant",
        "redstone" => "dust",
        "snowball" | "snow_shovel" => "item_snowball",
        "slime" => "item_slime",
        "item_crack" => "item",
        "block_crack" | "block_dust" => "block",
        "mob_appearance" => "elder_guardian",
        "totem" => "totem_of_undying",
        // These two need a colour or a target, which an effect cannot give.
        "tinted_leaves" => "cherry_leaves",
        "trail" => "glow",
        _ => return None,
    })
}
