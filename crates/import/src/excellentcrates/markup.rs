//! The plugin's markup is MiniMessage with some colours of its own.

use keyfall_config::{Rgb, Styled};

/// Each also goes by `light_` or `soft_` in place of its `l`.
const LIGHT: [(&str, &str); 10] = [
    ("aqua", "#96e6e6"),
    ("blue", "#5e9dfd"),
    ("cyan", "#5edefd"),
    ("gray", "#d4d9d8"),
    ("green", "#91f251"),
    ("orange", "#fdba5e"),
    ("pink", "#fd8ddb"),
    ("purple", "#e39fff"),
    ("red", "#fd5e5e"),
    ("yellow", "#ffeea2"),
];
const OTHERS: [(&str, &str); 6] = [
    ("cyan", "#31eace"),
    ("dark_yellow", "#b4b432"),
    ("dgray", "#6c6c62"),
    ("orange", "#e67832"),
    ("pink", "#e63278"),
    ("purple", "#7832e6"),
];

/// The text with the plugin's own tags replaced by those that Keyfall reads.
pub(super) fn translate(text: &str) -> String {
    let mut parts = text.split('<');
    let mut translated = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('>').and_then(|(name, rest)| Some((tag(&name.to_lowercase())?, rest))) {
            Some((tag, rest)) => translated.extend([tag.as_str(), rest]),
            None => translated.extend(["<", part]),
        }
    }
    translated
}

fn tag(name: &str) -> Option<String> {
    if let Some(closed) = name.strip_prefix('/') {
        return color(closed).map(|_| "</color>".to_owned());
    }
    if name == "r" {
        return Some("<reset>".to_owned());
    }
    // Keyfall cannot ask the client for a translation. The last word of its key is nearly the English.
    if let Some(key) = name.strip_prefix("lang:") {
        return key.trim_matches(['"', '\'']).rsplit('.').next().map(title);
    }
    color(name).map(|color| format!("<{color}>"))
}

fn color(name: &str) -> Option<&'static str> {
    let find = |colors: &[(&str, &'static str)], name| colors.iter().find(|it| it.0 == name).map(|it| it.1);
    let light = ["light_", "soft_", "l"].iter().find_map(|prefix| name.strip_prefix(prefix));
    light.and_then(|name| find(&LIGHT, name)).or_else(|| find(&OTHERS, name))
}

/// An id as words, like `Golden Apple`.
pub(super) fn title(id: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    };
    id.split('_').map(capital).collect::<Vec<String>>().join(" ")
}

/// An item's name or a line of its lore, as Keyfall's markup.
pub(super) fn of(text: &Styled) -> String {
    let mut markup = String::new();
    for run in text.runs() {
        if !markup.is_empty() {
            markup += "&r";
        }
        if let Some(Rgb(red, green, blue)) = run.color {
            markup += &format!("&#{red:02x}{green:02x}{blue:02x}");
        }
        markup.extend(
            ["&l", "&o", "&n", "&m"].into_iter().zip(run.decorations).filter(|it| it.1).map(|it| it.0),
        );
        markup += &run.text.replace('<', "\\<");
    }
    markup
}
