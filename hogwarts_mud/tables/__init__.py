"""Tables, their seats, and running their games."""
