-- SQLite's migration of the same number says what the columns mean.

CREATE TABLE orders (
    id           TEXT COLLATE "C" PRIMARY KEY,
    at           BIGINT NOT NULL,
    store        TEXT COLLATE "C" NOT NULL,
    payment      TEXT COLLATE "C",
    reference    TEXT COLLATE "C" NOT NULL,
    digest       BIGINT NOT NULL,
    needs_player BIGINT NOT NULL CHECK (needs_player IN (0, 1))
);

CREATE INDEX orders_by_payment ON orders (payment) WHERE payment IS NOT NULL;
CREATE INDEX orders_by_reference ON orders (reference);

CREATE TABLE chargebacks (
    name  TEXT COLLATE "C" NOT NULL,
    store TEXT COLLATE "C" NOT NULL,
    at    BIGINT NOT NULL,
    PRIMARY KEY (name, store)
);

CREATE TABLE polls (
    store     TEXT COLLATE "C" PRIMARY KEY,
    server_id TEXT COLLATE "C" NOT NULL,
    settings  BIGINT NOT NULL,
    pause     BIGINT NOT NULL,
    due_at    BIGINT NOT NULL,
    polled_at BIGINT,
    failure   TEXT COLLATE "C"
);

CREATE TABLE offers (
    id       TEXT COLLATE "C" PRIMARY KEY,
    uuid     TEXT COLLATE "C" NOT NULL REFERENCES accounts,
    crate_id TEXT COLLATE "C" NOT NULL,
    rewards  TEXT COLLATE "C" NOT NULL,
    rerolls  BIGINT NOT NULL,
    version  BIGINT NOT NULL,
    cost     TEXT COLLATE "C" NOT NULL
);

CREATE INDEX offers_by_account ON offers (uuid, crate_id);

CREATE TABLE tokens (
    name       TEXT COLLATE "C" PRIMARY KEY,
    digest     TEXT COLLATE "C" NOT NULL UNIQUE,
    scopes     TEXT COLLATE "C" NOT NULL,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
);

ALTER TABLE deliveries ADD COLUMN origin TEXT COLLATE "C";

CREATE INDEX deliveries_by_origin ON deliveries (origin) WHERE origin IS NOT NULL;
CREATE INDEX deliveries_ordered ON deliveries (due_at, id) WHERE kind = 'order' AND state IN ('ordered', 'started');
CREATE INDEX deliveries_stuck ON deliveries (id) WHERE state IN ('failed', 'interrupted');

UPDATE deliveries SET state = 'deferred' WHERE state = 'outgoing' AND failure IS NOT NULL;
