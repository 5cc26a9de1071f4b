//! The far end of a player's connection.

use std::time::Instant;

use anyhow::{Result, anyhow};
use bytes::BytesMut;
use flume::{Receiver, Sender, TryRecvError};
use valence::client::{ClientConnection, ReceivedPacket};
use valence::protocol::packets::play::{
    KeepAliveC2s, KeepAliveS2c, PlayerPositionLookS2c, TeleportConfirmC2s,
};
use valence::protocol::{Encode, Packet, PacketDecoder};

use crate::View;
use crate::terrain::Terrain;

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

pub(crate) struct TestClient {
    pub(crate) name: String,
    pub(crate) view: View,
    to_server: Option<Sender<ReceivedPacket>>,
    from_server: Receiver<BytesMut>,
    decoder: PacketDecoder,
    playing: bool,
    pub(crate) terrain: Terrain,
    /// The keep-alives that wait for their answer, while the client holds them back.
    held_back: Option<Vec<u64>>,
}

impl TestClient {
    pub(crate) fn new(name: &str, threshold: Option<u32>) -> (Self, Box<dyn ClientConnection>) {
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
                playing: false,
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
            if !std::mem::replace(&mut self.playing, true) {
                self.view.log_in(&frame);
            } else if let Ok(PlayerPositionLookS2c { teleport_id, .. }) = decode(&frame) {
                self.send(&TeleportConfirmC2s { teleport_id });
            } else if let Ok(KeepAliveS2c { id }) = decode(&frame) {
                self.view.keep_alives += 1;
                match &mut self.held_back {
                    Some(held_back) => held_back.push(id),
                    None => self.send(&KeepAliveC2s { id }),
                }
            } else {
                self.terrain.apply(&frame).expect("the game takes the world that it is sent");
                self.view.apply(&frame).expect("the server sends packets that can be decoded");
            }
        }
        self.terrain.check().expect("the game shows the world that it was sent");
    }
}

/// Valence's own check of the id captures a backtrace, which is too slow to do for every packet.
fn decode<'a, P: Packet + valence::protocol::Decode<'a>>(
    frame: &'a valence::protocol::decode::PacketFrame,
) -> Result<P, ()> {
    if frame.id == P::ID { frame.decode().map_err(drop) } else { Err(()) }
}
