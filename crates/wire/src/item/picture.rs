//! From what an owner has written to an item's data.

use keyfall_anvil::Fields;
use keyfall_config::{Head, Picture, Rgb, Styled};
use md5::{Digest, Md5};
use valence_nbt::{Compound, List, Value, compound};

use super::{Hidden, ShownItem, parse_data};

impl ShownItem {
    /// The item that looks like `picture`, or `None` for air.
    pub fn of_picture(picture: &Picture) -> Option<Self> {
        let mut data = nbt(picture);
        // They were checked when their file was read.
        if let Some(Ok(written)) = (!picture.components.is_empty()).then(|| parse_data(&picture.components)) {
            data.merge(written);
        }
        (picture.material != "air").then(|| Self::new(&picture.material, picture.amount, data))
    }

    /// Adds lines to the end of its lore.
    pub fn add_lore(&mut self, lines: &[Styled]) {
        self.add_lore_json(lines.iter().map(Styled::to_item_json).collect());
    }

    pub(super) fn add_lore_json(&mut self, lines: Vec<String>) {
        if !lines.is_empty()
            && let Value::Compound(display) = self.data.entry("display").or_insert_with(Compound::new)
            && let Value::List(List::String(lore)) = display.entry("Lore").or_insert(List::String(Vec::new()))
        {
            lore.extend(lines);
        }
    }

    /// Puts an armor trim on it.
    pub fn set_trim(&mut self, pattern: &str, material: &str) {
        self.data.insert("Trim", trim(pattern, material));
    }

    /// Lets a player in adventure mode dig these blocks with it, without saying so in its tooltip.
    pub fn allow_digging<'a>(&mut self, blocks: impl Iterator<Item = &'a str>) {
        self.data.insert("CanDestroy", List::String(blocks.map(namespaced).collect()));
        self.hide(Hidden::CanBreak);
    }

    /// Makes it shimmer, in the one way that 1.20.1 can.
    pub(super) fn fake_glint(&mut self) {
        self.data.insert("Enchantments", glint());
        self.hide(Hidden::Enchantments);
    }

    fn hide(&mut self, part: Hidden) {
        self.data.insert("HideFlags", self.hide_flags() | part as i32);
    }
}

/// The enchantment that stands for a glint when it is hidden.
pub(super) fn glint() -> List {
    List::Compound(vec![enchantment("unbreaking", 1)])
}

fn enchantment(id: &str, level: i16) -> Compound {
    compound! { "id" => namespaced(id), "lvl" => level }
}

fn nbt(picture: &Picture) -> Compound {
    let mut nbt = Compound::from_binary(&mut &picture.data[..]).map(|(data, _)| data).unwrap_or_default();
    let mut display = match nbt.remove("display") {
        Some(Value::Compound(display)) => display,
        _ => Compound::new(),
    };
    if let Some(name) = &picture.name {
        display.insert("Name", name.to_item_json());
    }
    if !picture.lore.is_empty() {
        display.insert("Lore", List::String(picture.lore.iter().map(|line| line.to_item_json()).collect()));
    }
    if let Some(dye) = picture.dye {
        display.insert("color", packed(dye));
    }
    if !display.is_empty() {
        nbt.insert("display", display);
    }

    let mut hidden = picture.hide_flags | nbt.int("HideFlags").unwrap_or(0);
    if !picture.enchantments.is_empty() {
        let enchantments = picture.enchantments.iter().map(|(id, level)| enchantment(id, *level));
        // An anvil takes from a book only what is stored in it.
        let is_book = picture.material == "enchanted_book";
        let tag = if is_book { "StoredEnchantments" } else { "Enchantments" };
        nbt.insert(tag, List::Compound(enchantments.collect()));
        if is_book && hidden & Hidden::Enchantments as i32 != 0 {
            hidden |= Hidden::StoredEnchantments as i32;
        }
    } else if picture.glow && !nbt.contains_key("Enchantments") {
        nbt.insert("Enchantments", glint());
        hidden |= Hidden::Enchantments as i32;
    }
    if hidden != 0 {
        nbt.insert("HideFlags", hidden);
    }
    if picture.unbreakable {
        nbt.insert("Unbreakable", true);
    }
    if let Some(model) = picture.custom_model_data {
        nbt.insert("CustomModelData", model);
    }
    if let Some((pattern, material)) = &picture.trim {
        nbt.insert("Trim", trim(pattern, material));
    }
    if let Some(potion) = &picture.potion {
        nbt.insert("Potion", namespaced(potion));
    }
    if let Some(color) = picture.potion_color {
        nbt.insert("CustomPotionColor", packed(color));
    }
    if let Some(head) = &picture.head {
        nbt.insert("SkullOwner", skull_owner(head));
    }
    nbt
}

fn trim(pattern: &str, material: &str) -> Compound {
    compound! { "pattern" => namespaced(pattern), "material" => namespaced(material) }
}

fn skull_owner(head: &Head) -> Value {
    match head {
        // The client looks up the skin of a name only if it is a plain string.
        Head::Player(name) => name.as_str().into(),
        Head::Texture(texture) => {
            // The client wants an id with a texture, and the same texture should always get the same one.
            let hash: [u8; 16] = Md5::digest(texture).into();
            let id: Vec<i32> = hash.as_chunks().0.iter().map(|&bytes| i32::from_be_bytes(bytes)).collect();
            let textures = List::Compound(vec![compound! { "Value" => texture.clone() }]);
            compound! { "Id" => id, "Properties" => compound! { "textures" => textures } }.into()
        }
    }
}

pub(super) fn namespaced(id: &str) -> String {
    if id.contains(':') { id.to_owned() } else { format!("minecraft:{id}") }
}

/// A colour as item data holds it.
pub(crate) fn packed(Rgb(red, green, blue): Rgb) -> i32 {
    i32::from_be_bytes([0, red, green, blue])
}
