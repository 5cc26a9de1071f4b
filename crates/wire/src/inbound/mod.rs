//! What a playing client says.
//!
//! Off the tick, [`Inbound`] brings each packet to one shape, which is that of 1.20.1 because Valence reads it
//! too, and checks it. On the tick, [`Input`] says what such a packet means.

mod check;
mod input;
mod modern;

pub use self::check::Fault;
pub use self::input::{Click, CreativeItem, Dig, EntityUse, Input, PackAnswer};
use crate::{Frame, Serverbound, Version};

// Ids that Valence does not know, for what it must not act on or 1.20.1 cannot say.
const VEHICLE_MOVED: i32 = -1;
const STARTED_MOVING: i32 = -2;
const IS_BEDROCK: i32 = -3;
const PICKED: i32 = -4;
const PLAYERS_COUNTED: i32 = -9;

/// Reads the packets of one connection.
pub struct Inbound {
    version: Version,
    /// The keys that were down at the last report.
    keys: u8,
}

impl Inbound {
    /// For a client that has just logged in.
    pub fn new(version: Version) -> Self {
        Self { version, keys: 0 }
    }

    /// Whether it is a packet that says nothing, and that a client sends at every tick however idle it is.
    pub fn is_heartbeat(&self, frame: &Frame) -> bool {
        frame.body.is_empty() && Serverbound::ClientTickEnd.id(self.version) == Some(frame.id)
    }

    /// Adds to `out` what the tick is to see of a packet. The kinds that the server has no use for are dropped.
    pub fn read(&mut self, frame: Frame, out: &mut Vec<Frame>) -> Result<(), Fault> {
        match Serverbound::in_play(self.version, frame.id) {
            Some(kind) => self.read_as(kind, frame, out),
            None => Ok(()),
        }
    }

    pub(crate) fn read_as(
        &mut self,
        kind: Serverbound,
        frame: Frame,
        out: &mut Vec<Frame>,
    ) -> Result<(), Fault> {
        if !self.version.is_modern() {
            out.extend(check::check(frame)?);
            return Ok(());
        }
        for frame in
            modern::convert(self, kind, frame.body).map_err(|_| Fault::Malformed)?.into_iter().flatten()
        {
            out.extend(if matches!(frame.id, STARTED_MOVING | PICKED) {
                Some(frame)
            } else {
                check::check(frame)?
            });
        }
        Ok(())
    }
}
