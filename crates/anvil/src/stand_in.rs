//! Chooses a block of 1.20.1 for one that it lacks, from the name alone.
//!
//! Shape comes before colour: stairs must stay stairs, and what players walked through must not stop them.

use crate::nbt::bare;

const LAST_RESORT: &str = "stone";

/// Words of a name, and the words that take their place if that makes a known block.
const MATERIALS: &[(&str, &str)] = &[
    ("pale_oak", "birch"),
    ("poplar", "birch"),
    ("pale_moss", "moss"),
    ("polished_tuff", "polished_andesite"),
    ("chiseled_tuff", "chiseled_stone_bricks"),
    ("chiseled_tuff_bricks", "chiseled_stone_bricks"),
    ("tuff_brick", "stone_brick"),
    ("tuff", "andesite"),
    // There is no wall of polished andesite.
    ("polished_tuff", "andesite"),
    ("chiseled_resin_bricks", "chiseled_red_sandstone"),
    ("resin_bricks", "cut_red_sandstone"),
    ("resin_brick", "red_sandstone"),
    ("resin_block", "orange_terracotta"),
    ("chiseled_copper", "cut_copper"),
    ("copper_grate", "cut_copper"),
    ("copper_bulb", "cut_copper"),
];

/// The last words of a name, and the block that has that shape. The first match wins.
const SHAPES: &[(&[&str], &str)] = &[
    // Blocks that are one of a kind.
    (&["crafter"], "crafting_table"),
    (&["trial_spawner", "vault"], "spawner"),
    (&["heavy_core", "dried_ghast"], "flower_pot"),
    (&["creaking_heart"], "dark_oak_log"),
    (&["golem_statue"], "granite_wall"),
    (&["resin_clump", "lichen"], "glow_lichen"),
    (&["wildflowers", "petals"], "pink_petals"),
    (&["hanging_moss", "roots"], "hanging_roots"),
    (&["dry_grass"], "dead_bush"),
    (&["leaf_litter", "air"], "air"),
    (&["lightning_rod"], "lightning_rod"),
    (&["oxidized_copper_door", "weathered_copper_door"], "warped_door"),
    (&["oxidized_copper_trapdoor", "weathered_copper_trapdoor"], "warped_trapdoor"),
    (&["copper_door"], "acacia_door"),
    (&["copper_trapdoor"], "acacia_trapdoor"),
    // Building parts.
    (&["stairs"], "stone_stairs"),
    (&["slab"], "stone_slab"),
    (&["wall"], "cobblestone_wall"),
    (&["fence"], "oak_fence"),
    (&["gate"], "oak_fence_gate"),
    (&["door"], "oak_door"),
    (&["trapdoor"], "oak_trapdoor"),
    (&["ladder"], "ladder"),
    (&["bars"], "iron_bars"),
    (&["pane"], "glass_pane"),
    (&["glass"], "glass"),
    (&["chain"], "chain"),
    (&["carpet"], "light_gray_carpet"),
    // Furniture and fittings.
    (&["wall_hanging_sign"], "oak_wall_hanging_sign"),
    (&["hanging_sign"], "oak_hanging_sign"),
    (&["wall_sign"], "oak_wall_sign"),
    (&["sign"], "oak_sign"),
    (&["wall_banner"], "white_wall_banner"),
    (&["banner"], "white_banner"),
    (&["wall_head", "wall_skull"], "skeleton_wall_skull"),
    (&["head", "skull"], "skeleton_skull"),
    (&["wall_torch"], "wall_torch"),
    (&["torch"], "torch"),
    (&["lantern"], "lantern"),
    (&["candle"], "candle"),
    (&["button"], "stone_button"),
    (&["pressure_plate"], "stone_pressure_plate"),
    (&["rail"], "rail"),
    (&["chest"], "chest"),
    (&["shelf", "bookshelf"], "bookshelf"),
    (&["bed"], "white_bed"),
    // What grows.
    (&["planks"], "oak_planks"),
    (&["log"], "oak_log"),
    (&["wood"], "oak_wood"),
    (&["leaves"], "oak_leaves"),
    (&["sapling"], "oak_sapling"),
    (&["vine", "vines"], "vine"),
    (&["mushroom", "fungus"], "brown_mushroom"),
    (&["dandelion"], "dandelion"),
    (&["eyeblossom", "blossom", "daisy", "lily"], "oxeye_daisy"),
    (&["flower", "flowers", "tulip", "orchid", "rose"], "pink_tulip"),
    (&["bush", "shrub", "fern"], "fern"),
    (&["grass", "plant", "crop", "sprout", "sprouts", "reeds"], "grass"),
    (&["grass_block"], "grass_block"),
];

/// The block that is most like `id`, among those that are `known`.
pub fn stand_in(id: &str, known: &dyn Fn(&str) -> bool) -> String {
    let name = bare(id);
    let namesake = [name.to_owned()];
    let other_materials =
        MATERIALS.iter().filter(|(old, _)| name.contains(old)).map(|(old, new)| name.replacen(old, new, 1));
    let pot = name.starts_with("potted_").then_some("potted_fern");
    let same_shapes = SHAPES
        .iter()
        .filter(|(endings, _)| endings.iter().any(|ending| ends_with_words(name, ending)))
        .map(|&(_, block)| block);

    namesake
        .into_iter()
        .chain(other_materials)
        .chain(pot.into_iter().chain(same_shapes).map(str::to_owned))
        .find(|candidate| known(candidate))
        .unwrap_or_else(|| LAST_RESORT.to_owned())
}

/// A `trapdoor` is no `door`, and a `chair` is no `air`.
fn ends_with_words(name: &str, words: &str) -> bool {
    name.strip_suffix(words).is_some_and(|rest| rest.is_empty() || rest.ends_with('_'))
}
