//! Whatever is paid only once still has the row that keeps it from being paid again.

use super::Check;

/// Every ref that the ledger cites is remembered, paid in one request, and marked if it has been revoked.
pub(super) const REFS: Check = Check {
    query: "
        SELECT holder, reference, CASE WHEN refs.id IS NULL THEN 0 ELSE 1 END, payments
        FROM (
            SELECT MIN(COALESCE(target, source)) AS holder, reference,
                   COUNT(DISTINCT CASE WHEN reason IN ('give', 'vote') OR plugin IS NOT NULL THEN request_id END) AS payments,
                   COUNT(CASE reason WHEN 'revoke' THEN 1 END) AS revokes
            FROM ledger WHERE LENGTH(reference) IS NOT NULL GROUP BY reference
        ) AS cited LEFT JOIN refs ON refs.id = reference
        WHERE refs.id IS NULL OR payments > 1 OR (revokes > 0 AND revoked_at IS NULL)",
    describe: |row| {
        let reference = row.text(1)?;
        Ok(match (row.int(2)?, row.int(3)?) {
            (0, _) => {
                format!("the ref {reference} is in the ledger but not among the refs, so it could pay again")
            }
            (_, payments @ 2..) => format!("the ref {reference} was paid {payments} times"),
            _ => format!("the ref {reference} is not marked as revoked, so it could be revoked again"),
        })
    },
};

/// Start keys that were paid are remembered until a reset.
///
/// In Keyfall 0.1.0, a reset wrote no entry for a player who had nothing left. So any later reset, of anyone, is
/// taken to explain it for a player who has spent a key.
pub(super) const STARTS: Check = Check {
    query: "
        SELECT target, scope FROM ledger AS paid
        WHERE reason = 'start' AND NOT EXISTS (SELECT 1 FROM starts WHERE uuid = paid.target AND crate_id = paid.scope)
          AND NOT EXISTS (
              SELECT 1 FROM ledger AS later
              WHERE later.source = paid.target AND later.id > paid.id AND later.scope = paid.scope
                AND (later.reason = 'reset'
                     OR paid.id < (SELECT MAX(id) FROM ledger WHERE reason = 'reset')
                     OR EXISTS (SELECT 1 FROM requests WHERE requests.kind = 'reset'))
          )",
    describe: |row| Ok(format!("the start keys of {} are not marked as paid, so they could be paid again", row.text(1)?)),
};

/// Each imported balance has a mark: in `imports` from an `Import`, and in `refs` from an `ImportKeys`.
///
/// They are counted by crate, since a mark may be for a name that its account no longer has.
pub(super) const IMPORTS: Check = Check {
    query: "
        SELECT 'crate:' || scope, balances, marks
        FROM (
            SELECT scope, COUNT(DISTINCT target) AS balances,
                   (SELECT COUNT(*) FROM imports WHERE crate_id = scope)
                   + (SELECT COUNT(*) FROM refs WHERE arguments = 'import' AND refs.id LIKE '% ' || scope) AS marks
            FROM ledger WHERE reason = 'import' GROUP BY scope
        ) AS imported
        WHERE balances > marks",
    describe: |row| {
        let (balances, marks) = (row.int(1)?, row.int(2)?);
        Ok(format!("not every import is marked as done, so one could be paid again (imported: {balances}, marked: {marks})"))
    },
};
