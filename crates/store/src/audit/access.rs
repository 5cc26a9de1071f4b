//! Groups, nodes, bans and the whitelist are what the ledger says.
//!
//! An entry that was made for a name counts for the account that has inherited it.

use super::Check;
use crate::error::Result;
use crate::sql::{Row, Sql, params};
use crate::time::DAY;

/// Keyfall 0.1.0 deleted grants and bans this long after they had ended.
const WAS_KEPT_MILLIS: i64 = 30 * DAY;

/// Every group and node was added by the ledger, for that holder or a name, and for no less time than it has.
pub(super) const GRANTS: Check = Check {
    query: "
        SELECT holder, subject FROM grants
        WHERE NOT EXISTS (
            SELECT 1 FROM ledger
            WHERE id = entry AND ledger.subject = grants.subject AND (target = holder OR target LIKE 'name:%')
              AND (amount = 0 OR ends_at - starts_at <= amount)
        )",
    describe: |row| Ok(format!("has the {}, which the ledger does not explain", row.text(1)?)),
};

/// Every group and node that the ledger added is still there, unless it was taken away. `?1` is [`kept_since`].
pub(super) const LOST_GRANTS: Check = Check {
    query: "
        SELECT COALESCE(heir, target), subject
        FROM (
            SELECT id, target, subject, reference, (SELECT uuid FROM inherited WHERE entry = id) AS heir
            FROM ledger
            WHERE kind = 'grant' AND LENGTH(target) IS NOT NULL AND (amount = 0 OR at + amount > ?1)
              AND NOT EXISTS (SELECT 1 FROM grants WHERE entry = id)
        ) AS gone
        WHERE NOT EXISTS (
            SELECT 1 FROM ledger AS later
            WHERE later.source IN (gone.target, gone.heir) AND later.id > gone.id AND later.subject = gone.subject
              AND (later.reason <> 'revoke' OR later.reference = gone.reference)
        )",
    describe: |row| Ok(format!("lacks the {}, which the ledger granted", row.text(1)?)),
};

/// Whoever the ledger last banned or whitelisted is on that list, and nobody is on one without an entry.
///
/// The ledger does not say how long a ban was for, so one from before `?1`, which is [`kept_since`], may be gone.
/// And when a ban moves from a name to the UUID that tried it, the server books it anew.
pub(super) const LISTS: Check = Check {
    query: "
        WITH entries AS (
            SELECT id, at, actor, target, COALESCE((SELECT uuid FROM inherited WHERE entry = id), target) AS holder,
                   CASE WHEN reason IN ('ban', 'pardon') THEN 'ban list' ELSE 'whitelist' END AS list,
                   CASE WHEN reason IN ('ban', 'whitelist') THEN 1 ELSE 0 END AS adds
            FROM ledger WHERE reason IN ('ban', 'pardon', 'whitelist', 'unwhitelist')
        ), marks (holder, list, listed, added, owed, removed) AS (
            SELECT holder, 'ban list', 1, 0, 0, 0 FROM bans
            UNION ALL SELECT holder, 'whitelist', 1, 0, 0, 0 FROM whitelist
            UNION ALL
            SELECT holder, list, 0, adds,
                   CASE WHEN list = 'ban list' AND at <= ?1 THEN 0
                        WHEN list = 'ban list' AND target LIKE 'name:%'
                             AND id < (SELECT MAX(id) FROM entries WHERE actor = 'server') THEN 0
                        ELSE adds * id END,
                   (1 - adds) * id
            FROM entries
        )
        SELECT holder, list, CAST(MAX(listed) AS BIGINT) FROM marks GROUP BY holder, list
        HAVING MAX(listed) > MAX(added) OR (MAX(listed) = 0 AND MAX(owed) > MAX(removed))",
    describe: |row| {
        Ok(match (row.text(1)?, row.int(2)?) {
            (list, 0) => format!("is missing from the {list}, though the ledger put them on it"),
            (list, _) => format!("is on the {list}, which the ledger does not explain"),
        })
    },
};

/// Every grant and ban that ended after this time still has its row.
pub(super) fn kept_since(sql: &dyn Sql) -> Result<i64> {
    let noted = sql.one("SELECT value FROM settings WHERE name = 'kept-since'", &[], |row| row.parse(0))?;
    if let Some(since) = noted {
        return Ok(since);
    }
    // Only the older Keyfall has written to it, and each of its commits is no later than its newest request.
    let last_commit = sql.one("SELECT MAX(at) FROM requests", &[], |row| row.optional(0, Row::int))?;
    Ok(last_commit.flatten().map_or(0, |at| at - WAS_KEPT_MILLIS))
}

/// Fixes [`kept_since`], the first time that this Keyfall opens the database.
pub(crate) fn note_kept_since(sql: &dyn Sql) -> Result<()> {
    let note = "INSERT INTO settings (name, value) VALUES ('kept-since', ?1) ON CONFLICT DO NOTHING";
    sql.execute(note, params![kept_since(sql)?.to_string().as_str()]).map(drop)
}
