-- The tables of SQLite's format 5, with the same columns, and two of PostgreSQL's own.
CREATE TABLE hogwarts_schema (version integer NOT NULL, least_reader integer NOT NULL);
INSERT INTO hogwarts_schema VALUES (0, 0);
CREATE TABLE claim (token text NOT NULL);
INSERT INTO claim VALUES ('');

-- Text that sorts and changes case as SQLite's does, whatever the database's locale.
CREATE DOMAIN string AS text COLLATE "C";

CREATE TABLE server (
    last_table bigint NOT NULL, uptime float8 NOT NULL, lockdown_since float8,
    site string NOT NULL DEFAULT '', daily_secret string NOT NULL DEFAULT ''
);
INSERT INTO server VALUES (0, 0);

-- Accounts

CREATE TABLE accounts (
    id bigserial PRIMARY KEY, name string NOT NULL, skeleton string NOT NULL UNIQUE,
    house string NOT NULL, password_hash string NOT NULL, settings string NOT NULL,
    created_at float8 NOT NULL, last_address string NOT NULL DEFAULT '',
    safe_talk bigint NOT NULL DEFAULT 0, guest_name string NOT NULL DEFAULT ''
);
CREATE TABLE keys (
    id bigserial PRIMARY KEY, account_id bigint NOT NULL REFERENCES accounts,
    fingerprint string NOT NULL UNIQUE, text string NOT NULL, added_at float8 NOT NULL
);
CREATE INDEX ON keys (account_id);
CREATE TABLE browsers (
    id bigserial PRIMARY KEY, account_id bigint NOT NULL REFERENCES accounts,
    digest string NOT NULL UNIQUE, until float8 NOT NULL
);
CREATE INDEX ON browsers (account_id);
CREATE TABLE former_names (
    id bigserial PRIMARY KEY, account_id bigint NOT NULL REFERENCES accounts,
    name string NOT NULL, until float8 NOT NULL
);
CREATE TABLE requests (
    id bigserial PRIMARY KEY, act string NOT NULL, account_id bigint NOT NULL,
    value string NOT NULL, until float8 NOT NULL, done bigint, answer string
);
CREATE TABLE invitations (
    id bigserial PRIMARY KEY, digest string NOT NULL UNIQUE, uses bigint NOT NULL, until float8,
    note string NOT NULL
);
CREATE TABLE owls (
    id bigserial PRIMARY KEY, account_id bigint NOT NULL REFERENCES accounts,
    sender_id bigint REFERENCES accounts, guest_name string NOT NULL, at float8 NOT NULL,
    until float8 NOT NULL, words string NOT NULL, ignored bigint NOT NULL,
    is_read bigint NOT NULL DEFAULT 0
);
CREATE INDEX ON owls (account_id);
CREATE TABLE finds (
    account_id bigint REFERENCES accounts, id string, at float8 NOT NULL,
    PRIMARY KEY (account_id, id)
);

-- Games

CREATE TABLE tables (id bigint PRIMARY KEY, state string NOT NULL);
CREATE TABLE components (id string PRIMARY KEY, body string NOT NULL);
CREATE TABLE games (
    id bigint PRIMARY KEY, game string NOT NULL, pace string NOT NULL, status string NOT NULL,
    winner bigint, began_at float8 NOT NULL, private bigint NOT NULL DEFAULT 0,
    watchable bigint NOT NULL DEFAULT 1, rated bigint NOT NULL DEFAULT 1,
    unplayed bigint NOT NULL DEFAULT 0
);
CREATE INDEX ON games (status);
CREATE INDEX unplayed ON games (id) WHERE unplayed = 1;
CREATE TABLE players (
    id bigserial PRIMARY KEY, game_id bigint NOT NULL REFERENCES games, seat bigint NOT NULL,
    name string NOT NULL, bot string, got_up bigint, team string,
    account_id bigint REFERENCES accounts, counts bigint NOT NULL DEFAULT 0, guest_of bigint
);
CREATE INDEX ON players (game_id);
CREATE INDEX ON players (account_id, game_id);
CREATE TABLE records (
    game_id bigint REFERENCES games, seq bigint, at float8 NOT NULL, body string NOT NULL,
    PRIMARY KEY (game_id, seq)
);

-- Points

CREATE TABLE standings (
    account_id bigint REFERENCES accounts, game string, mu float8 NOT NULL, sigma float8 NOT NULL,
    played bigint NOT NULL, won bigint NOT NULL, points bigint NOT NULL, rated bigint NOT NULL,
    PRIMARY KEY (account_id, game)
);
CREATE INDEX leaders ON standings
    (game, (rated > 0) DESC, (mu - 3 * sigma) DESC, points DESC, account_id)
    WHERE rated > 0 OR points > 0;
CREATE TABLE results (
    account_id bigint REFERENCES accounts, game_id bigint, house string NOT NULL,
    won bigint NOT NULL, points bigint NOT NULL, at float8 NOT NULL,
    PRIMARY KEY (game_id, account_id)
);
CREATE INDEX ON results (account_id, at);
CREATE TABLE class_points (
    account_id bigint NOT NULL REFERENCES accounts, house string NOT NULL, at float8 NOT NULL
);
CREATE INDEX ON class_points (account_id, at);
CREATE TABLE cup (month string, house string, points bigint, PRIMARY KEY (month, house));

-- Questions and puzzles

