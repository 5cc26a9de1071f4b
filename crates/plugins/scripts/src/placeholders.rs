//! `%script.<name>%`. The tick cannot ask a script, so the script pushes values or names one of its records.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_config::{Theme, Value};
use keyfall_host::players::{Player, Quitting};
use valence::prelude::*;

use crate::live::{self, Live};
use crate::load::{Config, Script};
use crate::protocol::ShownValues;
use crate::text::Shown;

/// A record may hold 64 KiB, which no line has room for.
const RECORD_CHARS_SHOWN: usize = 256;

pub(crate) struct Placeholder {
    record: Option<String>,
    /// What each value of the record is shown as.
    shows: Option<HashMap<String, Value>>,
}

#[derive(Default)]
pub(crate) struct Pushed {
    everyone: Option<Value>,
    players: HashMap<Uuid, Value>,
}

impl Placeholder {
    pub(crate) fn new(
        record: Option<String>,
        shows: Option<ShownValues>,
        theme: &Theme,
    ) -> Result<Self, String> {
        if shows.is_some() && record.is_none() {
            return Err("\"shows\" needs a \"record\" whose values it shows".into());
        }
        let render = |(stored, shown): (String, Shown)| (stored, shown.to_value(theme, None));
        Ok(Self { record, shows: shows.map(|shows| shows.into_iter().map(render).collect()) })
    }

    fn stored(&self, script: &Script, player: Player<'_>) -> Option<Value> {
        let stored = &player.account().record(&script.plugin_id(), self.record.as_ref()?).value;
        match &self.shows {
            Some(shows) => shows.get(stored).cloned(),
            None if stored.is_empty() => None,
            None => Some(stored.chars().take(RECORD_CHARS_SHOWN).collect::<String>().into()),
        }
    }
}

/// The player's own value, or else their record's, or else everyone's. A stopped script's values stay.
pub(crate) fn value(player: Player<'_>, name: &str) -> Option<Value> {
    let name = name.to_lowercase();
    let mut scripts = live::all(player.world()).iter();
    let (running, placeholder) =
        scripts.find_map(|it| Some((it, it.script.declared.placeholders.get(&name)?)))?;
    let pushed = running.pushed.get(&name);
    let own = pushed.and_then(|pushed| pushed.players.get(&player.account().uuid).cloned());
    let value =
        own.or_else(|| placeholder.stored(&running.script, player)).or_else(|| pushed?.everyone.clone());
    Some(value.unwrap_or_else(|| "".into()))
}

pub(crate) fn push(
    world: &mut World,
    script: &Arc<Script>,
    name: &str,
    whose: Option<Uuid>,
    shown: Option<Shown>,
) {
    let (name, reader) = (name.to_lowercase(), whose.and_then(|uuid| Player::with_uuid(world, uuid)));
    if !script.declared.placeholders.contains_key(&name) || (whose.is_some() && reader.is_none()) {
        return;
    }
    let value = shown.map(|shown| shown.to_value(&world.resource::<Config>().theme, reader));
    let Some(running) = live::running(world, script) else { return };
    let pushed = running.pushed.entry(name).or_default();
    match (whose, value) {
        (None, value) => pushed.everyone = value,
        (Some(uuid), Some(value)) => _ = pushed.players.insert(uuid, value),
        (Some(uuid), None) => _ = pushed.players.remove(&uuid),
    }
}

pub(crate) fn forget(world: &mut World, quitting: &Quitting) {
    let Some(uuid) = Player::get(world, quitting.player).map(|player| player.account().uuid) else { return };
    for running in &mut world.resource_mut::<Live>().scripts {
        running.pushed.values_mut().for_each(|pushed| _ = pushed.players.remove(&uuid));
    }
}
