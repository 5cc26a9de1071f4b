//! A script's texts. Its markup is parsed first, and what it puts into that is bound afterwards.

use keyfall_config::{Styled, Template, Theme, Value, Values};
use keyfall_host::placeholders;
use keyfall_host::players::Player;
use serde::Deserialize;

use crate::protocol::ShownValues;

const CHARS_MAX: usize = 8192;
const VALUES_MAX: usize = 256;

/// A text that stays within [`CHARS_MAX`] once its values are in it.
#[derive(Deserialize)]
#[serde(try_from = "Unchecked")]
pub(crate) struct Shown {
    source: String,
    /// A plain text has none.
    values: Option<ShownValues>,
    chars: usize,
    work: usize,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a text of up to 8,192 characters")]
enum Unchecked {
    Plain(String),
    Marked { markup: String, values: ShownValues },
}

impl TryFrom<Unchecked> for Shown {
    type Error = String;

    fn try_from(text: Unchecked) -> Result<Self, String> {
        let (source, values) = match text {
            Unchecked::Plain(text) => (text, None),
            Unchecked::Marked { markup, values } => (markup, Some(values)),
        };
        if values.as_ref().is_some_and(|values| values.len() > VALUES_MAX) {
            return Err(format!("a text holds {VALUES_MAX} values at most"));
        }
        let mut chars = source.chars().count();
        // Texts within texts multiply, so it is the result that has to be measured.
        for (name, value) in values.iter().flatten() {
            if chars <= CHARS_MAX {
                chars += source.matches(&format!("%{name}")).count() * value.chars;
            }
        }
        if chars > CHARS_MAX {
            return Err(format!("a text holds {CHARS_MAX} characters at most"));
        }
        let work = chars + values.as_ref().map_or(0, work_of);
        Ok(Self { source, values, chars, work })
    }
}

impl Shown {
    /// How many characters are made to show it. Each value is made first, whether or not the markup names it.
    pub(crate) fn work(&self) -> usize {
        self.work
    }

    /// With a `reader`, it has their values for the server's own placeholders.
    pub(crate) fn render(&self, theme: &Theme, reader: Option<Player<'_>>) -> Styled {
        let Some(own) = &self.values else { return Styled::literal(&self.source) };
        let (template, mut values) = (Template::parse(&self.source, theme), bind(own, theme, reader));
        if let Some(reader) = reader {
            placeholders::complete(reader, &mut values, template.names());
        }
        template.render(&values)
    }

    /// A plain one stays plain, so that a format such as `%n:comma%` can read it as a number.
    pub(crate) fn to_value(&self, theme: &Theme, reader: Option<Player<'_>>) -> Value {
        if self.values.is_some() { self.render(theme, reader).into() } else { self.source.as_str().into() }
    }

    /// Its markup and values, for a text that many will read.
    pub(crate) fn parse(&self, theme: &Theme) -> (Template, Values) {
        match &self.values {
            Some(values) => (Template::parse(&self.source, theme), bind(values, theme, None)),
            None => (Template::parse("%text%", theme), Values::new().with("text", &self.source)),
        }
    }
}

pub(crate) fn work_of(values: &ShownValues) -> usize {
    values.values().map(Shown::work).sum()
}

pub(crate) fn bind(values: &ShownValues, theme: &Theme, reader: Option<Player<'_>>) -> Values {
    values
        .iter()
        .take(VALUES_MAX)
        .fold(Values::new(), |all, (name, value)| all.with(name.clone(), value.to_value(theme, reader)))
}
