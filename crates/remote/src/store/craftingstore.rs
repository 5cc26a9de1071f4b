//! CraftingStore's command queue.

use std::time::Duration;

use keyfall_core::PlayerName;
use serde_json::Value;
use ureq::http::Method;
use uuid::{Uuid, Version};

use super::api::{ACKNOWLEDGED_AT_ONCE_MAX, Api, list, number, wrong_secret};
use super::command::{BAD_NAME, clean};
use super::{Address, Command, Hub, Polled, SettingsError, Store, Trouble};

const HEADERS: &[(&str, &str)] = &[("version", env!("CARGO_PKG_VERSION")), ("platform", "Keyfall")];

/// A CraftingStore store.
pub struct CraftingStore {
    api: Api,
    name: String,
    every: Duration,
}

impl CraftingStore {
    /// `secret` is the token of one server. The store neither names that server nor says how often to ask, so `name`
    /// and `every` do.
    pub fn new(
        address: Address,
        secret: String,
        name: String,
        every: Duration,
    ) -> Result<Self, SettingsError> {
        Ok(Self { api: Api::new(address, ("token", secret), HEADERS)?, name, every })
    }

    fn fetch(&self, hub: &mut dyn Hub) -> Result<(), Trouble> {
        let queue = self.api.get("/v4/queue")?;
        if queue["success"] != true {
            // Its status is 200 whatever went wrong.
            let is_known = self.api.get("/v4/validateToken")?["success"] == true;
            return Err(if is_known {
                "the store would not list its queue".to_owned().into()
            } else {
                wrong_secret()
            });
        }
        let read = |entry| self.read(entry, hub.is_in_online_mode());
        let (ids, commands): (Vec<u64>, Vec<_>) = list(&queue, "result")?.iter().filter_map(read).unzip();
        if !commands.is_empty() {
            hub.take(commands)?;
        }
        for ids in ids.chunks(ACKNOWLEDGED_AT_ONCE_MAX) {
            let ids: Vec<String> = ids.iter().map(u64::to_string).collect();
            let form = format!("removeIds=%5B{}%5D", ids.join("%2C"));
            let answer = self.api.send(
                Method::POST,
                "/v4/queue/markComplete",
                "application/x-www-form-urlencoded",
                form,
            )?;
            if serde_json::from_slice::<Value>(&answer).is_ok_and(|answer| answer["success"] == false) {
                return Err("the store would not mark its commands as done".to_owned().into());
            }
        }
        Ok(())
    }

    /// `None` for an entry without an id, which could be neither known again nor acknowledged.
    fn read(&self, entry: &Value, is_in_online_mode: bool) -> Option<(u64, Command)> {
        let text = |key: &str| entry[key].as_str().unwrap_or_default();
        let (id, written, line) = (number(&entry["id"])?, text("mcName").trim(), text("command"));
        let name = written.parse::<PlayerName>().ok();
        let is_ours = |uuid: &Uuid| (uuid.get_version() == Some(Version::Md5)) != is_in_online_mode;
        // The store has filled the name in already, and may not have checked it.
        let holds_bad_name = name.is_none() && !written.is_empty() && line.contains(written);
        let command = Command {
            id: format!("craftingstore:{}:{id}", self.name),
            payment: number(&entry["paymentId"]).filter(|it| *it > 0).map(|it| format!("craftingstore:{it}")),
            name,
            uuid: text("uuid").parse().ok().filter(is_ours),
            line: clean(line, &self.api.secret),
            delay: Duration::ZERO,
            needs_player: entry["requireOnline"] == true,
            refusal: holds_bad_name.then(|| BAD_NAME.to_owned()),
        };
        Some((id, command))
    }
}

impl Store for CraftingStore {
    fn poll(&self, hub: &mut dyn Hub) -> Polled {
        Polled::new(self.fetch(hub), self.every)
    }
}
