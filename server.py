"""Runs Hogwarts MUD from a checkout. Installed, the same command is `hogwarts-mud`."""

from hogwarts_mud.cli.main import main

if __name__ == "__main__":
    main()
