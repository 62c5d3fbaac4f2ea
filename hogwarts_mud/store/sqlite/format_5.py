"""The migration to format 5: what a club needs."""

STATEMENTS: tuple[str, ...] = (
    "ALTER TABLE accounts ADD COLUMN safe_talk INTEGER NOT NULL DEFAULT 0",
)
