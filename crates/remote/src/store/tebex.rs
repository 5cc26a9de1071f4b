//! Tebex's command queue.

use std::cell::Cell;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use keyfall_core::{PlayerName, command_line};
use serde_json::{Value, json};
use ureq::http::Method;
use uuid::Uuid;

use super::api::{ACKNOWLEDGED_AT_ONCE_MAX, Api, PAUSE_MAX, list, number};
use super::command::{BAD_NAME, clean};
use super::{Address, Command, Hub, Polled, SettingsError, Store, Trouble};

/// What Tebex's own plugin waits after a failure, and what is taken for a missing `next_check`.
const USUAL_PAUSE: Duration = Duration::from_secs(60);
/// Each player's commands cost a request, as does each page. The rest wait for the next poll.
const PLAYERS_MAX: usize = 60;
const PAGES_MAX: usize = 10;
const GAMERTAG_CHARS_MAX: usize = 16;
/// No further list is asked for after this long, so that no other hub takes this one for dead.
const POLL_TIME: Duration = Duration::from_secs(20);

/// A Tebex store.
pub struct Tebex {
    api: Api,
    information: OnceLock<Information>,
}

#[derive(Clone, Copy)]
struct Information {
    server_id: u64,
    /// Whether the store's UUIDs are of the kind that players arrive with.
    has_our_uuids: bool,
    sells_to_bedrock: bool,
}

impl Tebex {
    /// `secret` is the key of one game server.
    pub fn new(address: Address, secret: String) -> Result<Self, SettingsError> {
        Ok(Self { api: Api::new(address, ("X-Tebex-Secret", secret), &[])?, information: OnceLock::new() })
    }

    fn information(&self, hub: &dyn Hub) -> Result<Information, Trouble> {
        if let Some(known) = self.information.get() {
            return Ok(*known);
        }
        let answer = self.api.get("/information")?;
        let server_id =
            number(&answer["server"]["id"]).ok_or_else(|| "the store did not name its server".to_owned())?;
        let is_online = answer["account"]["online_mode"] == true || answer["account"]["online_mode"] == 1;
        let has_our_uuids = is_online == hub.is_in_online_mode();
        if !has_our_uuids {
            let [store, server] = if is_online { ["online", "offline"] } else { ["offline", "online"] };
            tracing::warn!(
                "The Tebex store is in {store} mode and this server in {server} mode, so buyers are found by name"
            );
        }
        let sells_to_bedrock =
            answer["account"]["game_type"].as_str().is_some_and(|it| it.contains("Geyser"));
        Ok(*self.information.get_or_init(|| Information { server_id, has_our_uuids, sells_to_bedrock }))
    }
}

impl Store for Tebex {
    fn poll(&self, hub: &mut dyn Hub) -> Polled {
        let asked = self.information(hub).and_then(|store| Ok((store, self.api.get("/queue")?)));
        let (store, queue) = match asked {
            Ok(answers) => answers,
            Err(trouble) => return Polled::new(Err(trouble), USUAL_PAUSE),
        };
        let next_check = number(&queue["meta"]["next_check"]).map_or(USUAL_PAUSE, Duration::from_secs);
        let pause = next_check.clamp(Duration::from_secs(1), PAUSE_MAX);
        hub.pause(pause);
        let mut poll =
            Poll { api: &self.api, hub, store, ends_at: Instant::now() + POLL_TIME, first_trouble: None };
        let result = poll.fetch(&queue).and(poll.first_trouble.map_or(Ok(()), Err));
        Polled::new(result, pause)
    }
}

struct Poll<'a> {
    api: &'a Api,
    hub: &'a mut dyn Hub,
    store: Information,
    ends_at: Instant,
    first_trouble: Option<Trouble>,
}

