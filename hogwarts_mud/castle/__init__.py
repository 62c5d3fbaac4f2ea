"""The shared world: rooms, people, talk, tables, timers and spectators."""
