-- Times are milliseconds since 1970. A holder is an account's UUID, or 'name:' and a lower-case name for
-- what waits for that name to log in. Other programs read this file: keep to what SQLite 3.37 understands.

CREATE TABLE migrations (
    version    INTEGER PRIMARY KEY,
    applied_at INTEGER NOT NULL
) STRICT;

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    id      TEXT PRIMARY KEY,
    seen_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE crates (
    id     TEXT PRIMARY KEY,
    plugin TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE accounts (
    uuid          TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    owned_name    TEXT UNIQUE, -- The name in lower case; NULL once another account has logged in with it.
    created_at    INTEGER NOT NULL,
    last_login_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Who has had a crate's start keys, even if those were none.
CREATE TABLE starts (
    uuid     TEXT NOT NULL REFERENCES accounts,
    crate_id TEXT NOT NULL,
    PRIMARY KEY (uuid, crate_id)
) STRICT, WITHOUT ROWID;

-- For the kind 'key', the scope is the crate. A balance of zero has no row.
CREATE TABLE balances (
    holder TEXT NOT NULL,
    kind   TEXT NOT NULL,
    scope  TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount >= 0 AND (kind <> 'key' OR amount <= 1000000000)),
    PRIMARY KEY (holder, kind, scope)
) STRICT, WITHOUT ROWID;

CREATE TABLE unlocks (
    holder   TEXT NOT NULL,
    crate_id TEXT NOT NULL,
    reward   TEXT NOT NULL,
    ordinal  INTEGER NOT NULL, -- The order of acquisition.
    PRIMARY KEY (holder, crate_id, reward)
) STRICT, WITHOUT ROWID;

CREATE TABLE operators (
    holder TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Each entry moves an amount of one thing from a source to a target. Without a source it was created, and
-- without a target it was spent or taken away.
CREATE TABLE ledger (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    at         INTEGER NOT NULL,
    server_id  TEXT NOT NULL,
    request_id TEXT NOT NULL,
    actor      TEXT NOT NULL, -- 'console', 'server' or a player's UUID.
    actor_name TEXT,
    reason     TEXT NOT NULL,
    kind       TEXT NOT NULL, -- 'key', 'unlock' or 'op'.
    scope      TEXT NOT NULL,
    reward     TEXT,          -- What was unlocked, or the duplicate that a refund is for.
    tier       TEXT,          -- The tier that a prize was drawn from.
    source     TEXT,
    target     TEXT,
    amount     INTEGER NOT NULL CHECK (amount >= 0),
    CHECK (source IS NOT NULL OR target IS NOT NULL)
) STRICT;

CREATE INDEX ledger_by_source ON ledger (source) WHERE source IS NOT NULL;
CREATE INDEX ledger_by_target ON ledger (target) WHERE target IS NOT NULL;

-- What each recent request answered, so that a repeat can answer the same.
CREATE TABLE requests (
    id        TEXT NOT NULL PRIMARY KEY,
    at        INTEGER NOT NULL,
    server_id TEXT NOT NULL,
    kind      TEXT NOT NULL,
    receipt   TEXT NOT NULL
) STRICT;

CREATE INDEX requests_by_age ON requests (at);

-- The order comes from a subquery because group_concat takes no ORDER BY before SQLite 3.44.
CREATE VIEW exylia_crate_players AS
SELECT
    c.plugin || ':' || a.uuid AS id,
    c.plugin AS plugin,
    a.uuid AS uuid,
    COALESCE((SELECT amount FROM balances WHERE holder = a.uuid AND kind = 'key' AND scope = c.id), 0) AS keys,
    (SELECT group_concat(reward, ',')
     FROM (SELECT reward FROM unlocks WHERE holder = a.uuid AND crate_id = c.id ORDER BY ordinal)) AS unlocked,
    a.created_at AS created_at,
    COALESCE((SELECT MAX(at) FROM ledger WHERE (source = a.uuid OR target = a.uuid) AND scope = c.id),
             a.created_at) AS updated_at
FROM accounts AS a, crates AS c;
