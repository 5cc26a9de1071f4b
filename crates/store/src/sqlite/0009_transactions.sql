-- What plugins keep through their transactions. The ledger gains a form of holder: 'stowed:' and a UUID, for the
-- items in that player's records.

ALTER TABLE ledger ADD COLUMN plugin TEXT; -- Whose transaction wrote it; the `reason` is then that plugin's word.

-- One row for each transaction that wrote to the ledger.
CREATE TABLE transactions (
    request_id TEXT PRIMARY KEY,
    uuid       TEXT NOT NULL REFERENCES accounts,
    plugin     TEXT NOT NULL,
    entries    INTEGER NOT NULL, -- How many ledger entries it wrote.
    cooldown   TEXT              -- The name of the cooldown that it started.
) STRICT, WITHOUT ROWID;

-- One row for each time that a cooldown was started.
CREATE TABLE cooldowns (
    request_id TEXT PRIMARY KEY,
    uuid       TEXT NOT NULL REFERENCES accounts,
    plugin     TEXT NOT NULL,
    name       TEXT NOT NULL,
    ordinal    INTEGER NOT NULL, -- Counts this player's starts of this cooldown from 1.
    at         INTEGER NOT NULL,
    length     INTEGER,          -- What had to have passed since the one before; NULL if there could be none.
    ended      INTEGER NOT NULL CHECK (ended IN (0, 1)), -- A transaction or a reset has ended it.
    crate_id   TEXT,             -- The crate whose reset ends it.
    UNIQUE (uuid, plugin, name, ordinal)
) STRICT, WITHOUT ROWID;

CREATE TABLE records (
    holder   TEXT NOT NULL,                        -- An account, or 'plugin:<id>' for what all players share.
    plugin   TEXT NOT NULL,
    name     TEXT NOT NULL,
    version  INTEGER NOT NULL CHECK (version > 0), -- Counts the changes.
    value    TEXT NOT NULL,
    items    TEXT NOT NULL,                        -- A JSON list.
    crate_id TEXT,                                 -- The crate whose reset empties the value.
    PRIMARY KEY (holder, plugin, name)
) STRICT;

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
