"""The migration to format 5: what a club needs."""

from hogwarts_mud.store.sqlite.format_5_complaints import COMPLAINTS
from hogwarts_mud.store.sqlite.format_5_daily import DAILY
from hogwarts_mud.store.sqlite.format_5_days import DAYS
from hogwarts_mud.store.sqlite.format_5_finds import FINDS
from hogwarts_mud.store.sqlite.format_5_order import ORDER

STATEMENTS: tuple[str, ...] = (
    # AUTOINCREMENT, so that a number in the audit log never comes to mean another invitation.
    "CREATE TABLE invitations (id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, "
    "uses INTEGER NOT NULL, until FLOAT, note TEXT NOT NULL)",
    "ALTER TABLE server ADD COLUMN lockdown_since FLOAT",
    "ALTER TABLE server ADD COLUMN site TEXT NOT NULL DEFAULT ''",
    *DAYS,
    *COMPLAINTS,
    *FINDS,
    *DAILY,
    *ORDER,
    # An owl from a guest has a `guest_name`, and no `sender_id`.
    "CREATE TABLE owls (id INTEGER PRIMARY KEY AUTOINCREMENT, "
    "account_id INTEGER NOT NULL REFERENCES accounts (id), "
    "sender_id INTEGER REFERENCES accounts (id), guest_name TEXT NOT NULL, at FLOAT NOT NULL, "
    "until FLOAT NOT NULL, words TEXT NOT NULL, ignored INTEGER NOT NULL, "
    "is_read INTEGER NOT NULL DEFAULT 0)",
    "CREATE INDEX owls_by_account ON owls (account_id)",
    "ALTER TABLE accounts ADD COLUMN safe_talk INTEGER NOT NULL DEFAULT 0",
    # So that erasing an account finds the names that it has had.
    "CREATE TABLE former_names (id INTEGER PRIMARY KEY, "
    "account_id INTEGER NOT NULL REFERENCES accounts (id), "
    "name TEXT NOT NULL, until FLOAT NOT NULL)",
    # The name that it registered, and may have had as a guest. Empty if an operator made it.
    "ALTER TABLE accounts ADD COLUMN guest_name TEXT NOT NULL DEFAULT ''",
    "UPDATE accounts SET guest_name = name",
    # The account with which a guest's seat was renamed. Unlike `account_id`, it gives no rights.
    "ALTER TABLE players ADD COLUMN guest_of INTEGER",
    # What the command line asks of the server, until it has read the answer.
    "CREATE TABLE requests (id INTEGER PRIMARY KEY AUTOINCREMENT, act TEXT NOT NULL, "
    "account_id INTEGER NOT NULL, value TEXT NOT NULL, until FLOAT NOT NULL, done INTEGER, "
    "answer TEXT)",
)
