//! What a script sends, as `api/keyfall.js` writes it.

use std::collections::BTreeMap;

use serde::Deserialize;
use valence::prelude::Uuid;

use crate::storage::Step;
use crate::text::Shown;

pub(crate) type ShownValues = BTreeMap<String, Shown>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Request {
    Declare { stack: String, what: Declaration },
    Ask { id: u64, what: Question },
    Tell { player: Uuid, line: Shown },
    Broadcast { line: Shown },
    Play { player: Uuid, effect: usize, values: ShownValues },
    Open { player: Uuid, menu: usize, values: ShownValues, sections: Vec<(String, Vec<ShownValues>)> },
    Close { player: Uuid },
    Set { name: String, player: Option<Uuid>, value: Option<Shown> },
    Timer { id: u64, ticks: u64, repeats: bool },
    Cancel { id: u64 },
    Reply { call: u64, line: Shown },
    Done { call: u64 },
    Log { line: String, is_warning: bool },
}

/// A `json` is text, so that it keeps the order of its keys.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Declaration {
    On { event: String },
    Command { syntax: String, options: CommandOptions, handler: usize },
    Action { name: String, handler: usize },
    Menu { json: String },
    Effect { json: String },
    Crate { id: String, json: String },
    Placeholder { name: String, record: Option<String>, shows: Option<ShownValues> },
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CommandOptions {
    pub(crate) everyone: bool,
    pub(crate) console: bool,
    pub(crate) permission: Option<String>,
    pub(crate) description: Option<String>,
}

/// Without a `player`, a record or a commit is the server's.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Question {
    Players {},
    Find { player: String },
    Account { player: Uuid },
    Can { player: Uuid, node: String },
    Record { player: Option<Uuid>, name: String },
    Commit { player: Option<Uuid>, steps: Vec<Step> },
}

impl Request {
    /// Whether it is still carried out after a reload or a stop has ended its script.
    pub(crate) fn outlasts_script(&self) -> bool {
        matches!(self, Self::Ask { what: Question::Commit { .. }, .. } | Self::Done { .. } | Self::Log { .. })
    }
}
