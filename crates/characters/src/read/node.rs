//! Walks a JSON file. A reader reports what is wrong and gives `None`, so that one load shows every mistake.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use jsonc_parser::ast::{ObjectProp, Value as Json};
use jsonc_parser::common::Ranged;
use keyfall_config::{quoted, suggest};

use super::source::Source;
use crate::value::{NUMBER_MAX, TEXT_CHARS_MAX};
use crate::{Inputs, Value};

pub(super) const ANY_NUMBER: RangeInclusive<i64> = -NUMBER_MAX..=NUMBER_MAX;
/// The most keys in a map of values.
const VALUES_MAX: usize = 1024;
const ID_BYTES_MAX: usize = 64;

/// A place in a file, which may hold nothing. To read nothing is the error `Required`.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub(super) source: &'a Source<'a>,
    json: Option<&'a Json<'a>>,
    path: Vec<serde_json::Value>,
    offset: usize,
}

impl<'a> Node<'a> {
    pub(super) fn root(source: &'a Source<'a>, json: &'a Json<'a>) -> Self {
        Self { source, json: Some(json), path: Vec::new(), offset: json.start() }
    }

    pub(super) fn error(&self, message: impl Into<String>) {
        self.source.error(self.offset, self.path.clone(), message.into());
    }

    /// Reports an error, and is the `None` to return.
    pub(super) fn refuse<T>(&self, message: impl Into<String>) -> Option<T> {
        self.error(message);
        None
    }

    pub(super) fn get(&self, key: &str) -> Self {
        self.child(
            key.into(),
            self.properties().iter().find(|it| it.name.as_str() == key).map(|it| &it.value),
        )
    }

