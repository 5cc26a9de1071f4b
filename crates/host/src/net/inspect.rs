//! Decides, off the tick, which of a playing client's packets the tick gets to see.

use valence::prelude::*;
use valence::protocol::packets::play::*;
use valence::protocol::{Decode, Packet};

use super::frames::Frame;
use crate::cutscene::SeatMovedC2s;
use crate::packets::{ClickC2s, CreativeSetC2s};

/// Vanilla's limit for a chat line or a command.
const LINE_CHARS_MAX: usize = 256;
/// Vanilla's world border.
const COORDINATE_MAX: f64 = 30_000_000.0;

/// Something no vanilla client does. It costs the connection.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Fault {
    Flood,
    Malformed,
    BadPosition,
    BadText,
}

impl Fault {
    /// The key of the message that the player leaves with.
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::Flood => "kick-flood",
            Self::Malformed => "kick-malformed",
            Self::BadPosition => "kick-position",
            Self::BadText => "kick-text",
        }
    }
}

/// Passes a sound packet that the server answers, and drops the kinds it has no use for.
pub(super) fn inspect(mut frame: Frame) -> Result<Option<Frame>, Fault> {
    match frame.id {
        PositionAndOnGroundC2s::ID => position(decode::<PositionAndOnGroundC2s>(&frame)?.position)?,
        FullC2s::ID => position(decode::<FullC2s>(&frame)?.position)?,
        LookAndOnGroundC2s::ID => sound::<LookAndOnGroundC2s>(&frame)?,
        ChatMessageC2s::ID => line(decode::<ChatMessageC2s<'_>>(&frame)?.message)?,
        CommandExecutionC2s::ID => line(decode::<CommandExecutionC2s<'_>>(&frame)?.command)?,
        RequestCommandCompletionsC2s::ID => {
            if line(decode::<RequestCommandCompletionsC2s<'_>>(&frame)?.text).is_err() {
                return Ok(None);
            }
        }
        ClientSettingsC2s::ID => line(decode::<ClientSettingsC2s<'_>>(&frame)?.locale)?,
        ClickC2s::ID => {
            let claims = decode::<ClickC2s<'_>>(&frame)?.claims.0.len();
            frame.body.truncate(frame.body.len() - claims);
        }
        // Valence takes this for one byte, and it has two.
        UpdateSelectedSlotC2s::ID => match frame.body[..] {
            [0, _] => frame.body = frame.body.slice(1..),
            _ => return Err(Fault::Malformed),
        },
        CreativeSetC2s::ID => {
            // Without its item the tick refuses it, and sends the inventory again.
            let item = decode::<CreativeSetC2s<'_>>(&frame)?.item.0.len();
            if item > CreativeSetC2s::ITEM_BYTES_MAX {
                frame.body.truncate(frame.body.len() - item);
            }
        }
        ClientCommandC2s::ID => sound::<ClientCommandC2s>(&frame)?,
        CloseHandledScreenC2s::ID => sound::<CloseHandledScreenC2s>(&frame)?,
        HandSwingC2s::ID => sound::<HandSwingC2s>(&frame)?,
        KeepAliveC2s::ID => sound::<KeepAliveC2s>(&frame)?,
        OnGroundOnlyC2s::ID => sound::<OnGroundOnlyC2s>(&frame)?,
        PlayerActionC2s::ID => sound::<PlayerActionC2s>(&frame)?,
        PlayerInputC2s::ID => sound::<PlayerInputC2s>(&frame)?,
        PlayerInteractBlockC2s::ID => sound::<PlayerInteractBlockC2s>(&frame)?,
        PlayerInteractEntityC2s::ID => sound::<PlayerInteractEntityC2s>(&frame)?,
        PlayerInteractItemC2s::ID => sound::<PlayerInteractItemC2s>(&frame)?,
        TeleportConfirmC2s::ID => sound::<TeleportConfirmC2s>(&frame)?,
        VehicleMoveC2s::ID => {
            position(decode::<VehicleMoveC2s>(&frame)?.position)?;
            frame.id = SeatMovedC2s::ID;
        }
        _ => return Ok(None),
    }
    Ok(Some(frame))
}

fn decode<'a, P: Packet + Decode<'a>>(frame: &'a Frame) -> Result<P, Fault> {
    frame.decode().map_err(|_| Fault::Malformed)
}

fn sound<'a, P: Packet + Decode<'a>>(frame: &'a Frame) -> Result<(), Fault> {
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
    use valence::protocol::{Encode, VarInt};

    use super::*;

    fn verdict<P: Packet + Encode>(packet: &P) -> Result<Option<usize>, Fault> {
        let mut body = Vec::new();
        packet.encode(&mut body).unwrap();
        inspect(Frame { id: P::ID, size: body.len(), body: body.into() })
            .map(|frame| frame.map(|frame| frame.body.len()))
    }

    #[test]
    fn positions_outside_any_world_are_a_fault() {
        for x in [1e300, f64::NAN, f64::NEG_INFINITY] {
            let body = [&x.to_be_bytes()[..], &[0; 17]].concat().into();
            assert!(inspect(Frame { id: PositionAndOnGroundC2s::ID, body, size: 25 }).is_err(), "{x}");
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
            let nbt = valence::nbt::compound! { "data" => vec![0_i8; bytes] };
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
