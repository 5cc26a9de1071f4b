//! Asks other servers for their status, as the game's server list does.

use std::net::Ipv6Addr;
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io, thread};

use anyhow::{Context, Result, anyhow};
use keyfall_wire::login::AskStatus;
use keyfall_wire::{Encoding, Version};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::{runtime, time};

use crate::frames::Frames;

/// For the look-up, the connection and the answer together.
const TIMEOUT: Duration = Duration::from_secs(3);
const GAME_PORT: u16 = 25565;
const HOST_BYTES_MAX: usize = 253;

/// Where a Minecraft server is, written like `play.example.com`, `10.0.0.2:25566` or `[::1]:25566`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    host: String,
    port: u16,
}

impl Address {
    /// Its name or its IP address.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// 25565 unless another is written.
    pub fn port(&self) -> u16 {
        self.port
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !text.ends_with(']') => (host, Some(port)),
            _ => (text, None),
        };
        let in_brackets = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
        let is_host = match in_brackets {
            Some(ip) => ip.parse::<Ipv6Addr>().is_ok(),
            None => {
                (1..=HOST_BYTES_MAX).contains(&host.len())
                    && host.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
            }
        };
        if !is_host || port.is_some_and(|port| port.contains('/')) {
            return Err("write a host with or without a port, like play.example.com or 10.0.0.2:25566");
        }
        let port = port.map_or(Some(GAME_PORT), |port| port.parse().ok().filter(|&port| port > 0));
        let port = port.ok_or("a port is a number from 1 to 65535")?;
        Ok(Self { host: in_brackets.unwrap_or(host).to_owned(), port })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

/// What one ping has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pinged {
    /// The server has answered, with its number of players unless it hides that.
    Up(Option<u32>),
    /// It has not, for this reason.
    Down(String),
}

/// Pings some servers again and again on a thread of its own, until it is dropped.
pub struct Pings(flume::Receiver<(Address, Pinged)>);

impl Pings {
    /// Pings each address now, and again after each `pause`.
    pub fn start(addresses: Vec<Address>, pause: Duration) -> io::Result<Self> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let (found, results) = flume::unbounded();
        let watch_all = async move {
            let watches = addresses.into_iter().map(|address| watch(address, pause, found.clone()));
            JoinSet::from_iter(watches).join_all().await;
        };
        thread::Builder::new().name("pings".to_owned()).spawn(move || runtime.block_on(watch_all))?;
        Ok(Self(results))
    }

    /// What has been found since the last call. It does not wait.
    pub fn news(&self) -> impl Iterator<Item = (Address, Pinged)> {
        self.0.try_iter()
    }
}

async fn watch(address: Address, pause: Duration, found: flume::Sender<(Address, Pinged)>) {
    while !found.is_disconnected() {
        let answer = time::timeout(TIMEOUT, ping(&address)).await;
        let pinged = match answer.unwrap_or_else(|_| Err(anyhow!("no answer within {TIMEOUT:?}"))) {
            Ok(players) => Pinged::Up(players),
            Err(error) => Pinged::Down(error.to_string()),
        };
        let _ = found.send((address.clone(), pinged));
        time::sleep(pause).await;
    }
}

async fn ping(Address { host, port }: &Address) -> Result<Option<u32>> {
    let mut stream = TcpStream::connect((host.as_str(), *port)).await?;
    let plain = Encoding { version: Version::V1_20_1, threshold: None };
    stream.write_all(&plain.encode(&AskStatus(host, *port))).await?;
    let (answer, _) = Frames::default().next(&mut stream).await?.context("it hung up without an answer")?;
    AskStatus::read_answer(&answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_a_host_with_or_without_a_port() {
        let read = |text: &str| text.parse::<Address>().map(|address| address.to_string());
        assert_eq!(read(" play.example.com ").unwrap(), "play.example.com:25565");
        assert_eq!(read("[::1]").unwrap(), "[::1]:25565");
        assert_eq!(read("[::1]:7").unwrap(), "[::1]:7");
        for bad in ["", ":1", "a:0", "a:65536", "a:", "::1", "a b", "https://example.com", "[a]:1"] {
            assert!(read(bad).is_err(), "{bad}");
        }
    }
}
