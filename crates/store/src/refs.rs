//! Refs: ids that a shop or a script puts on a give, so that it applies once however often it is sent.

use std::fmt;
use std::str::FromStr;

use keyfall_core::{CrateId, IdError};

use crate::error::Result;
use crate::sql::params;
use crate::tx::Tx;

const REF_CHARS_MAX: usize = 64;

/// The id of a purchase or a vote: 1 to 64 printable characters without spaces. Case matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ref(Box<str>);

impl Ref {
    /// The ref as it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Ref {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        if let Some(bad) = text.chars().find(|c| c.is_whitespace() || c.is_control()) {
            return Err(IdError::Forbidden(bad));
        }
        match text.chars().count() {
            0 => Err(IdError::Empty),
            1..=REF_CHARS_MAX => Ok(Self(text.into())),
            _ => Err(IdError::TooLong { max: REF_CHARS_MAX }),
        }
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What a ref was used for before.
pub(crate) enum Earlier {
    Same,
    Other,
}

/// A command that may carry a ref. Without one, it has no earlier use and nothing is remembered.
pub(crate) struct Once<'a> {
    reference: Option<&'a Ref>,
    arguments: String,
}

impl<'a> Once<'a> {
    /// `arguments` is stored and compared for ever, so its wording can never change.
    pub(crate) fn new(reference: Option<&'a Ref>, arguments: fmt::Arguments<'_>) -> Self {
        Self { reference, arguments: arguments.to_string().to_ascii_lowercase() }
    }

    pub(crate) fn earlier(&self, tx: &Tx<'_>) -> Result<Option<Earlier>> {
        let Some(reference) = self.reference else { return Ok(None) };
        lock(tx, reference)?;
        tx.sql.one("SELECT arguments FROM refs WHERE id = ?1", params![reference.as_str()], |row| {
            Ok(if row.text(0)? == self.arguments { Earlier::Same } else { Earlier::Other })
        })
    }

    /// Uses the ref up. Only a give names its crate, and only a give can be revoked.
    pub(crate) fn remember(&self, tx: &Tx<'_>, gave: Option<&CrateId>) -> Result<()> {
        if let Some(reference) = self.reference {
            tx.sql.execute(
                "INSERT INTO refs (id, at, arguments, crate_id) VALUES (?1, ?2, ?3, ?4)",
                params![reference.as_str(), tx.now, self.arguments.as_str(), gave.map(CrateId::as_str)],
            )?;
        }
        Ok(())
    }
}

pub(crate) fn lock(tx: &Tx<'_>, reference: &Ref) -> Result<()> {
    tx.sql.lock(&format!("ref:{reference}"))
}
