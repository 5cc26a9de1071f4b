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

-- Chests and mines become transactions of the plugin 'loot'. A looting's own count of its entries is carried over,
-- so that the audit still finds what it would have found.

UPDATE ledger SET plugin = 'loot' WHERE reason IN ('chest', 'mine', 'reset-chest');

INSERT INTO transactions (request_id, uuid, plugin, entries, cooldown)
SELECT request_id, uuid, 'loot', prizes, chest FROM lootings;

INSERT INTO transactions (request_id, uuid, plugin, entries)
SELECT request_id, MIN(target), 'loot', COUNT(*) FROM ledger
WHERE reason IN ('mine', 'reset-chest') AND target IN (SELECT uuid FROM accounts) GROUP BY request_id;

INSERT INTO cooldowns (request_id, uuid, plugin, name, ordinal, at, length, ended)
SELECT request_id, uuid, 'loot', chest, ordinal, at, cooldown, forgiven FROM lootings;

DROP TABLE lootings;

-- A character becomes the record 'character' of the plugin that its crate names, and what it wears is stowed there.

INSERT INTO records (holder, plugin, name, version, value, items)
SELECT uuid, crate_id, 'character', version, sheet, worn FROM characters;

INSERT INTO transactions (request_id, uuid, plugin, entries)
SELECT request_id, MIN(CASE reason WHEN 'wear' THEN source ELSE target END), 'charms', COUNT(*) FROM ledger
WHERE reason IN ('wear', 'take-off') GROUP BY request_id;

UPDATE ledger SET plugin = 'charms', source = REPLACE(source, 'worn:', 'stowed:'), target = REPLACE(target, 'worn:', 'stowed:')
WHERE reason IN ('wear', 'take-off');

DROP TABLE characters;

-- Only the spool sends a request again, so only its requests keep their outcomes.

UPDATE requests SET receipt = '' WHERE kind <> 'command';
