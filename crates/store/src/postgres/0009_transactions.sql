-- SQLite's migration of the same number says what the columns mean.

ALTER TABLE ledger ADD COLUMN plugin TEXT COLLATE "C";

CREATE TABLE transactions (
    request_id TEXT COLLATE "C" PRIMARY KEY,
    uuid       TEXT COLLATE "C" NOT NULL REFERENCES accounts,
    plugin     TEXT COLLATE "C" NOT NULL,
    entries    BIGINT NOT NULL,
    cooldown   TEXT COLLATE "C"
);

CREATE TABLE cooldowns (
    request_id TEXT COLLATE "C" PRIMARY KEY,
    uuid       TEXT COLLATE "C" NOT NULL REFERENCES accounts,
    plugin     TEXT COLLATE "C" NOT NULL,
    name       TEXT COLLATE "C" NOT NULL,
    ordinal    BIGINT NOT NULL,
    at         BIGINT NOT NULL,
    length     BIGINT,
    ended      BIGINT NOT NULL CHECK (ended IN (0, 1)),
    crate_id   TEXT COLLATE "C",
    UNIQUE (uuid, plugin, name, ordinal)
);

CREATE TABLE records (
    holder   TEXT COLLATE "C" NOT NULL,
    plugin   TEXT COLLATE "C" NOT NULL,
    name     TEXT COLLATE "C" NOT NULL,
    version  BIGINT NOT NULL CHECK (version > 0),
    value    TEXT COLLATE "C" NOT NULL,
    items    TEXT COLLATE "C" NOT NULL,
    crate_id TEXT COLLATE "C",
    PRIMARY KEY (holder, plugin, name)
);
