//! Entities. The server's world holds none of them, so nothing can be left behind.

use uuid::Uuid;
use valence_protocol::math::DVec3;
use valence_protocol::{ByteAngle, Hand, VarInt};

use crate::fields::{Each, PackedVector, When, counted};
use crate::item::Icon;
use crate::{Clientbound, Message, Registry, Version, Writer};

/// The id by which every client knows its own player. Valence says 0, which the game refuses from 26.2 on.
pub const OWN_ENTITY: i32 = i32::MAX;

/// A turn in steps of 1.4 degrees, which is all that most packets can say.
pub type Angle = ByteAngle;

/// The kinds of entity that Keyfall shows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[expect(missing_docs, reason = "each is named as the game names it")]
pub enum EntityType {
    ArmorStand,
    BlockDisplay,
    Boat,
    Firework,
    Interaction,
    Item,
    ItemDisplay,
    Player,
    TextDisplay,
}

impl EntityType {
    fn id(self, version: Version) -> i32 {
        let name = match self {
            Self::ArmorStand => "armor_stand",
            Self::BlockDisplay => "block_display",
            Self::Boat if version.is_modern() => "oak_boat",
            Self::Boat => "boat",
            Self::Firework => "firework_rocket",
            Self::Interaction => "interaction",
            Self::Item => "item",
            Self::ItemDisplay => "item_display",
            Self::Player => "player",
            Self::TextDisplay => "text_display",
        };
        version.id(Registry::Entity, name).unwrap_or_default()
    }
}

/// Shows an entity. A client draws a player only if it has their [profile](super::AddProfile).
#[derive(Clone, Copy)]
pub struct Spawn {
    /// What later messages call it.
    pub id: i32,
    /// What it is.
    pub kind: EntityType,
    /// A player's is that of their profile.
    pub uuid: Uuid,
    /// Where it stands.
    pub position: DVec3,
    /// Its yaw and pitch.
    pub look: [Angle; 2],
    /// In blocks a tick.
    pub velocity: DVec3,
}

impl Spawn {
    /// One that stands still and is not turned.
    pub fn new(id: i32, kind: EntityType, position: DVec3) -> Self {
        Self { id, kind, uuid: Uuid::new_v4(), position, look: [ByteAngle(0); 2], velocity: DVec3::ZERO }
    }
}

impl Message for Spawn {
    fn write(&self, out: &mut Writer<'_>) {
        let (Self { id, kind, uuid, position, look: [yaw, pitch], velocity }, version) =
            (*self, out.version());
        let (head, angles) = ((VarInt(id), uuid, VarInt(kind.id(version)), position), [pitch, yaw, yaw]);
        if version.is_modern() {
            out.packet(Clientbound::AddEntity, (head, PackedVector(velocity), angles, VarInt(0)));
        } else if kind == EntityType::Player {
            out.packet(Clientbound::AddPlayer, (VarInt(id), uuid, position, yaw, pitch));
        } else {
            out.packet(Clientbound::AddEntity, (head, angles, VarInt(0), short_velocity(velocity)));
        }
    }
}

fn short_velocity(velocity: DVec3) -> [i16; 3] {
    velocity.to_array().map(|axis| (axis * 8000.0) as i16)
}

/// Takes an entity away.
pub struct Despawn(pub i32);

impl Message for Despawn {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::RemoveEntities, &[VarInt(self.0)][..]);
    }
}

/// Sets an entity's velocity, in blocks a tick.
#[derive(Clone, Copy)]
pub struct Push(pub i32, pub DVec3);

impl Message for Push {
    fn write(&self, out: &mut Writer<'_>) {
        let (Self(id, velocity), is_modern) = (*self, out.version().is_modern());
        let velocity = (When(is_modern, PackedVector(velocity)), When(!is_modern, short_velocity(velocity)));
        out.packet(Clientbound::SetEntityMotion, (VarInt(id), velocity));
    }
}

/// Puts an entity at a place.
#[derive(Clone, Copy)]
pub struct Place {
    /// Which.
    pub id: i32,
    /// Where.
    pub position: DVec3,
    /// Its yaw and pitch in degrees, which 1.20.1 rounds to [`Angle`]s.
    pub look: [f32; 2],
    /// Whether it stands on a block.
    pub on_ground: bool,
}

impl Message for Place {
    fn write(&self, out: &mut Writer<'_>) {
        let (Self { id, position, look, on_ground }, kind) = (*self, Clientbound::EntityPositionSync);
        if out.version() >= Version::V26_3 {
            // One point, and not a path.
            out.packet(kind, (VarInt(id), VarInt(0), position, look, on_ground));
        } else if out.version().is_modern() {
            out.packet(kind, (VarInt(id), position, DVec3::ZERO, look, on_ground));
        } else {
            out.packet(kind, (VarInt(id), position, look.map(Angle::from_degrees), on_ground));
        }
    }
}

