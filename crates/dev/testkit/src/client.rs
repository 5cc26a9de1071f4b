//! The far end of a player's connection.

use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use bytes::BytesMut;
use flume::{Receiver, Sender, TryRecvError};
use keyfall_wire::{Clientbound, Version};
use valence::client::{ClientConnection, ReceivedPacket};
use valence::protocol::decode::PacketFrame;
use valence::protocol::packets::play::{KeepAliveC2s, PlayerPositionLookS2c, TeleportConfirmC2s};
use valence::protocol::{Decode, Encode, Packet, PacketDecoder};

use crate::census::Census;
use crate::terrain::Terrain;
use crate::{Boards, View};

struct Connection {
    incoming: Receiver<ReceivedPacket>,
    outgoing: Sender<BytesMut>,
}

impl ClientConnection for Connection {
    fn try_send(&mut self, bytes: BytesMut) -> Result<()> {
        let _ = self.outgoing.send(bytes);
        Ok(())
    }

    fn try_recv(&mut self) -> Result<Option<ReceivedPacket>> {
        match self.incoming.try_recv() {
            Ok(packet) => Ok(Some(packet)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(anyhow!("the player quit")),
        }
    }

    fn len(&self) -> usize {
        self.incoming.len()
    }
}

/// Whatever its version, it sends what the tick is to see: packets in the shape of 1.20.1.
pub(crate) struct TestClient {
    version: Version,
    pub(crate) name: String,
    pub(crate) view: View,
    to_server: Option<Sender<ReceivedPacket>>,
    from_server: Receiver<BytesMut>,
    decoder: PacketDecoder,
    playing: bool,
    pub(crate) terrain: Terrain,
    pub(crate) census: Census,
    pub(crate) boards: Boards,
    /// The keep-alives that wait for their answer, while the client holds them back.
    held_back: Option<Vec<u64>>,
}

impl TestClient {
    pub(crate) fn new(
        name: &str,
        version: Version,
        threshold: Option<u32>,
    ) -> (Self, Box<dyn ClientConnection>) {
        let ((to_server, incoming), (outgoing, from_server)) = (flume::unbounded(), flume::unbounded());
        let mut decoder = PacketDecoder::new();
        decoder.set_compression(threshold);
        let (name, view, to_server) = (name.to_owned(), View::default(), Some(to_server));
        (
            Self {
                name,
                view,
                to_server,
                from_server,
                decoder,
                version,
                // A later one has left its login by the time that the tick hears of it.
                playing: version.is_modern(),
                census: Census::default(),
                boards: Boards::default(),
                terrain: Terrain::default(),
                held_back: None,
            },
            Box::new(Connection { incoming, outgoing }),
        )
    }

    pub(crate) fn send<P: Packet + Encode>(&self, packet: &P) {
        let mut body = Vec::new();
        packet.encode(&mut body).expect("a test sends packets that can be encoded");
        self.send_raw(P::ID, body);
    }

    pub(crate) fn send_raw(&self, id: i32, body: Vec<u8>) {
        if let Some(server) = &self.to_server {
            let _ = server.send(ReceivedPacket { timestamp: Instant::now(), id, body: body.into() });
        }
    }

    pub(crate) fn hang_up(&mut self) {
        self.to_server = None;
    }

    pub(crate) fn hold_back_keep_alives(&mut self, holds_back: bool) {
        for id in std::mem::replace(&mut self.held_back, holds_back.then(Vec::new)).unwrap_or_default() {
            self.send(&KeepAliveC2s { id });
        }
    }

    /// Takes in what the server has sent, and answers what a client must.
    pub(crate) fn receive(&mut self) {
        self.from_server.drain().for_each(|bytes| self.decoder.queue_bytes(bytes));
        while let Some(frame) = self.decoder.try_next_packet().expect("the server frames its packets") {
            if std::mem::replace(&mut self.playing, true) {
                self.read(&frame).unwrap_or_else(|error| {
                    panic!("{} refuses packet {}: {error:#}", self.version, frame.id)
                });
            } else {
                self.view.log_in(&frame);
            }
        }
        self.terrain.check().expect("the game shows the world that it was sent");
    }

    fn read(&mut self, frame: &PacketFrame) -> Result<()> {
        let (version, mut body) = (self.version, &frame.body[..]);
        let kind = Clientbound::in_play(version, frame.id).context("it is of no known kind")?;
        self.terrain.apply(version, kind, body)?;
        self.census.apply(version, kind, body)?;
        self.boards.apply(version, kind, body)?;
        match kind {
            Clientbound::PlayerPosition => {
                let teleport_id = match version.is_modern() {
                    true => Decode::decode(&mut body)?,
                    false => frame.decode::<PlayerPositionLookS2c>()?.teleport_id,
                };
                self.send(&TeleportConfirmC2s { teleport_id });
            }
            Clientbound::KeepAlive => {
                let id = Decode::decode(&mut body)?;
                self.view.keep_alives += 1;
                match &mut self.held_back {
                    Some(held_back) => held_back.push(id),
                    None => self.send(&KeepAliveC2s { id }),
                }
            }
            _ if version.is_modern() => self.view.apply_modern(kind, body)?,
            _ => self.view.apply(frame)?,
        }
        Ok(())
    }
}
