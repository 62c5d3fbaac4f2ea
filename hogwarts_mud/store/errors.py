"""What the store raises."""


class StoreError(Exception):
    """A read or a write failed, or a game's records are damaged. A write may have landed."""
