"""The migration to format 5: what a club needs."""

from hogwarts_mud.store.sqlite.format_5_days import DAYS

STATEMENTS: tuple[str, ...] = (
    *DAYS,
    "ALTER TABLE accounts ADD COLUMN safe_talk INTEGER NOT NULL DEFAULT 0",
)
