"""From a typed line to an action in the castle or at a table."""
