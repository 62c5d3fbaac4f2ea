"""What operators do: replay, verify, simulate and moderate."""