/// Moves an entity a short way.
#[derive(Clone, Copy)]
pub struct Step {
    /// Which.
    pub id: i32,
    /// In parts of a block, of which there are [`PARTS`](Self::PARTS).
    pub way: [i16; 3],
    /// Its yaw and pitch, if they have changed.
    pub look: Option<[Angle; 2]>,
    /// Whether it stands on a block.
    pub on_ground: bool,
}

impl Step {
    /// What a block is divided into.
    pub const PARTS: f64 = 4096.0;
}

impl Message for Step {
    fn write(&self, out: &mut Writer<'_>) {
        let Self { id, way, look, on_ground } = *self;
        let kind = if look.is_some() { Clientbound::MoveEntityPosRot } else { Clientbound::MoveEntityPos };
        // From 26.3 the flag comes first, as the low bit of a number that would otherwise count the steps of a path.
        let is_first = out.version() >= Version::V26_3;
        out.packet(
            kind,
            (VarInt(id), When(is_first, on_ground), way, Each(look.iter()), When(!is_first, on_ground)),
        );
    }
}

/// Turns an entity's head to a yaw.
pub struct TurnHead(pub i32, pub Angle);

impl Message for TurnHead {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::RotateHead, (VarInt(self.0), self.1));
    }
}

/// Swings an entity's arm.
#[derive(Clone, Copy)]
pub struct Swing(pub i32, pub Hand);

impl Message for Swing {
    fn write(&self, out: &mut Writer<'_>) {
        const WHACK_FOR_SIX_TICKS: [VarInt; 2] = [VarInt(1), VarInt(6)];
        let Self(id, hand) = *self;
        if out.version() >= Version::V26_3 {
            out.packet(Clientbound::SwingAnimation, (VarInt(id), hand, WHACK_FOR_SIX_TICKS));
        } else {
            out.packet(Clientbound::Animate, (VarInt(id), if hand == Hand::Main { 0_u8 } else { 3 }));
        }
    }
}

/// Where an entity holds or wears an item.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each is named as the game names it")]
pub enum EquipmentSlot {
    MainHand,
    OffHand,
    Feet,
    Legs,
    Chest,
    Head,
}

impl EquipmentSlot {
    /// From head to foot.
    pub const ARMOR: [Self; 4] = [Self::Head, Self::Chest, Self::Legs, Self::Feet];
}

/// What an entity has in some of its slots. For no slots, nothing is sent.
#[derive(Clone, Default)]
pub struct Equip(pub i32, pub Vec<(EquipmentSlot, Icon)>);

impl Message for Equip {
    fn write(&self, out: &mut Writer<'_>) {
        /// The top bit of a slot says that another follows.
        const MORE: u8 = 0x80;
        let (Self(id, items), version) = (self, out.version());
        let entries = items.iter().zip(1..).map(|((slot, icon), number)| {
            (*slot as u8 | if number < items.len() { MORE } else { 0 }, icon.field(version))
        });
        if !items.is_empty() {
            out.packet(Clientbound::SetEquipment, (VarInt(*id), Each(entries)));
        }
    }
}

/// Makes a dropped item fly to whoever has picked it up.
#[derive(Clone, Copy)]
pub struct Collect {
    /// The item's entity.
    pub item: i32,
    /// The player's.
    pub collector: i32,
    /// How many.
    pub count: u32,
}

impl Message for Collect {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::TakeItemEntity, [self.item, self.collector, self.count as i32].map(VarInt));
    }
}

/// Seats passengers in a vehicle, in place of those that it has.
pub struct Board<'a>(pub i32, pub &'a [i32]);

impl Message for Board<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::SetPassengers, (VarInt(self.0), counted(self.1.iter().copied().map(VarInt))));
    }
}

/// Has the player see through an entity.
pub struct SeeThrough(pub i32);

impl Message for SeeThrough {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::SetCamera, VarInt(self.0));
    }
}

/// Has a client apply a message between two of its ticks, so that parts which move together stay together.
pub struct Bundle<M>(pub M);

impl<M: Message> Message for Bundle<M> {
    fn write(&self, out: &mut Writer<'_>) {
        let start = out.bytes().len();
        out.packet(Clientbound::BundleDelimiter, ());
        let inside = out.bytes().len();
        out.write(&self.0);
        let bytes = out.bytes();
        if bytes.len() == inside { bytes.truncate(start) } else { bytes.extend_from_within(start..inside) }
    }
}
