//! A client that gets into the lobby, and then answers what the game would answer by itself.

use std::net::SocketAddr;
use std::sync::Arc;
use std::{io, thread};

use anyhow::{Result, bail};
use azalea_protocol::packets::config::{self, ClientboundConfigPacket as Configuration};
use azalea_protocol::packets::game::{self, ClientboundGamePacket as Play, ServerboundGamePacket};
use azalea_protocol::packets::login::{self, ClientboundLoginPacket as Login};
use azalea_protocol::packets::{ClientIntention, Packet};

use crate::connection::Connection;
use crate::sights::Eyes;
use crate::tally;

/// How a client answers the offer of the game's own data pack.
#[derive(Clone, Copy, PartialEq)]
pub enum Packs {
    Known,
    Unknown,
}

/// It leaves when it is dropped.
pub struct Player(Arc<Connection>);

impl Drop for Player {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Player {
    pub fn join(address: SocketAddr, host: &str, name: &'static str, packs: Packs) -> Result<Self> {
        let player = Self(Arc::new(start_login(address, host, name)?));
        finish_login(&player.0)?;
        configure(&player.0, packs)?;
        tally::until("play level_chunk_with_light", || {
            let connection = player.0.clone();
            thread::spawn(move || {
                // An error of the socket is the end of the visit.
                if let Some(error) = play(&connection).err().filter(|error| !error.is::<io::Error>()) {
                    tally::fault(format!("{name}: {error:#}"));
                }
            });
            Ok(())
        })?;
        tally::and("confirmed teleport")?;
        player.send(game::ServerboundPlayerLoaded)?;
        Ok(player)
    }

    pub fn send(&self, packet: impl Packet<ServerboundGamePacket>) -> Result<()> {
        self.0.send(packet)
    }

    pub fn command(&self, command: &str) -> Result<()> {
        self.send(game::ServerboundChatCommand { command: command.to_owned() })
    }
}

pub fn start_login(address: SocketAddr, host: &str, name: &str) -> Result<Connection> {
    let connection = Connection::open(address, host, ClientIntention::Login)?;
    connection.send(login::ServerboundHello { name: name.to_owned(), profile_id: Default::default() })?;
    Ok(connection)
}

fn finish_login(connection: &Connection) -> Result<()> {
    loop {
        match connection.receive()? {
            Login::LoginCompression(it) => _ = connection.threshold.set(it.compression_threshold.try_into()?),
            Login::LoginFinished(_) => return connection.send(login::ServerboundLoginAcknowledged),
            other => bail!("the login stopped at {other:?}"),
        }
    }
}

fn configure(connection: &Connection, packs: Packs) -> Result<()> {
    connection.send(config::ServerboundClientInformation { information: Default::default() })?;
    loop {
        match connection.receive()? {
            Configuration::SelectKnownPacks(offer) => {
                let known_packs =
                    offer.known_packs.into_iter().take((packs == Packs::Known).into()).collect();
                connection.send(config::ServerboundSelectKnownPacks { known_packs })?;
            }
            Configuration::RegistryData(registry) => {
                for (_, data) in registry.entries {
                    tally::see(format!("entry {} data", if data.is_some() { "with" } else { "without" }));
                }
            }
            Configuration::FinishConfiguration(_) => {
                return connection.send(config::ServerboundFinishConfiguration);
            }
            _ => {}
        }
    }
}

fn play(connection: &Connection) -> Result<()> {
    let mut eyes = Eyes::default();
    loop {
        let packet = connection.receive()?;
        eyes.look_at(&packet)?;
        match packet {
            Play::KeepAlive(it) => connection.send(game::ServerboundKeepAlive { id: it.id })?,
            Play::PlayerPosition(it) => {
                connection.send(game::ServerboundAcceptTeleportation { id: it.id })?;
                tally::see("confirmed teleport".to_owned());
            }
            _ => {}
        }
    }
}
