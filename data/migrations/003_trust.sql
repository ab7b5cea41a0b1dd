-- Format 3. Times are Unix seconds, by Discord's clock. Foreign keys are off while this runs.

-- What Discord has yet to be told. What is live is not here, since a restart draws it again anyway.
ALTER TABLE outbox RENAME TO old_outbox;
CREATE TABLE outbox (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, as Discord's nonces come from it
    server_id  INTEGER NOT NULL,
    channel_id INTEGER,          -- for a server's announcement; a contest knows its own
    topic      TEXT NOT NULL,
    subject_id INTEGER NOT NULL, -- a contest, an entry of the log, a season or a role
    user_id    INTEGER NOT NULL  -- 0 for the channel
) STRICT;
INSERT INTO outbox SELECT *, 0 FROM announcements;
INSERT INTO outbox
SELECT NULL, server_id, NULL, topic, subject_id, user_id
FROM old_outbox JOIN contests ON id = subject_id;
DROP TABLE old_outbox;
DROP TABLE announcements;
CREATE INDEX outbox_by_channel ON outbox (channel_id) WHERE channel_id IS NOT NULL;

-- Whether the clock of the seat's present decision has reached its last call.
ALTER TABLE seats ADD COLUMN last_call INTEGER NOT NULL DEFAULT 0;

-- Each person who has a hand in play gets a backstop, counted from when the bot last ran.
INSERT INTO deadlines
SELECT 'backstop', seats.match_id, seats.number, contests.server_id, at + turn_seconds + 600, at
FROM (SELECT coalesce((SELECT value FROM facts WHERE name = 'pulse'), 0) + 0.0 AS at)
CROSS JOIN contests CROSS JOIN entrants ON contest_id = contests.id
JOIN players ON players.id = player_id
JOIN seats ON seats.match_id = entrants.match_id AND entrant = entrants.number
WHERE ended_at IS NULL AND channel_id IS NOT NULL AND playing AND ai IS NULL;

-- A lobby ends as an offer does, so that it too is given back the time of an outage. Nobody
-- knows how long the bot was away before this, so only a start that has passed is put off.
UPDATE deadlines SET kind = 'close', set_at = due_at
WHERE kind = 'wake' AND (SELECT phase FROM contests WHERE id = subject_id) = 'offered';

-- The last number that a run had used before rows were erased, or a backup was restored.
CREATE TABLE number_floors (
    run  TEXT PRIMARY KEY,
    last INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
-- Erasing a server may have freed numbers that another server's season already counts as past.
INSERT INTO number_floors SELECT 'transfers', coalesce(max(season_start), 0) FROM servers;

-- Requests that wait for their author to press Confirm.
CREATE TABLE confirmations (
    id        INTEGER PRIMARY KEY, -- of the interaction that made the request
    server_id INTEGER NOT NULL,
    user_id   INTEGER,             -- whom it concerns, so that their erasure removes it
    asked_at  REAL NOT NULL,
    request   TEXT NOT NULL        -- JSON
) STRICT;
