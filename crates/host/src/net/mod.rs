//! The game port: sockets in, logged-in connections out.
//!
//! Keyfall listens itself because Valence's listener gives offline players the wrong UUID, only logs a
//! failed bind, drops kick messages and passes any packet on to the tick.

mod address_limit;
mod allowance;
mod connection;
mod frames;
mod handshake;
mod inspect;
mod login;
mod outbox;
mod proof;
mod proxy;
mod session;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use keyfall_core::{BedrockPrefix, PlayerName};
use keyfall_remote::LogLimit;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{EnterGuard, Runtime};
use tokio::sync::Semaphore;
use valence::client::ClientConnection;
use valence::prelude::*;
use valence::protocol::packets::login::{LoginDisconnectS2c, LoginSuccessS2c};
use valence::protocol::{PacketEncoder, Property, WritePacket};

pub(crate) use self::address_limit::AddressLimit;
use self::address_limit::Addresses;
pub(crate) use self::connection::Link;
pub(crate) use self::handshake::Status;
use self::outbox::Couriers;
use self::proof::Proof;
pub(crate) use self::proof::check_game_port;
use self::proxy::ProxyAddresses;
pub(crate) use self::proxy::ProxySettings;
use crate::StartError;
use crate::players::Door;
use crate::settings::{Settings, Stop};

/// Connections that have not logged in yet. More wait in the kernel's backlog.
const HANDSHAKES_MAX: usize = 4096;
const HANDSHAKE_TIME: Duration = Duration::from_secs(15);
/// How long a stopping server lets its last messages travel.
const GOODBYE_TIME: Duration = Duration::from_secs(2);

/// Lets the other ports write the answers that the last commit gave them.
const LAST_REPLY_TIME: Duration = Duration::from_millis(100);

static LOG: LogLimit = LogLimit::new();

/// What the connection tasks share.
struct Gate {
    proof: Proof,
    addresses: Addresses,
    proxy_addresses: ProxyAddresses,
    bedrock_prefix: BedrockPrefix,
    threshold: Option<u32>,
    door: Door,
    couriers: Couriers,
}

pub(crate) struct Listener {
    runtime: Runtime,
    address: SocketAddr,
    accepting: tokio::task::JoinHandle<()>,
    gate: Arc<Gate>,
}

impl Listener {
    pub(crate) fn start(world: &World) -> Result<Self, StartError> {
        let settings = world.resource::<Settings>();
        let workers = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, 4));
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(workers)
            .max_blocking_threads(session::LOOKUPS_MAX)
            .thread_name("network")
            .enable_all()
            .build()
            .map_err(StartError::Network)?;
        let entered = runtime.enter();
        let (listener, address) = listen("bind", settings.bind)?;
        let gate = Arc::new(Gate {
            proof: Proof::new(world)?,
            addresses: Addresses::new(settings),
            proxy_addresses: settings.proxy.addresses.clone(),
            bedrock_prefix: settings.bedrock_prefix.clone(),
            threshold: world.resource::<Server>().compression_threshold(),
            door: world.resource::<Door>().clone(),
            couriers: Couriers::spawn(workers),
        });
        watch_signals(world.resource::<Stop>()).map_err(StartError::Network)?;
        let accepting = tokio::spawn(accept(listener, gate.clone()));
        drop(entered);
        Ok(Self { runtime, address, accepting, gate })
    }

    /// Lets the caller open other ports on the same threads.
    pub(crate) fn enter(&self) -> EnterGuard<'_> {
        self.runtime.enter()
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(crate) fn close(self) {
        self.accepting.abort();
        // Every connection task holds the gate until its socket is closed.
        let deadline = Instant::now() + GOODBYE_TIME;
        while Arc::strong_count(&self.gate) > 1 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(5));
        }
        std::thread::sleep(LAST_REPLY_TIME);
        self.runtime.shutdown_background();
    }
}

