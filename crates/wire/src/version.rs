//! The versions of the game that can join.

use std::fmt;
use std::ops::{Index, IndexMut};

/// One protocol, named after its first release. Later ones compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "each is named after its release")]
pub enum Version {
    V1_20_1,
    V1_21_11,
    V26_1,
    V26_2,
    V26_3,
}

impl Version {
    /// From the oldest to the newest.
    pub const ALL: [Self; 5] = [Self::V1_20_1, Self::V1_21_11, Self::V26_1, Self::V26_2, Self::V26_3];
    /// The last of [`ALL`](Self::ALL).
    pub const NEWEST: Self = Self::ALL[Self::ALL.len() - 1];
    /// The releases that can join, as a player reads them.
    pub const SUPPORTED: &str = "1.20.1, 1.21.11 and 26.1 to 26.3";

    /// Its protocol number, its releases and its generated tables.
    fn row(self) -> (i32, &'static [&'static str], &'static [u8]) {
        match self {
            Self::V1_20_1 => (763, &["1.20.1", "1.20"], include_bytes!("../data/763.json.gz")),
            Self::V1_21_11 => (774, &["1.21.11"], include_bytes!("../data/774.json.gz")),
            Self::V26_1 => (775, &["26.1.2", "26.1.1", "26.1"], include_bytes!("../data/775.json.gz")),
            Self::V26_2 => (776, &["26.2"], include_bytes!("../data/776.json.gz")),
            Self::V26_3 => (777, &["26.3"], include_bytes!("../data/777.json.gz")),
        }
    }

    /// The version that a handshake asks for, if it can join.
    pub fn of_protocol(protocol: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|version| version.protocol() == protocol)
    }

    /// The number in its handshake.
    pub fn protocol(self) -> i32 {
        self.row().0
    }

    /// The releases that speak it, newest first.
    pub fn releases(self) -> &'static [&'static str] {
        self.row().1
    }

    pub(crate) fn packed_tables(self) -> &'static [u8] {
        self.row().2
    }

    /// Whether it is newer than Valence. Such a client is configured after its login, reads text as NBT and
    /// items as components, reports its keys, and glides between two positions of a display.
    pub fn is_modern(self) -> bool {
        self > Self::V1_20_1
    }
}

/// Its first release, like `26.1`, except that 1.20 is known by its last.
impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = if self.is_modern() { self.releases().last() } else { self.releases().first() };
        f.write_str(name.unwrap_or(&""))
    }
}

/// One value for each version.
#[derive(Clone, Debug, Default)]
pub struct PerVersion<T>(pub(crate) [T; Version::ALL.len()]);

impl<T> Index<Version> for PerVersion<T> {
    type Output = T;

    fn index(&self, version: Version) -> &T {
        &self.0[version as usize]
    }
}

impl<T> IndexMut<Version> for PerVersion<T> {
    fn index_mut(&mut self, version: Version) -> &mut T {
        &mut self.0[version as usize]
    }
}
