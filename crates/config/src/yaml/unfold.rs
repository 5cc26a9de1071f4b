//! Puts each quoted or bracketed value on one line, with every byte at its old position.
//!
//! Bukkit and `serde_yaml` let the later lines of such a value start in any column, and owners rely on it.
//! The parser that finds positions holds them to the YAML standard, so it is given this copy instead.

use super::hints::{quoted_length, value_of};
use super::source::Source;

pub(super) fn unfold(source: &Source) -> Source {
    let mut text = String::with_capacity(source.text.len());
    for &start in source.line_starts() {
        if start < text.len() {
            continue;
        }
        let line = source.rest_of_line(start);
        let body = line.trim_start();
        let value = value_of(body).unwrap_or(body);
        if !body.starts_with('#') && value.starts_with(['[', '{', '"', '\'']) {
            text += source.slice(text.len()..start + line.len() - value.len());
            copy_value(source.slice(text.len()..source.text.len()), &mut text);
        }
    }
    text += source.slice(text.len()..source.text.len());
    Source::new(text)
}

/// Copies the value that `rest` starts with, with spaces for its line breaks and comments.
fn copy_value(mut rest: &str, text: &mut String) {
    let comment_length = |rest: &str| rest.find(['\r', '\n']).unwrap_or(rest.len());
    let mut depth = 0_usize;
    while let Some(first) = rest.chars().next() {
        let starts_token = text.ends_with([' ', '\t', '\r', '\n', '[', '{', ',', ':']) || text.is_empty();
        let length = match first {
            '"' | '\'' if starts_token => quoted_length(rest).unwrap_or(rest.len()),
            '#' if starts_token => comment_length(rest),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        match first {
            '#' if starts_token => *text += &" ".repeat(length),
            _ => *text += &token.replace(['\r', '\n'], " "),
        }
        match first {
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        rest = after;
        if depth == 0 {
            break;
        }
    }
    // The standard also wants a space before a comment.
    if rest.starts_with('#') {
        *text += &" ".repeat(comment_length(rest));
    }
}