    /// The value under `key`, unless it is absent or null.
    pub(super) fn optional(&self, key: &str) -> Option<Self> {
        Some(self.get(key)).filter(|node| !matches!(node.json, None | Some(Json::NullKeyword(_))))
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.json, Some(Json::Array(_)))
    }

    /// Checks that this is an object, and reports the keys that are not `known`.
    pub(super) fn object(&self, known: &[&str]) -> Option<()> {
        for (key, node) in self.entries(VALUES_MAX, "keys")? {
            if !known.contains(&key) && key != "$schema" {
                node.error(format!("unknown key {}{}", quoted(key), suggest(key, known.iter().copied())));
            }
        }
        Some(())
    }

    /// An object's keys and values, of which there may be `max`. `things` says what they are.
    pub(super) fn entries(&self, max: usize, things: &str) -> Option<Vec<(&'a str, Self)>> {
        let Some(Json::Object(object)) = self.json else { return self.mismatch("an object in { }") };
        self.at_most(object.properties.len(), max, things)?;
        let (mut seen, mut entries) = (HashSet::new(), Vec::new());
        for property in &object.properties {
            let key = property.name.as_str();
            let node = self.child(key.into(), Some(&property.value));
            if seen.insert(key) {
                entries.push((key, node))
            } else {
                node.error("the key is repeated; remove one")
            }
        }
        Some(entries)
    }

    /// A list's items, of which there may be `max`.
    pub(super) fn items(&self, max: usize, things: &str) -> Option<Vec<Self>> {
        let Some(Json::Array(array)) = self.json else { return self.mismatch("a list in [ ]") };
        self.at_most(array.elements.len(), max, things)?;
        Some(array.elements.iter().enumerate().map(|(at, json)| self.child(at.into(), Some(json))).collect())
    }

    /// What `read` makes of each entry of the optional object under `key`, whose keys are ids.
    pub(super) fn map<T>(
        &self,
        key: &str,
        max: usize,
        mut read: impl FnMut(&str, &Self) -> Option<T>,
    ) -> Vec<T> {
        let entries = self.optional(key).and_then(|node| node.entries(max, key)).unwrap_or_default();
        entries.iter().filter_map(|(id, node)| node.check_id(id).and(read(id, node))).collect()
    }

    /// What `read` makes of each item of the optional list under `key`.
    pub(super) fn list<T>(&self, key: &str, max: usize, read: impl FnMut(&Self) -> Option<T>) -> Vec<T> {
        self.optional(key).and_then(|node| node.items(max, key)).iter().flatten().filter_map(read).collect()
    }

    /// The optional object of plain values under `key`.
    pub(super) fn values(&self, key: &str) -> Inputs {
        let entries = self.optional(key).and_then(|node| node.entries(VALUES_MAX, "values"));
        entries.iter().flatten().filter_map(|(id, node)| Some(((*id).to_owned(), node.value()?))).collect()
    }

    pub(super) fn value(&self) -> Option<Value> {
        match self.json {
            Some(Json::StringLit(text)) if text.value.chars().count() > TEXT_CHARS_MAX => {
                self.refuse(format!("a text holds at most {TEXT_CHARS_MAX} characters"))
            }
            Some(Json::StringLit(text)) => Some(Value::Text(text.value.to_string())),
            Some(Json::BooleanLit(bool)) => Some(Value::Bool(bool.value)),
            Some(Json::NumberLit(number)) => Value::from(number.value)
                .number()
                .map(Value::Number)
                .or_else(|| self.mismatch("a plain number")),
            _ => self.mismatch("text, a number, true or false"),
        }
    }

    pub(super) fn text(&self) -> Option<String> {
        self.value().map(|value| value.to_string())
    }

    pub(super) fn id(&self) -> Option<String> {
        self.text().filter(|id| self.check_id(id).is_some())
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        let read = |node: Self| node.value()?.bool().or_else(|| node.mismatch("true or false"));
        self.optional(key).and_then(read).unwrap_or(false)
    }

    pub(super) fn whole(&self, range: RangeInclusive<i64>) -> Option<i64> {
        let number = self.value()?.whole().filter(|number| range.contains(number));
        number.or_else(|| self.mismatch(&format!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// The keys `min` and `max`.
    pub(super) fn range(&self) -> Option<RangeInclusive<i64>> {
        let (min, max) = (self.get("min").whole(ANY_NUMBER), self.get("max").whole(ANY_NUMBER));
        self.ordered(min?, max?)
    }

    pub(super) fn ordered(&self, min: i64, max: i64) -> Option<RangeInclusive<i64>> {
        if min > max {
            self.get("min").refuse(format!("min {min} is above max {max}"))
        } else {
            Some(min..=max)
        }
    }

    /// The value paired with the word that is written.
    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text()?;
        let chosen = choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value);
        let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
        chosen.or_else(|| self.mismatch(&format!("one of {}", names())))
    }

    /// A text that is one of the `known` ids of some `thing`.
    pub(super) fn reference<'k>(&self, thing: &str, known: impl Iterator<Item = &'k str>) -> Option<String> {
        self.declared(&self.text()?, thing, known)
    }

    pub(super) fn declared<'k>(
        &self,
        id: &str,
        thing: &str,
        known: impl Iterator<Item = &'k str>,
    ) -> Option<String> {
        let known: Vec<_> = known.collect();
        if known.contains(&id) {
            return Some(id.to_owned());
        }
        self.refuse(format!("no {thing} {}{}", quoted(id), suggest(id, known)))
    }

    /// The keys of the object under `key`, also of entries with mistakes, so that these cause no further ones.
    pub(super) fn keys(&self, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.get(key).properties().iter().take(VALUES_MAX).map(|it| it.name.as_str())
    }

    fn check_id(&self, id: &str) -> Option<()> {
        let is_plain = id.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        if is_plain && (1..=ID_BYTES_MAX).contains(&id.len()) {
            return Some(());
        }
        self.refuse(format!("an id is 1 to {ID_BYTES_MAX} letters, digits, _ and -, not {}", quoted(id)))
    }

    fn at_most(&self, count: usize, max: usize, things: &str) -> Option<()> {
        if count > max {
            self.refuse(format!("at most {max} {things} are allowed, not {count}"))
        } else {
            Some(())
        }
    }

    fn mismatch<T>(&self, expected: &str) -> Option<T> {
        let found = match self.json {
            None | Some(Json::NullKeyword(_)) => return self.refuse("Required"),
            Some(Json::Object(_)) => "an object".to_owned(),
            Some(Json::Array(_)) => "a list".to_owned(),
            Some(Json::StringLit(text)) => quoted(&text.value),
            Some(Json::NumberLit(number)) => number.value.chars().take(ID_BYTES_MAX).collect(),
            Some(Json::BooleanLit(bool)) => bool.value.to_string(),
        };
        self.refuse(format!("must be {expected}, not {found}"))
    }

    fn properties(&self) -> &'a [ObjectProp<'a>] {
        match self.json {
            Some(Json::Object(object)) => &object.properties,
            _ => &[],
        }
    }

    fn child(&self, step: serde_json::Value, json: Option<&'a Json<'a>>) -> Self {
        let path = self.path.iter().cloned().chain([step]).collect();
        Self { source: self.source, json, path, offset: json.map_or(self.offset, Ranged::start) }
    }
}
