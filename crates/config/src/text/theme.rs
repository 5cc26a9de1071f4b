//! The palette behind `{tokens}`, and the lettering.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::spelling::{fold, quoted};
use crate::{Node, Rgb};

const PALETTE: [(&str, u32); 17] = [
    ("primary", 0x8a51c4),
    ("secondary", 0xaa76de),
    ("secondary_light", 0xb48fd9),
    ("letters", 0xe7cfff),
    ("letters_black", 0xa89ab5),
    ("highlight", 0xffd700),
    ("success", 0x8fffc1),
    ("success_light", 0xa1ffc3),
    ("warning", 0xff9500),
    ("warning_light", 0xffd2a8),
    ("error", 0xa33b53),
    ("error_light", 0xd4617d),
    ("info", 0x59a4ff),
    ("info_light", 0x7db7ff),
    ("accent", 0xff6b9d),
    ("neutral", 0x6c757d),
    ("muted", 0x868e96),
];

const SMALL_CAPITALS: [char; 26] = [
    'ᴀ', 'ʙ', 'ᴄ', 'ᴅ', 'ᴇ', 'ғ', 'ɢ', 'ʜ', 'ɪ', 'ᴊ', 'ᴋ', 'ʟ', 'ᴍ', 'ɴ', 'ᴏ', 'ᴘ', 'ǫ', 'ʀ', 's', 'ᴛ', 'ᴜ',
    'ᴠ', 'ᴡ', 'x', 'ʏ', 'ᴢ',
];

/// How all texts of a server look.
#[derive(Clone, Debug)]
pub struct Theme {
    palette: Arc<BTreeMap<String, Rgb>>,
    small_caps: bool,
}

impl Default for Theme {
    fn default() -> Self {
        let palette = PALETTE.iter().map(|&(token, rgb)| (token.to_owned(), Rgb::from_u32(rgb))).collect();
        Self { palette: Arc::new(palette), small_caps: false }
    }
}

impl Theme {
    /// Reads `small-caps`, and the `colors` that change the palette or add to it.
    #[doc(hidden)]
    pub fn read(node: &Node) -> Self {
        let defaults = Self::default();
        let mut palette = BTreeMap::clone(&defaults.palette);
        for (token, value) in node.get("colors").or(node.get("colours")).entries() {
            let Some(text) = value.text() else { continue };
            match Rgb::parse(text, &defaults) {
                Some(color) => _ = palette.insert(fold(&token), color),
                None => value
                    .warn(format!("{} is not a colour, so it is skipped; write \"#rrggbb\"", quoted(text))),
            }
        }
        let small_caps = node.get("small-caps").or(node.get("small-text")).bool().unwrap_or(false);
        Self { palette: Arc::new(palette), small_caps }
    }

    pub(super) fn color(&self, token: &str) -> Option<Rgb> {
        self.palette.get(&fold(token)).copied()
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = &str> {
        self.palette.keys().map(String::as_str)
    }

    /// A letter of an owner's text as players see it.
    pub(super) fn letter(&self, letter: char) -> char {
        match letter.to_ascii_lowercase() {
            lower @ 'a'..='z' if self.small_caps => SMALL_CAPITALS[lower as usize - 'a' as usize],
            _ => letter,
        }
    }
}
