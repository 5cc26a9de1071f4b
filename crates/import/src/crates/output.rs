//! A Keyfall crate file. A YAML library writes it, so no imported text can become syntax.

use std::collections::BTreeMap;

use keyfall_core::{CrateId, RewardId};
use serde::Serialize;
use serde_yaml::{Mapping, Value};

use super::model::{Cost, Opening};

/// The notes are repeated in the file, but must not be what makes it too large.
const NOTES_MAX: usize = 200;

pub(crate) struct File {
    pub(crate) settings: Settings,
    pub(crate) items: Mapping,
    pub(crate) rewards: Mapping,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Settings {
    pub(crate) name: String,
    pub(crate) enabled: bool,
    pub(crate) target: Option<String>,
    pub(crate) start_keys: i64,
    pub(crate) cost: Option<Cost>,
    pub(crate) prizes: Option<i64>,
    pub(crate) rerolls: Option<i64>,
    pub(crate) max_at_once: Option<i64>,
    pub(crate) cooldown: Option<String>,
    pub(crate) opening: Option<Opening>,
    pub(crate) milestones: Vec<Value>,
    pub(crate) blocks: Vec<String>,
    pub(crate) key_item: Option<Mapping>,
    pub(crate) legacy_keys: Vec<String>,
    pub(crate) tiers: Mapping,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Reward {
    pub(crate) name: String,
    pub(crate) icon: String,
    pub(crate) icon_amount: Option<u32>,
    pub(crate) description: Vec<String>,
    pub(crate) tier: String,
    pub(crate) weight: f64,
    pub(crate) items: Vec<String>,
    pub(crate) money: Vec<String>,
    pub(crate) keys: BTreeMap<CrateId, u32>,
    pub(crate) key_items: BTreeMap<CrateId, u32>,
    pub(crate) commands: Vec<String>,
    pub(crate) message: Vec<String>,
    pub(crate) limit: BTreeMap<&'static str, i64>,
    pub(crate) barred_by: Vec<String>,
    pub(crate) alternative: Option<RewardId>,
}

impl Reward {
    pub(crate) fn pays_nothing(&self) -> bool {
        [&self.items, &self.money, &self.commands].iter().all(|list| list.is_empty())
            && self.keys.is_empty()
            && self.key_items.is_empty()
    }

    pub(crate) fn to_yaml(&self) -> Value {
        without_empty(self)
    }
}

/// Its keys, but for those that hold nothing.
fn without_empty(keys: &impl Serialize) -> Value {
    let Ok(Value::Mapping(mut keys)) = serde_yaml::to_value(keys) else { return Value::Null };
    keys.retain(|_, value| match value {
        Value::Null => false,
        Value::Sequence(list) => !list.is_empty(),
        Value::Mapping(map) => !map.is_empty(),
        _ => true,
    });
    keys.into()
}

/// A crate's own messages, which put these lines above its blocks.
pub(crate) fn label(plugin: &str, lines: &[String]) -> String {
    let with_status = Value::from([lines, &["%status%".to_owned()]].concat());
    let labels =
        map([("label", lines.into()), ("label-status", with_status.clone()), ("label-keyless", with_status)]);
    format!("# The crate's hologram, imported from {plugin}.\n{}", text_of(&map([("crate", labels.into())])))
}

/// A closed crate for the place of `rejected`. It keeps the `legacy-keys`, by which a later import knows whose a key is.
pub(crate) fn stand_in(rejected: &str, advice: &str) -> String {
    let old: Value = serde_yaml::from_str(rejected).unwrap_or_default();
    let legacy_keys = old["crate"]["legacy-keys"].clone();
    let settings = map([("enabled", false.into()), ("start-keys", 0.into()), ("legacy-keys", legacy_keys)]);
    let rewards = map([("stand-in", map([("items", vec!["PAPER 1"].into())]).into())]);
    let file = map([("crate", without_empty(&settings)), ("rewards", rewards.into())]);
    format!("# This file stands in for one that would not load:\n# {advice}.\n\n{}", text_of(&file))
}

fn text_of(keys: &impl Serialize) -> String {
    serde_yaml::to_string(keys).expect("every key is text")
}

pub(crate) fn map<const N: usize>(entries: [(&str, Value); N]) -> Mapping {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

impl File {
    pub(crate) fn to_text(&self, plugin: &str, notes: &[String]) -> String {
        let mut text =
            format!("# Imported from {plugin}. Edit it freely: another import leaves this file alone.\n");
        if !notes.is_empty() {
            text.push_str("#\n# Left out or changed:\n");
        }
        text.extend(notes.iter().take(NOTES_MAX).map(|note| format!("# - {note}\n")));
        if notes.len() > NOTES_MAX {
            text.push_str("# - and more, which the import prints with --dry-run\n");
        }
        let file = map([
            ("crate", without_empty(&self.settings)),
            ("items", self.items.clone().into()),
            ("rewards", self.rewards.clone().into()),
        ]);
        text + "\n" + &text_of(&without_empty(&file))
    }
}
