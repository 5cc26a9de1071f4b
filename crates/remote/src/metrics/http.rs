//! The two pages, over HTTP/1.

use std::convert::Infallible;
use std::future::ready;
use std::time::Duration;

use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::timeout;

use super::Metrics;
use crate::accept::each_connection;
use crate::{ConnectionLimit, LogLimit};

const CONNECTIONS_MAX: usize = 64;
const CONNECTIONS_PER_ADDRESS_MAX: usize = 16;
/// For the request line and headers, and the least that hyper allows. A body is never read.
const REQUEST_BYTES_MAX: usize = 8 * 1024;
/// A connection carries one request, so this bounds reading it and writing the answer alike.
const CONNECTION_TIME: Duration = Duration::from_secs(5);

const PLAIN: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

static LOG: LogLimit = LogLimit::new();

/// Serves `GET /metrics` and `GET /healthz` until the future is dropped. Neither asks for a password.
///
/// The health check answers 200 and `ok`, or 503 and the cause: five seconds without a tick, or storage.
pub async fn serve(listener: TcpListener, metrics: Metrics) {
    let limit = ConnectionLimit::new(CONNECTIONS_MAX, CONNECTIONS_PER_ADDRESS_MAX);
    each_connection(listener, "Metrics", limit, &LOG, |stream, _| talk(stream, metrics.clone())).await;
}

async fn talk(stream: impl AsyncRead + AsyncWrite + Unpin, metrics: Metrics) {
    let service = service_fn(move |request| ready(Ok::<_, Infallible>(respond(&request, &metrics))));
    let connection = http1::Builder::new()
        .keep_alive(false)
        // A check that pipes its request into a socket closes its own half before the answer comes.
        .half_close(true)
        .max_buf_size(REQUEST_BYTES_MAX)
        .serve_connection(TokioIo::new(stream), service);
    // hyper has already told the client what was wrong, and an owner has no use for it.
    let _ = timeout(CONNECTION_TIME, connection).await;
}

fn respond<Body>(request: &Request<Body>, metrics: &Metrics) -> Response<String> {
    let (status, content_type, body) = match (request.method(), request.uri().path()) {
        (&Method::GET, "/metrics") => match metrics.page() {
            Ok(page) => (StatusCode::OK, OPEN_METRICS, page),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, PLAIN, error.to_string()),
        },
        (&Method::GET, "/healthz") => match metrics.trouble() {
            None => (StatusCode::OK, PLAIN, "ok".into()),
            Some(cause) => (StatusCode::SERVICE_UNAVAILABLE, PLAIN, cause),
        },
        _ => (StatusCode::NOT_FOUND, PLAIN, "not found; try /metrics or /healthz".into()),
    };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
    use tokio::time::Instant;

    use super::*;

    async fn stall_after(request: &str) -> (String, Duration) {
        let (mut client, server) = duplex(64 * 1024);
        client.write_all(request.as_bytes()).await.unwrap();
        let start = Instant::now();
        talk(server, Metrics::default()).await;
        let mut response = String::new();
        client.read_to_string(&mut response).await.unwrap();
        (response, start.elapsed())
    }

    #[tokio::test(start_paused = true)]
    async fn an_unfinished_request_is_dropped_soon() {
        assert_eq!(stall_after("GET /healthz HTTP/1.1\r\n").await, (String::new(), CONNECTION_TIME));
    }

    #[tokio::test(start_paused = true)]
    async fn huge_headers_are_refused() {
        let (response, _) =
            stall_after(&format!("GET /healthz HTTP/1.1\r\nA: {}\r\n\r\n", "a".repeat(9000))).await;
        assert!(response.starts_with("HTTP/1.1 431"), "{response}");
    }
}
