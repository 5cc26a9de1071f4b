//! The other servers of a network: how full they are, and the two ways to them.

#[doc(inline)]
pub use keyfall_net::{Address, Pinged, Pings};
use keyfall_wire::messages::{Connect, CountPlayers, Transfer};
use valence::prelude::*;

use crate::events::{Raised, raise};
use crate::outgoing;
use crate::players::Player;
use crate::settings::Settings;

/// Raised when the proxy has answered [`count_players`].
#[non_exhaustive]
pub struct PlayersCounted {
    /// The server's name, in the proxy's letter case.
    pub server: String,
    /// How many are on it.
    pub players: u32,
}

impl Raised for PlayersCounted {}

/// Asks the proxy to move a player to another of its servers. Returns false if no server can have that name.
pub fn connect(world: &mut World, player: Entity, server: &str) -> bool {
    let is_name = server.len() <= Connect::NAME_BYTES_MAX;
    if is_name {
        outgoing::send(world, player, &Connect(server));
    }
    is_name
}

/// Tells a player's game to leave and join `address`. Returns false if it is too old for that, as 1.20.1 is.
pub fn transfer(world: &mut World, player: Entity, address: &Address) -> bool {
    outgoing::send(world, player, &Transfer(address.host(), address.port()));
    outgoing::version(world, player).is_modern()
}

/// Asks the proxy how many players a server has. The question travels on a player's connection, so no
/// [answer](PlayersCounted) comes while nobody is online, nor for a name that the proxy does not know.
pub fn count_players(world: &mut World, server: &str) {
    let Some(carrier) = Player::all(world).next().map(Player::entity) else { return };
    if world.resource::<Settings>().has_proxy() && server.len() <= Connect::NAME_BYTES_MAX {
        outgoing::send(world, carrier, &CountPlayers(server));
    }
}

/// A proxy drops what clients send on its channel. Without one, only a client can have written this.
pub(crate) fn counted(world: &mut World, server: String, players: u32) {
    if world.resource::<Settings>().has_proxy() {
        raise(world, &PlayersCounted { server, players });
    }
}
