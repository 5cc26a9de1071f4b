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
        let (proxy, folder) = (&settings.proxy, world.resource::<Folder>().path());
        Ok(match settings.auth {
            Auth::Offline => {
                if let Some(warning) = offline_warning(settings.bind) {
                    tracing::warn!("{warning}");
                }
                Self::None
            }
            Auth::Online => Self::Session(
                Sessions::new(&settings.session_server)
                    .map(Box::new)
                    .map_err(|error| StartError::Network(io::Error::other(error)))?,
            ),
            Auth::Velocity => Self::Velocity(proxy.secret(folder)?.ok_or_else(|| proxy.missing_secret())?),
            Auth::BungeeCord => Self::BungeeCord(proxy.bungeecord_secret(folder, settings.bind)?),
        })
    }
}

/// Refuses, as a start would, a game port on which a stranger could pass for the proxy.
pub(crate) fn check_game_port(world: &World) -> Result<(), StartError> {
    let settings = world.resource::<Settings>();
    if settings.auth == Auth::BungeeCord {
        settings.proxy.bungeecord_secret(world.resource::<Folder>().path(), settings.bind)?;
    }
    Ok(())
}

fn offline_warning(bind: SocketAddr) -> Option<String> {
    if bind.ip().is_loopback() {
        return None;
    }
    Some(format!(
        "In offline mode, anyone who can reach {bind} can join under any name and spend that player's keys; \
         bind to 127.0.0.1, firewall the port, or change `auth`"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_a_players_word_is_warned_about_unless_only_this_machine_can_connect() {
        let warning = |bind: &str| offline_warning(bind.parse().unwrap());
        assert!(warning("0.0.0.0:25565").unwrap().starts_with("In offline mode"));
        assert_eq!(warning("127.0.0.1:25565"), None);
    }
}
