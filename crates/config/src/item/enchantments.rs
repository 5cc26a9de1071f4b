//! An item's enchantments.

use crate::spelling::{fold_id, quoted};
use crate::yaml::parse_integer;
use crate::{Node, is_near_miss, suggest};

const LEVEL_MAX: i64 = 255;

/// Reports a misspelt name, as a warning or as an error.
pub(super) type Complain = fn(&Node, String);

/// Reads a map of levels, or a list of `NAME:level`.
pub(super) fn read(node: &Node, report: Complain) -> Vec<(String, i16)> {
    let mut enchantments = Vec::new();
    for entry in node.items() {
        // In a list, an unquoted `- NAME: 2` is a map too.
        if entry.is_map() {
            for (name, level) in entry.entries() {
                add(&mut enchantments, &level, &name, level.integer().unwrap_or(1), report);
            }
        } else if let Some(text) = entry.text() {
            let leveled =
                text.rsplit_once([':', ' ']).and_then(|(name, level)| Some((name, parse_integer(level)?)));
            let (name, level) = leveled.unwrap_or((text, 1));
            add(&mut enchantments, &entry, name.trim_end_matches(':'), level, report);
        }
    }
    enchantments
}

fn add(enchantments: &mut Vec<(String, i16)>, node: &Node, name: &str, level: i64, report: Complain) {
    let folded = fold_id(name);
    let id = from_bukkit(&folded);
    let ids = &node.context().names.enchantments;
    if !ids.contains(&id) {
        let problem =
            format!("the game has no enchantment {}{}", quoted(name), suggest(id, ids.iter().copied()));
        return if ids.iter().any(|known| is_near_miss(id, known)) {
            report(node, problem)
        } else {
            node.warn(problem)
        };
    }
    let clamped = level.clamp(1, LEVEL_MAX);
    if clamped != level {
        node.warn(format!("a level must be from 1 to {LEVEL_MAX}; {level} is read as {clamped}"));
    }
    enchantments.retain(|(earlier, _)| earlier != id);
    enchantments.push((id.to_owned(), clamped as i16));
}

fn from_bukkit(name: &str) -> &str {
    match name {
        "protection_environmental" => "protection",
        "protection_fire" => "fire_protection",
        "protection_fall" => "feather_falling",
        "protection_explosions" => "blast_protection",
        "protection_projectile" => "projectile_protection",
        "oxygen" => "respiration",
        "water_worker" => "aqua_affinity",
        "damage_all" => "sharpness",
        "damage_undead" => "smite",
        "damage_arthropods" => "bane_of_arthropods",
        "loot_bonus_mobs" => "looting",
        "sweeping_edge" => "sweeping",
        "dig_speed" => "efficiency",
        "durability" => "unbreaking",
        "loot_bonus_blocks" => "fortune",
        "arrow_damage" => "power",
        "arrow_knockback" => "punch",
        "arrow_fire" => "flame",
        "arrow_infinite" => "infinity",
        "luck" => "luck_of_the_sea",
        id => id,
    }
}
