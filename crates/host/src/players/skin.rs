//! A player's look, for mannequins and heads.

use std::sync::Arc;

use keyfall_wire::Property;
use keyfall_wire::item::ShownItem;
use valence::client::Properties;
use valence::nbt::{List, compound};
use valence::prelude::*;

use super::Player;
use crate::Icon;

/// A player's skin. Without one, as in offline mode, it is the default skin that clients give that player.
#[derive(Clone, PartialEq)]
pub struct Skin {
    uuid: Uuid,
    pub(crate) textures: Arc<[Property]>,
}

impl Skin {
    /// The game's own skins.
    pub const NAMES: [&str; 9] = ["alex", "ari", "efe", "kai", "makena", "noor", "steve", "sunny", "zuri"];

    /// The skin that a player logged in with.
    pub fn of(player: Player<'_>) -> Self {
        let properties = player.world().get::<Properties>(player.entity());
        let textures = properties.into_iter().flat_map(|all| &all.0).filter(|one| one.name == "textures");
        Self { uuid: player.account().uuid, textures: textures.take(1).cloned().collect() }
    }

    /// The skin of a `textures` property from Mojang. Clients show it only if the signature is right.
    pub fn signed(value: String, signature: String) -> Self {
        let textures = Property { name: "textures".to_owned(), value, signature: Some(signature) };
        Self { textures: [textures].into(), ..Self::numbered(0) }
    }

    /// One of the game's own skins, like `steve`, or with thin arms `steve-slim`. [`NAMES`](Self::NAMES) lists them.
    pub fn named(name: &str) -> Option<Self> {
        let (name, first) = name.strip_suffix("-slim").map_or((name, Self::NAMES.len()), |name| (name, 0));
        Some(Self::numbered(first + Self::NAMES.iter().position(|&known| known == name)?))
    }

    /// The [name](Self::named) of the game's own skin that stands in for a missing texture.
    pub fn default_name(&self) -> String {
        let hash =
            self.uuid.as_bytes().as_chunks().0.iter().fold(0, |hash, &word| hash ^ i32::from_be_bytes(word));
        let (index, count) = (hash.rem_euclid(2 * Self::NAMES.len() as i32) as usize, Self::NAMES.len());
        format!("{}{}", Self::NAMES[index % count], if index < count { "-slim" } else { "" })
    }

    /// Clients have each name with thin arms, then each with wide ones, and pick by the XOR of a UUID's words.
    fn numbered(index: usize) -> Self {
        /// Version 2, which servers give to NPCs. It is in two words, so that it cancels out.
        const VERSION: u128 = 0x2000 << 64 | 0x2000 << 32;
        Self { uuid: Uuid::from_u128(VERSION | index as u128), textures: [].into() }
    }

    /// Mojang's signature of its [`texture`](Self::texture), in Base64.
    pub fn signature(&self) -> Option<&str> {
        self.textures.first()?.signature.as_deref()
    }

    /// Its `textures` property, in Base64.
    pub fn texture(&self) -> Option<&str> {
        self.textures.first().map(|texture| texture.value.as_str())
    }

    /// A head that wears it.
    pub fn head(&self) -> Icon {
        let id: Vec<i32> =
            self.uuid.as_bytes().as_chunks().0.iter().map(|&word| i32::from_be_bytes(word)).collect();
        let mut owner = compound! { "Id" => id };
        if let Some(texture) = self.texture() {
            let textures = List::Compound(vec![compound! { "Value" => texture }]);
            owner.insert("Properties", compound! { "textures" => textures });
        }
        Icon::of(Some(&ShownItem::new("player_head", 1, compound! { "SkullOwner" => owner })))
    }

    /// A UUID for the mannequin with this entity id. Clients pick a default skin by the XOR of a UUID's four
    /// words, which changing two of them alike leaves as it is.
    pub(crate) fn double(&self, entity: i32) -> Uuid {
        let salt = u128::from(entity.cast_unsigned());
        Uuid::from_u128(self.uuid.as_u128() ^ salt ^ (salt << 96))
    }
}
