//! A playing client's socket, and the bounded queues between it and the tick.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use bytes::{Bytes, BytesMut};
use flume::{Receiver, Sender, TryRecvError};
use tokio::io::{self, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::time::timeout;
use valence::client::{ClientConnection, ReceivedPacket};
use valence::prelude::*;

use super::frames::Frames;
use super::handshake::Wire;
use super::inspect::{Fault, inspect};
use super::{Arrival, Gate, Profile};

/// Valence runs three schedules for each packet of its busiest client, so this bounds the tick.
const PACKETS_PER_TICK: usize = 32;
/// A client that gets this far ahead of the tick is flooding.
const INCOMING_PACKETS_MAX: usize = 1024;
const INCOMING_BYTES_MAX: usize = 1024 * 1024;
/// A client that falls this far behind has stopped reading.
const OUTGOING_BYTES_MAX: usize = 8 * 1024 * 1024;
const WRITE_TIME: Duration = Duration::from_secs(30);
/// How long a dropped client gets to read its kick message and hang up.
const LINGER_TIME: Duration = Duration::from_secs(1);

/// The state of a player's socket, shared with the task that serves it.
#[derive(Component, Clone, Default)]
pub(crate) struct Link(Arc<LinkState>);

#[derive(Default)]
struct LinkState {
    fault: OnceLock<Fault>,
    incoming_bytes: AtomicUsize,
    outgoing_bytes: AtomicUsize,
}

impl Link {
    pub(crate) fn fault(&self) -> Option<Fault> {
        self.0.fault.get().copied()
    }
}

struct Connection {
    incoming: Receiver<ReceivedPacket>,
    outgoing: Sender<BytesMut>,
    state: Arc<LinkState>,
}

impl ClientConnection for Connection {
    fn try_send(&mut self, bytes: BytesMut) -> Result<()> {
        let waiting = self.state.outgoing_bytes.fetch_add(bytes.len(), Relaxed);
        ensure!(waiting <= OUTGOING_BYTES_MAX, "the client does not read what it is sent");
        // A closed socket is noticed by the next `try_recv`, without a warning in the log.
        let _ = self.outgoing.send(bytes);
        Ok(())
    }

    fn try_recv(&mut self) -> Result<Option<ReceivedPacket>> {
        match self.incoming.try_recv() {
            Ok(packet) => {
                self.state.incoming_bytes.fetch_sub(packet.body.len(), Relaxed);
                Ok(Some(packet))
            }
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(anyhow!("the client hung up")),
        }
    }

    /// Valence asks after the first packet of a tick, and reads that many more.
    fn len(&self) -> usize {
        self.incoming.len().min(PACKETS_PER_TICK - 1)
    }
}

/// Hands the player to the tick, and moves their bytes until either side ends the connection.
pub(super) async fn serve(gate: &Gate, profile: Profile, wire: Wire) {
    let Wire { mut stream, frames, encoder } = wire;
    let (received, incoming) = flume::bounded(INCOMING_PACKETS_MAX);
    let (outgoing, to_send) = flume::unbounded();
    let link = Link::default();
    let state = link.0.clone();
    let connection = Box::new(Connection { incoming, outgoing, state: state.clone() });
    gate.door.knock(Arrival { profile, connection, encoder, link });

    let (mut reader, writer) = stream.split();
    let reading = async {
        if let Err(fault) = read(&mut reader, frames, &received, &state).await {
            let _ = state.fault.set(fault);
            // Closing a socket with unread bytes resets it, and that can destroy the kick message.
            let _ = io::copy(&mut reader, &mut io::sink()).await;
        }
    };
    tokio::pin!(reading);
    tokio::select! {
        () = &mut reading => {}
        _ = write(writer, &to_send, &state) => drop(timeout(LINGER_TIME, reading).await),
    }
}

async fn read(
    reader: &mut ReadHalf<'_>,
    mut frames: Frames,
    received: &Sender<ReceivedPacket>,
    state: &LinkState,
) -> Result<(), Fault> {
    while let Some(frame) = frames.next(reader).await.map_err(|_| Fault::Malformed)? {
        let Some(frame) = inspect(frame)? else { continue };
        if state.incoming_bytes.fetch_add(frame.body.len(), Relaxed) > INCOMING_BYTES_MAX {
            return Err(Fault::Flood);
        }
        // A copy, so that a few queued bytes cannot keep a large read buffer alive.
        let body = Bytes::copy_from_slice(&frame.body);
        let packet = ReceivedPacket { timestamp: Instant::now(), id: frame.id, body };
        received.try_send(packet).map_err(|_| Fault::Flood)?;
    }
    Ok(())
}

async fn write(mut writer: WriteHalf<'_>, to_send: &Receiver<BytesMut>, state: &LinkState) -> io::Result<()> {
    while let Ok(bytes) = to_send.recv_async().await {
        timeout(WRITE_TIME, writer.write_all(&bytes)).await??;
        state.outgoing_bytes.fetch_sub(bytes.len(), Relaxed);
    }
    writer.shutdown().await
}
