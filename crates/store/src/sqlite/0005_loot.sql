-- Loot chests. A mine needs no table: what it pays is in the ledger, whose `detail` names the chest or mine.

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
