//! Packets that Valence lacks, gets wrong, or would encode again for every viewer.

mod creative;
mod slot;
mod writer;
mod zlib;

use std::io::Write;

use keyfall_config::Styled;
use valence::math::Quat;
use valence::prelude::*;
use valence::protocol::packets::play::{EntitiesDestroyS2c, EntitySpawnS2c, EntityTrackerUpdateS2c};
use valence::protocol::{ByteAngle, Decode, Encode, Packet, RawBytes, VarInt, WritePacket, packet_id};

pub(crate) use self::creative::CreativeSetC2s;
pub(crate) use self::slot::SlotPacket;
pub(crate) use self::writer::Writer;
use crate::Icon;

/// The id by which every client knows its own player.
pub(crate) const OWN_ENTITY: i32 = 0;

/// Writes a packet to a player, unless they are gone.
pub(crate) fn send<P: Packet + Encode>(world: &mut World, player: Entity, packet: &P) {
    let bytes = encode(packet, threshold(world));
    if let Some(mut client) = world.get_mut::<Client>(player) {
        client.write_packet_bytes(&bytes);
    }
}

/// A packet as it goes over the wire.
pub(crate) fn encode<P: Packet + Encode>(packet: &P, threshold: Option<u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    Writer::new(&mut bytes, threshold).write_packet(packet);
    bytes
}

pub(crate) fn threshold(world: &World) -> Option<u32> {
    world.resource::<Server>().compression_threshold()
}

/// For the packets that want Valence's own text type.
pub(crate) fn text(styled: &Styled) -> Text {
    serde_json::from_str(&styled.to_json()).unwrap_or_else(|_| styled.plain().into_text())
}

#[derive(Debug, Encode, Packet)]
#[packet(id = packet_id::GAME_MESSAGE_S2C)]
pub(crate) struct ChatS2c<'a> {
    pub(crate) json: &'a str,
    pub(crate) overlay: bool,
}

/// A whole window, from items that are already encoded.
#[derive(Debug, Encode, Packet)]
#[packet(id = packet_id::INVENTORY_S2C)]
pub(crate) struct WindowS2c<'a> {
    pub(crate) window: u8,
    pub(crate) state: VarInt,
    pub(crate) slots: Vec<RawBytes<'a>>,
    pub(crate) cursor: RawBytes<'a>,
}

/// What an entity wears, from slots and items that are already encoded.
#[derive(Debug, Encode, Packet)]
#[packet(id = packet_id::ENTITY_EQUIPMENT_UPDATE_S2C)]
pub(crate) struct EquipmentS2c<'a> {
    pub(crate) entity: VarInt,
    pub(crate) entries: RawBytes<'a>,
}

/// The encoding of an empty slot.
pub(crate) const NO_ITEM: RawBytes<'static> = RawBytes(&[0]);

/// A particle by id. Valence's own type sends `wax_off` as another one.
#[derive(Debug, Encode, Packet)]
#[packet(id = packet_id::PARTICLE_S2C)]
pub(crate) struct ParticleS2c {
    pub(crate) id: VarInt,
    pub(crate) long_distance: bool,
    pub(crate) position: DVec3,
    pub(crate) spread: Vec3,
    pub(crate) speed: f32,
    pub(crate) count: i32,
}

/// A click. Its end says what the client believes the slots now hold, and is never read.
#[derive(Debug, Decode, Packet)]
#[packet(id = packet_id::CLICK_SLOT_C2S)]
pub(crate) struct ClickC2s<'a> {
    pub(crate) window: u8,
    pub(crate) _state: VarInt,
    pub(crate) slot: i16,
    pub(crate) button: i8,
    pub(crate) mode: valence::protocol::packets::play::click_slot_c2s::ClickMode,
    pub(crate) claims: RawBytes<'a>,
}

/// The tracked fields of an entity that exists on clients only.
#[derive(Default)]
pub(crate) struct Metadata(Vec<u8>);

impl Metadata {
    pub(crate) fn byte(self, index: u8, value: u8) -> Self {
        self.field(index, 0, value)
    }

    pub(crate) fn integer(self, index: u8, value: i32) -> Self {
        self.field(index, 1, VarInt(value))
    }

    pub(crate) fn float(self, index: u8, value: f32) -> Self {
        self.field(index, 3, value)
    }

    pub(crate) fn text(self, index: u8, value: &Styled) -> Self {
        self.field(index, 5, value.to_json())
    }

    pub(crate) fn item(self, index: u8, value: &ItemStack) -> Self {
        self.field(index, 7, Some(value))
    }

    pub(crate) fn icon(self, index: u8, value: &Icon) -> Self {
        self.field(index, 7, value.item())
    }

    pub(crate) fn boolean(self, index: u8, value: bool) -> Self {
        self.field(index, 8, value)
    }

    pub(crate) fn block(self, index: u8, value: BlockState) -> Self {
        self.field(index, 14, VarInt(value.to_raw().into()))
    }

    pub(crate) fn vector(self, index: u8, value: Vec3) -> Self {
        self.field(index, 26, value.to_array())
    }

    pub(crate) fn quaternion(self, index: u8, value: Quat) -> Self {
        self.field(index, 27, value.to_array())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn field(mut self, index: u8, kind: u8, value: impl Encode) -> Self {
        let start = self.0.len();
        self.0.extend([index, kind]);
        if value.encode(self.0.by_ref()).is_err() {
            self.0.truncate(start);
        }
        self
    }

    pub(crate) fn send(mut self, client: &mut impl WritePacket, id: i32) {
        if self.is_empty() {
            return;
        }
        self.0.push(0xff);
        client.write_packet(&EntityTrackerUpdateS2c { entity_id: VarInt(id), metadata: RawBytes(&self.0) });
    }
}

/// Shows an entity to clients. The server's world does not hold it, so nothing can be left behind.
pub(crate) fn spawn_private(client: &mut impl WritePacket, id: i32, kind: EntityKind, position: DVec3) {
    spawn_facing(client, id, kind, position, [ByteAngle(0); 2]);
}

/// As [`spawn_private`], with a yaw and a pitch.
pub(crate) fn spawn_facing(
    client: &mut impl WritePacket,
    id: i32,
    kind: EntityKind,
    position: DVec3,
    [yaw, pitch]: [ByteAngle; 2],
) {
    client.write_packet(&EntitySpawnS2c {
        entity_id: VarInt(id),
        object_uuid: Uuid::new_v4(),
        kind: VarInt(kind.get()),
        position,
        pitch,
        yaw,
        head_yaw: yaw,
        data: VarInt(0),
        velocity: [0; 3],
    });
}

pub(crate) fn despawn_private(client: &mut impl WritePacket, id: i32) {
    client.write_packet(&EntitiesDestroyS2c { entity_ids: (&[VarInt(id)][..]).into() });
}
