-- Format 2: a contest above the match, accounts as rows, and deadlines and messages by subject.
-- Times are Unix seconds. A `day` counts UTC days from 1970. Foreign keys are off while this runs.

DROP TRIGGER transfers_move_chips;
DROP INDEX seats_by_player; -- Else the seats are read through it, out of order.
ALTER TABLE users RENAME TO old_users;
ALTER TABLE players RENAME TO old_players;
ALTER TABLE matches RENAME TO old_matches;
ALTER TABLE seats RENAME TO old_seats;
ALTER TABLE bets RENAME TO old_bets;
ALTER TABLE transfers RENAME TO old_transfers;

-- Each old match's escrow becomes a pot, numbered after the wallets.
CREATE TEMP TABLE pots AS SELECT coalesce(max(id), 0) AS first FROM old_players;

-- Settings list the games that are off, so that a new game starts on.
UPDATE servers SET settings = json_set(json_remove(settings, '$.games'), '$.games_off', (
    SELECT json_group_array(value) FROM json_each('["duel", "classic", "house"]')
    WHERE value NOT IN (SELECT value FROM json_each(settings, '$.games'))
)) WHERE json_type(settings, '$.games') IS NOT NULL;

-- Losses give allowance back only within their season.
UPDATE erased_wallets SET allowance_used = max(allowance_used, 0);

-- A person, across all servers.
CREATE TABLE users (
    id            INTEGER PRIMARY KEY,
    secret        BLOB NOT NULL,                    -- for the next contest they propose
    contest_id    INTEGER REFERENCES contests (id), -- the one contest they play in
    dm_channel_id INTEGER,
    hand_by_dm    INTEGER NOT NULL DEFAULT 1,
    reactions     INTEGER NOT NULL DEFAULT 1,
    challenges    INTEGER NOT NULL DEFAULT 1,
    pictures      INTEGER NOT NULL DEFAULT 1,
    language      TEXT NOT NULL DEFAULT 'en'        -- the last that Discord named
) STRICT;
INSERT INTO users (id, secret, contest_id, dm_channel_id, hand_by_dm, reactions, challenges)
SELECT * FROM old_users;

-- Account 0 is the house, whose side of each transfer is kept in `flows` instead of a balance.
CREATE TABLE accounts (
    id         INTEGER PRIMARY KEY,
    server_id  INTEGER,
    contest_id INTEGER,                    -- for a pot
    listed     INTEGER NOT NULL DEFAULT 0, -- a wallet that the boards show
    balance    INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0)
) STRICT;
INSERT INTO accounts (id) VALUES (0);
INSERT INTO accounts SELECT id, server_id, NULL, user_id IS NOT NULL, balance FROM old_players;
INSERT INTO accounts SELECT first + id, server_id, id, 0, escrow FROM pots, old_matches;

