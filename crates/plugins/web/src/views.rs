//! The JSON and CSV that the port and the command line share, so that the two cannot drift apart.

use std::collections::BTreeMap;

use jiff::Timestamp;
use keyfall_core::{CrateAccount, CrateId, Currency, Money, RewardId};
use keyfall_store::Event;
use serde::Serialize;
use utoipa::ToSchema;

/// What a player has.
#[derive(Serialize, ToSchema)]
pub struct Account {
    /// The name at their latest login, or the UUID before the first.
    pub name: String,
    /// Their UUID, with dashes.
    #[schema(format = "uuid")]
    pub uuid: String,
    /// By crate: every crate of the server, and any other in which they still have something.
    pub crates: BTreeMap<String, Holdings>,
    /// Money by currency, as text such as `12.50`. A currency other than `coins` is listed once they have some.
    pub balances: BTreeMap<String, String>,
    /// How many deliveries of items wait for them.
    pub pending: u32,
}

impl Account {
    /// An account on a server with these crates.
    pub fn new<'a>(account: &keyfall_store::Account, crates: impl Iterator<Item = &'a CrateId>) -> Self {
        let mut crates: BTreeMap<_, _> = crates.map(|id| (id.to_string(), Holdings::default())).collect();
        crates.extend(account.crates.iter().map(|(id, held)| (id.to_string(), held.into())));
        let mut balances = BTreeMap::from([(Currency::default().to_string(), Money::ZERO.to_string())]);
        balances.extend(account.balances.iter().map(|(id, held)| (id.to_string(), held.to_string())));
        let (name, uuid) = (account.name.clone(), account.uuid.to_string());
        Self { name, uuid, crates, balances, pending: account.pending }
    }
}

/// What a player has in one crate.
#[derive(Default, Serialize, ToSchema)]
pub struct Holdings {
    /// The keys on their account. Key items are not counted.
    pub keys: u32,
    /// The rewards that they have unlocked, oldest first.
    pub unlocked: Vec<String>,
}

impl From<&CrateAccount> for Holdings {
    fn from(held: &CrateAccount) -> Self {
        Self { keys: held.keys.get(), unlocked: texts(&held.unlocked) }
    }
}

/// What one action did to a player in one crate.
#[derive(Serialize, ToSchema)]
pub struct Entry {
    /// When, in UTC.
    #[schema(format = DateTime)]
    time: String,
    /// On which server.
    server: String,
    /// Who did it, such as a player's name, `console`, or `api:` and the name of a token.
    actor: String,
    /// Why, such as `give`, `take` or `open`.
    reason: String,
    /// In which crate; null for what belongs to none, such as money.
    #[serde(rename = "crate")]
    #[schema(required)]
    crate_id: Option<String>,
    /// The change in account keys.
    keys: i64,
    /// The change in key items.
    key_items: i64,
    /// The rewards that were won or granted.
    won: Vec<String>,
    /// The prizes that were already owned.
    duplicates: Vec<String>,
    /// The unlocks that were taken away.
    lost: Vec<String>,
    /// Its ref, if it had one.
    #[serde(rename = "ref")]
    #[schema(required)]
    reference: Option<String>,
    /// Anything else, such as `+12.50 coins`.
    note: String,
}

impl From<&Event> for Entry {
    fn from(event: &Event) -> Self {
        Self {
            time: time(event.at_ms),
            server: event.server.clone(),
            actor: event.actor.clone(),
            reason: event.reason.clone(),
            crate_id: event.crate_id.as_ref().map(CrateId::to_string),
            keys: event.keys,
            key_items: event.key_items,
            won: texts(&event.won),
            duplicates: texts(&event.duplicates),
            lost: texts(&event.lost),
            reference: event.reference.clone(),
            note: event.note.clone(),
        }
    }
}

/// Milliseconds since 1970 as a time in UTC, such as `2027-01-06T18:00:00.000Z`.
pub fn time(at_ms: i64) -> String {
    format!("{:.3}", Timestamp::from_millisecond(at_ms).unwrap_or_default())
}

/// Milliseconds since 1970 as a day in UTC, such as `2027-01-06`.
pub fn day(at_ms: i64) -> String {
    Timestamp::from_millisecond(at_ms).unwrap_or_default().strftime("%Y-%m-%d").to_string()
}

fn texts(ids: &[RewardId]) -> Vec<String> {
    ids.iter().map(RewardId::to_string).collect()
}

/// The header of a history as CSV.
pub const EVENT_COLUMNS: [&str; 12] = [
    "time",
    "server",
    "actor",
    "reason",
    "crate",
    "keys",
    "key_items",
    "won",
    "duplicates",
    "lost",
    "ref",
    "note",
];

/// An event as a row of a CSV file.
pub fn event_row(event: &Event) -> [String; EVENT_COLUMNS.len()] {
    // A spreadsheet would run a cell that starts like a formula, and a ref comes from outside.
    let text = |text: &str| {
        if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
    };
    [
        time(event.at_ms),
        text(&event.server),
        text(&event.actor),
        text(&event.reason),
        text(event.crate_id.as_ref().map_or("", CrateId::as_str)),
        event.keys.to_string(),
        event.key_items.to_string(),
        text(&texts(&event.won).join(" ")),
        text(&texts(&event.duplicates).join(" ")),
        text(&texts(&event.lost).join(" ")),
        text(event.reference.as_deref().unwrap_or_default()),
        text(&event.note),
    ]
}
