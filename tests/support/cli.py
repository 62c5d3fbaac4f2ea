"""The command line, in this process."""

from click.testing import CliRunner

from hogwarts_mud.cli.main import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
