//! Accepts connections, on threads of its own.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use keyfall_core::BedrockPrefix;
use keyfall_remote::ConnectionLimit;
use keyfall_wire::Rewriter;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{EnterGuard, Runtime};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use crate::configuration::Configurations;
use crate::outbox::SocketWriters;
use crate::{Door, LOG, Proof, ProxyAddresses, connection, handshake, session};

/// Connections that have not logged in yet. More wait in the kernel's backlog.
const HANDSHAKES_MAX: usize = 4096;
const HANDSHAKE_TIME: Duration = Duration::from_secs(15);
/// A slow machine takes a while over the registries. The game itself waits this long for a packet.
const CONFIGURATION_TIME: Duration = Duration::from_secs(30);
/// How long a stopping server lets its last messages travel.
const GOODBYE_TIME: Duration = Duration::from_secs(2);
/// Lets the other ports write the answers that the last commit gave them.
const LAST_REPLY_TIME: Duration = Duration::from_millis(100);

/// What the game port is to do.
pub struct Config {
    /// Where it listens.
    pub bind: SocketAddr,
    /// How players prove who they are.
    pub proof: Proof,
    /// `None` behind a proxy, where everyone comes from one address.
    pub connections_per_address: Option<usize>,
    /// Addresses that may have any number.
    pub exempt: Vec<IpAddr>,
    /// The only addresses that may connect, if there are any.
    pub proxy_addresses: ProxyAddresses,
    /// What a name may begin with besides a letter, a digit or an underscore.
    pub bedrock_prefix: BedrockPrefix,
    /// The largest packet that is not compressed; `None` for no compression.
    pub threshold: Option<u32>,
    /// For the packets that Valence writes.
    pub rewriter: Arc<Rewriter>,
    /// Where players are handed to the tick.
    pub door: Door,
}

/// What the connections' tasks share.
pub(crate) struct Gate {
    pub(crate) config: Config,
    pub(crate) configurations: Configurations,
    pub(crate) writers: SocketWriters,
    limit: Option<ConnectionLimit>,
}

/// Why the port did not open.
#[derive(Debug)]
pub enum ListenerError {
    /// Its address could not be bound.
    Bind(io::Error),
    /// Its threads could not be started.
    Threads(io::Error),
}

/// The open game port.
pub struct Listener {
    runtime: Runtime,
    address: SocketAddr,
    accepting: tokio::task::JoinHandle<()>,
    connections: TaskTracker,
}

impl Listener {
    /// Opens it.
    pub fn start(config: Config) -> Result<Self, ListenerError> {
        let workers = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, 4));
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(workers)
            .max_blocking_threads(session::LOOKUPS_MAX)
            .thread_name("network")
            .enable_all()
            .build()
            .map_err(ListenerError::Threads)?;
        let entered = runtime.enter();
        let (listener, address) = bind(config.bind).map_err(ListenerError::Bind)?;
        let gate = Arc::new(Gate {
            limit: config.connections_per_address.map(|each| ConnectionLimit::new(usize::MAX, each)),
            configurations: Configurations::default(),
            writers: SocketWriters::spawn(workers),
            config,
        });
        let connections = TaskTracker::new();
        let accepting = tokio::spawn(accept(listener, gate, connections.clone()));
        drop(entered);
        Ok(Self { runtime, address, accepting, connections })
    }

    /// Lets the caller open other ports on the same threads.
    pub fn enter(&self) -> EnterGuard<'_> {
        self.runtime.enter()
    }

    /// The address that it got.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Gives the last messages a moment to leave, and stops its threads.
    pub fn close(self) {
        self.accepting.abort();
        self.connections.close();
        let _ = self.runtime.block_on(async { timeout(GOODBYE_TIME, self.connections.wait()).await });
        std::thread::sleep(LAST_REPLY_TIME);
        self.runtime.shutdown_background();
    }
}

/// Opens a port, and returns it with the address that it got.
pub fn bind(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    #[cfg(unix)]
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    let listener = socket.listen(HANDSHAKES_MAX as u32)?;
    listener.local_addr().map(|bound| (listener, bound))
}

async fn accept(listener: TcpListener, gate: Arc<Gate>, connections: TaskTracker) {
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
        if !gate.config.proxy_addresses.allow(peer.ip()) {
            LOG.warn(format_args!("Refused {peer}: its address is not under proxy.addresses"));
            continue;
        }
        let limit = gate.limit.as_ref().filter(|_| !gate.config.exempt.contains(&peer.ip().to_canonical()));
        let slot = limit.map(|limit| limit.admit(peer.ip()));
        if matches!(slot, Some(None)) {
            LOG.warn(format_args!("Refused {peer}: its address has reached limits.connections-per-address"));
            continue;
        }
        let gate = gate.clone();
        connections.spawn(async move {
            let _slot = slot;
            let entering = async {
                let Some(mut login) =
                    timeout(HANDSHAKE_TIME, handshake::greet(&gate, stream, peer.ip())).await??
                else {
                    return anyhow::Ok(None);
                };
                let is_ready =
                    timeout(CONFIGURATION_TIME, gate.configurations.run(&gate.config.door, &mut login))
                        .await??;
                Ok(is_ready.then_some(login))
            };
            // The login's state is far larger than that of play, which lasts.
            let entered = Box::pin(entering).await;
            drop(permit);
            match entered {
                Ok(Some(login)) => connection::serve(&gate, login).await,
                Ok(None) => {}
                Err(error) => tracing::debug!("{peer} did not log in: {error:#}"),
            }
        });
    }
}
