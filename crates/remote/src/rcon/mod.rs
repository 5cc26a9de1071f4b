//! The remote console, as a vanilla server speaks it.

mod connection;
mod login;
pub(crate) mod packet;
mod passwords;

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::sync::oneshot;

use self::login::Logins;
pub use self::passwords::{PasswordError, Passwords};
use crate::accept::each_connection;
use crate::{ConnectionLimit, LogLimit};

const CONNECTIONS_MAX: usize = 128;
const CONNECTIONS_PER_ADDRESS_MAX: usize = 32;

static LOG: LogLimit = LogLimit::new();

/// What the password that a client logged in with allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Every command.
    Full,
    /// Only commands that give. Whoever runs the command enforces this.
    GiveOnly,
}

/// A command from a client that has logged in.
#[derive(Debug)]
pub struct Request {
    /// The command as it was sent, which may be empty or hold control characters.
    pub line: String,
    /// What the client may run.
    pub access: Access,
    /// Where the client connected from.
    pub peer: SocketAddr,
    /// Takes the output. The client waits however long that takes, since a commit may still land.
    /// Dropping this closes the connection without an answer.
    pub reply: oneshot::Sender<String>,
}

/// Serves RCON until the future is dropped, which also closes its connections.
///
/// A connection's next command is read only once the one before has its reply.
pub async fn serve(listener: TcpListener, passwords: Passwords, commands: flume::Sender<Request>) {
    let logins = Arc::new(Logins::new(passwords));
    let limit = ConnectionLimit::new(CONNECTIONS_MAX, CONNECTIONS_PER_ADDRESS_MAX);
    each_connection(listener, "RCON", limit, &LOG, |stream, peer| {
        connection::talk(stream, peer, Arc::clone(&logins), commands.clone())
    })
    .await;
}
