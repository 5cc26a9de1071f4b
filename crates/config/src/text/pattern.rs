//! Text with placeholders and no markup.

use super::values::Kind;
use super::{Placeholder, clip};
use crate::{Picture, Values};

/// Plain text with placeholders, such as a material or one argument of a command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Placeholder(Placeholder),
}

impl Pattern {
    /// Finds the placeholders in `source`, of which 8,192 characters are read. `%%` is one percent sign.
    pub fn parse(source: &str) -> Self {
        let mut parts = Vec::new();
        let mut rest = clip(source);
        while let Some(first) = rest.chars().next() {
            if let Some((placeholder, after)) = Placeholder::scan(rest) {
                parts.push(Part::Placeholder(placeholder));
                rest = after;
                continue;
            }
            match parts.last_mut() {
                Some(Part::Text(text)) => text.push(first),
                _ => parts.push(Part::Text(first.into())),
            }
            rest = rest.strip_prefix("%%").unwrap_or(&rest[first.len_utf8()..]);
        }
        Self(parts)
    }

    /// The text with its values put in. A placeholder inside a value is not expanded.
    pub fn expand(&self, values: &Values) -> String {
        self.expand_with(values, |value| value)
    }

    /// As [`expand`](Self::expand), with each value passed through `wrap`.
    pub(crate) fn expand_with(&self, values: &Values, wrap: impl Fn(String) -> String) -> String {
        let mut expanded = String::new();
        for part in &self.0 {
            match part {
                Part::Text(text) => expanded += text,
                Part::Placeholder(placeholder) => expanded += &wrap(placeholder.resolve(values).to_string()),
            }
        }
        expanded
    }

    /// The look of the [item](crate::Value::item) that its only placeholder stands for.
    pub(crate) fn picture<'a>(&self, values: &'a Values) -> Option<&'a Picture> {
        let [Part::Placeholder(placeholder)] = &self.0[..] else { return None };
        let Kind::Item(item) = &values.get(&placeholder.name)?.0 else { return None };
        Some(&item.1)
    }

    pub(super) fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.0.iter().filter_map(|part| match part {
            Part::Placeholder(placeholder) => Some(placeholder),
            Part::Text(_) => None,
        })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.placeholders().map(|placeholder| placeholder.name.as_str())
    }

    pub(crate) fn uses(&self, name: &str) -> bool {
        self.names().any(|used| used == name)
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.0.iter().all(|part| matches!(part, Part::Text(_)))
    }

    pub(crate) fn is_one_placeholder(&self) -> bool {
        matches!(self.0[..], [Part::Placeholder(_)])
    }
}
