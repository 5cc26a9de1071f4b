use std::time::Duration;

use keyfall_remote::{Metrics, metrics};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::{listen, rest};

async fn ask(metrics: &Metrics, request: &str) -> (u16, String) {
    let (listener, address) = listen().await;
    tokio::spawn(metrics::serve(listener, metrics.clone()));
    let mut stream = TcpStream::connect(address).await.unwrap();
    stream.write_all(format!("{request} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).await.unwrap();
    stream.shutdown().await.unwrap();
    let response = rest(stream).await;
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    (head[9..12].parse().unwrap(), body.into())
}

#[tokio::test]
async fn every_figure_is_on_the_page() {
    let metrics = Metrics::default();
    metrics.observe_tick(Duration::from_millis(45));
    metrics.observe_commit(Duration::from_millis(250));
    metrics.set_players(3);
    metrics.count_openings("emotes", 4);
    metrics.count_openings("emotes", 1);
    metrics.set_queue_depth(6);
    metrics.set_waiting_deliveries(7);

    let (status, page) = ask(&metrics, "GET /metrics?from=test").await;

    assert_eq!(status, 200);
    for expected in [
        "keyfall_tick_seconds_bucket{le=\"0.04\"} 0",
        "keyfall_tick_seconds_bucket{le=\"0.05\"} 1",
        "keyfall_commit_seconds_sum 0.25",
        "keyfall_players 3",
        "keyfall_openings_total{crate=\"emotes\"} 5",
        "keyfall_storage_queue_depth 6",
        "keyfall_deliveries_waiting 7",
        "keyfall_storage_healthy 1",
    ] {
        assert!(page.lines().any(|line| line == expected), "no {expected} in\n{page}");
    }
}

#[tokio::test]
async fn the_health_check_follows_storage() {
    let metrics = Metrics::default();
    assert_eq!(ask(&metrics, "GET /healthz").await, (200, "ok".into()));
    metrics.set_storage_healthy(false);
    assert_eq!(ask(&metrics, "GET /healthz").await, (503, "storage is unhealthy".into()));
}

#[tokio::test]
async fn nothing_else_is_served() {
    for request in ["GET /", "GET /metrics/more", "POST /metrics"] {
        assert_eq!(ask(&Metrics::default(), request).await.0, 404);
    }
}
