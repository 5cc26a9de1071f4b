//! The `color` of leather and of potions.

use super::Picture;
use crate::{Node, Pattern, Rgb};

fn is_dyed(material: &str) -> bool {
    material.starts_with("leather_") || material == "wolf_armor"
}

fn is_brewed(material: &str) -> bool {
    material.ends_with("potion") || material == "tipped_arrow"
}

/// Reads an item's `color`, and warns if its material could not show one.
pub(super) fn read(item: &Node, material: &Pattern) -> Option<Rgb> {
    let node = item.get("color").or(item.get("colour"));
    if node.exists() && material.is_constant() {
        let id = Picture::of(&material.expand(&Default::default()), &item.context().names).material;
        if !is_dyed(&id) && !is_brewed(&id) {
            node.skip("is only for leather and potions");
            return None;
        }
    }
    node.color()
}

pub(super) fn apply(color: Rgb, picture: &mut Picture) {
    if is_dyed(&picture.material) {
        picture.dye = Some(color);
    } else if is_brewed(&picture.material) {
        picture.potion_color.get_or_insert(color);
    }
}
