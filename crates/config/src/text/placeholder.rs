//! `%name%`, `%name|fallback%`, `%name:format%` and `%name:one|many%`.

use super::format::Format;
use crate::{Theme, Value, Values};

/// What the name of a placeholder starts with when a text generator gives its value.
const GENERATED: &str = "text.";
/// Stands for generated text that has not been drawn, as in the preview of a prize.
const NOT_DRAWN: &str = "???";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placeholder {
    pub(super) name: String,
    format: Option<Format>,
    pub(super) fallback: Option<String>,
    /// What is shown when there is no such value, so that the owner sees the misspelt name.
    written: String,
}

impl Placeholder {
    /// Reads the placeholder that `text` starts with, and gives the rest.
    pub(crate) fn scan(text: &str) -> Option<(Self, &str)> {
        let (body, rest) = text.strip_prefix('%')?.split_once('%')?;
        let (name, options) = body.split_at(body.find([':', '|']).unwrap_or(body.len()));
        // Strict enough that "5% off, 10% back" holds no placeholder.
        let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        if !is_name || options.contains('\n') {
            return None;
        }
        let (format, fallback) = match options.strip_prefix(':') {
            Some(options) => format_and_fallback(options)?,
            None => (None, options.strip_prefix('|')),
        };
        let fallback = fallback.map(str::to_owned);
        Some((Self { name: name.to_owned(), format, fallback, written: format!("%{body}%") }, rest))
    }

    /// Sets the words that the owner wrote in the theme's lettering.
    pub(super) fn lettered(mut self, theme: &Theme) -> Self {
        let forms = match &mut self.format {
            Some(Format::Plural(forms)) => forms.as_mut_slice(),
            _ => &mut [],
        };
        for word in forms.iter_mut().chain(&mut self.fallback) {
            *word = word.chars().map(|letter| theme.letter(letter)).collect();
        }
        self
    }

    /// For generated text, the whole name and the part that says where it comes from.
    pub(super) fn generated(&self) -> Option<(&str, &str)> {
        Some((&self.name, self.name.strip_prefix(GENERATED)?))
    }

    pub(super) fn resolve(&self, values: &Values) -> Value {
        match (values.get(&self.name), &self.fallback) {
            (Some(value), Some(fallback)) if value.is_empty() => fallback.into(),
            (Some(value), _) => {
                self.format.as_ref().map_or_else(|| value.clone(), |format| format.apply(value))
            }
            (None, None) if self.generated().is_some() => NOT_DRAWN.into(),
            (None, fallback) => fallback.as_ref().unwrap_or(&self.written).into(),
        }
    }
}

fn format_and_fallback(options: &str) -> Option<(Option<Format>, Option<&str>)> {
    let (name, fallback) = options.split_once('|').map_or((options, None), |(name, rest)| (name, Some(rest)));
    match Format::named(name) {
        Some(format) => Some((Some(format), fallback)),
        None => {
            fallback.map(|_| (Some(Format::Plural(options.split('|').map(str::to_owned).collect())), None))
        }
    }
}
