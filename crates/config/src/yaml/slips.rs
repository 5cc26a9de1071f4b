//! Finds the slips that no reader meets: keys that nobody asked for, repeated keys, and keys without a value.

use std::collections::BTreeSet;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use super::Document;
use super::tree::{Entry, Kind, Map, Value, repeated};
use crate::report::Severity;
use crate::spelling::{closest, fold, is_near_miss, quoted};

/// How many of the keys asked for in one map are compared with an unknown one.
const CANDIDATES_MAX: usize = 200;

/// One pass over a document whose readers are done.
pub(super) struct Search<'a> {
    pub(super) document: &'a Document,
    /// What [`Document::guard`] was given, folded.
    pub(super) guarded: &'a BTreeSet<String>,
}

impl Search<'_> {
    /// `parent` is the nearest key above `value`, and empty at the top of the file.
    pub(super) fn below(&self, parent: &str, value: &Value) {
        match &value.kind {
            _ if value.ignored.load(Relaxed) => {}
            Kind::List(items) => items.iter().for_each(|item| self.below(parent, item)),
            Kind::Map(map) => self.within(parent, map),
            Kind::Null | Kind::Text(_) => {}
        }
    }

    fn within(&self, parent: &str, map: &Map) {
        let asked = map.asked.lock().unwrap_or_else(PoisonError::into_inner);
        for entry in &map.entries {
            if entry.read.load(Relaxed) {
                self.check_known(parent, map, entry, &asked);
                self.below(&entry.key, &entry.value);
                continue;
            }
            // A key may exist only to hold an anchor, so nobody has to ask for it.
            let is_spare = entry.holds_anchor
                && !asked.iter().take(CANDIDATES_MAX).any(|key| is_near_miss(&entry.key, key));
            if !asked.is_empty() && !is_spare {
                self.report_unknown(parent, entry, &asked);
            }
        }
    }

    fn check_known(&self, parent: &str, map: &Map, entry: &Entry, asked: &BTreeSet<String>) {
        if !self.matters(parent, entry) {
            return;
        }
        let error = |message| self.document.report(Severity::Error, &entry.key_span, || message);
        // Where keys are ids, their reader decides which spellings are the same.
        let respelled = map.spellings(&entry.key).take_while(|other| other.key != entry.key).last();
        let respelled = respelled.filter(|_| !asked.is_empty()).map(|earlier| &earlier.key_span);
        if let Some(earlier) = entry.replaces.as_ref().or(respelled) {
            error(repeated(&entry.key, self.document.line_number(earlier)));
        }
        // At the top of a file, a bare `chests:` is how owners write that there are none.
        if matches!(entry.value.kind, Kind::Null) && !parent.is_empty() {
            error(format!("{} has no value; give it one, or remove the key", quoted(&entry.key)));
        }
    }

    fn report_unknown(&self, parent: &str, entry: &Entry, asked: &BTreeSet<String>) {
        let meant = || closest(&entry.key, asked.iter().map(String::as_str).take(CANDIDATES_MAX));
        // Between braces, `chance: 1,5` is a chance of 1 and a key called 5.
        let is_digits =
            entry.key.starts_with(|c: char| c.is_ascii_digit()) && matches!(entry.value.kind, Kind::Null);
        let is_error = !self.guarded.is_empty()
            && (is_digits
                || self.matters(parent, entry)
                || meant().is_some_and(|key| self.guards(parent, key)));
        let severity = if is_error { Severity::Error } else { Severity::Warning };
        self.document.report(severity, &entry.key_span, || {
            let advice = match meant() {
                _ if is_digits => "write decimals with a point, and thousands with no comma".to_owned(),
                Some(key) => format!("did you mean \"{key}\"?"),
                None => "check its indentation, or remove it".to_owned(),
            };
            format!("unknown key {}; {advice}", quoted(&entry.key))
        });
    }

    /// Whether an entry is guarded, or holds one that is.
    fn matters(&self, parent: &str, entry: &Entry) -> bool {
        !self.guarded.is_empty()
            && (self.guards(parent, &entry.key) || self.holds_guarded(&entry.key, &entry.value))
    }

    fn holds_guarded(&self, parent: &str, value: &Value) -> bool {
        match &value.kind {
            Kind::List(items) => items.iter().any(|item| self.holds_guarded(parent, item)),
            Kind::Map(map) => map.entries.iter().any(|entry| self.matters(parent, entry)),
            Kind::Null | Kind::Text(_) => false,
        }
    }

    fn guards(&self, parent: &str, key: &str) -> bool {
        let (parent, key) = (fold(parent), fold(key));
        [format!("{parent}.*"), format!("{parent}.{key}"), key].iter().any(|name| self.guarded.contains(name))
    }
}
