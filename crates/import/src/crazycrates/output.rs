//! A Keyfall crate file. A YAML library writes it, so no imported text can become syntax.

use std::collections::BTreeMap;

use keyfall_core::CrateId;
use serde::Serialize;
use serde_yaml::{Mapping, Value};

/// The notes are repeated in the file, but must not be what makes it too large.
const NOTES_MAX: usize = 200;
pub(crate) const TIER: &str = "common";

#[derive(Serialize)]
pub(crate) struct File {
    #[serde(rename = "crate")]
    pub(crate) settings: Settings,
    #[serde(skip_serializing_if = "Mapping::is_empty")]
    pub(crate) items: Mapping,
    pub(crate) rewards: Mapping,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Settings {
    pub(crate) name: String,
    pub(crate) enabled: bool,
    pub(crate) start_keys: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) max_at_once: Option<i64>,
    pub(crate) blocks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) key_item: Option<Mapping>,
    pub(crate) tiers: Mapping,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Reward {
    pub(crate) name: String,
    pub(crate) icon: String,
    pub(crate) description: Vec<String>,
    pub(crate) tier: &'static str,
    pub(crate) weight: f64,
    pub(crate) items: Vec<String>,
    pub(crate) money: Vec<String>,
    pub(crate) keys: BTreeMap<CrateId, u32>,
    pub(crate) key_items: BTreeMap<CrateId, u32>,
    pub(crate) commands: Vec<String>,
    pub(crate) message: Vec<String>,
    pub(crate) limit: BTreeMap<&'static str, i64>,
    pub(crate) barred_by: Vec<String>,
}

impl Reward {
    pub(crate) fn pays_nothing(&self) -> bool {
        [&self.items, &self.money, &self.commands].iter().all(|list| list.is_empty())
            && self.keys.is_empty()
            && self.key_items.is_empty()
    }

    /// Without the lists and maps that are empty.
    pub(crate) fn to_yaml(&self) -> Value {
        let Ok(Value::Mapping(mut keys)) = serde_yaml::to_value(self) else { return Value::Null };
        keys.retain(|_, it| {
            !it.as_sequence().is_some_and(Vec::is_empty) && !it.as_mapping().is_some_and(Mapping::is_empty)
        });
        keys.into()
    }
}

pub(crate) fn map<const N: usize>(entries: [(&str, Value); N]) -> Mapping {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

impl File {
    pub(crate) fn to_text(&self, notes: &[String]) -> String {
        let mut text =
            "# Imported from CrazyCrates. Edit it freely: another import leaves this file alone.\n"
                .to_owned();
        if !notes.is_empty() {
            text.push_str("#\n# Left out or changed:\n");
        }
        text.extend(notes.iter().take(NOTES_MAX).map(|note| format!("# - {note}\n")));
        if notes.len() > NOTES_MAX {
            text.push_str("# - and more, which the import prints with --dry-run\n");
        }
        text + "\n" + &serde_yaml::to_string(self).expect("every key is text")
    }
}
