-- Commands that are fetched from stores, chargebacks, offers, and the tokens of the API.
-- The ledger gains two actors, 'store' and 'token', whose `actor_name` says which.

-- One row for each command that a store has listed. Kept for ever, so that none runs twice. Until it has run, its
-- text is in `deliveries`, as the kind 'order': 'ordered', 'started', 'failed' or 'interrupted'.
CREATE TABLE orders (
    id           TEXT PRIMARY KEY, -- As in 'tebex:<server>:<command>'.
    at           INTEGER NOT NULL, -- When it was first seen.
    store        TEXT NOT NULL,
    payment      TEXT,             -- As in 'tebex:<payment>'.
    reference    TEXT NOT NULL,    -- The ref that it runs under: its own, or else its id.
    digest       INTEGER NOT NULL, -- A hash of its text.
    needs_player INTEGER NOT NULL CHECK (needs_player IN (0, 1))
) STRICT, WITHOUT ROWID;

CREATE INDEX orders_by_payment ON orders (payment) WHERE payment IS NOT NULL;
CREATE INDEX orders_by_reference ON orders (reference);

-- What has been revoked, so that a give that arrives later pays nothing.
CREATE TABLE chargebacks (
    name  TEXT NOT NULL, -- A ref, the part of refs before their '/', or a payment.
    store TEXT NOT NULL, -- Whose gives it blocks; '' for everyone's.
    at    INTEGER NOT NULL,
    PRIMARY KEY (name, store)
) STRICT, WITHOUT ROWID;

-- Which server asks each store, and when.
CREATE TABLE polls (
    store     TEXT PRIMARY KEY,
    server_id TEXT NOT NULL,
    settings  INTEGER NOT NULL, -- A hash of the address and the secret. New ones are tried at once.
    pause     INTEGER NOT NULL,
    due_at    INTEGER NOT NULL,
    polled_at INTEGER,          -- The last poll that succeeded.
    failure   TEXT              -- Why the last one did not.
) STRICT, WITHOUT ROWID;

-- An opening that has been paid, and waits for its player to choose.
CREATE TABLE offers (
    id       TEXT PRIMARY KEY, -- The request that paid for it.
    uuid     TEXT NOT NULL REFERENCES accounts,
    crate_id TEXT NOT NULL,
    rewards  TEXT NOT NULL,    -- A JSON list.
    rerolls  INTEGER NOT NULL, -- How many are left.
    version  INTEGER NOT NULL, -- Counts the changes.
    cost     TEXT NOT NULL     -- As JSON.
) STRICT, WITHOUT ROWID;

CREATE INDEX offers_by_account ON offers (uuid, crate_id);

CREATE TABLE tokens (
    name       TEXT PRIMARY KEY,
    digest     TEXT NOT NULL UNIQUE, -- The SHA-256 of the token, in hexadecimal.
    scopes     TEXT NOT NULL,        -- Separated by spaces.
    created_at INTEGER NOT NULL,
    revoked_at INTEGER
) STRICT, WITHOUT ROWID;

-- The id of an order, or for a prize its opening's request id, '/' and its place in that opening, from 0.
ALTER TABLE deliveries ADD COLUMN origin TEXT;

CREATE INDEX deliveries_by_origin ON deliveries (origin) WHERE origin IS NOT NULL;
CREATE INDEX deliveries_ordered ON deliveries (due_at, id) WHERE kind = 'order' AND state IN ('ordered', 'started');
CREATE INDEX deliveries_stuck ON deliveries (id) WHERE state IN ('failed', 'interrupted');

-- A command that its target could not take yet, most often because the player was not there, gets a state of its own.
UPDATE deliveries SET state = 'deferred' WHERE state = 'outgoing' AND failure IS NOT NULL;
