//! A player chooses among what they have.

use keyfall_core::CrateId;
use uuid::Uuid;

use crate::error::{Result, check_text, within};
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Request, StoreError};

const CHOICES_MAX: usize = 1024;
const KEY_CHARS_MAX: usize = 128;
const VALUE_CHARS_MAX: usize = 256;

/// Changes [`Account::choices`](crate::Account::choices): all of the changes or, after an error, none.
///
/// A player has up to 1,024 keys in a crate. Choices are worth nothing, so they are not in the ledger.
#[derive(Clone, Debug)]
pub struct Choose {
    /// Who chooses.
    pub player: Uuid,
    /// In which crate.
    pub crate_id: CrateId,
    /// In order, keys of 1 to 128 characters, each with a value of up to 256 or `None` to remove it.
    pub changes: Vec<(String, Option<String>)>,
}

impl Request for Choose {
    type Outcome = ();
}

impl Apply<()> for Choose {
    const KIND: &'static str = "choose";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        // Enough to replace every key with another.
        within("choices to change", self.changes.len(), 0..=2 * CHOICES_MAX)?;
        let account = tx.account(self.player)?;
        if !account.has_account(tx.sql)? {
            return Err(StoreError::Invalid(format!("{} has no account", self.player)));
        }
        let (uuid, crate_id) = (account.as_str(), self.crate_id.as_str());
        for (key, value) in &self.changes {
            check_text("the key of a choice", key, 1..=KEY_CHARS_MAX)?;
            if let Some(value) = value {
                check_text("the value of a choice", value, 0..=VALUE_CHARS_MAX)?;
                tx.sql.execute(
                    "INSERT INTO choices (uuid, crate_id, name, value) VALUES (?1, ?2, ?3, ?4)
                     ON CONFLICT (uuid, crate_id, name) DO UPDATE SET value = ?4",
                    params![uuid, crate_id, key.as_str(), value.as_str()],
                )?;
            } else {
                let remove = "DELETE FROM choices WHERE uuid = ?1 AND crate_id = ?2 AND name = ?3";
                tx.sql.execute(remove, params![uuid, crate_id, key.as_str()])?;
            }
        }
        let query = "SELECT COUNT(*) FROM choices WHERE uuid = ?1 AND crate_id = ?2";
        let count = tx.sql.number(query, params![uuid, crate_id])?;
        within("choices in one crate", count.try_into().unwrap_or(usize::MAX), 0..=CHOICES_MAX)
    }
}
