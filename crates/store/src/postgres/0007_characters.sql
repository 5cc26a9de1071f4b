-- SQLite's migration of the same number says what the columns mean.

CREATE TABLE characters (
    uuid     TEXT COLLATE "C" NOT NULL REFERENCES accounts,
    crate_id TEXT COLLATE "C" NOT NULL,
    version  BIGINT NOT NULL CHECK (version > 0),
    sheet    TEXT COLLATE "C" NOT NULL,
    worn     TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (uuid, crate_id)
);
