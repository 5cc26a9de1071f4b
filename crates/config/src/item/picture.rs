//! An item's finished look.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use serde_json::json;

use crate::spelling::quoted;
use crate::{Names, Rgb, Styled};

const TEXTURE_SERVER: &str = "http://textures.minecraft.net/texture/";
const PLAYER_NAME_MAX: usize = 16;

/// How an item looks, with nothing left to resolve. Ids have no namespace.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Picture {
    /// The item's id, or `air` for nothing.
    pub material: String,
    /// The size of the stack, from 1 to 64.
    pub amount: u8,
    /// The name, or `None` for the game's own.
    pub name: Option<Styled>,
    /// The lines below the name.
    pub lore: Vec<Styled>,
    /// Whether it shimmers as if enchanted.
    pub glow: bool,
    /// The game's `HideFlags` bits.
    pub hide_flags: i32,
    /// Whether it is marked as unbreakable.
    pub unbreakable: bool,
    /// The number by which a resource pack picks a model.
    pub custom_model_data: Option<i32>,
    /// Ids and levels.
    pub enchantments: Vec<(String, i16)>,
    /// An armour trim's pattern and material.
    pub trim: Option<(String, String)>,
    /// A potion's id.
    pub potion: Option<String>,
    /// A potion's colour.
    pub potion_color: Option<Rgb>,
    /// The colour of dyed leather.
    pub dye: Option<Rgb>,
    /// The skin of a player head.
    pub head: Option<Head>,
    /// Any further components, written like `[rarity=epic]`; empty for none.
    pub components: String,
    /// The stored data of a real item, over which the rest is drawn; empty for none.
    #[doc(hidden)]
    pub data: Vec<u8>,
}

/// The skin of a player head.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    /// A `textures` property, in Base64.
    Texture(String),
    /// The name of a player.
    Player(String),
}

/// Air.
impl Default for Picture {
    fn default() -> Self {
        Self {
            material: "air".to_owned(),
            amount: 1,
            name: None,
            lore: Vec::new(),
            glow: false,
            hide_flags: 0,
            unbreakable: false,
            custom_model_data: None,
            enchantments: Vec::new(),
            trim: None,
            potion: None,
            potion_color: None,
            dye: None,
            head: None,
            components: String::new(),
            data: Vec::new(),
        }
    }
}

impl Picture {
    /// An item from a material, which components may follow, or from a head such as `playerhead-Alex`. An unknown
    /// one is a barrier.
    pub fn of(material: &str, names: &Names) -> Self {
        let (material, head, components) = match Base::parse(material, names) {
            Ok(Base::Item { id, components }) => (id, None, components),
            Ok(Base::Head(head)) => ("player_head", Some(head), ""),
            Err(Unknown::Head) => ("player_head", None, ""),
            Err(Unknown::Item | Unknown::Serialized | Unknown::Components(_)) => ("barrier", None, ""),
        };
        Self { material: material.to_owned(), head, components: components.to_owned(), ..Self::default() }
    }
}

/// What a `material` key names.
pub(super) enum Base<'a> {
    Item { id: &'a str, components: &'a str },
    Head(Head),
}

pub(super) enum Unknown {
    Item,
    Head,
    Serialized,
    Components(String),
}

impl<'a> Base<'a> {
    pub(super) fn parse(text: &'a str, names: &'a Names) -> Result<Self, Unknown> {
        let (prefix, rest) = text.trim().split_once(['-', ':']).unwrap_or_default();
        let head = match prefix.to_ascii_lowercase().as_str() {
            "basehead" | "headbase" => texture(rest.trim()),
            "urlhead" | "headurl" => texture_at(rest.trim()),
            "playerhead" => player(rest.trim()),
            "bytes" => return Err(Unknown::Serialized),
            _ => return Self::item(text.trim(), names),
        };
        head.map(Self::Head).ok_or(Unknown::Head)
    }

    fn item(text: &'a str, names: &'a Names) -> Result<Self, Unknown> {
        let (name, components) = text.split_at(text.find('[').unwrap_or(text.len()));
        let id = names.item(name).ok_or(Unknown::Item)?;
        if !components.is_empty() {
            names.check_components(components).map_err(Unknown::Components)?;
        }
        Ok(Self::Item { id, components })
    }
}

impl Unknown {
    pub(super) fn explain(self, text: &str, names: &Names) -> String {
        match self {
            Self::Item => format!("no material {}, so a barrier is drawn{}", quoted(text), names.suggest_item(text)),
            Self::Components(cause) => format!("its components cannot be read, so a barrier is drawn: {cause}"),
            Self::Head => "this head has no readable skin; write basehead-<Base64>, urlhead-<address> or playerhead-<name>".to_owned(),
            Self::Serialized => "`bytes:` items are not supported, so a barrier is drawn; name a material".to_owned(),
        }
    }
}

fn texture(base64: &str) -> Option<Head> {
    let decoded = STANDARD_NO_PAD.decode(base64.trim_end_matches('=')).ok()?;
    decoded.trim_ascii_start().starts_with(b"{").then(|| Head::Texture(STANDARD.encode(decoded)))
}

/// Head sites also hand out the last part of the address alone.
fn texture_at(address: &str) -> Option<Head> {
    let url = match address {
        "" => return None,
        hash if hash.bytes().all(|byte| byte.is_ascii_hexdigit()) => format!("{TEXTURE_SERVER}{hash}"),
        url if url.starts_with("http") => url.to_owned(),
        _ => return None,
    };
    Some(Head::Texture(STANDARD.encode(json!({ "textures": { "SKIN": { "url": url } } }).to_string())))
}

fn player(name: &str) -> Option<Head> {
    let is_name = (1..=PLAYER_NAME_MAX).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'%');
    is_name.then(|| Head::Player(name.to_owned()))
}
