-- Times are milliseconds since 1970. A holder is an account's UUID, or 'name:' and a lower-case name for
-- what waits for that name to log in. The ledger also has 'ground:' and 'worn:' and a UUID, for what that player
-- has dropped or wears. Other programs read this file: keep to what SQLite 3.37 understands.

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

CREATE INDEX accounts_without_a_name ON accounts (owned_name, LOWER(name)) WHERE owned_name IS NULL;

-- Who has had a crate's start keys, even if those were none.
CREATE TABLE starts (
    uuid     TEXT NOT NULL REFERENCES accounts,
    crate_id TEXT NOT NULL,
    PRIMARY KEY (uuid, crate_id)
) STRICT, WITHOUT ROWID;

-- For the kind 'key', the scope is the crate. For 'money', it is the currency, and the amount is in hundredths.
-- A balance of zero has no row.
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
    kind       TEXT NOT NULL,
    scope      TEXT NOT NULL,
    reward     TEXT,          -- What was unlocked, or the duplicate that a refund is for.
    tier       TEXT,          -- The tier that a prize was drawn from.
    source     TEXT,
    target     TEXT,
    amount     INTEGER NOT NULL CHECK (amount >= 0),
    batch      TEXT,          -- For the kinds 'key-item' and 'allowance'.
    material   TEXT,          -- For the kind 'item'. For 'counted', a crate and a reward, as in 'charms:swift-ring'.
    reference  TEXT,
    subject    TEXT,          -- For the kind 'grant': 'group ' or 'node ', and its name.
    detail     TEXT,          -- A vote's site, a ban's reason, a cancelled command, or a chest or mine.
    CHECK (source IS NOT NULL OR target IS NOT NULL)
) STRICT;

CREATE INDEX ledger_by_source ON ledger (source) WHERE source IS NOT NULL;
CREATE INDEX ledger_by_target ON ledger (target) WHERE target IS NOT NULL;
CREATE INDEX ledger_by_reference ON ledger (reference) WHERE reference IS NOT NULL;

-- What each recent request answered, so that a repeat can answer the same.
CREATE TABLE requests (
    id        TEXT NOT NULL PRIMARY KEY,
    at        INTEGER NOT NULL,
    server_id TEXT NOT NULL,
    kind      TEXT NOT NULL,
    receipt   TEXT NOT NULL
) STRICT;

CREATE INDEX requests_by_age ON requests (at);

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
-- An item is 'waiting' or on the 'ground'. A hub's own command is 'queued', 'started', 'failed' or 'interrupted'.
-- One for another server waits as 'outgoing', or as 'unreachable' if its target could not be reached, which makes
-- the rest of that target's commands wait behind it.
CREATE TABLE deliveries (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    at         INTEGER NOT NULL,
    holder     TEXT NOT NULL,
    kind       TEXT NOT NULL,    -- 'item' or 'command'.
    state      TEXT NOT NULL,
    server_id  TEXT NOT NULL,    -- Where it was queued or dropped, or else started.
    payload    TEXT NOT NULL,    -- The item, as JSON, or the command.
    digest     INTEGER NOT NULL, -- A hash of the payload, to find equal items by.
    amount     INTEGER NOT NULL CHECK (amount > 0),
    failure    TEXT,
    target     TEXT,             -- Its name in server.yml; NULL for a hub's own command.
    message_id TEXT,             -- The same in every attempt, and unique across databases.
    attempts   INTEGER,
    due_at     INTEGER           -- The next attempt, or when the one under way is given up.
) STRICT;

CREATE INDEX deliveries_by_holder ON deliveries (holder, state, id);
CREATE INDEX deliveries_by_item ON deliveries (digest, state, holder, id);
CREATE INDEX deliveries_on_the_ground ON deliveries (server_id, id) WHERE state = 'ground';
CREATE INDEX deliveries_started ON deliveries (server_id) WHERE state = 'started';
CREATE INDEX deliveries_by_target ON deliveries (target, state, due_at, id) WHERE target IS NOT NULL;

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

-- Cosmetic choices.
CREATE TABLE choices (
    uuid     TEXT NOT NULL REFERENCES accounts,
    crate_id TEXT NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (uuid, crate_id, name)
) STRICT, WITHOUT ROWID;

-- One row for each time that a player looted a chest.
CREATE TABLE lootings (
    request_id TEXT PRIMARY KEY,
    uuid       TEXT NOT NULL REFERENCES accounts,
    chest      TEXT NOT NULL,
    ordinal    INTEGER NOT NULL, -- Counts this player's lootings of this chest from 1.
    at         INTEGER NOT NULL,
    cooldown   INTEGER,          -- What had to have passed since the one before; NULL if there could be none.
    prizes     INTEGER NOT NULL, -- How many ledger entries paid it.
    forgiven   INTEGER NOT NULL CHECK (forgiven IN (0, 1)), -- An admin has ended the wait that it began.
    UNIQUE (uuid, chest, ordinal)
) STRICT, WITHOUT ROWID;

-- What pity, milestones, cooldowns and win limits count.
CREATE TABLE tallies (
    holder   TEXT NOT NULL, -- An account, or 'crate:<id>' for the wins of all players together.
    crate_id TEXT NOT NULL,
    name     TEXT NOT NULL, -- 'openings', 'misses', 'opened-at' or 'won:<reward>'.
    amount   INTEGER NOT NULL CHECK (amount >= 0),
    PRIMARY KEY (holder, crate_id, name)
) STRICT, WITHOUT ROWID;

-- Characters, and the items that they wear.
CREATE TABLE characters (
    uuid     TEXT NOT NULL REFERENCES accounts,
    crate_id TEXT NOT NULL,
    version  INTEGER NOT NULL CHECK (version > 0), -- Counts the changes.
    sheet    TEXT NOT NULL,                        -- Whatever the plugin keeps, rolls included.
    worn     TEXT NOT NULL,                        -- A JSON list of items.
    PRIMARY KEY (uuid, crate_id)
) STRICT;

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
