"""The command line, in this process."""

from click.testing import CliRunner

from hogwarts_mud.cli.main import main


def run(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)
