//! The packets before play: the handshake, the server list, the login and the configuration.

mod configuration;
mod ping;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use keyfall_config::Styled;
use serde_json::json;
use uuid::Uuid;
use valence_protocol::{Decode, Property, RawBytes, VarInt};

pub use self::configuration::{Configuring, FinishConfiguration, OfferPacks, Registries};
pub use self::ping::AskStatus;
use crate::fields::When;
use crate::{Clientbound, Frame, Message, Serverbound, Version, Writer};

/// The first packet of a connection, which is the same in every version.
pub struct Handshake<'a> {
    /// `None` for one that cannot join.
    pub version: Option<Version>,
    /// The address that the player typed, and whatever a proxy has added to it.
    pub host: &'a str,
    /// Whether it only wants what the server list shows.
    pub wants_status: bool,
}

impl<'a> Handshake<'a> {
    /// Reads it.
    pub fn read(frame: &'a Frame) -> Result<Self> {
        let (VarInt(protocol), host, _port, VarInt(intent)): (_, _, u16, _) = frame.decode()?;
        let wants_status = match (frame.id, intent) {
            (0, 1) => true,
            // A login, or a transfer from another server.
            (0, 2 | 3) => false,
            _ => bail!("no handshake"),
        };
        Ok(Self { version: Version::of_protocol(protocol), host, wants_status })
    }
}

/// What the server list shows.
#[derive(Clone, Default)]
pub struct Status {
    /// The two lines below the name.
    pub motd: Styled,
    /// How many are playing.
    pub online: usize,
    /// How many may.
    pub max: usize,
    /// A PNG image as a `data:` address.
    pub icon: Option<Arc<str>>,
}

impl Status {
    /// A client takes no longer text, and would show the server as down.
    const CHARS_MAX: usize = 32_767;

    fn to_json(&self, version: Version) -> String {
        let mut status = json!({
            "version": { "name": Version::SUPPORTED, "protocol": version.protocol() },
            "players": { "online": self.online, "max": self.max },
            "description": self.motd.to_component(),
        });
        let plain = status.to_string();
        let Some(icon) = &self.icon else { return plain };
        status["favicon"] = json!(**icon);
        let whole = status.to_string();
        if whole.len() <= Self::CHARS_MAX { whole } else { plain }
    }
}

/// The answer to one packet of the server list: the status, or the echo of a ping.
pub struct StatusReply<'a> {
    /// What the client has sent.
    pub request: &'a Frame,
    /// What to show.
    pub status: &'a Status,
    /// The client's own, so that the list shows the server as one that it can join.
    pub version: Option<Version>,
}

impl Message for StatusReply<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        const STATUS: i32 = 0;
        const PING: i32 = 1;
        // ViaVersion asks without a version, and by itself can only bring a player down to an older one.
        let version = self.version.unwrap_or(Version::V1_20_1);
        let _ = match (self.request.id, self.request.decode::<u64>()) {
            (STATUS, _) => out.numbered(STATUS, self.status.to_json(version)),
            (PING, Ok(payload)) => out.numbered(PING, payload),
            _ => Ok(()),
        };
    }
}

fn expect(kind: Serverbound, version: Version, frame: &Frame) -> Result<()> {
    ensure!(kind.id(version) == Some(frame.id), "expected {kind:?}, got packet {}", frame.id);
    Ok(())
}

/// The name that a client logs in with. The UUID that it claims is not believed.
pub fn read_name(version: Version, frame: &Frame) -> Result<&str> {
    expect(Serverbound::Hello, version, frame)?;
    Decode::decode(&mut &frame.body[..])
}

/// Why a login is refused.
pub enum Refusal {
    /// In these words.
    Text(Styled),
    /// The session server does not know of it. The client says so in its own language.
    Unverified,
    /// The session server did not answer, likewise.
    SessionServerDown,
}

impl Message for Refusal {
    fn write(&self, out: &mut Writer<'_>) {
        let translated =
            |key: &str| json!({ "translate": format!("multiplayer.disconnect.{key}") }).to_string();
        let reason = match self {
            Self::Text(text) => text.to_json(),
            Self::Unverified => translated("unverified_username"),
            Self::SessionServerDown => translated("authservers_down"),
        };
        out.packet(Clientbound::LoginDisconnect, reason);
    }
}

/// Asks a client to announce its login to the session server, and to send a secret.
pub struct Challenge<'a> {
    /// For the secret.
    pub public_key: &'a [u8],
    /// To be sent back under the same key.
    pub token: &'a [u8],
}

impl Message for Challenge<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let (server_id, authenticates) = ("", When(out.version().is_modern(), true));
        out.packet(Clientbound::Hello, (server_id, self.public_key, self.token, authenticates));
    }
}

/// The secret and the token, both encrypted, with which a client answers a [`Challenge`].
pub fn read_keys(version: Version, frame: &Frame) -> Result<[&[u8]; 2]> {
    expect(Serverbound::Key, version, frame)?;
    frame.decode()
}

/// A question that only a proxy can answer.
pub struct Query<'a> {
    /// Whom it is for.
    pub channel: &'a str,
    /// What it asks.
    pub data: &'a [u8],
}

impl Message for Query<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::CustomQuery, (VarInt(0), self.channel, RawBytes(self.data)));
    }
}

/// The answer to a [`Query`]; `None` from a client that does not know the channel.
pub fn read_answer(version: Version, frame: &Frame) -> Result<Option<&[u8]>> {
    expect(Serverbound::CustomQueryAnswer, version, frame)?;
    let (VarInt(_), data): (_, Option<RawBytes<'_>>) = frame.decode()?;
    Ok(data.map(|data| data.0))
}

/// From now on, packets of more than so many bytes are compressed.
pub struct Compress(pub u32);

impl Message for Compress {
    fn write(&self, out: &mut Writer<'_>) {
        // The protocol means the smallest packet that is.
        out.packet(Clientbound::LoginCompression, VarInt(self.0 as i32 + 1));
    }
}

/// Ends the login. A client of 1.20.1 then plays, and a later one is configured.
pub struct Welcome<'a> {
    /// Who the player is.
    pub uuid: Uuid,
    /// What they are called.
    pub name: &'a str,
    /// Their skin is among them.
    pub properties: &'a [Property],
}

impl Message for Welcome<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let session = When(out.version() >= Version::V26_2, Uuid::new_v4());
        out.packet(Clientbound::LoginFinished, (self.uuid, self.name, self.properties, session));
    }
}

/// Checks that a packet is the one with which a client answers a [`Welcome`].
pub fn read_acknowledgement(version: Version, frame: &Frame) -> Result<()> {
    expect(Serverbound::LoginAcknowledged, version, frame)
}
