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

-- Requests that wait for a button: a moderator's Confirm, or a refused player's second try.
CREATE TABLE saved_requests (
    id        INTEGER PRIMARY KEY, -- of the interaction that made the request
    kind      TEXT NOT NULL,
    server_id INTEGER NOT NULL,
    user_id   INTEGER,             -- whom it concerns, so that their erasure removes it
    asked_at  REAL NOT NULL,
    request   TEXT NOT NULL        -- JSON
) STRICT;

-- Bets are matched at the close. Those that are not yet settled go back, and their match goes on.
INSERT INTO transfers (source, target, amount, reason, at)
SELECT pot_id, player_id, amount, 'pool_refund', (SELECT at FROM transfers ORDER BY id DESC LIMIT 1)
FROM bets JOIN contests ON contests.id = contest_id WHERE payout IS NULL;
DELETE FROM bets WHERE payout IS NULL;
UPDATE entrants SET backed = 0 WHERE contest_id IN (SELECT id FROM contests WHERE ended_at IS NULL);
ALTER TABLE bets ADD COLUMN returned INTEGER NOT NULL DEFAULT 0; -- the part that nobody matched
ALTER TABLE bets ADD COLUMN reserved INTEGER NOT NULL DEFAULT 0; -- the part that the house matched

DROP VIEW holds;
CREATE VIEW holds (player_id, contest_id, chips) AS
SELECT player_id, contest_id, held FROM entrants WHERE held > 0
UNION ALL SELECT player_id, contest_id, amount - returned FROM bets WHERE payout IS NULL
UNION ALL SELECT organiser_id, id, prize FROM contests
    WHERE ended_at IS NULL AND prize > 0 AND NOT sponsored;

-- A contest keeps the version of its format's rules that it began under.
ALTER TABLE contests ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE contests ADD COLUMN starters INTEGER NOT NULL DEFAULT 0; -- they fix the pot's shares
ALTER TABLE contests ADD COLUMN rounds INTEGER NOT NULL DEFAULT 0;   -- an arena's, so far
ALTER TABLE contests ADD COLUMN winding_up INTEGER NOT NULL DEFAULT 0; -- balances are to be reset
ALTER TABLE contests ADD COLUMN check_in TEXT;
-- What queries need to know of a format, so that none has to name one.
ALTER TABLE contests ADD COLUMN tournament INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN match_stakes INTEGER NOT NULL DEFAULT 1; -- paid match by match
UPDATE contests SET tournament = format <> 'series', match_stakes = 0
WHERE format IN ('series', 'arena', 'knockout');
UPDATE contests SET version = 2 WHERE ended_at IS NULL AND phase IN ('offered', 'betting');
UPDATE contests SET starters = (SELECT count(*) FROM entrants WHERE contest_id = id)
WHERE ended_at IS NULL AND phase = 'playing';

ALTER TABLE entrants DROP COLUMN rival;
ALTER TABLE entrants ADD COLUMN excluded INTEGER NOT NULL DEFAULT 0; -- from taking a place
ALTER TABLE entrants ADD COLUMN rivals TEXT NOT NULL DEFAULT '';     -- whom they met in an arena
UPDATE entrants SET status = 'in' WHERE status = 'away';
UPDATE entrants SET status = 'entered' WHERE contest_id IN (
    SELECT id FROM contests
    WHERE ended_at IS NULL AND phase = 'offered' AND format IN ('arena', 'knockout')
);
ALTER TABLE seats ADD COLUMN hand_seconds REAL; -- what is left, where a hand has one clock

-- A live arena deals no more, and a live knock-out waits for nobody.
UPDATE contests SET winding_up = 1
WHERE ended_at IS NULL AND phase = 'playing' AND format = 'arena';
INSERT OR REPLACE INTO deadlines SELECT 'wake', id, 0, server_id, 0, 0 FROM contests
WHERE ended_at IS NULL AND phase = 'playing' AND format IN ('arena', 'knockout');

-- What happened in a contest of several matches, in order, so that its record can be replayed.
CREATE TABLE contest_events (
    contest_id INTEGER NOT NULL REFERENCES contests (id),
    number     INTEGER NOT NULL,
    event      TEXT NOT NULL,
    subject    INTEGER NOT NULL, -- an entrant or a match, by its number in the contest, or 0
    at         REAL NOT NULL,
    PRIMARY KEY (contest_id, number)
) STRICT, WITHOUT ROWID;

-- Who can't enter an open contest, by a hash of their id.
CREATE TABLE barred_entrants (
    contest_id INTEGER NOT NULL REFERENCES contests (id),
    marker     TEXT NOT NULL,
    reason     TEXT NOT NULL,
    PRIMARY KEY (contest_id, marker)
) STRICT, WITHOUT ROWID;

