//! The name and lore of a saved stack: `§` codes up to 1.15, and the game's JSON after that.

use serde_json::Value;

use crate::crazycrates::text::end_styles;

const COLORS: &str = "black dark_blue dark_green dark_aqua dark_red dark_purple gold gray dark_gray blue green aqua \
                      red light_purple yellow white";
const STYLES: [(&str, char); 5] =
    [("obfuscated", 'k'), ("bold", 'l'), ("strikethrough", 'm'), ("underlined", 'n'), ("italic", 'o')];
/// Shows nothing, and keeps the `&` of "R&D" from starting a code.
const SEPARATOR: &str = "<b></b>";

#[derive(Clone, Default)]
struct Style {
    /// What follows the `§`.
    color: Option<String>,
    is_on: [bool; STYLES.len()],
}

/// The text in Keyfall's markup. `None` if it holds something other than words, such as a translation.
pub(super) fn markup(saved: &str) -> Option<String> {
    let json = serde_json::from_str(saved).ok().filter(|json: &Value| json.is_object() || json.is_string());
    let mut coded = String::new();
    match json {
        Some(json) => write(&json, Style::default(), &mut coded)?,
        None => coded.push_str(saved),
    }
    let mut escaped = String::new();
    for (at, letter) in coded.char_indices() {
        match letter {
            '§' => escaped.push('&'),
            '<' => escaped.push_str("\\<"),
            '&' if coded[at + 1..].starts_with(|next: char| next.is_ascii_alphanumeric() || next == '#') => {
                escaped.extend(["&", SEPARATOR]);
            }
            letter => escaped.push(letter),
        }
    }
    Some(end_styles(&escaped))
}

fn write(part: &Value, mut style: Style, coded: &mut String) -> Option<()> {
    if let Some(color) = part["color"].as_str() {
        let code = COLORS.split(' ').position(|name| name == color).map(|index| format!("{index:x}"));
        style.color = code.or_else(|| color.starts_with('#').then(|| color.to_owned()));
    }
    for (is_on, (key, _)) in style.is_on.iter_mut().zip(STYLES) {
        *is_on = part[key].as_bool().unwrap_or(*is_on);
    }
    let words = part.as_str().or(part["text"].as_str())?;
    if !words.is_empty() {
        if !coded.is_empty() {
            coded.push_str("§r");
        }
        coded.extend(style.color.iter().flat_map(|color| ["§", color]));
        coded.extend(
            STYLES.iter().zip(style.is_on).filter(|(_, is_on)| *is_on).flat_map(|(it, _)| ['§', it.1]),
        );
        coded.push_str(words);
    }
    part["extra"].as_array().into_iter().flatten().try_for_each(|part| write(part, style.clone(), coded))
}
