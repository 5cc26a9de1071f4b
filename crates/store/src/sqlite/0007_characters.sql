-- Characters, and the items that they wear. The ledger gains the kind 'counted', for items that the audit follows
-- one by one; their `material` is a crate and a reward, as in 'charms:swift-ring'. It also gains a form of holder:
-- 'worn:' and a UUID, for what that player wears.

CREATE TABLE characters (
    uuid     TEXT NOT NULL REFERENCES accounts,
    crate_id TEXT NOT NULL,
    version  INTEGER NOT NULL CHECK (version > 0), -- Counts the changes.
    sheet    TEXT NOT NULL,                        -- Whatever the plugin keeps, rolls included.
    worn     TEXT NOT NULL,                        -- A JSON list of items.
    PRIMARY KEY (uuid, crate_id)
) STRICT;
