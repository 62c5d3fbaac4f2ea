"""Format 5's tables for the castle: what accounts have found, and a row for each point in class."""

_MONTH = "strftime('%Y-%m', {}.at, 'unixepoch')"

FINDS: tuple[str, ...] = (
    "CREATE TABLE finds (account_id INTEGER NOT NULL REFERENCES accounts (id), id TEXT NOT NULL, "
    "at FLOAT NOT NULL, PRIMARY KEY (account_id, id))",
    "CREATE TABLE class_points (account_id INTEGER NOT NULL REFERENCES accounts (id), "
    "house TEXT NOT NULL, at FLOAT NOT NULL)",
    "CREATE INDEX class_points_by_account ON class_points (account_id, at)",
    "CREATE TRIGGER add_class_point AFTER INSERT ON class_points BEGIN "
    f"INSERT INTO cup VALUES ({_MONTH.format('new')}, new.house, 1) "
    "ON CONFLICT (month, house) DO UPDATE SET points = points + 1; END",
    "CREATE TRIGGER take_class_point AFTER DELETE ON class_points BEGIN "
    "UPDATE cup SET points = points - 1 "
    f"WHERE month = {_MONTH.format('old')} AND house = old.house; END",
)
