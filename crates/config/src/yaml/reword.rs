//! Copies a tree with other words in it.

use std::collections::HashMap;

use super::tree::{Entry, Kind, Map, Value};
use crate::spelling::fold;

/// Replaces the lines that stand under some keys, wherever those are.
pub(super) struct Rewording<'a> {
    pub(super) keys: &'a [&'a str],
    pub(super) lines: &'a HashMap<String, String>,
    pub(super) has_changed: bool,
}

impl Rewording<'_> {
    /// `is_worded` says that the nearest key above `value` is one of those.
    pub(super) fn copy(&mut self, value: &Value, is_worded: bool) -> Value {
        let kind = match &value.kind {
            Kind::Null => Kind::Null,
            Kind::Text(text) => {
                let other = self.lines.get(text).filter(|_| is_worded);
                self.has_changed |= other.is_some();
                Kind::Text(other.unwrap_or(text).clone())
            }
            Kind::List(items) => Kind::List(items.iter().map(|item| self.copy(item, is_worded)).collect()),
            Kind::Map(map) => {
                let mut copy = Map::default();
                map.entries.iter().for_each(|entry| copy.push(self.copy_entry(entry)));
                Kind::Map(Box::new(copy))
            }
        };
        Value { span: value.span.clone(), kind, ignored: false.into() }
    }

    fn copy_entry(&mut self, entry: &Entry) -> Entry {
        Entry {
            key: entry.key.clone(),
            key_span: entry.key_span.clone(),
            value: self.copy(&entry.value, self.keys.contains(&fold(&entry.key).as_str())),
            read: false.into(),
            holds_anchor: entry.holds_anchor,
            replaces: entry.replaces.clone(),
        }
    }
}
