//! How a player's puppet looks: their head, and blocks in the colours of what they are seen to wear.

use keyfall_config::Rgb;
use keyfall_host::inventory::Worn;
use keyfall_host::inventory::looks::Piece;
use keyfall_host::players::Player;
use keyfall_host::scene::Skin;
use keyfall_puppet::Limb;

/// Leather that has not been dyed.
const LEATHER: &str = "brown_concrete";

/// Roughly the colour of each dye, with the block for it.
const DYES: [(Rgb, &str); 16] = [
    (Rgb(250, 250, 250), "white_concrete"),
    (Rgb(155, 155, 150), "light_gray_concrete"),
    (Rgb(70, 80, 80), "gray_concrete"),
    (Rgb(25, 25, 30), "black_concrete"),
    (Rgb(130, 85, 50), "brown_concrete"),
    (Rgb(180, 45, 40), "red_concrete"),
    (Rgb(250, 130, 30), "orange_concrete"),
    (Rgb(255, 215, 60), "yellow_concrete"),
    (Rgb(130, 200, 30), "lime_concrete"),
    (Rgb(95, 125, 20), "green_concrete"),
    (Rgb(20, 155, 155), "cyan_concrete"),
    (Rgb(60, 180, 220), "light_blue_concrete"),
    (Rgb(60, 70, 170), "blue_concrete"),
    (Rgb(135, 50, 185), "purple_concrete"),
    (Rgb(200, 80, 190), "magenta_concrete"),
    (Rgb(245, 140, 170), "pink_concrete"),
];

pub(crate) struct Costume {
    pub(crate) skin: Skin,
    chestplate: Option<Worn>,
    leggings: Option<Worn>,
    boots: Option<Worn>,
}

impl Costume {
    pub(crate) fn of(player: Player<'_>) -> Self {
        let [chestplate, leggings, boots] =
            [Piece::Chestplate, Piece::Leggings, Piece::Boots].map(|piece| Worn::by(player, piece));
        Self { skin: Skin::of(player), chestplate, leggings, boots }
    }

    /// The block that covers a limb. The torso keeps the armor's own colour, so that a trim stands out against it.
    pub(crate) fn block(&self, limb: Limb) -> Option<&'static str> {
        let worn = match limb {
            Limb::Torso => return armor_block(self.chestplate.as_ref()?),
            Limb::UpperArm => self.chestplate.as_ref()?,
            Limb::Thigh => self.leggings.as_ref()?,
            Limb::Shin => self.boots.as_ref()?,
        };
        worn.trim_material.as_deref().and_then(material_block).or_else(|| armor_block(worn))
    }
}

fn armor_block(worn: &Worn) -> Option<&'static str> {
    match worn.item.split_once('_')?.0 {
        "leather" => Some(worn.dye.map_or(LEATHER, nearest_dye)),
        material => material_block(material),
    }
}

/// For what armor or a trim is made of. Every version of the game has these blocks.
fn material_block(material: &str) -> Option<&'static str> {
    Some(match material {
        "amethyst" => "amethyst_block",
        "chainmail" => "light_gray_concrete",
        "copper" => "copper_block",
        "diamond" => "diamond_block",
        "emerald" => "emerald_block",
        "gold" | "golden" => "gold_block",
        "iron" => "iron_block",
        "lapis" => "lapis_block",
        "netherite" => "netherite_block",
        "quartz" => "quartz_block",
        "redstone" => "redstone_block",
        "resin" => "orange_concrete",
        _ => return None,
    })
}

fn nearest_dye(Rgb(red, green, blue): Rgb) -> &'static str {
    let distance = |&(Rgb(r, g, b), _): &(Rgb, &str)| -> u32 {
        [red.abs_diff(r), green.abs_diff(g), blue.abs_diff(b)].map(|gap| u32::from(gap).pow(2)).iter().sum()
    };
    DYES.into_iter().min_by_key(distance).map_or(LEATHER, |(_, block)| block)
}
