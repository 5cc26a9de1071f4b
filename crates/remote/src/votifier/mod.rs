//! Votes from server lists: the original Votifier protocol (v1) and NuVotifier's (v2), on one port.

mod connection;
mod credentials;
mod digest;
mod key_pair;
mod message;
mod proxies;
mod refusal;
mod secret_file;
mod v1;
mod v2;

use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::sync::oneshot;

use self::connection::Service;
pub use self::credentials::{Credentials, CredentialsError};
pub use self::proxies::TrustedProxy;
use crate::accept::each_connection;
use crate::{ConnectionLimit, LogLimit};

const CONNECTIONS_MAX: usize = 256;
/// A proxy that forwards votes sends those of every site from one address.
const CONNECTIONS_PER_ADDRESS_MAX: usize = 64;

static LOG: LogLimit = LogLimit::new();

/// What a site says about a vote. Every field is untrusted text as it was sent, and may be empty.
/// The message they came in was at most 1024 bytes long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vote {
    /// The site's name for itself.
    pub site: String,
    /// The name that the voter typed.
    pub player: String,
    /// Where the voter was, according to the site.
    pub address: String,
    /// 32 hex digits that are the same whenever this vote is sent again, and differ for every other vote.
    /// `None` for a v2 vote without a usable timestamp, which its challenge alone keeps from being replayed.
    pub digest: Option<String>,
}

/// A vote from a sender that holds a token or the public key.
#[derive(Debug)]
pub struct Request {
    /// The vote.
    pub vote: Vote,
    /// Takes `Ok` once the vote is stored or known to be a repeat, so that the site does not send it again.
    /// The text of an `Err` is logged, and sent to a v2 site. Dropping this counts as an error.
    pub reply: oneshot::Sender<Result<(), String>>,
}

/// Serves Votifier until the future is dropped, which also closes its connections.
///
/// A vote that finds `votes` full waits for room, since a v1 site never sends it again.
pub async fn serve(
    listener: TcpListener,
    keys: Arc<Credentials>,
    proxies: Vec<TrustedProxy>,
    votes: flume::Sender<Request>,
) {
    let service = Arc::new(Service::new(keys, proxies, votes));
    let limit = ConnectionLimit::new(CONNECTIONS_MAX, CONNECTIONS_PER_ADDRESS_MAX);
    each_connection(listener, "Votifier", limit, &LOG, |stream, peer| {
        Arc::clone(&service).talk(stream, peer)
    })
    .await;
}
