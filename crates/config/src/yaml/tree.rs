//! Joins values with their positions, and settles merge keys and repeated keys.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use super::outline::{self, Outline, Shape};
use super::parser::{self, Failure, Raw};
use super::source::Source;
use super::{Problem, Span, hints};
use crate::spelling::{fold, quoted};

/// `serde_yaml` takes quadratic time over nested brackets. Where the outline could not vouch for their
/// depth, it gets the text only if there are few of them.
const UNSURVEYED_BRACKETS_MAX: usize = 200;

#[derive(Debug, Default)]
pub(super) struct Value {
    pub(super) span: Span,
    pub(super) kind: Kind,
    /// Set when no key below this value is to be called unknown.
    pub(super) ignored: AtomicBool,
}

#[derive(Debug, Default)]
pub(super) enum Kind {
    #[default]
    Null,
    Text(String),
    List(Vec<Value>),
    Map(Box<Map>),
}

#[derive(Debug, Default)]
pub(super) struct Map {
    pub(super) entries: Vec<Entry>,
    /// The entries that each folded key names, in file order.
    index: HashMap<String, Vec<usize>>,
    /// The keys that readers asked for, to suggest in place of unknown ones.
    pub(super) asked: Mutex<BTreeSet<String>>,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) key: String,
    pub(super) key_span: Span,
    pub(super) value: Value,
    pub(super) read: AtomicBool,
    pub(super) holds_anchor: bool,
    /// Where the same key stood before in this map.
    pub(super) replaces: Option<Span>,
}

pub(super) fn repeated(key: &str, earlier_line: usize) -> String {
    format!("{} repeats the key on line {earlier_line} and replaces it; remove one", quoted(key))
}

impl Value {
    /// The keys that lead from here to `wanted`, of which the last is `key`.
    pub(super) fn keys_to(&self, key: &str, wanted: &Self) -> Option<Vec<String>> {
        let Kind::Map(map) = &self.kind else { return None };
        if map.spellings(key).any(|entry| std::ptr::eq(&entry.value, wanted)) {
            return Some(vec![key.to_owned()]);
        }
        map.entries.iter().find_map(|entry| {
            let mut keys = entry.value.keys_to(key, wanted)?;
            keys.insert(0, entry.key.clone());
            Some(keys)
        })
    }
}

impl Map {
    /// The entries that spell `key` in any way. The last one counts.
    pub(super) fn spellings(&self, key: &str) -> impl DoubleEndedIterator<Item = &Entry> {
        self.index.get(&fold(key)).into_iter().flatten().map(|&at| &self.entries[at])
    }

    pub(super) fn push(&mut self, entry: Entry) {
        self.index.entry(fold(&entry.key)).or_default().push(self.entries.len());
        self.entries.push(entry);
    }
}

/// A file that is valid YAML.
pub(super) struct Tree {
    pub(super) root: Value,
    pub(super) outline: Rc<Outline>,
    pub(super) problems: Vec<Problem>,
}

pub(super) fn load(source: &Source) -> Result<Tree, Vec<Problem>> {
    let survey = outline::survey(source);
    if let Some(failure) = survey.failure {
        let unsurveyed = source.slice(failure.span.start..source.text.len());
        if failure.message == Problem::too_deep(0).message || failure.message.contains("recursion limit") {
            return Err(vec![Problem::too_deep(failure.span.start)]);
        }
        if unsurveyed.matches(['[', '{']).count() > UNSURVEYED_BRACKETS_MAX {
            return Err(hints::explain(source, failure));
        }
    }
    let raw = parser::parse(&source.text).map_err(|failure| match failure {
        Failure::Syntax(complaint) => hints::explain(source, complaint),
        Failure::Refused(problem) => vec![problem],
    })?;
    let mut builder = Builder { source, problems: survey.slips };
    let root = builder.value(raw, Some(&survey.root), &(0..0));
    Ok(Tree { root, outline: survey.root, problems: builder.problems })
}

struct Builder<'a> {
    source: &'a Source,
    problems: Vec<Problem>,
}

impl Builder<'_> {
    /// A value that the outline did not reach is placed at `nearby`.
    fn value(&mut self, raw: Raw, outline: Option<&Outline>, nearby: &Span) -> Value {
        let outline = outline.map(|outline| match &outline.shape {
            Shape::Alias(target) => target,
            _ => outline,
        });
        let span = outline.map_or(nearby, |outline| &outline.span).clone();
        let mut children = outline.into_iter().flat_map(|outline| &outline.children).map(Rc::as_ref);
        let kind = match raw {
            Raw::Null => Kind::Null,
            Raw::Text(text) => Kind::Text(text),
            Raw::List(items) => {
                Kind::List(items.into_iter().map(|item| self.value(item, children.next(), &span)).collect())
            }
            Raw::Map(pairs) => {
                let entries = pairs.into_iter().map(|(key, raw)| {
                    let key_span = children.next().map_or(&span, |key| &key.span).clone();
                    let outline = children.next();
                    let holds_anchor = outline.is_some_and(|outline| outline.anchored);
                    let value = self.value(raw, outline, &key_span);
                    Entry { key, value, key_span, read: false.into(), holds_anchor, replaces: None }
                });
                let entries = entries.collect();
                Kind::Map(Box::new(self.map(entries)))
            }
        };
        Value { span, kind, ignored: AtomicBool::new(false) }
    }

    fn map(&mut self, entries: Vec<Entry>) -> Map {
        let (merges, own): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.key == "<<");
        let mut map = Map::default();
        let mut positions = HashMap::<String, usize>::new();
        for entry in own {
            if let Some(&at) = positions.get(&entry.key) {
                let earlier = map.entries[at].key_span.clone();
                let message = repeated(&entry.key, self.source.line_number(earlier.start));
                self.problems.push(Problem::warning(entry.key_span.clone(), message));
                map.entries[at] = Entry { replaces: Some(earlier), ..entry };
            } else {
                positions.insert(entry.key.clone(), map.entries.len());
                map.push(entry);
            }
        }
        for merge in merges {
            self.merge(&mut map, merge.value, &merge.key_span);
        }
        map
    }

    fn merge(&mut self, map: &mut Map, from: Value, at: &Span) {
        match from.kind {
            Kind::Map(other) => {
                for entry in other.entries {
                    if map.spellings(&entry.key).next().is_none() {
                        map.push(entry);
                    }
                }
            }
            Kind::List(others) => others.into_iter().for_each(|other| self.merge(map, other, at)),
            _ => self
                .problems
                .push(Problem::error(at.clone(), "`<<` copies keys; write `<<: *name` of a section")),
        }
    }
}