impl Poll<'_> {
    fn fetch(&mut self, queue: &Value) -> Result<(), Trouble> {
        if queue["meta"]["execute_offline"] == true {
            let result = self.fetch_offline();
            self.bear(result)?;
        }
        let result = self.fetch_online(queue);
        self.bear(result)
    }

    /// One list that fails must not hold up the others, unless the store wants to be left alone.
    fn bear(&mut self, result: Result<(), Trouble>) -> Result<(), Trouble> {
        match result {
            Err(trouble) if trouble.pause.is_none() => _ = self.first_trouble.get_or_insert(trouble),
            other => other?,
        }
        Ok(())
    }

    fn fetch_offline(&mut self) -> Result<(), Trouble> {
        for _ in 0..PAGES_MAX {
            let page = self.api.get("/queue/offline-commands")?;
            let entries = list(&page, "commands")?;
            self.hand_over(
                entries.iter().filter_map(|entry| self.read(entry, &entry["player"], false)).collect(),
            )?;
            if page["meta"]["limited"] != true || entries.is_empty() || Instant::now() > self.ends_at {
                break;
            }
        }
        Ok(())
    }

    /// The hub keeps a gift until its player comes, so nobody has to be online. Those who are go first.
    fn fetch_online(&mut self, queue: &Value) -> Result<(), Trouble> {
        let mut players = Vec::from_iter(list(queue, "players")?);
        players.sort_by_cached_key(|player| {
            !self.name(player).is_some_and(|name| self.hub.is_online(name.as_str()))
        });
        let (mut commands, mut result) = (Vec::new(), Ok(()));
        for player in players.into_iter().take(PLAYERS_MAX) {
            if result.is_err() || Instant::now() > self.ends_at {
                break;
            }
            let fetched = self.fetch_for(player).map(|more| commands.extend(more));
            result = self.bear(fetched);
        }
        match result {
            Ok(()) => self.hand_over(commands),
            // What has been fetched is paid now, and acknowledged when the store listens again.
            Err(trouble) => {
                let _ = self.hub.take(commands.into_iter().map(|(_, command)| command).collect());
                Err(trouble)
            }
        }
    }

    fn fetch_for(&self, player: &Value) -> Result<Vec<(u64, Command)>, Trouble> {
        let id = number(&player["id"]).ok_or_else(|| "the store listed a player without an id".to_owned())?;
        let answer = self.api.get(&format!("/queue/online-commands/{id}"))?;
        Ok(list(&answer, "commands")?.iter().filter_map(|entry| self.read(entry, player, true)).collect())
    }

    fn hand_over(&mut self, commands: Vec<(u64, Command)>) -> Result<(), Trouble> {
        let (ids, commands): (Vec<_>, Vec<_>) = commands.into_iter().unzip();
        if !commands.is_empty() {
            self.hub.take(commands)?;
        }
        for ids in ids.chunks(ACKNOWLEDGED_AT_ONCE_MAX) {
            self.api.send(Method::DELETE, "/queue", "application/json", json!({ "ids": ids }).to_string())?;
        }
        Ok(())
    }

    /// `None` for an entry without an id, which could be neither known again nor acknowledged.
    fn read(&self, entry: &Value, player: &Value, needs_player: bool) -> Option<(u64, Command)> {
        let (id, name) = (number(&entry["id"])?, self.name(player));
        // A store for Bedrock players may give an Xbox id here.
        let uuid = player["uuid"]
            .as_str()
            .and_then(|it| it.parse::<Uuid>().ok())
            .filter(|_| self.store.has_our_uuids);
        let (plain_uuid, lacks_name) = (uuid.map(|uuid| uuid.simple().to_string()), Cell::new(false));
        let named = || {
            lacks_name.set(name.is_none());
            name.as_ref().map(PlayerName::as_str)
        };
        let line = command_line::fill(entry["command"].as_str().unwrap_or_default(), |word| {
            match word.to_ascii_lowercase().as_str() {
                "name" | "username" | "player" => named(),
                "id" | "uuid" => plain_uuid.as_deref().or_else(named),
                _ => None,
            }
        });
        let command = Command {
            id: format!("tebex:{}:{id}", self.store.server_id),
            payment: number(&entry["payment"]).filter(|it| *it > 0).map(|payment| format!("tebex:{payment}")),
            line: clean(&line, &self.api.secret),
            delay: Duration::from_secs(number(&entry["conditions"]["delay"]).unwrap_or(0)),
            refusal: lacks_name.get().then(|| BAD_NAME.to_owned()),
            name,
            uuid,
            needs_player,
        };
        Some((id, command))
    }

    /// A gamertag may hold spaces, and then it is no Java player's name.
    fn name(&self, player: &Value) -> Option<PlayerName> {
        let (name, prefix) = (player["name"].as_str()?.trim(), self.hub.bedrock_prefix());
        let gamertag = name.strip_prefix(prefix.as_str()).unwrap_or(name);
        if self.store.sells_to_bedrock && name.contains(' ') && gamertag.len() <= GAMERTAG_CHARS_MAX {
            return prefix.name_of(gamertag).ok();
        }
        name.parse().ok()
    }
}
