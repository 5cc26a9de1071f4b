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
