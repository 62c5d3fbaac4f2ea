"""The part of format 5 that counts by day. The counts outlast what they count."""

_DAY = "date({}, 'unixepoch')"
_ENDED_AT = "(SELECT at FROM records WHERE game_id = {}.id ORDER BY seq DESC LIMIT 1)"


def _counting(column: str, table: str, when: str, at: str, condition: str = "1") -> tuple[str, str]:
    """Counts the rows that are stored, and each later one. `{0}` stands for the row."""
    add = f"ON CONFLICT (day) DO UPDATE SET {column} = {column} + excluded.{column}"
    return (
        f"INSERT INTO days (day, {column}, visits, guest_visitors, account_visitors, "
        f"most_connected) SELECT {_DAY.format(at.format(table))}, count(*), NULL, NULL, NULL, NULL "
        f"FROM {table} WHERE {condition.format(table)} GROUP BY 1 {add}",
        f"CREATE TRIGGER count_{column} AFTER {when} ON {table} WHEN {condition.format('new')} "
        f"BEGIN INSERT INTO days (day, {column}) VALUES ({_DAY.format(at.format('new'))}, 1) "
        f"{add}; END",
    )


DAYS = (
    "CREATE TABLE days (day TEXT PRIMARY KEY, visits INTEGER DEFAULT 0, "
    "guest_visitors INTEGER DEFAULT 0, account_visitors INTEGER DEFAULT 0, "
    "most_connected INTEGER DEFAULT 0, games_begun INTEGER NOT NULL DEFAULT 0, "
    "games_finished INTEGER NOT NULL DEFAULT 0, new_accounts INTEGER NOT NULL DEFAULT 0)",
    *_counting("games_begun", "games", "INSERT", "{0}.began_at"),
    *_counting("games_finished", "games", "UPDATE OF status", _ENDED_AT, "{0}.status = 'finished'"),
    *_counting("new_accounts", "accounts", "INSERT", "{0}.created_at"),
)
