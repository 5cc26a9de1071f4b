//! One RCON client, from its login to its last command.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout, timeout_at};

use super::login::Logins;
use super::packet::{self, BadLength, Packet};
use super::{Access, LOG, Request};

/// Counted from connecting, so that sending a byte now and then does not keep a stranger's socket open.
const LOGIN_TIME: Duration = Duration::from_secs(10);
/// Stores keep their connection open between purchases.
const IDLE_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const WRITE_TIME: Duration = Duration::from_secs(30);

/// Why a connection ended.
enum End {
    /// It was closed, broke or timed out, none of which an owner needs to hear of.
    Gone,
    Unanswered,
    Malformed(BadLength),
}

#[derive(Clone, Copy)]
enum State {
    Stranger { deadline: Instant },
    LoggedIn(Access),
}

impl State {
    fn stranger() -> Self {
        Self::Stranger { deadline: Instant::now() + LOGIN_TIME }
    }
}

struct Connection<S> {
    stream: S,
    peer: SocketAddr,
    received: Vec<u8>,
    state: State,
    logins: Arc<Logins>,
    commands: flume::Sender<Request>,
}

pub(super) async fn talk(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    peer: SocketAddr,
    logins: Arc<Logins>,
    commands: flume::Sender<Request>,
) {
    let state = State::stranger();
    let mut connection = Connection { stream, peer, received: Vec::new(), state, logins, commands };
    loop {
        match connection.answer_next().await {
            Ok(()) => {}
            Err(End::Gone | End::Unanswered) => return,
            Err(End::Malformed(error)) => return LOG.warn(format_args!("RCON: dropped {peer}: {error}")),
        }
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> Connection<S> {
    async fn answer_next(&mut self) -> Result<(), End> {
        let Packet { id, kind, body } = self.read().await?;
        let text = match (kind, self.state) {
            (packet::LOGIN, _) => return self.log_in(id, &body).await,
            (packet::COMMAND, State::LoggedIn(access)) => self.run(&body, access).await?,
            (packet::COMMAND, State::Stranger { .. }) => {
                LOG.warn(format_args!("RCON: refused {}: a command before logging in", self.peer));
                return self.write(&packet::refusal()).await;
            }
            // Clients send one of these after a command, to find where a split reply ends.
            _ => format!("Unknown request {kind:x}"),
        };
        for part in packet::output(id, &text) {
            self.write(&part).await?;
        }
        Ok(())
    }

    async fn log_in(&mut self, id: i32, password: &[u8]) -> Result<(), End> {
        if let Some(access) = self.logins.attempt(self.peer.ip(), password).await {
            self.state = State::LoggedIn(access);
            return self.write(&packet::welcome(id)).await;
        }
        LOG.warn(format_args!("RCON: refused {}: wrong password", self.peer));
        if let State::LoggedIn(_) = self.state {
            self.state = State::stranger();
        }
        self.write(&packet::refusal()).await
    }

    async fn run(&mut self, line: &[u8], access: Access) -> Result<String, End> {
        let (reply, output) = oneshot::channel();
        let request = Request { line: String::from_utf8_lossy(line).into(), access, peer: self.peer, reply };
        self.commands.send_async(request).await.map_err(|_| End::Unanswered)?;
        output.await.map_err(|_| End::Unanswered)
    }

    async fn read(&mut self) -> Result<Packet, End> {
        let deadline = match self.state {
            State::Stranger { deadline } => deadline,
            State::LoggedIn(_) => Instant::now() + IDLE_TIME,
        };
        // A timeout alone never fires for a client that always has more to send.
        while Instant::now() < deadline {
            if let Some(packet) = packet::take(&mut self.received).map_err(End::Malformed)? {
                return Ok(packet);
            }
            let read = timeout_at(deadline, self.stream.read_buf(&mut self.received)).await;
            if !matches!(read, Ok(Ok(1..))) {
                break;
            }
        }
        Err(End::Gone)
    }

    /// One write for each packet, because some stores take one read for one packet.
    async fn write(&mut self, packet: &[u8]) -> Result<(), End> {
        match timeout(WRITE_TIME, self.stream.write_all(packet)).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(End::Gone),
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{DuplexStream, duplex};
    use tokio::task::JoinHandle;
    use tokio::time::sleep;

    use super::*;
    use crate::rcon::Passwords;
    use crate::rcon::login::PENALTY;
    use crate::rcon::packet::{COMMAND, LOGIN, encode};

    async fn sending(packets: &[Vec<u8>]) -> (DuplexStream, JoinHandle<Duration>, flume::Receiver<Request>) {
        let (mut client, server) = duplex(4096);
        client.write_all(&packets.concat()).await.unwrap();
        let logins = Arc::new(Logins::new(Passwords::new("pw".into(), None).unwrap()));
        let (commands, requests) = flume::unbounded();
        let lifetime = tokio::spawn(async move {
            let start = Instant::now();
            talk(server, ([192, 0, 2, 1], 1).into(), logins, commands).await;
            start.elapsed()
        });
        (client, lifetime, requests)
    }

    async fn everything(mut client: DuplexStream) -> Vec<u8> {
        let mut bytes = Vec::new();
        client.read_to_end(&mut bytes).await.unwrap();
        bytes
    }

    #[tokio::test(start_paused = true)]
    async fn a_stranger_is_dropped_soon_whether_silent_or_guessing() {
        for guesses in [0, 100] {
            let (_client, lifetime, _) = sending(&vec![encode(1, LOGIN, "guess"); guesses]).await;
            assert_eq!(lifetime.await.unwrap(), LOGIN_TIME);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_store_may_idle_for_a_day() {
        let (_client, lifetime, _) = sending(&[encode(1, LOGIN, "pw")]).await;
        assert_eq!(lifetime.await.unwrap(), IDLE_TIME);
    }

    #[tokio::test(start_paused = true)]
    async fn hanging_up_does_not_lift_the_penalty() {
        let (client, lifetime, _) = sending(&[encode(1, LOGIN, "guess")]).await;
        drop(client);
        assert_eq!(lifetime.await.unwrap(), PENALTY);
    }

    #[tokio::test(start_paused = true)]
    async fn a_failed_login_undoes_a_good_one() {
        let (client, _, requests) =
            sending(&[encode(1, LOGIN, "pw"), encode(2, LOGIN, ""), encode(3, COMMAND, "stop")]).await;
        let expected = [packet::welcome(1), packet::refusal(), packet::refusal()];
        assert_eq!(everything(client).await, expected.concat());
        assert!(requests.is_empty());
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_command_is_awaited_and_holds_back_the_next() {
        let (client, _, requests) =
            sending(&[encode(1, LOGIN, "pw"), encode(2, COMMAND, "a"), encode(3, COMMAND, "b")]).await;
        let first = requests.recv_async().await.unwrap();
        sleep(IDLE_TIME * 2).await;
        assert!(requests.is_empty());
        first.reply.send("late".into()).unwrap();
        drop(requests.recv_async().await.unwrap());
        assert_eq!(everything(client).await, [packet::welcome(1), encode(2, 0, "late")].concat());
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_stops_reading_is_dropped() {
        let (_client, lifetime, requests) = sending(&[encode(1, LOGIN, "pw"), encode(2, COMMAND, "a")]).await;
        requests.recv_async().await.unwrap().reply.send("a".repeat(9000)).unwrap();
        assert_eq!(lifetime.await.unwrap(), WRITE_TIME);
    }
}
