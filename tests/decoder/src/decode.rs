//! Hands a packet's bytes to azalea, and tallies what comes of it.

use std::fmt::Debug;
use std::io::Cursor;

use azalea_protocol::packets::ProtocolPacket;
use azalea_protocol::packets::config::ClientboundConfigPacket;
use azalea_protocol::packets::game::ClientboundGamePacket;
use azalea_protocol::packets::login::ClientboundLoginPacket;
use azalea_protocol::packets::status::ClientboundStatusPacket;
use azalea_protocol::read::deserialize_packet;

use crate::{exemptions, tally};

/// The packets of one stage of a connection.
pub trait Phase: ProtocolPacket + Debug {
    const NAME: &str;

    /// A second try at a packet that azalea has rejected.
    fn exempt(_bytes: &[u8]) -> Option<Self> {
        None
    }
}

impl Phase for ClientboundStatusPacket {
    const NAME: &str = "status";
}

impl Phase for ClientboundLoginPacket {
    const NAME: &str = "login";
}

impl Phase for ClientboundConfigPacket {
    const NAME: &str = "configuration";
}

impl Phase for ClientboundGamePacket {
    const NAME: &str = "play";

    fn exempt(bytes: &[u8]) -> Option<Self> {
        exemptions::read(bytes)
    }
}

pub fn decode<P: Phase>(bytes: &[u8]) -> Option<P> {
    let packet =
        match deserialize_packet(&mut Cursor::new(bytes)).or_else(|error| P::exempt(bytes).ok_or(error)) {
            Ok(packet) => packet,
            Err(error) => {
                let (error, start) = (error.to_string(), &bytes[..bytes.len().min(64)]);
                tally::fault(format!("In {}: {error:.200}. The packet began {start:02x?}", P::NAME));
                return None;
            }
        };
    tally::see(format!("{} {}", P::NAME, packet.name()));
    // azalea reads a hover as NBT, and then drops it.
    if bytes.windows(b"hover_event".len()).any(|window| window == b"hover_event") {
        tally::see("text hover".to_owned());
    }
    Some(packet)
}
