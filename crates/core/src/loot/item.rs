//! An item as a loot line names it.

use std::fmt;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{LineError, Potion};

/// Each prefix, and the item that it stands for.
const POTION_PREFIXES: [(&str, &str); 4] = [
    ("POTION", "potion"),
    ("SPLASH", "splash_potion"),
    ("LINGERING", "lingering_potion"),
    ("TIPPED", "tipped_arrow"),
];
/// No material has these names, with which the other kinds of line begin.
const KEYWORDS: [&str; 2] = ["command", "money"];
const HEAD_PREFIXES: [&str; 5] = ["basehead", "headbase", "urlhead", "headurl", "playerhead"];

/// An item as it is written. Whether it exists is for whoever knows the game's items.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ItemSpec {
    /// `DIAMOND_SWORD`, or as in `/give`: `diamond_sword[damage=3]` or `diamond_sword{Damage:3}`.
    Material {
        /// The id, in lower case and without `minecraft:`.
        id: String,
        /// The components in brackets, or the data in braces; empty for none.
        data: String,
    },
    /// `SPLASH:HEALING`.
    Potion {
        /// The id of the bottle or arrow.
        material: &'static str,
        /// What it holds.
        potion: Potion,
    },
    /// A head such as `playerhead-Alex`, as it is written.
    Head(String),
    /// `item:relic`: one that the file defines under this id, in lower case.
    Defined(String),
    /// `bytes:<Base64>`: an item as Paper saves it.
    Bytes(Vec<u8>),
    /// Whatever else stored JSON holds, such as another plugin's item. It is kept only to be written back.
    Unreadable(String),
}

impl ItemSpec {
    /// A bottle or arrow with a potion. `None` for a material that has no prefix.
    #[doc(hidden)]
    pub fn potion(material: &str, potion: Potion) -> Option<Self> {
        let (_, material) = POTION_PREFIXES.into_iter().find(|it| it.1 == material)?;
        Some(Self::Potion { material, potion })
    }
}

impl FromStr for ItemSpec {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        let text = text.trim();
        let (name, data) = text.split_at(text.find(['{', '[']).unwrap_or(text.len()));
        let material = |id: &str| Self::Material { id: id.to_lowercase(), data: data.to_owned() };
        let start = name.split_once(['-', ':']).map_or("", |(start, _)| start);
        if HEAD_PREFIXES.iter().any(|prefix| prefix.eq_ignore_ascii_case(start)) {
            return Ok(Self::Head(text.to_owned()));
        }
        let Some((prefix, rest)) = name.split_once(':') else { return Ok(material(name)) };
        let unknown = || LineError::Prefix(prefix.to_owned());
        match prefix.to_uppercase().as_str() {
            _ if rest.is_empty() => Err(LineError::TooShort),
            "MINECRAFT" if rest.contains(':') || KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(rest)) => {
                Err(unknown())
            }
            "MINECRAFT" => Ok(material(rest)),
            _ if !data.is_empty() => Err(LineError::Data),
            "ITEM" => Ok(Self::Defined(rest.to_lowercase())),
            "BYTES" => BASE64_STANDARD.decode(rest).map(Self::Bytes).map_err(|_| LineError::Base64),
            prefix => {
                let (_, material) =
                    POTION_PREFIXES.into_iter().find(|it| it.0 == prefix).ok_or_else(unknown)?;
                let potion = Potion::named(rest.to_lowercase().trim_start_matches("minecraft:"));
                Ok(Self::Potion {
                    material,
                    potion: potion.ok_or_else(|| LineError::Potion(rest.to_owned()))?,
                })
            }
        }
    }
}

impl fmt::Display for ItemSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Material { id, data } => write!(f, "{}{data}", id.to_ascii_uppercase()),
            Self::Potion { material, potion } => {
                let prefix = POTION_PREFIXES.iter().find(|it| it.1 == *material).map_or("POTION", |it| it.0);
                write!(f, "{prefix}:{}", potion.to_string().to_uppercase())
            }
            Self::Head(text) | Self::Unreadable(text) => f.write_str(text),
            Self::Defined(id) => write!(f, "item:{id}"),
            Self::Bytes(bytes) => write!(f, "bytes:{}", BASE64_STANDARD.encode(bytes)),
        }
    }
}
