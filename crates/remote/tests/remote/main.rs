//! The three ports, as a store, a vote site and a monitor would see them, and prizes as their targets do.

#![cfg(test)]

mod credentials;
mod metrics;
mod rcon;
mod replies;
mod targets;
mod votifier;

use std::collections::BTreeMap;
use std::fs;
use std::net::SocketAddr;
use std::sync::LazyLock;

use keyfall_remote::votifier::Credentials;
use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::net::TcpListener;

/// The text of `private.key` and `public.key`, made once because that is slow.
static KEY_PAIR: LazyLock<[String; 2]> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    Credentials::load(folder.path(), BTreeMap::new(), true).unwrap();
    ["rsa/private.key", "rsa/public.key"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap())
});

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("rsa")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

async fn listen() -> (TcpListener, SocketAddr) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    (listener, address)
}

/// Everything up to the close, which may come as a reset.
async fn rest(mut stream: impl AsyncRead + Unpin) -> String {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes).await;
    String::from_utf8(bytes).unwrap()
}
