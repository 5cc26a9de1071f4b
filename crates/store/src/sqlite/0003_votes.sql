-- Votes, commands, ranks, bans and the whitelist.

ALTER TABLE ledger ADD COLUMN subject TEXT; -- For the kind 'grant': 'group ' or 'node ', and its name.
ALTER TABLE ledger ADD COLUMN detail TEXT;  -- A vote's site, a ban's reason or a cancelled command.

-- Deliveries gain the kind 'command', whose payload is the command. Its states are 'queued', 'started',
-- 'failed' and 'interrupted'; once it has been started, its server is the one that started it.
ALTER TABLE deliveries ADD COLUMN failure TEXT;

CREATE INDEX deliveries_started ON deliveries (server_id) WHERE state = 'started';

CREATE INDEX accounts_without_a_name ON accounts (owned_name, LOWER(name)) WHERE owned_name IS NULL;

-- The latest vote that was paid.
CREATE TABLE votes (
    holder  TEXT NOT NULL,
    site    TEXT NOT NULL,    -- In lower case.
    at      INTEGER NOT NULL,
    ends_at INTEGER NOT NULL, -- When its window ends.
    PRIMARY KEY (holder, site)
) STRICT, WITHOUT ROWID;

CREATE INDEX votes_by_end ON votes (ends_at);

-- One row for each time that a group or node was added, so that one purchase can be taken back alone. The timed
-- rows of one subject follow each other without a gap.
CREATE TABLE grants (
    entry     INTEGER PRIMARY KEY, -- The ledger entry that added it.
    holder    TEXT NOT NULL,
    subject   TEXT NOT NULL,
    starts_at INTEGER NOT NULL,
    ends_at   INTEGER              -- NULL if it is permanent.
) STRICT;

CREATE INDEX grants_by_holder ON grants (holder, subject, ends_at);
CREATE INDEX grants_by_end ON grants (ends_at) WHERE ends_at IS NOT NULL;

CREATE TABLE bans (
    holder  TEXT PRIMARY KEY,
    at      INTEGER NOT NULL,
    actor   TEXT NOT NULL, -- A player's name, 'console' or 'server'.
    reason  TEXT NOT NULL,
    ends_at INTEGER        -- NULL if it is permanent.
) STRICT, WITHOUT ROWID;

CREATE INDEX bans_by_end ON bans (ends_at) WHERE ends_at IS NOT NULL;

-- A server enforces it if `settings` has a row named 'whitelist:' and its id.
CREATE TABLE whitelist (
    holder TEXT PRIMARY KEY,
    at     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
