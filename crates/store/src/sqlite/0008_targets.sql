-- Commands for other servers. They wait as 'outgoing' and not as 'queued', or as 'unreachable' if their target
-- could not be reached, which makes the rest of that target's commands wait behind them.

ALTER TABLE deliveries ADD COLUMN target TEXT;      -- Its name in server.yml; NULL for a hub's own command.
ALTER TABLE deliveries ADD COLUMN message_id TEXT;  -- The same in every attempt, and unique across databases.
ALTER TABLE deliveries ADD COLUMN attempts INTEGER;
ALTER TABLE deliveries ADD COLUMN due_at INTEGER;   -- The next attempt, or when the one under way is given up.

CREATE INDEX deliveries_by_target ON deliveries (target, state, due_at, id) WHERE target IS NOT NULL;
