//! `data.yml`: players' keys, and how often each limited prize was won.
//!
//! The file grows with every player and outgrows what a `Document` takes, so it is read without positions.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use keyfall_config::{Report, decode, parse_number, quoted};
use keyfall_core::{CrateId, Keys};
use serde_yaml::Value;

use super::files;
use crate::crates::notes::Notes;
use crate::crates::{Balance, Ids, Owner};

const BYTES_MAX: usize = 64 * 1024 * 1024;
/// As many as one give issues.
const KEY_ITEMS_MAX: u32 = 100_000;

#[derive(Default)]
pub(crate) struct Data {
    held: BTreeMap<(Owner, CrateId), (Keys, u32)>,
    /// Everyone who has joined.
    players: Vec<Owner>,
    /// By the prize's id in lower case.
    pulls: HashMap<(CrateId, String), u32>,
}

impl Data {
    pub(crate) fn read(path: &Path, ids: &Ids<'_>, report: &Report, notes: &mut Notes) -> Self {
        let label = path.display().to_string();
        let bytes = files::read(path, BYTES_MAX, report).unwrap_or_default();
        let root = parse(&bytes).unwrap_or_else(|problem| {
            report.error(&label, problem);
            Value::Null
        });
        notes.about("data.yml");
        if root.is_null() {
            notes.add("it is empty, so no keys were read");
        }
        let (data, strays, statistics) = Default::default();
        let mut reader = Reader { label, ids, report, notes, data, strays, statistics };
        reader.read(&root);
        reader.notes.about_nothing();
        reader.data
    }

    pub(crate) fn pulls(&self, of: &CrateId, prize: &str) -> u32 {
        self.pulls.get(&(of.clone(), prize.to_lowercase())).copied().unwrap_or_default()
    }

    pub(crate) fn into_balances(mut self, with_start_keys: &[CrateId]) -> Vec<Balance> {
        for id in with_start_keys {
            for player in &self.players {
                self.held.entry((player.clone(), id.clone())).or_default();
            }
        }
        let balance = |((owner, crate_id), (keys, key_items))| Balance { owner, crate_id, keys, key_items };
        self.held.into_iter().map(balance).collect()
    }
}

fn parse(bytes: &[u8]) -> Result<Value, String> {
    serde_yaml::from_str(&decode(bytes)?)
        .map_err(|error| format!("this is not valid YAML; look for a tab or a stray character: {error}"))
}

struct Reader<'a> {
    label: String,
    ids: &'a Ids<'a>,
    report: &'a Report,
    notes: &'a mut Notes,
    data: Data,
    /// The keys of each crate that has no file.
    strays: BTreeMap<String, u64>,
    statistics: bool,
}

impl Reader<'_> {
    fn read(&mut self, root: &Value) {
        for (key, value) in self.entries("the file", root) {
            let entries = |reader: &Self| reader.entries(&key, value);
            match key.to_lowercase().replace('_', "-").as_str() {
                "players" => {
                    entries(self).into_iter().for_each(|(who, it)| self.player(&key, &who, it, true))
                }
                "offline-players" => {
                    entries(self).into_iter().for_each(|(who, it)| self.player(&key, &who, it, false));
                }
                "prizes" => entries(self).into_iter().for_each(|(name, prizes)| self.pulls(&name, prizes)),
                _ => self.notes.leave_out(vec![key]),
            }
        }
        for (name, keys) in &self.strays {
            self.notes
                .add(format_args!("left out the keys of {}, which has no crate file: {keys}", quoted(name)));
        }
        if self.statistics {
            self.notes.add("left out the counts of openings and respins");
        }
    }

    fn player(&mut self, list: &str, who: &str, entry: &Value, has_joined: bool) {
        let place = format!("{list}.{who}");
        let by_name = || who.to_lowercase().parse().ok().map(Owner::Name);
        let Some(owner) = who.parse().ok().map(Owner::Uuid).or_else(by_name) else {
            return self.notes.add(format_args!("left out {place}, which is neither a UUID nor a name"));
        };
        self.data.players.extend(has_joined.then(|| owner.clone()));
        for (key, value) in self.entries(&place, entry) {
            match key.to_lowercase().as_str() {
                "name" => {}
                "tracking" | "respins" => self.statistics = true,
                "physical" if value.is_mapping() => {
                    for (name, value) in self.entries(&place, value) {
                        let count = self.count(&format!("{place}.{key}.{name}"), value);
                        self.add(&owner, &name, 0, count, &place);
                    }
                }
                _ => {
                    let count = self.count(&format!("{place}.{key}"), value);
                    self.add(&owner, &key, count, 0, &place);
                }
            }
        }
    }

    fn add(&mut self, owner: &Owner, name: &str, keys: u32, key_items: u32, place: &str) {
        if keys == 0 && key_items == 0 {
            return;
        }
        let Some(id) = self.ids.imported(name) else {
            *self.strays.entry(name.to_owned()).or_default() += u64::from(keys) + u64::from(key_items);
            return;
        };
        let held = self.data.held.entry((owner.clone(), id)).or_default();
        match (Keys::new(held.0.get().saturating_add(keys)), held.1.saturating_add(key_items)) {
            (Some(keys), key_items @ ..=KEY_ITEMS_MAX) => *held = (keys, key_items),
            _ => {
                let most = format!("{} virtual and {KEY_ITEMS_MAX} physical", Keys::MAX);
                self.report
                    .error(&self.label, format!("{place} has too many keys of {name}; the most is {most}"));
            }
        }
    }

    fn pulls(&mut self, name: &str, prizes: &Value) {
        let Some(id) = self.ids.imported(name) else { return };
        for (prize, entry) in self.entries(&format!("Prizes.{name}"), prizes) {
            let place = format!("Prizes.{name}.{prize}");
            let pulls =
                self.entries(&place, entry).into_iter().find(|(key, _)| key.eq_ignore_ascii_case("pulls"));
            let pulls = pulls.map_or(0, |(_, value)| self.count(&place, value));
            self.data.pulls.insert((id.clone(), prize.to_lowercase()), pulls);
        }
    }

    fn count(&mut self, place: &str, value: &Value) -> u32 {
        match scalar(value).as_deref().and_then(parse_number).filter(|number| number.fract() == 0.0) {
            Some(number) if number < 0.0 => {
                self.notes.add(format_args!("{place} is {number}, and counts as 0"))
            }
            Some(number) => return number as u32,
            None if value.is_null() => {}
            None => self.report.error(&self.label, format!("{place} must be a whole number")),
        }
        0
    }

    fn entries<'v>(&self, place: &str, value: &'v Value) -> Vec<(String, &'v Value)> {
        if !(value.is_mapping() || value.is_null() || value.as_sequence().is_some_and(Vec::is_empty)) {
            self.report.error(&self.label, format!("{place} must be `key: value` lines"));
        }
        let entries = value.as_mapping().into_iter().flatten();
        entries.map(|(key, value)| (scalar(key).unwrap_or_else(|| "null".to_owned()), value)).collect()
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(switch) => Some(switch.to_string()),
        _ => None,
    }
}
