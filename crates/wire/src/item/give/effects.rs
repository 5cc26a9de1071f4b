//! A potion's own effects, which had numbers and other field names until 1.20.2.

use anyhow::{Context, Result};
use keyfall_anvil::Fields;
use valence_nbt::{Compound, compound};

use super::ServerVersion;
use super::version::v1;
use crate::item::picture::namespaced;
use crate::item::shape::{integer, string};
use crate::tables::bare;

pub(super) const NAMED: ServerVersion = v1(20, 2);

/// In the order of their numbers, from 1.
const EFFECTS: &str = "speed slowness haste mining_fatigue strength instant_health instant_damage jump_boost \
    nausea regeneration resistance fire_resistance water_breathing invisibility blindness night_vision hunger \
    weakness poison wither health_boost absorption saturation glowing levitation luck unluck slow_falling \
    conduit_power dolphins_grace bad_omen hero_of_the_village darkness";

const FIELDS: [(&str, &str); 5] = [
    ("Amplifier", "amplifier"),
    ("Duration", "duration"),
    ("Ambient", "ambient"),
    ("ShowParticles", "show_particles"),
    ("ShowIcon", "show_icon"),
];

/// A member of the tag `CustomPotionEffects` in today's form.
pub(super) fn upgrade(old: &Compound) -> Result<Compound> {
    let name = EFFECTS.split(' ').zip(1..).find(|(_, number)| old.int("Id") == Some(*number));
    let mut effect = compound! { "id" => name.context("an effect needs an Id from 1 to 33")?.0 };
    effect.extend(FIELDS.iter().filter_map(|(from, to)| Some(((*to).to_owned(), old.get(*from)?.clone()))));
    Ok(effect)
}

/// One of today's effects for a version without components.
pub(super) fn downgrade(effect: &Compound, version: ServerVersion) -> Result<Compound> {
    let id = bare(string(effect.get("id")).context("id")?);
    let known =
        EFFECTS.split(' ').zip(1_i8..).filter(|(name, _)| *name != "darkness" || version >= v1(19, 0));
    let number = known.into_iter().find(|(name, _)| *name == id).map(|(_, number)| number);
    let number = number.with_context(|| format!("Minecraft {version} has no effect {id:?}"))?;
    let mut fitted = if version < NAMED {
        compound! { "Id" => number }
    } else {
        compound! { "id" => namespaced(id) }
    };
    for (old, new) in FIELDS {
        let Some(value) = effect.get(new) else { continue };
        let value = match new {
            "amplifier" => (integer(Some(value), 0, i8::MAX.into()).context(new)? as i8).into(),
            _ => value.clone(),
        };
        fitted.insert(if version < NAMED { old } else { new }, value);
    }
    Ok(fitted)
}
