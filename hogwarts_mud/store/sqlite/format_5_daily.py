"""Format 5's tables for the daily puzzles."""

DAILY: tuple[str, ...] = (
    "ALTER TABLE server ADD COLUMN daily_secret TEXT NOT NULL DEFAULT ''",
    "CREATE TABLE daily_questions (day INTEGER NOT NULL, place INTEGER NOT NULL, "
    "question_id BIGINT NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (day, place))",
    # A try outlasts a game that is erased as hardly played. A guest's has no account.
    # It has a `house` once its points are in the cup.
    "CREATE TABLE daily_tries (game_id INTEGER PRIMARY KEY, game TEXT NOT NULL, "
    "day INTEGER NOT NULL, account_id INTEGER REFERENCES accounts (id), began_at FLOAT NOT NULL, "
    "words TEXT, marks TEXT NOT NULL DEFAULT '', solved INTEGER NOT NULL DEFAULT 0, "
    "completed INTEGER NOT NULL DEFAULT 0, score INTEGER NOT NULL DEFAULT 0, "
    "seconds FLOAT NOT NULL DEFAULT 0, points INTEGER NOT NULL DEFAULT 0, house TEXT, "
    "UNIQUE (account_id, game, day))",
    "CREATE INDEX daily_tries_by_day ON daily_tries (day, game)",
)
