//! A whole trim, and the pieces of armor that it goes on.

use std::fmt;

use keyfall_host::inventory::looks::Piece;

/// A pattern and a material, by their ids in `trims.yml`. It is written `tide/gold`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Trim {
    pub(crate) pattern: String,
    pub(crate) material: String,
}

impl Trim {
    /// Reads the form alone. Whether the catalogue has the halves is another question.
    pub(crate) fn parse(written: &str) -> Option<Self> {
        let (pattern, material) = written.split_once('/')?;
        Some(Self { pattern: fold(pattern), material: fold(material) })
    }

    /// The ids of the two prizes that make it up.
    pub(crate) fn halves(&self) -> [String; 2] {
        [format!("pattern:{}", self.pattern), format!("material:{}", self.material)]
    }
}

impl fmt::Display for Trim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.pattern, self.material)
    }
}

/// The id of a pattern or a material as it is stored.
pub(crate) fn fold(id: &str) -> String {
    let id = id.trim().to_lowercase();
    id.strip_prefix("minecraft:").map(str::to_owned).unwrap_or(id)
}

/// What a choice is for.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Target {
    #[default]
    Set,
    One(Piece),
}

impl Target {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [Self::Set].into_iter().chain(Piece::ALL.map(Self::One))
    }

    pub(crate) fn parse(word: &str) -> Option<Self> {
        let word = if word.eq_ignore_ascii_case("all") { Self::Set.id() } else { word };
        Self::all().find(|target| target.id().eq_ignore_ascii_case(word))
    }

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Set => "set",
            Self::One(piece) => piece.name(),
        }
    }

    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(move |&piece| self == Self::Set || self == Self::One(piece))
    }

    /// The piece that stands for it in a menu.
    pub(crate) fn emblem(self) -> Piece {
        match self {
            Self::Set => Piece::Chestplate,
            Self::One(piece) => piece,
        }
    }

    /// The key of the message that names it.
    pub(crate) fn name_key(self) -> &'static str {
        match self {
            Self::Set => "menu-full-set",
            Self::One(Piece::Helmet) => "menu-helmet",
            Self::One(Piece::Chestplate) => "menu-chestplate",
            Self::One(Piece::Leggings) => "menu-leggings",
            Self::One(Piece::Boots) => "menu-boots",
        }
    }
}
