//! Player heads, placed or as items.

use twox_hash::XxHash32;
use valence_nbt::{Compound, List, Value, compound};

use crate::nbt::Fields;

pub(super) fn data(head: &Compound) -> Compound {
    ["profile", "SkullOwner", "Owner", "ExtraType"]
        .iter()
        .find_map(|&key| owner(head.get(key)?))
        .map(|owner| compound! { "SkullOwner" => owner })
        .unwrap_or_default()
}

/// The `SkullOwner` for a name, a `profile` or an older `SkullOwner`.
pub(super) fn owner(stored: &Value) -> Option<Compound> {
    let (name, id, skin) = match stored {
        Value::String(name) => (Some(name.as_str()), None, None),
        Value::Compound(profile) => {
            (profile.string("name").or_else(|| profile.string("Name")), id(profile), skin(profile))
        }
        _ => return None,
    };

    let mut owner = Compound::new();
    if let Some(name) = name.filter(|name| !name.trim().is_empty()) {
        owner.insert("Name", name);
    }
    // Decorative heads often have a skin and nothing else, but 1.20.1 ignores a profile of nobody.
    if let Some(id) = id.or_else(|| skin.as_ref()?.string("Value").map(id_from_skin)) {
        owner.insert("Id", id.to_vec());
    }
    if let Some(skin) = skin {
        owner.insert("Properties", compound! { "textures" => List::Compound(vec![skin]) });
    }
    (!owner.is_empty()).then_some(owner)
}

fn id(profile: &Compound) -> Option<[i32; 4]> {
    ["id", "Id"].iter().find_map(|key| profile.ints(key).try_into().ok()).or_else(|| {
        // Before 1.16 a UUID was stored as text.
        let uuid = u128::from_str_radix(&profile.string("Id")?.replace('-', ""), 16).ok()?;
        Some([96, 64, 32, 0].map(|shift| (uuid >> shift) as i32))
    })
}

fn id_from_skin(skin: &str) -> [i32; 4] {
    [0, 1, 2, 3].map(|seed| XxHash32::oneshot(seed, skin.as_bytes()).cast_signed())
}

fn skin(profile: &Compound) -> Option<Compound> {
    let is_skin = |property: &&Compound| property.string("name") == Some("textures");
    let (value, signature) = if let Some(old) = profile.compound("Properties") {
        let texture = old.compounds("textures").first()?;
        (texture.string("Value")?, texture.string("Signature"))
    } else if let Some(by_name) = profile.compound("properties") {
        let List::String(values) = by_name.list("textures")? else { return None };
        (values.first()?.as_str(), None)
    } else {
        let texture = profile.compounds("properties").iter().find(is_skin)?;
        (texture.string("value")?, texture.string("signature"))
    };

    let mut skin = compound! { "Value" => value };
    if let Some(signature) = signature {
        skin.insert("Signature", signature);
    }
    Some(skin)
}
