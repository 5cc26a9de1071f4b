//! The scene entities that a client was sent, read as protocol 763 describes them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use valence::math::Quat;
use valence::prelude::*;
use valence::protocol::decode::PacketFrame;
use valence::protocol::packets::play::*;
use valence::protocol::{Decode, Packet, VarInt};

use crate::Item;
use crate::view::{Span, plain, spans};

/// The kinds of entity that a scene is made of.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// An item display.
    Item,
    /// A block display.
    Block,
    /// A text display.
    Text,
    /// An interaction entity.
    Hitbox,
    /// A player entity that is not on the tab list.
    Mannequin,
}

/// One entity of a scene. A display that is gliding is recorded where it is headed.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Shown {
    /// What it is.
    pub kind: Kind,
    /// Where the entity stands.
    pub position: DVec3,
    /// Where it faces, in degrees.
    pub yaw: f32,
    /// A display's offset from its position.
    pub translation: Vec3,
    /// A display's turn after it is scaled.
    pub left_rotation: Quat,
    /// A display's scale, or a hitbox's width, height and width.
    pub scale: Vec3,
    /// A display's turn before it is scaled.
    pub right_rotation: Quat,
    /// How long its last glide takes.
    pub glide_ticks: i32,
    /// How many glides it has been told to start.
    pub glides: u32,
    /// Whether it always faces the viewer.
    pub(crate) billboard: bool,
    /// The colour of its outline, as RGB, if it has one.
    pub glow: Option<u32>,
    /// What an item display shows.
    pub item: Option<Item>,
    /// What a block display shows.
    pub block: BlockState,
    /// What a text display says.
    pub text: String,
    /// A mannequin's helmet, chestplate, leggings and boots.
    pub equipment: [Option<Item>; 4],
    pub(crate) spans: Vec<Span>,
    /// A text's panel, in ARGB.
    pub background: u32,
}

impl Shown {
    /// Where it is drawn: its position, moved by its translation.
    pub fn place(&self) -> DVec3 {
        self.position + (Quat::from_rotation_y(-self.yaw.to_radians()) * self.translation).as_dvec3()
    }

    fn new(kind: Kind, position: DVec3, yaw: f32) -> Self {
        Self {
            kind,
            position,
            yaw,
            translation: Vec3::ZERO,
            left_rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            right_rotation: Quat::IDENTITY,
            glide_ticks: 0,
            glides: 0,
            billboard: false,
            glow: None,
            item: None,
            block: BlockState::AIR,
            text: String::new(),
            equipment: Default::default(),
            spans: Vec::new(),
            background: 0x4000_0000,
        }
    }

    /// A vanilla client fails on a field of the wrong type, so this does too.
    fn track(&mut self, mut data: &[u8]) -> Result<()> {
        use Kind::{Block, Hitbox, Item, Mannequin, Text};
        let data = &mut data;
        let integer = |data: &mut &[u8]| VarInt::decode(data).map(|number| number.0);
        loop {
            let index = u8::decode(data)?;
            if index == 0xff {
                return Ok(());
            }
            match (self.kind, index, integer(data)?) {
                (_, 0, 0) | (Mannequin, 17, 0) | (Item, 23, 0) | (Hitbox, 10, 8) => _ = u8::decode(data)?,
                (Hitbox, 8, 3) => [self.scale.x, self.scale.z] = [f32::decode(data)?; 2],
                (Hitbox, 9, 3) => self.scale.y = f32::decode(data)?,
                (Item | Block | Text, 8, 1) => self.glides += u32::from(integer(data)? == 0),
                (Item | Block | Text, 9, 1) => self.glide_ticks = integer(data)?,
                (Item | Block | Text, 10, 26) => self.translation = Vec3::from_array(Decode::decode(data)?),
                (Item | Block | Text, 11, 26) => self.scale = Vec3::from_array(Decode::decode(data)?),
                (Item | Block | Text, 12, 27) => self.left_rotation = Quat::from_array(Decode::decode(data)?),
                (Item | Block | Text, 13, 27) => {
                    self.right_rotation = Quat::from_array(Decode::decode(data)?)
                }
                (Item | Block | Text, 14, 0) => self.billboard = u8::decode(data)? == 3,
                (Item | Block | Text, 15, 1) | (Text, 23, 1) => _ = integer(data)?,
                (Item | Block | Text, 21, 1) => self.glow = integer(data)?.try_into().ok(),
                (Item, 22, 7) => {
                    self.item = Option::<ItemStack>::decode(data)?.as_ref().map(crate::Item::new)
                }
                (Block, 22, 14) => self.block = BlockState::decode(data)?,
                (Text, 22, 5) => {
                    let json = <&str>::decode(data)?;
                    (self.text, self.spans) = (plain(json), spans(json));
                }
                (Text, 24, 1) => self.background = integer(data)?.cast_unsigned(),
                (kind, index, form) => bail!("{kind:?} has no known field {index} of type {form}"),
            }
        }
    }
}

