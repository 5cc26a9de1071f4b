-- What pity, milestones, cooldowns and win limits count.
CREATE TABLE tallies (
    holder   TEXT NOT NULL, -- An account, or 'crate:<id>' for the wins of all players together.
    crate_id TEXT NOT NULL,
    name     TEXT NOT NULL, -- 'openings', 'misses', 'opened-at' or 'won:<reward>'.
    amount   INTEGER NOT NULL CHECK (amount >= 0),
    PRIMARY KEY (holder, crate_id, name)
) STRICT, WITHOUT ROWID;
