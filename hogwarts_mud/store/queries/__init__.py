"""Every query, in SQL that both SQLite and PostgreSQL run.

Values are `?`. Truth is stored as 0 or 1, and compared as a number. Rows have an order only by
ORDER BY. Text sorts by code point, and `lower` changes only A to Z.
"""
