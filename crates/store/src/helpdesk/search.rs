//! Finding players by the beginning of a name or of a UUID.

use keyfall_core::PlayerName;
use uuid::Uuid;

use super::is_known;
use crate::Reader;
use crate::account::owner_of;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Row, Sql, params};

/// Fewer digits than a UUID's first group would match strangers to many a name.
const UUID_CHARS_MIN: usize = 8;

const BY_NAME: &str = "
    SELECT * FROM (SELECT name, uuid, last_login_at FROM accounts WHERE owned_name >= ?1 AND owned_name < ?2
                   ORDER BY owned_name LIMIT ?3) AS owners
    UNION ALL
    SELECT * FROM (SELECT name, uuid, last_login_at FROM accounts
                   WHERE owned_name IS NULL AND LOWER(name) >= ?1 AND LOWER(name) < ?2
                   ORDER BY LOWER(name) LIMIT ?3) AS former";
const BY_UUID: &str =
    "SELECT name, uuid, last_login_at FROM accounts WHERE uuid >= ?1 AND uuid < ?2 ORDER BY uuid LIMIT ?3";
const HELD: &str = "
    SELECT * FROM (SELECT DISTINCT holder FROM balances WHERE holder >= ?1 AND holder < ?2 ORDER BY 1 LIMIT ?3) AS b
    UNION SELECT * FROM (SELECT DISTINCT holder FROM unlocks WHERE holder >= ?1 AND holder < ?2 ORDER BY 1 LIMIT ?3) AS u
    UNION SELECT * FROM (SELECT DISTINCT holder FROM grants WHERE holder >= ?1 AND holder < ?2 ORDER BY 1 LIMIT ?3) AS g
    UNION SELECT * FROM (SELECT DISTINCT holder FROM deliveries WHERE holder >= ?1 AND holder < ?2 ORDER BY 1 LIMIT ?3) AS d
    ORDER BY 1 LIMIT ?3";

/// An account, or a name that gifts were held for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The name at the latest login. One that gifts were held for is in lower case.
    pub name: String,
    /// `None` for a name that no account has.
    pub uuid: Option<Uuid>,
    /// When they last logged in, if they ever did.
    pub last_login_ms: Option<i64>,
}

impl Found {
    fn account(row: &Row<'_>) -> Result<Self> {
        let last_login_ms = Some(row.int(2)?).filter(|at| *at != 0);
        Ok(Self { name: row.parse(0)?, uuid: Some(row.parse(1)?), last_login_ms })
    }
}

impl Reader {
    /// The first `count` players, by name, whose name or UUID begins with `text` in any case. A Bedrock player is also
    /// found without the usual dot.
    pub fn find_players(&self, text: &str, count: u32) -> Result<Vec<Found>> {
        let text = Uuid::parse_str(text).map_or_else(|_| text.to_ascii_lowercase(), |uuid| uuid.to_string());
        let mut found = self.sql.snapshot(|sql| {
            let mut found = Vec::new();
            for name in [text.clone(), format!(".{text}")] {
                if name.parse::<PlayerName>().is_ok() {
                    found.extend(beginning_with(sql, BY_NAME, &name, count, Found::account)?);
                    found.extend(held_names(sql, &name, count)?);
                }
            }
            if text.len() >= UUID_CHARS_MIN {
                found.extend(beginning_with(sql, BY_UUID, &text, count, Found::account)?);
            }
            Ok(found)
        })?;
        found.sort_by_cached_key(|it| {
            (it.name.trim_start_matches('.').to_ascii_lowercase(), it.name.len(), it.uuid)
        });
        found.dedup();
        found.truncate(count as usize);
        Ok(found)
    }
}

/// The whole name counts even if its gifts have been taken back since, for its history says so.
fn held_names(sql: &dyn Sql, beginning: &str, count: u32) -> Result<Vec<Found>> {
    let whole = Holder::name(beginning);
    let mut holders = beginning_with(sql, HELD, whole.as_str(), count, |row| row.holder(0))?;
    if is_known(sql, &whole)? {
        holders.push(whole);
    }
    let mut found = Vec::new();
    for holder in holders {
        if owner_of(sql, holder.bare())?.is_none() {
            found.push(Found { name: holder.bare().to_owned(), uuid: None, last_login_ms: None });
        }
    }
    Ok(found)
}

fn beginning_with<T>(
    sql: &dyn Sql,
    query: &'static str,
    beginning: &str,
    count: u32,
    read: impl Fn(&Row<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    // It follows every character of a name or a UUID.
    let end = format!("{beginning}\u{7f}");
    sql.all(query, params![beginning, end.as_str(), count], read)
}