-- A person or an AI in one server. With neither `user_id` nor `ai`, a person who was erased.
CREATE TABLE players (
    id             INTEGER PRIMARY KEY REFERENCES accounts (id), -- also their wallet
    server_id      INTEGER NOT NULL,
    user_id        INTEGER,
    ai             TEXT,
    name           TEXT NOT NULL,
    daily_day      INTEGER NOT NULL DEFAULT 0,
    allowance_day  INTEGER NOT NULL DEFAULT 0,
    allowance_used INTEGER NOT NULL DEFAULT 0,
    net            INTEGER NOT NULL DEFAULT 0,
    wins           INTEGER NOT NULL DEFAULT 0,
    streak         INTEGER NOT NULL DEFAULT 0, -- negative for losses
    best_streak    INTEGER NOT NULL DEFAULT 0,
    worst_streak   INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO players
SELECT id, server_id, user_id, ai, name, daily_day, allowance_day, allowance_used, net, wins,
    streak, best_streak, worst_streak
FROM old_players;

-- Contests and matches share one run of numbers, and a single match has its contest's.
CREATE TABLE contests (
    id           INTEGER PRIMARY KEY,
    server_id    INTEGER NOT NULL,
    channel_id   INTEGER, -- null in the terminal
    parent_id    INTEGER, -- the channel that holds the thread
    format       TEXT NOT NULL,
    rules        TEXT NOT NULL,
    stake        INTEGER NOT NULL CHECK (stake >= 0), -- or the buy-in
    secret       BLOB NOT NULL,
    pot_id       INTEGER NOT NULL REFERENCES accounts (id),
    sitting_id   INTEGER NOT NULL, -- the contest whose messages it uses: itself, or an earlier round
    previous_id  INTEGER,
    round_number INTEGER NOT NULL DEFAULT 1,
    length       INTEGER NOT NULL DEFAULT 1, -- best of so many, or an arena's minutes
    has_pool     INTEGER NOT NULL DEFAULT 0,
    private      INTEGER NOT NULL DEFAULT 0,
    language     TEXT NOT NULL DEFAULT 'en',
    organiser_id INTEGER,                    -- the player who opened a tournament or an exhibition
    prize        INTEGER NOT NULL DEFAULT 0,
    sponsored    INTEGER NOT NULL DEFAULT 0, -- whether the house put up the prize
    phase        TEXT NOT NULL
        CHECK (phase IN ('offered', 'betting', 'playing', 'finished', 'cancelled')),
    salt         TEXT,
    max_bet      INTEGER NOT NULL,
    allowance    INTEGER NOT NULL,
    day          INTEGER NOT NULL, -- whose allowance it draws on
    turn_seconds REAL NOT NULL,
    dealt        INTEGER NOT NULL DEFAULT 0,
    expired      INTEGER NOT NULL DEFAULT 0, -- whether its format's countdown has run out
    invited      INTEGER,                    -- the only user who may accept
    cancellation TEXT,
    voided_by    INTEGER,                    -- a player
    void_reason  TEXT,
    ended_at     REAL
) STRICT;
INSERT INTO contests (
    id, server_id, channel_id, parent_id, format, rules, stake, secret, pot_id, sitting_id,
    previous_id, round_number, has_pool, phase, salt, max_bet, allowance, day, turn_seconds, dealt,
    invited, cancellation, ended_at
)
SELECT id, server_id, channel_id, parent_id, 'single', rules, stake, secret, first + id, id,
    previous_id, round_number, has_pool, phase, salt, max_bet, allowance, day,
    coalesce((SELECT clock_seconds FROM old_seats WHERE match_id = id AND number = 0), 0),
    phase IN ('playing', 'finished'), invited, iif(phase = 'cancelled', ending, NULL), ended_at
FROM pots, old_matches;

CREATE TABLE entrants (
    contest_id INTEGER NOT NULL REFERENCES contests (id),
    player_id  INTEGER NOT NULL REFERENCES players (id),
    stake      INTEGER NOT NULL DEFAULT 0,
    held       INTEGER NOT NULL DEFAULT 0, -- their chips in the pot now
    backed     INTEGER NOT NULL DEFAULT 0, -- the pool's bets on them
    score      INTEGER NOT NULL DEFAULT 0, -- rounds won, over a run of rematches
    match_id   INTEGER,                    -- the one they are playing, or played last
    net        INTEGER NOT NULL DEFAULT 0,
    balance    INTEGER,                    -- after they were last paid
    place      INTEGER,
    -- The rest is the format's standing.
    number     INTEGER NOT NULL,
    status     TEXT NOT NULL DEFAULT 'in',
    points     INTEGER NOT NULL DEFAULT 0,
    played     INTEGER NOT NULL DEFAULT 0,
    stage      INTEGER NOT NULL DEFAULT 0,
    slot       INTEGER NOT NULL DEFAULT 0,
    rival      INTEGER,
    timeouts   INTEGER NOT NULL DEFAULT 0,
    playing    INTEGER NOT NULL DEFAULT 0,
    free_at    REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (contest_id, number)
) STRICT, WITHOUT ROWID;
INSERT INTO entrants (
    contest_id, player_id, stake, held, backed, score, match_id, net, balance, number, playing
)
SELECT id, player_id, stake, iif(ended_at IS NULL, held, 0), backed, score,
    iif(phase IN ('playing', 'finished'), id, NULL), coalesce(net, 0), balance, number,
    phase = 'playing'
FROM old_seats JOIN old_matches ON id = match_id;

CREATE TABLE matches (
    id         INTEGER PRIMARY KEY,
    contest_id INTEGER NOT NULL REFERENCES contests (id),
    number     INTEGER NOT NULL, -- from 1 in its contest, whose secret and this give its own
    version    INTEGER NOT NULL, -- of the rules
    salt       TEXT NOT NULL,
    outcome    TEXT              -- null until it is finished, and for good if it is void
) STRICT;
INSERT INTO matches SELECT id, id, 1, 1, salt, ending FROM old_matches
WHERE phase IN ('playing', 'finished');

CREATE TABLE seats (
    match_id     INTEGER NOT NULL REFERENCES matches (id),
    number       INTEGER NOT NULL,
    entrant      INTEGER NOT NULL,
    stake        INTEGER NOT NULL,
    moves        TEXT NOT NULL DEFAULT '',   -- separated by spaces
    finished_by  TEXT,                       -- what finished the hand, if its player did not
    own_moves    INTEGER NOT NULL DEFAULT 0,
    moved_at     REAL,                       -- when its player sent their last move
    shown_at     REAL,                       -- when they could first see the present decision
    held         INTEGER NOT NULL DEFAULT 0, -- as it was settled
    net          INTEGER,
    hinted       INTEGER NOT NULL DEFAULT 0,
    short_steps  INTEGER NOT NULL DEFAULT 0, -- a bit for each move at which it could not raise
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;
INSERT INTO seats
SELECT id, number, number, stake, moves, aid, chosen, NULL, iif(phase = 'playing', 0, NULL), held,
    net, 0, iif(rules = 'house' AND stake > 0 AND balance - net - held < stake, -1, 0)
FROM old_seats JOIN old_matches ON id = match_id WHERE phase IN ('playing', 'finished');

CREATE TABLE bets (
    id         INTEGER PRIMARY KEY,
    contest_id INTEGER NOT NULL REFERENCES contests (id),
    player_id  INTEGER NOT NULL REFERENCES players (id),
    entrant    INTEGER NOT NULL,
    amount     INTEGER NOT NULL CHECK (amount > 0),
    payout     INTEGER,
    UNIQUE (contest_id, player_id)
) STRICT;
INSERT INTO bets SELECT * FROM old_bets;

CREATE TABLE transfers (
    id     INTEGER PRIMARY KEY,
    key    TEXT, -- names a movement that may happen only once
    source INTEGER NOT NULL REFERENCES accounts (id),
    target INTEGER NOT NULL REFERENCES accounts (id) CHECK (target <> source),
    amount INTEGER NOT NULL CHECK (amount > 0),
    reason TEXT NOT NULL,
    note   TEXT,
    at     REAL NOT NULL
) STRICT;
INSERT INTO transfers
SELECT id, NULL, iif(source < 0, first - source, source), iif(target < 0, first - target, target),
    amount, reason, note, at
FROM pots, old_transfers;

-- What the house has put into a server, by reason. It is kept in two parts, since the total over
-- many wallets can pass the largest integer.
CREATE TABLE flows (
    server_id INTEGER NOT NULL,
    reason    TEXT NOT NULL,
    billions  INTEGER NOT NULL,
    units     INTEGER NOT NULL,
    PRIMARY KEY (server_id, reason)
) STRICT, WITHOUT ROWID;
INSERT INTO flows
SELECT server_id, reason, sum(change / 1000000000), sum(change % 1000000000)
FROM (
    SELECT source + target AS account, reason, iif(source = 0, amount, -amount) AS change
    FROM transfers WHERE source = 0 OR target = 0
) JOIN accounts ON id = account GROUP BY server_id, reason;

CREATE TABLE deadlines (
    kind       TEXT NOT NULL,
    subject_id INTEGER NOT NULL, -- a match, a contest or a server, as the kind says
    detail     INTEGER NOT NULL, -- a seat, or 0
    server_id  INTEGER NOT NULL,
    due_at     REAL NOT NULL,
    set_at     REAL NOT NULL,
    PRIMARY KEY (kind, subject_id, detail)
) STRICT, WITHOUT ROWID;
INSERT INTO deadlines SELECT 'close', id, 0, server_id, deadline, deadline FROM old_matches
WHERE phase IN ('offered', 'betting');
INSERT INTO deadlines
SELECT 'model', match_id, number, old_players.server_id, deadline, deadline
FROM old_seats JOIN old_players ON id = player_id WHERE deadline IS NOT NULL AND ai IS NOT NULL;

-- What Discord has yet to be told of something that is over. What is live is drawn again anyway.
CREATE TABLE outbox (
    subject_id INTEGER NOT NULL,
    topic      TEXT NOT NULL,
    user_id    INTEGER NOT NULL, -- 0 for the channel
    PRIMARY KEY (subject_id, topic, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO outbox SELECT match_id, topic, 0 FROM notices JOIN old_matches AS m ON m.id = match_id
WHERE topic IN ('table', 'result') AND ended_at IS NOT NULL;
INSERT INTO outbox
SELECT match_id, 'hand', user_id
FROM notices CROSS JOIN old_seats USING (match_id) JOIN old_players AS p ON p.id = player_id
WHERE topic = 'hand ' || number AND user_id IS NOT NULL AND old_seats.net IS NOT NULL;

-- The messages that the bot can edit by its own right, and so after a restart.
CREATE TABLE messages (
    sitting_id INTEGER NOT NULL,
    topic      TEXT NOT NULL,
    user_id    INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (sitting_id, topic, user_id)
) STRICT, WITHOUT ROWID;
CREATE TEMP TABLE unfinished AS
SELECT id FROM old_matches WHERE ended_at IS NULL UNION SELECT match_id FROM notices;
INSERT INTO messages SELECT id, 'table', 0, message_id FROM old_matches
WHERE id IN unfinished AND message_id;
INSERT INTO messages
SELECT match_id, 'hand', user_id, message_id FROM old_seats JOIN old_players ON id = player_id
WHERE match_id IN unfinished AND message_id AND user_id IS NOT NULL;

DROP TABLE notices;
DROP TABLE old_transfers;
DROP TABLE old_bets;
DROP TABLE old_seats;
DROP TABLE old_users;
DROP TABLE old_matches;
DROP TABLE old_players;
DROP TABLE pots;
DROP TABLE unfinished;

-- When a person, or a server, was last erased, so that a restore can erase them again.
CREATE TABLE erasures (
    marker TEXT PRIMARY KEY,
    at     REAL NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    player_id   INTEGER NOT NULL REFERENCES players (id),
    rules       TEXT NOT NULL,
    server_id   INTEGER NOT NULL,
    board_score REAL,          -- minus the cautious cost, so that it sorts as the other boards do
    matches     INTEGER NOT NULL,
    mean        REAL NOT NULL, -- of a match's cost, in stakes
    mean_square REAL NOT NULL,
    chips_lost  REAL NOT NULL,
    -- The duel's habits: how often each showed, and how often it could have.
    high_hits   INTEGER NOT NULL,
    high_hands  INTEGER NOT NULL,
    low_stands  INTEGER NOT NULL,
    low_hands   INTEGER NOT NULL,
    soft_hits   INTEGER NOT NULL,
    soft_hands  INTEGER NOT NULL,
    PRIMARY KEY (player_id, rules)
) STRICT, WITHOUT ROWID;
CREATE VIEW board_scores AS SELECT player_id AS id, server_id, board_score FROM ratings;
DELETE FROM tallies WHERE name IN ('decisions', 'best moves', 'cost per million')
    OR name LIKE 'pushes%' OR name LIKE 'stops early%' OR name LIKE 'hits soft%';

CREATE TABLE mistakes (
    player_id INTEGER NOT NULL REFERENCES players (id),
    rules     TEXT NOT NULL,
    kind      INTEGER NOT NULL, -- the hand and the upcard
    cost      REAL NOT NULL,
    PRIMARY KEY (player_id, rules, kind)
) STRICT, WITHOUT ROWID;

-- Rating a match takes a replay, so the bot works through the old ones. It then deletes this row.
CREATE TABLE rated_up_to (match_id INTEGER NOT NULL) STRICT;
INSERT INTO rated_up_to SELECT 0 FROM matches LIMIT 1;

-- What one opponent has added today, which the boards bound. Only wins against people count there.
ALTER TABLE rivalries ADD COLUMN day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rivalries ADD COLUMN day_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rivalries ADD COLUMN day_net INTEGER NOT NULL DEFAULT 0;
UPDATE players SET wins = (
    SELECT coalesce(sum(rivalries.wins), 0) FROM rivalries JOIN players AS rival ON rival.id = rival_id
    WHERE player_id = players.id AND rival.ai IS NULL
) WHERE wins > 0;

ALTER TABLE jobs ADD COLUMN channel_id INTEGER; -- where the end of a season is announced
ALTER TABLE servers ADD COLUMN season_start INTEGER NOT NULL DEFAULT 0; -- the transfer before it
UPDATE servers SET season_start = last FROM (
    SELECT server_id, max(transfers.id) AS last
    FROM transfers CROSS JOIN accounts ON accounts.id = source + target
    WHERE reason = 'season' GROUP BY server_id
) WHERE server_id = servers.id;

CREATE TABLE past_boards (
    server_id INTEGER NOT NULL,
    season    INTEGER NOT NULL,
    board     TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players (id),
    score     INTEGER NOT NULL,
    PRIMARY KEY (server_id, season, board, player_id)
) STRICT, WITHOUT ROWID;

-- The wallets of bots, and of people who have left, which the boards skip.
CREATE TABLE departures (
    server_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players (id),
    PRIMARY KEY (server_id, player_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE role_holders (
    server_id INTEGER NOT NULL,
    role_id   INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    keeps     INTEGER NOT NULL, -- 0 until the role has been taken back
    PRIMARY KEY (server_id, role_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE admin_log (
    id          INTEGER PRIMARY KEY,
    server_id   INTEGER NOT NULL,
    at          REAL NOT NULL,
    action      TEXT NOT NULL,
    admin_id    INTEGER, -- a user, or 0 for the bot or its host
    admin_name  TEXT NOT NULL,
    member_id   INTEGER, -- a user
    member_name TEXT NOT NULL,
    subject_id  INTEGER, -- a transfer, a contest or a role, as the action says
    reason      TEXT,
    details     TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX admin_log_by_server ON admin_log (server_id);
CREATE INDEX admin_log_by_admin ON admin_log (admin_id);
CREATE INDEX admin_log_by_member ON admin_log (member_id);
CREATE UNIQUE INDEX undone_once ON admin_log (subject_id) WHERE action = 'undo';

-- What a channel has yet to be told, apart from its contests. An id is never reused.
CREATE TABLE announcements (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id  INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    subject_id INTEGER NOT NULL
) STRICT;

-- These two outlive an erasure, so they know a person only by a hash of their id and the server's.
CREATE TABLE blocks (
    marker    TEXT PRIMARY KEY,
    server_id INTEGER NOT NULL,
    until     REAL NOT NULL -- infinite, if it is for good
) STRICT, WITHOUT ROWID;
CREATE TABLE traffic (
    marker    TEXT PRIMARY KEY,
    server_id INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    passed    INTEGER NOT NULL, -- to other people, net, by a new account
    received  INTEGER NOT NULL, -- in gifts
    gave_at   REAL NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE daily_exhibitions (
    server_id  INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    language   TEXT NOT NULL,
    rules      TEXT NOT NULL,
    length     INTEGER NOT NULL,
    starts_at  INTEGER NOT NULL, -- seconds after midnight, UTC
    pairing    INTEGER NOT NULL, -- which pair of its AIs is next
    ais        TEXT NOT NULL     -- JSON: their names
) STRICT;

-- Hands of language models, and their tokens, by day.
ALTER TABLE model_matches RENAME TO model_usage;

CREATE INDEX board_balance ON accounts (server_id, balance DESC) WHERE listed;
CREATE UNIQUE INDEX players_by_user ON players (user_id, server_id) WHERE user_id IS NOT NULL;
CREATE UNIQUE INDEX players_by_ai ON players (ai, server_id) WHERE ai IS NOT NULL;
CREATE INDEX players_by_server ON players (server_id);
CREATE INDEX board_net ON players (server_id, net DESC) WHERE user_id IS NOT NULL AND net <> 0;
CREATE INDEX board_wins ON players (server_id, wins DESC) WHERE user_id IS NOT NULL AND wins > 0;
CREATE INDEX board_accuracy ON ratings (server_id, board_score DESC) WHERE board_score IS NOT NULL;
CREATE INDEX contests_open ON contests (server_id, channel_id) WHERE ended_at IS NULL;
CREATE INDEX contests_by_invited ON contests (invited) WHERE invited IS NOT NULL;
CREATE INDEX contests_by_previous ON contests (previous_id) WHERE previous_id IS NOT NULL;
CREATE INDEX contests_with_prize ON contests (organiser_id) WHERE ended_at IS NULL AND prize > 0;
CREATE INDEX entrants_by_player ON entrants (player_id, contest_id);
CREATE INDEX entrants_holding ON entrants (player_id) WHERE held > 0;
CREATE INDEX matches_by_contest ON matches (contest_id, number) WHERE id <> contest_id;
CREATE INDEX bets_by_player ON bets (player_id, payout);
CREATE UNIQUE INDEX transfers_by_key ON transfers (key) WHERE key IS NOT NULL;
CREATE INDEX transfers_by_source ON transfers (source);
CREATE INDEX transfers_by_target ON transfers (target);
CREATE INDEX deadlines_by_time ON deadlines (due_at);

-- Every chip that a wallet has in a pot.
CREATE VIEW holds (player_id, contest_id, chips) AS
SELECT player_id, contest_id, held FROM entrants WHERE held > 0
UNION ALL SELECT player_id, contest_id, amount FROM bets WHERE payout IS NULL
UNION ALL SELECT organiser_id, id, prize FROM contests
    WHERE ended_at IS NULL AND prize > 0 AND NOT sponsored;

-- The only writers of balances, so that none can move without its entry.
CREATE TRIGGER transfers_move_chips AFTER INSERT ON transfers BEGIN
    UPDATE accounts SET balance = balance - NEW.amount WHERE id = NEW.source AND id <> 0;
    UPDATE accounts SET balance = balance + NEW.amount WHERE id = NEW.target AND id <> 0;
END;
CREATE TRIGGER transfers_count_flows AFTER INSERT ON transfers
WHEN NEW.source = 0 OR NEW.target = 0 BEGIN
    INSERT INTO flows
    SELECT server_id, NEW.reason, change / 1000000000, change % 1000000000
    FROM accounts, (SELECT iif(NEW.source = 0, NEW.amount, -NEW.amount) AS change)
    WHERE id = NEW.source + NEW.target
    ON CONFLICT DO UPDATE
    SET billions = billions + excluded.billions, units = units + excluded.units;
END;
