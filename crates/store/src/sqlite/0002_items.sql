-- Items: inventories, deliveries and counted key items. Also refs, imports and what history needs.
-- The ledger gains a third form of holder: 'ground:' and a UUID, for what that player has dropped.

ALTER TABLE ledger ADD COLUMN batch TEXT;     -- For the kinds 'key-item' and 'allowance'.
ALTER TABLE ledger ADD COLUMN material TEXT;  -- For the kind 'item'.
ALTER TABLE ledger ADD COLUMN reference TEXT;

CREATE INDEX ledger_by_reference ON ledger (reference) WHERE reference IS NOT NULL;

CREATE TABLE inventories (
    uuid      TEXT NOT NULL REFERENCES accounts,
    server_id TEXT NOT NULL,
    contents  TEXT NOT NULL, -- JSON.
    PRIMARY KEY (uuid, server_id)
) STRICT;

CREATE TABLE batches (
    id         TEXT PRIMARY KEY,
    crate_id   TEXT NOT NULL,
    recipient  TEXT NOT NULL, -- The holder that it was first given to.
    issued     INTEGER NOT NULL CHECK (issued <= 1000000000),
    redeemed   INTEGER NOT NULL CHECK (redeemed >= 0),
    void       INTEGER NOT NULL CHECK (void IN (0, 1)),
    successor  TEXT REFERENCES batches, -- Where its keys were reissued.
    created_at INTEGER NOT NULL,
    CHECK (redeemed <= issued)
) STRICT, WITHOUT ROWID;

CREATE INDEX batches_by_recipient ON batches (recipient, crate_id);

-- Whatever SQL cannot apply. Kinds and states are left unchecked so that more can be added without a rebuild.
CREATE TABLE deliveries (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    at        INTEGER NOT NULL,
    holder    TEXT NOT NULL,
    kind      TEXT NOT NULL,    -- 'item'.
    state     TEXT NOT NULL,    -- 'waiting' or 'ground'.
    server_id TEXT NOT NULL,    -- Where it was queued or dropped.
    payload   TEXT NOT NULL,    -- The item, as JSON.
    digest    INTEGER NOT NULL, -- A hash of the payload, to find equal items by.
    amount    INTEGER NOT NULL CHECK (amount > 0)
) STRICT;

CREATE INDEX deliveries_by_holder ON deliveries (holder, state, id);
CREATE INDEX deliveries_by_item ON deliveries (digest, state, holder, id);
CREATE INDEX deliveries_on_the_ground ON deliveries (server_id, id) WHERE state = 'ground';

-- Kept for ever, unlike requests.
CREATE TABLE refs (
    id         TEXT PRIMARY KEY,
    at         INTEGER NOT NULL,
    arguments  TEXT NOT NULL,
    crate_id   TEXT, -- NULL unless it was a give, which is all that can be revoked.
    revoked_at INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE imports (
    uuid     TEXT NOT NULL REFERENCES accounts,
    crate_id TEXT NOT NULL,
    PRIMARY KEY (uuid, crate_id)
) STRICT, WITHOUT ROWID;

-- When a try with a bad key was last written to the ledger.
CREATE TABLE bad_keys (
    uuid   TEXT NOT NULL,
    reason TEXT NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (uuid, reason)
) STRICT, WITHOUT ROWID;

-- Ledger entries made under a name, and the account that then logged in with it.
CREATE TABLE inherited (
    entry INTEGER PRIMARY KEY,
    uuid  TEXT NOT NULL
) STRICT;

CREATE INDEX inherited_by_account ON inherited (uuid, entry);

INSERT INTO inherited (entry, uuid)
SELECT id, heir FROM (
    SELECT held.id, COALESCE(
        (SELECT claim.target FROM ledger AS claim
         WHERE claim.source = held.name AND claim.reason = 'claim' AND claim.target IS NOT NULL
           AND claim.id >= held.id
         ORDER BY claim.id LIMIT 1),
        (SELECT uuid FROM accounts WHERE owned_name = substr(held.name, 6))
    ) AS heir
    FROM (SELECT id, COALESCE(source, target) AS name FROM ledger) AS held
    WHERE held.name LIKE 'name:%'
)
WHERE heir IS NOT NULL;
