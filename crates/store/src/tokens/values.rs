//! A token's secret, digest, name and scopes. No error here repeats its text, which may be a token in the wrong place.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// Lets a person, or a scanner for leaked secrets, tell what it is.
const PREFIX: &str = "keyfall_";
const SECRET_BYTES: usize = 32;
const NAME_CHARS_MAX: usize = 32;

/// A new token. It has neither `Debug` nor `Display`, so that it cannot slip into a log line.
pub struct Secret(String);

impl Secret {
    /// 256 bits from a cryptographic generator.
    pub fn random() -> Self {
        Self(format!("{PREFIX}{}", hex(&rand::random::<[u8; SECRET_BYTES]>())))
    }

    /// The token itself, to show to its owner once.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// What is stored in its place.
    pub fn digest(&self) -> Digest {
        Digest::of(&self.0)
    }
}

/// The SHA-256 of a token. A token is too long to guess, so a slow or salted hash would add nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(pub(super) String);

impl Digest {
    /// The digest of whatever a client has sent as its token.
    pub fn of(token: &str) -> Self {
        Self(hex(&Sha256::digest(token)))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What an owner calls a token: 1 to 32 letters, digits, `-` or `_`. Parsing lower-cases it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenName(String);

impl TokenName {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for TokenName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        if !(1..=NAME_CHARS_MAX).contains(&text.len()) || !text.chars().all(is_allowed) {
            return Err("a token's name is 1 to 32 letters, digits, - or _");
        }
        Ok(Self(text.to_ascii_lowercase()))
    }
}

impl fmt::Display for TokenName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// One thing that a token may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scope {
    /// Read players, their history, crates and odds.
    Read,
    /// Give keys and money.
    Give,
    /// Take keys and money.
    Take,
    /// Everything.
    Admin,
}

impl Scope {
    /// Every scope.
    pub const ALL: [Self; 4] = [Self::Read, Self::Give, Self::Take, Self::Admin];

    /// The word that is typed and stored.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Give => "give",
            Self::Take => "take",
            Self::Admin => "admin",
        }
    }
}

/// One or more scopes. They parse from words between commas or spaces, and display with spaces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scopes(BTreeSet<Scope>);

impl Scopes {
    /// Whether they include this scope, or `admin`.
    pub fn allow(&self, scope: Scope) -> bool {
        self.0.contains(&scope) || self.0.contains(&Scope::Admin)
    }
}

impl FromStr for Scopes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let find =
            |word: &str| Scope::ALL.into_iter().find(|scope| scope.as_str().eq_ignore_ascii_case(word));
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        match words.map(find).collect::<Option<BTreeSet<_>>>() {
            Some(scopes) if !scopes.is_empty() => Ok(Self(scopes)),
            _ => Err("the scopes are read, give, take and admin"),
        }
    }
}

impl fmt::Display for Scopes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(|scope| scope.as_str()).collect::<Vec<_>>().join(" "))
    }
}
