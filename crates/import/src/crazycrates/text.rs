//! Names, lore and messages. Keyfall reads both of the plugin's markups, so little has to change.

use keyfall_config::{Template, Theme, Values, quoted};

use super::notes::{Notes, one_line};

/// Words that make a percentage beside them a claim about the odds.
const ODDS_WORDS: [&str; 8] = ["chance", "odds", "probab", "wahrscheinlich", "szans", "kans", "şans", "шанс"];

/// The placeholders that Keyfall fills in a reward's message.
const IN_MESSAGES: [&str; 3] = ["player", "reward", "crate"];

/// The text without markup, on one line.
pub(crate) fn plain(text: &str) -> String {
    one_line(&Template::parse(&mark_hex(text), &Theme::default()).render(&Values::new()).plain())
        .trim()
        .to_owned()
}

/// A name, without the words that hold a placeholder. `None` if that leaves nothing.
pub(crate) fn name(text: &str, notes: &mut Notes) -> Option<String> {
    let mut words: Vec<_> = text.split(' ').collect();
    if has_placeholder(text, &[]) {
        notes.add(format_args!("removed the placeholders from the name {}", quoted(&plain(text))));
        words.retain(|word| !has_placeholder(word, &[]));
        while words.pop_if(|word| !plain(word).contains(char::is_alphanumeric)).is_some() {}
    }
    let name = words.join(" ");
    flag_percentage(&name, notes);
    (!plain(&name).is_empty()).then(|| markup(&name))
}

/// Lore, without the lines that state odds or hold a placeholder.
pub(crate) fn lore(lines: &[String], notes: &mut Notes) -> Vec<String> {
    let mut keep = |line: &&String| {
        let words = plain(line).to_lowercase();
        let is_claim = has_percentage(&words) && ODDS_WORDS.iter().any(|word| words.contains(word));
        if is_claim || words.contains("%chance%") {
            notes.add(format_args!(
                "removed the line {}; the preview shows the true chance",
                quoted(&plain(line))
            ));
            return false;
        }
        flag_percentage(line, notes);
        can_fill(line, &[], notes)
    };
    lines.iter().filter(|line| keep(line)).map(|line| markup(line)).collect()
}

/// A message, without the lines that hold a placeholder which Keyfall does not fill.
pub(crate) fn message(lines: &[String], notes: &mut Notes) -> Vec<String> {
    let values = [
        ("player", "%player%"),
        ("player_name", "%player%"),
        ("reward", "%reward%"),
        ("reward_stripped", "%reward%"),
        ("crate", "%crate%"),
        ("prefix", ""),
    ];
    let lines = lines.iter().filter(|line| !line.is_empty()).map(|line| markup(&fill(line, &values)));
    lines.filter(|line| can_fill(line, &IN_MESSAGES, notes)).collect()
}

/// Replaces the placeholders that have a value, in whatever letter case they are written.
pub(crate) fn fill(text: &str, values: &[(&str, &str)]) -> String {
    let value = |name: &str| values.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, name, after)) = next_placeholder(rest) {
        filled.push_str(before);
        filled.push_str(&value(name).map_or_else(|| format!("%{name}%"), |(_, value)| (*value).to_owned()));
        rest = after;
    }
    filled + rest
}

/// Whether the text has a placeholder other than those `allowed`.
pub(crate) fn has_placeholder(text: &str, allowed: &[&str]) -> bool {
    std::iter::successors(next_placeholder(text), |(_, _, after)| next_placeholder(after))
        .any(|(_, name, _)| !allowed.contains(&name))
}

fn next_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices('%').find_map(|(at, _)| {
        let (name, after) = text[at + 1..].split_once('%')?;
        let is_name = name.starts_with(char::is_alphabetic)
            && !name.contains(|c: char| c.is_whitespace() || "<&".contains(c));
        is_name.then_some((&text[..at], name, after))
    })
}

fn can_fill(line: &str, allowed: &[&str], notes: &mut Notes) -> bool {
    let is_stuck = has_placeholder(line, allowed);
    if is_stuck {
        notes.add(format_args!(
            "removed the line {}, whose placeholder has no value here",
            quoted(&plain(line))
        ));
    }
    !is_stuck
}

fn has_percentage(words: &str) -> bool {
    words.match_indices('%').any(|(at, _)| {
        words[..at].trim_end().ends_with(char::is_numeric) || words[at + 1..].starts_with(char::is_numeric)
    })
}

fn flag_percentage(text: &str, notes: &mut Notes) {
    let words = plain(text);
    if has_percentage(&words) {
        notes.add(format_args!("kept {}; remove its percentage if that means the odds", quoted(&words)));
    }
}

/// The plugin's text as Keyfall has to write it to look the same.
fn markup(text: &str) -> String {
    end_styles(&mark_hex(text))
}

/// The plugin reads a bare `#33aaff` as a colour. Keyfall wants an `&` before it.
fn mark_hex(text: &str) -> String {
    let (mut marked, mut is_in_tag) = (String::new(), false);
    for (at, letter) in text.char_indices() {
        match letter {
            '<' => is_in_tag = true,
            '>' | ' ' | '&' => is_in_tag = false,
            '#' if !is_in_tag && !marked.ends_with(['&', '§', '{']) => {
                let digits = text.get(at + 1..at + 7);
                marked.extend(digits.filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit())).map(|_| '&'));
            }
            _ => {}
        }
        marked.push(letter);
    }
    marked
}

/// In Bukkit a colour code ends bold and the like. In Keyfall only `&r` does.
pub(crate) fn end_styles(text: &str) -> String {
    let (mut ended, mut is_styled) = (String::new(), false);
    for (at, letter) in text.char_indices() {
        let code = text[at..].strip_prefix(['&', '§']).and_then(|rest| rest.chars().next());
        match code.map(|code| code.to_ascii_lowercase()) {
            Some('k'..='o') => is_styled = true,
            Some('r') => is_styled = false,
            Some('0'..='9' | 'a'..='f' | '#' | 'x') if std::mem::take(&mut is_styled) => ended.push_str("&r"),
            _ => {}
        }
        ended.push(letter);
    }
    ended
}
