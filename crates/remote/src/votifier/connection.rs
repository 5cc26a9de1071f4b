//! One connection from a site: a greeting, a vote, and for v2 an answer.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::{Semaphore, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::credentials::random_word;
use super::message::{self, BLOCK_BYTES, FRAME_BYTES_MAX, MAGIC, Message};
use super::proxies::{Header, TrustedProxy};
use super::refusal::Refusal;
use super::{Credentials, LOG, Request, Vote, v1, v2};

/// For the whole message, however it trickles in.
const READ_TIME: Duration = Duration::from_secs(5);
const ANSWER_TIME: Duration = Duration::from_secs(2);
const DISCARD_BYTES_MAX: u64 = 64 * 1024;
/// Anyone can make the server decrypt, so that work never takes more than one core from the game.
const DECRYPTIONS_MAX: usize = 1;

pub(super) struct Service {
    keys: Arc<Credentials>,
    proxies: Vec<TrustedProxy>,
    votes: flume::Sender<Request>,
    decryptions: Semaphore,
}

impl Service {
    pub(super) fn new(
        keys: Arc<Credentials>,
        proxies: Vec<TrustedProxy>,
        votes: flume::Sender<Request>,
    ) -> Self {
        Self { keys, proxies, votes, decryptions: Semaphore::new(DECRYPTIONS_MAX) }
    }

    pub(super) async fn talk(
        self: Arc<Self>,
        mut stream: impl AsyncRead + AsyncWrite + Unpin,
        peer: SocketAddr,
    ) {
        let challenge = random_word();
        let received = greet_and_read(&mut stream, &challenge).await;
        let (received, is_relayed, source) = match Header::find(&received) {
            Header::Absent => (&received[..], false, None),
            Header::Whole { length, source } => (&received[length..], true, source),
            Header::Partial | Header::Invalid => {
                return LOG.warn(format_args!("Votifier: refused {peer}: {}", Refusal::BadProxyHeader));
            }
        };
        if received.is_empty() {
            // Sites and proxies connect just to see whether the port is open.
            return;
        }
        let is_trusted = self.proxies.iter().any(|proxy| proxy.covers(peer.ip()));
        let peer = source.filter(|_| is_trusted).unwrap_or(peer);
        let (vote, wants_answer) = match message::find(received) {
            _ if is_relayed && !is_trusted => (Err(Refusal::UntrustedProxy), received.starts_with(&MAGIC)),
            Some(Message::V1(block)) => (self.decrypt(*block).await, false),
            Some(Message::V2(json)) => (v2::open(json, &challenge, &self.keys), true),
            Some(Message::V2TooLong) => (Err(Refusal::TooLong), true),
            None => (Err(Refusal::CutShort(received.len())), received.starts_with(&MAGIC)),
        };
        let outcome = match vote {
            Ok(vote) => self.submit(&vote).await.inspect_err(|refusal| {
                let Vote { site, player, .. } = &vote;
                LOG.warn(format_args!("Votifier: refused {peer}: {refusal} (for {player:?} from {site:?})"));
            }),
            Err(refusal) => {
                LOG.warn(format_args!("Votifier: refused {peer}: {refusal}"));
                Err(refusal)
            }
        };
        if wants_answer {
            // The vote stands or falls whether or not the site stays to hear of it.
            let _ = timeout(ANSWER_TIME, send_last(stream, &v2::answer(&outcome))).await;
        }
    }

    async fn decrypt(&self, block: [u8; BLOCK_BYTES]) -> Result<Vote, Refusal> {
        let key = self.keys.private_key().ok_or(Refusal::V1Off)?;
        let _permit = self.decryptions.acquire().await;
        let vote = spawn_blocking(move || v1::open(&key, &block)).await;
        vote.ok().flatten().ok_or(Refusal::BadBlock)
    }

    async fn submit(&self, vote: &Vote) -> Result<(), Refusal> {
        let (reply, outcome) = oneshot::channel();
        self.votes
            .send_async(Request { vote: vote.clone(), reply })
            .await
            .map_err(|_| Refusal::Unconfirmed)?;
        outcome.await.map_err(|_| Refusal::Unconfirmed)?.map_err(Refusal::Declined)
    }
}

/// What came before there was a whole message, the site left, or time ran out.
async fn greet_and_read(stream: &mut (impl AsyncRead + AsyncWrite + Unpin), challenge: &str) -> Vec<u8> {
    let mut received = Vec::with_capacity(FRAME_BYTES_MAX);
    let exchange = async {
        // A v1 site may have sent its vote and left without waiting for this.
        let _ = stream.write_all(format!("VOTIFIER 2 {challenge}\n").as_bytes()).await;
        while !is_whole(&received) && matches!(stream.read_buf(&mut received).await, Ok(1..)) {}
    };
    let _ = timeout(READ_TIME, exchange).await;
    received
}

/// Whether more bytes could not change what `received` means.
fn is_whole(received: &[u8]) -> bool {
    match Header::find(received) {
        Header::Absent => message::find(received).is_some(),
        Header::Partial => false,
        Header::Invalid => true,
        Header::Whole { length, .. } => message::find(&received[length..]).is_some(),
    }
}

async fn send_last(mut stream: impl AsyncRead + AsyncWrite + Unpin, line: &str) -> io::Result<()> {
    stream.write_all(line.as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with bytes unread resets the connection, and the site could lose the answer.
    io::copy(&mut stream.take(DISCARD_BYTES_MAX), &mut io::sink()).await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use tokio::time::Instant;

    use super::*;

    /// What follows the greeting for a site that sends `bytes` and stalls, and how long it kept its slot.
    async fn stall_after(bytes: &[u8]) -> (String, Duration) {
        let (mut client, server) = io::duplex(4096);
        client.write_all(bytes).await.unwrap();
        let service = Service::new(Arc::new(Credentials::of("token", &[])), Vec::new(), flume::unbounded().0);
        let start = Instant::now();
        Arc::new(service).talk(server, ([192, 0, 2, 1], 1).into()).await;
        let mut text = String::new();
        client.read_to_string(&mut text).await.unwrap();
        (text.split_once('\n').unwrap().1.into(), start.elapsed())
    }

    #[tokio::test(start_paused = true)]
    async fn silence_or_half_a_block_is_dropped_soon() {
        assert_eq!(stall_after(b"").await, (String::new(), READ_TIME));
        assert_eq!(stall_after(&[7; 128]).await, (String::new(), READ_TIME));
    }

    #[tokio::test(start_paused = true)]
    async fn half_a_frame_is_told_so_and_dropped() {
        let (answer, time) = stall_after(b"s:\0\x40{").await;
        assert!(answer.contains("stopped after 5 bytes"), "{answer}");
        assert_eq!(time, READ_TIME + ANSWER_TIME);
    }
}
