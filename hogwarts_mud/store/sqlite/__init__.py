"""The store on SQLite: connecting, migrations and backups."""

import sys

# sqlite-utils imports numpy if it can, to know its types. That is a tenth of start-up, and 11 MB.
if "numpy" not in sys.modules:
    sys.modules["numpy"] = None  # type: ignore[assignment]
    try:
        import sqlite_utils  # noqa: F401
    finally:
        del sys.modules["numpy"]