/// Opens the port that `setting` names, and returns it with the address that it got.
pub(crate) fn listen(
    setting: &'static str,
    address: SocketAddr,
) -> Result<(TcpListener, SocketAddr), StartError> {
    let bound = bind(address).and_then(|listener| listener.local_addr().map(|bound| (listener, bound)));
    bound.map_err(|error| StartError::Listen { address, setting, error })
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    #[cfg(unix)]
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(HANDSHAKES_MAX as u32)
}

async fn accept(listener: TcpListener, gate: Arc<Gate>) {
    let handshakes = Arc::new(Semaphore::new(HANDSHAKES_MAX));
    while let Ok(permit) = handshakes.clone().acquire_owned().await {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                LOG.warn(format_args!("Cannot accept a connection: {error}"));
                tokio::time::sleep(Duration::from_secs(1)).await;
                continue;
            }
        };
        if !gate.proxy_addresses.allow(peer.ip()) {
            LOG.warn(format_args!("Refused {peer}: its address is not under proxy.addresses"));
            continue;
        }
        let Ok(slot) = gate.addresses.admit(peer.ip()) else {
            LOG.warn(format_args!("Refused {peer}: its address has reached limits.connections-per-address"));
            continue;
        };
        let gate = gate.clone();
        tokio::spawn(async move {
            let _slot = slot;
            let greeted =
                tokio::time::timeout(HANDSHAKE_TIME, handshake::greet(&gate, stream, peer.ip())).await;
            drop(permit);
            match greeted {
                Ok(Ok(Some((profile, wire)))) => connection::serve(&gate, profile, wire).await,
                Ok(Ok(None)) => {}
                Ok(Err(error)) => tracing::debug!("{peer} did not log in: {error:#}"),
                Err(_) => tracing::debug!("{peer} took too long to log in"),
            }
        });
    }
}

#[cfg(unix)]
fn watch_signals(stop: &Stop) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
        let (mut signal, stop) = (signal(kind)?, stop.clone());
        tokio::spawn(async move {
            signal.recv().await;
            stop.request();
        });
    }
    Ok(())
}

#[cfg(not(unix))]
fn watch_signals(stop: &Stop) -> io::Result<()> {
    let stop = stop.clone();
    tokio::spawn(async move {
        if tokio::signal::ctrl_c().await.is_ok() {
            stop.request();
        }
    });
    Ok(())
}

/// Who is at the other end of a connection.
pub(crate) struct Profile {
    pub(crate) name: PlayerName,
    pub(crate) uuid: Uuid,
    pub(crate) ip: IpAddr,
    pub(crate) properties: Vec<Property>,
}

/// A player who has proved who they are, and waits for the tick to let them in.
pub(crate) struct Arrival {
    pub(crate) profile: Profile,
    pub(crate) connection: Box<dyn ClientConnection>,
    pub(crate) encoder: PacketEncoder,
    pub(crate) link: Link,
}

impl Arrival {
    pub(crate) fn local(
        name: PlayerName,
        connection: Box<dyn ClientConnection>,
        threshold: Option<u32>,
    ) -> Self {
        let mut encoder = PacketEncoder::new();
        encoder.set_compression(threshold);
        let profile = login::offline_profile(name, Ipv4Addr::LOCALHOST.into());
        Self { profile, connection, encoder, link: Link::default() }
    }

    /// Ends the login phase. It is sent apart, since Valence puts its join packet before all that is queued.
    pub(crate) fn welcome(&mut self) {
        let Profile { name, uuid, properties, .. } = &self.profile;
        let properties = properties.as_slice().into();
        self.encoder.write_packet(&LoginSuccessS2c { uuid: *uuid, username: name.as_str(), properties });
        let _ = self.connection.try_send(self.encoder.take());
    }

    pub(crate) fn refuse(mut self, reason: Text) {
        self.encoder.write_packet(&LoginDisconnectS2c { reason: reason.into() });
        let _ = self.connection.try_send(self.encoder.take());
    }
}
