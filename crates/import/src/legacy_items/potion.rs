//! The potions of 1.8, whose data value is a set of bits.

use keyfall_core::loot::Potion;

use super::Material;

const EFFECT: u16 = 0xF;
const STRONG: u16 = 0x20;
const LONG: u16 = 0x40;
const SPLASH: u16 = 0x4000;

pub(super) fn of_data(data: u16) -> Result<Material, String> {
    let base = match data & EFFECT {
        0 if data == SPLASH => "water",
        0 if data & !SPLASH == 16 => "awkward",
        0 if data & !SPLASH == 32 => "thick",
        0 if matches!(data, 64 | 8192) => "mundane",
        1 => "regeneration",
        2 => "swiftness",
        3 => "fire_resistance",
        4 => "poison",
        5 => "healing",
        6 => "night_vision",
        8 => "weakness",
        9 => "strength",
        10 => "slowness",
        11 => "leaping",
        12 => "harming",
        13 => "water_breathing",
        14 => "invisibility",
        _ => return Err(format!("the game no longer has the potion {data}")),
    };
    // Slowness had no second level then.
    let forms = [("strong_", data & STRONG != 0 && base != "slowness"), ("long_", data & LONG != 0)];
    let forms = forms.into_iter().filter(|(_, is_set)| *is_set).map(|(form, _)| format!("{form}{base}"));
    let potion = match &forms.filter(|name| Potion::named(name).is_some()).collect::<Vec<_>>()[..] {
        [] => base.to_owned(),
        [potion] => potion.clone(),
        _ => return Err("the game no longer has potions that are both strong and long".to_owned()),
    };
    let bottle = if data & SPLASH == 0 { "potion" } else { "splash_potion" };
    Ok(Material { id: bottle.to_owned(), damage: None, potion: Some(potion) })
}