/// The entities of every scene that a player sees, labels among them.
#[derive(Default, Debug)]
#[non_exhaustive]
pub struct Entities {
    /// By entity id.
    pub shown: BTreeMap<i32, Shown>,
    /// The profiles that are off the tab list. Each mannequin needs one.
    pub(crate) unlisted: BTreeSet<Uuid>,
}

impl Entities {
    /// Those of one kind, in the order they appeared. Labels are left out.
    pub fn of(&self, kind: Kind) -> impl Iterator<Item = &Shown> {
        self.shown.values().filter(move |shown| shown.kind == kind && !shown.billboard)
    }

    /// What the text displays say, labels left out.
    pub fn texts(&self) -> Vec<&str> {
        self.of(Kind::Text).map(|shown| shown.text.as_str()).collect()
    }

    /// Whether nothing but labels is left.
    pub fn is_empty(&self) -> bool {
        self.unlisted.is_empty() && self.shown.values().all(|shown| shown.billboard)
    }

    pub(crate) fn apply(&mut self, frame: &PacketFrame) -> Result<()> {
        match frame.id {
            EntitySpawnS2c::ID => {
                let spawn: EntitySpawnS2c = frame.decode()?;
                let kind = match EntityKind::new(spawn.kind.0) {
                    EntityKind::ITEM_DISPLAY => Kind::Item,
                    EntityKind::BLOCK_DISPLAY => Kind::Block,
                    EntityKind::TEXT_DISPLAY => Kind::Text,
                    EntityKind::INTERACTION => Kind::Hitbox,
                    _ => return Ok(()),
                };
                let shown = Shown::new(kind, spawn.position, spawn.yaw.to_degrees());
                ensure!(self.shown.insert(spawn.entity_id.0, shown).is_none(), "an entity was spawned twice");
            }
            PlayerListS2c::ID => {
                let list: PlayerListS2c<'_> = frame.decode()?;
                let unlisted = list.entries.iter().filter(|entry| list.actions.add_player() && !entry.listed);
                self.unlisted.extend(unlisted.map(|entry| entry.player_uuid));
            }
            PlayerRemoveS2c::ID => {
                frame
                    .decode::<PlayerRemoveS2c<'_>>()?
                    .uuids
                    .iter()
                    .for_each(|uuid| _ = self.unlisted.remove(uuid));
            }
            PlayerSpawnS2c::ID => {
                let spawn: PlayerSpawnS2c = frame.decode()?;
                if self.unlisted.contains(&spawn.player_uuid) {
                    let shown = Shown::new(Kind::Mannequin, spawn.position, spawn.yaw.to_degrees());
                    self.shown.insert(spawn.entity_id.0, shown);
                }
            }
            EntityPositionS2c::ID => {
                let moved: EntityPositionS2c = frame.decode()?;
                if let Some(shown) = self.shown.get_mut(&moved.entity_id.0) {
                    (shown.position, shown.yaw) = (moved.position, moved.yaw.to_degrees());
                }
            }
            EntityTrackerUpdateS2c::ID => {
                let update: EntityTrackerUpdateS2c<'_> = frame.decode()?;
                if let Some(shown) = self.shown.get_mut(&update.entity_id.0) {
                    shown.track(update.metadata.0)?;
                }
            }
            EntityEquipmentUpdateS2c::ID => {
                let worn: EntityEquipmentUpdateS2c = frame.decode()?;
                let Some(shown) = self.shown.get_mut(&worn.entity_id.0) else { return Ok(()) };
                for entry in worn.equipment.iter().filter(|entry| entry.slot >= 2) {
                    shown.equipment[5 - entry.slot as usize] = entry.item.as_ref().map(Item::new);
                }
            }
            EntitiesDestroyS2c::ID => {
                let gone: EntitiesDestroyS2c<'_> = frame.decode()?;
                gone.entity_ids.iter().for_each(|id| _ = self.shown.remove(&id.0));
            }
            _ => {}
        }
        Ok(())
    }
}
