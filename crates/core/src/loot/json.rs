//! A table as Exylia's plugins store it in a column.

use rand::{Rng, RngExt};
use serde::Serialize;
use serde_json::{Map, Value};

use super::line::read_currency;
use super::{ItemSpec, LineError, Loot, LootEntry, LootTable};
use crate::Currency;

const DEFAULT_WEIGHT: f64 = 50.0;

/// The keys in their stored order.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stored<'a> {
    id: String,
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    item_snapshot: Option<String>,
    min_amount: u32,
    max_amount: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<&'a str>,
    weight: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    tier: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    currency: Option<&'a str>,
}

impl LootTable {
    /// Reads a stored table, of which blank text and `null` are empty ones.
    ///
    /// Broken JSON is an empty table and a report. A line that lacks its item or command is reported but kept,
    /// so that writing the table back loses nothing.
    pub fn from_json(json: &str, mut report: impl FnMut(LineError)) -> Self {
        let json = json.trim_start_matches('\u{feff}').trim();
        let lines = match serde_json::from_str(json) {
            _ if json.is_empty() => Vec::new(),
            Ok(Value::Null) => Vec::new(),
            Ok(Value::Array(lines)) => lines,
            Ok(line @ Value::Object(_)) => vec![line],
            other => {
                let cause = other.map_or_else(|error| error.to_string(), |_| "it is no list".to_owned());
                report(LineError::Stored(format!("this is not a table in JSON: {cause}")));
                Vec::new()
            }
        };
        lines.iter().filter_map(Value::as_object).filter_map(|line| read(line, &mut report)).collect()
    }

    /// The table for a column, where an empty one is `NULL`. A line without an id is given a random one.
    pub fn to_json(&self, rng: &mut impl Rng) -> Option<String> {
        let lines: Vec<_> = self.entries.iter().map(|entry| store(entry, rng)).collect();
        serde_json::to_string(&lines).ok().filter(|_| !lines.is_empty())
    }
}

fn read(line: &Map<String, Value>, report: &mut impl FnMut(LineError)) -> Option<LootEntry> {
    let text = |key| line.get(key).and_then(Value::as_str).map(str::trim).filter(|text| !text.is_empty());
    let number = |key| line.get(key).and_then(Value::as_f64);
    let required = |key, report: &mut dyn FnMut(LineError)| {
        text(key).unwrap_or_else(|| {
            report(LineError::Stored(format!("a line has no {key:?}")));
            ""
        })
    };
    let loot = match text("type").unwrap_or("ITEM").to_uppercase().as_str() {
        "COMMAND" => {
            let command = required("command", report);
            Loot::Command(command.strip_prefix('/').unwrap_or(command).to_owned())
        }
        "ECONOMY" => {
            Loot::Money(read_currency(text("currency").unwrap_or_default()).map_err(&mut *report).ok()?)
        }
        kind => {
            if kind != "ITEM" {
                report(LineError::Stored(format!("the type {kind:?} is none of ITEM, COMMAND and ECONOMY")));
            }
            let snapshot = required("itemSnapshot", report);
            Loot::Item(snapshot.parse().unwrap_or_else(|problem| {
                report(problem);
                ItemSpec::Unreadable(snapshot.to_owned())
            }))
        }
    };
    let min = number("minAmount").map_or(1, |min| min as u32);
    Some(LootEntry {
        id: text("id").map(str::to_owned),
        loot,
        min,
        max: number("maxAmount").map_or(min, |max| max as u32),
        weight: number("weight").unwrap_or(DEFAULT_WEIGHT),
        tier: text("tier").map(str::to_owned),
    })
}

fn store<'a>(entry: &'a LootEntry, rng: &mut impl Rng) -> Stored<'a> {
    let (r#type, item, command, currency) = match &entry.loot {
        Loot::Item(item) => ("ITEM", Some(item.to_string()), None, None),
        Loot::Command(command) => ("COMMAND", None, Some(command.as_str()), None),
        Loot::Money(currency) => ("ECONOMY", None, None, Some(currency)),
    };
    Stored {
        id: entry
            .id
            .clone()
            .unwrap_or_else(|| uuid::Builder::from_random_bytes(rng.random()).into_uuid().to_string()),
        r#type,
        item_snapshot: item.filter(|item| !item.is_empty()),
        min_amount: entry.min,
        max_amount: entry.max,
        command: command.filter(|command| !command.is_empty()),
        weight: entry.weight,
        tier: entry.tier.as_deref(),
        currency: currency.filter(|currency| **currency != Currency::default()).map(Currency::as_str),
    }
}
