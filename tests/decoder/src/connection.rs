//! A socket, with the game's framing and compression.

use std::fmt::Debug;
use std::io::{Cursor, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::{Mutex, OnceLock};

use anyhow::{Result, bail};
use azalea_protocol::packets::handshake::{ServerboundHandshakePacket, ServerboundIntention};
use azalea_protocol::packets::{ClientIntention, PROTOCOL_VERSION, Packet, ProtocolPacket};
use azalea_protocol::read::compression_decoder;
use azalea_protocol::write::{encode_to_network_packet, serialize_packet};

use crate::decode::{Phase, decode};
use crate::tally::PATIENCE;

pub struct Connection {
    socket: TcpStream,
    /// Two threads send.
    sending: Mutex<()>,
    pub threshold: OnceLock<u32>,
}

impl Connection {
    /// Connects, and sends the handshake.
    pub fn open(address: SocketAddr, host: &str, intention: ClientIntention) -> Result<Self> {
        let socket = TcpStream::connect(address)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_nodelay(true)?;
        let connection = Self { socket, sending: Mutex::default(), threshold: OnceLock::new() };
        connection.send::<ServerboundHandshakePacket>(ServerboundIntention {
            protocol_version: PROTOCOL_VERSION,
            hostname: host.to_owned(),
            port: address.port(),
            intention,
        })?;
        Ok(connection)
    }

    pub fn send<P: ProtocolPacket + Debug>(&self, packet: impl Packet<P>) -> Result<()> {
        let bytes = serialize_packet(&packet.into_variant())?;
        let frame = encode_to_network_packet(&bytes, self.threshold.get().copied(), &mut None);
        let _turn = self.sending.lock();
        Ok((&self.socket).write_all(&frame)?)
    }

    /// The next packet that azalea can read. Any before it are faults.
    pub fn receive<P: Phase>(&self) -> Result<P> {
        loop {
            let mut bytes = vec![0; self.frame_length()?];
            (&self.socket).read_exact(&mut bytes)?;
            if let Some(&threshold) = self.threshold.get() {
                bytes = compression_decoder(&mut Cursor::new(&bytes), threshold)?.into();
            }
            if let Some(packet) = decode(&bytes) {
                return Ok(packet);
            }
        }
    }

    fn frame_length(&self) -> Result<usize> {
        let (mut length, mut byte) = (0, [0]);
        for shift in [0, 7, 14] {
            (&self.socket).read_exact(&mut byte)?;
            length |= usize::from(byte[0] & 0x7f) << shift;
            if byte[0] < 0x80 {
                return Ok(length);
            }
        }
        bail!("a frame's length takes more than three bytes")
    }

    pub fn close(&self) {
        _ = self.socket.shutdown(Shutdown::Both);
    }
}