CREATE TABLE questions (id bigint PRIMARY KEY, entry string NOT NULL);
CREATE TABLE packs (name string PRIMARY KEY, size bigint NOT NULL, ids bytea NOT NULL);
CREATE TABLE piles (pack string, pile string, ids bytea NOT NULL, PRIMARY KEY (pack, pile));
CREATE TABLE met (
    account_id bigint REFERENCES accounts, question_id bigint, times bigint NOT NULL,
    PRIMARY KEY (account_id, question_id)
);
CREATE TABLE reports (
    id bigserial PRIMARY KEY, game_id bigint NOT NULL REFERENCES games, name string NOT NULL,
    subject string NOT NULL, note string NOT NULL, at float8 NOT NULL, answer string NOT NULL,
    pack string, done bigint NOT NULL DEFAULT 0
);
-- By its hash, since a question may be too long for an index.
CREATE UNIQUE INDEX ON reports (game_id, name, md5(subject));
CREATE INDEX ON reports (at);
CREATE TABLE daily_questions (
    day bigint, place bigint, question_id bigint NOT NULL, entry string NOT NULL,
    PRIMARY KEY (day, place)
);
CREATE TABLE daily_tries (
    game_id bigint PRIMARY KEY, game string NOT NULL, day bigint NOT NULL,
    account_id bigint REFERENCES accounts, began_at float8 NOT NULL, words string,
    marks string NOT NULL DEFAULT '', solved bigint NOT NULL DEFAULT 0,
    completed bigint NOT NULL DEFAULT 0, score bigint NOT NULL DEFAULT 0,
    seconds float8 NOT NULL DEFAULT 0, points bigint NOT NULL DEFAULT 0, house string,
    UNIQUE (account_id, game, day)
);
CREATE INDEX ON daily_tries (day, game);

-- What operators need

CREATE TABLE operators (fingerprint string PRIMARY KEY, name string);
CREATE TABLE audit (
    id bigserial PRIMARY KEY, at float8, operator string, act string, detail string
);
CREATE TABLE sanctions (
    id bigserial PRIMARY KEY, effect string, kind string, value string, shown string,
    until float8, reason string, UNIQUE (effect, kind, value)
);
CREATE TABLE talk (
    id bigserial PRIMARY KEY, game_id bigint, at float8, name string, words string,
    hushed bigint NOT NULL DEFAULT 0
);
CREATE INDEX ON talk (game_id);
CREATE INDEX ON talk (at);
CREATE TABLE complaints (
    id bigserial PRIMARY KEY, at float8, reporter string, name string, game_id bigint, note string,
    reporter_id bigint, account_id bigint, lines string NOT NULL DEFAULT '[]', outcome string,
    address string, fingerprint string
);
CREATE INDEX ON complaints (at);
CREATE INDEX ON complaints (game_id);
CREATE TABLE days (
    day string PRIMARY KEY, visits bigint DEFAULT 0, guest_visitors bigint DEFAULT 0,
    account_visitors bigint DEFAULT 0, most_connected bigint DEFAULT 0,
    games_begun bigint NOT NULL DEFAULT 0, games_finished bigint NOT NULL DEFAULT 0,
    new_accounts bigint NOT NULL DEFAULT 0
);

-- Triggers keep `cup` and `days`.

CREATE FUNCTION utc(at float8, form text) RETURNS text LANGUAGE sql
    RETURN to_char(to_timestamp(at) AT TIME ZONE 'UTC', form);

CREATE FUNCTION keep_cup() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    worth bigint := coalesce(to_jsonb(coalesce(new, old)) ->> 'points', '1');  -- 1 in class
BEGIN
    IF tg_op = 'INSERT' THEN
        INSERT INTO cup VALUES (utc(new.at, 'YYYY-MM'), new.house, worth)
            ON CONFLICT (month, house) DO UPDATE SET points = cup.points + worth;
    ELSE
        UPDATE cup SET points = points - worth
            WHERE month = utc(old.at, 'YYYY-MM') AND house = old.house;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER keep_cup AFTER INSERT OR DELETE ON results
    FOR EACH ROW EXECUTE FUNCTION keep_cup();
CREATE TRIGGER keep_cup AFTER INSERT OR DELETE ON class_points
    FOR EACH ROW EXECUTE FUNCTION keep_cup();

CREATE FUNCTION count_by_day() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    moment float8;
BEGIN
    IF tg_argv[0] = 'new_accounts' THEN
        moment := new.created_at;
    ELSIF tg_argv[0] = 'games_begun' THEN
        moment := new.began_at;
    ELSE
        moment := (SELECT at FROM records WHERE game_id = new.id ORDER BY seq DESC LIMIT 1);
    END IF;
    EXECUTE format(
        'INSERT INTO days (day, %1$I) VALUES ($1, 1) '
        'ON CONFLICT (day) DO UPDATE SET %1$I = days.%1$I + 1', tg_argv[0]
    ) USING utc(moment, 'YYYY-MM-DD');
    RETURN NULL;
END $$;
CREATE TRIGGER count_new_accounts AFTER INSERT ON accounts
    FOR EACH ROW EXECUTE FUNCTION count_by_day('new_accounts');
CREATE TRIGGER count_games_begun AFTER INSERT ON games
    FOR EACH ROW EXECUTE FUNCTION count_by_day('games_begun');
CREATE TRIGGER count_games_finished AFTER UPDATE OF status ON games
    FOR EACH ROW WHEN (new.status = 'finished') EXECUTE FUNCTION count_by_day('games_finished');
