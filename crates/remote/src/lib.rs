//! The ports that programs use, not players: [`rcon`] for stores and panels, [`votifier`] for vote sites
//! and [`metrics`] for monitoring. Sockets go in, and requests come out of a channel. Two modules go the
//! other way: [`store`] fetches purchases, and [`target`] takes prizes to other servers.
//!
//! This crate must not know about Valence, the database or the config. It settles who may ask and how much;
//! what a command or a vote means is up to whoever reads the channel.
//!
//! ```no_run
//! use keyfall_remote::rcon;
//! use tokio::net::TcpListener;
//!
//! # async fn run() -> Result<(), Box<dyn std::error::Error>> {
//! let listener = TcpListener::bind("127.0.0.1:25575").await?;
//! let passwords = rcon::Passwords::new("correct horse".into(), None)?;
//! let (commands, requests) = flume::bounded(64);
//! tokio::spawn(rcon::serve(listener, passwords, commands));
//!
//! while let Ok(request) = requests.recv_async().await {
//!     let _ = request.reply.send("Done".into());
//! }
//! # Ok(())
//! # }
//! ```

// For Keyfall's own crates: no part of the plugin API.
#![doc(hidden)]

mod accept;
mod connection_limit;
#[cfg(test)]
mod fuzz;
pub mod http;
mod log_limit;
pub mod metrics;
pub mod rcon;
pub mod store;
pub mod target;
pub mod votifier;

pub use accept::each_connection;
pub use connection_limit::{ConnectionLimit, ConnectionSlot, Origin};
pub use log_limit::LogLimit;
pub use metrics::Metrics;
