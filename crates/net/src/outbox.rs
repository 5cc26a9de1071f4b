//! Takes what the tick has for a client, rewrites it for their version, encrypts it and writes it to the socket.
//!
//! Waking a task for each client at every tick costs more than the tick's own work on that client. So a few
//! tasks write for everyone, and a client's own task steps in only while its socket is full.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::net::Shutdown;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use aes::cipher::inout::InOutBuf;
use aes::cipher::{BlockEncryptMut, KeyIvInit};
use anyhow::{Result, ensure};
use bytes::{Buf, BytesMut};
use keyfall_wire::Rewriting;
use socket2::SockRef;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::sync::{Notify, mpsc};
use tokio::time::timeout;

/// A client that falls this far behind has stopped reading.
const WAITING_BYTES_MAX: usize = 8 * 1024 * 1024;
const WRITE_TIME: Duration = Duration::from_secs(30);
/// A larger buffer is let go after its use.
const SCRATCH_BYTES_MAX: usize = 256 * 1024;

thread_local! {
    /// A client's bytes are put together here, in the processor's cache. Usually the socket takes them all.
    static SCRATCH: RefCell<Vec<u8>> = RefCell::default();
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Encrypts a connection's outgoing bytes, once it has a key.
#[derive(Default)]
pub(crate) struct Cipher(Option<Box<cfb8::Encryptor<aes::Aes128>>>);

impl Cipher {
    pub(crate) fn new(key: &[u8; 16]) -> Self {
        Self(Some(Box::new(cfb8::Encryptor::new(key.into(), key.into()))))
    }

    pub(crate) fn encrypt(&mut self, bytes: &mut [u8]) {
        if let Some(cipher) = &mut self.0 {
            cipher.encrypt_blocks_inout_mut(InOutBuf::from(bytes).into_chunks().0);
        }
    }
}

/// The tasks that write, which clients are dealt out to.
pub(crate) struct SocketWriters {
    all: Vec<mpsc::UnboundedSender<Arc<Outbox>>>,
    dealt: AtomicUsize,
}

impl SocketWriters {
    pub(crate) fn spawn(count: usize) -> Self {
        let spawn = |_| {
            let (writer, mut calls) = mpsc::unbounded_channel::<Arc<Outbox>>();
            tokio::spawn(async move {
                while let Some(outbox) = calls.recv().await {
                    if outbox.drain().is_err() {
                        outbox.called.notify_one();
                    }
                }
            });
            writer
        };
        Self { all: (0..count).map(spawn).collect(), dealt: AtomicUsize::new(0) }
    }

    pub(crate) fn outbox(&self, socket: OwnedWriteHalf, rewriting: Rewriting, cipher: Cipher) -> Arc<Outbox> {
        Arc::new(Outbox {
            waiting: Mutex::default(),
            writer: self.all[self.dealt.fetch_add(1, Relaxed) % self.all.len()].clone(),
            taken: Mutex::new(Taken { bytes: BytesMut::new(), rewriting, cipher }),
            socket,
            called: Notify::new(),
        })
    }
}

pub(crate) struct Outbox {
    /// The tick's side. It is never locked during a write.
    waiting: Mutex<Waiting>,
    writer: mpsc::UnboundedSender<Arc<Outbox>>,
    taken: Mutex<Taken>,
    socket: OwnedWriteHalf,
    /// Wakes [`Outbox::stand_by`].
    called: Notify,
}

#[derive(Default)]
struct Waiting {
    bytes: BytesMut,
    /// How many more were taken for the write that is under way.
    taken: usize,
    is_closed: bool,
}

impl Waiting {
    fn backlog(&self) -> usize {
        self.bytes.len() + self.taken
    }

    fn take(&mut self) -> BytesMut {
        self.taken = self.bytes.len();
        std::mem::take(&mut self.bytes)
    }
}

/// Encrypted bytes that the socket has not accepted yet.
struct Taken {
    bytes: BytesMut,
    rewriting: Rewriting,
    cipher: Cipher,
}

impl Outbox {
    /// What several ticks post before a write goes out together.
    pub(crate) fn post(self: &Arc<Self>, bytes: BytesMut) -> Result<()> {
        let mut waiting = lock(&self.waiting);
        ensure!(waiting.backlog() <= WAITING_BYTES_MAX, "the client does not read what it is sent");
        let is_first = waiting.bytes.is_empty();
        waiting.bytes.unsplit(bytes);
        drop(waiting);
        if is_first {
            let _ = self.writer.send(self.clone());
        }
        Ok(())
    }

    /// How many bytes the socket has yet to take.
    pub(crate) fn backlog(&self) -> usize {
        lock(&self.waiting).backlog()
    }

    /// Says that nothing more will be posted.
    pub(crate) fn close(&self) {
        lock(&self.waiting).is_closed = true;
        self.called.notify_one();
    }

    /// Finishes what a writer cannot, and hangs up once the outbox is closed and empty.
    pub(crate) async fn stand_by(&self) -> io::Result<()> {
        loop {
            self.called.notified().await;
            // Asked first, or a kick message could be posted after the last write and never be sent.
            let is_closed = lock(&self.waiting).is_closed;
            while let Err(error) = self.drain() {
                if error.kind() != ErrorKind::WouldBlock {
                    return Err(error);
                }
                timeout(WRITE_TIME, self.socket.writable()).await??;
            }
            if is_closed {
                return SockRef::from(self.socket.as_ref()).shutdown(Shutdown::Write);
            }
        }
    }

    /// Writes until nothing is left, or the socket is full.
    fn drain(&self) -> io::Result<()> {
        let taken = &mut *lock(&self.taken);
        loop {
            if !taken.bytes.is_empty() {
                let written = self.socket.try_write(&taken.bytes)?;
                taken.bytes.advance(written);
                continue;
            }
            let posted = lock(&self.waiting).take();
            if posted.is_empty() {
                return Ok(());
            }
            SCRATCH.with_borrow_mut(|scratch| self.write(&posted, scratch, taken));
        }
    }

    /// Keeps what the socket does not take at once.
    fn write(&self, posted: &[u8], scratch: &mut Vec<u8>, taken: &mut Taken) {
        if let Err(error) = taken.rewriting.rewrite(posted, scratch) {
            crate::LOG.warn(format_args!(
                "A packet that was written through Valence reaches only 1.20.1: {error:#}"
            ));
        }
        taken.cipher.encrypt(scratch);
        // An error comes again when the rest is written.
        let written = self.socket.try_write(scratch).unwrap_or(0);
        taken.bytes = scratch[written..].into();
        scratch.clear();
        scratch.shrink_to(SCRATCH_BYTES_MAX);
    }
}

#[cfg(test)]
mod tests {
    use keyfall_wire::{Encoding, Rewriter, Version, envelop};
    use tokio::io::AsyncReadExt;
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    async fn connect() -> (Arc<Outbox>, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (_, socket) = listener.accept().await.unwrap().0.into_split();
        socket.as_ref().writable().await.unwrap();
        let encoding = Encoding { version: Version::NEWEST, threshold: None };
        let rewriting = Rewriter::new(Arc::default(), false).start(encoding);
        (SocketWriters::spawn(2).outbox(socket, rewriting, Cipher::default()), client)
    }

    /// Posts numbered bytes to a client that does not read, until they are refused.
    async fn fill(outbox: &Arc<Outbox>) -> Vec<u8> {
        let mut posted = Vec::new();
        for number in 0..=u8::MAX {
            let (bytes, mut enveloped) = ([number; 100_003], BytesMut::new());
            envelop(&bytes, |part| enveloped.extend_from_slice(part));
            if outbox.post(enveloped).is_err() {
                return posted;
            }
            posted.extend(bytes);
            tokio::task::yield_now().await;
        }
        panic!("nothing was refused");
    }

    #[tokio::test]
    async fn a_client_that_fell_behind_gets_all_that_was_accepted_in_order() {
        let (outbox, mut client) = connect().await;
        let expected = fill(&outbox).await;
        assert!(expected.len() > WAITING_BYTES_MAX);
        outbox.close();
        let standing = tokio::spawn(async move { outbox.stand_by().await });

        let mut received = Vec::new();
        client.read_to_end(&mut received).await.unwrap();
        standing.await.unwrap().unwrap();
        assert_eq!(received.len(), expected.len());
        assert!(received == expected);
    }

    #[tokio::test]
    async fn a_socket_that_fails_ends_the_connection() {
        let (outbox, client) = connect().await;
        drop(client);
        fill(&outbox).await;
        assert!(outbox.stand_by().await.is_err());
    }
}