-- A season waits for no tournament.
UPDATE OR REPLACE deadlines SET detail = 0 WHERE kind = 'season';
DELETE FROM outbox WHERE topic = 'season_delayed';

-- A group is a contest and its quick rematches, which share their messages.
ALTER TABLE contests RENAME COLUMN sitting_id TO group_id;
ALTER TABLE messages RENAME COLUMN sitting_id TO group_id;

-- A quick match's result takes the place of its first message, as the house game's always has.
ALTER TABLE contests ADD COLUMN started_at REAL NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN one_message INTEGER NOT NULL DEFAULT 0;
UPDATE contests SET one_message = 1 WHERE rules = 'house';

-- Only a person's first duels explain the rules.
ALTER TABLE users ADD COLUMN duels INTEGER NOT NULL DEFAULT 0;
UPDATE users SET duels = (
    SELECT coalesce(sum(count), 0) FROM players JOIN tallies ON player_id = players.id
    WHERE user_id = users.id AND tallies.name LIKE '% duel %'
);

-- A rating's number at every tenth match, as `matches:points`, with spaces between.
ALTER TABLE ratings ADD COLUMN history TEXT NOT NULL DEFAULT '';

-- Right answers in training since the mistake was last made. A duel's kinds ignore the upcard.
ALTER TABLE mistakes ADD COLUMN right_answers INTEGER NOT NULL DEFAULT 0;
INSERT INTO mistakes SELECT player_id, rules, kind / 100 * 100, sum(cost), 0
FROM mistakes WHERE rules = 'duel' GROUP BY 1, 3;
DELETE FROM mistakes WHERE rules = 'duel' AND kind % 100;

CREATE TABLE puzzles (
    user_id    INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    moves      TEXT NOT NULL, -- separated by spaces
    touched_at REAL NOT NULL,
    PRIMARY KEY (user_id, day)
) STRICT, WITHOUT ROWID;
CREATE TABLE puzzle_scores (
    server_id INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    score     INTEGER NOT NULL,
    cost      REAL NOT NULL,
    shared    INTEGER NOT NULL,
    PRIMARY KEY (server_id, day, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX puzzle_board ON puzzle_scores (server_id, day, score DESC, cost);
CREATE TABLE puzzle_totals (
    server_id     INTEGER NOT NULL,
    day           INTEGER NOT NULL,
    question      INTEGER NOT NULL,
    right_answers INTEGER NOT NULL,
    answers       INTEGER NOT NULL,
    PRIMARY KEY (server_id, day, question)
) STRICT, WITHOUT ROWID;

-- A daily exhibition, or a tournament that repeats.
CREATE TABLE plans (
    id             INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, as buttons name it
    server_id      INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    author_id      INTEGER,          -- a user
    language       TEXT NOT NULL,
    kind           TEXT NOT NULL,
    period_seconds INTEGER NOT NULL,
    last_at        REAL NOT NULL,    -- when it was last due and dealt with
    times_left     INTEGER,
    role_id        INTEGER NOT NULL, -- to ping, or 0
    terms          TEXT NOT NULL     -- JSON
) STRICT;
CREATE INDEX plans_by_server ON plans (server_id);
INSERT INTO plans
SELECT NULL, server_id, channel_id, (
    SELECT nullif(admin_id, 0) FROM admin_log
    WHERE admin_log.server_id = daily_exhibitions.server_id AND action = 'exhibition'
    ORDER BY id DESC LIMIT 1
), language, 'exhibition', 86400,
    (CAST(coalesce(due_at, 0) - starts_at AS INTEGER) / 86400 - 1) * 86400 + starts_at, NULL, 0,
    json_object('rules', rules, 'best_of', length, 'pairing', pairing, 'ais', json(ais))
FROM daily_exhibitions LEFT JOIN (SELECT subject_id, due_at FROM deadlines WHERE kind = 'exhibition')
ON subject_id = server_id;
DELETE FROM deadlines WHERE kind = 'exhibition';
INSERT INTO deadlines SELECT 'plan', id, 0, server_id, last_at + period_seconds, 0 FROM plans;
DROP TABLE daily_exhibitions;
ALTER TABLE contests ADD COLUMN plan_id INTEGER; -- the plan that opened a tournament
ALTER TABLE contests ADD COLUMN role_id INTEGER NOT NULL DEFAULT 0; -- whom its lobby pings
CREATE INDEX contests_by_plan ON contests (plan_id) WHERE plan_id IS NOT NULL;
