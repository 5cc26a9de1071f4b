//! Pictures of items, encoded once however many players see them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, LazyLock, OnceLock};

use keyfall_config::{Head, Picture, Rgb, Styled};
use md5::{Digest, Md5};
use valence::nbt::{List, Value, compound};
use valence::prelude::*;
use valence::protocol::{Encode, RawBytes};

use crate::packets::{NO_ITEM, SlotPacket};

/// The `HideFlags` bit for enchantments.
const HIDE_ENCHANTMENTS: i32 = 1;

/// What a menu slot shows. It is a picture, never an item that anyone could own.
///
/// Clones share their encoding and their compressed packet, so a frame of an animation is a few copies of bytes.
#[derive(Clone)]
pub struct Icon(Arc<Encoded>);

struct Encoded {
    /// Of `item`. It tells most icons apart without a look at their bytes.
    hash: u64,
    item: Box<[u8]>,
    /// `None` inside if it is too large to send.
    packet: OnceLock<Option<SlotPacket>>,
}

impl Icon {
    /// Encodes a picture. One that the protocol cannot carry becomes a barrier.
    pub fn new(picture: &Picture) -> Self {
        Self::of(stack(picture))
    }

    pub(crate) fn of(stack: Option<ItemStack>) -> Self {
        if stack.is_none() {
            return Self::empty();
        }
        let encode = |stack: Option<ItemStack>| {
            let mut bytes = Vec::new();
            stack.encode(&mut bytes).map(|()| bytes)
        };
        let barrier = |_| encode(Some(ItemStack::new(ItemKind::Barrier, 1, None)));
        Self::from_bytes(&encode(stack).or_else(barrier).unwrap_or_else(|_| NO_ITEM.0.into()))
    }

    /// An empty slot.
    pub fn empty() -> Self {
        static EMPTY: LazyLock<Icon> = LazyLock::new(|| Icon::from_bytes(NO_ITEM.0));
        EMPTY.clone()
    }

    fn from_bytes(item: &[u8]) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(item);
        Self(Arc::new(Encoded { hash, item: item.into(), packet: OnceLock::new() }))
    }

    pub(crate) fn item(&self) -> RawBytes<'_> {
        RawBytes(&self.0.item)
    }

    /// Appends the framed packet that puts this icon into a slot of the menu window.
    pub(crate) fn write(&self, slot: u8, threshold: Option<u32>, out: &mut Vec<u8>) {
        if let Some(packet) = self.0.packet.get_or_init(|| SlotPacket::new(self.item(), threshold).ok()) {
            packet.append(slot, out);
        }
    }
}

impl PartialEq for Icon {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.hash == other.0.hash && self.0.item == other.0.item)
    }
}

/// The item that looks like `picture`, or `None` for air.
pub(crate) fn stack(picture: &Picture) -> Option<ItemStack> {
    let kind = ItemKind::from_str(&picture.material).unwrap_or(ItemKind::Barrier);
    let nbt = nbt(picture);
    (kind != ItemKind::Air).then(|| ItemStack::new(kind, picture.amount, (!nbt.is_empty()).then_some(nbt)))
}

fn nbt(picture: &Picture) -> Compound {
    let mut nbt = Compound::new();
    let mut display = Compound::new();
    if let Some(name) = &picture.name {
        display.insert("Name", name.to_item_json());
    }
    if !picture.lore.is_empty() {
        display.insert("Lore", List::String(picture.lore.iter().map(|line| line.to_item_json()).collect()));
    }
    if !display.is_empty() {
        nbt.insert("display", display);
    }

    let mut hidden = picture.hide_flags;
    let enchantment = |id: &str, level: i16| compound! { "id" => namespaced(id), "lvl" => level };
    let mut enchantments: Vec<_> =
        picture.enchantments.iter().map(|(id, level)| enchantment(id, *level)).collect();
    if picture.glow && enchantments.is_empty() {
        // This version has no glint without an enchantment.
        enchantments.push(enchantment("unbreaking", 1));
        hidden |= HIDE_ENCHANTMENTS;
    }
    if !enchantments.is_empty() {
        nbt.insert("Enchantments", List::Compound(enchantments));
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

pub(crate) fn add_lore(nbt: &mut Compound, lines: &[Styled]) {
    if !lines.is_empty()
        && let Value::Compound(display) = nbt.entry("display").or_insert_with(Compound::new)
        && let Value::List(List::String(lore)) = display.entry("Lore").or_insert(List::String(Vec::new()))
    {
        lore.extend(lines.iter().map(Styled::to_item_json));
    }
}

pub(crate) fn trim(pattern: &str, material: &str) -> Compound {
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

fn namespaced(id: &str) -> String {
    if id.contains(':') { id.to_owned() } else { format!("minecraft:{id}") }
}

/// A colour as item data holds it.
pub(crate) fn packed(Rgb(red, green, blue): Rgb) -> i32 {
    i32::from_be_bytes([0, red, green, blue])
}
