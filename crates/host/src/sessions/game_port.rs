//! Opens the game port as the settings say.

use std::io;
use std::net::SocketAddr;

use keyfall_net::{Config, Listener, ListenerError, Proof, Sessions};
use valence::prelude::*;

use super::Entrance;
use crate::error::StartError;
use crate::files::Folder;
use crate::settings::{Auth, Settings, Stop};
use crate::terrain::Terrain;

pub(crate) fn open(world: &World) -> Result<Listener, StartError> {
    let settings = world.resource::<Settings>();
    let config = Config {
        bind: settings.bind,
        proof: proof(settings, world.resource())?,
        connections_per_address: (!settings.auth.is_proxy()).then_some(settings.limits.connections),
        exempt: settings.limits.exempt.clone(),
        proxy_addresses: settings.proxy.addresses.clone(),
        bedrock_prefix: settings.bedrock_prefix.clone(),
        threshold: world.resource::<Server>().compression_threshold(),
        rewriter: world.resource::<Terrain>().rewriter.clone(),
        door: world.resource::<Entrance>().0.clone(),
    };
    let listener = Listener::start(config).map_err(|error| match error {
        ListenerError::Bind(error) => StartError::Listen { address: settings.bind, setting: "bind", error },
        ListenerError::Threads(error) => StartError::Network(error),
    })?;
    let entered = listener.enter();
    watch_signals(world.resource()).map_err(StartError::Network)?;
    drop(entered);
    Ok(listener)
}

fn proof(settings: &Settings, folder: &Folder) -> Result<Proof, StartError> {
    let (proxy, folder) = (&settings.proxy, folder.path());
    Ok(match settings.auth {
        Auth::Offline => {
            if let Some(warning) = offline_warning(settings.bind) {
                tracing::warn!("{warning}");
            }
            Proof::None
        }
        Auth::Online => {
            let sessions = Sessions::new(&settings.session_server);
            Proof::Session(Box::new(sessions.map_err(|error| StartError::Network(io::Error::other(error)))?))
        }
        Auth::Velocity => Proof::Velocity(proxy.secret(folder)?.ok_or_else(|| proxy.missing_secret())?),
        Auth::BungeeCord => Proof::BungeeCord(proxy.bungeecord_secret(folder, settings.bind)?),
    })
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
