-- SQLite's migration of the same number says what the columns mean.

ALTER TABLE deliveries ADD COLUMN target TEXT COLLATE "C";
ALTER TABLE deliveries ADD COLUMN message_id TEXT COLLATE "C";
ALTER TABLE deliveries ADD COLUMN attempts BIGINT;
ALTER TABLE deliveries ADD COLUMN due_at BIGINT;

CREATE INDEX deliveries_by_target ON deliveries (target, state, due_at, id) WHERE target IS NOT NULL;
