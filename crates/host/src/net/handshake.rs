//! A connection's first packets: the server list, or the way to a login.

use std::net::IpAddr;

use anyhow::{Context, Result};
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use valence::Text;
use valence::protocol::packets::handshaking::HandshakeC2s;
use valence::protocol::packets::handshaking::handshake_c2s::HandshakeNextState;
use valence::protocol::packets::status::{QueryPingC2s, QueryPongS2c, QueryRequestC2s, QueryResponseS2c};
use valence::protocol::{Encode, MINECRAFT_VERSION, PROTOCOL_VERSION, Packet, PacketEncoder};

use super::frames::{Frame, Frames};
use super::outbox::Cipher;
use super::{Gate, Profile, login};

/// What the server list shows.
#[derive(Clone, Default)]
pub(crate) struct Status {
    pub(crate) motd: Text,
    pub(crate) online: usize,
    pub(crate) max: usize,
}

/// A socket that is not playing yet, where the two sides take turns.
pub(super) struct Wire {
    pub(super) stream: TcpStream,
    pub(super) frames: Frames,
    pub(super) encoder: PacketEncoder,
    pub(super) cipher: Cipher,
}

impl Wire {
    pub(super) async fn receive(&mut self) -> Result<Frame> {
        self.frames.next(&mut self.stream).await?.context("the client hung up")
    }

    pub(super) async fn send<P: Packet + Encode>(&mut self, packet: &P) -> Result<()> {
        self.encoder.append_packet(packet)?;
        let mut bytes = self.encoder.take();
        self.cipher.encrypt(&mut bytes);
        Ok(self.stream.write_all(&bytes).await?)
    }
}

/// Returns who logged in, or `None` after a status request or a refusal.
pub(super) async fn greet(gate: &Gate, stream: TcpStream, ip: IpAddr) -> Result<Option<(Profile, Wire)>> {
    stream.set_nodelay(true)?;
    let (frames, encoder, cipher) = Default::default();
    let mut wire = Wire { stream, frames, encoder, cipher };
    let frame = wire.receive().await?;
    let handshake: HandshakeC2s<'_> = frame.decode()?;
    match handshake.next_state {
        HandshakeNextState::Status => answer_status(&mut wire, gate.door.status()).await.map(|()| None),
        HandshakeNextState::Login => {
            let profile = login::log_in(gate, &mut wire, &handshake, ip).await?;
            Ok(profile.map(|profile| (profile, wire)))
        }
    }
}

async fn answer_status(wire: &mut Wire, status: Status) -> Result<()> {
    let QueryRequestC2s = wire.receive().await?.decode()?;
    let json = json!({
        "version": { "name": MINECRAFT_VERSION, "protocol": PROTOCOL_VERSION },
        "players": { "online": status.online, "max": status.max },
        "description": status.motd,
    });
    wire.send(&QueryResponseS2c { json: &json.to_string() }).await?;
    let QueryPingC2s { payload } = wire.receive().await?.decode()?;
    wire.send(&QueryPongS2c { payload }).await
}
