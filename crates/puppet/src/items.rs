//! What can be told of an item's model from its id.

/// Their pictures run from the bottom left corner to the top right.
const DIAGONAL: [&str; 11] =
    ["sword", "axe", "pickaxe", "shovel", "hoe", "stick", "rod", "bone", "arrow", "feather", "brush"];

const BLOCKS: [&str; 20] = [
    "block",
    "concrete",
    "wool",
    "terracotta",
    "glass",
    "planks",
    "log",
    "wood",
    "leaves",
    "ore",
    "stone",
    "bricks",
    "glowstone",
    "froglight",
    "barrel",
    "pumpkin",
    "melon",
    "jukebox",
    "ice",
    "obsidian",
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// A unit cube.
    Block,
    /// A flat picture of something long, drawn corner to corner.
    Diagonal,
    /// A flat picture, or any model that is not known here.
    Flat,
}

pub(crate) fn form(id: &str) -> Form {
    let noun = id.rsplit('_').next().unwrap_or(id);
    match id {
        "end_rod" | "lightning_rod" => Form::Flat,
        "sea_lantern" => Form::Block,
        _ if DIAGONAL.contains(&noun) => Form::Diagonal,
        _ if BLOCKS.contains(&noun) => Form::Block,
        _ => Form::Flat,
    }
}
