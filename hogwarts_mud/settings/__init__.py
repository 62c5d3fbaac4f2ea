"""config.toml, typed and checked, and where the data files are."""
