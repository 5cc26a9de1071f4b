//! What the game port asks of a player, as `auth` says.

use std::io;
use std::net::SocketAddr;

use valence::prelude::*;

use super::proxy::Secret;
use super::session::Sessions;
use crate::StartError;
use crate::files::Folder;
use crate::settings::{Auth, Settings};

/// How a player proves who they are.
pub(super) enum Proof {
    None,
    Session(Box<Sessions>),
    Velocity(Secret),
    BungeeCord(Option<Secret>),
}

impl Proof {
    pub(super) fn new(world: &World) -> Result<Self, StartError> {
        let settings = world.resource::<Settings>();
        let secret = || settings.proxy.secret(world.resource::<Folder>().path());
        let proof = match settings.auth {
            Auth::Offline => Self::None,
            Auth::Online => Self::Session(
                Sessions::new(&settings.session_server)
                    .map(Box::new)
                    .map_err(|error| StartError::Network(io::Error::other(error)))?,
            ),
            Auth::Velocity => Self::Velocity(secret()?.ok_or_else(|| settings.proxy.missing_secret())?),
            Auth::BungeeCord => Self::BungeeCord(secret()?),
        };
        proof.danger_on(settings.bind).inspect(|danger| tracing::warn!("{danger}"));
        Ok(proof)
    }

    /// A warning, if strangers could claim to be anyone.
    fn danger_on(&self, bind: SocketAddr) -> Option<String> {
        let mode = match self {
            _ if bind.ip().is_loopback() => return None,
            Self::None => "offline mode",
            Self::BungeeCord(None) => "bungeecord mode without a secret",
            Self::Session(_) | Self::Velocity(_) | Self::BungeeCord(Some(_)) => return None,
        };
        Some(format!(
            "In {mode}, anyone who can reach {bind} can join under any name and spend that player's keys; \
             bind to 127.0.0.1, firewall the port, or change `auth`"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_a_players_word_is_warned_about_unless_only_this_machine_can_connect() {
        let danger = |proof: Proof, bind: &str| proof.danger_on(bind.parse().unwrap());
        assert!(danger(Proof::None, "0.0.0.0:25565").unwrap().starts_with("In offline mode"));
        assert!(danger(Proof::BungeeCord(None), "192.0.2.7:1").unwrap().contains("without a secret"));
        assert_eq!(danger(Proof::None, "127.0.0.1:25565"), None);
    }
}
