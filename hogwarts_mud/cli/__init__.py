"""The operator's subcommands."""
