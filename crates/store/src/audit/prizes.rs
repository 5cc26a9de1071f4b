//! A win pays all that it drew, and a limit counts no win that did not happen.

use super::Check;

pub(super) const BUNDLES: Check = Check {
    query: "
        SELECT target, request_id, CAST(SUM(owed) AS BIGINT), CAST(SUM(paid) AS BIGINT)
        FROM (
            SELECT target, request_id, amount AS owed, 0 AS paid
            FROM ledger WHERE kind = 'note' AND reason IN ('win', 'milestone', 'purchase')
            UNION ALL
            SELECT target, request_id, 0, 1 FROM ledger WHERE reason = 'prize' AND kind <> 'unlock'
        ) AS entries
        GROUP BY target, request_id
        HAVING SUM(owed) <> SUM(paid)",
    describe: |row| {
        let (request, owed, paid) = (row.text(1)?, row.int(2)?, row.int(3)?);
        Ok(format!("the opening {request} does not match its prizes (drawn: {owed}, paid: {paid})"))
    },
};

/// A count may be below the ledger's, since it starts with its limit and again with each reset.
pub(super) const LIMITS: Check = Check {
    query: "
        WITH wins AS (
            SELECT target, scope, 'won:' || reward AS name FROM ledger
            WHERE reason = 'win' AND scope IN (SELECT crate_id FROM tallies WHERE name LIKE 'won:%')
        )
        SELECT holder, crate_id, SUBSTR(name, 5), CAST(SUM(counted) AS BIGINT), CAST(SUM(booked) AS BIGINT)
        FROM (
            SELECT holder, crate_id, name, amount AS counted, 0 AS booked FROM tallies WHERE name LIKE 'won:%'
            UNION ALL SELECT target, scope, name, 0, 1 FROM wins
            UNION ALL SELECT 'crate:' || scope, scope, name, 0, 1 FROM wins
        ) AS counts
        GROUP BY holder, crate_id, name
        HAVING SUM(counted) > SUM(booked)",
    describe: |row| {
        let (scope, reward, counted, booked) = (row.text(1)?, row.text(2)?, row.int(3)?, row.int(4)?);
        Ok(format!("the limit of {scope} {reward} counts {counted} wins, but the ledger has {booked}"))
    },
};

/// A limit that began to count still has its count, unless it has been reset since.
pub(super) const LOST_LIMITS: Check = Check {
    query: "
        SELECT holder, scope, reward
        FROM (
            SELECT SUBSTR(COALESCE(target, source), 7) AS holder, scope, reward FROM ledger
            WHERE kind = 'note' AND reason IN ('limit', 'reset') AND reward IS NOT NULL
            GROUP BY COALESCE(target, source), scope, reward
            HAVING MAX(CASE reason WHEN 'limit' THEN id END) = MAX(id)
        ) AS begun
        WHERE NOT EXISTS (
            SELECT 1 FROM tallies WHERE tallies.holder = begun.holder AND crate_id = scope AND name = 'won:' || reward
        )",
    describe: |row| {
        Ok(format!("the limit of {} {} has lost its count, so it could be won again", row.text(1)?, row.text(2)?))
    },
};

/// Every offer that was paid for still waits, or has ended once.
pub(super) const OFFERS: Check = Check {
    query: "
        SELECT holder, scope, CAST(SUM(waiting) AS BIGINT), CAST(SUM(booked) AS BIGINT)
        FROM (
            SELECT uuid AS holder, crate_id AS scope, 1 AS waiting, 0 AS booked FROM offers
            UNION ALL
            SELECT COALESCE(target, source), scope, 0, CASE reason WHEN 'offer' THEN 1 ELSE -1 END
            FROM ledger WHERE reason IN ('offer', 'choose', 'withdraw')
        ) AS entries
        GROUP BY holder, scope
        HAVING SUM(waiting) <> SUM(booked)",
    describe: |row| {
        let (scope, waiting, booked) = (row.text(1)?, row.int(2)?, row.int(3)?);
        Ok(format!("has {waiting} {scope} offers to choose from, but the ledger adds up to {booked}"))
    },
};
