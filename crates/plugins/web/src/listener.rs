//! Connections, and the limits on how many there are and how long they take.

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use keyfall_remote::{ConnectionLimit, each_connection};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::timeout;

use crate::LOG;
use crate::problem::Problem;

const CONNECTIONS_MAX: usize = 256;
/// Generous, since behind a proxy every client has the same address.
const CONNECTIONS_PER_ADDRESS_MAX: usize = 128;
/// This many more are told that they are too many. Any beyond those are just closed.
const TURNED_AWAY_MAX: usize = 32;

const HEAD_BYTES_MAX: usize = 16 * 1024;
const HEADERS_MAX: usize = 100;
/// For a request's line and headers, and so also for a connection to idle.
const HEAD_TIME: Duration = Duration::from_secs(10);
/// After this a connection takes no further request.
const LIFE_TIME: Duration = Duration::from_secs(60);
/// And after this much more it is closed, which is what ends a client that does not read.
const LAST_REQUEST_TIME: Duration = Duration::from_secs(60);

/// Where a request came from. Every request has it as an extension.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub(crate) SocketAddr);

/// Serves until the future is dropped.
pub(crate) async fn serve(listener: TcpListener, routes: Router) {
    let limit = |more| ConnectionLimit::new(CONNECTIONS_MAX + more, CONNECTIONS_PER_ADDRESS_MAX + more);
    let served = limit(0);
    let turn_away = Router::new().fallback(async || Problem::busy("connections are open"));
    each_connection(listener, "API", limit(TURNED_AWAY_MAX), &LOG, |stream, peer| {
        let slot = served.admit(peer.ip());
        let routes = if slot.is_some() { routes.clone() } else { turn_away.clone() };
        async move {
            talk(stream, Peer(peer), routes, slot.is_some()).await;
            drop(slot);
        }
    })
    .await;
}

async fn talk(stream: impl AsyncRead + AsyncWrite + Unpin, peer: Peer, routes: Router, keep_alive: bool) {
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .keep_alive(keep_alive)
            // A script that pipes its request into a socket closes its own half before the answer comes.
            .half_close(true)
            .max_buf_size(HEAD_BYTES_MAX)
            .max_headers(HEADERS_MAX)
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIME)
            .serve_connection(TokioIo::new(stream), service)
    );
    // hyper has already told the client what was wrong, and an owner has no use for it.
    if timeout(LIFE_TIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(LAST_REQUEST_TIME, connection).await;
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
    use tokio::time::Instant;

    use super::*;

    const BUFFER_BYTES: usize = 64 * 1024;

    /// Sends this and then nothing more, and reads only when the server has hung up. The clock is Tokio's paused one.
    async fn stall_after(request: &str) -> (String, Duration) {
        let (mut client, server) = duplex(BUFFER_BYTES);
        client.write_all(request.as_bytes()).await.unwrap();
        let routes = Router::new()
            .route("/", get(async || "small"))
            .route("/large", get(async || "x".repeat(BUFFER_BYTES * 2)));
        let start = Instant::now();
        talk(server, Peer(([127, 0, 0, 1], 1).into()), routes, true).await;
        let mut response = String::new();
        client.read_to_string(&mut response).await.unwrap();
        (response, start.elapsed())
    }

    #[tokio::test(start_paused = true)]
    async fn a_silent_or_unfinished_request_is_dropped() {
        assert_eq!(stall_after("").await, (String::new(), HEAD_TIME));
        assert_eq!(stall_after("GET / HTTP/1.1\r\n").await, (String::new(), HEAD_TIME));
    }

    #[tokio::test(start_paused = true)]
    async fn an_idle_connection_is_closed() {
        let (response, time) = stall_after("GET / HTTP/1.1\r\n\r\n").await;
        assert!(response.ends_with("small"), "{response}");
        assert_eq!(time, HEAD_TIME);
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_does_not_read_is_dropped() {
        let (response, time) = stall_after("GET /large HTTP/1.1\r\n\r\n").await;
        assert_eq!(response.len(), BUFFER_BYTES);
        assert!(time <= LIFE_TIME + LAST_REQUEST_TIME, "{time:?}");
    }

    #[tokio::test(start_paused = true)]
    async fn headers_that_are_too_long_or_too_many_are_refused() {
        for headers in [format!("A: {}\r\n", "a".repeat(HEAD_BYTES_MAX)), "A: a\r\n".repeat(HEADERS_MAX + 1)]
        {
            let (response, _) = stall_after(&format!("GET / HTTP/1.1\r\n{headers}\r\n")).await;
            assert!(response.starts_with("HTTP/1.1 431"), "{response}");
        }
    }
}
