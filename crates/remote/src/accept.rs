//! The accept loop that all ports but the game's share.

use std::net::SocketAddr;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::{ConnectionLimit, LogLimit};

/// Running out of file descriptors fails every accept at once, so trying again without a pause would spin.
const RETRY_TIME: Duration = Duration::from_millis(100);
/// A peer that vanished without closing would otherwise keep its slot for as long as it may idle.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_secs(120));

/// Runs `talk` in a task for each connection that `limit` admits. Dropping the future ends those tasks.
pub async fn each_connection<Talk>(
    listener: TcpListener,
    protocol: &str,
    limit: ConnectionLimit,
    log: &LogLimit,
    talk: impl Fn(TcpStream, SocketAddr) -> Talk,
) where
    Talk: Future<Output = ()> + Send + 'static,
{
    let mut tasks = JoinSet::new();
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(connection) => connection,
            Err(error) => {
                log.warn(format_args!("{protocol}: cannot accept a connection: {error}"));
                sleep(RETRY_TIME).await;
                continue;
            }
        };
        let Some(slot) = limit.admit(peer.ip()) else {
            log.warn(format_args!("{protocol}: refused {peer}: too many open connections"));
            continue;
        };
        // The connection works without either option.
        let _ = stream.set_nodelay(true);
        let _ = SockRef::from(&stream).set_tcp_keepalive(&KEEPALIVE);

        while tasks.try_join_next().is_some() {}
        let conversation = talk(stream, peer);
        tasks.spawn(async move {
            conversation.await;
            drop(slot);
        });
    }
}
