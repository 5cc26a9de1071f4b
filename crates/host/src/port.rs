//! Ports beside the game's own. They share its threads.

use std::net::SocketAddr;

use tokio::net::TcpListener;
use valence::prelude::*;

use crate::error::StartError;

/// The ways in which plugins open theirs.
#[derive(Resource, Clone, Default)]
pub(crate) struct Ports(pub(crate) Vec<fn(&mut World) -> Result<(), StartError>>);

/// Opens the port that `setting` names, and returns it with the address that it got.
pub fn listen(setting: &'static str, address: SocketAddr) -> Result<(TcpListener, SocketAddr), StartError> {
    keyfall_net::bind(address).map_err(|error| StartError::Listen { address, setting, error })
}
