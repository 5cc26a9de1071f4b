//! The packets of later versions, in the shape of 1.20.1.

use anyhow::{Context, Result};
use bytes::Bytes;
use valence_protocol::math::Vec3;
use valence_protocol::packets::play::client_command_c2s::ClientCommand;
use valence_protocol::packets::play::player_interact_entity_c2s::EntityInteraction;
use valence_protocol::{BlockPos, Decode, Direction, Encode, Hand, RawBytes, VarInt};

use super::{Inbound, PICKED, STARTED_MOVING};
use crate::fields::{NONE, PackedVector};
use crate::frame::decode_all;
use crate::messages::PACK;
use crate::{Frame, Serverbound, Version};

/// Forward, back, left, right and jump.
const MOVING_KEYS: u8 = 0x1f;
const SNEAK_KEY: u8 = 0x20;
/// What follows the text of a line that is not signed: its time, a salt, no signature and nothing acknowledged.
const UNSIGNED: [u8; 21] = [0; 21];

/// One packet becomes two at most.
pub(super) fn convert(inbound: &mut Inbound, kind: Serverbound, body: Bytes) -> Result<[Option<Frame>; 2]> {
    use Serverbound::*;
    let (version, mut rest) = (inbound.version, &body[..]);
    let same = |body: Bytes| Ok(Frame { id: old_id(kind)?, body });
    let converted: Result<Frame> = match kind {
        CommandSuggestion | CustomPayload | KeepAlive | SetCarriedItem | SetCreativeModeSlot | Swing => {
            same(body.clone())
        }
        PlayerAbilities => same(body.clone()),
        Interact if version < Version::V26_1 => same(body.clone()),
        // Its position, which follows from 26.3 on, is the one that the server has sent.
        AcceptTeleportation => frame(kind, VarInt::decode(&mut rest)?),
        MovePlayerPos | MovePlayerPosRot | MovePlayerRot | MovePlayerStatusOnly => {
            let (flags, movement) = body.split_last().context("no flags")?;
            frame(kind, (RawBytes(movement), flags & 1))
        }
        // It ends with the amount of particles, in one byte.
        ClientInformation => same(body.slice(..body.len().saturating_sub(1))),
        Chat => frame(kind, (<&str>::decode(&mut rest)?, UNSIGNED)),
        ChatCommand | ChatCommandSigned => frame(ChatCommand, (<&str>::decode(&mut rest)?, UNSIGNED)),
        // What the client claims that the slots hold is left behind.
        ContainerClick => {
            let (window, VarInt(_), click) = <(VarInt, _, (i16, i8, VarInt))>::decode(&mut rest)?;
            frame(kind, (u8::try_from(window.0)?, NONE, click))
        }
        ContainerClose => frame(kind, u8::try_from(decode_all::<VarInt>(rest)?.0)?),
        Attack => frame(Interact, (decode_all::<VarInt>(rest)?, EntityInteraction::Attack, false)),
        Interact => {
            let (entity, hand) = <(VarInt, Hand)>::decode(&mut rest)?;
            PackedVector::skip(&mut rest)?;
            frame(kind, (entity, EntityInteraction::Interact(hand), decode_all::<bool>(rest)?))
        }
        PickItemFromBlock => {
            decode_all::<(BlockPos, bool)>(rest).map(|_| Frame { id: PICKED, body: body.clone() })
        }
        ResourcePack => {
            let (pack, VarInt(status)) = decode_all::<(uuid::Uuid, _)>(rest)?;
            let Some(status) = old_pack_status(status).filter(|_| pack == PACK) else {
                return Ok([None, None]);
            };
            frame(kind, VarInt(status))
        }
        Punch => decode_all(rest).and_then(|()| frame(Swing, Hand::Main)),
        UseItem => frame(kind, decode_all::<((Hand, VarInt), [f32; 2])>(rest)?.0),
        UseItemOn => {
            let (hit, _at_border, sequence) =
                decode_all::<((Hand, BlockPos, Direction, Vec3, bool), bool, VarInt)>(rest)?;
            frame(kind, (hit, sequence))
        }
        PlayerAction => {
            let (VarInt(action), RawBytes(details)) = decode_all(rest)?;
            let Some(action) = old_action(version, action) else { return Ok([None, None]) };
            frame(kind, (VarInt(action), RawBytes(details)))
        }
        // The two actions of sneaking, which came first, are gone.
        PlayerCommand => {
            let [_, VarInt(action), boost] = decode_all(rest)?;
            frame(kind, [VarInt(0), VarInt(action.saturating_add(2)), boost])
        }
        PlayerInput => return keys(inbound, decode_all(rest)?),
        _ => return Ok([None, None]),
    };
    Ok([Some(converted?), None])
}

/// 26.3 has put turning to another side of a block second. Stabbing, the last, means nothing in a hub.
fn old_action(version: Version, action: i32) -> Option<i32> {
    const STAB: i32 = 7;
    match action {
        1 if version >= Version::V26_3 => None,
        2.. if version >= Version::V26_3 => Some(action - 1),
        _ => Some(action),
    }
    .filter(|action| *action != STAB)
}

/// Later versions tell more ways to fail, and also when a pack is downloaded or discarded.
fn old_pack_status(status: i32) -> Option<i32> {
    const FAILED_DOWNLOAD: i32 = 2;
    const INVALID_URL: i32 = 5;
    const FAILED_RELOAD: i32 = 6;
    match status {
        0..=3 => Some(status),
        INVALID_URL | FAILED_RELOAD => Some(FAILED_DOWNLOAD),
        _ => None,
    }
}

fn keys(inbound: &mut Inbound, keys: u8) -> Result<[Option<Frame>; 2]> {
    let changed = std::mem::replace(&mut inbound.keys, keys) ^ keys;
    let action =
        if keys & SNEAK_KEY != 0 { ClientCommand::StartSneaking } else { ClientCommand::StopSneaking };
    let sneaking =
        (changed & SNEAK_KEY != 0).then(|| frame(Serverbound::PlayerCommand, (VarInt(0), action, VarInt(0))));
    let moving =
        (changed & keys & MOVING_KEYS != 0).then(|| Frame { id: STARTED_MOVING, body: Bytes::new() });
    Ok([sneaking.transpose()?, moving])
}

fn frame(kind: Serverbound, fields: impl Encode) -> Result<Frame> {
    let mut body = Vec::new();
    fields.encode(&mut body)?;
    Ok(Frame { id: old_id(kind)?, body: body.into() })
}

fn old_id(kind: Serverbound) -> Result<i32> {
    kind.id(Version::V1_20_1).context("1.20.1 has no such packet")
}
