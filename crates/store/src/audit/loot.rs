//! Loot chests pay what they took a cooldown for, and no sooner than it allows.

use super::Check;

/// Every looting has its prizes in the ledger, and every prize from a chest has its looting.
pub(super) const PRIZES: Check = Check {
    query: "
        SELECT holder, chest, request_id, CAST(SUM(owed) AS BIGINT), CAST(SUM(paid) AS BIGINT)
        FROM (
            SELECT uuid AS holder, chest, request_id, prizes AS owed, 0 AS paid FROM lootings
            UNION ALL
            SELECT COALESCE(target, source), COALESCE(detail, ''), request_id, 0, 1 FROM ledger WHERE reason = 'chest'
        ) AS entries
        GROUP BY holder, chest, request_id
        HAVING SUM(owed) <> SUM(paid)",
    describe: |row| {
        let (chest, request, owed, paid) = (row.text(1)?, row.text(2)?, row.int(3)?, row.int(4)?);
        Ok(format!("the looting {request} of the chest {chest} does not match its prizes (drawn: {owed}, paid: {paid})"))
    },
};

/// Every looting but a player's first came after its cooldown, unless an admin had ended that, or the one before
/// was timed by a clock that ran ahead; see [`cooldown_left`](keyfall_core::cooldown_left).
pub(super) const COOLDOWNS: Check = Check {
    query: "
        SELECT later.uuid, later.chest, later.request_id
        FROM lootings AS later JOIN lootings AS earlier
          ON earlier.uuid = later.uuid AND earlier.chest = later.chest AND earlier.ordinal = later.ordinal - 1
        WHERE earlier.forgiven = 0
          AND (later.cooldown IS NULL OR (
              later.cooldown > 0 AND later.at - earlier.at < later.cooldown AND earlier.at - later.at <= 86400000
              AND (earlier.at - later.at <= later.cooldown OR earlier.at - later.at <= 60000)))",
    describe: |row| {
        Ok(format!("the looting {} of the chest {} came within its cooldown", row.text(2)?, row.text(1)?))
    },
};
