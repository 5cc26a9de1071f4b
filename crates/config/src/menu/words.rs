//! Splits a line before its values are known, so that no value can add a word.

use crate::text::Placeholder;

/// The words of `line`. Quotes around a word, and a placeholder's own `%` signs, keep spaces inside it.
pub(super) fn split(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let (word, after) = split_quoted(rest).unwrap_or_else(|| {
            rest.split_at(find(rest, |text| text.starts_with(char::is_whitespace)).unwrap_or(rest.len()))
        });
        words.push(word);
        rest = after.trim_start();
    }
    words
}

pub(super) fn split_quoted(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    text[1..].split_once(quote).filter(|(_, after)| after.chars().next().is_none_or(char::is_whitespace))
}

/// The first place outside a placeholder where the rest of `text` satisfies `starts`.
pub(super) fn find(text: &str, starts: impl Fn(&str) -> bool) -> Option<usize> {
    let mut rest = text;
    while !starts(rest) {
        let first = rest.chars().next()?;
        let skipped = rest.strip_prefix("%%").or_else(|| Placeholder::scan(rest).map(|(_, after)| after));
        rest = skipped.unwrap_or(&rest[first.len_utf8()..]);
    }
    Some(text.len() - rest.len())
}
