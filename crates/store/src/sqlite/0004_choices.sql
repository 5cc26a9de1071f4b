-- Cosmetic choices. Money needs no table: `balances` and `ledger` gain the kind 'money', whose scope is the
-- currency and whose amount is in hundredths.

CREATE TABLE choices (
    uuid     TEXT NOT NULL REFERENCES accounts,
    crate_id TEXT NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (uuid, crate_id, name)
) STRICT, WITHOUT ROWID;
