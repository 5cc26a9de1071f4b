//! The other servers of a network: what is asked of the proxy, and the game's own transfer.

use valence_protocol::{RawBytes, VarInt};

use crate::{Clientbound, Message, Writer};

/// The channel that BungeeCord made and Velocity also serves.
const CHANNEL: &str = "bungeecord:main";
const PLAYER_COUNT: &str = "PlayerCount";

/// Asks the proxy to move the player to a server.
pub struct Connect<'a>(pub &'a str);

impl Connect<'_> {
    /// The longest name that a proxy is asked for.
    pub const NAME_BYTES_MAX: usize = 1024;
}

impl Message for Connect<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        ask_proxy(out, ["Connect", self.0]);
    }
}

/// Asks the proxy how many players a server has.
pub struct CountPlayers<'a>(pub &'a str);

impl<'a> CountPlayers<'a> {
    /// The server and its players, if the body of a custom payload is the answer.
    pub(crate) fn read_answer(mut body: &'a [u8]) -> Option<(&'a str, u32)> {
        let channel: &str = valence_protocol::Decode::decode(&mut body).ok()?;
        if channel != CHANNEL || java_string(&mut body)? != PLAYER_COUNT {
            return None;
        }
        let server = java_string(&mut body)?;
        Some((server, i32::from_be_bytes(body.try_into().ok()?).try_into().ok()?))
    }
}

impl Message for CountPlayers<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        ask_proxy(out, [PLAYER_COUNT, self.0]);
    }
}

/// Sends a client to a host and a port. 1.20.1 has no such packet.
pub struct Transfer<'a>(pub &'a str, pub u16);

impl Message for Transfer<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        if out.version().is_modern() {
            out.packet(Clientbound::Transfer, (self.0, VarInt(self.1.into())));
        }
    }
}

/// Each string follows its length in two bytes, as Java's `readUTF` expects.
fn ask_proxy(out: &mut Writer<'_>, words: [&str; 2]) {
    let strings = words.map(|text| (text.len() as u16, RawBytes(text.as_bytes())));
    out.packet(Clientbound::CustomPayload, (CHANNEL, strings));
}

fn java_string<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (text, rest) = rest.split_at_checked(u16::from_be_bytes(*length).into())?;
    *bytes = rest;
    str::from_utf8(text).ok()
}
