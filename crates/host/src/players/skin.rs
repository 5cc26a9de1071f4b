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
    /// The skin that a player logged in with.
    pub fn of(player: Player<'_>) -> Self {
        let properties = player.world().get::<Properties>(player.entity());
        let textures = properties.into_iter().flat_map(|all| &all.0).filter(|one| one.name == "textures");
        Self { uuid: player.account().uuid, textures: textures.take(1).cloned().collect() }
    }

    /// Its `textures` property, in Base64.
    pub(crate) fn texture(&self) -> Option<&str> {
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
