//! Decides, off the tick, which of a playing client's packets the tick gets to see.

use bytes::Bytes;
use valence_protocol::math::DVec3;
use valence_protocol::packets::play::*;
use valence_protocol::{Decode, Packet};

use super::{Click, IS_BEDROCK, PLAYERS_COUNTED, VEHICLE_MOVED};
use crate::Frame;
use crate::messages::CountPlayers;
use crate::messages::FLYING;

/// Room for the largest item that is stored, together with the look that it was shown in.
const CREATIVE_BYTES_MAX: usize = 32 * 1024;
/// Vanilla's limit for a chat line or a command.
const LINE_CHARS_MAX: usize = 256;
/// Vanilla's world border.
const COORDINATE_MAX: f64 = 30_000_000.0;

/// Something no vanilla client does. It costs the connection.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fault {
    /// More packets than anyone can make.
    Flood,
    /// A packet that cannot be read.
    Malformed,
    /// A place outside any world.
    BadPosition,
    /// A line that cannot be typed.
    BadText,
}

/// Passes a well-formed packet that the server answers, and drops the kinds it has no use for.
pub(super) fn check(mut frame: Frame) -> Result<Option<Frame>, Fault> {
    match frame.id {
        PositionAndOnGroundC2s::ID => position(decode::<PositionAndOnGroundC2s>(&frame)?.position)?,
        FullC2s::ID => position(decode::<FullC2s>(&frame)?.position)?,
        LookAndOnGroundC2s::ID => well_formed::<LookAndOnGroundC2s>(&frame)?,
        ChatMessageC2s::ID => line(decode::<ChatMessageC2s<'_>>(&frame)?.message)?,
        CommandExecutionC2s::ID => line(decode::<CommandExecutionC2s<'_>>(&frame)?.command)?,
        RequestCommandCompletionsC2s::ID => {
            if line(decode::<RequestCommandCompletionsC2s<'_>>(&frame)?.text).is_err() {
                return Ok(None);
            }
        }
        ClientSettingsC2s::ID => line(decode::<ClientSettingsC2s<'_>>(&frame)?.locale)?,
        ClickSlotC2s::ID => {
            let mut claims = &frame.body[..];
            Click::decode(&mut claims).map_err(|_| Fault::Malformed)?;
            frame.body.truncate(frame.body.len() - claims.len());
        }
        // Valence takes this for one byte, and it has two.
        UpdateSelectedSlotC2s::ID => match frame.body[..] {
            [0, _] => frame.body = frame.body.slice(1..),
            _ => return Err(Fault::Malformed),
        },
        CreativeInventoryActionC2s::ID => match frame.body.len() {
            ..2 => return Err(Fault::Malformed),
            // Without its item the tick refuses it, and sends the inventory again.
            CREATIVE_BYTES_MAX.. => frame.body.truncate(2),
            _ => {}
        },
        CustomPayloadC2s::ID if CountPlayers::read_answer(&frame.body).is_some() => {
            frame.id = PLAYERS_COUNTED
        }
        CustomPayloadC2s::ID => {
            let is_geyser = frame
                .decode()
                .is_ok_and(|brand: (&str, &str)| brand.0 == "minecraft:brand" && brand.1.contains("Geyser"));
            return Ok(is_geyser.then(|| Frame { id: IS_BEDROCK, body: Bytes::new() }));
        }
        // The game reads only the bit for flying, and Valence fails at any other.
        UpdatePlayerAbilitiesC2s::ID => frame.body = vec![decode::<u8>(&frame)? & FLYING].into(),
        ClientCommandC2s::ID => well_formed::<ClientCommandC2s>(&frame)?,
        CloseHandledScreenC2s::ID => well_formed::<CloseHandledScreenC2s>(&frame)?,
        HandSwingC2s::ID => well_formed::<HandSwingC2s>(&frame)?,
        KeepAliveC2s::ID => well_formed::<KeepAliveC2s>(&frame)?,
        OnGroundOnlyC2s::ID => well_formed::<OnGroundOnlyC2s>(&frame)?,
        PlayerActionC2s::ID => well_formed::<PlayerActionC2s>(&frame)?,
        PlayerInputC2s::ID => well_formed::<PlayerInputC2s>(&frame)?,
        PlayerInteractBlockC2s::ID => well_formed::<PlayerInteractBlockC2s>(&frame)?,
        PlayerInteractEntityC2s::ID => well_formed::<PlayerInteractEntityC2s>(&frame)?,
        PlayerInteractItemC2s::ID => well_formed::<PlayerInteractItemC2s>(&frame)?,
        ResourcePackStatusC2s::ID => well_formed::<ResourcePackStatusC2s>(&frame)?,
        TeleportConfirmC2s::ID => well_formed::<TeleportConfirmC2s>(&frame)?,
        VehicleMoveC2s::ID => {
            position(decode::<VehicleMoveC2s>(&frame)?.position)?;
            // Valence would move the player there.
            frame.id = VEHICLE_MOVED;
        }
        _ => return Ok(None),
    }
    Ok(Some(frame))
}

fn decode<'a, P: Decode<'a>>(frame: &'a Frame) -> Result<P, Fault> {
    frame.decode().map_err(|_| Fault::Malformed)
}

fn well_formed<'a, P: Decode<'a>>(frame: &'a Frame) -> Result<(), Fault> {
    decode::<P>(frame).map(drop)
}

/// A number that is not finite does not decode, so it never gets this far.
fn position(position: DVec3) -> Result<(), Fault> {
    (position.abs().max_element() <= COORDINATE_MAX).then_some(()).ok_or(Fault::BadPosition)
}

/// The game lets the other control characters be pasted, so they are no fault.
fn line(text: &str) -> Result<(), Fault> {
    let typed =
        text.chars().count() <= LINE_CHARS_MAX && !text.contains(|c: char| c == '§' || c.is_ascii_control());
    typed.then_some(()).ok_or(Fault::BadText)
}

#[cfg(test)]
mod tests {
    use valence_protocol::{Encode, ItemKind, ItemStack, VarInt};

    use super::*;

    fn verdict<P: Packet + Encode>(packet: &P) -> Result<Option<usize>, Fault> {
        let mut body = Vec::new();
        packet.encode(&mut body).unwrap();
        check(Frame { id: P::ID, body: body.into() }).map(|frame| frame.map(|frame| frame.body.len()))
    }

    #[test]
    fn positions_outside_any_world_are_a_fault() {
        for x in [1e300, f64::NAN, f64::NEG_INFINITY] {
            let body = [&x.to_be_bytes()[..], &[0; 17]].concat().into();
            assert!(check(Frame { id: PositionAndOnGroundC2s::ID, body }).is_err(), "{x}");
        }
    }

    #[test]
    fn chat_that_no_client_can_type_is_a_fault() {
        let chat = |message: &str| {
            let (signature, message_count, acknowledgement) = (None, VarInt(0), [0; 3]);
            verdict(&ChatMessageC2s {
                message,
                timestamp: 0,
                salt: 0,
                signature,
                message_count,
                acknowledgement,
            })
        };
        assert!(chat(&"ñ".repeat(256)).is_ok());
        for message in ["a".repeat(257), "§cred".into(), "two\nlines".into()] {
            assert_eq!(chat(&message), Err(Fault::BadText));
        }
    }

    #[test]
    fn a_creative_item_too_large_to_store_never_reaches_the_tick() {
        let size = |bytes: usize| {
            let nbt = valence_nbt::compound! { "data" => vec![0_i8; bytes] };
            let clicked_item = Some(ItemStack::new(ItemKind::Stone, 1, Some(nbt)));
            verdict(&CreativeInventoryActionC2s { slot: 36, clicked_item }).unwrap().unwrap()
        };
        assert!(size(20_000) > 20_000);
        assert_eq!(size(200_000), 2);
    }

    #[test]
    fn what_a_click_claims_never_reaches_the_tick() {
        let click = ClickSlotC2s {
            window_id: 0,
            state_id: VarInt(0),
            slot_idx: 46,
            button: 2,
            mode: click_slot_c2s::ClickMode::CreativeMiddleClick,
            slot_changes: Vec::new(),
            carried_item: Some(ItemStack::new(ItemKind::Diamond, 64, None)),
        };
        assert_eq!(verdict(&click), Ok(Some(6)));
    }
}
