//! A plugin's transaction is there whole, and came no sooner than its cooldown allows.

use super::Check;

/// Every transaction has its entries in the ledger, and every entry of a plugin has its transaction.
pub(super) const ENTRIES: Check = Check {
    query: "
        SELECT holder, plugin, request_id, CAST(SUM(written) AS BIGINT), CAST(SUM(found) AS BIGINT)
        FROM (
            SELECT uuid AS holder, plugin, request_id, entries AS written, 0 AS found FROM transactions
            UNION ALL
            SELECT CASE WHEN target LIKE 'stowed:%' THEN source ELSE COALESCE(target, source) END, plugin, request_id, 0, 1
            FROM ledger WHERE plugin IS NOT NULL
        ) AS parts
        GROUP BY holder, plugin, request_id
        HAVING SUM(written) <> SUM(found)",
    describe: |row| {
        let (plugin, request, written, found) = (row.text(1)?, row.text(2)?, row.int(3)?, row.int(4)?);
        Ok(format!("the {plugin} transaction {request} does not match its entries (written: {written}, found: {found})"))
    },
};

/// Every cooldown that a transaction started is remembered, and no other is.
pub(super) const STARTS: Check = Check {
    query: "
        SELECT uuid, plugin, name, request_id, CAST(SUM(missing) AS BIGINT)
        FROM (
            SELECT uuid, plugin, cooldown AS name, request_id, 1 AS missing FROM transactions WHERE cooldown IS NOT NULL
            UNION ALL SELECT uuid, plugin, name, request_id, -1 FROM cooldowns
        ) AS starts
        GROUP BY uuid, plugin, name, request_id
        HAVING SUM(missing) <> 0",
    describe: |row| {
        let (plugin, name, request) = (row.text(1)?, row.text(2)?, row.text(3)?);
        Ok(if row.int(4)? > 0 {
            format!("the {plugin} transaction {request} has lost its cooldown {name}, so it could be paid again")
        } else {
            format!("has the {plugin} cooldown {name}, which no transaction explains")
        })
    },
};

/// Every start but a player's first came after the cooldown, unless that had been ended, or the one before was
/// timed by a clock that ran ahead; see [`cooldown_left`](keyfall_core::cooldown_left).
pub(super) const COOLDOWNS: Check = Check {
    query: "
        SELECT later.uuid, later.plugin, later.request_id, later.name
        FROM cooldowns AS later JOIN cooldowns AS earlier
          ON earlier.uuid = later.uuid AND earlier.plugin = later.plugin AND earlier.name = later.name
         AND earlier.ordinal = later.ordinal - 1
        WHERE earlier.ended = 0
          AND (later.length IS NULL OR (
              later.length > 0 AND later.at - earlier.at < later.length AND earlier.at - later.at <= 86400000
              AND (earlier.at - later.at <= later.length OR earlier.at - later.at <= 60000)))",
    describe: |row| {
        Ok(format!(
            "the {} transaction {} came within its cooldown {}",
            row.text(1)?,
            row.text(2)?,
            row.text(3)?
        ))
    },
};
