-- SQLite's migration of the same number says what the columns mean.

CREATE TABLE odds_revisions (
    server_id TEXT COLLATE "C" NOT NULL,
    crate_id  TEXT COLLATE "C" NOT NULL,
    number    BIGINT NOT NULL,
    at        BIGINT NOT NULL,
    changes   TEXT COLLATE "C" NOT NULL,
    odds      TEXT COLLATE "C",
    PRIMARY KEY (server_id, crate_id, number)
);
