-- The history of each crate's odds. Servers on one database have files of their own, and so histories of their own.

CREATE TABLE odds_revisions (
    server_id TEXT NOT NULL,
    crate_id  TEXT NOT NULL,
    number    INTEGER NOT NULL, -- From 1.
    at        INTEGER NOT NULL,
    changes   TEXT NOT NULL,    -- As JSON: how it differs from the one before.
    odds      TEXT,             -- As JSON. Only the newest keeps them, to be compared with the next.
    PRIMARY KEY (server_id, crate_id, number)
) STRICT;
