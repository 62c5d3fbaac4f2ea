"""The migration to format 5: what a club needs."""

STATEMENTS: tuple[str, ...] = ()
