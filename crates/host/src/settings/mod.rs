//! `config/server.yml`.

mod port;
mod secret;
mod storage;
mod values;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use keyfall_config::{Styled, Values};
use keyfall_core::BedrockPrefix;
use keyfall_store::Identity;
use valence::prelude::*;

use self::port::{AddressLimit, ProxySettings};
pub(crate) use self::secret::{SecretSource, refuse_written_secrets};
use self::storage::StorageSettings;
pub(crate) use self::values::{Section, checked_word};
use self::values::{address, bedrock_prefix, session_server, word};
use crate::backups::Schedule;
use crate::crowd::Caps;
use crate::lobby::WorldSettings;
use crate::remote::{RconSettings, TargetNames, VotifierSettings};

pub(crate) const PATH: &str = "config/server.yml";
const GAME_PORT: u16 = 25565;
const METRICS_PORT: u16 = 9225;

/// How the server learns who a player is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Auth {
    Online,
    Offline,
    Velocity,
    BungeeCord,
}

impl Auth {
    const NAMES: [(&str, Self); 4] = [
        ("online", Self::Online),
        ("offline", Self::Offline),
        ("velocity", Self::Velocity),
        ("bungeecord", Self::BungeeCord),
    ];

    pub(crate) fn is_proxy(self) -> bool {
        matches!(self, Self::Velocity | Self::BungeeCord)
    }
}

#[derive(Resource, Clone)]
pub(crate) struct Settings {
    pub(crate) bind: SocketAddr,
    pub(crate) auth: Auth,
    pub(crate) session_server: String,
    pub(crate) proxy: ProxySettings,
    pub(crate) bedrock_prefix: BedrockPrefix,
    pub(crate) max_players: usize,
    pub(crate) limits: AddressLimit,
    pub(crate) language: String,
    pub(crate) server_id: String,
    pub(crate) storage: StorageSettings,
    pub(crate) motd: Styled,
    pub(crate) view_distance: u8,
    pub(crate) crowd: Caps,
    pub(crate) world: WorldSettings,
    pub(crate) backups: Schedule,
    pub(crate) rcon: Option<RconSettings>,
    pub(crate) votifier: Option<VotifierSettings>,
    pub(crate) targets: TargetNames,
    pub(crate) metrics: Option<SocketAddr>,
}

impl Settings {
    pub(crate) fn read(file: &Section<'_>) -> Self {
        let (backups, votifier) = (file.section("backups"), file.section("votifier"));
        let targets = TargetNames::read(&file.get("targets"));
        let auth = file.get("auth").choice(&Auth::NAMES).unwrap_or(Auth::Online);
        Self {
            bind: address(&file.get("bind"), GAME_PORT),
            auth,
            session_server: session_server(&file.get("session-server")),
            proxy: ProxySettings::read(&file.section("proxy"), auth),
            bedrock_prefix: bedrock_prefix(&file.get("bedrock-prefix")),
            max_players: file.get("max-players").integer_in(0..=100_000).unwrap_or_default() as usize,
            limits: AddressLimit::read(&file.section("limits")),
            language: word(&file.get("language")).replace('-', "_"),
            server_id: word(&file.get("server-id")),
            storage: StorageSettings::read(&file.section("storage")),
            motd: file.get("motd").template().unwrap_or_default().render(&Values::new()),
            view_distance: file.get("view-distance").integer_clamped(2..=32).unwrap_or(2) as u8,
            crowd: Caps::read(&file.section("crowd")),
            world: WorldSettings::read(&file.section("world")),
            backups: Schedule::read(&backups.get("every"), &backups.get("keep")),
            rcon: RconSettings::read(&file.section("rcon")),
            votifier: VotifierSettings::read(&votifier),
            targets,
            metrics: file.section("metrics").port(METRICS_PORT),
        }
    }

    /// Which kind of UUID players arrive with.
    pub(crate) fn identity(&self) -> Identity {
        let online = if self.auth.is_proxy() { self.proxy.online_mode } else { self.auth == Auth::Online };
        if online { Identity::Online } else { Identity::Offline }
    }

    /// Takes from `running` what only a start applies, and returns the keys that the file has changed.
    pub(crate) fn keep_from(&mut self, running: &Self) -> Vec<&'static str> {
        fn keep<T: Clone + PartialEq>(read: &mut T, running: &T) -> bool {
            std::mem::replace(read, running.clone()) != *running
        }
        let changed = [
            ("bind", keep(&mut self.bind, &running.bind)),
            ("auth", keep(&mut self.auth, &running.auth)),
            ("session-server", keep(&mut self.session_server, &running.session_server)),
            ("proxy", keep(&mut self.proxy, &running.proxy)),
            ("bedrock-prefix", keep(&mut self.bedrock_prefix, &running.bedrock_prefix)),
            ("limits", keep(&mut self.limits, &running.limits)),
            ("server-id", keep(&mut self.server_id, &running.server_id)),
            ("storage", keep(&mut self.storage, &running.storage)),
            ("world.radius", keep(&mut self.world.radius, &running.world.radius)),
            ("rcon", keep(&mut self.rcon, &running.rcon)),
            ("votifier", keep(&mut self.votifier, &running.votifier)),
            ("metrics", keep(&mut self.metrics, &running.metrics)),
        ];
        changed.into_iter().filter(|(_, changed)| *changed).map(|(key, _)| key).collect()
    }
}

/// Set by the `stop` command and by signals.
#[derive(Resource, Clone, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    pub(crate) fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
