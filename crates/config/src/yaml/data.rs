//! The values that an edit writes.

use std::collections::HashMap;

use super::tree::{Kind, Value};
use super::{parse_bool, parse_integer, parse_number};
use crate::spelling::fold;

/// A value to write into a YAML file. Text, numbers, `bool` and a `Vec` of these convert to one.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Yaml {
    /// No value.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// A finite number.
    Number(f64),
    /// It is written in quotes, so it reads back as the same text whatever it holds.
    Text(String),
    /// Values in order.
    List(Vec<Yaml>),
    /// Keys with their values.
    Map(Vec<(String, Yaml)>),
}

impl Yaml {
    /// A map of these keys and values.
    pub fn map<K: Into<String>>(entries: impl IntoIterator<Item = (K, Self)>) -> Self {
        Self::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// The value one step further along the path of an [`Edit`](super::Edit), unless there is none or it is null.
    pub fn get(&self, step: &str) -> Option<&Self> {
        let found = match self {
            Self::Map(entries) => entries.iter().rfind(|(key, _)| fold(key) == fold(step)).map(|it| &it.1),
            Self::List(items) => items.get(step.parse::<usize>().ok()?),
            _ => None,
        };
        found.filter(|value| **value != Self::Null)
    }

    /// What a file holds. As for every reader, its scalars are all text.
    pub(super) fn of(value: &Value) -> Self {
        match &value.kind {
            Kind::Null => Self::Null,
            Kind::Text(text) => Self::Text(text.clone()),
            Kind::List(items) => Self::List(items.iter().map(Self::of).collect()),
            Kind::Map(map) => Self::map(map.entries.iter().map(|entry| (&entry.key, Self::of(&entry.value)))),
        }
    }

    /// Whether this value of a file is one way to write `wanted`. The order of keys does not count.
    pub(super) fn reads_as(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Text(text), Self::Bool(wanted)) => parse_bool(text) == Some(*wanted),
            (Self::Text(text), Self::Integer(wanted)) => parse_integer(text) == Some(*wanted),
            (Self::Text(text), Self::Number(wanted)) => parse_number(text) == Some(*wanted),
            (Self::List(items), Self::List(wanted)) => {
                items.len() == wanted.len() && items.iter().zip(wanted).all(|(a, b)| a.reads_as(b))
            }
            (Self::Map(entries), Self::Map(wanted)) => {
                let found = by_key(entries);
                let is_found =
                    |(key, value): &(String, Self)| found.get(&**key).is_some_and(|it| it.reads_as(value));
                entries.len() == wanted.len() && wanted.iter().all(is_found)
            }
            _ => self == wanted,
        }
    }

    /// Why no file can hold this, if so.
    pub(super) fn flaw(&self, depth_left: usize) -> Option<&'static str> {
        match self {
            Self::Number(number) if !number.is_finite() => Some("a number is not finite"),
            Self::List(_) | Self::Map(_) if depth_left == 0 => Some("it nests too deep"),
            Self::List(items) => items.iter().find_map(|item| item.flaw(depth_left - 1)),
            Self::Map(entries) if by_key(entries).len() < entries.len() => Some("a key is repeated"),
            Self::Map(entries) => entries.iter().find_map(|(_, value)| value.flaw(depth_left - 1)),
            _ => None,
        }
    }

    /// Whether it is a list or a map with something in it.
    pub(super) fn has_entries(&self) -> bool {
        match self {
            Self::List(items) => !items.is_empty(),
            Self::Map(entries) => !entries.is_empty(),
            _ => false,
        }
    }

    /// Written on one line.
    pub(super) fn inline(&self) -> String {
        match self {
            Self::Null => "null".to_owned(),
            Self::Bool(value) => value.to_string(),
            Self::Integer(value) => value.to_string(),
            Self::Number(value) => value.to_string(),
            Self::Text(text) => quote(text),
            Self::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(Self::inline)).join(", ")),
            Self::Map(entries) => {
                let entries =
                    entries.iter().map(|(name, value)| format!("{}: {}", key(name), value.inline()));
                format!("{{{}}}", Vec::from_iter(entries).join(", "))
            }
        }
    }

    /// The entries of a list or a map as lines, where each level is `step` further in than `indent`.
    pub(super) fn lines(&self, indent: usize, step: usize) -> Vec<String> {
        let mut lines = Vec::new();
        match self {
            Self::List(items) => {
                for item in items {
                    let mut own = item.lines(indent + 2, step).into_iter();
                    let first = own.next().unwrap_or_else(|| item.inline());
                    lines.push(format!("{:indent$}- {}", "", first.trim_start()));
                    lines.extend(own);
                }
            }
            Self::Map(entries) => {
                for (name, value) in entries {
                    let beside =
                        if value.has_entries() { String::new() } else { format!(" {}", value.inline()) };
                    lines.push(format!("{:indent$}{}:{beside}", "", key(name)));
                    lines.extend(value.lines(indent + step, step));
                }
            }
            _ => {}
        }
        lines
    }
}

pub(super) fn by_key(entries: &[(String, Yaml)]) -> HashMap<&str, &Yaml> {
    entries.iter().map(|(key, value)| (key.as_str(), value)).collect()
}

/// The entries of a list or a map, on one line.
pub(super) fn without_brackets(value: &Yaml) -> String {
    let text = value.inline();
    text[1..text.len() - 1].to_owned()
}

fn key(key: &str) -> String {
    let is_word = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let means_more = parse_bool(key).is_some() || key.eq_ignore_ascii_case("null");
    if is_word && !means_more { key.to_owned() } else { quote(key) }
}

fn quote(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        // YAML takes these for line breaks, or does not allow them in a file.
        '\0'..' ' | '\x7f'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04X}", u32::from(c))
        }
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

macro_rules! from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Yaml {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

from!(bool => Bool, i32 => Integer, i64 => Integer, f64 => Number, &str => Text, String => Text);

impl<T: Into<Self>> From<Vec<T>> for Yaml {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
