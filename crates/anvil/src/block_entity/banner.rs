//! The patterns on a banner.

use valence_nbt::{Compound, List, compound};

use super::dye;
use crate::nbt::{Fields, vanilla};

/// A client draws no more than these.
const LAYERS_MAX: usize = 16;

pub(super) fn data(banner: &Compound) -> Compound {
    let named = banner.compounds("patterns").iter().filter_map(|layer| {
        Some((banner_pattern_code(layer.string("pattern")?)?, dye::number(layer.string("color")?)?))
    });
    let coded = banner
        .compounds("Patterns")
        .iter()
        .filter_map(|layer| Some((layer.string("Pattern")?, layer.int("Color")?)));
    let layers = named
        .chain(coded)
        .take(LAYERS_MAX)
        .map(|(code, color)| compound! { "Pattern" => code, "Color" => color });
    compound! { "Patterns" => List::Compound(layers.collect()) }
}

/// The id of the pattern that has this code.
pub fn banner_pattern(code: &str) -> Option<&'static str> {
    PATTERNS.iter().find(|(_, known)| *known == code).map(|(id, _)| *id)
}

/// The code of the pattern that has this id.
pub fn banner_pattern_code(pattern: &str) -> Option<&'static str> {
    PATTERNS.iter().find(|(id, _)| *id == vanilla(pattern)).map(|(_, code)| *code)
}

/// Each pattern, and what it was called before 1.20.5. A client of 1.20.1 skips the layers of the last two.
const PATTERNS: &[(&str, &str)] = &[
    ("base", "b"),
    ("border", "bo"),
    ("bricks", "bri"),
    ("circle", "mc"),
    ("creeper", "cre"),
    ("cross", "cr"),
    ("curly_border", "cbo"),
    ("diagonal_left", "ld"),
    ("diagonal_right", "rud"),
    ("diagonal_up_left", "lud"),
    ("diagonal_up_right", "rd"),
    ("flower", "flo"),
    ("globe", "glb"),
    ("gradient", "gra"),
    ("gradient_up", "gru"),
    ("half_horizontal", "hh"),
    ("half_horizontal_bottom", "hhb"),
    ("half_vertical", "vh"),
    ("half_vertical_right", "vhr"),
    ("mojang", "moj"),
    ("piglin", "pig"),
    ("rhombus", "mr"),
    ("skull", "sku"),
    ("small_stripes", "ss"),
    ("square_bottom_left", "bl"),
    ("square_bottom_right", "br"),
    ("square_top_left", "tl"),
    ("square_top_right", "tr"),
    ("straight_cross", "sc"),
    ("stripe_bottom", "bs"),
    ("stripe_center", "cs"),
    ("stripe_downleft", "dls"),
    ("stripe_downright", "drs"),
    ("stripe_left", "ls"),
    ("stripe_middle", "ms"),
    ("stripe_right", "rs"),
    ("stripe_top", "ts"),
    ("triangle_bottom", "bt"),
    ("triangle_top", "tt"),
    ("triangles_bottom", "bts"),
    ("triangles_top", "tts"),
    ("flow", "flw"),
    ("guster", "gus"),
];
