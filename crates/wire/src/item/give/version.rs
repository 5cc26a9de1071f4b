//! The release that another server runs.

use std::fmt;
use std::str::FromStr;

use crate::Version;

/// A release of the game from 1.16 on, whether or not its clients can join. Later ones compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ServerVersion([u16; 3]);

/// The release `1.minor.patch`.
pub(super) const fn v1(minor: u16, patch: u16) -> ServerVersion {
    ServerVersion([1, minor, patch])
}

impl ServerVersion {
    /// It brought colours in hexadecimal, and UUIDs as arrays.
    const OLDEST: Self = v1(16, 0);
    /// Components replace the tags of an item.
    pub(super) const COMPONENTS: Self = v1(20, 5);
    /// Text is NBT instead of JSON, strings have escapes, lists may mix types, and `tooltip_display` arrives.
    pub(super) const NBT_TEXT: Self = v1(21, 5);

    /// The oldest tables that name components and cover this release.
    pub(super) fn tables(self) -> Version {
        let covers = |version: &Version| version.is_modern() && Self::last_of(*version) >= self;
        Version::ALL.into_iter().find(covers).unwrap_or(Version::NEWEST)
    }

    fn last_of(version: Version) -> Self {
        Self::read(version.releases()[0]).expect("a built-in release has a number")
    }

    fn read(written: &str) -> Option<Self> {
        let number = |part: &str| part.parse().ok().filter(|_| !part.starts_with('+'));
        match written.split('.').map(number).collect::<Option<Vec<u16>>>()?[..] {
            [major, minor] => Some(Self([major, minor, 0])),
            [major, minor, patch] => Some(Self([major, minor, patch])),
            _ => None,
        }
    }
}

/// The newest release that Keyfall knows.
impl Default for ServerVersion {
    fn default() -> Self {
        Self::last_of(Version::NEWEST)
    }
}

/// A release that is newer than Keyfall is read as the newest that it knows.
impl FromStr for ServerVersion {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let Some(version) = Self::read(written.trim()) else {
            return Err(format!("{written:?} is not a Minecraft version; write one such as 1.21.4 or 26.1"));
        };
        if version < Self::OLDEST {
            return Err(format!(
                "Minecraft {version} is too old; items can be given from {} on",
                Self::OLDEST
            ));
        }
        // Releases are named after their year since 2026. What lies between is a slip, such as 21.4 for 1.21.4.
        if version >= v1(22, 0) && version < Self([26, 1, 0]) {
            return Err(format!("there is no Minecraft {version}; 26.1 came after 1.21.11"));
        }
        Ok(version.min(Self::default()))
    }
}

impl fmt::Display for ServerVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [major, minor, 0] => write!(f, "{major}.{minor}"),
            [major, minor, patch] => write!(f, "{major}.{minor}.{patch}"),
        }
    }
}
