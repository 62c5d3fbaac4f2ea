"""Format 5 gives each report of a player a number, its talk, an outcome and a guest's origin."""

_OLD = "at, reporter, name, game_id, note, reporter_id, account_id"
COMPLAINTS = (
    "ALTER TABLE complaints RENAME TO old_complaints",
    # AUTOINCREMENT, since the audit log names reports that have been deleted.
    "CREATE TABLE complaints (id INTEGER PRIMARY KEY AUTOINCREMENT, at FLOAT, reporter TEXT, "
    "name TEXT, game_id INTEGER, note TEXT, reporter_id INTEGER, account_id INTEGER, "
    "lines TEXT NOT NULL DEFAULT '[]', outcome TEXT, address TEXT, fingerprint TEXT)",
    f"INSERT INTO complaints ({_OLD}) SELECT {_OLD} FROM old_complaints ORDER BY at",
    "DROP TABLE old_complaints",
    "CREATE INDEX complaints_by_time ON complaints (at)",
    "CREATE INDEX complaints_by_game ON complaints (game_id)",
)
