//! The server list from the client's side, with which Keyfall looks at another server.

use anyhow::{Result, ensure};
use serde_json::Value;
use valence_protocol::{RawBytes, VarInt};

use crate::{Frame, Message, Version, Writer};

const HANDSHAKE: i32 = 0;
const STATUS: i32 = 0;
const WANTS_STATUS: VarInt = VarInt(1);

/// A handshake for a host and a port, and the request for the status. Both are the same in every version.
pub struct AskStatus<'a>(pub &'a str, pub u16);

impl AskStatus<'_> {
    /// How many players the answer tells of. A server may keep that to itself.
    pub fn read_answer(frame: &Frame) -> Result<Option<u32>> {
        ensure!(frame.id == STATUS, "the answer is no status");
        let status: Value = serde_json::from_str(frame.decode()?)?;
        ensure!(status.is_object(), "the answer is no status");
        Ok(status["players"]["online"].as_u64().and_then(|online| online.try_into().ok()))
    }
}

impl Message for AskStatus<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let _ = out.numbered(HANDSHAKE, (VarInt(Version::NEWEST.protocol()), self.0, self.1, WANTS_STATUS));
        let _ = out.numbered(STATUS, RawBytes(&[]));
    }
}
