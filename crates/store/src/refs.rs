//! Refs: ids that a shop or a script puts on a command, so that it applies once however often it is sent.

use std::fmt;
use std::str::FromStr;

use keyfall_core::{CrateId, IdError, Item, Price};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::sql::{params, to_json};
use crate::support::sealed;
use crate::tx::Tx;
use crate::{Gift, PlayerId, deliveries, time};

const REF_CHARS_MAX: usize = 64;

/// What the stored arguments of a transaction's ref begin with, which can never change.
const TRANSACTION: &str = "transaction";
const LASTING: &str = "transaction-that-lasts";

/// The id of a purchase or a vote: 1 to 64 printable characters without spaces. Case matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    pub(crate) fn new(reference: Option<&'a Ref>, arguments: &str) -> Self {
        Self { reference, arguments: arguments.to_ascii_lowercase() }
    }

    pub(crate) fn earlier(&self, tx: &Tx<'_>) -> Result<Option<Earlier>> {
        let Some(reference) = self.reference else { return Ok(None) };
        let earlier = arguments(tx, reference)?;
        Ok(earlier.map(|earlier| if earlier == self.arguments { Earlier::Same } else { Earlier::Other }))
    }

    /// Uses the ref up. A give of keys names its crate.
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

/// Locks a ref, and reads what it was used for.
pub(crate) fn arguments(tx: &Tx<'_>, reference: &Ref) -> Result<Option<String>> {
    tx.sql.lock(&format!("ref:{reference}"))?;
    let sealed = sealed(reference.as_str());
    let query = "SELECT arguments FROM refs WHERE id IN (?1, ?2)";
    tx.sql.one(query, params![reference.as_str(), sealed.as_str()], |row| row.parse(0))
}

/// What the ref of a give is compared by.
pub(crate) fn give_arguments(player: &PlayerId, gift: &Gift) -> Result<String> {
    Ok(match gift {
        Gift::Keys { crate_id, amount } => format!("give {player} {crate_id} {amount}"),
        Gift::Money(Price { amount, currency }) => format!("money-give {player} {currency} {amount}"),
        Gift::KeyItems { crate_id, count } => format!("key-items {player} {crate_id} {count}"),
        Gift::Item { item, count } => {
            format!("item {player} {count} {}", deliveries::digest(&to_json(item)?))
        }
        Gift::Unlock { crate_id, reward } => format!("unlock {player} {crate_id} {reward}"),
        Gift::Grant { what, duration } => {
            format!("grant {player} {} {}", what.checked()?, duration.map_or(0, time::millis))
        }
    })
}

/// What a revoke has to know of a transaction, and cannot read in the ledger.
pub(crate) fn transaction_arguments<'a>(
    items: impl Iterator<Item = &'a Item>,
    is_lasting: bool,
) -> Result<String> {
    let mut arguments = if is_lasting { LASTING } else { TRANSACTION }.to_owned();
    for item in items {
        arguments += &format!(" {}", deliveries::digest(&to_json(item)?));
    }
    Ok(arguments)
}

/// The digests of the items that were given under a ref with these arguments, in the order of their entries.
pub(crate) fn item_digests(arguments: &str) -> Vec<i64> {
    let mut words = arguments.split(' ');
    let digests = match words.next() {
        Some("item") => Vec::from_iter(words.next_back()),
        Some(TRANSACTION | LASTING) => words.collect(),
        _ => Vec::new(),
    };
    digests.into_iter().filter_map(|digest| digest.parse().ok()).collect()
}

/// Whether a ref with these arguments also did something that no revoke takes back.
pub(crate) fn is_lasting(arguments: &str) -> bool {
    arguments.starts_with(LASTING)
}
